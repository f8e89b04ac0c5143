//! Writes a recording as the game runs.
//!
//! Every write ends with an `end` line, and the next one starts over it. So the file is whole
//! whenever the process dies, and a file without that line is known to have been cut off later.

use std::fmt::{Display, Write as _};
use std::io::{Seek, SeekFrom, Write};

use anyhow::{Result, ensure};
use flate2::Crc;

use super::words::Quoted;
use super::{Answer, Ending, FrameEnd, Header, MAX_BYTES, SIGNATURE, StoredFile, inputs};
use crate::host::fs::File;
use crate::host::input::Input;
use crate::named::Named;

pub struct Writer {
    file: File,
    /// The length of the file before its `end` line, and that line.
    length: u64,
    last_line: String,
    unwritten: String,
    /// Of all lines so far.
    checksum: Crc,
    /// The clock's latest reading, and how often in a row it has been given.
    readings: Option<(f64, u64)>,
    frames: u64,
}

impl Writer {
    /// `file` is empty.
    pub fn new(file: File, header: &Header) -> Result<Self> {
        let [last_line, unwritten] = Default::default();
        let mut writer =
            Self { file, length: 0, last_line, unwritten, checksum: Crc::new(), readings: None, frames: 0 };
        writer.line(format_args!("{SIGNATURE} {}", header.version));
        writer.line(format_args!("start {} {}", header.start, if header.is_virtual { "virtual" } else { "real" }));
        header.api.iter().for_each(|api| writer.line(format_args!("love-version {}", api.name())));
        header.arguments.iter().for_each(|argument| writer.line(format_args!("argument {}", Quoted(argument))));
        writer.flush(Ending::Running)?;
        Ok(writer)
    }

    fn line(&mut self, line: impl Display) {
        let start = self.unwritten.len();
        writeln!(self.unwritten, "{line}").expect("a String takes any text");
        self.checksum.update(&self.unwritten.as_bytes()[start..]);
    }

    /// `line`, followed by the checksum of the file up to there.
    fn sealed(&self, line: impl Display) -> String {
        let (text, mut own, mut all) = (format!("{line} "), Crc::new(), Crc::new());
        own.update(text.as_bytes());
        all.combine(&self.checksum);
        all.combine(&own);
        format!("{text}{:08x}", all.sum())
    }

    pub fn time(&mut self, seconds: f64) {
        match &mut self.readings {
            Some((latest, count)) if *latest == seconds => *count += 1,
            _ => {
                self.close_readings();
                self.readings = Some((seconds, 1));
            }
        }
    }

    fn close_readings(&mut self) {
        if let Some((seconds, count)) = self.readings.take() {
            self.line(format_args!("time {seconds} {count}"));
        }
    }

    pub fn input(&mut self, poll: u64, input: &Input) {
        self.line(format_args!("input {poll} {}", inputs::describe(input)));
    }

    pub fn answer(&mut self, Answer { question, occasion, values }: &Answer) {
        let values: String = values.iter().map(|value| format!(" {value}")).collect();
        self.line(format_args!("answer {} {occasion}{values}", Quoted(question)));
    }

    pub fn save(&mut self, identity: &str, file: &StoredFile) {
        self.line(format_args!("save {} {file}", Quoted(identity)));
    }

    pub fn dropped(&mut self, file: &StoredFile) {
        self.line(format_args!("dropped {file}"));
    }

    pub fn end_frame(&mut self, FrameEnd { time, digest }: FrameEnd) {
        self.close_readings();
        self.frames += 1;
        self.line(self.sealed(format_args!("frame {} {time} {digest:08x}", self.frames)));
    }

    /// Hands all lines to the system. If that fails, the file is left as the last call left it.
    pub fn flush(&mut self, ending: Ending) -> Result<()> {
        self.close_readings();
        let (lines, last_line) = (std::mem::take(&mut self.unwritten), self.sealed(format!("end {}", ending.name())));
        let (length, last_line) = (self.length + lines.len() as u64, last_line + "\n");
        ensure!(length + last_line.len() as u64 <= MAX_BYTES, "it has reached the limit of {} GB", MAX_BYTES >> 30);
        if let Err(error) = self.replace_end(&(lines + &last_line)) {
            let old_line = self.last_line.clone();
            self.replace_end(&old_line).and_then(|()| self.file.set_len(self.length + old_line.len() as u64)).ok();
            return Err(error.into());
        }
        (self.length, self.last_line) = (length, last_line);
        Ok(())
    }

    fn replace_end(&mut self, text: &str) -> std::io::Result<()> {
        self.file.seek(SeekFrom::Start(self.length))?;
        self.file.write_all(text.as_bytes())?;
        if text.len() < self.last_line.len() { self.file.set_len(self.length + text.len() as u64) } else { Ok(()) }
    }
}
