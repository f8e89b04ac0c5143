//! A TCP server that only this machine can reach.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

pub struct Loopback(TcpListener);

impl Loopback {
    /// Port 0 is any free one.
    pub fn listen(port: u16) -> io::Result<Self> {
        TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map(Self)
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0.local_addr()
    }

    /// Waits for a connection, on which each read or write fails after `patience`.
    pub fn accept(&self, patience: Duration) -> io::Result<impl Read + Write + Send + use<>> {
        super::stream::with_patience(self.0.accept()?.0, patience)
    }
}
