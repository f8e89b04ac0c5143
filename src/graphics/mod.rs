//! The engine behind `love.graphics`.
//!
//! Sprites, glyphs and shapes all become [`Tile`]s in one open batch. Closing the batch records a
//! draw, and presenting hands the recorded frame to the render thread.

mod drawables;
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
#[cfg(test)]
mod tests;
mod text;
mod values;

use std::rc::Rc;

use anyhow::{Context, Result};

pub use drawables::mesh::{AttributeFormat, MAX_INDICES, Mesh};
pub use drawables::particle_system::ParticleSystem;
pub use drawables::sprite_batch::SpriteBatch;
pub use gpu::{Area, Capabilities, Paint, Sampler, Tile};
pub use kept_frame::KeptFrame;
pub use painter::clear::Clear;
pub use painter::sprites::{Cut, Quad};
pub use painter::stats::{Break, Stats};
pub use resources::creation::{CanvasSettings, ImageSettings};
pub use resources::shader::{Numbers, Shader, Variable};
pub use resources::texture::{Sampling, Texture};
pub use shapes::MAX_SEGMENTS;
pub use state::settings::{Filter, Output, Rect, State, Style};
pub use state::targets::{Target, Targets};
pub use text::{ColoredText, Font, Text, Wrapping};
pub use values::*;

use gpu::Gpu;
use painter::batch::Batch;
use recorder::Recorder;
use resources::atlas::Atlas;
use screen::Screen;
use state::placement::Placement;
use state::targets::Destination;

use crate::compat::Api;

const NO_WINDOW: &str = "love.graphics cannot function without a window!";

pub struct Graphics {
    state: State,
    placement: Placement,
    /// What each `push` saved, and whether it also added to `saved_states`.
    stack: Vec<(Placement, bool)>,
    saved_states: Vec<State>,
    /// What the drawing inside `love.graphics.stencil` does.
    stencil_write: Option<(StencilAction, u8)>,
    /// Whether that drawing leaves colours alone, as it does until a colour mask is set.
    hides_color: bool,
    gamma_correct: bool,
    default_font: Option<Rc<Font>>,
    /// Older versions differ in how they set text, add alpha and number the rows of pixels.
    pub api: Api,

    batch: Batch,
    atlas: Atlas,
    recorder: Recorder,
    destination: Destination,
    scratch_depth: Vec<state::targets::ScratchDepth>,
    placeholders: painter::programs::Placeholders,
    /// The id of the last program that drew tiles, and how it gets their corners.
    corner_supply: Option<(u64, std::sync::Arc<gpu::Supply>)>,
    outlines: shapes::Outlines,
    stroke: shapes::stroke::Stroke,
    placed_glyphs: Vec<text::PlacedGlyph>,
    stats: Stats,

    screen: Option<Screen>,
    gpu: Option<Gpu>,
}

impl Graphics {
    pub fn new() -> Self {
        Self {
            state: State::default(),
            placement: Placement::IDENTITY,
            stack: Vec::new(),
            saved_states: Vec::new(),
            stencil_write: None,
            hides_color: false,
            gamma_correct: false,
            default_font: None,
            api: Api::V11,
            batch: Batch::default(),
            atlas: Atlas::default(),
            recorder: Recorder::new(),
            destination: Destination::default(),
            scratch_depth: Vec::new(),
            placeholders: Default::default(),
            corner_supply: None,
            outlines: Default::default(),
            stroke: Default::default(),
            placed_glyphs: Vec::new(),
            stats: Stats::default(),
            screen: None,
            gpu: None,
        }
    }

    pub fn is_gamma_correct(&self) -> bool {
        self.gamma_correct
    }

    pub fn capabilities(&self) -> Result<&Capabilities> {
        Ok(&self.gpu()?.capabilities)
    }

    fn gpu(&self) -> Result<&Gpu> {
        self.gpu.as_ref().context(NO_WINDOW)
    }
}
