//! `love.thread`.

pub mod channel;
mod lua_thread;

use std::rc::Rc;

use anyhow::Result;

use super::data::Variant;
use crate::script::{Call, Module};
use crate::services::{self, Cached, Service};
use crate::thread::{self, Phase};

type Threads = thread::Threads<Variant>;

impl Service for Threads {
    fn start() -> Result<Self> {
        Ok(Self::new())
    }

    fn stop(&self) {
        Threads::stop(self);
    }
}

fn threads() -> Result<Rc<Cached<Threads>>> {
    services::cached()
}

pub fn open(module: &Module) -> Result<()> {
    module.classes(&[&channel::CHANNEL, &lua_thread::THREAD])?;
    module.function("newThread", lua_thread::new_thread);
    module.function("newChannel", |_| Ok(threads()?.new_channel()));
    module.function("getChannel", |call| Ok(threads()?.named_channel(call.get(1)?)));
    Ok(())
}

/// Ends the calling thread if it has outlived its game. For bindings that threads call in their loops.
pub fn stop_if_outlived(call: &Call) -> Result<()> {
    stop_from(call, Phase::Over)
}

/// Ends the calling thread, unless it is the main one, if the game has reached `phase`.
fn stop_from(call: &Call, phase: Phase) -> Result<()> {
    if threads()?.phase() >= phase && !services::run().is_main_thread() { Err(call.abandon()) } else { Ok(()) }
}
