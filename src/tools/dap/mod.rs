//! `runtime dap`: a debug adapter. The game runs in a process of its own, where `tools/debugger` answers for it.

mod adapter;
mod breakpoints;
mod game;
mod launch;
mod wire;

use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

const HELP: &str = "An editor starts this. `runtime new` sets up Visual Studio Code for it.

The request `launch` takes:
  program       the game
  args          options for the runtime, such as --watch or --replay FILE, and the game's own arguments
  cwd, env      the folder and the added variables that the game starts with
  stopOnEntry   whether to stop at the first statement";

/// Debug a game from an editor: speak the Debug Adapter Protocol on standard input and output
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Dap {
    /// Options for the runtime that every launch gets, such as --headless
    #[arg(value_name = "OPTIONS", allow_hyphen_values = true, trailing_var_arg = true)]
    options: Vec<String>,
}

impl Dap {
    /// `command_line` tells the runtime's options from the game's arguments.
    pub fn run(self, command_line: clap::Command) -> Result<ExitCode> {
        adapter::serve(launch::Launcher { command_line, options: self.options }).map(|()| ExitCode::SUCCESS)
    }
}
