//! `love.timer`.

use std::time::Duration;

use anyhow::Result;

use crate::script::{Call, Module};
use crate::services::{self, Service};
use crate::timer::Timer;

impl Service for Timer {
    fn start() -> Result<Self> {
        Ok(Self::new(services::run().parts.clock.clone()))
    }
}

pub fn open(module: &Module) -> Result<()> {
    // Time counts from here.
    services::shared::<Timer>()?;
    module.function("getTime", |_| now());
    module.function("step", |_| Ok(services::cached::<Timer>()?.step()));
    module.function("getDelta", |_| Ok(services::cached::<Timer>()?.frames().delta));
    module.function("getAverageDelta", |_| Ok(services::cached::<Timer>()?.frames().average_delta));
    module.function("getFPS", |_| Ok(services::cached::<Timer>()?.frames().per_second()));
    module.function("sleep", sleep);
    Ok(())
}

/// The game's time in seconds.
pub fn now() -> Result<f64> {
    Ok(services::cached::<Timer>()?.now())
}

/// The time for the runtime's own use. A replay depends on how often the game's clock is read.
pub fn peek() -> Result<f64> {
    services::run().parts.clock.as_ref().map_or_else(now, |clock| Ok(clock.peek()))
}

/// Like [`peek`], which stands still during a replaced clock's frame, but with the sleep of that frame.
pub fn peek_past_sleep() -> Result<f64> {
    Ok(peek()? + services::run().parts.clock.as_ref().map_or(0.0, |clock| clock.slept()))
}

fn sleep(call: &Call) -> Result<()> {
    // Frame limiters ask for negative times, and for infinite ones after dividing by a rate of 0.
    if let Ok(duration) = Duration::try_from_secs_f64(call.get(1)?) {
        match services::cached::<Timer>()?.clock() {
            Some(clock) => clock.sleep(duration),
            None => return super::thread::sleep(call, duration),
        }
    }
    super::thread::stop_if_outlived(call)
}
