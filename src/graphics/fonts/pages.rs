//! The textures that hold a font's glyphs. A full page stays as it is, and a larger one is added.

use anyhow::{Result, ensure};
use etagere::{AtlasAllocator, size2};

use crate::graphics::gpu::{Area, Description};
use crate::graphics::resources::{Census, Info, Sampling, Texture};
use crate::graphics::values::{Filter, MipmapMode};
use crate::image::{ImageData, PixelFormat};
use crate::memory;

/// The empty pixels around a glyph.
const PADDING: u32 = 2;

const MIN_SIDE: u32 = 128;
const USUAL_MAX_SIDE: u32 = 2048;
const MAX_SIDE: u32 = 4096;
const MAX_PAGES: usize = 64;

pub(super) struct Pages {
    pub textures: Vec<Texture>,
    space: Option<AtlasAllocator>,
    next_side: u32,
    pub filter: Filter,
    srgb: bool,
    /// How far a glyph's tile reaches into the padding, so that its edges are smooth.
    pub margin: u32,
    census: Census,
}

impl Pages {
    pub fn new(census: Census, font_height: i32, filter: Filter, srgb: bool, margin: u32) -> Self {
        // Room for about the Latin letters.
        let next_side = (font_height.clamp(0, USUAL_MAX_SIDE as i32) as u32 * 6)
            .next_power_of_two()
            .clamp(MIN_SIDE, USUAL_MAX_SIDE);
        Self { textures: Vec::new(), space: None, next_side, filter, srgb, margin, census }
    }

    /// Stores a glyph. Returns its page, and its texture coordinates with the margin.
    pub fn add(&mut self, image: &ImageData) -> Result<(u16, [f32; 4])> {
        let (width, height) = (image.width, image.height);
        // The allocator rounds heights up.
        let needed = ((width.max(height) + 2 * PADDING) * 9 / 8).next_power_of_two();
        ensure!(needed <= MAX_SIDE, "A glyph of {width}x{height} pixels is too large to draw.");
        let corner = loop {
            match self
                .space
                .as_mut()
                .and_then(|space| space.allocate(size2((width + PADDING) as i32, (height + PADDING) as i32)))
            {
                Some(place) => break place.rectangle.min,
                None => self.add_page(self.next_side.max(needed), image.format)?,
            }
        };
        let (x, y, page) = (corner.x as u32 + PADDING, corner.y as u32 + PADDING, self.textures.len() - 1);
        let texture = &self.textures[page];
        texture.patch(Area { x, y, width, height }, &image.converted(PixelFormat::Rgba8)?.buffer.read());
        // LÖVE rounds these down to 16 bits, which decides the texel for text at half-pixel positions.
        let coordinate =
            |pixels: u32| (f64::from(pixels) / f64::from(texture.size().x) * 65535.0).floor() as f32 / 65535.0;
        let margin = self.margin;
        Ok((page as u16, [x - margin, y - margin, x + width + margin, y + height + margin].map(coordinate)))
    }

    fn add_page(&mut self, side: u32, glyph_format: PixelFormat) -> Result<()> {
        ensure!(
            self.textures.len() < MAX_PAGES,
            "The Font has too many large glyphs in use: they fill {MAX_PAGES} textures."
        );
        // Filtering mixes this into the glyphs' edges, so for plain glyphs with a margin it must not be black.
        let empty = if glyph_format == PixelFormat::La8 && self.margin > 0 { [255, 255, 255, 0] } else { [0_u8; 4] };
        let (size, format) = ([side; 2], PixelFormat::Rgba8);
        let info = Info {
            description: Description::flat(size, format, self.srgb),
            format,
            size,
            readable: true,
            mipmaps: MipmapMode::None,
        };
        memory::note_growth(info.description.byte_size());
        self.textures.push(Texture::new(
            &self.census,
            false,
            info,
            Sampling::clamped(self.filter),
            Some(empty.repeat((side * side) as usize).into()),
        ));
        self.space = Some(AtlasAllocator::new(size2((side - PADDING) as i32, (side - PADDING) as i32)));
        self.next_side = (side * 2).min(USUAL_MAX_SIDE);
        Ok(())
    }
}
