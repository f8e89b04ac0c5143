//! The kinds of sound file. Libraries decode the packets; finding those is done here, because the libraries' own
//! readers refuse files with loose headers, trailing bytes or cut-off ends.

mod chain;
mod flac;
mod mpeg;
mod ogg;
mod packets;
mod tracker;
mod wave;

use anyhow::{Result, bail, ensure};

use super::Format;
use crate::buffer::Buffer;
use crate::filesystem::extension;

/// One kind of sound file.
pub trait Codec: Send {
    fn format(&self) -> Format;

    /// In frames.
    fn length(&self) -> u64;

    /// Whether it goes round a loop of its own for ever, once it has played for its length.
    fn is_endless(&self) -> bool {
        false
    }

    /// Appends the next frames, if any are ready. Returns false at the end.
    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool>;

    /// Moves to `frame` or before it, and returns where.
    fn seek(&mut self, frame: u64) -> Result<u64>;
}

/// The content decides the kind, and the name only where that has no signature.
pub fn open(name: &str, file: &Buffer) -> Result<Box<dyn Codec>> {
    ensure!(file.len() > 0, "the file is empty");
    let file = without_leading_tags(file);
    let (bytes, extension) = (file.read(), extension(name).to_ascii_lowercase());
    match () {
        () if bytes.starts_with(wave::SIGNATURE) => wave::open(&file),
        () if bytes.starts_with(flac::SIGNATURE) => flac::open(&file),
        () if tracker::has_signature(&bytes) => tracker::open(&bytes),
        () if crate::ogg::recognises(&bytes) => ogg::open(&file),
        () if ["mod", "xm", "s3m", "it"].contains(&&*extension) => tracker::open(&bytes),
        () if extension == "mp3" || mpeg::fills(&bytes) => mpeg::open(&file),
        () => bail!("it is not Ogg Vorbis, Opus, WAV, MP3, FLAC, MOD, XM, S3M or IT"),
    }
}

/// Taggers put ID3 before any kind of file.
fn without_leading_tags(file: &Buffer) -> Buffer {
    let (bytes, mut start) = (file.read(), 0);
    while let Some(size @ 1..) = bytes.get(start..).map(nanomp3::id3v2_len) {
        start += size;
    }
    file.view(start, bytes.len().saturating_sub(start)).unwrap_or_else(|| file.clone())
}

/// Rounds as libvorbis does. `f32::round` would be a call for each sample on x86-64.
#[inline]
fn nearest(sample: f32) -> i16 {
    /// Adding this leaves no bits for a fraction, and the integer in the lowest ones.
    const SHIFTER: f32 = (3 << 22) as f32;
    ((sample * 32768.0).clamp(-32768.0, 32767.0) + SHIFTER).to_bits() as i16
}

/// Appends `samples`, which have `from` channels, with `to` channels.
fn remix(samples: &[i16], from: usize, to: usize, output: &mut Vec<i16>) {
    let frames = samples.chunks_exact(from);
    match (from, to) {
        _ if from == to => output.extend_from_slice(samples),
        (1, _) => output.extend(frames.flat_map(|frame| std::iter::repeat_n(frame[0], to))),
        (_, 1) => output.extend(frames.map(|frame| frame[0].midpoint(frame[1]))),
        _ => output.extend(frames.flat_map(|frame| frame.iter().copied().chain(std::iter::repeat(0)).take(to))),
    }
}
