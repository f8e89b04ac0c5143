//! `GlyphData`.

use std::sync::Arc;

use anyhow::Result;

use crate::api::data::DATA;
use crate::buffer::Buffer;
use crate::font::GlyphData;
use crate::script::{Class, Object, Table};

pub static CLASS: Class = Class { name: "GlyphData", parent: Some(&DATA), methods };

impl Object for GlyphData {
    fn base_class() -> &'static Class {
        &CLASS
    }

    fn buffer(&self) -> Option<&Buffer> {
        Some(&self.image.buffer)
    }
}

fn methods(class: &Table) -> Result<()> {
    class.method("clone", |glyph: &GlyphData, _| Ok(Arc::new(GlyphData { image: glyph.image.duplicate(), ..*glyph })));
    class.method("getGlyph", |glyph: &GlyphData, _| Ok(u32::from(glyph.character)));
    class.method("getGlyphString", |glyph: &GlyphData, _| Ok(glyph.character.to_string()));
    class.method("getFormat", |glyph: &GlyphData, _| Ok(glyph.image.format));
    class.method("getWidth", |glyph: &GlyphData, _| Ok(glyph.image.width));
    class.method("getHeight", |glyph: &GlyphData, _| Ok(glyph.image.height));
    class.method("getDimensions", |glyph: &GlyphData, _| Ok([glyph.image.width, glyph.image.height]));
    class.method("getAdvance", |glyph: &GlyphData, _| Ok(glyph.advance));
    class.method("getBearing", |glyph: &GlyphData, _| Ok(glyph.bearing));
    class.method("getBoundingBox", |glyph: &GlyphData, _| {
        // As in LÖVE, the box's height is the part above the baseline less the part below it.
        let [left, above] = glyph.bearing.map(i64::from);
        let below = i64::from(glyph.image.height) - above;
        Ok((left, below, glyph.image.width, above - below))
    });
    Ok(())
}
