//! The tests' own guard against a child process that hangs.
#![cfg(unix)]

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Command;
use std::time::Duration;

use crate::common::{Outcome, Process};

fn shell(script: &str) -> Process {
    Process::start(Command::new("sh").args(["-c", script]))
}

#[test]
fn a_process_that_overruns_fails_its_test_and_is_killed() {
    let process = shell("exec sleep 999");
    let probe = format!("kill -0 {}", process.id());
    let failure = catch_unwind(AssertUnwindSafe(|| process.finish_within(Duration::from_millis(50)))).unwrap_err();
    assert!(failure.downcast_ref::<String>().unwrap().contains("did not end within 50ms"));
    assert_ne!(Outcome::of(Command::new("sh").args(["-c", &probe])).code, Some(0));
}

#[test]
fn lines_end_with_the_output() {
    let process = shell("echo one; echo aside >&2; echo; printf two; exit 3");
    assert_eq!(std::iter::from_fn(|| process.line()).collect::<Vec<_>>(), ["one", "", "two"]);
    let Outcome { code, stdout, stderr } = process.finish();
    assert_eq!((code, &*stdout, &*stderr), (Some(3), "one\n\ntwo", "aside\n"));
}
