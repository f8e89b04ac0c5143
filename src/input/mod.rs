//! The engine behind `love.input`.
