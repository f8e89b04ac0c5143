//! A matrix that games build up and hand to `love.graphics`.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};

use glam::{Affine2, Mat4, Vec2, Vec4, Vec4Swizzles};

use super::direction;

/// A lock would double the cost of a call. Threads that change one at the same time get a mixture, as in LÖVE.
#[derive(Default)]
struct SharedMatrix([AtomicU64; 8]);

impl SharedMatrix {
    #[inline]
    fn get(&self) -> Mat4 {
        bytemuck::cast::<[u64; 8], _>(std::array::from_fn(|index| self.0[index].load(Relaxed)))
    }

    #[inline]
    fn set(&self, matrix: Mat4) {
        self.0.iter().zip(bytemuck::cast::<_, [u64; 8]>(matrix)).for_each(|(slot, pair)| slot.store(pair, Relaxed));
    }
}

#[derive(Default)]
pub struct Transform {
    matrix: SharedMatrix,
    inverse: SharedMatrix,
    has_inverse: AtomicBool,
}

impl Transform {
    pub fn new(matrix: Mat4) -> Self {
        let transform = Self::default();
        transform.set_matrix(matrix);
        transform
    }

    pub fn matrix(&self) -> Mat4 {
        self.matrix.get()
    }

    pub fn set_matrix(&self, matrix: Mat4) {
        self.matrix.set(matrix);
        self.has_inverse.store(false, Relaxed);
    }

    pub fn inverse(&self) -> Mat4 {
        if !self.has_inverse.load(Acquire) {
            self.inverse.set(self.matrix().inverse());
            self.has_inverse.store(true, Release);
        }
        self.inverse.get()
    }

    /// Makes `matrix` act on points before what the transform already does.
    pub fn apply(&self, matrix: Mat4) {
        self.set_matrix(self.matrix() * matrix);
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
