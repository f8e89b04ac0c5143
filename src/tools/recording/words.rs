//! The values on a line of a recording, which are separated by single spaces.

use std::fmt::{self, Write};
use std::iter::Peekable;
use std::str::{FromStr, Split};

use anyhow::{Context, Result, anyhow, bail, ensure};
use percent_encoding::{AsciiSet, CONTROLS, percent_encode};

use crate::named::Named;

/// How deep tables may nest.
pub const MAX_DEPTH: usize = 4;
/// The most characters of a wrong word that an error repeats.
const LONGEST_QUOTE: usize = 40;

/// A Lua value that is plain data.
#[derive(Clone, Debug, PartialEq)]
pub enum Datum {
    Nil,
    Boolean(bool),
    Number(f64),
    Text(Vec<u8>),
    Table(Vec<(Datum, Datum)>),
}

impl fmt::Display for Datum {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nil => formatter.write_str("nil"),
            Self::Boolean(flag) => flag.fmt(formatter),
            Self::Number(number) => number.fmt(formatter),
            Self::Text(bytes) => Quoted(bytes).fmt(formatter),
            Self::Table(pairs) => {
                formatter.write_char('{')?;
                pairs.iter().try_for_each(|(key, value)| write!(formatter, " {key} {value}"))?;
                formatter.write_str(" }")
            }
        }
    }
}

/// Any bytes as one word.
pub struct Quoted<T>(pub T);

impl<T: AsRef<[u8]>> fmt::Display for Quoted<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'%');
        write!(formatter, "\"{}\"", percent_encode(self.0.as_ref(), ESCAPED))
    }
}

pub fn unexpected(word: &str, expected: &str) -> anyhow::Error {
    anyhow!("{expected} expected, got '{}'", word.chars().take(LONGEST_QUOTE).collect::<String>().escape_debug())
}

pub struct Words<'a>(Peekable<Split<'a, char>>);

impl<'a> Words<'a> {
    pub fn new(line: &'a str) -> Self {
        Self(line.split(' ').peekable())
    }

    pub fn is_empty(&mut self) -> bool {
        self.0.peek().is_none()
    }

    pub fn finish(mut self) -> Result<()> {
        self.0.next().map_or(Ok(()), |word| Err(unexpected(word, "the end of the line")))
    }

    pub fn word(&mut self) -> Result<&'a str> {
        self.0.next().context("the line ends too soon")
    }

    fn parse<T: FromStr>(&mut self, expected: &str, is_valid: impl FnOnce(&T) -> bool) -> Result<T> {
        let word = self.word()?;
        word.parse().ok().filter(is_valid).ok_or_else(|| unexpected(word, expected))
    }

    pub fn whole<T: FromStr>(&mut self) -> Result<T> {
        self.parse("a whole number", |_| true)
    }

    pub fn at_most<T: FromStr + PartialOrd + fmt::Display>(&mut self, limit: T) -> Result<T> {
        self.parse(&format!("a whole number up to {limit}"), |number| *number <= limit)
    }

    pub fn number(&mut self) -> Result<f64> {
        self.parse("a number", |number: &f64| number.is_finite())
    }

    /// Limited, so that no date or wait that follows from it overflows.
    pub fn seconds(&mut self) -> Result<f64> {
        self.parse("a time in seconds", |seconds| (0.0..1e11).contains(seconds))
    }

    pub fn flag(&mut self) -> Result<bool> {
        self.parse("true or false", |_| true)
    }

    pub fn checksum(&mut self) -> Result<u32> {
        let word = self.word()?;
        u32::from_str_radix(word, 16).ok().filter(|_| word.len() == 8).ok_or_else(|| unexpected(word, "a checksum"))
    }

    pub fn named<T: Named>(&mut self) -> Result<T> {
        let word = self.word()?;
        T::find(word.as_bytes()).ok_or_else(|| unexpected(word, &format!("a known {}", T::KIND)))
    }

    pub fn bytes(&mut self) -> Result<Vec<u8>> {
        let word = self.word()?;
        unquote(word).ok_or_else(|| unexpected(word, "a string"))
    }

    pub fn text(&mut self) -> Result<String> {
        String::from_utf8(self.bytes()?).ok().context("a string is not UTF-8")
    }

    /// `depth` counts the tables around it.
    pub fn datum(&mut self, depth: usize) -> Result<Datum> {
        Ok(match self.word()? {
            "nil" => Datum::Nil,
            "true" => Datum::Boolean(true),
            "false" => Datum::Boolean(false),
            "{" => {
                ensure!(depth < MAX_DEPTH, "tables are nested too deeply");
                let mut pairs = Vec::new();
                while self.0.next_if_eq(&"}").is_none() {
                    match self.datum(depth + 1)? {
                        key @ Datum::Text(_) => pairs.push((key, self.datum(depth + 1)?)),
                        key @ Datum::Number(number) if !number.is_nan() => pairs.push((key, self.datum(depth + 1)?)),
                        _ => bail!("a table's key is neither a string nor a number"),
                    }
                }
                Datum::Table(pairs)
            }
            word => {
                let datum = unquote(word).map(Datum::Text).or_else(|| word.parse().ok().map(Datum::Number));
                datum.ok_or_else(|| unexpected(word, "a value"))?
            }
        })
    }
}

fn unquote(word: &str) -> Option<Vec<u8>> {
    let mut parts = word.strip_prefix('"')?.strip_suffix('"')?.split('%');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (code, rest) = part.split_at_checked(2)?;
        bytes.extend(hex::decode(code).ok()?);
        bytes.extend(rest.as_bytes());
    }
    Some(bytes)
}
