//! LuaSocket's way to report a failure: `nil` and a short message that games compare.

use std::ffi::c_int;
use std::io::{self, ErrorKind};

use anyhow::Result;

use crate::host::net::is_already_connected;
use crate::script::{Call, IntoLua, Nil};

pub struct Outcome<T>(pub io::Result<T>);

/// Success is the number 1.
pub fn done(result: io::Result<()>) -> Result<Outcome<i32>> {
    Ok(Outcome(result.map(|()| 1)))
}

impl<T: IntoLua> IntoLua for Outcome<T> {
    fn push(self, call: &Call) -> Result<c_int> {
        match self.0 {
            Ok(value) => value.push(call),
            Err(error) => (Nil, describe(&error)).push(call),
        }
    }
}

pub fn describe(error: &io::Error) -> String {
    use ErrorKind::*;
    let known = match error.kind() {
        TimedOut => "timeout",
        UnexpectedEof | ConnectionReset | ConnectionAborted | BrokenPipe => "closed",
        NotConnected if error.raw_os_error().is_none() => "closed",
        AddrInUse => "address already in use",
        PermissionDenied => "permission denied",
        ConnectionRefused => "connection refused",
        _ if is_already_connected(error) => "already connected",
        _ => return error.to_string().split(" (os error").next().unwrap_or_default().into(),
    };
    known.into()
}
