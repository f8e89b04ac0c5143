//! Plain values that every part of graphics uses.

mod color;
mod modes;
mod rect;

pub use color::Color;
pub use modes::*;
pub use rect::Rect;
