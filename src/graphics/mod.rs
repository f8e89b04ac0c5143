//! The engine behind `love.graphics`.
//!
//! Sprites, glyphs and shapes all become [`Tile`]s in one open batch. Closing the batch records a
//! draw, and presenting hands the recorded frame to the render thread.
//! docs/architecture.md has the order of the parts.

mod drawables;
mod engine;
mod fonts;
mod gpu;
mod kept_frame;
mod painter;
pub mod particles;
mod recorder;
mod resources;
mod screen;
pub mod shader;
mod shapes;
mod state;
mod text;
mod values;

pub use drawables::{Attached, AttributeKey, MAX_INDICES, Mesh, ParticleSystem, SpriteBatch, Text};
pub use engine::{Graphics, Groups};
pub use fonts::{ColoredText, Font, Wrapping};
pub use gpu::{Capabilities, Readback, Tile, Wishes};
pub use kept_frame::{KeptFrame, ScreenCopy};
pub use painter::{Break, Clear, Stats};
pub use resources::{
    BufferLayout, BufferType, Component, Cut, GraphicsBuffer, Label, MAX_ATTRIBUTES, Member, Numbers, PixelRead, Quad,
    Region, Sampling, Sent, Shader, Texture, TextureSettings, Variable, ViewSettings,
};
pub use shapes::{MAX_SEGMENTS, Shapes};
pub use state::{Output, Placement, Settings, Style, Target, Targets};
pub use values::*;
