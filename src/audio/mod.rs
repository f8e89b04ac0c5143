//! The engine behind `love.audio`.
