//! Tools for making games: the commands, and the options that watch or steer a running game.

mod clip;
mod console;
mod in_game;
mod licenses;
mod new;
mod output;
mod pack;
mod play;
mod play_outputs;
mod profile;
mod recording;
mod request;
mod serve;
mod session;
mod stats;
mod test;
mod trial;
mod watch;

use std::process::ExitCode;

use anyhow::Result;
use clap::Subcommand;

pub use play::play;
pub use request::Request;

/// Each command's arguments, help and `run` are in its module.
#[derive(Subcommand)]
pub enum Command {
    New(new::New),
    Test(test::Test),
    Pack(pack::Pack),
    Serve(serve::Serve),
    Licenses(licenses::Licenses),
}

impl Command {
    pub fn run(self) -> Result<ExitCode> {
        match self {
            Self::New(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Pack(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::Licenses(command) => command.run(),
        }
    }
}
