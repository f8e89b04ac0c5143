//! The engine behind `love.filesystem`.
