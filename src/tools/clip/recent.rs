//! The last seconds of play. They are only compressed, which takes far less time than making a GIF of them.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::UVec2;
use image::RgbaImage;
use image::imageops::{self, FilterType};

use super::encoder::{Encoder, TRAILER};
use super::{Picture, TICKS_PER_SECOND, Ticks, ticks};
use crate::host::fs;
use crate::tools::output;

pub const SECONDS: f64 = 10.0;
const MOST_BYTES: usize = 128 << 20;
/// A whole picture comes at least this often, since the oldest one that is kept must be whole.
const WHOLE_INTERVAL: Ticks = 100;

struct Packed {
    size: UVec2,
    /// The pixels, or else their exclusive or with those of the picture before.
    bytes: Box<[u8]>,
    is_whole: bool,
    start: Ticks,
}

#[derive(Default)]
pub struct Recent {
    pictures: VecDeque<Arc<Packed>>,
    bytes: usize,
    /// The pixels of the newest picture, and the start of the newest whole one.
    newest: Vec<u8>,
    last_whole: Ticks,
}

/// Returns how many pixels differed.
fn exclusive_or(pixels: &mut [u8], other: &[u8]) -> usize {
    let pairs = pixels.as_chunks_mut().0.iter_mut().zip(other.as_chunks().0);
    let combine = |(one, other): (&mut [u8; 4], &[u8; 4])| {
        *one = (u32::from_ne_bytes(*one) ^ u32::from_ne_bytes(*other)).to_ne_bytes();
        usize::from(*one != [0; 4])
    };
    pairs.map(combine).sum()
}

impl Recent {
    pub fn add(&mut self, &Picture { size, ref pixels, start }: &Picture) {
        let follows = self.pictures.back().is_some_and(|last| last.size == size);
        if follows && self.newest == *pixels {
            return;
        }
        // Where most pixels change, their differences compress worse than they do.
        let is_whole = !follows
            || start >= self.last_whole + WHOLE_INTERVAL
            || exclusive_or(&mut self.newest, pixels) > size.element_product() as usize / 2;
        let bytes = Box::<[u8]>::from(&*lz4_flex::compress_prepend_size(if is_whole { pixels } else { &self.newest }));
        self.newest.clone_from(pixels);
        (self.bytes, self.last_whole) = (self.bytes + bytes.len(), if is_whole { start } else { self.last_whole });
        self.pictures.push_back(Arc::new(Packed { size, bytes, is_whole, start }));

        let oldest = start.saturating_sub(ticks(SECONDS));
        while let Some(next) = (1..self.pictures.len()).find(|&place| self.pictures[place].is_whole)
            && (self.pictures[next].start <= oldest || self.bytes > MOST_BYTES)
        {
            self.bytes -= self.pictures.drain(..next).map(|packed| packed.bytes.len()).sum::<usize>();
        }
    }

    pub fn until(&self, end: Ticks) -> Excerpt {
        Excerpt { pictures: self.pictures.iter().cloned().collect(), end }
    }
}

#[derive(Clone)]
pub struct Excerpt {
    pictures: Vec<Arc<Packed>>,
    end: Ticks,
}

impl Excerpt {
    /// Writes it into the working folder, under a new name. Also returns its seconds.
    pub fn save(&self) -> Result<(PathBuf, f64)> {
        let (gif, length) = self.encode()?;
        let folder = std::env::current_dir().context("there is no working folder")?;
        let mut names = (1u64..).map(|number| folder.join(format!("clip-{number}.gif")));
        loop {
            let path = names.find(|name| fs::symlink_metadata(name).is_err()).context("no name is free")?;
            match output::create(&path, &gif) {
                // Another game has just taken the name.
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                Err(error) => return Err(error).with_context(|| format!("cannot write {}", path.display())),
                Ok(()) => return Ok((path, length as f64 / TICKS_PER_SECOND)),
            }
        }
    }

