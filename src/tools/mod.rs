//! Tools for making games: the commands, and the options that watch or steer a running game.

mod clip;
mod console;
mod dap;
mod debugger;
mod in_game;
mod languages;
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
    Dap(dap::Dap),
    Licenses(licenses::Licenses),
}

impl Command {
    /// `command_line` describes the whole program's.
    pub fn run(self, command_line: clap::Command) -> Result<ExitCode> {
        match self {
            Self::New(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Pack(command) => command.run(),
            Self::Serve(command) => command.run(),
            Self::Dap(command) => command.run(command_line),
            Self::Licenses(command) => command.run(),
        }
    }
}
