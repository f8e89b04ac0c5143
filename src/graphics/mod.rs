//! The engine behind `love.graphics`.

mod screen;
pub mod shader;

pub use screen::{NativeWindow, ScreenMode};
