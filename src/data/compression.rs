//! The compressed formats that LÖVE reads and writes.

use std::io::Read;

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::bufread::{DeflateDecoder, DeflateEncoder, GzDecoder, GzEncoder, ZlibDecoder, ZlibEncoder};

use crate::buffer;
use crate::named::{Named, named_enum};

/// The most bytes that data may decompress to, and so the most that can be compressed.
const MAX_SIZE: usize = 512 << 20;
const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

named_enum! {
    pub enum Format("compressed data format") { Lz4 = "lz4", Zlib = "zlib", Gzip = "gzip", Deflate = "deflate" }
}

impl Format {
    /// `level` runs from 0 to 9, and is the default if negative. LZ4 has only one.
    pub fn compress(self, bytes: &[u8], level: i32) -> Result<Vec<u8>> {
        check_size(bytes.len())?;
        let level = u32::try_from(level).map_or(Compression::default(), |level| Compression::new(level.min(9)));
        let mut compressed = Vec::new();
        match self {
            Self::Lz4 => return Ok(lz4_flex::compress_prepend_size(bytes)),
            Self::Zlib => ZlibEncoder::new(bytes, level).read_to_end(&mut compressed),
            Self::Gzip => GzEncoder::new(bytes, level).read_to_end(&mut compressed),
            Self::Deflate => DeflateEncoder::new(bytes, level).read_to_end(&mut compressed),
        }?;
        Ok(compressed)
    }

    pub fn decompress(self, compressed: &[u8]) -> Result<Vec<u8>> {
        let bytes = match self {
            Self::Lz4 => expand_lz4(compressed),
            // As in LÖVE, either name reads both headers.
            Self::Zlib | Self::Gzip if compressed.starts_with(GZIP_MAGIC) => inflate(GzDecoder::new(compressed)),
            Self::Zlib | Self::Gzip => inflate(ZlibDecoder::new(compressed)),
            Self::Deflate => inflate(DeflateDecoder::new(compressed)),
        };
        bytes.with_context(|| format!("Could not decompress {}-compressed data", self.name()))
    }
}

fn check_size(size: usize) -> Result<()> {
    ensure!(size <= MAX_SIZE, "Uncompressed data is limited to {} MiB", MAX_SIZE >> 20);
    Ok(())
}

fn expand_lz4(compressed: &[u8]) -> Result<Vec<u8>> {
    // One byte of input makes at most this many, so a wrong header cannot claim much memory.
    const MAX_RATIO: usize = 255;
    let (size, block) = lz4_flex::block::uncompressed_size(compressed)?;
    let size = size.min(block.len().saturating_mul(MAX_RATIO));
    check_size(size)?;
    let mut bytes = buffer::reserve(size)?;
    bytes.resize(size, 0);
    let written = lz4_flex::decompress_into(block, &mut bytes)?;
    bytes.truncate(written);
    Ok(bytes)
}

fn inflate(decoder: impl Read) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    check_size(decoder.take(MAX_SIZE as u64 + 1).read_to_end(&mut bytes)?)?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample(random: &mut fastrand::Rng) -> Vec<u8> {
        let variety = random.u8(1..);
        (0..random.usize(..3000)).map(|_| random.u8(..variety)).collect()
    }

    #[test]
    fn every_format_and_level_round_trips() {
        let mut random = fastrand::Rng::with_seed(3);
        for format in Format::all() {
            for level in -1..=10 {
                for bytes in [Vec::new(), vec![0; 100_000], sample(&mut random)] {
                    assert_eq!(format.decompress(&format.compress(&bytes, level).unwrap()).unwrap(), bytes);
                }
            }
        }
    }

    #[test]
    fn a_cut_off_stream_is_an_error() {
        let mut random = fastrand::Rng::with_seed(4);
        for format in [Format::Zlib, Format::Gzip, Format::Deflate] {
            let compressed = format.compress(&sample(&mut random), -1).unwrap();
            for length in [0, 1, compressed.len() / 2, compressed.len() - 1] {
                assert!(format.decompress(&compressed[..length]).is_err(), "{format:?} cut to {length}");
            }
        }
    }

    #[test]
    fn output_beyond_the_limit_is_refused() {
        let mut lz4 = vec![0xff; 4 << 20];
        lz4[3] = 0x7f;
        assert!(format!("{:#}", Format::Lz4.decompress(&lz4).unwrap_err()).contains("limited to 512 MiB"));
        assert!(inflate(std::io::repeat(0)).unwrap_err().to_string().contains("limited to 512 MiB"));
    }
}
