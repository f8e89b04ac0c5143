//! LuaSocket's UDP object.

use std::cell::{Ref, RefCell, RefMut};
use std::io;
use std::net::SocketAddr;

use anyhow::Result;

use super::endpoint::{self, Socket, changed};
use super::outcome::Outcome;
use crate::api::choice::before_outside_effect;
use crate::host::net::{DATAGRAM_BYTES, Endpoint, Udp};
use crate::script::{Bytes, Call, Class, OBJECT, Object, Table};

const CONNECTED: &str = "udp{connected}";
const UNCONNECTED: &str = "udp{unconnected}";

pub struct UdpObject(pub RefCell<Udp>);

static CLASS: Class = Class { name: "udp{any}", parent: Some(&OBJECT), methods };

impl Object for UdpObject {
    fn base_class() -> &'static Class {
        &CLASS
    }

    fn native_size(&self) -> usize {
        crate::memory::HANDLE_SIZE
    }
}

impl Socket for UdpObject {
    fn endpoint(&self) -> Ref<'_, Endpoint> {
        Ref::map(self.0.borrow(), |udp| &udp.endpoint)
    }

    fn endpoint_mut(&self) -> RefMut<'_, Endpoint> {
        RefMut::map(self.0.borrow_mut(), |udp| &mut udp.endpoint)
    }

    fn state(&self) -> &'static str {
        if self.0.borrow().is_connected { CONNECTED } else { UNCONNECTED }
    }
}

fn methods(class: &Table) -> Result<()> {
    endpoint::methods::<UdpObject>(class)?;
    class.method("setpeername", |this: &UdpObject, call| {
        let result = match call.get(2)? {
            "*" => this.0.borrow_mut().disconnect(),
            host => {
                let service = call.get(3)?;
                this.0.borrow_mut().connect(host, service)
            }
        };
        changed(this, call, result)
    });
    class.method("send", |this: &UdpObject, call| {
        this.expect(CONNECTED, call)?;
        let data = call.get(2)?;
        before_outside_effect(call)?;
        Ok(Outcome(this.0.borrow().send(data)))
    });
    class.method("sendto", |this: &UdpObject, call| {
        this.expect(UNCONNECTED, call)?;
        let (data, host, service) = call.many(2)?;
        before_outside_effect(call)?;
        Ok(Outcome(this.0.borrow_mut().send_to(data, host, service)))
    });
    class.method("receive", |this: &UdpObject, call| Ok(Outcome(receive(this, call)?.map(|(data, _)| data))));
    class.method("receivefrom", |this: &UdpObject, call| {
        this.expect(UNCONNECTED, call)?;
        Ok(Outcome(receive(this, call)?.map(|(data, sender)| (data, sender.ip().to_string(), sender.port()))))
    });
    Ok(())
}

fn receive(this: &UdpObject, call: &Call) -> Result<io::Result<(Bytes<Vec<u8>>, SocketAddr)>> {
    let limit = call.opt(2, DATAGRAM_BYTES)?;
    Ok(this.0.borrow_mut().receive(limit).map(|(data, sender)| (Bytes(data.to_vec()), sender)))
}
