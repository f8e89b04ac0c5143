//! GIFs of a running game: `--clip`, and the last seconds under `--watch`.
//!
//! The camera takes pictures from the GPU on the game's thread, and the darkroom makes files of them on its own.

mod camera;
mod clock;
mod darkroom;
mod encoder;
mod file;
mod palette;
mod recent;

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::UVec2;
use parking_lot::Mutex;

use super::console::Notice;
use super::in_game::Lasting;
use super::output::Format;
use super::play_outputs;
use super::request::Request;
use crate::api::graphics::with_graphics;
use crate::api::timer;
use crate::script::Table;
use crate::services::{self, Service};
use camera::{Camera, Framing};
use clock::ClipClock;
use darkroom::Darkroom;
pub use recent::SECONDS as RECENT_SECONDS;

/// GIF counts time in hundredths of a second.
type Ticks = u64;
const TICKS_PER_SECOND: f64 = 100.0;

fn ticks(seconds: f64) -> Ticks {
    (seconds * TICKS_PER_SECOND).round() as Ticks
}

/// It shows from `start` until the next one's.
pub struct Picture {
    size: UVec2,
    /// RGBA, with any alpha.
    pixels: Vec<u8>,
    start: Ticks,
}

/// Empty unless clips are made.
#[derive(Clone, Default)]
pub struct Clips(Arc<Mutex<Option<Studio>>>);

struct Studio {
    clock: ClipClock,
    framing: Framing,
    darkroom: Darkroom,
    /// Whether the game waits for the darkroom. On a real clock that would show, so pictures are left out instead.
    is_patient: bool,
}

impl Service for RefCell<Camera> {
    fn start() -> Result<Self> {
        Ok(Self::default())
    }
}

/// As a service, it hears of every way in which a run ends.
impl Service for Clips {
    fn start() -> Result<Self> {
        Ok(Lasting::current().clips.clone())
    }

    fn stop(&self) {
        self.with(Studio::cut);
    }
}

impl Clips {
    fn with<R>(&self, body: impl FnOnce(&mut Studio) -> R) -> Option<R> {
        self.0.lock().as_mut().map(body)
    }
}

fn with_studio<R>(body: impl FnOnce(&mut Studio) -> R) -> Option<R> {
    Lasting::current().clips.with(body)
}

pub fn start(native: Table, keeps_recent: bool) -> Result<()> {
    let (request, clips) = (Request::current(), services::shared::<Clips>()?);
    clips.0.lock().get_or_insert_with(|| Studio {
        clock: ClipClock::default(),
        framing: if request.clip.is_some() { Framing::Fixed(None) } else { Framing::Following },
        darkroom: Darkroom::open(keeps_recent),
        is_patient: request.clip.is_some() && (request.deterministic || request.replay.is_some()),
    });
    if let Some(path) = &request.clip {
        let output = play_outputs::output(path, Format::Clip)?;
        clips.with(|studio| studio.darkroom.write_to(output));
    }
    native.function("filmFrame", |_| with_studio(Studio::film).unwrap_or(Ok(())));
    native.function("holdClip", |_| {
        with_studio(Studio::hold);
        Ok(())
    });
    native.set("clip", true)
}

/// Completes the file of `--clip`.
pub fn finish() -> Result<()> {
    let Some(path) = &Request::current().clip else { return Ok(()) };
    with_studio(Studio::cut).unwrap_or(Ok(())).with_context(|| play_outputs::failure(path, Format::Clip))
}

/// Saves the last seconds to a new file, while the game goes on.
pub fn save_recent(notice: &Notice) {
    with_studio(|studio| {
        let end = studio.catch_up();
        studio.darkroom.save_recent(end, notice.clone());
    });
}

impl Studio {
    fn film(&mut self) -> Result<()> {
        let (now, camera) = (self.clock.run(timer::peek_past_sleep()?), services::local::<RefCell<Camera>>()?);
        let camera = &mut *camera.borrow_mut();
        while (self.is_patient || self.darkroom.has_room())
            && let Some(picture) = camera.take_arrived()
        {
            self.darkroom.add(picture);
        }
        // A picture that the driver refuses is left out. That is no error of the game's.
        with_graphics(|graphics| drop(camera.shoot(graphics, now, &mut self.framing, self.is_patient)))
    }

    /// Hands over every picture so far, and returns when the last one ends.
    fn catch_up(&mut self) -> Ticks {
        let end = timer::peek_past_sleep().map_or(self.clock.latest(), |time| self.clock.read(time));
        // A thread that ends the game has no camera.
        if let Some(camera) = services::running_local::<RefCell<Camera>>() {
            let pictures = with_graphics(|graphics| camera.borrow_mut().take_all(graphics, end, &mut self.framing));
            pictures.into_iter().flatten().for_each(|picture| self.darkroom.add(picture));
        }
        ticks(end)
    }

    /// Leaves the time until the next frame out of the clip.
    fn hold(&mut self) -> Ticks {
        let end = self.catch_up();
        self.clock.hold();
        end
    }

    /// Waits until the files are whole. After a restart, the clip goes on from here.
    fn cut(&mut self) -> Result<()> {
        let end = self.hold();
        self.darkroom.flush(end)
    }
}
