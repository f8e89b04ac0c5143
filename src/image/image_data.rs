//! A rectangle of pixels.

use std::ops::Range;

use anyhow::{Context, Result, ensure};

use super::pixel::Packing;
use super::{PixelFormat, Rgba};
use crate::buffer::Buffer;
use crate::named::Named;

/// The most bytes of pixels in one image: 16384 × 16384 in 8-bit RGBA.
pub(super) const MAX_IMAGE_BYTES: usize = 1 << 30;

/// Rows of pixels from the top down, with no padding. Cloning shares the pixels.
#[derive(Clone)]
pub struct ImageData {
    pub width: u32,
    pub height: u32,
    pub format: PixelFormat,
    pub buffer: Buffer,
}

/// The bytes that an image takes, unless it is too large.
pub(super) fn checked_size(width: u32, height: u32, format: PixelFormat) -> Result<usize> {
    let size = format.byte_size(width, height);
    let (name, limit) = (format.name(), MAX_IMAGE_BYTES >> 30);
    ensure!(size <= MAX_IMAGE_BYTES, "An image of {width}x{height} {name} pixels is over the limit of {limit} GiB");
    Ok(size)
}

impl ImageData {
    /// An image whose bytes are all zero.
    pub fn new(width: u32, height: u32, format: PixelFormat) -> Result<Self> {
        Ok(Self { width, height, format, buffer: Buffer::zeroed(checked_size(width, height, format)?)? })
    }

    pub fn from_bytes(width: u32, height: u32, format: PixelFormat, bytes: Vec<u8>) -> Result<Self> {
        let (size, given, name) = (checked_size(width, height, format)?, bytes.len(), format.name());
        ensure!(given == size, "An image of {width}x{height} {name} pixels takes {size} bytes, but got {given}");
        Ok(Self { width, height, format, buffer: bytes.into() })
    }

    /// A copy with pixels of its own.
    pub fn duplicate(&self) -> Self {
        Self { buffer: self.buffer.duplicate(), ..*self }
    }

    /// A copy in another format. Channels keep their values, whatever the colour space.
    pub fn converted(&self, format: PixelFormat) -> Result<Self> {
        if format == self.format {
            return Ok(self.duplicate());
        }
        let converted = Self::new(self.width, self.height, format)?;
        convert(&self.buffer.read(), self.format, &mut converted.buffer.write(), format)?;
        Ok(converted)
    }

    /// A copy of a rectangle. What lies outside this image is zero.
    pub fn cropped(&self, corner: [u32; 2], [width, height]: [u32; 2]) -> Result<Self> {
        let part = Self::new(width, height, self.format)?;
        part.paste(self, [0, 0], corner.map(|start| start as i32), [width as i32, height as i32])?;
        Ok(part)
    }

    /// `None` outside the image.
    #[inline]
    pub fn pixel(&self, x: f64, y: f64) -> Option<Rgba> {
        let bytes = self.locate(x, y)?;
        Some(Packing::of(self.format)?.read(&self.buffer.read()[bytes]))
    }

    /// `None` outside the image.
    #[inline]
    pub fn set_pixel(&self, x: f64, y: f64, color: Rgba) -> Option<()> {
        let bytes = self.locate(x, y)?;
        Packing::of(self.format)?.write(&mut self.buffer.write_part(bytes), color);
        Some(())
    }

    /// [`Self::pixel`] with no lock. Also `None` if the bytes are shared.
    #[inline(always)]
    pub fn pixel_alone(&mut self, x: f64, y: f64) -> Option<Rgba> {
        let bytes = self.locate(x, y)?;
        Some(Packing::of(self.format)?.read(&self.buffer.read_alone()?[bytes]))
    }

    /// The same for [`Self::set_pixel`].
    #[inline(always)]
    pub fn set_pixel_alone(&mut self, x: f64, y: f64, color: Rgba) -> Option<()> {
        let bytes = self.locate(x, y)?;
        Packing::of(self.format)?.write(self.buffer.write_alone(bytes)?, color);
        Some(())
    }

    #[inline(always)]
    fn locate(&self, x: f64, y: f64) -> Option<Range<usize>> {
        let inside = (0.0..self.width.into()).contains(&x) && (0.0..self.height.into()).contains(&y);
        inside.then(|| self.span(x as u32, y as u32, 1))
    }

    /// The bytes of `length` pixels in a row.
    #[inline]
    fn span(&self, x: u32, y: u32, length: u32) -> Range<usize> {
        let (first, size) = (y as usize * self.width as usize + x as usize, self.format.block_bytes());
        first * size..(first + length as usize) * size
    }

