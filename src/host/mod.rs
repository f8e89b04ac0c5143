//! The machine that a game runs on. Nothing above this layer knows which one that is.

pub mod screen;
pub mod thread;
pub mod time;
