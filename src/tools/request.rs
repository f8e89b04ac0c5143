//! The options that turn tools on while a game is played.

use std::path::PathBuf;
use std::rc::Rc;

use clap::Args;

use super::trial::Trial;
use crate::context;

#[derive(Clone, Default, Args)]
pub struct Request {
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE")]
    pub screenshot: Option<PathBuf>,

    /// Save the whole run as a GIF, at the speed of the game's clock
    #[arg(long, value_name = "FILE")]
    pub clip: Option<PathBuf>,

    /// Use a virtual 60 Hz clock and fixed seeds, so that every run is the same
    #[arg(long)]
    pub deterministic: bool,

    /// Store the play in a file: input, time, seeds and the saves that it starts from
    #[arg(long, value_name = "FILE", requires = "game_and_arguments", conflicts_with = "watch")]
    pub record: Option<PathBuf>,

    /// Play a recording again, away from the player's saves. With --watch, do so after each save
    #[arg(long, value_name = "FILE", requires = "game_and_arguments", conflicts_with = "record")]
    pub replay: Option<PathBuf>,

    /// Makes this the process of a game that `runtime dap` debugs.
    #[arg(long, hide = true, conflicts_with = "profile")]
    pub debugged: bool,

    /// The test to play, under `runtime test`.
    #[arg(skip)]
    pub test: Option<Trial>,

    /// Reload code, images, fonts, shaders and sounds when they are saved, and keep the game's state
    #[arg(long)]
    pub watch: bool,

    /// Show frame times, draw calls and memory over the game
    #[arg(long)]
    pub stats: bool,

    /// Sample where the time goes, into a file for speedscope, and print the hottest functions
    #[arg(long, value_name = "FILE")]
    pub profile: Option<PathBuf>,
}

impl Request {
    /// That of the game whose main state is running.
    pub fn current() -> Rc<Self> {
        context::find().expect("the tools are attached before any of them runs")
    }
}
