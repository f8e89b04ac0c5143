//! A session as the game's clock, seeds, events and saves.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result};
use glam::UVec2;
use parking_lot::{Mutex, MutexGuard};

use super::clock::FRAME_SECONDS;
use super::{Passage, Session, Time};
use crate::api::audio;
use crate::context;
use crate::filesystem::Filesystem;
use crate::host::input::Input;
use crate::host::time;
use crate::named::Named;
use crate::options::Options;
use crate::parts::{Events, Parts, Saves, Seeds};
use crate::timer::Clock;
use crate::tools::recording::{Datum, Ending};
use crate::tools::request::Request;
use crate::version::Api;

#[derive(Clone)]
pub struct SharedSession(Arc<Mutex<Session>>);

impl SharedSession {
    pub fn start(options: &mut Options, request: &Request) -> Result<Option<Self>> {
        Ok(super::start(options, request)?.map(|session| Self(Arc::new(session.into()))))
    }

    /// That of the game whose main state is running.
    pub fn current() -> Result<Rc<Self>> {
        context::find().context("The game is neither deterministic, recorded nor replayed")
    }

    /// Lua must not be touched while this is held.
    pub fn lock(&self) -> MutexGuard<'_, Session> {
        self.0.lock()
    }

    pub fn parts(&self) -> Parts {
        let this = Arc::new(self.clone());
        Parts { clock: Some(this.clone()), seeds: Some(this.clone()), events: Some(this.clone()), saves: Some(this) }
    }

    /// Ends the session of a game that could not be started.
    pub fn abandon(&self) {
        self.lock().conclude(Ending::Stopped);
        self.close();
    }
}

impl Passage {
    pub fn pass(self) {
        audio::step(self.sound, !self.is_skipped);
        time::sleep(self.wait);
    }
}

impl Clock for SharedSession {
    fn now(&self) -> f64 {
        self.lock().read_clock()
    }

    fn peek(&self) -> f64 {
        self.lock().frame_start
    }

    fn sleep(&self, duration: Duration) {
        let passage = self.lock().sleep(duration);
        passage.pass();
    }

    fn slept(&self) -> f64 {
        self.lock().frame.slept
    }

    fn fixed_step(&self) -> Option<f64> {
        matches!(self.lock().time, Time::Virtual(_)).then_some(FRAME_SECONDS)
    }
}

impl Seeds for SharedSession {
    fn seed(&self) -> u64 {
        let session = self.lock();
        (session.start + session.frame_start) as u64
    }
}

impl Events for SharedSession {
    fn exchange(&self, inputs: &mut Vec<Input>) {
        let session = &mut *self.lock();
        session.frame.polls += 1;
        session.recorder.iter_mut().for_each(|recorder| recorder.inputs(session.frame.polls, inputs));
        session.replay.iter_mut().for_each(|replay| replay.replace_inputs(session.frame.polls, inputs));
    }

    fn dictates_size(&self) -> bool {
        self.lock().is_replaying()
    }

    fn window_size(&self, real: UVec2) -> UVec2 {
        match self
            .lock()
            .exchange_answer("window size", real.as_dvec2().to_array().map(Datum::Number).into())
            .as_deref()
        {
            Some(&[Datum::Number(width), Datum::Number(height)]) => UVec2::new(width as u32, height as u32),
            _ => real,
        }
    }

    fn close(&self) {
        self.lock().finish();
    }
}

impl Saves for SharedSession {
    fn home(&self) -> Option<PathBuf> {
        self.lock().home.clone()
    }

    fn watch(&self, files: &Filesystem) {
        self.lock().recorder.iter().for_each(|recorder| recorder.watch_saves(files));
    }

    fn set_default_identity(&self, identity: Option<&str>) {
        self.lock().default_identity = identity.map(str::to_owned);
    }

    /// Records what is in the folder, or fills it from the recording.
    fn choose(&self, identity: &str, folder: &Path) -> Result<()> {
        let session = &mut *self.lock();
        // A game that names no identity has another one once its folder is renamed.
        let recorded = session.exchange_answer("identity", vec![Datum::Text(identity.into())]);
        if let (Some(replay), Some([Datum::Text(recorded)])) = (&mut session.replay, recorded.as_deref()) {
            replay.restore_saves(&String::from_utf8_lossy(recorded), folder)?;
        }
        let is_named = session.default_identity.as_deref() != Some(identity);
        session.recorder.iter_mut().for_each(|recorder| recorder.saves(identity, folder, is_named));
        Ok(())
    }

    fn api(&self, expected: Api) -> Result<Option<Api>> {
        let session = &mut *self.lock();
        match session.exchange_answer("api", vec![Datum::Text(expected.name().into())]).as_deref() {
            Some([Datum::Text(name)]) => Api::from_option(&String::from_utf8_lossy(name)).map(Some),
            // A recording with no such answer was made when the code alone chose the API.
            _ => Ok(session.replay.is_none().then_some(expected)),
        }
    }
}
