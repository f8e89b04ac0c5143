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

struct Packed {
    size: UVec2,
    pixels: Box<[u8]>,
    start: Ticks,
}

#[derive(Default)]
pub struct Recent {
    pictures: VecDeque<Arc<Packed>>,
    bytes: usize,
}

impl Recent {
    pub fn add(&mut self, &Picture { size, ref pixels, start }: &Picture) {
        let pixels = Box::from(&*lz4_flex::compress_prepend_size(pixels));
        if self.pictures.back().is_none_or(|last| (last.size, &last.pixels) != (size, &pixels)) {
            self.bytes += pixels.len();
            self.pictures.push_back(Arc::new(Packed { size, pixels, start }));
        }
        let oldest = start.saturating_sub(ticks(SECONDS));
        while self.pictures.get(1).is_some_and(|second| second.start <= oldest || self.bytes > MOST_BYTES) {
            self.bytes -= self.pictures.pop_front().map_or(0, |first| first.pixels.len());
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
        let unpack = |packed: &Packed| {
            let pixels = fitted(lz4_flex::decompress_size_prepended(&packed.pixels)?, packed.size, last.size)?;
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
    fn noise_is_kept_only_up_to_the_limit() {
        let (mut recent, mut noise) = (Recent::default(), flat([1024, 1024], 0, 0));
        fastrand::Rng::with_seed(1).fill(&mut noise.pixels);
        for start in 0..40 {
            (noise.start, noise.pixels[0]) = (start, start as u8);
            recent.add(&noise);
        }
        assert_eq!(recent.pictures.len(), 31);
        assert!(recent.bytes <= MOST_BYTES);
    }
}
