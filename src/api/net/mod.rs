//! The network libraries that games expect to find: `socket`, `enet` and `https`.

mod dns;
mod endpoint;
pub mod enet;
mod enet_peer;
pub mod https;
mod outcome;
pub mod socket;
mod tcp;
mod udp;
