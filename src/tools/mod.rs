//! Tools for making games: the commands, and the options that watch or steer a running game.

pub mod in_game;
pub mod licenses;
pub mod new;
mod overlay;
pub mod pack;
mod profile;
pub mod recording;
pub mod session;
mod stats;
pub mod test;
mod watch;
