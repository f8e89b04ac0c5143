//! `--replay`. A game that departs from the recording is told of once, and goes on getting its input.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use tempfile::TempDir;

use super::clock::{FRAME_SECONDS, READING_SECONDS};
use crate::host::fs;
use crate::host::input::Input;
use crate::tools::output::scratch_folder;
use crate::tools::recording::{Datum, Ending, Frame, Header, Recording};

pub struct Replay {
    path: PathBuf,
    /// Holds the frames after the current one.
    recording: Recording,
    frame: Frame,
    /// Of the current frame, counted from 1.
    number: u64,
    now: f64,
    answers: HashMap<String, Vec<Datum>>,
    scratch: Arc<TempDir>,
    /// Which recorded identity has been put in which folder.
    restored: HashSet<(String, PathBuf)>,
    is_at_end: bool,
    /// Whether the player has ended it.
    is_closed: bool,
    is_concluded: bool,
    has_departed: bool,
    /// Whether the game has been edited on purpose, so that departing is no failure.
    is_edited: bool,
}

impl Replay {
    pub fn open(path: &Path, frame_limit: Option<u64>) -> Result<Self> {
        Self::play(Recording::read(path, frame_limit)?, path, scratch_folder()?.into())
    }

    /// The same replay from its start, with the saves as they were then.
    pub fn again(&self, frame_limit: Option<u64>) -> Result<Self> {
        let recording = Recording::read(&self.path, frame_limit)?;
        fs::read_dir(self.scratch.path())?.try_for_each(|folder| fs::remove_dir_all(folder?.path()))?;
        Ok(Self { is_edited: true, ..Self::play(recording, &self.path, self.scratch.clone())? })
    }

    fn play(mut recording: Recording, path: &Path, scratch: Arc<TempDir>) -> Result<Self> {
        recording.dropped.drain(..).try_for_each(|file| file.restore(&scratch.path().join("dropped")))?;
        let (frame, (answers, restored)) = (recording.frames.pop_front().unwrap_or_default(), Default::default());
        let [is_at_end, is_closed, is_concluded, has_departed, is_edited] = [false; 5];
        Ok(Self {
            path: path.into(),
            recording,
            frame,
            number: 1,
            now: 0.0,
            answers,
            scratch,
            restored,
            is_at_end,
            is_closed,
            is_concluded,
            has_departed,
            is_edited,
        })
    }

    pub fn header(&self) -> &Header {
        &self.recording.header
    }

    pub fn home(&self) -> PathBuf {
        self.scratch.path().join("home")
    }

    /// A session is never dropped, since other threads may ask for it until the process ends.
    pub fn remove_scratch(&mut self) {
        fs::remove_dir_all(self.scratch.path()).ok();
    }

    pub fn is_playing(&self) -> bool {
        !self.is_concluded
    }

    pub fn is_at_end(&self) -> bool {
        self.is_at_end && !self.is_concluded
    }

    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn frames_played(&self) -> u64 {
        self.number - 1
    }

    /// When the game's clock ends the next so many frames, or all that are left.
    pub fn time_after(&self, frames: Option<u64>) -> f64 {
        let ends = [&self.frame].into_iter().chain(&self.recording.frames).filter_map(|frame| frame.end);
        ends.take(frames.map_or(usize::MAX, |frames| frames as usize)).last().map_or(0.0, |end| end.time)
    }

    pub fn has_failed(&self) -> bool {
        self.has_departed && !self.is_edited
    }

    fn depart(&mut self, how: &str) {
        if !std::mem::replace(&mut self.has_departed, true) {
            let (kind, name, number) =
                (if self.is_edited { "note" } else { "Error" }, self.path.display(), self.number);
            eprintln!("{kind}: the game departs from the recording '{name}' in frame {number}: {how}");
        }
    }

    pub fn read_clock(&mut self) -> f64 {
        // A game that reads more often than it did may be waiting for the clock.
        let Some((time, count)) = self.frame.times.front_mut() else {
            self.now += READING_SECONDS;
            return self.now;
        };
        (self.now, *count) = (self.now.max(*time), *count - 1);
        self.frame.times.pop_front_if(|(_, count)| *count == 0);
        self.now
    }

    pub fn replace_inputs(&mut self, poll: u64, inputs: &mut Vec<Input>) {
        if self.is_concluded {
            return;
        }
        // Closing the window, or Ctrl+C, ends the replay after this frame.
        self.is_closed |= inputs.drain(..).any(|input| input == Input::Quit);
        self.is_at_end |= self.is_closed;
        while let Some((_, input)) = self.frame.inputs.pop_front_if(|(due, _)| *due <= poll) {
            inputs.push(match input {
                Input::Dropped(path) => Input::Dropped(self.scratch.path().join("dropped").join(path)),
                input => input,
            });
        }
    }

    pub fn answer(&mut self, question: &str, occasion: u64) -> Option<Vec<Datum>> {
        let due =
            self.frame.answers.extract_if(.., |answer| answer.question == question && answer.occasion <= occasion);
        self.answers.extend(due.map(|answer| (answer.question, answer.values)));
        self.answers.get(question).filter(|_| !self.is_concluded).cloned()
    }

    pub fn restore_saves(&mut self, identity: &str, folder: &Path) -> Result<()> {
        if !self.restored.insert((identity.into(), folder.into())) {
            return Ok(());
        }
        let mut saves = self.recording.saves.iter().filter(|(owner, _)| owner == identity);
        saves.try_for_each(|(_, file)| file.restore(folder))
    }

    /// Returns the time at which the frame ends.
    pub fn end_frame(&mut self, digest: u32) -> f64 {
        let end = self.frame.end.filter(|_| !self.is_concluded);
        self.now = end.map_or(self.now + FRAME_SECONDS, |end| end.time.max(self.now));
        match (end, self.recording.ending) {
            _ if self.is_concluded => return self.now,
            (Some(end), _) if end.digest != digest => {
                self.depart("it draws something else, or its random numbers differ")
            }
            (None, Ending::Quit) => self.depart("it goes on, where it had quit"),
            (None, Ending::Error) => self.depart("it goes on, where it had failed with an error"),
            _ => {}
        }
        let next = self.recording.frames.pop_front();
        self.is_at_end |=
            next.as_ref().is_none_or(|next| next.end.is_none() && self.recording.ending == Ending::Stopped);
        let past = std::mem::replace(&mut self.frame, next.unwrap_or_default());
        // What a changed game has not asked for in time still reaches it.
        self.answers.extend(past.answers.into_iter().map(|answer| (answer.question, answer.values)));
        past.inputs.into_iter().rev().for_each(|(_, input)| self.frame.inputs.push_front((1, input)));
        self.number += 1;
        self.now
    }

    pub fn conclude(&mut self, ending: Ending) {
        let is_as_recorded = self.frame.end.is_none() && [ending, Ending::Running].contains(&self.recording.ending);
        if std::mem::replace(&mut self.is_concluded, true) || self.is_at_end || is_as_recorded {
            return;
        }
        match ending {
            Ending::Quit => self.depart("it quits, where it had not"),
            Ending::Error => self.depart("it fails with an error, where it had not"),
            Ending::Running | Ending::Stopped => {}
        }
    }
}
