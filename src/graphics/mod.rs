//! The engine behind `love.graphics`.

mod screen;

pub use screen::{NativeWindow, ScreenMode};
