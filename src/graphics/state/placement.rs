//! The coordinate system that drawing happens in.

use std::rc::Rc;

use glam::{Affine2, Mat4, Vec2, Vec4Swizzles};

use crate::math::{direction, flat_part, to_matrix};

/// A point goes through `flat`, and then through `spatial`. Keeping the two apart lets the usual
/// case stay in 2D, on the CPU and in one batch.
#[derive(Clone)]
pub struct Placement {
    flat: Affine2,
    spatial: Option<Rc<Mat4>>,
    /// About how many pixels one unit takes, for the detail of curves and smooth lines.
    pixel_scale: f32,
}

impl Placement {
    pub const IDENTITY: Self = Self { flat: Affine2::IDENTITY, spatial: None, pixel_scale: 1.0 };

    #[inline(always)]
    pub fn flat(&self) -> Affine2 {
        self.flat
    }

    #[inline]
    pub fn spatial(&self) -> Option<&Mat4> {
        self.spatial.as_deref()
    }

    #[inline]
    pub fn pixel_scale(&self) -> f32 {
        self.pixel_scale
    }

    /// The whole transform for something that is placed at `local`.
    pub fn matrix(&self, local: Affine2) -> Mat4 {
        let flat = to_matrix(self.flat * local);
        self.spatial.as_ref().map_or(flat, |spatial| **spatial * flat)
    }

    pub fn then(&self, matrix: Mat4) -> Self {
        let (flat, spatial) = match to_matrix(flat_part(matrix)) == matrix {
            true => (self.flat * flat_part(matrix), self.spatial.clone()),
            false => (Affine2::IDENTITY, Some(Rc::new(self.matrix(Affine2::IDENTITY) * matrix))),
        };
        Self { flat, spatial, ..*self }
    }

    #[inline]
    pub fn translate(&mut self, offset: Vec2) {
        self.flat.translation = self.flat.transform_point2(offset);
    }

    #[inline]
    pub fn rotate(&mut self, angle: f32) {
        let turn = direction(angle);
        self.flat *= Affine2::from_cols(turn, turn.perp(), Vec2::ZERO);
    }

    #[inline]
    pub fn scale(&mut self, scale: Vec2) {
        self.flat *= Affine2::from_scale(scale);
        self.pixel_scale *= scale.abs().element_sum() / 2.0;
    }

    pub fn shear(&mut self, shear: Vec2) {
        self.flat *= Affine2::from_cols(Vec2::new(1.0, shear.y), Vec2::new(shear.x, 1.0), Vec2::ZERO);
    }

    /// Like [`Self::then`], with the scale of pixels measured anew.
    pub fn applying(&self, matrix: Mat4) -> Self {
        let placement = self.then(matrix);
        let axes = flat_part(placement.matrix(Affine2::IDENTITY)).matrix2.transpose();
        Self { pixel_scale: (axes.x_axis.length() + axes.y_axis.length()) / 2.0, ..placement }
    }

    pub fn transform_point(&self, point: Vec2) -> Vec2 {
        flat_part(self.matrix(Affine2::IDENTITY)).transform_point2(point)
    }

    pub fn inverse_transform_point(&self, point: Vec2) -> Vec2 {
        let inverse = self.matrix(Affine2::IDENTITY).inverse();
        (inverse * point.extend(0.0).extend(1.0)).xy()
    }

    /// Whether what is drawn in the two can be in one batch.
    #[inline]
    pub fn shares_space_with(&self, other: &Self) -> bool {
        self.spatial.as_ref().map(Rc::as_ptr) == other.spatial.as_ref().map(Rc::as_ptr)
    }
}
