//! The methods that TCP and UDP sockets share.

use std::cell::{RefCell, RefMut};
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use super::outcome::{Outcome, describe, done};
use crate::host::net::{Amount, Endpoint, Family, Flag, Setting, SystemSocket};
use crate::named::Named;
use crate::script::{Call, Class, Object, Pushed, Table, Value};

pub trait Socket: 'static {
    const CLASS: &'static Class;

    fn endpoint(&mut self) -> &mut Endpoint;
    /// LuaSocket's name for the socket's present state, such as `tcp{client}`.
    fn state(&self) -> &'static str;

    fn is_dirty(&self) -> bool {
        false
    }
}

impl<T: Socket> Object for RefCell<T> {
    fn base_class() -> &'static Class {
        T::CLASS
    }

    fn native_size(&self) -> usize {
        crate::memory::HANDLE_SIZE
    }
}

fn endpoint(socket: &RefCell<impl Socket>) -> RefMut<'_, Endpoint> {
    RefMut::map(socket.borrow_mut(), Socket::endpoint)
}

/// Fails unless the socket is in the state that a method needs.
pub fn expect(socket: &RefCell<impl Socket>, wanted: &str, call: &Call) -> Result<()> {
    let state = socket.borrow().state();
    if state == wanted { Ok(()) } else { Err(call.arg(1).error(format!("{wanted} expected, got {state}"))) }
}

/// Returns a new socket, or nil and why there is none.
pub fn created<T: Socket>(call: &Call, socket: io::Result<T>) -> Result<Pushed> {
    let socket = match socket {
        Ok(socket) => Rc::new(RefCell::new(socket)),
        Err(error) => return call.returns(Outcome::<()>(Err(error))),
    };
    let value = call.create(socket.clone())?;
    show_state(&socket, value)?;
    call.returns(value)
}

/// Gives `value` the metatable of its socket's state. As in LuaSocket, each state has one, with its name in `class`.
fn show_state<T: Socket>(socket: &RefCell<T>, value: Value) -> Result<()> {
    let (call, state) = (value.call(), socket.borrow().state());
    // Under the state's own name, a C module would take the object for one of LuaSocket's and misread it.
    let (registry, key) = (call.registry()?, format!("runtime.{state}"));
    if registry.get::<Option<Table>>(&*key)?.is_none() {
        let metatable = call.new_table()?;
        T::CLASS.metatable(call)?.for_each_pair(|name, method| metatable.set(name, method))?;
        metatable.set("__index", metatable)?;
        metatable.set("class", state)?;
        registry.set(&*key, metatable)?;
    }
    value.set_metatable(registry.get(&*key)?)
}

/// [`done`], for a method that may have changed the socket's state.
pub fn changed(socket: &RefCell<impl Socket>, call: &Call, result: io::Result<()>) -> Result<Outcome<i32>> {
    show_state(socket, call.arg(1))?;
    done(result)
}

pub fn methods<T: Socket>(class: &Table) -> Result<()> {
    class.method("__tostring", |this: &RefCell<T>, call| {
        Ok(format!("{}: {:#x}", this.borrow().state(), call.arg(1).address()))
    });
    class.method("close", |this: &RefCell<T>, _| {
        endpoint(this).close();
        Ok(1)
    });
    class.method("dirty", |this: &RefCell<T>, _| Ok(this.borrow().is_dirty()));
    class.method("getfd", |this: &RefCell<T>, _| Ok(endpoint(this).descriptor().unwrap_or(-1)));
    class.method("setfd", |this: &RefCell<T>, call| {
        let descriptor = call.get(2)?;
        endpoint(this).replace_descriptor(descriptor);
        Ok(())
    });
    class.method("getfamily", |this: &RefCell<T>, _| {
        Ok(if endpoint(this).family() == Family::V4 { "inet4" } else { "inet6" })
    });
    class.method("getsockname", |this: &RefCell<T>, _| Ok(Outcome(endpoint(this).local_address().map(parts))));
    class.method("getpeername", |this: &RefCell<T>, _| Ok(Outcome(endpoint(this).peer_address().map(parts))));
    class.method("setsockname", bind::<T>);
    class.method("gettimeout", |this: &RefCell<T>, _| Ok(endpoint(this).timeouts));
    class.method("settimeout", |this: &RefCell<T>, call| {
        let (seconds, mode) = (call.opt(2, -1.0)?, call.opt(3, "b")?);
        call.arg(3).check(mode.starts_with(['b', 'r', 't']), "invalid timeout mode")?;
        endpoint(this).timeouts[usize::from(!mode.starts_with('b'))] = seconds;
        Ok(1)
    });
    class.method("setoption", |this: &RefCell<T>, call| {
        let setting = setting(call)?;
        done(endpoint(this).configure(setting))
    });
    class.method("getoption", get_option::<T>);
    Ok(())
}

