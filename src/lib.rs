//! A 2D game runtime, scripted in Lua, with LÖVE's API.
//!
//! The product is the `runtime` executable; [`main`] is the whole Rust interface.

#![warn(clippy::disallowed_methods)]

mod api;
mod app;
mod buffer;
mod cli;
mod context;
mod memory;
mod named;
mod ogg;
mod script;
mod services;

mod audio;

mod compat;

mod data;

mod filesystem;

mod font;

mod graphics;

#[allow(clippy::disallowed_methods)]
mod host;

mod image;

mod input;

mod math;

mod net;

mod physics;

mod sound;

mod thread;

mod timer;

mod tools;

mod video;

mod window;

pub use cli::main;
