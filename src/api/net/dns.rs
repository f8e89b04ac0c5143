//! `socket.dns`.

use std::io;
use std::net::{IpAddr, SocketAddr};

use anyhow::Result;

use super::outcome::Outcome;
use crate::host::net::{Family, dns};
use crate::named::Named;
use crate::script::{Call, Pairs, Pushed, Table};

pub fn table(call: &Call) -> Result<Table<'_>> {
    let table = call.new_table()?;
    table.function("gethostname", |_| Ok(Outcome(dns::host_name())));
    table.function("toip", |call| describe_host(call, |_, addresses| addresses[0].ip().to_string()));
    table.function("tohostname", |call| describe_host(call, |name, _| name.into()));
    table.function("getaddrinfo", |call| {
        let entry = |address: SocketAddr| {
            Pairs([("family", Family::of(&address).name().to_owned()), ("addr", address.ip().to_string())])
        };
        Ok(Outcome(dns::resolve(call.get(1)?, "0", None).map(|all| all.into_iter().map(entry).collect::<Vec<_>>())))
    });
    table.function("getnameinfo", name_info);
    Ok(table)
}

/// Returns what `headline` picks, and a table of the host's name and IPv4 addresses.
fn describe_host(call: &Call, headline: fn(&str, &[SocketAddr]) -> String) -> Result<Pushed> {
    let host: &str = call.get(1)?;
    let found = dns::resolve(host, "0", Some(Family::V4)).and_then(|addresses| {
        let name = if host.parse::<IpAddr>().is_ok() { dns::names(&addresses[0])?.0 } else { host.into() };
        Ok((name, addresses))
    });
    let Ok((name, addresses)) = found else { return call.returns((None::<&str>, "host not found")) };
    let details = call.new_table()?;
    details.set("name", &*name)?;
    details.set("alias", Vec::<&str>::new())?;
    details.set("ip", addresses.iter().map(|address| address.ip().to_string()).collect::<Vec<_>>())?;
    call.returns((headline(&name, &addresses), details))
}

fn name_info(call: &Call) -> Result<Pushed> {
    let (host, service): (Option<&str>, Option<&str>) = call.many(1)?;
    call.arg(1).check(host.or(service).is_some(), "a host or a service expected")?;
    let names: io::Result<Vec<_>> = dns::resolve(host.unwrap_or("localhost"), service.unwrap_or("0"), None)
        .and_then(|addresses| addresses.iter().map(dns::names).collect());
    let hosts = |names: &[(String, String)]| names.iter().filter(|_| host.is_some()).map(|it| it.0.clone()).collect();
    call.returns(Outcome(
        names.map(|names| -> (Vec<String>, _) { (hosts(&names), service.map(|_| names[0].1.clone())) }),
    ))
}
