//! The engine behind `love.sound`: decoding files, and blocks of samples.

mod data;
mod decoder;
mod format;
mod recorded;
mod tracker;

pub use data::SoundData;
pub use decoder::Decoder;
pub use format::Format;
