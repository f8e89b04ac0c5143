//! The processes that play one test: one, unless the test starts its game again.

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::{Report, Test};
use crate::host::fs::{self, File, OpenOptions};
use crate::host::lifeline::Lifeline;
use crate::host::platform::app_data_in;
use crate::host::signals;
use crate::host::time::{self, Instant};
use crate::named::Named;
use crate::tools::output::scratch_folder;
use crate::tools::trial::{HOME, PLAN, RESTART, START, VERDICT};

/// The file in the scratch folder that gets what the test's processes print.
const OUTPUT: &str = "output";
const CHECK_INTERVAL: Duration = Duration::from_millis(5);
/// Only this much is kept, from the end of what a test prints.
const MAX_OUTPUT_BYTES: u64 = 64 << 10;

pub(super) fn run(test: &Test, source: &str, file: String) -> Result<Report> {
    let (scratch, timeout) = (scratch_folder()?, Duration::from_secs(test.timeout.get().into()));
    let (path, started) = (|name: &str| scratch.path().join(name), Instant::now());
    let _lifeline = Lifeline::hold(scratch.path())?;
    let failure = loop {
        let status = wait(spawn(test, source, &file, scratch.path())?, timeout.saturating_sub(started.elapsed()))?;
        ensure!(!signals::is_pending(), "Interrupted");
        let next = [START, RESTART].into_iter().find(|name| fs::exists(path(name)));
        match (status, fs::read(path(VERDICT)), next) {
            (_, Ok(verdict), _) if !verdict.is_empty() => break Some(String::from_utf8_lossy(&verdict).into_owned()),
            (None, ..) => {
                break Some(format!("The test did not end within {} s. --timeout gives it longer.", timeout.as_secs()));
            }
            (Some(status), ..) if status.code().is_none() => break Some(format!("The game crashed ({status})")),
            (_, _, Some(next)) => {
                fs::rename(path(next), path(PLAN))?;
                if next == START {
                    fs::remove_dir_all(path(HOME))?;
                    fs::write(path(OUTPUT), "")?;
                }
            }
            (Some(status), Err(_), _) => break Some(format!("The game ended before the test did ({status})")),
            (Some(_), Ok(_), _) => break None,
        }
    };
    Ok(Report { file, failure, output: read_end(&path(OUTPUT))?, time: started.elapsed() })
}

fn spawn(test: &Test, source: &str, file: &str, scratch: &Path) -> Result<Child> {
    let mut output = OpenOptions::new().write(true).create(true).truncate(false).open(scratch.join(OUTPUT))?;
    output.seek(SeekFrom::End(0))?;
    let mut command = Command::new(std::env::current_exe()?);
    move_home(&mut command, &scratch.join(HOME))?;
    command.args(["test", "--scratch"]).arg(scratch).args(test.update.then_some("--update"));
    command.args(test.version.love_version.iter().flat_map(|api| ["--love-version", api.name()]));
    command.args(["--", source, file]).stdin(Stdio::null()).stdout(output.try_clone()?).stderr(output);
    command.spawn().context("Could not start a test")
}

/// Some games find their saves through the environment.
pub fn move_home(command: &mut Command, home: &Path) -> Result<()> {
    let app_data = app_data_in(home);
    fs::create_dir_all(&app_data)?;
    let variables = [("HOME", home), ("USERPROFILE", home), ("XDG_DATA_HOME", &app_data), ("APPDATA", &app_data)];
    command.envs(variables.into_iter().filter(|(name, _)| std::env::var_os(name).is_some()));
    // Graphics drivers keep their compiled shaders there.
    command.envs(directories::BaseDirs::new().map(|folders| ("XDG_CACHE_HOME", folders.cache_dir().to_owned())));
    Ok(())
}

/// `None` if the process had to be killed.
pub fn wait(mut child: Child, timeout: Duration) -> Result<Option<ExitStatus>> {
    let started = Instant::now();
    while started.elapsed() < timeout && !signals::is_pending() {
        if let Some(status) = child.try_wait()? {
            return Ok(Some(status));
        }
        time::sleep(CHECK_INTERVAL);
    }
    child.kill()?;
    child.wait()?;
    Ok(None)
}

pub fn read_end(log: &Path) -> Result<String> {
    let mut file = File::open(log)?;
    let skipped = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(MAX_OUTPUT_BYTES)))?;
    let mut text = if skipped > 0 { format!("({skipped} bytes left out)\n").into_bytes() } else { Vec::new() };
    file.read_to_end(&mut text)?;
    Ok(String::from_utf8_lossy(&text).into_owned())
}
