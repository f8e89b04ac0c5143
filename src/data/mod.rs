//! The engine behind `love.data`.
