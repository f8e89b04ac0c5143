//! TGA files, as loosely as LÖVE reads them: a pixel's size alone tells its channels, and rows never run leftwards.

use anyhow::{Context, Result, ensure};

use super::codec::padded;
use super::image_data::checked_size;
use super::{ImageData, PixelFormat};

const HEADER_SIZE: usize = 18;
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// TGA has no signature. These are its colour map flag, image types and pixel sizes.
pub(super) fn recognises(file: &[u8]) -> bool {
    matches!(file, [_, 0 | 1, 2 | 3 | 10 | 11, ..] | [_, 1, 1 | 9, ..])
        && matches!(file.get(16), Some(8 | 15 | 16 | 24 | 32))
}

pub(super) fn decode(file: &[u8]) -> Result<ImageData> {
    let header: &[u8; HEADER_SIZE] = file.first_chunk().context("the file is cut off")?;
    let field = |offset: usize| usize::from(u16::from_le_bytes([header[offset], header[offset + 1]]));
    let (width, height, pixel_size) = (field(12), field(14), usize::from(header[16].div_ceil(8)));
    ensure!(checked_size(width as u32, height as u32, PixelFormat::Rgba8)? > 0, "the image has no pixels");
    let (is_mapped, is_grey, is_packed) = (header[2] & 3 == 1, header[2] & 3 == 3, header[2] & 8 != 0);

    let entry_size = usize::from(header[1] * header[7].div_ceil(8));
    let rest = file.get(HEADER_SIZE + usize::from(header[0])..).unwrap_or_default();
    let (palette, rest) = rest.split_at_checked(field(5) * entry_size).context("the file is cut off")?;
    let palette: Vec<_> = palette.chunks_exact(entry_size.max(1)).map(|entry| color(entry, false)).collect();
    let size = width * height * pixel_size;
    let unpacked = is_packed.then(|| unpack(rest, pixel_size, size));
    let stored = padded(unpacked.as_deref().unwrap_or(rest), size)?;

    let mut pixels = Vec::with_capacity(width * height);
    for y in 0..height {
        let y = if header[17] & 0x20 == 0 { height - 1 - y } else { y };
        let row = stored[y * width * pixel_size..][..width * pixel_size].chunks_exact(pixel_size);
        if is_mapped {
            let index = |pixel: &[u8]| pixel.iter().rfold(0, |high, &low| high << 8 | usize::from(low));
            let entry = |pixel| palette.get(index(pixel).wrapping_sub(field(3))).or(palette.first());
            pixels.extend(row.map(|pixel| entry(pixel).copied().unwrap_or(BLACK)));
        } else {
            pixels.extend(row.map(|pixel| color(pixel, is_grey)));
        }
    }
    ImageData::from_bytes(width as u32, height as u32, PixelFormat::Rgba8, pixels.into_flattened())
}

/// Undoes run-length coding, up to `size` bytes or the end of the file.
fn unpack(mut packed: &[u8], pixel_size: usize, size: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while bytes.len() < size
        && let [code, rest @ ..] = packed
    {
        let count = usize::from(code & 0x7f) + 1;
        let (pixels, repeats) = if code & 0x80 == 0 { (count, 1) } else { (1, count) };
        let run;
        (run, packed) = rest.split_at(rest.len().min(pixels * pixel_size));
        (0..repeats).for_each(|_| bytes.extend_from_slice(run));
    }
    bytes
}

#[inline]
fn color(pixel: &[u8], is_grey: bool) -> [u8; 4] {
    match *pixel {
        [grey] => [grey, grey, grey, 255],
        [grey, alpha] if is_grey => [grey, grey, grey, alpha],
        [low, high] => {
            let channel = |shift: u16| ((u16::from_le_bytes([low, high]) >> shift & 31) * 255 / 31) as u8;
            [channel(10), channel(5), channel(0), 255]
        }
        [blue, green, red] => [red, green, blue, 255],
        [blue, green, red, alpha] => [red, green, blue, alpha],
        _ => BLACK,
    }
}
