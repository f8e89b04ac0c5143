//! The engine behind `love.window`.
