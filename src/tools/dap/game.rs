//! The game's process, as the adapter sees it.

use std::hash::{BuildHasher, RandomState};
use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use anyhow::{Context, Result};
use serde_json::Value;

use super::adapter::Arrival;
use crate::host::thread;
use crate::host::time::Instant;
use crate::tools::debugger::{Heard, Listener};

/// A program that the game has started may keep its streams open.
const LAST_WORDS: Duration = Duration::from_millis(500);

pub const STREAMS: [&str; 2] = ["stdout", "stderr"];

/// Is killed when dropped.
pub struct Game {
    child: Child,
    listeners: [Listener; 2],
    open_streams: usize,
    ended: Option<(ExitStatus, Instant)>,
}

impl Game {
    /// Without `is_debugged`, it takes no messages.
    pub fn start(mut command: Command, is_debugged: bool, arrivals: &SyncSender<Arrival>) -> Result<Self> {
        command.stdin(if is_debugged { Stdio::piped() } else { Stdio::null() });
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().context("Cannot start the game")?;
        let seal = format!("{:016x}", RandomState::new().hash_one(child.id()));
        let mut game = Self { child, listeners: [(); 2].map(|()| Listener::new(&seal)), open_streams: 2, ended: None };
        relay(game.child.stdout.take(), 0, arrivals.clone())?;
        relay(game.child.stderr.take(), 1, arrivals.clone())?;
        game.send(&seal.into());
        Ok(game)
    }

    /// Returns whether the game could be reached.
    pub fn send(&mut self, message: &Value) -> bool {
        self.child.stdin.as_mut().is_some_and(|input| input.write_all(format!("{message}\n").as_bytes()).is_ok())
    }

    /// No bytes mean the end of the stream.
    pub fn hear(&mut self, stream: usize, bytes: &[u8]) -> Vec<Heard> {
        self.open_streams -= usize::from(bytes.is_empty());
        self.listeners[stream].hear(bytes)
    }

    /// What has been printed with no line end after it.
    pub fn unfinished_line(&mut self, stream: usize) -> Option<Heard> {
        self.listeners[stream].take_rest()
    }

    /// How it ended, once all that it has printed is through.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.ended = self.ended.or_else(|| Some((self.child.try_wait().ok()??, Instant::now())));
        self.ended.filter(|(_, when)| self.open_streams == 0 || when.elapsed() > LAST_WORDS).map(|(status, _)| status)
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
    }
}

fn relay(pipe: Option<impl Read + Send + 'static>, stream: usize, arrivals: SyncSender<Arrival>) -> Result<()> {
    let mut pipe = pipe.context("The game has no output")?;
    let pass_on = move || {
        let mut buffer = [0; 1 << 14];
        loop {
            let count = pipe.read(&mut buffer).unwrap_or(0);
            if arrivals.send(Arrival::Output(stream, buffer[..count].into())).is_err() || count == 0 {
                return;
            }
        }
    };
    Ok(thread::spawn(STREAMS[stream], pass_on).map(drop)?)
}
