//! `runtime pack`: a game as a program for Windows, macOS or Linux, as a web site, or as one archive.

mod archive;
mod build;
pub(super) mod conf;
mod contents;
mod details;
mod icon;
mod job;
mod kit;
mod libraries;
mod loaders;
mod macos;
mod order;
mod parcel;
mod player;
mod preview;
mod progress;
mod rules;
mod system;
mod walk;
mod web;
mod windows;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

use self::job::Job;
use self::order::{Order, Target};
pub use self::preview::Preview;
pub use self::web::{PAGE_FILE, escape};
use super::languages::has_extension;
use crate::filesystem::locate_game;
use crate::host::{fs, signals};
use crate::options::VersionOption;

const HELP: &str = "Examples:
  runtime pack mygame --target all -o dist/
  runtime pack mygame --target windows -o mygame.exe
  runtime pack mygame --target macos -o mygame.app
  runtime pack mygame --target linux -o mygame-linux.zip
  runtime pack mygame --target web -o site/
  runtime pack mygame --target web -o mygame-web.zip
  runtime pack mygame -o mygame.love

The title, icon and version come from conf.lua: t.window.title, t.window.icon and t.releases = { version = \"1.2\" }.

Left out are what git ignores, dot files, recordings, tests/, links that leave the game, and what the game's
.packignore lists. That file is written like .gitignore, and a line such as !tests/ brings something back.";

/// Pack a game for Windows, macOS, Linux or the web, or into a .love file
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Pack {
    /// A folder, a .love or zip file, or a main.lua
    game: PathBuf,

    /// What to write: an executable, a .app or a .love. With --target, also a .zip to upload, or a folder/ for such
    /// zips or for a web site
    #[arg(short, long, value_name = "PATH")]
    output: PathBuf,

    /// The system to pack for. Without it, the game is packed onto this program
    #[arg(long, value_name = "SYSTEM", ignore_case = true)]
    target: Option<Target>,

    /// Pack onto this runtime, in place of the one in players/
    #[arg(long, value_name = "EXECUTABLE")]
    with: Option<PathBuf>,

    /// Your own page for the web, which has <script src="runtime.js"></script>
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,

    #[command(flatten)]
    version: VersionOption,

    /// Makes this the process that runs conf.lua, with the output as its scratch folder.
    #[arg(long, hide = true)]
    read_conf: bool,
}

impl Pack {
    pub fn run(self) -> Result<ExitCode> {
        if self.read_conf {
            return conf::report(&self.game, &self.output);
        }
        let source = fs::canonicalize(locate_game(&self.game)?)?;
        let order = Order::new(&self.output, self.target, self.with.as_deref(), self.page.as_deref())?;
        // Ctrl+C becomes an error, which removes the drafts.
        signals::catch();
        Job { game: &self.game, source: &source, output: &self.output, order: &order, api: self.version.love_version }
            .run()?;
        Ok(ExitCode::SUCCESS)
    }
}

fn cannot_pack(game: &Path) -> String {
    format!("Cannot pack '{}'", game.display())
}
