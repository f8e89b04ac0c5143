//! Takes input from the host: the window, joysticks and signals.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use anyhow::Result;

use super::deliver::deliver_all;
use super::queue::Queue;
use super::with_devices;
use crate::api::{audio, timer, window};
use crate::context::Slot;
use crate::filesystem::Filesystem;
use crate::host::gamepads::Gamepads;
use crate::host::input::Input;
use crate::host::signals;
use crate::host::window::Theme;
use crate::parts::Events;
use crate::services::{self, Service};
use crate::thread::is_worker;

#[cfg(test)]
mod tests;

struct Feed {
    events: Option<Arc<dyn Events>>,
    has_polled: Cell<bool>,
    is_12: Cell<bool>,
    /// What the window has last said, once it has been asked.
    surroundings: Cell<Option<(bool, Theme)>>,
}

impl Service for Feed {
    fn start() -> Result<Self> {
        let events = services::run().parts.events.clone();
        Ok(Self { events, has_polled: Cell::new(false), is_12: Cell::new(false), surroundings: Cell::new(None) })
    }
}

/// Sees the host's inputs before a recording and the game do, and takes out those that are meant for a tool.
type Interceptor = fn(&mut Vec<Input>) -> Result<()>;

static INTERCEPTOR: Slot<Cell<Option<Interceptor>>> = Slot::new();

pub fn intercept(interceptor: Interceptor) {
    INTERCEPTOR.set(Some(interceptor));
}

/// From now on, this state's inputs are those of LÖVE 12.
pub fn follow_12() -> Result<()> {
    services::local::<Feed>().map(|feed| feed.is_12.set(true))
}

impl Feed {
    fn adapt_to_12(&self, inputs: &mut Vec<Input>) -> Result<()> {
        let now @ (is_covered, theme) = window::with_window(|window| (window.is_covered(), window.theme()))?;
        let (was_covered, old_theme) = self.surroundings.replace(Some(now)).unwrap_or((false, theme));
        inputs.extend((is_covered != was_covered).then_some(Input::Covered(is_covered)));
        inputs.extend((theme != old_theme).then_some(Input::ThemeChanged));
        with_devices(|devices| devices.joysticks.withhold_in_background(inputs, !devices.unfocused))?;
        audio::report_lost_device()
    }
}

/// Takes in what has happened since the last call. Input belongs to the main thread.
pub fn poll() -> Result<()> {
    if is_worker() {
        return Ok(());
    }
    let (feed, mut inputs) = (services::local::<Feed>()?, Vec::new());
    feed.has_polled.set(true);
    audio::catch_up();
    services::cached::<Filesystem>()?.note_rest();
    if services::cached::<Queue>()?.is_empty() {
        signals::note_answer();
    }
    poll_host(&mut inputs, feed.events.as_ref().is_some_and(|events| events.dictates_size()))?;
    if feed.is_12.get() {
        feed.adapt_to_12(&mut inputs)?;
    }
    INTERCEPTOR.get().map_or(Ok(()), |intercept| intercept(&mut inputs))?;
    feed.events.iter().for_each(|events| events.exchange(&mut inputs));
    deliver_all(inputs, feed.is_12.get())?;
    window::update_screen()
}

/// Lets a game see its joysticks before the first frame.
pub fn poll_if_never_polled() -> Result<()> {
    if services::local::<Feed>()?.has_polled.get() { Ok(()) } else { poll() }
}

fn poll_host(inputs: &mut Vec<Input>, keeps_size: bool) -> Result<()> {
    window::with_window(|window| {
        let size = window.mode().size;
        window.poll(inputs);
        if keeps_size {
            window.assume_size(size);
        }
    })?;
    if let Some(joysticks) = services::running_local::<LiveJoysticks>() {
        joysticks.poll(inputs)?;
    }
    inputs.extend(signals::take().then_some(Input::Quit));
    Ok(())
}

/// Running while the game listens to real joysticks.
pub struct LiveJoysticks {
    gamepads: Option<&'static RefCell<Gamepads>>,
    is_announced: Cell<bool>,
}

impl Service for LiveJoysticks {
    fn start() -> Result<Self> {
        Ok(Self { gamepads: services::run().options.host.gamepads(), is_announced: Cell::new(false) })
    }
}

impl LiveJoysticks {
    fn poll(&self, inputs: &mut Vec<Input>) -> Result<()> {
        let Some(gamepads) = self.gamepads else { return Ok(()) };
        let (mut gamepads, now) = (gamepads.borrow_mut(), timer::peek()?);
        if !self.is_announced.replace(true) {
            gamepads.announce(inputs);
        }
        gamepads.poll(inputs);
        with_devices(|devices| {
            let joysticks = &devices.joysticks;
            gamepads.vibrate(|device| {
                joysticks.find_device(device).map_or([0.0; 2], |id| joysticks.all[id].vibration_at(now))
            });
        })
    }
}

impl Drop for LiveJoysticks {
    fn drop(&mut self) {
        self.gamepads.iter().for_each(|gamepads| gamepads.borrow_mut().vibrate(|_| [0.0; 2]));
    }
}
