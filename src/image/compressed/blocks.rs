//! Decompression, for the images that a GPU would refuse as they are.

use astc_decode::{Footprint, astc_decode_block};
use texture2ddecoder::{decode_etc2_a8_block, decode_etc2_rgb_block, decode_etc2_rgba1_block, decode_etc2_rgba8_block};

use crate::image::{ImageData, PixelFormat};
use crate::named::Named;

/// Reads one block, and writes its RGBA rows that many bytes apart.
type BlockDecoder = Box<dyn Fn(&[u8], &mut [u8], usize)>;

impl PixelFormat {
    pub fn can_be_decompressed(self) -> bool {
        self.block_decoder().is_some()
    }

    fn block_decoder(self) -> Option<BlockDecoder> {
        Some(match self {
            Self::Dxt1 => Box::new(bcdec_rs::bc1),
            Self::Dxt3 => Box::new(bcdec_rs::bc2),
            Self::Dxt5 => Box::new(bcdec_rs::bc3),
            Self::Bc7 => Box::new(bcdec_rs::bc7),
            Self::Etc1 | Self::Etc2Rgb => etc(decode_etc2_rgb_block),
            Self::Etc2Rgba1 => etc(decode_etc2_rgba1_block),
            Self::Etc2Rgba => etc(decode_etc2_with_alpha),
            _ if self.name().starts_with("ASTC") => astc(self.block_size()),
            _ => return None,
        })
    }
}

fn etc(decode: fn(&[u8], &mut [u32])) -> BlockDecoder {
    Box::new(move |block, rows, pitch| {
        let mut pixels = [0; 16];
        decode(block, &mut pixels);
        for (index, [blue, green, red, alpha]) in pixels.map(u32::to_le_bytes).into_iter().enumerate() {
            rows[index / 4 * pitch + index % 4 * 4..][..4].copy_from_slice(&[red, green, blue, alpha]);
        }
    })
}

/// The library keeps the 48 bits of alpha in a `usize`, which in a browser has room only for the right half of a block.
/// So the left half is decoded again in that place.
fn decode_etc2_with_alpha(block: &[u8], pixels: &mut [u32]) {
    decode_etc2_rgba8_block(block, pixels);
    let mut moved: [u32; 16] = std::array::from_fn(|index| pixels[index & !2]);
    decode_etc2_a8_block(&[block[0], block[1], 0, 0, 0, block[2], block[3], block[4]], &mut moved);
    for (row, moved) in pixels.chunks_exact_mut(4).zip(moved.chunks_exact(4)) {
        row[..2].copy_from_slice(&moved[2..]);
    }
}

/// A block that breaks the format's rules is magenta, as on a GPU.
fn astc([width, height]: [u32; 2]) -> BlockDecoder {
    Box::new(move |block, rows, pitch| {
        let write = |x, y, pixel: [u8; 4]| rows[y as usize * pitch + x as usize * 4..][..4].copy_from_slice(&pixel);
        astc_decode_block(block.try_into().expect("it has 16 bytes"), Footprint::new(width, height), write);
    })
}

impl ImageData {
    /// The pixels as RGBA8, if there is a decoder for their format.
    pub fn decompressed(&self) -> Option<Self> {
        let (decode, block_bytes) = (self.format.block_decoder()?, self.format.block_bytes());
        let [block_width, block_height] = self.format.block_size().map(|side| side as usize);
        let (width, height, blocks) = (self.width as usize, self.height as usize, self.buffer.read());
        let columns = width.div_ceil(block_width);
        let pitch = columns * block_width * 4;
        let (mut strip, mut pixels) = (vec![0; pitch * block_height], Vec::with_capacity(width * height * 4));
        for (row, top) in blocks.chunks_exact(columns * block_bytes).zip((0..height).step_by(block_height)) {
            for (column, block) in row.chunks_exact(block_bytes).enumerate() {
                decode(block, &mut strip[column * block_width * 4..], pitch);
            }
            strip.chunks_exact(pitch).take(height - top).for_each(|line| pixels.extend(&line[..width * 4]));
        }
        Some(Self { format: PixelFormat::Rgba8, buffer: pixels.into(), ..*self })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_are_decompressed() {
        let mut random = fastrand::Rng::with_seed(2);
        for format in PixelFormat::all().filter(|format| format.can_be_decompressed()) {
            let bytes: Vec<_> = (0..format.byte_size(701, 499)).map(|_| random.u8(..)).collect();
            let image = ImageData { width: 701, height: 499, format, buffer: bytes.into() };
            assert_eq!(image.decompressed().unwrap().buffer.len(), 701 * 499 * 4);
        }
    }
}
