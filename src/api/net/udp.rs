//! LuaSocket's UDP object.

use std::cell::RefCell;
use std::io;
use std::net::SocketAddr;

use anyhow::Result;

use super::endpoint::{self, Socket, changed, expect};
use super::outcome::Outcome;
use crate::api::choice::before_outside_effect;
use crate::host::net::{DATAGRAM_BYTES, Endpoint, Udp};
use crate::script::{Bytes, Call, Class, OBJECT, Table};

const CONNECTED: &str = "udp{connected}";
const UNCONNECTED: &str = "udp{unconnected}";

type UdpObject = RefCell<Udp>;

static CLASS: Class = Class { name: "udp{any}", parent: Some(&OBJECT), methods };

impl Socket for Udp {
    const CLASS: &'static Class = &CLASS;

    fn endpoint(&mut self) -> &mut Endpoint {
        &mut self.endpoint
    }

    fn state(&self) -> &'static str {
        if self.is_connected { CONNECTED } else { UNCONNECTED }
    }
}

fn methods(class: &Table) -> Result<()> {
    endpoint::methods::<Udp>(class)?;
    class.method("setpeername", |this: &UdpObject, call| {
        let result = match call.get(2)? {
            "*" => this.borrow_mut().disconnect(),
            host => {
                let service = call.get(3)?;
                this.borrow_mut().connect(host, service)
            }
        };
        changed(this, call, result)
    });
    class.method("send", |this: &UdpObject, call| {
        expect(this, CONNECTED, call)?;
        let data = call.get(2)?;
        before_outside_effect(call)?;
        Ok(Outcome(this.borrow().send(data)))
    });
    class.method("sendto", |this: &UdpObject, call| {
        expect(this, UNCONNECTED, call)?;
        let (data, host, service) = call.many(2)?;
        before_outside_effect(call)?;
        Ok(Outcome(this.borrow_mut().send_to(data, host, service)))
    });
    class.method("receive", |this: &UdpObject, call| Ok(Outcome(receive(this, call)?.map(|(data, _)| data))));
    class.method("receivefrom", |this: &UdpObject, call| {
        expect(this, UNCONNECTED, call)?;
        Ok(Outcome(receive(this, call)?.map(|(data, sender)| (data, sender.ip().to_string(), sender.port()))))
    });
    Ok(())
}

fn receive(this: &UdpObject, call: &Call) -> Result<io::Result<(Bytes<Vec<u8>>, SocketAddr)>> {
    let limit = call.opt(2, DATAGRAM_BYTES)?;
    Ok(this.borrow_mut().receive(limit).map(|(data, sender)| (Bytes(data.to_vec()), sender)))
}
