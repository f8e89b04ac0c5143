//! Geometry that a game keeps between frames.

pub(super) mod mesh;
pub(super) mod mesh_draw;
pub(super) mod particle_system;
pub(super) mod retained;
pub(super) mod sprite_batch;
