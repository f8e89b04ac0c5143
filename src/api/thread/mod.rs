//! `love.thread`.

pub mod channel;
mod lua_thread;
pub mod pauses;

use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;

use pauses::Waiting;

use super::data::Variant;
use super::filesystem::files;
use crate::script::{Call, Module};
use crate::services::{self, Cached, Service};
use crate::thread::{self, Activity, Phase, is_worker};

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
    if is_worker() { stop_in(call, threads()?.phase()) } else { Ok(()) }
}

/// Ends the calling worker if it must not go on in `phase`.
fn stop_in(call: &Call, phase: Phase) -> Result<()> {
    match phase {
        Phase::Playing | Phase::Finishing => return Ok(()),
        Phase::Idle => files()?.note_rest(),
        Phase::Cut | Phase::Over => files()?.note_interruption(),
    }
    Err(call.abandon())
}

/// Like [`stop_if_outlived`], but the finalisers of a thread that has been stopped in time may still write.
pub fn check_may_write(call: &Call) -> Result<()> {
    if is_worker() { check_may_write_in(call, threads()?.phase()) } else { Ok(()) }
}

fn check_may_write_in(call: &Call, phase: Phase) -> Result<()> {
    if call.is_abandoned() && phase < Phase::Over { Ok(()) } else { stop_in(call, phase) }
}

/// To be called around writing. A game that ends waits for a thread that saves, and stops one that is too late.
pub fn note(call: &Call, activity: Activity) -> Result<()> {
    if is_worker() { check_may_write_in(call, threads()?.note(activity)) } else { Ok(()) }
}

pub fn sleep(call: &Call, duration: Duration) -> Result<()> {
    if !is_worker() {
        pauses::sleep_on_main_thread(call, duration);
        return Ok(());
    }
    let waiting = Waiting::begin_or_resume(duration.as_secs_f64());
    if !pauses::should_pause(call) {
        threads()?.sleep(waiting.deadline);
    } else if !waiting.is_over() && threads()?.phase() <= Phase::Finishing {
        waiting.pause(call);
        return Ok(());
    } else if duration.is_zero() {
        call.pause_after();
    }
    stop_if_outlived(call)
}
