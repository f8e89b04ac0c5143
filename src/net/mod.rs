//! The engine behind the `socket`, `enet` and `https` libraries.

pub mod dns;
mod endpoint;
pub mod enet;
pub mod https;
mod setting;
mod tcp;
mod udp;
mod wait;

pub use endpoint::{Endpoint, Family};
pub use setting::{Amount, Flag, Setting};
pub use tcp::{Pattern, Role, Tcp};
pub use udp::{DATAGRAM_BYTES, Udp};
pub use wait::{Deadline, Interest, wait_for_descriptors};
