//! What `lua/tools/debugger` needs from the engine, in a game that `runtime dap` has started.

mod json;
mod link;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use parking_lot::Mutex;

use json::Json;
pub use link::{Heard, Listener};

use super::session::SharedSession;
use crate::api::filesystem::files;
use crate::api::{audio, window};
use crate::audio::Source;
use crate::host::fs;
use crate::host::time::{self, Instant};
use crate::script::{Call, Sampler, Table};
use crate::services::{self, Service};
use crate::timer::Timer;
use crate::window::Window;

/// How long a stopped game's window goes without a look at its events.
const WAIT_SLICE: Duration = Duration::from_millis(20);

/// When the code that the debugger is running for the editor has to be cut short.
static DEADLINE: Mutex<Option<Instant>> = Mutex::new(None);

#[derive(Default)]
struct Interrupts(Mutex<Option<Sampler>>);

impl Service for Interrupts {
    fn start() -> Result<Self> {
        Ok(Self::default())
    }

    fn stop(&self) {
        self.0.lock().take();
    }
}

/// Since when the game is stopped, and the sounds that wait for it.
#[derive(Default)]
struct Standstill(RefCell<Option<(Instant, Vec<Arc<Source>>)>>);

impl Service for Standstill {
    fn start() -> Result<Self> {
        Ok(Self::default())
    }
}

pub fn start(native: Table) -> Result<()> {
    link::open()?;
    native.set("debugger", true)?;
    native.function("openTraps", |call| {
        let interrupts = call.start_interrupts(|| link::has_mail() || is_overdue())?;
        *services::shared::<Interrupts>()?.0.lock() = Some(interrupts);
        call.returns(call.open_traps(call.get(1)?)?)
    });
    native.function("observeCallbacks", |call| call.observe_callbacks(call.get(1)?));
    native.function("send", |call| Ok(link::send(&call.get::<Json>(1)?.0)?));
    native.function("receive", |_| Ok(link::receive(Duration::ZERO).map(Json)));
    native.function("await", |_| {
        loop {
            match link::receive(WAIT_SLICE) {
                Some(message) => return Ok(Json(message)),
                None => with_any_window(Window::idle)?,
            }
        }
    });
    native.function("setDeadline", |call| {
        call.get(1).map(|seconds: Option<f64>| *DEADLINE.lock() = seconds.and_then(time::after))
    });
    native.function("isOverdue", |_| Ok(is_overdue()));
    native.function("hold", |_| hold());
    native.function("release", |_| release());
    native.function("locate", locate);
    Ok(())
}

fn is_overdue() -> bool {
    time::is_past(*DEADLINE.lock())
}

fn with_any_window(body: impl FnOnce(&Window)) -> Result<()> {
    if window::is_started() { window::with_window(|window| body(window)) } else { Ok(()) }
}

/// Stops what would go on without the game. In a session, sound follows the frames anyway.
fn hold() -> Result<()> {
    let sounds =
        if audio::is_started() && SharedSession::current().is_err() { audio::pause_all()? } else { Vec::new() };
    services::local::<Standstill>()?.0.replace(Some((Instant::now(), sounds)));
    with_any_window(|window| window.lend_pointer(true))
}

/// The game's clock goes on from where it stopped, so that the next frame is no longer than another.
fn release() -> Result<()> {
    let Some((start, sounds)) = services::local::<Standstill>()?.0.take() else { return Ok(()) };
    services::running_shared::<Timer>().inspect(|timer| timer.leave_out(start.elapsed()));
    SharedSession::current().iter().for_each(|session| session.lock().leave_out(start.elapsed()));
    if !sounds.is_empty() {
        audio::mixer()?.play(&sounds);
    }
    with_any_window(|window| window.lend_pointer(false))
}

/// The path on the disk of a chunk's file, and the one spelling of it that breakpoints are kept under.
fn locate(call: &Call) -> Result<(Option<String>, Option<String>)> {
    let name = &*String::from_utf8_lossy(call.get(1)?);
    let in_game = files()?.disk_path(name.trim_start_matches("./")).filter(|_| !Path::new(name).is_absolute());
    let mut places = in_game.into_iter().chain(std::path::absolute(name)).chain(files()?.disk_path(name));
    let path = places.find(|path| fs::is_file(path));
    let text = |path: PathBuf| PathBuf::from_iter(path.components()).to_string_lossy().into_owned();
    Ok((path.clone().map(text), path.map(|path| fs::resolved(&path).to_string_lossy().into_owned())))
}
