//! The time that a video shows. `now` is always the game's clock, in seconds.

use std::sync::Arc;

use parking_lot::Mutex;

use crate::audio::{Mixer, Source};

/// Clones move together.
#[derive(Clone)]
pub enum Playhead {
    Clock(Arc<Mutex<Stopwatch>>),
    Audio(Arc<Mixer>, Arc<Source>),
}

pub struct Stopwatch {
    position: f64,
    /// While it runs, the time at which it stood at `position`.
    since: Option<f64>,
}

impl Stopwatch {
    fn tell(&self, now: f64) -> f64 {
        self.position + self.since.map_or(0.0, |since| now - since)
    }
}

impl Playhead {
    /// One that follows the clock, and runs from the time `since` if there is one.
    pub fn clock(position: f64, since: Option<f64>) -> Self {
        Self::Clock(Arc::new(Mutex::new(Stopwatch { position, since })))
    }

    pub fn tell(&self, now: f64) -> f64 {
        match self {
            Self::Clock(stopwatch) => stopwatch.lock().tell(now),
            Self::Audio(_, source) => source.format().seconds(source.position()),
        }
    }

    pub fn is_playing(&self) -> bool {
        match self {
            Self::Clock(stopwatch) => stopwatch.lock().since.is_some(),
            Self::Audio(_, source) => source.is_playing(),
        }
    }

    pub fn set_playing(&self, playing: bool, now: f64) {
        match self {
            Self::Clock(stopwatch) => {
                let mut stopwatch = stopwatch.lock();
                *stopwatch = Stopwatch { position: stopwatch.tell(now), since: playing.then_some(now) };
            }
            Self::Audio(mixer, source) if playing => _ = mixer.play(std::slice::from_ref(source)),
            Self::Audio(mixer, source) => mixer.pause(std::slice::from_ref(source)),
        }
    }

    pub fn seek(&self, position: f64, now: f64) {
        match self {
            Self::Clock(stopwatch) => {
                let mut stopwatch = stopwatch.lock();
                *stopwatch = Stopwatch { position, since: stopwatch.since.and(Some(now)) };
            }
            Self::Audio(mixer, source) => mixer.seek(source, source.format().frames(position)),
        }
    }
}
