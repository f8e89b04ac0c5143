//! PNG files. The decoder sees only the chunks that make up the picture, so no other can stop it.

use std::io::Cursor;

use ::image::Limits;
use ::image::codecs::png::PngDecoder;
use anyhow::Result;

use super::ImageData;
use super::codec::{describe, read_as_rgba};

const SIGNATURE_SIZE: usize = 8;
/// A chunk's length and type come before its data, and a checksum after it.
const FRAMING_SIZE: usize = 12;

pub(super) fn decode(file: &[u8]) -> Result<ImageData> {
    read_as_rgba(Box::new(PngDecoder::with_limits(Cursor::new(essentials(file)), Limits::default()).map_err(describe)?))
}

/// The file's header, palette, transparency and pixels, in that order.
fn essentials(file: &[u8]) -> Vec<u8> {
    let (signature, mut rest) = file.split_at(file.len().min(SIGNATURE_SIZE));
    let (mut header, mut palette, mut transparency, mut pixels) = (None, None, None, Vec::new());
    while let Some((&size, after_size)) = rest.split_first_chunk() {
        let (size, chunk) = (u32::from_be_bytes(size) as usize, rest);
        rest = rest.get(size.saturating_add(FRAMING_SIZE)..).unwrap_or_default();
        let chunk = &chunk[..chunk.len() - rest.len()];
        match after_size.first_chunk() {
            Some(b"IHDR") => header = header.or(Some(chunk)),
            Some(b"PLTE") => palette = after_size[4..].get(..size - size % 3).map(|colors| png_chunk(b"PLTE", colors)),
            Some(b"tRNS") => transparency = Some(chunk),
            Some(b"IDAT") => pixels.push(chunk),
            Some(b"IEND") => break,
            _ => {}
        }
    }
    let end = png_chunk(b"IEND", &[]);
    let start = [Some(signature), header, palette.as_deref(), transparency].into_iter().flatten();
    start.chain(pixels).chain([&end[..]]).collect::<Vec<_>>().concat()
}

pub fn png_chunk(kind: &[u8], data: &[u8]) -> Vec<u8> {
    let mut checksum = flate2::Crc::new();
    checksum.update(kind);
    checksum.update(data);
    [&(data.len() as u32).to_be_bytes(), kind, data, &checksum.sum().to_be_bytes()].concat()
}
