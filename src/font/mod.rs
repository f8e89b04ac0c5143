//! The engine behind `love.font`.
