//! `--watch`, tried by editing the files of a running game.

mod assets;
mod classes;
mod code;
#[path = "../common/mod.rs"]
mod common;
mod errors;
mod session;
