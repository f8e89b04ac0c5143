//! Textures that stay compressed on the GPU, and the container files they come in.

mod blocks;
mod containers;
pub(super) mod dds;

use anyhow::{Context, Result, ensure};

use super::image_data::checked_size;
use super::{ImageData, PixelFormat};
use crate::buffer::Buffer;
use crate::filesystem::FileData;

pub struct CompressedImageData {
    pub format: PixelFormat,
    pub srgb: bool,
    /// The mipmap levels, largest first. There is at least one, and each is a view of `buffer`.
    pub levels: Vec<ImageData>,
    pub buffer: Buffer,
}

/// What a container's header says about its texture.
struct Layout {
    format: PixelFormat,
    srgb: bool,
    size: [u32; 2],
    level_count: u32,
    /// Where in the file the first level starts.
    start: usize,
    /// The bytes that come before each level's own.
    level_prefix: usize,
}

type HeaderReader = fn(&[u8]) -> Result<Layout>;

fn header_reader(bytes: &[u8]) -> Option<HeaderReader> {
    if bytes.starts_with(dds::MAGIC) {
        let is_compressed = dds::layout(bytes).is_ok_and(|layout| layout.format.is_compressed());
        return is_compressed.then_some(dds::layout);
    }
    containers::header_reader(bytes)
}

pub fn is_compressed(bytes: &[u8]) -> bool {
    header_reader(bytes).is_some()
}

pub fn decode_compressed(file: &FileData) -> Result<CompressedImageData> {
    parse(&file.buffer.read()).with_context(|| format!("Could not parse compressed data in '{}'", file.name))
}

fn parse(bytes: &[u8]) -> Result<CompressedImageData> {
    let read_header = header_reader(bytes).context("it is not a compressed DDS, KTX, PKM, ASTC or PVR texture")?;
    read_header(bytes)?.read_levels(bytes)
}

impl Layout {
    fn read_levels(&self, file: &[u8]) -> Result<CompressedImageData> {
        let ([width, height], count) = (self.size, self.level_count.max(1));
        ensure!(checked_size(width, height, self.format)? > 0 && width.min(height) > 0, "the image has no pixels");
        ensure!(count - 1 <= width.max(height).ilog2(), "a {width}x{height} image cannot have {count} mipmap levels");
        let sizes = (0..count).map(|level| self.size.map(|side| (side >> level).max(1)));
        let (mut position, mut blocks) = (self.start, Vec::new());
        for [width, height] in sizes.clone() {
            let length = self.format.byte_size(width, height);
            let level = file.get(position + self.level_prefix..).and_then(|rest| rest.get(..length));
            blocks.extend_from_slice(level.context("the file is cut off")?);
            position += self.level_prefix + length;
        }
        Ok(CompressedImageData::new(self.format, self.srgb, sizes, blocks.into()))
    }
}

impl CompressedImageData {
    /// `buffer` holds levels of the given sizes, one after the other.
    fn new(format: PixelFormat, srgb: bool, sizes: impl Iterator<Item = [u32; 2]>, buffer: Buffer) -> Self {
        let mut offset = 0;
        let levels = sizes.map(|[width, height]| {
            let buffer = buffer.view(offset, format.byte_size(width, height)).expect("the buffer holds every level");
            offset += buffer.len();
            ImageData { width, height, format, buffer }
        });
        Self { format, srgb, levels: levels.collect(), buffer }
    }

    /// A copy with bytes of its own.
    pub fn duplicate(&self) -> Self {
        let sizes = self.levels.iter().map(|level| [level.width, level.height]);
        Self::new(self.format, self.srgb, sizes, self.buffer.duplicate())
    }
}
