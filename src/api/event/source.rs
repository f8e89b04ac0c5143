//! The game's source of input, and the live one: the window, joysticks and signals.

use std::cell::{Cell, RefCell};

use anyhow::Result;

use super::deliver::deliver;
use super::queue::Queue;
use super::with_devices;
use crate::api::{audio, timer, window};
use crate::filesystem::Filesystem;
use crate::host::gamepads::Gamepads;
use crate::host::input::Input;
use crate::host::signals;
use crate::input::Source;
use crate::services::{self, Service};
use crate::thread::is_worker;
use crate::tools::session;

#[cfg(test)]
mod tests;

struct Feed {
    source: RefCell<Box<dyn Source>>,
    has_polled: Cell<bool>,
}

/// The one place that picks the game's source of input.
impl Service for Feed {
    fn start() -> Result<Self> {
        Ok(Self { source: RefCell::new(Box::new(Live)), has_polled: Cell::new(false) })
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
    feed.source.borrow_mut().poll(&mut inputs)?;
    session::with(|session| session.exchange_inputs(&mut inputs));
    inputs.into_iter().try_for_each(deliver)?;
    window::update_screen()
}

/// Lets a game see its joysticks before the first frame.
pub fn poll_if_never_polled() -> Result<()> {
    if services::local::<Feed>()?.has_polled.get() { Ok(()) } else { poll() }
}

struct Live;

impl Source for Live {
    fn poll(&mut self, inputs: &mut Vec<Input>) -> Result<()> {
        let is_replaying = session::with(|session| session.is_replaying()) == Some(true);
        window::with_window(|window| {
            let size = window.mode().size;
            window.poll(inputs);
            if is_replaying {
                window.assume_size(size);
            }
        })?;
        if let Some(joysticks) = services::running_local::<LiveJoysticks>() {
            joysticks.poll(inputs)?;
        }
        inputs.extend(signals::take().then_some(Input::Quit));
        Ok(())
    }
}

/// Running while the game listens to real joysticks.
pub struct LiveJoysticks {
    gamepads: Option<&'static RefCell<Gamepads>>,
    is_announced: Cell<bool>,
}

impl Service for LiveJoysticks {
    fn start() -> Result<Self> {
        Ok(Self { gamepads: services::run().options.host().gamepads(), is_announced: Cell::new(false) })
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
