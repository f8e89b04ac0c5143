//! Plain values that every part of graphics uses.

mod color;
mod modes;

pub use color::Color;
pub use modes::*;
