//! A TCP connection that blocks.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use super::dns;

/// Connecting, and each later read or write, fails after `patience`.
pub fn connect(host: &str, port: u16, patience: Duration) -> io::Result<impl Read + Write + use<>> {
    super::check_access()?;
    let mut outcome = Err(io::Error::other("no address"));
    for address in dns::resolve(host, &port.to_string(), None)? {
        outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, patience));
    }
    with_patience(outcome?, patience)
}

pub(super) fn with_patience(stream: TcpStream, patience: Duration) -> io::Result<TcpStream> {
    stream.set_nodelay(true)?;
    stream.set_read_timeout(Some(patience))?;
    stream.set_write_timeout(Some(patience))?;
    Ok(stream)
}
