//! The game's source of input, and the live one: the window, joysticks and signals.

use std::cell::{Cell, RefCell};

use anyhow::Result;

use super::deliver::deliver;
use super::queue::Queue;
use super::with_devices;
use crate::api::{timer, window};
use crate::filesystem::Filesystem;
use crate::input::joystick::Hardware;
use crate::input::{Input, Source, signals};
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
    /// Outlives restarts, since gilrs leaves a thread behind each time that it is started.
    hardware: &'static RefCell<Hardware>,
    is_announced: Cell<bool>,
}

impl Service for LiveJoysticks {
    fn start() -> Result<Self> {
        thread_local!(static HARDWARE: &'static RefCell<Hardware> = Box::leak(Box::new(Hardware::start().into())));
        Ok(Self { hardware: HARDWARE.with(|hardware| *hardware), is_announced: Cell::new(false) })
    }
}

impl LiveJoysticks {
    fn poll(&self, inputs: &mut Vec<Input>) -> Result<()> {
        let (mut hardware, now) = (self.hardware.borrow_mut(), timer::peek()?);
        if !self.is_announced.replace(true) {
            hardware.announce(inputs);
        }
        hardware.poll(inputs);
        with_devices(|devices| {
            let joysticks = &devices.joysticks;
            hardware.vibrate(|device| {
                joysticks.find_device(device).map_or([0.0; 2], |id| joysticks.all[id].vibration_at(now))
            });
        })
    }
}

impl Drop for LiveJoysticks {
    fn drop(&mut self) {
        self.hardware.borrow_mut().vibrate(|_| [0.0; 2]);
    }
}
