//! `socket.core`, the part of LuaSocket that needs the system. `lua/net/socket.lua` adds the rest.

use std::cell::Ref;
use std::rc::Rc;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::endpoint::Socket;
use super::outcome::Outcome;
use super::tcp::TcpObject;
use super::udp::UdpObject;
use crate::net::{self, DATAGRAM_BYTES, Deadline, Endpoint, Family, Interest, Tcp, Udp};
use crate::script::{Call, FromLua, Module, Pushed, Table, Value};

pub fn open(module: &Module) -> Result<()> {
    module.set("_DATAGRAMSIZE", DATAGRAM_BYTES)?;
    module.function("tcp", |_| tcp(None));
    module.function("tcp4", |_| tcp(Some(Family::V4)));
    module.function("tcp6", |_| tcp(Some(Family::V6)));
    module.function("udp", |_| udp(None));
    module.function("udp4", |_| udp(Some(Family::V4)));
    module.function("udp6", |_| udp(Some(Family::V6)));
    module.function("select", select);
    module.function("gettime", |_| Ok(SystemTime::UNIX_EPOCH.elapsed()?.as_secs_f64()));
    module.function("sleep", |call| {
        crate::api::thread::sleep(call, Duration::try_from_secs_f64(call.get(1)?).unwrap_or_default())
    });
    module.set("dns", super::dns::table(module.call())?)
}

fn tcp(family: Option<Family>) -> Result<Outcome<Rc<TcpObject>>> {
    Ok(Outcome(Tcp::new(family).map(|tcp| Rc::new(TcpObject(tcp.into())))))
}

fn udp(family: Option<Family>) -> Result<Outcome<Rc<UdpObject>>> {
    Ok(Outcome(Udp::new(family).map(|udp| Rc::new(UdpObject(udp.into())))))
}

/// An open socket from one of the lists given to `select`.
struct Watched {
    socket: Rc<dyn Socket>,
    interest: Interest,
    index: usize,
}

impl Watched {
    fn has_input(&self) -> bool {
        self.interest == Interest::Read && self.socket.has_buffered()
    }
}

fn select(call: &Call) -> Result<Pushed> {
    let lists: [Option<Table>; 2] = [call.get(1)?, call.get(2)?];
    let mut watched = Vec::new();
    for (list, interest) in lists.into_iter().zip([Interest::Read, Interest::Write]) {
        let Some(list) = list else { continue };
        for index in 1..=list.len() {
            let socket = list.at::<AnySocket>(index)?.0;
            if socket.endpoint().socket().is_ok() {
                watched.push(Watched { socket, interest, index });
            }
        }
    }
    let seconds = call.opt(3, -1.0)?;
    let ready = {
        let endpoints: Vec<Ref<Endpoint>> = watched.iter().map(|it| it.socket.endpoint()).collect();
        let sockets = endpoints.iter().zip(&watched).filter_map(|(open, it)| Some((open.socket().ok()?, it.interest)));
        let seconds = if watched.iter().any(Watched::has_input) { 0.0 } else { seconds };
        net::wait(&sockets.collect::<Vec<_>>(), Deadline::after(seconds))?
    };

    let results = [call.new_table()?, call.new_table()?];
    for (it, _) in watched.iter().zip(ready).filter(|(it, is_ready)| *is_ready || it.has_input()) {
        call.scope(|call| {
            let side = it.interest as usize;
            let (socket, position) = (call.get::<Table>(side + 1)?.at::<Value>(it.index)?, results[side].len() + 1);
            results[side].set(position, socket)?;
            results[side].set(socket, position)
        })?;
    }
    if results.iter().all(|result| result.len() == 0) {
        call.returns((results, "timeout"))
    } else {
        call.returns(results)
    }
}

struct AnySocket(Rc<dyn Socket>);

impl FromLua<'_> for AnySocket {
    fn from_lua(value: Value) -> Result<Self> {
        if value.is::<UdpObject>() {
            return Ok(Self(value.get::<Rc<UdpObject>>()?));
        }
        Ok(Self(value.get::<Rc<TcpObject>>().map_err(|_| value.type_error("socket"))?))
    }
}
