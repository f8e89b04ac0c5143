//! `runtime test`: plays each of a game's tests in a process of its own.

mod choice;
mod junit;
pub mod process;

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

use super::languages::stem;
use super::play::play;
use super::request::Request;
use super::trial::Trial;
use crate::filesystem::locate_game;
use crate::host::Host;
use crate::host::fs;
use crate::host::{lifeline, signals};
use crate::options::{Options, VersionOption};

const EXAMPLES: &str = "Examples:
  runtime test mygame/
  runtime test mygame/ jump --update
  runtime test mygame/ --junit report.xml

A test, such as mygame/tests/jump.lua:
  local test = require(\"runtime.test\")
  test.press(\"space\")
  test.wait(0.2)
  assert(test.get(\"player\").y < 300)
  test.picture(\"in the air\")";

/// Run the scripts in a game's tests/, each in a fresh game with no window
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Test {
    /// A folder, a .love or zip file, or a main.lua
    #[arg(default_value = ".")]
    game: PathBuf,

    /// Run only the tests whose names contain one of these
    #[arg(value_name = "NAME")]
    names: Vec<String>,

    /// Store the pictures that are missing or differ
    #[arg(long)]
    update: bool,

    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,

    /// Fail a test that takes longer than this
    #[arg(long, value_name = "SECONDS", default_value = "120")]
    timeout: NonZeroU32,

    #[command(flatten)]
    version: VersionOption,

    /// Makes this the process of the one test that NAME gives, with this scratch folder.
    #[arg(long, hide = true, requires = "names")]
    scratch: Option<PathBuf>,
}

/// How one test went.
struct Report {
    /// The file's name in `tests`.
    file: String,
    failure: Option<String>,
    /// What the test and the game have printed.
    output: String,
    time: Duration,
}

impl Test {
    pub fn run(self) -> Result<ExitCode> {
        if let Some(scratch) = self.scratch {
            lifeline::follow(&scratch)?;
            let trial = Trial::new(self.names.concat(), scratch, self.update)?;
            let mut game_and_arguments = vec![self.game.into()];
            game_and_arguments.extend(trial.plan.lock().arguments.iter().map(Into::into));
            let (test, love_version) = (Some(trial), self.version.love_version);
            let options = Options { host: Host::Headless, game_and_arguments, love_version, ..Options::default() };
            return play(options, Request { deterministic: true, test, ..Request::default() });
        }
        let source = locate_game(&self.game)?;
        let is_folder = fs::is_dir(&source);
        ensure!(is_folder || !self.update, "--update cannot store pictures in the archive '{}'", self.game.display());
        let files = choice::files(&source, &self.game, &self.names)?;
        let junit = self.junit.as_deref().map(|path| junit::prepare(path, &source)).transpose()?;
        // Ctrl+C becomes an error, which removes the scratch folder.
        signals::catch();
        let mut reports = Vec::new();
        for file in files {
            let report = process::run(&self, &source, file)?;
            report.print();
            reports.push(report);
        }
        let failed = reports.iter().filter(|report| report.failure.is_some()).count();
        println!("\n{} passed, {failed} failed", reports.len() - failed);
        junit.map(|output| junit::write(&output, &source, &reports)).transpose()?;
        Ok(if failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

impl Report {
    fn print(&self) {
        let verdict = if self.failure.is_some() { "FAIL" } else { "ok  " };
        println!("{verdict} {} ({:.1} s)", stem(&self.file), self.time.as_secs_f64());
        // The game has printed its own error.
        let failure = self.failure.as_deref().filter(|failure| !self.output.contains(failure));
        for line in self.output.lines().chain(failure.into_iter().flat_map(str::lines)) {
            println!("     {line}");
        }
    }
}
