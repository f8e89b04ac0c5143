//! Reads a recording, and checks all of it before the game starts.

use std::collections::VecDeque;
use std::io::Read;
use std::num::NonZeroU64;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use flate2::Crc;

use super::words::{Words, unexpected};
use super::{Answer, Ending, Frame, FrameEnd, Header, MAX_BYTES, Recording, SIGNATURE, StoredFile, VERSION, inputs};
use crate::filesystem::script::without_byte_order_mark;
use crate::host::fs::{self, File};

impl Recording {
    /// With a `frame_limit`, whatever is wrong after that frame does not matter.
    pub fn read(path: &Path, frame_limit: Option<u64>) -> Result<Self> {
        let read = || {
            let metadata = fs::metadata(path)?;
            ensure!(metadata.is_file(), "it is not an ordinary file");
            ensure!(metadata.len() <= MAX_BYTES, "it is larger than a recording can be, {} GB", MAX_BYTES >> 30);
            let mut bytes = Vec::new();
            File::open(path)?.read_to_end(&mut bytes)?;
            Self::parse(&bytes, frame_limit)
        };
        read().with_context(|| format!("Cannot replay '{}'", path.display()))
    }

    pub(super) fn parse(bytes: &[u8], frame_limit: Option<u64>) -> Result<Self> {
        let bytes = without_byte_order_mark(bytes).trim_ascii_end();
        let mut lines = bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line));
        let first = lines.next().unwrap_or_default();
        let mut parser = Parser::new(first, check_version(first)?);
        let mut lines = lines.zip(2..).peekable();
        let problem = loop {
            let Some((line, number)) = lines.next() else { break "it is cut off".into() };
            let is_last = lines.peek().is_none();
            match parser.add(line) {
                Ok(None) => {}
                Ok(Some(ending)) if is_last => return Ok(parser.finish(ending)),
                Ok(Some(_)) => break format!("it is damaged: line {number} ends it, and more follows"),
                Err(_) if is_last && !is_whole_end(line) => break "it is cut off".into(),
                Err(error) => break format!("it is damaged at line {number}: {error:#}"),
            }
        };
        match parser.recording.frames.len() as u64 {
            0 => bail!(problem),
            intact if frame_limit.is_some_and(|limit| limit <= intact) => {
                parser.frame = Frame::default();
                Ok(parser.finish(Ending::Stopped))
            }
            intact => bail!("{problem}. It is intact up to frame {intact}, so `--frames {intact}` replays that part"),
        }
    }
}

fn check_version(line: &[u8]) -> Result<u64> {
    ensure!(!line.is_empty(), "it is empty");
    ensure!(!matches!(line, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]), "it has been saved as UTF-16; save it as UTF-8");
    let signature = format!("{SIGNATURE} ");
    ensure!(!signature.as_bytes().starts_with(line), "it is cut off");
    let rest = line.strip_prefix(signature.as_bytes()).context("it is not a recording made by --record")?;
    let version = Words::new(&String::from_utf8_lossy(rest)).whole::<u64>().ok().filter(|&version| version > 0);
    match version.context("it is damaged at line 1: a version number expected")? {
        known @ ..=VERSION => Ok(known),
        newer => bail!("it is from a newer runtime. Its format is {newer}, and this one reads up to {VERSION}"),
    }
}

fn is_whole_end(line: &[u8]) -> bool {
    matches!(line.split(|&byte| byte == b' ').collect::<Vec<_>>()[..], [b"end", _, checksum] if checksum.len() >= 8)
}

struct Parser {
    recording: Recording,
    /// The one that has not ended yet.
    frame: Frame,
    checksum: Crc,
}

impl Parser {
    fn new(first_line: &[u8], version: u64) -> Self {
        let (header, frames, mut checksum) = (Header { version, ..Header::default() }, VecDeque::new(), Crc::new());
        checksum.update(&[first_line, b"\n"].concat());
        let recording = Recording { header, saves: Vec::new(), dropped: Vec::new(), frames, ending: Ending::Running };
        Self { recording, frame: Frame::default(), checksum }
    }

    fn finish(mut self, ending: Ending) -> Recording {
        self.recording.frames.push_back(self.frame);
        Recording { ending, ..self.recording }
    }

    /// Gives the ending if this is the `end` line.
    fn add(&mut self, line: &[u8]) -> Result<Option<Ending>> {
        let line = str::from_utf8(line).map_err(|_| anyhow!("it is not text"))?;
        let is_sealed = line.starts_with("frame ") || line.starts_with("end ");
        let (body, seal) = line.split_at(line.rfind(' ').filter(|_| is_sealed).map_or(line.len(), |space| space + 1));
        self.checksum.update(body.as_bytes());
        if is_sealed {
            let matches = Words::new(seal).checksum()? == self.checksum.sum();
            ensure!(matches, "the checksum does not match the lines before it");
        }
        self.checksum.update(&[seal.as_bytes(), b"\n"].concat());
        let mut words = Words::new(if is_sealed { body.trim_end() } else { body });
        let (recording, frame) = (&mut self.recording, &mut self.frame);
        match words.word()? {
            "start" => {
                recording.header.start = words.seconds()?;
                recording.header.is_virtual = match words.word()? {
                    word @ ("real" | "virtual") => word == "virtual",
                    word => return Err(unexpected(word, "real or virtual")),
                };
            }
            "love-version" => recording.header.api = Some(words.named()?),
            "argument" => recording.header.arguments.push(words.text()?),
            "save" => recording.saves.push((words.text()?, StoredFile::parse(&mut words)?)),
            "dropped" => recording.dropped.push(StoredFile::parse(&mut words)?),
            "time" => frame.times.push_back((words.seconds()?, words.whole::<NonZeroU64>()?.get())),
            "input" => frame.inputs.push_back((words.whole()?, inputs::parse(&mut words)?)),
            "answer" => frame.answers.push(answer(&mut words)?),
            "frame" => {
                let due = recording.frames.len() + 1;
                ensure!(words.whole::<usize>()? == due, "frame {due} expected");
                frame.end = Some(FrameEnd { time: words.seconds()?, digest: words.checksum()? });
                words.finish()?;
                recording.frames.push_back(std::mem::take(frame));
                return Ok(None);
            }
            "end" => {
                let ending = words.named()?;
                return words.finish().map(|()| Some(ending));
            }
            word => return Err(unexpected(word, "a kind of line")),
        }
        words.finish().map(|()| None)
    }
}

fn answer(words: &mut Words) -> Result<Answer> {
    let mut answer = Answer { question: words.text()?, occasion: words.whole()?, values: Vec::new() };
    while !words.is_empty() {
        answer.values.push(words.datum(0)?);
    }
    Ok(answer)
}
