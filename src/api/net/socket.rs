//! `socket.core`, the part of LuaSocket that needs the system. `lua/net/socket_core.lua` adds the rest.

use std::time::Duration;

use anyhow::Result;

use super::endpoint::created;
use crate::host::net::{self, DATAGRAM_BYTES, Deadline, Family, Interest, Tcp, Udp};
use crate::host::time;
use crate::script::{Call, Chunk, Module};

pub fn open(module: &Module) -> Result<()> {
    module.set("_DATAGRAMSIZE", DATAGRAM_BYTES)?;
    module.function("tcp", |call| created(call, Tcp::new(None)));
    module.function("tcp4", |call| created(call, Tcp::new(Some(Family::V4))));
    module.function("tcp6", |call| created(call, Tcp::new(Some(Family::V6))));
    module.function("udp", |call| created(call, Udp::new(None)));
    module.function("udp4", |call| created(call, Udp::new(Some(Family::V4))));
    module.function("udp6", |call| created(call, Udp::new(Some(Family::V6))));
    module.function("gettime", |_| Ok(time::since_1970().as_secs_f64()));
    module.function("sleep", |call| {
        crate::api::thread::sleep(call, Duration::try_from_secs_f64(call.get(1)?).unwrap_or_default())
    });
    module.set("dns", super::dns::table(module.call())?)?;
    module.extend(Chunk("net/socket_core.lua"), module.call().new_function(wait)?)
}

/// Takes a list of descriptors, how many of the first are to be read, and seconds. Returns which of them are ready.
fn wait(call: &Call) -> Result<Vec<bool>> {
    let (descriptors, readers, seconds): (Vec<u32>, usize, f64) = call.many(1)?;
    let interest = |index| if index < readers { Interest::Read } else { Interest::Write };
    let watched: Vec<_> = descriptors.into_iter().enumerate().map(|(index, it)| (it, interest(index))).collect();
    Ok(net::wait_for_descriptors(&watched, Deadline::after(seconds))?)
}