    /// Copies the rectangle of `size` at `from` in `source` to `to`, as far as both images reach.
    pub fn paste(&self, source: &Self, to: [i32; 2], from: [i32; 2], size: [i32; 2]) -> Result<()> {
        let columns = Overlap::new(to[0], self.width, from[0], source.width, size[0]);
        let rows = Overlap::new(to[1], self.height, from[1], source.height, size[1]);
        let Some((columns, rows)) = columns.zip(rows) else { return Ok(()) };
        if self.buffer.shares_block_with(&source.buffer) {
            let part = source.cropped([columns.from, rows.from], [columns.length, rows.length])?;
            return self.paste(&part, [columns.to as i32, rows.to as i32], [0, 0], size);
        }
        let row = |row| self.span(columns.to, rows.to + row, columns.length);
        let (first, end) = (row(0).start, row(rows.length - 1).end);
        // Two threads that paste in opposite directions must take the locks in the same order.
        let (pixels, mut target) = if source.buffer.address() < self.buffer.address() {
            (source.buffer.read(), self.buffer.write_part(first..end))
        } else {
            let target = self.buffer.write_part(first..end);
            (source.buffer.read(), target)
        };
        (0..rows.length).try_for_each(|index| {
            let pixels = &pixels[source.span(columns.from, rows.from + index, columns.length)];
            let target = &mut target[row(index).start - first..row(index).end - first];
            paste_row(pixels, source.format, target, self.format)
        })
    }
}

/// The part of a paste, along one axis, that lies in both images.
struct Overlap {
    to: u32,
    from: u32,
    length: u32,
}

impl Overlap {
    fn new(to: i32, target_length: u32, from: i32, source_length: u32, length: i32) -> Option<Self> {
        let [to, from, length] = [to, from, length].map(i64::from);
        let start = 0.max(-to).max(-from);
        let end = length.min(i64::from(target_length) - to).min(i64::from(source_length) - from);
        (start < end).then(|| Self {
            to: (to + start) as u32,
            from: (from + start) as u32,
            length: (end - start) as u32,
        })
    }
}

fn paste_row(source: &[u8], from: PixelFormat, target: &mut [u8], to: PixelFormat) -> Result<()> {
    match (from, to) {
        _ if from == to => target.copy_from_slice(source),
        // Between these two, LÖVE shifts each channel and does not scale it.
        (PixelFormat::Rgba8, PixelFormat::Rgba16) => {
            for (word, &byte) in target.as_chunks_mut().0.iter_mut().zip(source) {
                *word = (u16::from(byte) << 8).to_ne_bytes();
            }
        }
        (PixelFormat::Rgba16, PixelFormat::Rgba8) => {
            for (byte, &word) in target.iter_mut().zip(source.as_chunks().0) {
                *byte = (u16::from_ne_bytes(word) >> 8) as u8;
            }
        }
        _ => convert(source, from, target, to)?,
    }
    Ok(())
}

fn convert(source: &[u8], from: PixelFormat, target: &mut [u8], to: PixelFormat) -> Result<()> {
    // Every glyph comes this way.
    if (from, to) == (PixelFormat::La8, PixelFormat::Rgba8) {
        for (pixel, &[grey, alpha]) in target.as_chunks_mut().0.iter_mut().zip(source.as_chunks().0) {
            *pixel = [grey, grey, grey, alpha];
        }
        return Ok(());
    }
    let packings = Packing::of(from).zip(Packing::of(to));
    let (reader, writer) =
        packings.with_context(|| format!("Cannot convert {} pixels to {}", from.name(), to.name()))?;
    for (source, target) in source.chunks_exact(from.block_bytes()).zip(target.chunks_exact_mut(to.block_bytes())) {
        writer.write(target, reader.read(source));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paste_agrees_with_copying_pixel_by_pixel() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..500 {
            let [target, other] = [(); 2].map(|()| {
                let (width, height) = (random.u32(1..7), random.u32(1..7));
                let bytes = (0..width * height).map(|_| random.u8(..)).collect();
                ImageData::from_bytes(width, height, PixelFormat::R8, bytes).unwrap()
            });
            let source = if round % 4 == 0 { &target } else { &other };
            let [to, from, size] = [(); 3].map(|()| [random.i32(-3..7), random.i32(-3..7)]);
            let expected = target.duplicate();
            for (x, y) in (0..size[0]).flat_map(|x| (0..size[1]).map(move |y| (x, y))) {
                if let Some(color) = source.pixel((from[0] + x).into(), (from[1] + y).into()) {
                    expected.set_pixel((to[0] + x).into(), (to[1] + y).into(), color);
                }
            }
            target.paste(source, to, from, size).unwrap();
            assert_eq!(*target.buffer.read(), *expected.buffer.read(), "{to:?} {from:?} {size:?}");
        }
    }
}
