//! What `lua/session/init.lua` needs from the engine.

use std::ffi::c_int;

use anyhow::{Result, bail};

use super::{Session, SharedSession, digest};
use crate::api::graphics::overlay;
use crate::script::{Bytes, Call, FromLua, IntoLua, Kind, Many, Module, Nil, Pairs, Pushed, Table, Value};
use crate::tools::recording::{Datum, Ending, MAX_DEPTH};
use crate::tools::request::Request;

fn with_session<R>(body: impl FnOnce(&mut Session) -> R) -> Result<R> {
    Ok(body(&mut SharedSession::current()?.lock()))
}

pub fn open(module: &Module) -> Result<()> {
    module.set("start", with_session(|session| session.start)?)?;
    module.set("version", with_session(|session| session.version)?)?;
    module.set("isTest", Request::current().test.is_some())?;
    module.set("hasRecording", with_session(|session| session.is_recording() || session.is_replaying())?)?;
    module.function("isReplaying", |_| with_session(|session| session.is_replaying()));
    module.function("now", |_| with_session(Session::read_clock));
    module.function("endFrame", |call| {
        let is_idle = call.flag(1, false);
        let (passage, is_last) = with_session(|session| session.end_frame(digest::take(), is_idle))?;
        overlay::hide_pictures(passage.is_skipped);
        passage.pass();
        Ok(is_last)
    });
    digest::add_functions(module);
    module.function("exchange", exchange);
    module.function("fail", |_| with_session(|session| session.conclude(Ending::Error)));
    module.set("isRehearsal", with_session(|session| session.rehearsal.is_some())?)?;
    module.function("hold", |_| {
        overlay::hide_pictures(false);
        with_session(Session::hold)
    });
    module.function("rewind", |_| with_session(Session::rewind_at_restart));
    module.function("finish", |_| with_session(Session::finish));
    Ok(())
}

/// Takes a question and its live answer, and returns the answer that the game gets.
fn exchange(call: &Call) -> Result<Pushed> {
    let (question, live): (_, Vec<_>) = (call.get(1)?, call.rest(2).map(Value::get).collect::<Result<_>>()?);
    let recorded = with_session(|session| session.exchange_answer(question, live.clone()))?;
    // A live table is rebuilt too, since the order of its keys depends on how it was filled.
    call.returns(Many(recorded.unwrap_or(live)))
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
