//! The command line.

use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::{Args, CommandFactory, Parser, Subcommand};

use crate::compat::{Api, History};
use crate::filesystem::Packed;
use crate::host::message_box;
use crate::host::{Host, process};
use crate::tools;

const EXAMPLES: &str = "Examples:
  runtime mygame/
  runtime mygame.love --level 3
  runtime --watch --stats mygame/
  runtime --profile profile.json mygame/
  runtime --headless --frames 60 --screenshot shot.png mygame/
  runtime --record bug.rec mygame/
  runtime --replay bug.rec mygame/

A game folder that is named like a command runs as ./NAME.";

const USAGE: &str = "runtime [OPTIONS] [GAME [ARGS]...]
       runtime COMMAND ...";

/// Runs a LÖVE game.
#[derive(Parser)]
#[command(name = "runtime", version, override_usage = USAGE, after_help = EXAMPLES)]
// Only the first word can be a command, so a game's own arguments are never taken for one.
#[command(args_conflicts_with_subcommands = true, disable_help_subcommand = true)]
struct CommandLine {
    #[command(subcommand)]
    command: Option<Command>,

    #[command(flatten)]
    options: Options,
}

/// Each command's arguments, help and `run` are in its module under `tools`.
#[derive(Subcommand)]
enum Command {
    New(tools::new::New),
    Test(tools::test::Test),
    Pack(tools::pack::Pack),
    Licenses(tools::licenses::Licenses),
}

impl Command {
    fn run(self) -> Result<ExitCode> {
        match self {
            Self::New(command) => command.run(),
            Self::Test(command) => command.run(),
            Self::Pack(command) => command.run(),
            Self::Licenses(command) => command.run(),
        }
    }
}

/// How to play a game.
#[derive(Clone, Debug, Default, Args)]
pub struct Options {
    /// Draw off-screen, with no display and no sound device
    #[arg(long)]
    pub headless: bool,

    /// End after N frames
    #[arg(long, value_name = "N")]
    pub frames: Option<NonZeroU64>,

    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,

    /// Use a virtual 60 Hz clock and fixed seeds, so that every run is the same
    #[arg(long)]
    pub deterministic: bool,

    /// Store the play in a file: input, time, seeds and the saves that it starts from
    #[arg(long, value_name = "FILE", requires = "game_and_arguments", conflicts_with = "watch")]
    pub record: Option<PathBuf>,

    /// Play a recording again, away from the player's saves
    #[arg(long, value_name = "FILE", requires = "game_and_arguments", conflicts_with_all = ["record", "watch"])]
    pub replay: Option<PathBuf>,

    /// The test to play, under `runtime test`.
    #[arg(skip)]
    pub test: Option<tools::test::Trial>,

    /// Reload code, images, fonts, shaders and sounds when they are saved, and keep the game's state
    #[arg(long)]
    pub watch: bool,

    /// Show frame times, draw calls and memory over the game
    #[arg(long)]
    pub stats: bool,

    /// Sample where the time goes, into a file for speedscope, and print the hottest functions
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,

    /// Use the API of LÖVE 0.9, 0.10 or 11, whatever the game asks for
    #[arg(long, value_name = "VERSION", value_parser = Api::from_option)]
    pub love_version: Option<Api>,

    /// What earlier runs in this process have shown about the API.
    #[arg(skip)]
    pub api_history: History,

    /// A folder, a .love or zip file, or a main.lua. Whatever follows it goes to the game
    #[arg(value_name = "GAME", trailing_var_arg = true)]
    pub game_and_arguments: Vec<OsString>,

    /// Whether GAME is this executable, with a game at its end.
    #[arg(skip)]
    pub is_packed: bool,
}

impl Options {
    /// How to play the game that is packed into this executable, if there is one. It gets every argument.
    fn of_packed_game() -> Option<Self> {
        // A packed game's message boxes are shown by this same executable.
        let executable = std::env::current_exe().ok().filter(|_| !message_box::is_this_process())?;
        Packed::at(&executable)?;
        let game_and_arguments = [executable.into()].into_iter().chain(std::env::args_os().skip(1)).collect();
        Some(Self { game_and_arguments, is_packed: true, ..Self::default() })
    }

    pub fn host(&self) -> Host {
        if self.headless { Host::Headless } else { Host::Desktop }
    }

    /// Whether there is nobody to read an error screen or answer a message box. A message box that
    /// fails must not open another.
    pub fn is_unattended(&self) -> bool {
        self.headless || self.frames.is_some() || message_box::is_this_process()
    }

    /// The first of the game's arguments that is spelled like one of our options.
    fn misplaced_option(&self) -> Option<&str> {
        let mut command = CommandLine::command();
        command.build();
        self.game_and_arguments.iter().skip(1).filter_map(|argument| argument.to_str()).find(|argument| {
            let name = argument.strip_prefix("--").and_then(|rest| rest.split('=').next());
            name.is_some() && command.get_arguments().any(|option| option.get_long() == name)
        })
    }
}

fn play(options: &Options) -> Result<ExitCode> {
    if let Some(option) = options.misplaced_option() {
        eprintln!("hint: '{option}' follows GAME, so it goes to the game. Options for the runtime go before GAME.");
    }
    crate::app::play(options)
}

fn run() -> Result<ExitCode> {
    if let Some(options) = Options::of_packed_game() {
        return crate::app::play(&options);
    }
    let CommandLine { command, options } = CommandLine::parse();
    command.map_or_else(|| play(&options), Command::run)
}

/// Does what the process's arguments ask, and returns the exit code. `lua` is the folder of that name.
///
/// # Safety
/// No other thread may have started, since this sets variables of the environment.
pub unsafe fn main(lua: &'static include_dir::Dir) -> ExitCode {
    // SAFETY: the caller vouches for it.
    unsafe { process::prepare() };
    crate::script::provide_lua(lua);
    run().unwrap_or_else(|error| {
        eprintln!("Error: {error:#}");
        ExitCode::FAILURE
    })
}
