//! Turns timed pictures into the bytes of a GIF. Each holds only the pixels that have changed.

use std::ops::Range;

use anyhow::{Result, ensure};
use gif::{AnyExtension, DisposalMethod, Extension, Frame, Repeat};
use glam::UVec2;

use super::palette::{Color, Quantizer, color_of};
use super::{Picture, Ticks};
use crate::tools::output::CLIP_COMMENT;

/// The last byte of a GIF.
pub const TRAILER: u8 = b';';
/// Browsers stretch a shorter delay to 10.
const SHORTEST: Ticks = 2;
const TRANSPARENT: u8 = 0;
/// As squared distances between colours: what is no flaw, and what each further step of one is.
const UNSEEN_ERROR: u32 = 27;
const FLAW_STEP: u32 = 4;

pub struct Encoder {
    gif: gif::Encoder<Vec<u8>>,
    size: UVec2,
    quantizer: Quantizer,
    /// The pixels that the last written picture was made from. Empty before the first.
    written: Vec<u8>,
    /// How far each pixel is from its colour. One that is off is tried again, or moving things would leave trails.
    flaws: Vec<u8>,
    /// When the last picture ends. Each delay is counted from here, so rounding never adds up.
    written_until: Ticks,
    /// The pixels that follow, once it is known how long they stay.
    waiting: Option<Vec<u8>>,
}

impl Encoder {
    pub fn starting_with(Picture { size, pixels, start }: Picture) -> Result<Self> {
        let mut gif = gif::Encoder::new(Vec::new(), size.x.try_into()?, size.y.try_into()?, &[])?;
        gif.set_repeat(Repeat::Infinite)?;
        gif.write_raw_extension(AnyExtension(Extension::Comment as u8), &[CLIP_COMMENT])?;
        let ((quantizer, written), flaws) = (Default::default(), vec![0; pixels.len() / 4]);
        Ok(Self { gif, size, quantizer, written, flaws, written_until: start, waiting: Some(pixels) })
    }

    pub fn add(&mut self, Picture { size, pixels, start }: Picture) -> Result<()> {
        ensure!(size == self.size, "a picture has another size than the first");
        if self.waiting.as_ref() == Some(&pixels) {
            return Ok(());
        }
        // A picture that was too brief gives its time to this one.
        if start >= self.written_until + SHORTEST {
            self.flush(start)?;
        }
        self.waiting = Some(pixels);
        Ok(())
    }

    /// Writes the last picture, which lasts until `end`.
    pub fn flush(&mut self, end: Ticks) -> Result<()> {
        let mut changes = self.waiting.take().map(|pixels| self.changes_to(pixels));
        while changes.is_some() || end >= self.written_until + SHORTEST {
            let delay = end.saturating_sub(self.written_until).clamp(SHORTEST, u16::MAX.into());
            let frame = changes.take().unwrap_or_else(no_change);
            let (dispose, transparent) = (DisposalMethod::Keep, Some(TRANSPARENT));
            // Viewers that find transparency in the first picture show a clip as see-through.
            let transparent = transparent.filter(|_| frame.buffer.contains(&TRANSPARENT));
            self.gif.write_frame(&Frame { delay: delay as u16, dispose, transparent, ..frame })?;
            self.written_until += delay;
        }
        Ok(())
    }

    /// What has been written since the last call, if that holds a picture.
    pub fn take_bytes(&mut self) -> Option<Vec<u8>> {
        (!self.written.is_empty() && !self.gif.get_ref().is_empty()).then(|| std::mem::take(self.gif.get_mut()))
    }

    fn changes_to(&mut self, pixels: Vec<u8>) -> Frame<'static> {
        let old = std::mem::replace(&mut self.written, pixels);
        let Changes { runs, colors } = Changes::between(&old, &self.written, &self.flaws, self.size.x as usize);
        let Some((first, last)) = runs.first().zip(runs.last()) else { return no_change() };
        let (top, height) = (first.row, last.row - first.row + 1);
        let widen = |(left, right), run: &Run| (run.columns.start.min(left), run.columns.end.max(right));
        let (left, right) = runs.iter().fold((usize::MAX, 0), widen);
        let (indexed, width) = (self.quantizer.index(&colors), right - left);
        let (mut buffer, mut pixels) = (vec![TRANSPARENT; width * height], indexed.indices.iter().zip(colors));
        let mut unmended = 0;
        for Run { row, columns } in runs {
            for (column, (&index, color)) in columns.zip(&mut pixels) {
                let (place, error) = (row * self.size.x as usize + column, indexed.error(index, color));
                let is_same = old.as_chunks().0.get(place).is_some_and(|&old| color_of(old) == color);
                let flaw = error.saturating_sub(UNSEEN_ERROR).div_ceil(FLAW_STEP).min(u8::MAX.into()) as u8;
                if !is_same || flaw <= self.flaws[place] / 2 {
                    (buffer[(row - top) * width + column - left], self.flaws[place]) = (index, flaw);
                } else {
                    unmended += 1;
                }
            }
        }
        if unmended > indexed.indices.len() / 8 {
            self.quantizer.complain();
        }
        let [left, top, width, height] = [left, top, width, height].map(|length| length as u16);
        Frame { left, top, width, height, palette: Some(indexed.table()), buffer: buffer.into(), ..Frame::default() }
    }
}

