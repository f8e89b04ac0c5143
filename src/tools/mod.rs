//! Tools for making games: the commands, and the options that watch or steer a running game.

pub mod licenses;
pub mod new;
pub mod pack;
pub mod session;
pub mod test;
