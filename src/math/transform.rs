//! A matrix that games build up and hand to `love.graphics`.

use glam::{Affine2, Mat4, Vec2, Vec4, Vec4Swizzles};
use parking_lot::Mutex;

use super::direction;

/// The matrix, and its inverse once that has been asked for.
pub struct Transform(Mutex<(Mat4, Option<Mat4>)>);

impl Transform {
    pub fn new(matrix: Mat4) -> Self {
        Self(Mutex::new((matrix, None)))
    }

    pub fn matrix(&self) -> Mat4 {
        self.0.lock().0
    }

    pub fn set_matrix(&self, matrix: Mat4) {
        *self.0.lock() = (matrix, None);
    }

    pub fn inverse(&self) -> Mat4 {
        let (matrix, inverse) = &mut *self.0.lock();
        *inverse.get_or_insert_with(|| matrix.inverse())
    }

    /// Makes `matrix` act on points before what the transform already does.
    pub fn apply(&self, matrix: Mat4) {
        let mut both = self.0.lock();
        *both = (both.0 * matrix, None);
    }

    pub fn transform_point(&self, point: Vec2) -> Vec2 {
        project(self.matrix(), point)
    }

    pub fn inverse_transform_point(&self, point: Vec2) -> Vec2 {
        project(self.inverse(), point)
    }

    /// Whether the matrix leaves z and w alone.
    pub fn is_affine_2d(&self) -> bool {
        let matrix = self.matrix();
        let is_near = |a: Vec4, b| a.abs_diff_eq(b, 1e-5);
        is_near(matrix.row(2), Vec4::Z) && is_near(matrix.row(3), Vec4::W) && is_near(matrix.z_axis, Vec4::Z)
    }
}

fn project(matrix: Mat4, point: Vec2) -> Vec2 {
    (matrix.x_axis * point.x + matrix.y_axis * point.y + matrix.w_axis).truncate().truncate()
}

pub fn to_matrix(flat: Affine2) -> Mat4 {
    let axis = |axis: Vec2, w| axis.extend(0.0).extend(w);
    Mat4::from_cols(axis(flat.x_axis, 0.0), axis(flat.y_axis, 0.0), Vec4::Z, axis(flat.translation, 1.0))
}

/// What a matrix does to x and y in the plane z = 0.
pub fn flat_part(matrix: Mat4) -> Affine2 {
    Affine2::from_cols(matrix.x_axis.xy(), matrix.y_axis.xy(), matrix.w_axis.xy())
}

/// Moves `origin` to zero, then shears, scales, rotates and moves to `position`.
#[inline(always)]
pub fn transformation(position: Vec2, angle: f32, scale: Vec2, origin: Vec2, shear: Vec2) -> Affine2 {
    let turn = if angle == 0.0 { Vec2::X } else { direction(angle) };
    let x_axis = turn * scale.x + turn.perp() * shear.y * scale.y;
    let y_axis = turn * shear.x * scale.x + turn.perp() * scale.y;
    Affine2::from_cols(x_axis, y_axis, position - x_axis * origin.x - y_axis * origin.y)
}
