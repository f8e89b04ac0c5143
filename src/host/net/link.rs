//! What ENet sends its datagrams through.

use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};

use rusty_enet::{MTU_MAX, PacketReceived, SocketOptions};
use socket2::SockRef;

use super::wait::{Deadline, Interest, wait_for};

/// A UDP socket that counts its bytes.
pub struct Link {
    socket: UdpSocket,
    pub sent: u64,
    pub received: u64,
}

impl Link {
    pub fn bind(address: SocketAddr) -> io::Result<Self> {
        super::check_access()?;
        Ok(Self { socket: UdpSocket::bind(address)?, sent: 0, received: 0 })
    }

    /// Waits until a datagram has come or the time is up.
    pub fn wait(&self, deadline: Deadline) -> io::Result<()> {
        match wait_for(&SockRef::from(&self.socket), Interest::Read, deadline) {
            Err(error) if error.kind() != ErrorKind::TimedOut => Err(error),
            _ => Ok(()),
        }
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.socket.local_addr()
    }
}

impl rusty_enet::Socket for Link {
    type Address = SocketAddr;
    type Error = io::Error;

    fn init(&mut self, options: SocketOptions) -> io::Result<()> {
        SockRef::from(&self.socket).set_recv_buffer_size(options.receive_buffer)?;
        SockRef::from(&self.socket).set_send_buffer_size(options.send_buffer)?;
        self.socket.init(options)
    }

    fn send(&mut self, address: SocketAddr, bytes: &[u8]) -> io::Result<usize> {
        rusty_enet::Socket::send(&mut self.socket, address, bytes).inspect(|&count| self.sent += count as u64)
    }

    fn receive(&mut self, buffer: &mut [u8; MTU_MAX]) -> io::Result<Option<(SocketAddr, PacketReceived)>> {
        let received = self.socket.receive(buffer);
        match received {
            Ok(Some((_, PacketReceived::Complete(count)))) => self.received += count as u64,
            // Windows reports here that an earlier datagram found no listener.
            Err(error) if error.kind() == ErrorKind::ConnectionReset => return Ok(None),
            _ => {}
        }
        received
    }
}
