//! Reading an HTTP/1.1 response.

use std::io::{BufRead, ErrorKind, Read};

use anyhow::{Context, Result, bail, ensure};
use httparse::{EMPTY_HEADER, ParserConfig, Status};

use super::{Header, find};
use crate::buffer::MAX_SIZE;

const LONGEST_HEAD: u64 = 300 << 10;
const MAX_INTERIM_ANSWERS: usize = 100;

#[derive(Default)]
pub struct Response {
    /// 0 until a server has answered.
    pub status: u16,
    pub status_line: Vec<u8>,
    pub headers: Vec<Header>,
    pub body: Vec<u8>,
    /// Where the last answer's headers start.
    own_headers: usize,
}

impl Response {
    /// Reads past any interim answers, such as `100 Continue`.
    pub(super) fn read_head(&mut self, input: &mut impl BufRead) -> Result<()> {
        for _ in 0..MAX_INTERIM_ANSWERS {
            let mut head = read_line(input)?;
            ensure!(head.starts_with(b"HTTP/"), "the answer is not HTTP");
            self.status_line = head.trim_ascii().into();
            head.extend(read_block(input)?);
            let mut slots = vec![EMPTY_HEADER; head.split(|&byte| byte == b'\n').count()];
            let mut parsed = httparse::Response::new(&mut slots);
            ParserConfig::default()
                .allow_multiple_spaces_in_response_status_delimiters(true)
                .allow_obsolete_multiline_headers_in_responses(true)
                .allow_spaces_after_header_name_in_responses(true)
                .ignore_invalid_headers_in_responses(true)
                .parse_response(&mut parsed, &head)?;
            (self.status, self.own_headers) = (parsed.code.context("the answer has no status")?, self.headers.len());
            self.keep(parsed.headers);
            if self.status >= 200 || self.status == 101 {
                return Ok(());
            }
        }
        bail!("the server sends only interim answers")
    }

    pub(super) fn read_body(&mut self, input: &mut impl BufRead, method: &str) -> Result<()> {
        if method == "HEAD" || matches!(self.status, ..200 | 204 | 304) {
            return Ok(());
        }
        let header = |name| find(&self.headers[self.own_headers..], name).map(String::from_utf8_lossy);
        if header("transfer-encoding").is_some_and(|encoding| encoding.to_lowercase().ends_with("chunked")) {
            return self.read_chunks(input);
        }
        let length = header("content-length").map(|text| text.split(',').next().unwrap_or_default().parse());
        self.read_up_to(input, length.transpose().context("invalid Content-Length")?)
    }

    fn read_chunks(&mut self, input: &mut impl BufRead) -> Result<()> {
        loop {
            let line = [read_line(input)?.trim_ascii(), b"\r\n"].concat();
            let Ok(Status::Complete((_, size))) = httparse::parse_chunk_size(&line) else {
                bail!("invalid chunk size")
            };
            if size == 0 {
                break;
            }
            self.read_up_to(input, Some(size))?;
            read_line(input)?;
        }
        let trailers = read_block(input)?;
        let mut slots = vec![EMPTY_HEADER; trailers.split(|&byte| byte == b'\n').count()];
        if let Ok(Status::Complete((_, parsed))) = httparse::parse_headers(&trailers, &mut slots) {
            self.keep(parsed);
        }
        Ok(())
    }

    /// Adds `length` bytes to the body, or all that come.
    fn read_up_to(&mut self, input: &mut impl BufRead, length: Option<u64>) -> Result<()> {
        let (start, room) = (self.body.len(), (MAX_SIZE - self.body.len()) as u64);
        match input.take(length.unwrap_or(room).min(room)).read_to_end(&mut self.body) {
            // Many servers close without ending TLS first.
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => return Err(error.into()),
            _ => ensure!(self.body.len() < MAX_SIZE, "the answer is too long for one string"),
        }
        ensure!(length.is_none_or(|length| (self.body.len() - start) as u64 == length), CUT_SHORT);
        Ok(())
    }

    fn keep(&mut self, headers: &[httparse::Header]) {
        self.headers.extend(headers.iter().map(|header| {
            let lines: Vec<_> = header.value.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii).collect();
            (header.name.into(), lines.join(&b' '))
        }));
    }
}

const CUT_SHORT: &str = "the connection closed before the answer was whole";

fn read_line(input: &mut impl BufRead) -> Result<Vec<u8>> {
    let mut line = Vec::new();
    input.take(LONGEST_HEAD).read_until(b'\n', &mut line)?;
    ensure!(line.len() < LONGEST_HEAD as usize, "the answer has too long a line");
    ensure!(line.ends_with(b"\n"), CUT_SHORT);
    Ok(line)
}

/// Reads lines up to and including an empty one.
fn read_block(input: &mut impl BufRead) -> Result<Vec<u8>> {
    let mut block = Vec::new();
    while block.len() < LONGEST_HEAD as usize {
        let line = read_line(input)?;
        block.extend(&line);
        if matches!(&*line, b"\n" | b"\r\n") {
            return Ok(block);
        }
    }
    bail!("the answer has too many headers")
}
