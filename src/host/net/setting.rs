//! Socket options.

use std::ffi::c_int;
use std::io;
use std::net::{Ipv4Addr, Ipv6Addr};
use std::time::Duration;

use socket2::Socket;

use crate::named::named_enum;

named_enum! {
    pub enum Flag("socket option") {
        Broadcast = "broadcast",
        DontRoute = "dontroute",
        KeepAlive = "keepalive",
        ReuseAddress = "reuseaddr",
        ReusePort = "reuseport",
        NoDelay = "tcp-nodelay",
        OnlyV6 = "ipv6-v6only",
        MulticastLoop = "ip-multicast-loop",
        MulticastLoopV6 = "ipv6-multicast-loop",
    }
}

named_enum! {
    pub enum Amount("socket option") {
        MulticastHops = "ip-multicast-ttl",
        MulticastHopsV6 = "ipv6-multicast-hops",
        UnicastHopsV6 = "ipv6-unicast-hops",
    }
}

#[derive(Clone, Copy)]
pub enum Setting {
    Flag(Flag, bool),
    Amount(Amount, u32),
    Linger(Option<Duration>),
    MulticastInterface(Ipv4Addr),
    Membership { joins: bool, group: Ipv4Addr, interface: Ipv4Addr },
    MembershipV6 { joins: bool, group: Ipv6Addr, interface: u32 },
}

impl Setting {
    pub(super) fn apply(self, socket: &Socket) -> io::Result<()> {
        match self {
            Self::Flag(Flag::Broadcast, on) => socket.set_broadcast(on),
            Self::Flag(Flag::DontRoute, on) => dont_route(socket, Some(on)).map(drop),
            Self::Flag(Flag::KeepAlive, on) => socket.set_keepalive(on),
            #[cfg(unix)]
            Self::Flag(Flag::ReusePort, on) => socket.set_reuse_port(on),
            // On Windows one option does both.
            #[cfg(windows)]
            Self::Flag(Flag::ReusePort, on) => socket.set_reuse_address(on),
            Self::Flag(Flag::ReuseAddress, on) => socket.set_reuse_address(on),
            Self::Flag(Flag::NoDelay, on) => socket.set_tcp_nodelay(on),
            Self::Flag(Flag::OnlyV6, on) => socket.set_only_v6(on),
            Self::Flag(Flag::MulticastLoop, on) => socket.set_multicast_loop_v4(on),
            Self::Flag(Flag::MulticastLoopV6, on) => socket.set_multicast_loop_v6(on),
            Self::Amount(Amount::MulticastHops, hops) => socket.set_multicast_ttl_v4(hops),
            Self::Amount(Amount::MulticastHopsV6, hops) => socket.set_multicast_hops_v6(hops),
            Self::Amount(Amount::UnicastHopsV6, hops) => socket.set_unicast_hops_v6(hops),
            Self::Linger(time) => socket.set_linger(time),
            Self::MulticastInterface(interface) => socket.set_multicast_if_v4(&interface),
            Self::Membership { joins: true, group, interface } => socket.join_multicast_v4(&group, &interface),
            Self::Membership { group, interface, .. } => socket.leave_multicast_v4(&group, &interface),
            Self::MembershipV6 { joins: true, group, interface } => socket.join_multicast_v6(&group, interface),
            Self::MembershipV6 { group, interface, .. } => socket.leave_multicast_v6(&group, interface),
        }
    }
}

impl Flag {
    pub fn read(self, socket: &Socket) -> io::Result<bool> {
        match self {
            Self::Broadcast => socket.broadcast(),
            Self::DontRoute => dont_route(socket, None),
            Self::KeepAlive => socket.keepalive(),
            #[cfg(unix)]
            Self::ReusePort => socket.reuse_port(),
            #[cfg(windows)]
            Self::ReusePort => socket.reuse_address(),
            Self::ReuseAddress => socket.reuse_address(),
            Self::NoDelay => socket.tcp_nodelay(),
            Self::OnlyV6 => socket.only_v6(),
            Self::MulticastLoop => socket.multicast_loop_v4(),
            Self::MulticastLoopV6 => socket.multicast_loop_v6(),
        }
    }
}

impl Amount {
    pub fn read(self, socket: &Socket) -> io::Result<u32> {
        match self {
            Self::MulticastHops => socket.multicast_ttl_v4(),
            Self::MulticastHopsV6 => socket.multicast_hops_v6(),
            Self::UnicastHopsV6 => socket.unicast_hops_v6(),
        }
    }
}

/// Sets `SO_DONTROUTE` to `on`, or reads it. Neither socket2 nor rustix has this option.
fn dont_route(socket: &Socket, on: Option<bool>) -> io::Result<bool> {
    cfg_select! {
        windows => {
            #[link(name = "ws2_32")]
            unsafe extern "system" {
                fn getsockopt(socket: usize, level: c_int, name: c_int, value: *mut u8, size: *mut c_int) -> c_int;
                fn setsockopt(socket: usize, level: c_int, name: c_int, value: *const u8, size: c_int) -> c_int;
            }
            let (handle, level, name) = (std::os::windows::io::AsRawSocket::as_raw_socket(socket) as usize, 0xffff, 0x10);
        }
        _ => {
            use libc::{getsockopt, setsockopt};
            let (handle, level, name) = (std::os::fd::AsRawFd::as_raw_fd(socket), libc::SOL_SOCKET, libc::SO_DONTROUTE);
        }
    }
    let (mut value, mut size) = (c_int::from(on == Some(true)), size_of::<c_int>() as _);
    // SAFETY: `value` has the `size` bytes that either call reads or writes.
    let status = unsafe {
        match on {
            Some(_) => setsockopt(handle, level, name, (&raw const value).cast(), size),
            None => getsockopt(handle, level, name, (&raw mut value).cast(), &mut size),
        }
    };
    if status == 0 { Ok(value != 0) } else { Err(io::Error::last_os_error()) }
}
