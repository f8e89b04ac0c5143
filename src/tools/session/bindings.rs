//! What `lua/session/init.lua` needs from the engine.

use std::ffi::c_int;

use anyhow::{Result, bail};
use flate2::Crc;
use smallvec::SmallVec;

use super::{Session, SharedSession};
use crate::script::{Bytes, Call, FromLua, IntoLua, Kind, Many, Module, Nil, Pairs, Pushed, Table, Value};
use crate::tools::recording::{Datum, Ending, MAX_DEPTH};
use crate::tools::request::Request;

/// Drawn numbers count to the nearest 1/256, which hides most of the rounding that differs between systems.
const STEPS_PER_UNIT: f64 = 256.0;
/// Deep enough for coloured text, and for a list of points.
const NOTED_DEPTH: usize = 2;

fn with_session<R>(body: impl FnOnce(&mut Session) -> R) -> Result<R> {
    Ok(body(&mut SharedSession::current()?.lock()))
}

pub fn open(module: &Module) -> Result<()> {
    module.set("start", with_session(|session| session.start)?)?;
    module.set("isTest", Request::current().test.is_some())?;
    module.set("hasRecording", with_session(|session| session.is_recording() || session.is_replaying())?)?;
    module.function("isReplaying", |_| with_session(|session| session.is_replaying()));
    module.function("now", |_| with_session(Session::read_clock));
    module.function("endFrame", |call| {
        let is_idle = call.flag(1, false);
        let (passage, is_last) = with_session(|session| session.end_frame(is_idle))?;
        passage.pass();
        Ok(is_last)
    });
    module.function("note", note);
    module.function("exchange", exchange);
    module.function("fail", |_| with_session(|session| session.conclude(Ending::Error)));
    module.function("finish", |_| with_session(Session::finish));
    Ok(())
}

/// Adds a drawing call, as its name and its arguments, to the frame's digest. Recordings depend on these bytes.
fn note(call: &Call) -> Result<()> {
    let (mut bytes, mut checksum) = (SmallVec::new(), Crc::new());
    call.rest(1).try_for_each(|value| add_bytes(value, 0, &mut bytes))?;
    checksum.update(&bytes);
    with_session(|session| session.note(checksum.sum()))
}

fn add_bytes(value: Value, depth: usize, bytes: &mut SmallVec<[u8; 128]>) -> Result<()> {
    match value.kind() {
        Kind::Number => bytes.extend_from_slice(&((value.get::<f64>()? * STEPS_PER_UNIT).round() as i64).to_le_bytes()),
        Kind::String => bytes.extend_from_slice(value.get()?),
        Kind::Table if depth < NOTED_DEPTH => {
            value.get::<Table>()?.for_each(|_, item| add_bytes(item, depth + 1, bytes))?
        }
        _ => {}
    }
    Ok(())
}

/// Takes a question and its live answer, and returns the answer that the game gets.
fn exchange(call: &Call) -> Result<Pushed> {
    let (question, live) = (call.get(1)?, call.rest(2).map(Value::get).collect::<Result<_>>()?);
    match with_session(|session| session.exchange_answer(question, live))? {
        Some(recorded) => call.returns(Many(recorded)),
        None => call.returns(Many(call.rest(2))),
    }
}

impl FromLua<'_> for Datum {
    fn from_lua(value: Value) -> Result<Self> {
        datum(value, 0)
    }
}

fn datum(value: Value, depth: usize) -> Result<Datum> {
    Ok(match value.kind() {
        Kind::None | Kind::Nil => Datum::Nil,
        Kind::Boolean => Datum::Boolean(value.is_truthy()),
        Kind::Number => Datum::Number(value.get()?),
        Kind::String => Datum::Text(value.get::<&[u8]>()?.into()),
        Kind::Table if depth < MAX_DEPTH => {
            let mut pairs = Vec::new();
            value.get::<Table>()?.for_each_pair(|key, value| {
                // A table that the game has passed in to be filled may hold anything else.
                if let (Ok(key @ (Datum::Number(_) | Datum::Text(_))), Ok(value)) =
                    (datum(key, MAX_DEPTH), datum(value, depth + 1))
                {
                    Vec::push(&mut pairs, (key, value));
                }
                Ok(())
            })?;
            // An answer that has not changed must look the same.
            pairs.sort_by_cached_key(|(key, _)| key.to_string());
            Datum::Table(pairs)
        }
        _ => bail!("A {} cannot be recorded", value.type_name()),
    })
}

impl IntoLua for Datum {
    fn push(self, call: &Call) -> Result<c_int> {
        match self {
            Self::Nil => Nil.push(call),
            Self::Boolean(flag) => flag.push(call),
            Self::Number(number) => number.push(call),
            Self::Text(bytes) => Bytes(bytes).push(call),
            Self::Table(pairs) => Pairs(pairs).push(call),
        }
    }
}
