//! What TCP and UDP sockets have in common.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

use socket2::{Domain, SockAddr, Socket, Type};

use super::wait::wait_for;
use super::{Deadline, Interest, Setting, dns};
use crate::named::named_enum;

named_enum! {
    pub enum Family("address family") {
        V4 = "inet",
        V6 = "inet6",
    }
}

impl Family {
    pub fn of(address: &SocketAddr) -> Self {
        if address.is_ipv4() { Self::V4 } else { Self::V6 }
    }
}

pub struct Endpoint {
    /// Absent once closed.
    socket: Option<Socket>,
    kind: Type,
    family: Family,
    /// Until its first address, a socket made without a family can be swapped for another with the same settings.
    undecided: Option<Vec<Setting>>,
    /// LuaSocket's block and total timeouts in seconds, negative for none. Both count from the start of a call.
    pub timeouts: [f64; 2],
}

impl Endpoint {
    pub(super) fn new(kind: Type, family: Option<Family>) -> io::Result<Self> {
        let (undecided, family) = (family.is_none().then(Vec::new), family.unwrap_or(Family::V4));
        Ok(Self { socket: Some(open(kind, family)?), kind, family, undecided, timeouts: [-1.0; 2] })
    }

    /// Wraps a connection that this socket accepted.
    pub(super) fn accepted(&self, socket: Socket) -> io::Result<Self> {
        socket.set_nonblocking(true)?;
        Ok(Self { socket: Some(socket), undecided: None, timeouts: [-1.0; 2], ..*self })
    }

    pub fn socket(&self) -> io::Result<&Socket> {
        self.socket.as_ref().ok_or(ErrorKind::NotConnected.into())
    }

    pub fn close(&mut self) {
        (self.socket, self.undecided) = (None, None);
    }

    /// A closed socket can be bound or connected again, which games do to reconnect.
    pub(super) fn open_if_closed(&mut self) -> io::Result<()> {
        if self.socket.is_none() {
            self.socket = Some(open(self.kind, self.family)?);
        }
        Ok(())
    }

    pub fn family(&self) -> Family {
        self.family
    }

    /// The system's number for the socket.
    pub fn descriptor(&self) -> Option<i64> {
        self.socket.as_ref().map(|socket| {
            cfg_select! {
                windows => std::os::windows::io::AsRawSocket::as_raw_socket(socket) as i64,
                _ => std::os::fd::AsRawFd::as_raw_fd(socket).into(),
            }
        })
    }

    /// Lets go of the descriptor without closing it, and takes over another unless that is negative.
    pub fn replace_descriptor(&mut self, descriptor: i32) {
        // SAFETY: the script hands over a descriptor as it could through the FFI, and answers for it. One that is not
        // open makes system calls fail, and touches no memory.
        let adopted = (descriptor >= 0).then(|| unsafe {
            cfg_select! {
                windows => std::os::windows::io::FromRawSocket::from_raw_socket(descriptor as _),
                _ => std::os::fd::FromRawFd::from_raw_fd(descriptor),
            }
        });
        std::mem::forget(std::mem::replace(&mut self.socket, adopted));
        self.undecided = None;
    }

    pub fn configure(&mut self, setting: Setting) -> io::Result<()> {
        setting.apply(self.socket()?)?;
        self.undecided.iter_mut().for_each(|settings| settings.push(setting));
        Ok(())
    }

    pub fn bind(&mut self, host: &str, service: &str) -> io::Result<()> {
        self.open_if_closed()?;
        self.try_addresses(host, service, |socket, address| socket.bind(address))
    }

    pub fn local_address(&self) -> io::Result<SocketAddr> {
        internet_address(self.socket()?.local_addr()?)
    }

    pub fn peer_address(&self) -> io::Result<SocketAddr> {
        internet_address(self.socket()?.peer_addr()?)
    }

    pub(super) fn deadline(&self) -> Deadline {
        Deadline::after(self.timeouts.into_iter().filter(|&time| time >= 0.0).reduce(f64::min).unwrap_or(-1.0))
    }

    /// Tries each address of `host` until one works or the time is up.
    pub(super) fn try_addresses<T>(
        &mut self,
        host: &str,
        service: &str,
        attempt: impl Fn(&Socket, &SockAddr) -> io::Result<T>,
    ) -> io::Result<T> {
        let mut first_error = None;
        for address in dns::resolve(host, service, self.undecided.is_none().then_some(self.family))? {
            let is_unfit = first_error.is_some() || Family::of(&address) != self.family;
            let reopened = if is_unfit { self.reopen(Family::of(&address)) } else { Ok(()) };
            match reopened.and_then(|()| attempt(self.socket()?, &address.into())) {
                Err(error) if error.kind() != ErrorKind::TimedOut => _ = first_error.get_or_insert(error),
                settled => {
                    self.undecided = None;
                    return settled;
                }
            }
        }
        // A socket that was refused fails its next attempt too.
        self.reopen(self.family)?;
        Err(first_error.unwrap_or(ErrorKind::AddrNotAvailable.into()))
    }

    fn reopen(&mut self, family: Family) -> io::Result<()> {
        if let Some(settings) = &self.undecided {
            let socket = open(self.kind, family)?;
            settings.iter().try_for_each(|setting| setting.apply(&socket))?;
            (self.socket, self.family) = (Some(socket), family);
        }
        Ok(())
    }
}

fn open(kind: Type, family: Family) -> io::Result<Socket> {
    super::check_access()?;
    let socket = Socket::new(if family == Family::V4 { Domain::IPV4 } else { Domain::IPV6 }, kind, None)?;
    socket.set_nonblocking(true)?;
    if family == Family::V6 {
        socket.set_only_v6(true)?;
    }
    Ok(socket)
}

fn internet_address(address: SockAddr) -> io::Result<SocketAddr> {
    address.as_socket().ok_or(ErrorKind::AddrNotAvailable.into())
}

/// Repeats `action` for as long as it would block and there is time.
pub(super) fn retry<T>(
    socket: &Socket,
    interest: Interest,
    deadline: Deadline,
    mut action: impl FnMut(&Socket) -> io::Result<T>,
) -> io::Result<T> {
    loop {
        match action(socket) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => wait_for(socket, interest, deadline)?,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            settled => return settled,
        }
    }
}
