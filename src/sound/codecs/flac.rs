//! FLAC files (RFC 9639). Their frames are called blocks here, since a frame is one sample per channel.

use std::ops::Range;

use anyhow::{Context, Result};
use symphonia::core::checksum::{Crc8Ccitt, Crc16Ansi};
use symphonia::core::codecs::audio::well_known::CODEC_ID_FLAC;
use symphonia::core::io::Monitor;

use super::packets::{PacketDecoder, Symphonia};
use super::{Codec, Format};
use crate::buffer::Buffer;

pub const SIGNATURE: &[u8] = b"fLaC";
const STREAM_INFO: Range<usize> = 8..42;
/// How each block starts, where all hold as many frames and where they do not.
const FIXED_SYNC: &[u8] = b"\xff\xf8";
const VARYING_SYNC: &[u8] = b"\xff\xf9";

struct Flac {
    file: Buffer,
    decoder: Symphonia,
    blocks: Vec<Block>,
    next: usize,
}

struct Block {
    bytes: Range<usize>,
    frames: Range<u64>,
    /// Whether its successor comes right after it, so that its bytes end with its checksum.
    is_delimited: bool,
}

struct Header {
    offset: usize,
    frames: u64,
    /// The number of this block, and that which the next must have.
    numbers: Range<u64>,
}

/// `file` need only be the start of one.
pub fn decoder(file: &[u8]) -> Result<Symphonia> {
    Symphonia::with_header(CODEC_ID_FLAC, file.get(STREAM_INFO).context("the file is cut off")?)
}

pub fn open(file: &Buffer) -> Result<Box<dyn Codec>> {
    let bytes = file.read();
    let mut decoder = decoder(&bytes)?;
    let headers = headers(&bytes, end_of_metadata(&bytes).context("the file is cut off")?);
    let (mut blocks, mut length) = (Vec::new(), 0);
    for (index, header) in headers.iter().enumerate() {
        let next = headers.get(index + 1);
        let range = header.offset..next.map_or(bytes.len(), |next| next.offset);
        let (is_delimited, block) = (next.is_some_and(|next| next.follows(header)), &bytes[range.clone()]);
        if is_delimited || (holds_checksum(block) && decoder.decode(block, &mut Vec::new())) {
            blocks.push(Block { bytes: range, frames: length..length + header.frames, is_delimited });
            length += header.frames;
        }
    }
    Ok(Box::new(Flac { file: file.clone(), decoder, blocks, next: 0 }))
}

fn end_of_metadata(file: &[u8]) -> Option<usize> {
    let mut position = SIGNATURE.len();
    loop {
        let header = u32::from_be_bytes(*file.get(position..)?.first_chunk()?);
        position += 4 + (header & 0xff_ffff) as usize;
        if header >> 31 == 1 {
            return (position <= file.len()).then_some(position);
        }
    }
}

/// A block does not tell its size. What looks like a header counts if a neighbour's number agrees.
fn headers(file: &[u8], start: usize) -> Vec<Header> {
    let sync = if file[start..].starts_with(VARYING_SYNC) { VARYING_SYNC } else { FIXED_SYNC };
    let offsets = memchr::memmem::find_iter(&file[start..], sync).map(|offset| start + offset);
    let (mut candidates, mut headers) = (offsets.filter_map(|offset| Header::at(file, offset)).peekable(), Vec::new());
    while let Some(header) = candidates.next() {
        if headers.last().map_or(header.offset == start, |last| header.follows(last))
            || candidates.peek().is_some_and(|next| next.follows(&header))
        {
            headers.push(header);
        }
    }
    headers
}

impl Header {
    fn at(file: &[u8], offset: usize) -> Option<Self> {
        let &[_, _, codes, _, lead, ref rest @ ..] = &file[offset..] else { return None };
        // The number is coded like a character in UTF-8.
        let ones = lead.leading_ones();
        let (digits, rest) = rest.split_at_checked(ones.saturating_sub(1) as usize)?;
        let number = digits.iter().fold(u64::from(lead) & 0x7f >> ones, |high, low| high << 6 | u64::from(low & 0x3f));
        let (frames, rest) = match (codes >> 4, rest) {
            (1, _) => (192, rest),
            (code @ 2..=5, _) => (144 << code, rest),
            (6, &[low, ref rest @ ..]) => (u64::from(low) + 1, rest),
            (7, &[high, low, ref rest @ ..]) => (u64::from(u16::from_be_bytes([high, low])) + 1, rest),
            (code @ 8.., _) => (1 << code, rest),
            _ => return None,
        };
        let rate_size = match codes & 0xf {
            12 => 1,
            13 | 14 => 2,
            _ => 0,
        };
        let mut checksum = Crc8Ccitt::new(0);
        checksum.process_buf_bytes(file.get(offset..=file.len() - rest.len() + rate_size)?);
        let step = if file[offset..].starts_with(FIXED_SYNC) { 1 } else { frames };
        (checksum.crc() == 0).then_some(Self { offset, frames, numbers: number..number + step })
    }

    fn follows(&self, other: &Self) -> bool {
        // Early encoders numbered blocks by their first frame without saying so.
        [other.numbers.end, other.numbers.start + other.frames].contains(&self.numbers.start)
    }
}

fn ends_with_checksum(block: &[u8]) -> bool {
    let mut checksum = Crc16Ansi::new(0);
    checksum.process_buf_bytes(block);
    checksum.crc() == 0
}

fn holds_checksum(bytes: &[u8]) -> bool {
    let mut checksum = Crc16Ansi::new(0);
    bytes.iter().any(|&byte| {
        checksum.process_byte(byte);
        checksum.crc() == 0
    })
}

impl Codec for Flac {
    fn format(&self) -> Format {
        self.decoder.format()
    }

    fn length(&self) -> u64 {
        self.blocks.last().map_or(0, |block| block.frames.end)
    }

    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let Some(block) = self.blocks.get(self.next) else { return Ok(false) };
        let end = samples.len() + (block.frames.end - block.frames.start) as usize * self.format().channels;
        let bytes = &self.file.read()[block.bytes.clone()];
        if !block.is_delimited || ends_with_checksum(bytes) {
            self.decoder.decode(bytes, samples);
        }
        // Silence for a damaged block keeps the rest in time.
        samples.resize(end, 0);
        self.next += 1;
        Ok(true)
    }

    fn seek(&mut self, frame: u64) -> Result<u64> {
        self.next = self.blocks.partition_point(|block| block.frames.end <= frame);
        Ok(self.blocks.get(self.next).map_or(self.length(), |block| block.frames.start))
    }
}
