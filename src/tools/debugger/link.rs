//! Messages between the adapter and the game's process.
//!
//! The adapter writes a line of JSON for each. The game's go among what it prints, so that the two keep their order. They
//! are cut into pieces that a pipe takes whole, each on a line after a *seal* that no printed text can guess.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Write};
use std::sync::OnceLock;
use std::time::Duration;

use anyhow::{Context, Result};
use memchr::memmem;
use parking_lot::{Condvar, Mutex};
use serde_json::Value;

use crate::host::{process, thread};

/// With the seal, this is within the 512 bytes that POSIX promises to write at once.
const PIECE: usize = 480;
const MORE: u8 = b'+';
const LAST: u8 = b'.';
/// A longer line of output is passed on in parts.
const LONGEST_LINE: usize = 1 << 16;

static SEAL: OnceLock<String> = OnceLock::new();
static INBOX: Mutex<VecDeque<Value>> = Mutex::new(VecDeque::new());
static ARRIVED: Condvar = Condvar::new();
/// The last `configure` that was taken.
static SETTINGS: Mutex<Option<Value>> = Mutex::new(None);

/// Begins to listen. After a restart, has the settings come again instead.
pub fn open() -> Result<()> {
    if let Some(settings) = SETTINGS.lock().take() {
        INBOX.lock().push_front(settings);
    }
    if SEAL.get().is_some() {
        return Ok(());
    }
    let lines = BufReader::new(process::take_standard_input()?).lines();
    let mut messages = lines.map_while(|line| serde_json::from_str::<Value>(&line.ok()?).ok());
    let seal = messages.next().and_then(|seal| seal.as_str().map(String::from));
    SEAL.set(seal.context("--debugged is for `runtime dap`")?).ok();
    thread::spawn("debugger", move || {
        for message in messages {
            INBOX.lock().push_back(message);
            ARRIVED.notify_one();
        }
        // The adapter has been killed, and nobody could let a stopped game go on.
        process::exit_at_once(1);
    })?;
    Ok(())
}

pub fn has_mail() -> bool {
    !INBOX.lock().is_empty()
}

pub fn receive(wait: Duration) -> Option<Value> {
    let mut inbox = INBOX.lock();
    ARRIVED.wait_while_for(&mut inbox, |inbox| inbox.is_empty(), wait);
    let message = inbox.pop_front()?;
    drop(inbox);
    if message["command"] == "configure" {
        let mut settings = message.clone();
        settings["arguments"]["stopsOnEntry"] = false.into();
        *SETTINGS.lock() = Some(settings);
    }
    Some(message)
}

pub fn send(message: &Value) -> io::Result<()> {
    lines_of(SEAL.get().map_or("", String::as_str), message).iter().try_for_each(|line| io::stdout().write_all(line))
}

fn lines_of(seal: &str, message: &Value) -> Vec<Vec<u8>> {
    let text = message.to_string();
    let pieces = text.as_bytes().chunks(PIECE);
    let last = pieces.len() - 1;
    let line = |(index, piece)| [seal.as_bytes(), &[if index == last { LAST } else { MORE }], piece, b"\n"].concat();
    pieces.enumerate().map(line).collect()
}

#[derive(Debug, PartialEq)]
pub enum Heard {
    Text(String),
    Message(Value),
}

/// Tells the two apart in one of the game's streams.
pub struct Listener {
    seal: memmem::Finder<'static>,
    /// What follows the last line end.
    rest: Vec<u8>,
    pieces: Vec<u8>,
}

impl Listener {
    pub fn new(seal: &str) -> Self {
        Self { seal: memmem::Finder::new(seal).into_owned(), rest: Vec::new(), pieces: Vec::new() }
    }

    pub fn hear(&mut self, bytes: &[u8]) -> Vec<Heard> {
        self.rest.extend(bytes);
        let whole = memchr::memrchr(b'\n', &self.rest).map_or(0, |end| end + 1);
        let (mut heard, mut text) = (Vec::new(), Vec::new());
        for line in self.rest[..whole].split_inclusive(|&byte| byte == b'\n') {
            let (printed, sealed) = line.split_at(self.seal.find(line).unwrap_or(line.len()));
            text.extend(printed);
            let Some([kind, piece @ .., b'\n']) = sealed.get(self.seal.needle().len()..) else { continue };
            self.pieces.extend(piece);
            if *kind == LAST {
                heard.extend(take_text(&mut text, usize::MAX));
                heard.extend(serde_json::from_slice(&std::mem::take(&mut self.pieces)).map(Heard::Message));
            }
        }
        self.rest.drain(..whole);
        heard.extend(take_text(&mut text, usize::MAX));
        if self.rest.len() > LONGEST_LINE {
            heard.extend(take_text(&mut self.rest, LONGEST_LINE / 2));
        }
        heard
    }

    /// To be called when the stream is quiet, and so not within a piece.
    pub fn take_rest(&mut self) -> Option<Heard> {
        take_text(&mut self.rest, usize::MAX)
    }
}

/// Up to about `most` bytes, without cutting a character.
fn take_text(bytes: &mut Vec<u8>, most: usize) -> Option<Heard> {
    let continues = |byte: &&u8| **byte & 0xc0 == 0x80;
    let count = most.min(bytes.len()) + bytes.iter().skip(most).take(3).take_while(continues).count();
    (count > 0).then(|| Heard::Text(String::from_utf8_lossy(bytes.drain(..count).as_slice()).into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn messages_and_text_are_told_apart_however_they_are_cut() {
        let (mut random, message) = (fastrand::Rng::with_seed(1), Value::from("한글\n".repeat(400)));
        for _ in 0..20 {
            let (mut stream, mut printed) = (Vec::new(), String::new());
            for line in lines_of("SEAL", &message) {
                let text = ["", "점", "+.\n", "a\nb", &"é".repeat(LONGEST_LINE)][random.usize(..5)].to_owned();
                stream.extend([text.as_bytes(), &line].concat());
                printed += &text;
            }
            let mut listener = Listener::new("SEAL");
            let heard = Vec::from_iter(stream.chunks(random.usize(300..9000)).flat_map(|bytes| listener.hear(bytes)));
            let (last, texts) = heard.split_last().unwrap();
            let text = |heard: &Heard| if let Heard::Text(text) = heard { text.clone() } else { panic!("{heard:?}") };
            assert!(*last == Heard::Message(message.clone()) && texts.iter().map(text).collect::<String>() == printed);
        }
    }
}
