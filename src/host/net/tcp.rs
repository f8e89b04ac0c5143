//! Buffered TCP sockets with timeouts.

use std::io::{self, ErrorKind, Read};
use std::time::Instant;

use rustix::io::Errno;
use socket2::{Socket, Type};

use super::endpoint::retry;
use super::wait::wait_for;
use super::{Deadline, Endpoint, Family, Interest};
use crate::buffer::MAX_SIZE;
use crate::named::named_enum;

const READ_BYTES: usize = 16 << 10;

named_enum! {
    pub enum Role("socket role") {
        Master = "tcp{master}",
        Client = "tcp{client}",
        Server = "tcp{server}",
    }
}

/// Where a read ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    /// At a line feed. It and any carriage returns are dropped.
    Line,
    /// When the other end closes.
    All,
    /// When the output is this long.
    Length(usize),
}

pub struct Tcp {
    pub endpoint: Endpoint,
    pub role: Role,
    pub received: u64,
    pub sent: u64,
    pub born: Instant,
    /// Bytes read ahead, of which the first `taken` are used up.
    buffer: Vec<u8>,
    taken: usize,
}

impl Tcp {
    pub fn new(family: Option<Family>) -> io::Result<Self> {
        Ok(Self::wrap(Endpoint::new(Type::STREAM, family)?, Role::Master))
    }

    fn wrap(endpoint: Endpoint, role: Role) -> Self {
        Self { endpoint, role, received: 0, sent: 0, born: Instant::now(), buffer: Vec::new(), taken: 0 }
    }

    pub fn has_buffered(&self) -> bool {
        self.taken < self.buffer.len()
    }

    /// After a timeout the attempt goes on, and the socket turns writable when it ends.
    pub fn connect(&mut self, host: &str, service: &str) -> io::Result<()> {
        self.endpoint.open_if_closed()?;
        self.role = Role::Client;
        let deadline = self.endpoint.deadline();
        self.endpoint.try_addresses(host, service, |socket, address| match socket.connect(address) {
            Err(error)
                if error.kind() == ErrorKind::WouldBlock || Errno::from_io_error(&error) == Some(Errno::INPROGRESS) =>
            {
                wait_for(socket, Interest::Write, deadline)?;
                socket.take_error()?.map_or(Ok(()), Err)
            }
            settled => settled,
        })
    }

    pub fn listen(&mut self, backlog: i32) -> io::Result<()> {
        self.endpoint.socket()?.listen(backlog)?;
        self.role = Role::Server;
        Ok(())
    }

    pub fn accept(&self) -> io::Result<Self> {
        let (socket, _) = retry(self.endpoint.socket()?, Interest::Read, self.endpoint.deadline(), Socket::accept)?;
        Ok(Self::wrap(self.endpoint.accepted(socket)?, Role::Client))
    }

    /// Leaves in `bytes` what was not sent.
    pub fn send(&mut self, bytes: &mut &[u8]) -> io::Result<()> {
        let (socket, deadline) = (self.endpoint.socket()?, self.endpoint.deadline());
        while !bytes.is_empty() {
            let count = retry(socket, Interest::Write, deadline, |socket| socket.send(bytes))?;
            *bytes = &bytes[count..];
            self.sent += count as u64;
        }
        Ok(())
    }

    /// Appends to `output`, which keeps what came before an error.
    pub fn receive(&mut self, pattern: Pattern, output: &mut Vec<u8>) -> io::Result<()> {
        let (deadline, start) = (self.endpoint.deadline(), output.len());
        while !matches!(pattern, Pattern::Length(length) if output.len() >= length) {
            if !self.has_buffered() && self.refill(deadline)? == 0 {
                let is_whole = pattern == Pattern::All && output.len() > start;
                return if is_whole { Ok(()) } else { Err(ErrorKind::UnexpectedEof.into()) };
            }
            let available = &self.buffer[self.taken..];
            let end = match pattern {
                Pattern::Line => available.iter().position(|&byte| byte == b'\n').map(|at| at + 1),
                Pattern::Length(length) => Some(available.len().min(length - output.len())),
                Pattern::All => None,
            };
            let piece = &available[..end.unwrap_or(available.len())];
            if output.len() + piece.len() > MAX_SIZE {
                return Err(io::Error::other("too much data for one string"));
            }
            self.taken += piece.len();
            self.received += piece.len() as u64;
            if pattern != Pattern::Line {
                output.extend_from_slice(piece);
                continue;
            }
            output.extend(piece.iter().filter(|byte| !b"\r\n".contains(byte)));
            if end.is_some() {
                break;
            }
        }
        Ok(())
    }

    fn refill(&mut self, deadline: Deadline) -> io::Result<usize> {
        let mut bytes = [0; READ_BYTES];
        let count = retry(self.endpoint.socket()?, Interest::Read, deadline, |mut socket| socket.read(&mut bytes))?;
        bytes[..count].clone_into(&mut self.buffer);
        self.taken = 0;
        Ok(count)
    }
}

pub fn is_already_connected(error: &io::Error) -> bool {
    Errno::from_io_error(error) == Some(Errno::ISCONN)
}
