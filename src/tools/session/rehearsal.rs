//! `--replay` under `--watch`: the recording plays up to one frame, waits there, and begins again after each save.

use std::num::NonZeroU64;

use anyhow::Result;

use super::clock::VirtualClock;
use super::{Progress, Replay, Session, Time};
use crate::tools::recording::Ending;

/// The seconds before the last frame that play at their true speed. What comes earlier is hurried through.
const LEAD_IN: f64 = 2.0;

pub struct Rehearsal {
    last_frame: Option<u64>,
    /// On the game's clock.
    hurries_until: f64,
    rewinds: bool,
}

impl Rehearsal {
    pub fn new(replay: &Replay, last_frame: Option<NonZeroU64>) -> Self {
        let last_frame = last_frame.map(u64::from);
        Self { last_frame, hurries_until: replay.time_after(last_frame) - LEAD_IN, rewinds: false }
    }
}

impl Session {
    pub(super) fn is_hurrying(&self) -> bool {
        self.is_replaying() && self.rehearsal.as_ref().is_some_and(|it| self.frame_start < it.hurries_until)
    }

    /// Ends the replay, so that real input gets through. Returns its last frame, unless the player has closed it.
    pub(super) fn hold(&mut self) -> Option<u64> {
        self.conclude(Ending::Quit);
        self.replay.as_ref().filter(|replay| !replay.is_closed()).map(Replay::frames_played)
    }

    /// The run that is ending may still write its saves.
    pub(super) fn rewind_at_restart(&mut self) {
        self.rehearsal.iter_mut().for_each(|rehearsal| rehearsal.rewinds = true);
    }

    /// To be called before each run of the game.
    pub fn begin_run(&mut self) -> Result<()> {
        let (Some(rehearsal), Some(replay)) = (&mut self.rehearsal, &mut self.replay) else { return Ok(()) };
        if std::mem::take(&mut rehearsal.rewinds) {
            *replay = replay.again(rehearsal.last_frame)?;
            (self.frames_left, self.frame, self.frame_start) = (rehearsal.last_frame, Progress::default(), 0.0);
            if let Time::Virtual(clock) = &mut self.time {
                *clock = VirtualClock::default();
            }
        }
        Ok(())
    }
}
