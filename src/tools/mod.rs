//! Tools for making games: the commands, and the options that watch or steer a running game.

pub mod in_game;
pub mod licenses;
pub mod new;
mod output;
pub mod pack;
pub mod play_outputs;
mod profile;
pub mod recording;
pub mod session;
mod stats;
pub mod test;
mod watch;
