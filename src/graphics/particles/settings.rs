//! What a game chooses about its particles.

use glam::{Vec2, Vec4};

use crate::named::named_enum;

/// The most sizes, and the most colours, that a particle goes through.
pub const MAX_STOPS: usize = 8;

named_enum! {
    #[derive(Default)]
    pub enum InsertMode("insert mode") {
        #[default]
        Top = "top",
        Bottom = "bottom",
        Random = "random",
    }
}

named_enum! {
    #[derive(Default)]
    pub enum Distribution("particle distribution") {
        #[default]
        None = "none",
        Uniform = "uniform",
        Normal = "normal",
        Ellipse = "ellipse",
        BorderEllipse = "borderellipse",
        BorderRectangle = "borderrectangle",
    }
}

/// Where around the emitter particles appear.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub distribution: Distribution,
    /// Half the width and height, or the standard deviations.
    pub reach: Vec2,
    pub angle: f32,
    /// Whether a particle's direction counts from the line through the centre and the particle.
    pub radiates: bool,
}

/// Pairs are the least and the most that a new particle gets, except for `spin`.
#[derive(Clone)]
pub struct Settings {
    pub insert_mode: InsertMode,
    pub area: Area,
    pub lifetime: [f32; 2],
    pub direction: f32,
    pub spread: f32,
    pub speed: [f32; 2],
    pub acceleration: [Vec2; 2],
    pub radial_acceleration: [f32; 2],
    pub tangential_acceleration: [f32; 2],
    pub damping: [f32; 2],
    pub rotation: [f32; 2],
    /// At the start and at the end of a particle's life.
    pub spin: [f32; 2],
    pub spin_variation: f32,
    /// Whether particles turn to face the way they move.
    pub relative_rotation: bool,
    /// Never empty.
    pub sizes: Vec<f32>,
    pub size_variation: f32,
    /// Never empty. Channels are from 0 to 1.
    pub colors: Vec<Vec4>,
    pub quad_count: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            insert_mode: InsertMode::default(),
            area: Area::default(),
            lifetime: [0.0; 2],
            direction: 0.0,
            spread: 0.0,
            speed: [0.0; 2],
            acceleration: [Vec2::ZERO; 2],
            radial_acceleration: [0.0; 2],
            tangential_acceleration: [0.0; 2],
            damping: [0.0; 2],
            rotation: [0.0; 2],
            spin: [0.0; 2],
            spin_variation: 0.0,
            relative_rotation: false,
            sizes: vec![1.0],
            size_variation: 0.0,
            colors: vec![Vec4::ONE],
            quad_count: 0,
        }
    }
}
