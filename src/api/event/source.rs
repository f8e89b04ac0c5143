//! Takes input from the host: the window, joysticks and signals.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use anyhow::Result;

use super::deliver::deliver;
use super::queue::Queue;
use super::with_devices;
use crate::api::{audio, timer, window};
use crate::filesystem::Filesystem;
use crate::host::gamepads::Gamepads;
use crate::host::input::Input;
use crate::host::signals;
use crate::parts::Events;
use crate::services::{self, Service};
use crate::thread::is_worker;

#[cfg(test)]
mod tests;

struct Feed {
    events: Option<Arc<dyn Events>>,
    has_polled: Cell<bool>,
}

impl Service for Feed {
    fn start() -> Result<Self> {
        Ok(Self { events: services::run().parts.events.clone(), has_polled: Cell::new(false) })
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
    feed.events.iter().for_each(|events| events.exchange(&mut inputs));
    inputs.into_iter().try_for_each(deliver)?;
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
