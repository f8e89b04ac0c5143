//! The engine behind `love.math`.
