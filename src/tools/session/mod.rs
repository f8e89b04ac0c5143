//! A play that can be repeated: the game's time and seeds come from here, and not from the system.
//!
//! A process has at most one session, which lasts through restarts. Only the game's main thread
//! moves its time.

mod clock;

use std::path::PathBuf;
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::Mutex;

use clock::{FRAME_SECONDS, Pace, VirtualClock};

use crate::cli::Options;
use crate::timer::{Clock, RealClock};

/// When a deterministic game starts: 2024-01-01 12:00:00 UTC.
const FIXED_START: f64 = 1_704_110_400.0;
/// Sound moves on within a frame only once the game has slept this long, as when it waits for a Source to end.
const LONG_SLEEP: f64 = 0.05;
/// Sound waits for a frame that takes longer, such as one that loads a level.
const LONGEST_FRAME: f64 = 0.1;

static SESSION: Mutex<Option<Session>> = Mutex::new(None);

pub struct Session {
    /// When the game's clock showed 0, in seconds since 1970.
    pub start: f64,
    /// Where saves go in place of the player's folder.
    pub app_data: Option<PathBuf>,
    clock: VirtualClock,
    /// The time at which this frame began.
    frame_start: f64,
    pace: Option<Pace>,
    /// The seconds of this frame that the game has slept, and those that sound has already moved on by.
    slept: f64,
    sounded: f64,
}

/// What is left to do when some of the game's time has passed.
pub struct Passage {
    /// The seconds of sound to play.
    pub sound: f64,
    pub wait: Duration,
}

/// Starts the session that the options ask for, if any.
pub fn start(options: &Options) -> Result<()> {
    *SESSION.lock() = options.deterministic.then(|| Session {
        start: FIXED_START,
        app_data: options.test.as_ref().map(|test| test.app_data()),
        clock: VirtualClock::default(),
        frame_start: 0.0,
        pace: (!options.headless).then(Pace::new),
        slept: 0.0,
        sounded: 0.0,
    });
    Ok(())
}

/// Lends out the session, if there is one. `body` must not touch Lua.
pub fn with<R>(body: impl FnOnce(&mut Session) -> R) -> Option<R> {
    SESSION.lock().as_mut().map(body)
}

pub fn is_active() -> bool {
    with(|_| ()).is_some()
}

impl Session {
    pub fn read_clock(&mut self) -> f64 {
        self.clock.read()
    }

    pub fn sleep(&mut self, duration: Duration) -> Passage {
        self.clock.sleep(duration.as_secs_f64());
        self.slept += duration.as_secs_f64();
        let sound = Some(self.slept - self.sounded).filter(|&owed| owed >= LONG_SLEEP).unwrap_or(0.0);
        self.sounded += sound;
        Passage { sound, wait: if self.pace.is_some() { duration } else { Duration::ZERO } }
    }

    pub fn end_frame(&mut self) -> Passage {
        let now = self.clock.end_frame();
        let seconds = now - std::mem::replace(&mut self.frame_start, now);
        let sound = (seconds - self.sounded).clamp(0.0, LONGEST_FRAME);
        (self.slept, self.sounded) = (0.0, 0.0);
        Passage { sound, wait: self.pace.as_mut().map_or(Duration::ZERO, |pace| pace.wait_for(seconds)) }
    }
}

/// The session's time on the main thread. Other threads do not keep step with it, so they get real time.
pub struct SessionClock {
    main_thread: ThreadId,
    real: RealClock,
}

impl SessionClock {
    pub fn new(main_thread: ThreadId) -> Self {
        Self { main_thread, real: RealClock(Instant::now()) }
    }
}

impl Clock for SessionClock {
    fn now(&self) -> f64 {
        let is_main = thread::current().id() == self.main_thread;
        is_main.then(|| with(Session::read_clock)).flatten().unwrap_or_else(|| self.real.now())
    }

    fn fixed_step(&self) -> Option<f64> {
        Some(FRAME_SECONDS)
    }
}