pub fn bind<T: Socket>(this: &RefCell<T>, call: &Call) -> Result<Outcome<i32>> {
    let (host, service) = call.many(2)?;
    done(endpoint(this).bind(host, service))
}

fn parts(address: SocketAddr) -> (String, u16, Family) {
    (address.ip().to_string(), address.port(), Family::of(&address))
}

fn unsupported(name: Value) -> anyhow::Error {
    name.error(format!("unsupported option `{}'", name.get::<&str>().unwrap_or_default()))
}

fn setting(call: &Call) -> Result<Setting> {
    let (name, value): (&str, _) = (call.get(2)?, call.arg(3));
    let interface = |text: &str| match text {
        "*" => Ok(Ipv4Addr::UNSPECIFIED),
        _ => text.parse().map_err(|_| value.error("invalid ip address")),
    };
    let group = || value.get::<Table>()?.field::<&str>("multiaddr");
    let joins = name.contains("-add-");
    Ok(match name {
        _ if let Some(flag) = Flag::find(name.as_bytes()) => Setting::Flag(flag, value.get()?),
        _ if let Some(amount) = Amount::find(name.as_bytes()) => Setting::Amount(amount, value.get()?),
        "linger" => {
            let fields: Table = value.get()?;
            let time = Duration::from_secs(fields.field::<u32>("timeout")?.into());
            Setting::Linger(fields.field::<bool>("on")?.then_some(time))
        }
        "ip-multicast-if" => Setting::MulticastInterface(interface(value.get()?)?),
        "ip-add-membership" | "ip-drop-membership" => Setting::Membership {
            joins,
            group: interface(group()?)?,
            interface: interface(value.get::<Table>()?.field("interface")?)?,
        },
        "ipv6-add-membership" | "ipv6-drop-membership" => Setting::MembershipV6 {
            joins,
            group: group()?.parse().map_err(|_| value.error("invalid ip address"))?,
            interface: value.get::<Table>()?.field::<Option<u32>>("interface")?.unwrap_or(0),
        },
        _ => return Err(unsupported(call.arg(2))),
    })
}

fn get_option<T: Socket>(this: &RefCell<T>, call: &Call) -> Result<Pushed> {
    /// The socket is let go before anything is pushed, since that can run a finaliser that uses it.
    fn read<R>(this: &RefCell<impl Socket>, get: impl FnOnce(&SystemSocket) -> io::Result<R>) -> Outcome<R> {
        Outcome(endpoint(this).socket().and_then(get))
    }
    match call.get::<&str>(2)? {
        name if let Some(flag) = Flag::find(name.as_bytes()) => call.returns(read(this, |socket| flag.read(socket))),
        name if let Some(amount) = Amount::find(name.as_bytes()) => call.returns(read(this, |it| amount.read(it))),
        "error" => call.returns(read(this, |socket| Ok(socket.take_error()?.as_ref().map(describe)))),
        "ip-multicast-if" => call.returns(read(this, |socket| Ok(socket.multicast_if_v4()?.to_string()))),
        "linger" => {
            let (Outcome(time), fields) = (read(this, SystemSocket::linger), call.new_table()?);
            if let Ok(time) = time {
                fields.set("on", time.is_some())?;
                fields.set("timeout", time.unwrap_or_default().as_secs())?;
            }
            call.returns(Outcome(time.map(|_| fields)))
        }
        _ => Err(unsupported(call.arg(2))),
    }
}
