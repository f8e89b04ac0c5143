//! LuaSocket's TCP object.

use std::cell::RefCell;
use std::net::Shutdown;
use std::time::Duration;

use anyhow::Result;

use super::endpoint::{self, Socket, changed, created, expect};
use super::outcome::describe;
use crate::api::choice::before_outside_effect;
use crate::host::net::{Endpoint, Pattern, Role, Tcp};
use crate::host::time::Instant;
use crate::named::Named;
use crate::script::{Bytes, Call, Class, Nil, OBJECT, Pushed, Table};

const DEFAULT_BACKLOG: i32 = 32;

type TcpObject = RefCell<Tcp>;

static CLASS: Class = Class { name: "tcp{any}", parent: Some(&OBJECT), methods };

impl Socket for Tcp {
    const CLASS: &'static Class = &CLASS;

    fn endpoint(&mut self) -> &mut Endpoint {
        &mut self.endpoint
    }

    fn state(&self) -> &'static str {
        self.role.name()
    }

    fn is_dirty(&self) -> bool {
        self.has_buffered()
    }
}

fn methods(class: &Table) -> Result<()> {
    endpoint::methods::<Tcp>(class)?;
    class.method("bind", endpoint::bind::<Tcp>);
    for name in ["connect", "setpeername"] {
        class.method(name, |this: &TcpObject, call| {
            let (host, service) = call.many(2)?;
            before_outside_effect(call)?;
            let result = this.borrow_mut().connect(host, service);
            changed(this, call, result)
        });
    }
    class.method("listen", |this: &TcpObject, call| {
        expect(this, Role::Master.name(), call)?;
        let backlog = call.opt(2, DEFAULT_BACKLOG)?;
        let result = this.borrow_mut().listen(backlog);
        changed(this, call, result)
    });
    class.method("accept", |this: &TcpObject, call| {
        expect(this, Role::Server.name(), call)?;
        let client = this.borrow().accept();
        created(call, client)
    });
    class.method("send", send);
    class.method("receive", receive);
    class.method("shutdown", |this: &TcpObject, call| {
        expect(this, Role::Client.name(), call)?;
        let direction = match call.opt(2, "both")? {
            "receive" => Shutdown::Read,
            "send" => Shutdown::Write,
            "both" => Shutdown::Both,
            other => return Err(call.arg(2).error(format!("invalid option '{other}'"))),
        };
        // It fails only if the connection is gone already, which LuaSocket counts as success.
        _ = this.borrow().endpoint.socket().and_then(|socket| socket.shutdown(direction));
        Ok(1)
    });
    class.method("getstats", |this: &TcpObject, _| {
        let tcp = this.borrow();
        Ok((tcp.received, tcp.sent, tcp.born.elapsed().as_secs_f64()))
    });
    class.method("setstats", |this: &TcpObject, call| {
        let (received, sent, age): (Option<u32>, Option<u32>, Option<f64>) = call.many(2)?;
        let born = age.and_then(|age| Instant::now().checked_sub(Duration::try_from_secs_f64(age).ok()?));
        let tcp = &mut *this.borrow_mut();
        tcp.received = received.map_or(tcp.received, u64::from);
        tcp.sent = sent.map_or(tcp.sent, u64::from);
        tcp.born = born.unwrap_or(tcp.born);
        Ok(1)
    });
    Ok(())
}

/// Sends `data:sub(i, j)`, and returns the position in `data` of the last byte sent.
fn send(this: &TcpObject, call: &Call) -> Result<Pushed> {
    expect(this, Role::Client.name(), call)?;
    let data: &[u8] = call.get(2)?;
    let length = data.len() as i64;
    let position = |given: i64| if given < 0 { length + 1 + given } else { given };
    let start = position(call.opt(3, 1)?).clamp(1, length + 1) - 1;
    let end = position(call.opt(4, -1)?).clamp(start, length) as usize;
    let mut unsent = &data[start as usize..end];
    let result = this.borrow_mut().send(&mut unsent);
    match result {
        Ok(()) => call.returns((end, Nil, Nil)),
        Err(error) => call.returns((Nil, describe(&error), end - unsent.len())),
    }
}

fn receive(this: &TcpObject, call: &Call) -> Result<Pushed> {
    expect(this, Role::Client.name(), call)?;
    let pattern = match call.get::<f64>(2) {
        Ok(length) if length >= 0.0 => Pattern::Length(length as usize),
        _ => match call.opt(2, b"*l".as_slice())? {
            [b'*', b'l', ..] => Pattern::Line,
            [b'*', b'a', ..] => Pattern::All,
            _ => return Err(call.arg(2).error("invalid receive pattern")),
        },
    };
    let mut output = call.opt(3, b"".as_slice())?.to_vec();
    let result = this.borrow_mut().receive(pattern, &mut output);
    match result {
        Ok(()) => call.returns((Bytes(output), Nil, Nil)),
        Err(error) => call.returns((Nil, describe(&error), Bytes(output))),
    }
}
