//! `--record`. Once the game is running, a failure to write costs the rest of the recording and not the play.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::saves::Saves;
use crate::filesystem::Filesystem;
use crate::host::input::Input;
use crate::tools::output::Output;
use crate::tools::recording::{Answer, Datum, Ending, FrameEnd, Header, Writer, collect_files};

pub struct Recorder {
    path: PathBuf,
    /// Taken when the file is created.
    header: Option<Header>,
    /// Present from then until the end.
    writer: Option<Writer>,
    has_failed: bool,
    answers: HashMap<String, Vec<Datum>>,
    saves: Saves,
    drops: u64,
}

impl Recorder {
    pub fn new(path: &Path, header: Header) -> Self {
        let (answers, saves) = Default::default();
        Self { path: path.into(), header: Some(header), writer: None, has_failed: false, answers, saves, drops: 0 }
    }

    pub fn begin(&mut self, output: &Output) -> Result<()> {
        let Some(header) = self.header.take() else { return Ok(()) };
        let (file, older) = output.begin()?;
        if let Some(older) = older {
            eprintln!("The earlier recording is kept as '{}'.", older.display());
        }
        self.writer = Some(Writer::new(file, &header)?);
        Ok(())
    }

    pub fn watch_saves(&self, files: &Filesystem) {
        files.report_to(self.saves.usage.clone());
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    pub fn time(&mut self, seconds: f64) {
        self.writer.iter_mut().for_each(|writer| writer.time(seconds));
    }

    pub fn inputs(&mut self, poll: u64, inputs: &[Input]) {
        self.writer.iter_mut().for_each(|writer| self.saves.store_used(writer));
        let Some(writer) = self.writer.as_mut().filter(|_| !inputs.is_empty()) else { return };
        for input in inputs {
            let Input::Dropped(path) = input else {
                writer.input(poll, input);
                continue;
            };
            self.drops += 1;
            if let Err(error) = store_drop(writer, poll, self.drops, path) {
                eprintln!("warning: the recording lacks the dropped '{}': {error:#}", path.display());
            }
        }
        // This input may be what crashes the game.
        self.flush(Ending::Running);
    }

    /// Stores the answer if it is not the same as last time.
    pub fn answer(&mut self, answer: Answer) {
        if let Some(writer) = &mut self.writer
            && self.answers.get(&answer.question) != Some(&answer.values)
        {
            writer.answer(&answer);
            self.answers.insert(answer.question, answer.values);
        }
    }

    pub fn saves(&mut self, identity: &str, folder: &Path, is_named: bool) {
        if let Some(writer) = &mut self.writer {
            self.saves.choose(identity, folder, is_named, writer);
            self.flush(Ending::Running);
        }
    }

    pub fn end_frame(&mut self, end: FrameEnd) {
        match &mut self.writer {
            Some(writer) => {
                self.saves.store_used(writer);
                writer.end_frame(end);
            }
            None => drop(self.saves.usage.take()),
        }
        self.flush(Ending::Running);
    }

    pub fn conclude(&mut self, ending: Ending) {
        self.writer.iter_mut().for_each(|writer| self.saves.store_used(writer));
        self.flush(ending);
        self.writer = None;
    }

    fn flush(&mut self, ending: Ending) {
        if let Some(Err(error)) = self.writer.as_mut().map(|writer| writer.flush(ending)) {
            eprintln!("Error: the recording '{}' ends here: {error:#}", self.path.display());
            (self.writer, self.has_failed) = (None, true);
        }
    }
}

/// Each drop gets a numbered folder, since two may have the same name.
fn store_drop(writer: &mut Writer, poll: u64, number: u64, path: &Path) -> Result<()> {
    let mut files = collect_files(path, path.parent().context("it is a whole drive")?)?;
    files.iter_mut().for_each(|file| file.path = format!("{number}/{}", file.path));
    let dropped = Input::Dropped(files.first().context("it cannot be read")?.path.clone().into());
    files.iter().for_each(|file| writer.dropped(file));
    writer.input(poll, &dropped);
    Ok(())
}
