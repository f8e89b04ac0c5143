//! `--watch`, tried by editing the files of a running game.

mod assets;
mod callbacks;
mod classes;
mod code;
mod compilers;
mod copies;
mod errors;
mod files;
mod kit;
mod kit_files;
mod replay;
mod session;
