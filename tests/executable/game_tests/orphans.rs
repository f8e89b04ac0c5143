//! A tool's child process does not outlive it.

use std::fs;
use std::io::ErrorKind;
use std::net::{Ipv4Addr, TcpListener};

use super::game_of;
use crate::common::{Process, wait_until};

/// The child holds a connection, which ends only with its process. `file` gets the code that makes it.
fn child_ends_when_killed(arguments: &[&str], file: &str) {
    let (sandbox, listener) = (game_of("", &[]), TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap());
    let port = listener.local_addr().unwrap().port();
    let stuck = format!(
        "assert(not io.read()) held = assert(require('socket').connect('127.0.0.1', {port})) while true do end"
    );
    sandbox.write(file, stuck);
    let scratch = sandbox.path("scratch");
    fs::create_dir(&scratch).unwrap();
    let parent = Process::start(sandbox.command().args(arguments).env("TMPDIR", &scratch).env("TMP", &scratch));
    listener.set_nonblocking(true).unwrap();
    let mut connection = None;
    wait_until("the child's start", || {
        connection = listener.accept().ok();
        connection.is_some()
    });
    let (connection, _) = connection.unwrap();
    connection.set_nonblocking(true).unwrap();
    drop(parent);
    wait_until("the child's end", || {
        !connection.peek(&mut [0]).is_err_and(|error| error.kind() == ErrorKind::WouldBlock)
    });
}

#[test]
fn a_test_ends_when_the_command_is_killed() {
    child_ends_when_killed(&["test", "game"], "game/tests/stuck.lua");
}

#[test]
fn conf_lua_ends_when_pack_is_killed() {
    child_ends_when_killed(
        &["pack", "game", "-o", "out.zip", "--with", env!("CARGO_BIN_EXE_runtime")],
        "game/conf.lua",
    );
}
