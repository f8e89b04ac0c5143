//! `--watch`, tried by editing the files of a running game.

mod assets;
mod classes;
mod code;
mod errors;
mod session;
