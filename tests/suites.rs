//! Runs each Lua suite in `tests/lua/suites` in a headless game of its own.

#[path = "executable/common/mod.rs"]
mod common;

use std::path::Path;

use common::{Outcome, Sandbox, repository};
use libtest_mimic::{Arguments, Failed, Trial};

/// The back ends that the graphics suites must pass on. An empty name leaves the choice open.
const BACKENDS: &[&str] = if cfg!(target_os = "linux") { &["vulkan", "gl"] } else { &[""] };

fn main() {
    let mut trials = Vec::new();
    for suite in suites() {
        for &backend in if suite.starts_with("graphics/") { BACKENDS } else { &[""] } {
            let (name, suite) = (format!("{suite} {backend}"), suite.clone());
            trials.push(Trial::test(name.trim_end(), move || run(&suite, backend)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// Every `FOLDER/NAME` for which there is a `suites/FOLDER/NAME.lua`.
fn suites() -> Vec<String> {
    let entries = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let stem = |path: &Path| path.file_stem().unwrap().to_string_lossy().into_owned();
    let mut suites: Vec<_> = entries(&repository().join("tests/lua/suites"))
        .flat_map(|folder| entries(&folder).map(move |file| format!("{}/{}", stem(&folder), stem(&file))))
        .collect();
    suites.sort();
    suites
}

fn run(suite: &str, backend: &str) -> Result<(), Failed> {
    let sandbox = Sandbox::new(&[]);
    let mut command = sandbox.command();
    command.arg("--headless").arg(repository().join("tests/lua")).arg(suite);
    command.env("FAILED_PICTURES", env!("CARGO_TARGET_TMPDIR"));
    if !backend.is_empty() {
        command.env("WGPU_BACKEND", backend);
    }
    let outcome = Outcome::of(&mut command);
    if outcome.code == Some(0) && outcome.stdout.ends_with(" 0 not ok\n") {
        return Ok(());
    }
    Err(format!("exit code {:?}\n{}{}", outcome.code, outcome.stdout, outcome.stderr).into())
}
