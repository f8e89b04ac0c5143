//! Files that were joined end to end. They all play in the format of the first.

use anyhow::{Context, Result, ensure};

use super::{Codec, Format, remix};

const MAX_PARTS: usize = 1024;
/// How many times slower than the first part's another's sample rate may be.
const MAX_STRETCH: u32 = 64;

struct Chain {
    parts: Vec<Box<dyn Codec>>,
    current: usize,
    /// Frames that wait to be resampled, and where among them the next one lies.
    pending: Vec<i16>,
    phase: f64,
}

/// A later part that cannot be opened is left out.
pub fn join(mut parts: impl Iterator<Item = Result<Box<dyn Codec>>>) -> Result<Box<dyn Codec>> {
    let first = parts.next().context("it has no audio track, or is cut off")??;
    let slowest = first.format().rate / MAX_STRETCH;
    let mut parts: Vec<_> = parts.flatten().filter(|part| part.format().rate >= slowest).take(MAX_PARTS).collect();
    ensure!(parts.len() < MAX_PARTS, "it is more than {MAX_PARTS} files joined together");
    if parts.is_empty() {
        return Ok(first);
    }
    parts.insert(0, first);
    Ok(Box::new(Chain { parts, current: 0, pending: Vec::new(), phase: 0.0 }))
}

impl Chain {
    /// How many of a part's frames make one of the whole.
    fn step(&self, part: usize) -> f64 {
        f64::from(self.parts[part].format().rate) / f64::from(self.format().rate)
    }

    fn length_of(&self, part: usize) -> u64 {
        (self.parts[part].length() as f64 / self.step(part)) as u64
    }

    /// Moves to a frame of a part or before it, and returns where. Both count in the whole's frames.
    fn enter(&mut self, part: usize, frame: u64) -> Result<u64> {
        let step = self.step(part);
        let landing = self.parts[part].seek((frame as f64 * step) as u64)? as f64;
        let next = (landing / step).ceil().min(frame as f64);
        (self.current, self.phase) = (part, (next * step - landing).max(0.0));
        self.pending.clear();
        Ok(next as u64)
    }

    fn resample(&mut self, output: &mut Vec<i16>) {
        let (channels, step) = (self.format().channels, self.step(self.current));
        let frames = self.pending.len() / channels;
        while self.phase + 1.0 < frames as f64 {
            let (before, after) = self.pending[self.phase as usize * channels..].split_at(channels);
            let blend = |(&from, &to)| f64::from(from) + (f64::from(to) - f64::from(from)) * self.phase.fract();
            output.extend(before.iter().zip(after).map(|pair| blend(pair) as i16));
            self.phase += step;
        }
        let used = frames.min(self.phase as usize);
        self.pending.drain(..used * channels);
        self.phase -= used as f64;
    }
}

impl Codec for Chain {
    fn format(&self) -> Format {
        self.parts[0].format()
    }

    fn length(&self) -> u64 {
        (0..self.parts.len()).map(|part| self.length_of(part)).sum()
    }

    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let (format, part, mut decoded) = (self.format(), &mut self.parts[self.current], Vec::new());
        let (own, has_more) = (part.format(), part.decode(&mut decoded)?);
        if own.rate == format.rate {
            remix(&decoded, own.channels, format.channels, samples);
        } else {
            remix(&decoded, own.channels, format.channels, &mut self.pending);
            self.resample(samples);
        }
        let moves_on = !has_more && self.current + 1 < self.parts.len();
        if moves_on {
            self.enter(self.current + 1, 0)?;
        }
        Ok(has_more || moves_on)
    }

    fn seek(&mut self, frame: u64) -> Result<u64> {
        let (mut part, mut start) = (0, 0);
        while part + 1 < self.parts.len() && frame >= start + self.length_of(part) {
            start += self.length_of(part);
            part += 1;
        }
        Ok(start + self.enter(part, frame - start)?)
    }
}
