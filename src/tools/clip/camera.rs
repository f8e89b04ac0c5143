//! Chooses among the game's frames, and reads those from the GPU without waiting for it.

use std::collections::VecDeque;

use anyhow::Result;
use glam::UVec2;

use super::{Picture, ticks};
use crate::graphics::{Graphics, Readback, ScreenCopy};

/// The seconds between two pictures, at least. That takes every second frame of 60, so that motion stays even.
const INTERVAL: f64 = 0.024;
/// How many pictures may be on their way before frames are left out. The GPU itself is at most a few behind.
const MOST_PENDING: usize = 6;

/// How large a clip's pictures are.
pub enum Framing {
    /// As large as the first, since a GIF has one size.
    Fixed(Option<UVec2>),
    /// As large as the screen is at the time. The limit is lower, since all play under `--watch` pays for it.
    Following,
}

impl Framing {
    fn size_for(&mut self, screen: UVec2) -> UVec2 {
        match self {
            Self::Fixed(size) => *size.get_or_insert_with(|| shrunk(screen, 1920 * 1200)),
            Self::Following => shrunk(screen, 1280 * 800),
        }
    }
}

/// A whole divisor keeps pixel art sharp.
fn shrunk(size: UVec2, most_pixels: u32) -> UVec2 {
    let divisor = (f64::from(size.x) * f64::from(size.y) / f64::from(most_pixels)).sqrt().ceil();
    (size / (divisor as u32).max(1)).max(UVec2::ONE)
}

#[derive(Default)]
pub struct Camera {
    copy: Option<ScreenCopy>,
    /// When the frame in `copy` was shown, unless it has been read. It is wanted after all if it stays for long.
    passed_over: Option<f64>,
    last_read: Option<f64>,
    /// Each picture still lacks its pixels.
    pending: VecDeque<(Picture, Readback)>,
}

impl Camera {
    /// To be called with each frame, before it is presented.
    pub fn shoot(&mut self, graphics: &mut Graphics, now: f64, framing: &mut Framing, is_patient: bool) -> Result<()> {
        let has_room = is_patient || self.pending.len() < MOST_PENDING;
        if let Some(shown) = self.passed_over.take().filter(|shown| has_room && now - shown >= INTERVAL) {
            self.read(graphics, shown, framing)?;
        }
        self.copy = ScreenCopy::take(self.copy.take(), graphics)?;
        if has_room && self.last_read.is_none_or(|last| now - last >= INTERVAL) {
            return self.read(graphics, now, framing);
        }
        self.passed_over = Some(now);
        Ok(())
    }

    fn read(&mut self, graphics: &mut Graphics, shown: f64, framing: &mut Framing) -> Result<()> {
        let Some(copy) = &mut self.copy else { return Ok(()) };
        let size = framing.size_for(copy.size());
        let picture = Picture { size, pixels: Vec::new(), start: ticks(shown) };
        self.pending.push_back((picture, copy.begin_read(graphics, size)?));
        self.last_read = Some(shown);
        Ok(())
    }

    pub fn take_arrived(&mut self) -> Option<Picture> {
        loop {
            let (picture, readback) = self.pending.pop_front_if(|(_, readback)| readback.has_arrived())?;
            if let Some(Ok(pixels)) = readback.take() {
                return Some(Picture { pixels, ..picture });
            }
        }
    }

    /// Waits for all pictures, the very last frame included.
    pub fn take_all(&mut self, graphics: &mut Graphics, end: f64, framing: &mut Framing) -> Vec<Picture> {
        if let Some(shown) = self.passed_over.take() {
            // It must last long enough for a GIF. Without it, the clip merely ends on the frame before.
            self.read(graphics, shown.min(end - INTERVAL), framing).ok();
        }
        let wait = |(picture, readback)| {
            let pixels = graphics.transfer(|recorder| recorder.wait_for(&readback)).ok()?;
            Some(Picture { pixels, ..picture })
        };
        self.pending.drain(..).filter_map(wait).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_screens_shrink_by_a_whole_divisor() {
        let sizes = [[1920, 1080], [2560, 1440], [3840, 2160], [16384, 1]].map(UVec2::from);
        let shrunk = sizes.map(|size| Framing::Fixed(None).size_for(size).to_array());
        assert_eq!(shrunk, [[1920, 1080], [1280, 720], [1920, 1080], [16384, 1]]);
        assert_eq!(Framing::Following.size_for(sizes[0]), UVec2::new(960, 540));
    }
}
