//! Turns a binding's error into the value that Lua raises.

use std::ffi::{CStr, c_char, c_int};
use std::fmt;

use anyhow::{Error, Result};
use mlua_sys as ffi;

use super::{Bytes, Call, IntoLua, Value};

/// How the chunk names of the runtime's own Lua code start.
pub(super) const EMBEDDED_PREFIX: &str = "[runtime ";

#[derive(Debug)]
struct ArgumentError {
    position: c_int,
    problem: String,
}

/// An error that Lua code raised under [`super::Function::call`]. It passes through unchanged.
#[derive(Debug)]
pub(super) struct RaisedError(pub Vec<u8>);

impl fmt::Display for ArgumentError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.problem)
    }
}

impl fmt::Display for RaisedError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&String::from_utf8_lossy(&self.0))
    }
}

impl std::error::Error for ArgumentError {}
impl std::error::Error for RaisedError {}

impl Value<'_> {
    /// The error `bad argument #N to 'name' (problem)`.
    #[cold]
    pub fn error(self, problem: impl ToString) -> Error {
        Error::new(ArgumentError { position: self.argument, problem: problem.to_string() })
    }

    /// Fails with [`Value::error`] unless `holds`.
    #[inline]
    pub fn check(self, holds: bool, problem: &str) -> Result<()> {
        if holds { Ok(()) } else { Err(self.error(problem)) }
    }

    /// The error `bad argument #N to 'name' (expected expected, got TYPE)`.
    #[cold]
    pub fn type_error(self, expected: &str) -> Error {
        let name = self.type_name();
        if self.is_loan() {
            return self.error(format!("this {name} belongs to another thread, so here it can only be passed on"));
        }
        self.error(format!("{expected} expected, got {name}"))
    }
}

/// Pushes the message for `error`.
#[cold]
pub(super) fn push_message(call: &Call, error: Error) {
    let message = match error.downcast::<RaisedError>() {
        Ok(raised) => raised.0,
        Err(error) => {
            let text = match error.downcast_ref::<ArgumentError>() {
                Some(argument) if argument.position > 0 => blame_argument(call, argument.position, &error),
                _ => format!("{error:#}"),
            };
            (game_position(call) + &text).into_bytes()
        }
    };
    // A message too long to be a Lua string leaves the top value to be raised instead.
    let _ = Bytes(message).push(call);
}

fn blame_argument(call: &Call, position: c_int, error: &Error) -> String {
    let frame = Frame::at(call, 0).unwrap_or_default();
    let name = frame.name.as_deref().unwrap_or("?");
    match position - c_int::from(frame.is_method) {
        0 => format!("calling '{name}' on bad self ({error:#})"),
        position => format!("bad argument #{position} to '{name}' ({error:#})"),
    }
}

/// `file:line: ` of the caller, looking past the runtime's own Lua code.
fn game_position(call: &Call) -> String {
    let caller = (1..).map_while(|level| Frame::at(call, level)).find(|frame| !frame.file.starts_with(EMBEDDED_PREFIX));
    caller.filter(|frame| frame.line > 0).map(|frame| format!("{}:{}: ", frame.file, frame.line)).unwrap_or_default()
}

#[derive(Default)]
struct Frame {
    name: Option<String>,
    is_method: bool,
    file: String,
    line: c_int,
}

impl Frame {
    fn at(call: &Call, level: c_int) -> Option<Self> {
        // SAFETY: `lua_Debug` is plain data, neither function raises, and each string that
        // `lua_getinfo` fills in is null or terminated and lives while its frame is on the stack.
        unsafe {
            let text =
                |text: *const c_char| (!text.is_null()).then(|| CStr::from_ptr(text).to_string_lossy().into_owned());
            let mut debug: ffi::lua_Debug = std::mem::zeroed();
            if ffi::lua_getstack(call.state, level, &mut debug) == 0 {
                return None;
            }
            ffi::lua_getinfo(call.state, c"nSl".as_ptr(), &mut debug);
            Some(Self {
                name: text(debug.name),
                is_method: text(debug.namewhat).is_some_and(|what| what == "method"),
                file: text(debug.short_src.as_ptr())?,
                line: debug.currentline,
            })
        }
    }
}
