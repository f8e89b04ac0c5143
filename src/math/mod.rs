//! The engine behind `love.math`.

mod bezier;
mod color;
mod direction;
pub mod noise;
mod polygon;
mod random;
mod transform;

pub use bezier::BezierCurve;
pub use color::{gamma_to_linear, linear_to_gamma};
pub use direction::direction;
pub use polygon::{is_convex, triangulate};
pub use random::RandomGenerator;
pub use transform::{Transform, flat_part, to_matrix, transformation};
