//! The protocols behind the `enet` and `https` libraries, over the host's sockets.

pub mod enet;
pub mod https;
