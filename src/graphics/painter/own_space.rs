//! Drawing for the shaders of games before 11.
//!
//! Nothing was batched then, so a vertex shader got each drawable's own coordinates and colours, with the transform in
//! the matrix and the current colour apart.

use std::mem::replace;

use glam::{Affine2, Mat4};

use crate::compat::Api;
use crate::graphics::{Break, Color, Graphics};

impl Graphics {
    #[inline(always)]
    pub(in crate::graphics) fn needs_own_space(&self) -> bool {
        self.api < Api::V11
            && self.batch.own_space.is_none()
            && self.state.shader.as_ref().is_some_and(|shader| shader.needs_own_space())
    }

    /// Gives the tiles of `draw` a batch to themselves, which the GPU places at `local` and tints.
    #[cold]
    #[inline(never)]
    pub(in crate::graphics) fn in_own_space<R>(&mut self, local: Affine2, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.placed_by(self.placement.matrix(local), draw)
    }

    pub(in crate::graphics) fn placed_by<R>(&mut self, matrix: Mat4, draw: impl FnOnce(&mut Self) -> R) -> R {
        self.close_batch(Break::Drawable);
        let (flat, color) = (replace(&mut self.placement.flat, Affine2::IDENTITY), self.state.color);
        self.batch.own_space = Some((matrix, color));
        self.set_color(Color::WHITE);
        let result = draw(self);
        self.close_batch(Break::Drawable);
        self.set_color(color);
        (self.placement.flat, self.batch.own_space) = (flat, None);
        result
    }
}
