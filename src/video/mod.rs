//! The engine behind `love.video`: Ogg Theora clips, and the clocks that they follow.

mod clip;
mod playhead;
mod theora;

pub use clip::Clip;
pub use playhead::Playhead;
