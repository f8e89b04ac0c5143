//! Sockets and host names.

pub mod dns;
mod endpoint;
mod link;
#[cfg(feature = "tools")]
mod loopback;
mod setting;
mod stream;
mod tcp;
mod tls;
#[cfg(not(web))]
mod trust;
mod udp;
mod wait;

pub use endpoint::{Endpoint, Family};
pub use link::Link;
#[cfg(feature = "tools")]
pub use loopback::Loopback;
pub use setting::{Amount, Flag, Setting};
/// An open socket, for its options.
pub use socket2::Socket as SystemSocket;
pub use stream::connect;
pub use tcp::{Pattern, Role, Tcp, is_already_connected};
pub use tls::{Stream, secure};
pub use udp::{DATAGRAM_BYTES, Udp};
pub use wait::{Deadline, Interest, wait_for_descriptors};

pub const HAS_SOCKETS: bool = !cfg!(web);

/// Comes before each use of the system's network.
fn check_access() -> std::io::Result<()> {
    let refusal = || std::io::Error::new(std::io::ErrorKind::Unsupported, "a browser gives games no sockets");
    HAS_SOCKETS.then_some(()).ok_or_else(refusal)
}
