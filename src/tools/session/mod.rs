//! A play that can be repeated: deterministic, recorded or replayed. All that a game learns from
//! outside passes through here.
//!
//! A session lasts through restarts. Only the game's main thread
//! moves its time.

pub mod bindings;
mod clock;
mod digest;
mod recorder;
mod rehearsal;
mod replay;
mod saves;
mod shared;

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use clock::{FRAME_SECONDS, Pace, SampledClock, VirtualClock};
use recorder::Recorder;
use rehearsal::Rehearsal;
use replay::Replay;
pub use shared::SharedSession;

use super::output::Output;
use super::recording::{Answer, Datum, Ending, FrameEnd, Header, VERSION};
use super::request::Request;
use crate::host::{Host, time};
use crate::options::Options;
use crate::script;

/// When a deterministic game starts: 2024-01-01 12:00:00 UTC.
const FIXED_START: f64 = 1_704_110_400.0;
/// Sound moves on within a frame only once the game has slept this long, as when it waits for a Source to end.
const LONG_SLEEP: f64 = 0.05;
/// Sound waits for a frame that takes longer, such as one that loads a level.
const LONGEST_FRAME: f64 = 0.1;

enum Time {
    Virtual(VirtualClock),
    Real(SampledClock),
    /// The replay has the readings.
    Recorded,
}

pub struct Session {
    /// The version of the recording's format.
    version: u64,
    /// When the game's clock showed 0, in seconds since 1970.
    start: f64,
    /// The time at which this frame began.
    frame_start: f64,
    /// The home folder that holds the saves in place of the player's.
    home: Option<PathBuf>,
    /// The identity that the game has only because of its file's name.
    default_identity: Option<String>,
    time: Time,
    /// Present in a window, unless time is real.
    pace: Option<Pace>,
    recorder: Option<Recorder>,
    replay: Option<Replay>,
    rehearsal: Option<Rehearsal>,
    /// How many frames `--frames` has left.
    frames_left: Option<u64>,
    frame: Progress,
}

/// What has happened in this frame.
#[derive(Default)]
struct Progress {
    polls: u64,
    /// How often each question has been asked.
    questions: HashMap<String, u64>,
    /// The seconds that the game has slept, and those that sound has already moved on by.
    slept: f64,
    sounded: f64,
}

/// What is left to do when some of the game's time has passed.
pub struct Passage {
    /// The seconds of sound to play.
    sound: f64,
    wait: Duration,
    /// Whether it is being hurried through, and so is not heard.
    is_skipped: bool,
}

/// The session that the request asks for, if any. A replay adds the recorded options.
fn start(options: &mut Options, request: &Request) -> Result<Option<Session>> {
    if !request.deterministic && request.record.is_none() && request.replay.is_none() {
        return Ok(None);
    }
    script::make_order_repeat()?;
    let frames_left = options.frames.map(u64::from);
    let replay = request.replay.as_deref().map(|path| Replay::open(path, frames_left)).transpose()?;
    let rehearsal =
        replay.as_ref().filter(|_| request.watch).map(|replay| Rehearsal::new(replay, options.frames.take()));
    let header = replay.as_ref().map_or_else(|| new_header(options), |replay| replay.header().clone());
    options.love_version = options.love_version.or(header.api);
    if options.game_and_arguments.len() == 1 {
        options.game_and_arguments.extend(header.arguments.iter().map(OsString::from));
    }
    let time = match header.is_virtual {
        true => Time::Virtual(VirtualClock::default()),
        false if replay.is_some() => Time::Recorded,
        false => Time::Real(SampledClock::new()),
    };
    Ok(Some(Session {
        version: header.version,
        start: header.start,
        frame_start: 0.0,
        home: request.test.as_ref().map(|test| test.home()).or(replay.as_ref().map(Replay::home)),
        default_identity: None,
        pace: (options.host != Host::Headless && !matches!(time, Time::Real(_))).then(Pace::new),
        recorder: request.record.as_deref().map(|path| Recorder::new(path, header)),
        time,
        replay,
        rehearsal,
        frames_left,
        frame: Progress::default(),
    }))
}

fn new_header(options: &Options) -> Header {
    let now = time::since_1970().as_millis() as f64 / 1000.0;
    Header {
        version: VERSION,
        start: if options.is_deterministic { FIXED_START } else { now },
        is_virtual: options.is_deterministic,
        api: options.love_version,
        arguments: options.game_and_arguments.iter().skip(1).map(|word| word.to_string_lossy().into()).collect(),
    }
}

