//! Parts of a texture.

use std::cell::Cell;

use anyhow::{Result, ensure};
use glam::Vec2;

use super::Texture;
use crate::graphics::shader::TextureKind;

/// The part of a texture that a sprite shows.
#[derive(Clone, Copy)]
pub struct Cut {
    pub size: Vec2,
    pub uv: [f32; 4],
    /// Counted from 0. Only array textures have layers.
    pub layer: i32,
}

pub struct Quad {
    cut: Cell<Cut>,
    /// The rectangle, then the size of the texture that it is meant for.
    viewport: Cell<([f64; 4], [f64; 2])>,
}

impl Quad {
    pub fn new(viewport: [f64; 4], texture_size: [f64; 2], layer: i32) -> Self {
        let quad = Self { cut: Cell::new(Cut { size: Vec2::ZERO, uv: [0.0; 4], layer }), viewport: Cell::default() };
        quad.set_viewport(viewport, texture_size);
        quad
    }

    #[inline]
    pub fn cut(&self) -> Cut {
        self.cut.get()
    }

    pub fn viewport(&self) -> ([f64; 4], [f64; 2]) {
        self.viewport.get()
    }

    pub fn set_viewport(&self, viewport @ [x, y, width, height]: [f64; 4], texture_size @ [across, down]: [f64; 2]) {
        let uv = [x / across, y / down, (x + width) / across, (y + height) / down].map(|part| part as f32);
        self.cut.set(Cut { size: Vec2::new(width as f32, height as f32), uv, ..self.cut() });
        self.viewport.set((viewport, texture_size));
    }

    pub fn set_layer(&self, layer: i32) {
        self.cut.set(Cut { layer, ..self.cut() });
    }
}

impl Texture {
    #[inline]
    pub fn whole(&self) -> Cut {
        Cut { size: self.size(), uv: [0.0, 0.0, 1.0, 1.0], layer: 0 }
    }

    /// The layer that `cut` shows.
    #[inline]
    pub fn layer_of(&self, cut: Cut) -> Result<u16> {
        if cut.layer == 0 || self.kind() != TextureKind::Array {
            return Ok(0);
        }
        let layers = self.info().description.slices;
        ensure!(
            (cut.layer as u32) < layers,
            "Invalid layer: {} (Texture has {layers} layers)",
            i64::from(cut.layer) + 1
        );
        Ok(cut.layer as u16)
    }
}