    /// Also returns its length.
    fn encode(&self) -> Result<(Vec<u8>, Ticks)> {
        let (first, last) = self.pictures.first().zip(self.pictures.last()).context("the game has shown no picture")?;
        let start = first.start.max(self.end.saturating_sub(ticks(SECONDS)));
        let mut before = Vec::new();
        let mut unpack = |packed: &Packed| {
            let mut pixels = lz4_flex::decompress_size_prepended(&packed.bytes)?;
            if !packed.is_whole {
                exclusive_or(&mut pixels, &before);
            }
            before.clone_from(&pixels);
            let pixels = fitted(pixels, packed.size, last.size)?;
            anyhow::Ok(Picture { size: last.size, pixels, start: packed.start.max(start) })
        };
        let mut encoder = Encoder::starting_with(unpack(first)?)?;
        self.pictures[1..].iter().try_for_each(|packed| encoder.add(unpack(packed)?))?;
        encoder.flush(self.end)?;
        let mut gif = encoder.take_bytes().unwrap_or_default();
        gif.push(TRAILER);
        Ok((gif, self.end.saturating_sub(start)))
    }
}

/// A picture from before the window's size changed is scaled, between black bars.
fn fitted(pixels: Vec<u8>, own: UVec2, room: UVec2) -> Result<Vec<u8>> {
    if own == room {
        return Ok(pixels);
    }
    let picture = RgbaImage::from_raw(own.x, own.y, pixels).context("a picture lacks pixels")?;
    let scale = (room.as_vec2() / own.as_vec2()).min_element();
    let size = (own.as_vec2() * scale).round().as_uvec2().clamp(UVec2::ONE, room);
    let (scaled, corner) = (imageops::resize(&picture, size.x, size.y, FilterType::Triangle), (room - size) / 2);
    let mut whole = RgbaImage::new(room.x, room.y);
    imageops::replace(&mut whole, &scaled, corner.x.into(), corner.y.into());
    Ok(whole.into_raw())
}

#[cfg(test)]
mod tests {
    use super::super::encoder::tests::{flat, frames};
    use super::*;

    #[test]
    fn it_keeps_the_last_seconds_in_the_last_size() {
        let mut recent = Recent::default();
        (0..30).for_each(|second| recent.add(&flat([2, 2], second, u64::from(second) * 100)));
        recent.add(&flat([4, 2], 99, 3000));
        assert_eq!(recent.pictures.len(), 11);
        let (gif, length) = recent.until(3050).encode().unwrap();
        let frames = frames(&gif);
        assert_eq!((length, frames.iter().map(|(delay, _)| delay).sum::<u64>()), (1000, 1000));
        assert_eq!(frames[0], (50, [0, 20, 20, 0].repeat(2)));
        assert_eq!(frames[10], (50, vec![99; 8]));
    }

    #[test]
    fn small_changes_take_little_room_and_come_back() {
        let (mut recent, mut picture) = (Recent::default(), flat([100, 1], 0, 0));
        for step in 0..50 {
            (picture.start, picture.pixels[step * 4]) = (step as Ticks * 30, 255);
            recent.add(&picture);
        }
        assert_eq!(recent.pictures.iter().filter(|packed| packed.is_whole).count(), 10);
        let frames = frames(&recent.until(1500).encode().unwrap().0);
        let lit = |(_, reds): &(Ticks, Vec<u8>)| reds.iter().take_while(|&&red| red == 255).count();
        assert_eq!(Vec::from_iter(frames.iter().map(lit)), Vec::from_iter(17..=50));
    }

    #[test]
    fn noise_is_kept_only_up_to_the_limit() {
        let (mut recent, mut noise) = (Recent::default(), flat([1024, 1024], 0, 0));
        fastrand::Rng::with_seed(1).fill(&mut noise.pixels);
        for start in 0..40 {
            noise.start = start;
            noise.pixels.rotate_left(4);
            recent.add(&noise);
        }
        assert_eq!(recent.pictures.len(), 31);
        assert!(recent.bytes <= MOST_BYTES);
    }
}
