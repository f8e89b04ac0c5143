//! `love.event`.

mod deliver;
mod queue;
mod source;

use std::cell::Cell;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;

pub use deliver::deliver;
pub use queue::push;
use queue::{Message, Queue};
pub use source::{LiveJoysticks, intercept, poll_if_never_polled};

use super::data::Variant;
use super::graphics::ensure_no_canvas;
use crate::context::Slot;
use crate::host::platform::HOLDS_GAME_WHILE_WINDOW_IS_DRAGGED;
use crate::host::signals;
use crate::host::time::{self, Instant};
use crate::input::Devices;
use crate::script::{Call, Chunk, FromLua, Function, Kind, Many, Module, Table, Value};
use crate::services::{self, Service};

/// How often `wait` looks for input.
const WAIT_INTERVAL: Duration = Duration::from_millis(5);

impl Service for Mutex<Devices> {
    fn start() -> Result<Self> {
        Ok(Self::default())
    }
}

/// Lends out the state of the devices. `body` must not touch Lua, where a finaliser could ask for it again.
pub fn with_devices<R>(body: impl FnOnce(&mut Devices) -> R) -> Result<R> {
    Ok(body(&mut services::cached::<Mutex<Devices>>()?.lock()))
}

/// Whether `test` holds for any argument from `first` on, or for any item if that one is a table.
pub fn any_argument<T: for<'a> FromLua<'a>>(
    call: &Call,
    first: usize,
    test: impl Fn(T) -> Result<bool>,
) -> Result<bool> {
    let mut found = false;
    // Every name is read, so that a wrong one is an error whichever keys are down.
    let mut visit = |value: Value| test(value.get()?).map(|holds| found |= holds);
    match call.arg(first).kind() {
        Kind::Table => call.get::<Table>(first)?.for_each(|_, value| visit(value))?,
        _ => call.rest(first).try_for_each(visit)?,
    }
    Ok(found)
}

pub fn open(module: &Module) -> Result<()> {
    signals::catch();
    module.function("pump", |_| pump("love.event.pump"));
    module.function("poll_i", |_| Ok(Many(services::cached::<Queue>()?.pop())));
    module.function("wait", wait);
    module.function("push", push_arguments);
    module.function("quit", |call| push("quit", [call.get(1)?]).map(|()| true));
    module.function("clear", |_| {
        pump("love.event.clear")?;
        services::cached::<Queue>().map(|queue| queue.clear())
    });
    module.extend(Chunk("api/event.lua"), ())
}

pub fn open_12(module: &Module) -> Result<()> {
    module.function("pump", pump_and_wait);
    module.function("quit", |call| {
        push("quit", (1..=call.len().max(1)).map(|position| call.get(position)).collect::<Result<Vec<_>>>()?)
            .map(|()| true)
    });
    module.function("restart", |call| {
        let values = call.rest(1).map(Value::get).collect::<Result<Vec<_>>>()?;
        push("quit", std::iter::once("restart".into()).chain(values)).map(|()| true)
    });
    module.function("setModalDrawCallback", |call| {
        // On the other systems LÖVE never calls it either.
        if call.get::<Option<Function>>(1)?.is_some() && HOLDS_GAME_WHILE_WINDOW_IS_DRAGGED {
            eprintln!("warning: the function given to setModalDrawCallback is not called while the window is dragged");
        }
        Ok(())
    });
    super::love::deprecate(module, "love.event.wait", "love.event.pump with a time to wait")?;
    source::follow_12()
}

/// Waits up to the seconds in argument 1 for an event. A negative number has no end.
fn pump_and_wait(call: &Call) -> Result<()> {
    /// Set while the state is paused in a wait, after which this is called again.
    static DEADLINE: Slot<Cell<Option<Option<Instant>>>> = Slot::new();
    let seconds: f64 = call.opt(1, 0.0)?;
    let deadline =
        DEADLINE.with(Cell::take).unwrap_or_else(|| time::after(if seconds.is_nan() { 0.0 } else { seconds }));
    loop {
        pump("love.event.pump")?;
        let has_answered = super::window::file_dialog::call_back(call)?;
        if has_answered || time::is_past(deadline) || !services::cached::<Queue>()?.is_empty() {
            return Ok(());
        }
        if super::thread::pauses::wait_to_repeat(call, WAIT_INTERVAL) {
            DEADLINE.set(Some(deadline));
            return Ok(());
        }
    }
}

fn pump(function: &str) -> Result<()> {
    ensure_no_canvas(function)?;
    source::poll()
}

fn wait(call: &Call) -> Result<Message> {
    loop {
        pump("love.event.wait")?;
        if let Some(message) = services::cached::<Queue>()?.pop() {
            return Ok(message);
        }
        if super::thread::pauses::wait_to_repeat(call, WAIT_INTERVAL) {
            return Ok(Message(Vec::new()));
        }
    }
}

fn push_arguments(call: &Call) -> Result<bool> {
    let mut values = vec![Variant::String(call.get::<&[u8]>(1)?.into())];
    // As in LÖVE, the first nil ends the arguments.
    for value in call.rest(2).take_while(|value| !value.is_nil()) {
        values.push(value.get()?);
    }
    services::cached::<Queue>()?.push(Message(values))?;
    Ok(true)
}
