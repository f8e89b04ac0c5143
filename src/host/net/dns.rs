//! Host and service names.

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};

use dns_lookup::{AddrInfoHints, SockType, getaddrinfo, getnameinfo};

use super::Family;

/// The addresses of `host`, IPv4 first. `*` stands for every interface. `service` is a port or its name.
pub fn resolve(host: &str, service: &str, family: Option<Family>) -> io::Result<Vec<SocketAddr>> {
    let literal = match host {
        "*" if family == Some(Family::V6) => Some(Ipv6Addr::UNSPECIFIED.into()),
        "*" => Some(Ipv4Addr::UNSPECIFIED.into()),
        _ => host.parse::<IpAddr>().ok(),
    };
    let port = match service.parse() {
        Ok(port) => port,
        Err(_) if service.parse::<f64>().is_ok() => return Err(io::Error::other("port out of range")),
        Err(_) => look_up(None, Some(service))
            .map_err(|_| io::Error::other("service not supported for socket type"))?[0]
            .port(),
    };
    let mut found = match literal {
        Some(ip) => vec![SocketAddr::new(ip, port)],
        None => look_up(Some(host), None)?,
    };
    found.retain(|address| family.is_none_or(|family| family == Family::of(address)));
    found.sort_by_key(SocketAddr::is_ipv6);
    found.dedup();
    found.iter_mut().for_each(|address| address.set_port(port));
    if found.is_empty() { Err(not_known()) } else { Ok(found) }
}

fn look_up(host: Option<&str>, service: Option<&str>) -> io::Result<Vec<SocketAddr>> {
    super::check_access()?;
    let hints = AddrInfoHints { socktype: SockType::Stream.into(), ..Default::default() };
    let found = getaddrinfo(host, service, Some(hints)).map_err(|_| not_known())?;
    let found: Vec<_> = found.flatten().map(|info| info.sockaddr).collect();
    if found.is_empty() { Err(not_known()) } else { Ok(found) }
}

/// The names of the host and the service, or their numbers where they have none.
pub fn names(address: &SocketAddr) -> io::Result<(String, String)> {
    super::check_access()?;
    getnameinfo(address, 0).map_err(|_| not_known())
}

pub fn host_name() -> io::Result<String> {
    dns_lookup::get_hostname()
}

fn not_known() -> io::Error {
    io::Error::other("host or service not provided, or not known")
}
