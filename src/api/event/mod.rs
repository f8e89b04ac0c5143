//! `love.event`.

mod queue;

use std::time::Duration;

use anyhow::Result;

pub use queue::push;
use queue::{Message, Queue};

use super::data::Variant;
use super::graphics::ensure_no_canvas;
use crate::script::{Call, Many, Module, embedded_lua};
use crate::services;

/// How often `wait` looks for input.
const WAIT_INTERVAL: Duration = Duration::from_millis(5);

pub fn open(module: &Module) -> Result<()> {
    module.function("pump", |_| pump("love.event.pump"));
    module.function("poll_i", |_| Ok(Many(services::cached::<Queue>()?.pop())));
    module.function("wait", wait);
    module.function("push", push_arguments);
    module.function("quit", |call| push("quit", [call.get(1)?]).map(|()| true));
    module.function("clear", |_| {
        pump("love.event.clear")?;
        services::cached::<Queue>().map(|queue| queue.clear())
    });
    module.extend(&embedded_lua!("api/event.lua"), ())
}

fn pump(function: &str) -> Result<()> {
    ensure_no_canvas(function)
}

fn wait(_: &Call) -> Result<Message> {
    loop {
        pump("love.event.wait")?;
        if let Some(message) = services::cached::<Queue>()?.pop() {
            return Ok(message);
        }
        std::thread::sleep(WAIT_INTERVAL);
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
