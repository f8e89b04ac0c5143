//! The engine behind `love.graphics`.
//!
//! Sprites, glyphs and shapes all become [`Tile`]s in one open batch. Closing the batch records a
//! draw, and presenting hands the recorded frame to the render thread.

mod atlas;
mod batch;
mod clear;
mod color;
mod creation;
mod gpu;
mod kept_frame;
mod mesh;
mod mesh_draw;
mod modes;
mod own_space;
mod particle_system;
pub mod particles;
mod placement;
mod programs;
mod recorder;
mod retained;
mod screen;
pub mod shader;
mod shader_values;
mod shapes;
mod sprite_batch;
mod sprites;
mod state;
mod stats;
mod stroke;
mod targets;
#[cfg(test)]
mod tests;
mod text;
mod texture;

use std::rc::Rc;

use anyhow::{Context, Result};

pub use clear::Clear;
pub use color::Color;
pub use creation::{CanvasSettings, ImageSettings};
pub use gpu::{Area, Capabilities, Paint, Sampler, Tile};
pub use kept_frame::KeptFrame;
pub use mesh::{AttributeFormat, MAX_INDICES, Mesh};
pub use modes::*;
pub use particle_system::ParticleSystem;
pub use shader_values::{Numbers, Shader, Variable};
pub use shapes::MAX_SEGMENTS;
pub use sprite_batch::SpriteBatch;
pub use sprites::{Cut, Quad};
pub use state::{Filter, Output, Rect, State, Style};
pub use stats::{Break, Stats};
pub use targets::{Target, Targets};
pub use text::{ColoredText, Font, Text, Wrapping};
pub use texture::{Sampling, Texture};

use atlas::Atlas;
use batch::Batch;
use gpu::Gpu;
use placement::Placement;
use recorder::Recorder;
use screen::Screen;
use targets::Destination;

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
    scratch_depth: Vec<targets::ScratchDepth>,
    placeholders: programs::Placeholders,
    /// The id of the last program that drew tiles, and how it gets their corners.
    corner_supply: Option<(u64, std::sync::Arc<gpu::Supply>)>,
    outlines: shapes::Outlines,
    stroke: stroke::Stroke,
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
