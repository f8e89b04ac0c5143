//! The command line.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use crate::app::{Game, Setup};
use crate::filesystem::Packed;
use crate::host::{Host, crash, message_box, platform, process, program};
use crate::options::{Options, VersionOption};
#[cfg(feature = "tools")]
use crate::tools;
use crate::window::dialog;

const EXAMPLES: &str = "Examples:
  runtime mygame/
  runtime mygame.love --level 3
  runtime --watch --stats mygame/
  runtime --profile profile.json mygame/
  runtime --headless --frames 60 --screenshot shot.png mygame/
  runtime --record bug.rec mygame/
  runtime --replay bug.rec mygame/
  runtime --watch --replay bug.rec --frames 900 mygame/
  runtime --headless --replay bug.rec --clip bug.gif mygame/

A game folder that is named like a command runs as ./NAME.";

/// The exit code that Rust gives a panic.
const PANICKED: u8 = 101;

const USAGE: &str = "runtime [OPTIONS] [GAME [ARGS]...]
       runtime COMMAND ...";

/// Runs a LÖVE game.
#[derive(Parser)]
#[command(name = "runtime", version)]
#[cfg_attr(feature = "tools", command(override_usage = USAGE, after_help = EXAMPLES))]
// Only the first word can be a command, so a game's own arguments are never taken for one.
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct CommandLine {
    #[cfg(feature = "tools")]
    #[command(subcommand)]
    command: Option<tools::Command>,

    /// Draw off-screen, with no display and no sound device
    #[arg(long)]
    headless: bool,

    /// End after N frames
    #[arg(long, value_name = "N")]
    frames: Option<NonZeroU64>,

    #[cfg(feature = "tools")]
    #[command(flatten)]
    request: tools::Request,

    #[command(flatten)]
    version: VersionOption,

    /// A folder, a .love or zip file, or a main.lua. Whatever follows it goes to the game
    #[arg(value_name = "GAME", trailing_var_arg = true)]
    game_and_arguments: Vec<OsString>,
}

impl CommandLine {
    /// The first of the game's arguments that is spelled like one of our options.
    fn misplaced_option(&self) -> Option<&str> {
        let mut command = Self::command();
        command.build();
        self.game_and_arguments.iter().skip(1).filter_map(|argument| argument.to_str()).find(|argument| {
            let name = argument.strip_prefix("--").and_then(|rest| rest.split('=').next());
            name.is_some() && command.get_arguments().any(|option| option.get_long() == name)
        })
    }

    fn run(self) -> Result<ExitCode> {
        if let Some(option) = self.misplaced_option() {
            eprintln!("hint: '{option}' follows GAME, so it goes to the game. Options for the runtime go before GAME.");
        }
        let Self { headless, frames, version: VersionOption { love_version }, game_and_arguments, .. } = self;
        let host = if headless { Host::Headless } else { Host::Real };
        let options = Options { host, frames, love_version, game_and_arguments, ..Options::default() };
        cfg_select! {
            feature = "tools" => match self.command {
                Some(command) => command.run(Self::command()),
                None => tools::play(options, self.request),
            },
            _ => play(options),
        }
    }
}

/// How to play the game that is packed into this executable or its bundle, if there is one. It gets every argument.
fn packed_game() -> Option<Options> {
    let executable = process::executable().ok()?;
    let game = if Packed::at(&executable).is_some() { executable } else { platform::bundled_game(&executable)? };
    let game_and_arguments = [game.into()].into_iter().chain(std::env::args_os().skip(1)).collect();
    Some(Options { game_and_arguments, is_packed: true, ..Options::default() })
}

fn play(options: Options) -> Result<ExitCode> {
    Game::start(Setup { options, ..Setup::default() }).and_then(program::run).map(ExitCode::from)
}

/// Does what the process's arguments ask, and returns the exit code. `lua` is the folder of that name.
///
/// # Safety
/// No other thread may have started, since this sets variables of the environment.
pub unsafe fn main(lua: &'static include_dir::Dir) -> ExitCode {
    // SAFETY: the caller vouches for it.
    unsafe { process::prepare() };
    crate::script::provide_lua(lua);
    let run = || {
        if let Some(outcome) = message_box::serve(dialog::ask).or_else(crate::host::file_dialog::serve) {
            return outcome.map(|()| ExitCode::SUCCESS);
        }
        match packed_game() {
            Some(options) => play(options),
            None if process::HAS_COMMAND_LINE => CommandLine::parse().run(),
            None => play(Options { game_and_arguments: std::env::args_os().skip(1).collect(), ..Options::default() }),
        }
    };
    let fail = |error| {
        eprintln!("Error: {error:#}");
        crash::note_fatal(&format!("{error:#}"));
        ExitCode::FAILURE
    };
    crash::catch_fatal_panic(|| run().unwrap_or_else(fail)).unwrap_or(ExitCode::from(PANICKED))
}
