//! `Rasterizer`.

use std::sync::Arc;

use anyhow::Result;

use crate::font::{GlyphData, Rasterizer};
use crate::script::{Call, Class, Kind, OBJECT, Object, Table, Value};

pub static CLASS: Class = Class { name: "Rasterizer", parent: Some(&OBJECT), methods };

impl Object for Rasterizer {
    fn base_class() -> &'static Class {
        &CLASS
    }

    fn native_size(&self) -> usize {
        self.memory_size()
    }
}

fn methods(class: &Table) -> Result<()> {
    class.method("getHeight", |font: &Rasterizer, _| Ok(font.height()));
    class.method("getLineHeight", |font: &Rasterizer, _| Ok(font.line_height()));
    class.method("getAscent", |font: &Rasterizer, _| Ok(font.ascent()));
    class.method("getDescent", |font: &Rasterizer, _| Ok(font.descent()));
    class.method("getAdvance", |font: &Rasterizer, _| Ok(font.advance()));
    class.method("getGlyphCount", |font: &Rasterizer, _| Ok(font.glyph_count()));
    class.method("getGlyphData", glyph_data);
    class.method("hasGlyphs", has_glyphs);
    Ok(())
}

/// `None` for a number that is no Unicode character.
fn code_point(value: Value) -> Result<Option<char>> {
    Ok(u32::try_from(value.get::<i64>()?).ok().and_then(char::from_u32))
}

pub fn glyph_data(font: &Rasterizer, call: &Call) -> Result<Arc<GlyphData>> {
    let value = call.arg(2);
    let character = if value.kind() == Kind::String { value.get::<&str>()?.chars().next() } else { code_point(value)? };
    font.glyph(character.ok_or_else(|| value.error("a character or a Unicode code point expected"))?).map(Arc::new)
}

fn has_glyphs(font: &Rasterizer, call: &Call) -> Result<bool> {
    for value in (2..=call.len().max(2)).map(|position| call.arg(position)) {
        let found = if value.kind() == Kind::String {
            let text: &str = value.get()?;
            !text.is_empty() && text.chars().all(|character| font.has_glyph(character))
        } else {
            code_point(value)?.is_some_and(|character| font.has_glyph(character))
        };
        if !found {
            return Ok(false);
        }
    }
    Ok(true)
}
