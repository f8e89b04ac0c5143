//! BMP files. Where LÖVE reads a header otherwise than the decoder would, the header is changed to say so.

use std::io::Cursor;

use ::image::codecs::bmp::BmpDecoder;
use anyhow::Result;

use super::ImageData;
use super::codec::{describe, padded, read_as_rgba};

// Where the header's fields are.
const PIXELS_OFFSET: usize = 10;
const HEADER_SIZE: usize = 14;
const WIDTH: usize = 18;
const HEIGHT: usize = 22;
const BITS: usize = 28;
const COMPRESSION: usize = 30;
const COLOR_COUNT: usize = 46;
const ALPHA_MASK: usize = 66;

// The compressions that leave rows at their full size.
const PLAIN: u32 = 0;
const MASKED: u32 = 3;

struct Header {
    start: usize,
    size: usize,
    bits: u32,
    compression: u32,
    width: u32,
    /// Negative if the top row comes first.
    height: i32,
}

fn field(file: &[u8], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*file.get(offset..)?.first_chunk()?))
}

impl Header {
    /// `None` for the short header of OS/2.
    fn read(file: &[u8]) -> Option<Self> {
        Some(Self {
            start: field(file, PIXELS_OFFSET)? as usize,
            size: field(file, HEADER_SIZE).filter(|&size| size >= 40 && file.len() > HEADER_SIZE + 40)? as usize,
            bits: field(file, BITS)? & 0xffff,
            compression: field(file, COMPRESSION)?,
            width: field(file, WIDTH)?,
            height: field(file, HEIGHT)? as i32,
        })
    }

    fn file_size(&self) -> usize {
        let row_size = (u64::from(self.width) * u64::from(self.bits)).div_ceil(32) * 4;
        let size = row_size.saturating_mul(self.height.unsigned_abs().into()).saturating_add(self.start as u64);
        if [PLAIN, MASKED].contains(&self.compression) { size.try_into().unwrap_or(usize::MAX) } else { 0 }
    }
}

pub(super) fn decode(file: &[u8]) -> Result<ImageData> {
    let read = |file: &[u8]| read_as_rgba(Box::new(BmpDecoder::new(Cursor::new(file)).map_err(describe)?));
    let Some(header) = Header::read(file).filter(|header| header.start <= file.len()) else { return read(file) };
    let mut file = padded(file, header.file_size())?;
    let mut set = |offset: usize, value: u32| file.to_mut()[offset..][..4].copy_from_slice(&value.to_le_bytes());
    let room = header.start.saturating_sub(header.size.saturating_add(HEADER_SIZE));
    if header.bits <= 8 && room > 0 {
        // The palette is all that lies between the header and the pixels.
        set(COLOR_COUNT, (room / 4).min(1 << header.bits) as u32);
    }
    let has_masks = header.size >= 108 && field(&file, ALPHA_MASK).is_some_and(|mask| mask != 0);
    if (header.bits, header.compression, has_masks) == (16, PLAIN, true) {
        file.to_mut()[COMPRESSION] = MASKED as u8;
    }
    let image = read(&file)?;
    if (header.bits, header.compression) == (32, PLAIN) {
        restore_alpha(&header, file[header.start..header.file_size()].as_chunks().0, &image);
    }
    Ok(image)
}

/// With no masks, a pixel's last byte is padding by the format's rules. Many tools keep alpha there, and LÖVE reads it
/// as alpha unless it is zero throughout.
fn restore_alpha(header: &Header, stored: &[[u8; 4]], image: &ImageData) {
    if stored.iter().any(|pixel| pixel[3] != 0) {
        let (width, mut pixels) = (image.width as usize, image.buffer.write());
        for (y, row) in pixels.as_chunks_mut::<4>().0.chunks_exact_mut(width).enumerate() {
            let y = if header.height < 0 { y } else { image.height as usize - 1 - y };
            row.iter_mut().zip(&stored[y * width..]).for_each(|(pixel, stored)| pixel[3] = stored[3]);
        }
    }
}
