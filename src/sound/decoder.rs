//! Random access to the samples of a sound file, decoded a little at a time.

use anyhow::{Context, Result, anyhow, ensure};
use parking_lot::{Mutex, MutexGuard};

use super::Format;
use super::codecs::{self, Codec};
use crate::buffer::Buffer;
use crate::host::thread::catch_panic;

/// The most samples decoded into memory at once: 1 GiB, or 101 minutes of CD audio.
const MAX_SAMPLES: usize = 1 << 29;
/// How many decoded frames are kept, so that a very short loop need not rewind the file.
const KEPT_FRAMES: u64 = 8192;
/// How many frames are decoded in one go. Packet by packet, many streams push each other's tables out of the cache.
const BATCH_FRAMES: u64 = 4096;

pub struct Decoder {
    pub name: String,
    pub format: Format,
    pub length: u64,
    /// How many frames [`Decoder::next_chunk`] gives.
    chunk_frames: usize,
    file: Buffer,
    reader: Mutex<Reader>,
}

struct Reader {
    /// `None` while it sleeps.
    codec: Option<Box<dyn Codec>>,
    channels: usize,
    /// The frames decoded last, and the number of the first.
    window: Vec<i16>,
    window_start: u64,
    /// Whether the file ends where the window does.
    ended: bool,
    position: u64,
}

impl Decoder {
    /// Opens a file by its content. `chunk_size` is in bytes.
    pub fn open(name: &str, file: Buffer, chunk_size: usize) -> Result<Self> {
        let (format, length, reader) = guarded(name, || {
            let codec = codecs::open(name, &file)?;
            let (format, length) = (codec.format(), codec.length());
            let mut reader = Reader::new(Some(codec), format.channels, 0);
            // A file that is broken from its first frame fails now, and not when it is played.
            reader.fill()?;
            Ok((format, length, reader))
        })?;
        let chunk_frames = (chunk_size / format.frame_size()).max(1);
        Ok(Self { name: name.into(), format, length, chunk_frames, file, reader: Mutex::new(reader) })
    }

    /// Frees the codec until the next read.
    pub fn sleep(&self) {
        let mut reader = self.reader.lock();
        *reader = Reader::new(None, reader.channels, reader.position);
    }

    fn awake_reader(&self) -> Result<MutexGuard<'_, Reader>> {
        let mut reader = self.reader.lock();
        if reader.codec.is_none() {
            let codec = guarded(&self.name, || codecs::open(&self.name, &self.file))?;
            // A game can write to its FileData.
            ensure!(codec.format() == self.format, "The sound '{}' has changed since it was opened", self.name);
            reader.codec = Some(codec);
        }
        Ok(reader)
    }

    /// Another decoder of the same file, at its start. It sleeps until it is read.
    pub fn reopen(&self) -> Self {
        let reader = Mutex::new(Reader::new(None, self.format.channels, 0));
        Self { name: self.name.clone(), file: self.file.clone(), reader, ..*self }
    }

    pub fn memory_size(&self) -> usize {
        /// Roughly what a codec's tables and buffers take.
        const CODEC_SIZE: usize = 128 << 10;
        self.file.len() + CODEC_SIZE
    }

    pub fn position(&self) -> u64 {
        self.reader.lock().position
    }

    pub fn seek(&self, frame: u64) {
        self.reader.lock().position = frame;
    }

    /// Lends `take` up to `limit` frames from `frame` on, and returns their number: 0 at the end.
    pub fn read_at(&self, frame: u64, limit: usize, take: impl FnOnce(&[i16])) -> Result<usize> {
        let mut reader = self.awake_reader()?;
        reader.position = frame;
        guarded(&self.name, || {
            let samples = reader.read(limit)?;
            take(samples);
            Ok(samples.len() / self.format.channels)
        })
    }

    /// The next samples; none at the end.
    pub fn next_chunk(&self) -> Result<Vec<i16>> {
        self.collect(self.chunk_frames)
    }

    /// All the samples that are left; of an endless sound, those up to its length.
    pub fn rest(&self) -> Result<Vec<i16>> {
        let is_endless = self.awake_reader()?.codec.as_ref().is_some_and(|codec| codec.is_endless());
        let left = self.length.saturating_sub(self.position()).try_into().ok().filter(|_| is_endless);
        self.collect(left.unwrap_or(usize::MAX))
    }

    fn collect(&self, mut wanted: usize) -> Result<Vec<i16>> {
        let (mut reader, channels) = (self.awake_reader()?, self.format.channels);
        let check_size = |samples: usize| {
            ensure!(samples <= MAX_SAMPLES, "it is over 1 GiB when decoded; play it as a \"stream\" Source");
            Ok(())
        };
        guarded(&self.name, || {
            let expected = self.length.saturating_sub(reader.position).min(wanted as u64);
            check_size((expected as usize).saturating_mul(channels))?;
            let mut samples = Vec::new();
            samples.try_reserve_exact(expected as usize * channels)?;
            while wanted > 0
                && let more @ [_, ..] = reader.read(wanted)?
            {
                check_size(samples.len() + more.len())?;
                samples.try_reserve(more.len())?;
                samples.extend_from_slice(more);
                wanted -= more.len() / channels;
            }
            Ok(samples)
        })
    }
}

impl Reader {
    fn new(codec: Option<Box<dyn Codec>>, channels: usize, position: u64) -> Self {
        Self { codec, channels, window: Vec::new(), window_start: 0, ended: false, position }
    }

    fn codec(&mut self) -> Result<&mut Box<dyn Codec>> {
        self.codec.as_mut().context("it is not open")
    }

    fn window_end(&self) -> u64 {
        self.window_start + (self.window.len() / self.channels) as u64
    }

    /// Makes the window hold the frame at `position`, unless the file ends before it.
    fn fill(&mut self) -> Result<()> {
        let is_far_ahead = !self.ended && self.position > self.window_end() + KEPT_FRAMES;
        if is_far_ahead && self.position >= self.codec()?.length() {
            return Ok(());
        }
        if is_far_ahead || self.position < self.window_start {
            let position = self.position;
            self.window_start = self.codec()?.seek(position)?;
            self.window.clear();
            self.ended = false;
        }
        if self.position < self.window_end() {
            return Ok(());
        }
        while !self.ended && self.window_end().saturating_sub(self.position) < BATCH_FRAMES {
            if self.position >= self.window_end() && self.window_end() - self.window_start > KEPT_FRAMES {
                self.window_start = self.window_end();
                self.window.clear();
            }
            // An error ends the file too, so it is reported once.
            self.ended = true;
            self.ended = !self.codec.as_mut().map_or(Ok(false), |codec| codec.decode(&mut self.window))?;
        }
        Ok(())
    }

    fn read(&mut self, limit: usize) -> Result<&[i16]> {
        self.fill()?;
        let frames = self.window_end().saturating_sub(self.position).min(limit as u64);
        let first = (self.position.min(self.window_end()) - self.window_start) as usize;
        self.position += frames;
        Ok(&self.window[first * self.channels..][..frames as usize * self.channels])
    }
}

/// Names the file in errors. The decoding libraries can panic on a corrupt file, which is not printed.
fn guarded<R>(name: &str, body: impl FnOnce() -> Result<R>) -> Result<R> {
    let result = catch_panic(body).unwrap_or_else(|_| Err(anyhow!("the file is corrupt")));
    result.with_context(|| format!("Could not decode the sound '{name}'"))
}
