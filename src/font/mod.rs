//! Turning the characters of a font into small pictures.

mod bmfont;
mod png_glyph;
mod rasterizer;
mod sheet;
mod truetype;

pub use bmfont::is_bmfont;
pub use rasterizer::{DEFAULT_SIZE, GlyphData, Rasterizer};
pub use truetype::Hinting;
