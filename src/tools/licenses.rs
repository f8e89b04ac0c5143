//! `runtime licenses`: the notices that must go with a copy of the executable.

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;

pub const OWN_LICENSE: &str = include_str!("../../LICENSE");
const NOTICES: &str = include_str!("../../assets/licenses/notices.txt");

/// Print the licence notices to ship with a packed game
#[derive(Args)]
#[command(after_help = "Example:\n  runtime licenses > licenses.txt")]
pub struct Licenses;

impl Licenses {
    pub fn run(self) -> Result<ExitCode> {
        let version = env!("CARGO_PKG_VERSION");
        match write!(std::io::stdout(), "This program contains runtime {version}.\n\n{OWN_LICENSE}\n{NOTICES}") {
            // A pager may close before the end.
            Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
            _ => Ok(ExitCode::SUCCESS),
        }
    }
}
