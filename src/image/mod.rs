//! The engine behind `love.image`.
