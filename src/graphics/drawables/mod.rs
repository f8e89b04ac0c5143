//! Geometry that a game keeps between frames.

mod mesh;
mod mesh_draw;
mod particle_system;
mod retained;
mod sprite_batch;

pub use mesh::{AttributeFormat, MAX_INDICES, Mesh};
pub use particle_system::ParticleSystem;
pub use sprite_batch::SpriteBatch;
