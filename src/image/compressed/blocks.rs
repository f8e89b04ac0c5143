//! Decompression, for the images that a GPU would refuse as they are.

use crate::image::{ImageData, PixelFormat};

/// Reads one 4x4 block, and writes its RGBA rows that many bytes apart.
type BlockDecoder = fn(&[u8], &mut [u8], usize);

impl ImageData {
    /// The pixels as RGBA8, if they are in DXT or BC7.
    pub fn decompressed(&self) -> Option<Self> {
        let decode: BlockDecoder = match self.format {
            PixelFormat::Dxt1 => bcdec_rs::bc1,
            PixelFormat::Dxt3 => bcdec_rs::bc2,
            PixelFormat::Dxt5 => bcdec_rs::bc3,
            PixelFormat::Bc7 => bcdec_rs::bc7,
            _ => return None,
        };
        let (width, height) = (self.width as usize, self.height as usize);
        let (columns, blocks) = (width.div_ceil(4), self.buffer.read());
        let (mut strip, mut pixels) = (vec![0; columns * 64], Vec::with_capacity(width * height * 4));
        for (row, top) in blocks.chunks_exact(columns * self.format.block_bytes()).zip((0..height).step_by(4)) {
            for (column, block) in row.chunks_exact(self.format.block_bytes()).enumerate() {
                decode(block, &mut strip[column * 16..], columns * 16);
            }
            strip.chunks_exact(columns * 16).take(height - top).for_each(|line| pixels.extend(&line[..width * 4]));
        }
        Some(Self { format: PixelFormat::Rgba8, buffer: pixels.into(), ..*self })
    }
}
