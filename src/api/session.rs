//! What `lua/tools/session.lua` needs from the engine.

use anyhow::{Context, Result};

use crate::script::Module;
use crate::services;
use crate::tools::session::{self, Passage, Session};

fn with_session<R>(body: impl FnOnce(&mut Session) -> R) -> Result<R> {
    session::with(body).context("The game is neither deterministic, recorded nor replayed")
}

pub fn open(module: &Module) -> Result<()> {
    module.set("start", with_session(|session| session.start)?)?;
    module.set("isTest", services::run().options.test.is_some())?;
    module.function("now", |_| with_session(Session::read_clock));
    module.function("endFrame", |_| with_session(Session::end_frame).map(pass));
    Ok(())
}

pub fn pass(passage: Passage) {
    super::audio::step(passage.sound);
    std::thread::sleep(passage.wait);
}
