//! Textures and shaders: those that a game makes, and those that stand behind them.

mod atlas;
mod census;
mod creation;
mod placeholders;
mod quad;
mod scratch_depth;
mod shader;
mod texture;
mod transfer;

pub use atlas::Atlas;
pub use census::{Alive, Census, Counted};
pub use creation::{CanvasSettings, ImageSettings, Resources};
pub use placeholders::Placeholders;
pub use quad::{Cut, Quad};
pub use scratch_depth::{ScratchDepth, ScratchDepths};
pub use shader::{Numbers, Shader, Textures, Variable, check_sampled_as};
pub use texture::{Bound, Info, Sampling, Texture};
