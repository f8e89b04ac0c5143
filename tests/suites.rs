//! Runs each Lua suite in `tests/lua/suites` in a headless game of its own: as usual, without the JIT, and without threads.

#[path = "executable/common/mod.rs"]
mod common;

use std::path::Path;

use common::{Outcome, Sandbox, repository};
use libtest_mimic::{Arguments, Failed, Trial};

/// The back ends that the graphics suites must pass on. An empty name leaves the choice open.
const BACKENDS: &[&str] = if cfg!(target_os = "linux") { &["vulkan", "gl"] } else { &[""] };

/// What a suite runs under.
#[derive(Clone, Copy)]
struct Setting {
    label: &'static str,
    /// A variable of the environment, which the runtime or `tests/lua` looks at.
    switch: Option<&'static str>,
}

const USUAL: Setting = Setting { label: "", switch: None };
/// Plain bindings then do what fast paths otherwise do.
const NO_JIT: Setting = Setting { label: "no-jit", switch: Some("SUITE_NO_JIT") };
const NO_THREADS: Setting = Setting { label: "no-threads", switch: Some("RUNTIME_NO_THREADS") };

/// How the names start of the suites that test `love.thread` or run a server on it. Single tests are left out by the harness.
const NEED_THREADS: &[&str] = &["thread/", "net/ftp", "net/http"];

fn main() {
    let mut trials = Vec::new();
    for suite in suites() {
        let backends = if suite.starts_with("graphics/") { BACKENDS } else { &[""] };
        let mut runs = Vec::from_iter(backends.iter().map(|&backend| (backend, USUAL)));
        runs.push((backends[0], NO_JIT));
        if !NEED_THREADS.iter().any(|start| suite.starts_with(start)) {
            runs.extend(backends.iter().map(|&backend| (backend, NO_THREADS)));
        }
        for (backend, setting) in runs {
            let words = Vec::from_iter([&suite, backend, setting.label].into_iter().filter(|word| !word.is_empty()));
            let (name, suite) = (words.join(" "), suite.clone());
            trials.push(Trial::test(name, move || run(&suite, backend, setting)));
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

fn run(suite: &str, backend: &str, setting: Setting) -> Result<(), Failed> {
    let sandbox = Sandbox::new(&[]);
    let mut command = sandbox.command();
    command.arg("--headless").arg(repository().join("tests/lua")).arg(suite);
    command.env("FAILED_PICTURES", env!("CARGO_TARGET_TMPDIR"));
    command.envs(setting.switch.map(|name| (name, "1")));
    if !backend.is_empty() {
        command.env("WGPU_BACKEND", backend);
    }
    let outcome = Outcome::of(&mut command);
    if outcome.code == Some(0) && outcome.stdout.ends_with(" 0 not ok\n") {
        return Ok(());
    }
    Err(format!("exit code {:?}\n{}{}", outcome.code, outcome.stdout, outcome.stderr).into())
}