impl Session {
    /// Returns false if recording has failed or the replay has departed.
    fn finish(&mut self) -> bool {
        self.conclude(Ending::Quit);
        self.replay.iter_mut().for_each(Replay::remove_scratch);
        !self.recorder.as_ref().is_some_and(Recorder::has_failed)
            && !self.replay.as_ref().is_some_and(Replay::has_failed)
    }

    pub fn is_recording(&self) -> bool {
        self.recorder.is_some()
    }

    pub fn is_replaying(&self) -> bool {
        self.replay.as_ref().is_some_and(Replay::is_playing)
    }

    /// Creates the recording. That waits until the game has been found, so that a mistyped name replaces nothing.
    pub fn begin(&mut self, output: &Output) -> Result<()> {
        self.recorder.as_mut().map_or(Ok(()), |recorder| recorder.begin(output))
    }

    /// Ends the recording or the replay. An error screen that follows is part of neither.
    pub fn conclude(&mut self, ending: Ending) {
        let ending = if self.frames_left == Some(0) { Ending::Stopped } else { ending };
        self.recorder.iter_mut().for_each(|recorder| recorder.conclude(ending));
        self.replay.iter_mut().for_each(|replay| replay.conclude(ending));
    }

    pub fn read_clock(&mut self) -> f64 {
        match &mut self.time {
            Time::Virtual(clock) => clock.read(),
            Time::Recorded => self.replay.as_mut().map_or(self.frame_start, Replay::read_clock),
            Time::Real(clock) => {
                let now = clock.read();
                self.recorder.iter_mut().for_each(|recorder| recorder.time(now));
                now
            }
        }
    }

    /// Takes back real time that has just passed.
    pub fn leave_out(&mut self, time: Duration) {
        if let Time::Real(clock) = &mut self.time {
            clock.leave_out(time);
        }
    }

    pub fn sleep(&mut self, duration: Duration) -> Passage {
        let (seconds, frame) = (duration.as_secs_f64(), &mut self.frame);
        if let Time::Virtual(clock) = &mut self.time {
            clock.sleep(seconds);
        }
        frame.slept += seconds;
        let sound = Some(frame.slept - frame.sounded).filter(|&owed| owed >= LONG_SLEEP).unwrap_or(0.0);
        frame.sounded += sound;
        let is_skipped = self.is_hurrying();
        let waits = self.pace.is_some() && !is_skipped || matches!(self.time, Time::Real(_));
        Passage { sound, wait: if waits { duration } else { Duration::ZERO }, is_skipped }
    }

    /// A frame `is_idle` if the game has only waited for an event. Also returns whether it was the last one.
    pub fn end_frame(&mut self, digest: u32, is_idle: bool) -> (Passage, bool) {
        let frame = std::mem::take(&mut self.frame);
        let recorded = self.replay.as_mut().map(|replay| replay.end_frame(digest));
        let (time, rest) = match &mut self.time {
            Time::Virtual(clock) => (clock.end_frame(), 0.0),
            Time::Recorded => (recorded.unwrap_or_default(), 0.0),
            Time::Real(clock) => (clock.end_frame(), if is_idle { FRAME_SECONDS } else { 0.0 }),
        };
        self.recorder.iter_mut().for_each(|recorder| recorder.end_frame(FrameEnd { time, digest }));
        self.frames_left = self.frames_left.map(|frames| frames.saturating_sub(1));
        let seconds = time - std::mem::replace(&mut self.frame_start, time);
        let is_skipped = self.is_hurrying();
        let paced = if is_skipped { 0.0 } else { seconds };
        let passage = Passage {
            sound: (seconds - frame.sounded).clamp(0.0, LONGEST_FRAME),
            wait: self.pace.as_mut().map_or(Duration::from_secs_f64(rest), |pace| pace.wait_for(paced)),
            is_skipped,
        };
        let is_rehearsed = self.rehearsal.is_some() && self.frames_left == Some(0);
        (passage, is_rehearsed || self.replay.as_ref().is_some_and(Replay::is_at_end))
    }

    /// Records the live answer to a question about the player's system, or gives the recorded one.
    pub fn exchange_answer(&mut self, question: &str, live: Vec<Datum>) -> Option<Vec<Datum>> {
        let occasion = self.frame.questions.entry(question.into()).or_default();
        *occasion += 1;
        if let Some(recorder) = &mut self.recorder {
            recorder.answer(Answer { question: question.into(), occasion: *occasion, values: live });
        }
        self.replay.as_mut()?.answer(question, *occasion)
    }
}
