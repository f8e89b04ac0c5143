//! UDP sockets with timeouts.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

use rustix::net::RecvFlags;
use socket2::Type;

use super::endpoint::retry;
use super::{Endpoint, Family, Interest};

/// How much of a datagram is read unless the game asks for more.
pub const DATAGRAM_BYTES: usize = 8192;
const LONGEST_DATAGRAM: usize = 1 << 16;

pub struct Udp {
    pub endpoint: Endpoint,
    pub is_connected: bool,
    buffer: Vec<u8>,
}

impl Udp {
    pub fn new(family: Option<Family>) -> io::Result<Self> {
        Ok(Self { endpoint: Endpoint::new(Type::DGRAM, family)?, is_connected: false, buffer: Vec::new() })
    }

    pub fn connect(&mut self, host: &str, service: &str) -> io::Result<()> {
        self.endpoint.open_if_closed()?;
        self.endpoint.try_addresses(host, service, |socket, address| socket.connect(address))?;
        self.is_connected = true;
        Ok(())
    }

    pub fn disconnect(&mut self) -> io::Result<()> {
        rustix::net::connect_unspec(self.endpoint.socket()?)?;
        self.is_connected = false;
        Ok(())
    }

    pub fn send(&self, bytes: &[u8]) -> io::Result<usize> {
        retry(self.endpoint.socket()?, Interest::Write, self.endpoint.deadline(), |socket| socket.send(bytes))
    }

    pub fn send_to(&mut self, bytes: &[u8], host: &str, service: &str) -> io::Result<usize> {
        let deadline = self.endpoint.deadline();
        self.endpoint.try_addresses(host, service, |socket, address| {
            retry(socket, Interest::Write, deadline, |socket| socket.send_to(bytes, address))
        })
    }

    /// Drops what the datagram has beyond `limit`.
    pub fn receive(&mut self, limit: usize) -> io::Result<(&[u8], SocketAddr)> {
        self.buffer.resize(LONGEST_DATAGRAM, 0);
        let (count, _, sender) = retry(self.endpoint.socket()?, Interest::Read, self.endpoint.deadline(), |socket| {
            Ok(rustix::net::recvfrom(socket, &mut self.buffer[..], RecvFlags::empty())?)
        })?;
        let sender = sender.and_then(|sender| sender.try_into().ok()).ok_or(ErrorKind::AddrNotAvailable)?;
        Ok((&self.buffer[..count.min(limit)], sender))
    }
}