fn no_change() -> Frame<'static> {
    Frame { width: 1, height: 1, palette: Some(vec![0; 3]), buffer: vec![TRANSPARENT].into(), ..Frame::default() }
}

struct Run {
    row: usize,
    columns: Range<usize>,
}

/// The pixels that differ between two pictures or have a flaw, from the top.
#[derive(Default)]
struct Changes {
    runs: Vec<Run>,
    colors: Vec<Color>,
}

impl Changes {
    /// With no `old` pixels, all have changed.
    fn between(old: &[u8], new: &[u8], flaws: &[u8], width: usize) -> Self {
        let (mut changes, mut old_rows) = (Self::default(), old.as_chunks::<4>().0.chunks(width));
        let no_flaws = vec![0; width];
        for (row, new) in new.as_chunks::<4>().0.chunks(width).enumerate() {
            let (old, flaws) = (old_rows.next().unwrap_or_default(), &flaws[row * width..][..width]);
            let differs = |column: usize| {
                flaws[column] > 0 || old.get(column).is_none_or(|&old| color_of(old) != color_of(new[column]))
            };
            let mut from = if old == new && flaws == no_flaws { width } else { 0 };
            while let Some(start) = (from..width).find(|&column| differs(column)) {
                from = (start..width).find(|&column| !differs(column)).unwrap_or(width);
                changes.colors.extend(new[start..from].iter().copied().map(color_of));
                changes.runs.push(Run { row, columns: start..from });
            }
        }
        changes
    }
}

#[cfg(test)]
pub mod tests {
    use std::io::Cursor;
    use std::time::Duration;

    use image::AnimationDecoder;
    use image::codecs::gif::GifDecoder;

    use super::*;

    pub fn flat(size: [u32; 2], red: u8, start: Ticks) -> Picture {
        Picture { size: size.into(), pixels: [red, 0, 0, 255].repeat((size[0] * size[1]) as usize), start }
    }

    /// Each frame's delay, and the red of its pixels.
    pub fn frames(gif: &[u8]) -> Vec<(Ticks, Vec<u8>)> {
        let frames = GifDecoder::new(Cursor::new(gif)).unwrap().into_frames().map(Result::unwrap);
        let delay = |frame: &image::Frame| Duration::from(frame.delay()).as_millis() as Ticks / 10;
        frames.map(|frame| (delay(&frame), frame.buffer().pixels().map(|pixel| pixel[0]).collect())).collect()
    }

    fn encoded(pictures: impl IntoIterator<Item = Picture>, end: Ticks) -> Vec<(Ticks, Vec<u8>)> {
        let mut pictures = pictures.into_iter();
        let mut encoder = Encoder::starting_with(pictures.next().unwrap()).unwrap();
        pictures.for_each(|picture| encoder.add(picture).unwrap());
        encoder.flush(end).and_then(|()| encoder.flush(end)).unwrap();
        frames(&[encoder.take_bytes().unwrap(), vec![TRAILER]].concat())
    }

    #[test]
    fn brief_pictures_give_way_and_still_ones_merge() {
        let pictures = [(1, 0), (2, 1), (3, 4), (3, 8), (4, 9)].map(|(red, start)| flat([1, 1], red, start));
        assert_eq!(encoded(pictures, 70_009), [(4, vec![2]), (5, vec![3]), (65_535, vec![4]), (4465, vec![4])]);
    }

    #[test]
    fn still_pixels_with_too_many_colours_get_better() {
        let mut pixels = flat([32, 32], 0, 0).pixels;
        fastrand::Rng::with_seed(3).fill(&mut pixels);
        let pictures = (0..100).map(|step| {
            pixels[0] = step;
            Picture { size: UVec2::splat(32), pixels: pixels.clone(), start: Ticks::from(step) * 3 }
        });
        let frames = encoded(pictures, 300);
        let errors = |reds: &[u8]| reds.iter().zip(pixels.chunks(4)).map(|(red, own)| red.abs_diff(own[0])).max();
        let (first, last) = (errors(&frames[0].1), errors(&frames[99].1));
        assert!(first > Some(20) && last < first.map(|error| error / 2), "{first:?} {last:?}");
    }

    #[test]
    fn any_changes_come_out_as_they_went_in() {
        let (mut random, mut pixels) = (fastrand::Rng::with_seed(7), flat([9, 7], 0, 0).pixels);
        let mut next = |step: u8| {
            (0..random.usize(1..40)).for_each(|_| pixels[random.usize(..63) * 4] = step);
            Picture { size: UVec2::new(9, 7), pixels: pixels.clone(), start: Ticks::from(step) * 3 }
        };
        let pictures: Vec<_> = (1..=200).map(&mut next).collect();
        let reds = |picture: &Picture| (3, picture.pixels.iter().copied().step_by(4).collect());
        let expected: Vec<(Ticks, Vec<u8>)> = pictures.iter().map(reds).collect();
        assert_eq!(encoded(pictures, 603), expected);
    }
}
