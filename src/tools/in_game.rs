//! The Rust side of `lua/tools`, which hooks `--watch`, `--stats`, `--profile` and `--clip` into a running game.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Context, Result};

use super::request::Request;
use super::{clip, console, debugger, play_outputs, profile, stats, watch};
use crate::host::Host;
use crate::host::time::{self, Instant};
use crate::script::{Call, Chunk, Table};
use crate::{context, services};

/// What the tools keep through restarts.
#[derive(Default)]
pub struct Lasting {
    pub clips: clip::Clips,
    pub console: RefCell<console::Console>,
}

impl Lasting {
    pub fn current() -> Rc<Self> {
        context::find().expect("the tools are attached before any of them runs")
    }
}

/// Starts the tools that the request asks for, once the game is mounted. `None` if there are none.
pub fn start(call: &Call) -> Result<Option<Table<'_>>> {
    let request = Request::current();
    if !(request.debugged || request.watch || request.stats || request.profile.is_some() || request.clip.is_some()) {
        return Ok(None);
    }
    let native = call.new_table()?;
    native.function("load", |call| {
        let name = call.get(1)?;
        call.returns(Chunk::of_module(name, "tools").with_context(|| format!("There is no {name}"))?.load(call)?)
    });
    // The game's clock may be virtual or switched off.
    native.function("now", |_| {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        Ok(START.elapsed().as_secs_f64())
    });
    native.function("sleep", |call| Ok(Duration::try_from_secs_f64(call.get(1)?).map(time::sleep)?));
    native.function("finish", |_| {
        stats::finish();
        profile::finish().and(clip::finish())
    });
    if request.debugged {
        debugger::start(native)?;
    }
    if request.watch {
        watch::start(native)?;
        native.function("saveScreenshot", |_| play_outputs::save_screenshot());
    }
    let has_keys = request.watch && services::run().options.host != Host::Headless;
    if has_keys {
        console::start(native)?;
    }
    if has_keys || request.clip.is_some() {
        clip::start(native, has_keys)?;
    }
    if request.stats {
        stats::start(native)?;
    }
    if let Some(path) = &request.profile {
        profile::start(native, path)?;
    }
    Chunk("tools/init.lua").load(call)?.call(native)
}
