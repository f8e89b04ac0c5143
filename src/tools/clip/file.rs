//! The file of `--clip`. It is a whole GIF after each picture, however the process ends.

use std::io::{Seek, SeekFrom, Write};

use anyhow::{Context, Result, bail};

use super::encoder::{Encoder, TRAILER};
use super::{Picture, Ticks};
use crate::host::fs::File;
use crate::tools::output::Output;

pub struct ClipFile {
    output: Output,
    encoder: Option<Encoder>,
    /// Once there is a picture, with the place of its trailer.
    file: Option<(File, u64)>,
    /// Why the clip has ended early.
    failure: Option<String>,
}

impl ClipFile {
    pub fn new(output: Output) -> Self {
        Self { output, encoder: None, file: None, failure: None }
    }

    pub fn add(&mut self, picture: Picture) {
        if self.failure.is_none()
            && let Err(error) = self.encode(picture).and_then(|()| self.append())
        {
            eprintln!("warning: the clip ends here: {error:#}");
            self.failure = Some(format!("{error:#}"));
        }
    }

    fn encode(&mut self, picture: Picture) -> Result<()> {
        match &mut self.encoder {
            Some(encoder) => encoder.add(picture),
            None => Encoder::starting_with(picture).map(|encoder| self.encoder = Some(encoder)),
        }
    }

    /// Writes the last picture too, which lasts until `end`.
    pub fn flush(&mut self, end: Ticks) -> Result<()> {
        if let Some(failure) = &self.failure {
            bail!("{failure}");
        }
        self.encoder.as_mut().context("there is no picture, since the game has shown none")?.flush(end)?;
        self.append().inspect_err(|error| self.failure = Some(format!("{error:#}")))
    }

    fn append(&mut self) -> Result<()> {
        let Some(mut bytes) = self.encoder.as_mut().and_then(Encoder::take_bytes) else { return Ok(()) };
        let length = bytes.len() as u64;
        bytes.push(TRAILER);
        let Some((file, end)) = &mut self.file else {
            self.file = Some((self.output.draft(|mut file| Ok(file.write_all(&bytes)?))?.publish()?, length));
            return Ok(());
        };
        let mut write_at_end = |bytes: &[u8]| file.seek(SeekFrom::Start(*end)).and_then(|_| file.write_all(bytes));
        if let Err(error) = write_at_end(&bytes) {
            // On a full disk, the pictures so far remain.
            write_at_end(&[TRAILER]).and_then(|()| file.set_len(*end + 1)).ok();
            return Err(error.into());
        }
        *end += length;
        Ok(())
    }
}
