//! MPEG audio of layers I to III, through nanomp3. Its frames are called blocks here, since a frame is one sample
//! per channel.

use std::ops::Range;

use anyhow::Result;
use nanomp3::{Decoder, MAX_SAMPLES_PER_FRAME, VbrTag};

use super::{Codec, Format, chain, nearest, remix};
use crate::buffer::Buffer;

/// The frames by which a decoder of layer III lags.
const DECODER_DELAY: u64 = 529;
/// A block's data can start 511 bytes early, not counting the headers in between, which may fill two thirds.
const RESERVOIR_SPAN: usize = 1536;

#[derive(Clone, Copy)]
struct Header([u8; 4]);

impl Header {
    fn at(file: &[u8], offset: usize) -> Option<Self> {
        let header @ [sync, kind, rates, _] = *file.get(offset..)?.first_chunk()?;
        let is_reserved = kind >> 3 & 3 == 1 || kind >> 1 & 3 == 0 || rates >> 4 == 15 || rates >> 2 & 3 == 3;
        (sync == 0xff && kind >> 5 == 7 && !is_reserved).then_some(Self(header))
    }

    /// How often its version halves the sample rates of MPEG-1.
    fn halvings(self) -> u8 {
        [2, 0, 1, 0][usize::from(self.0[1] >> 3 & 3)]
    }

    fn layer(self) -> u8 {
        4 - (self.0[1] >> 1 & 3)
    }

    fn format(self) -> Format {
        let rate = [44100, 48000, 32000][usize::from(self.0[2] >> 2 & 3)] >> self.halvings();
        Format { rate, bits: 16, channels: if self.0[3] >> 6 == 3 { 1 } else { 2 } }
    }

    fn frames(self) -> u64 {
        match (self.layer(), self.halvings()) {
            (1, _) => 384,
            (3, 1..) => 576,
            _ => 1152,
        }
    }

    /// In bytes. A block of free format does not tell.
    fn size(self) -> Option<usize> {
        let kilobits: [usize; 14] = match (self.layer(), self.halvings()) {
            (1, 0) => [32, 64, 96, 128, 160, 192, 224, 256, 288, 320, 352, 384, 416, 448],
            (2, 0) => [32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384],
            (_, 0) => [32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
            (1, _) => [32, 48, 56, 64, 80, 96, 112, 128, 144, 160, 176, 192, 224, 256],
            _ => [8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
        };
        let bytes_a_second = kilobits[usize::from(self.0[2] >> 4).checked_sub(1)?] * 125;
        let bytes = bytes_a_second * self.frames() as usize / self.format().rate as usize;
        Some(bytes - bytes % self.slot_size() + self.padding())
    }

    fn slot_size(self) -> usize {
        if self.layer() == 1 { 4 } else { 1 }
    }

    fn padding(self) -> usize {
        usize::from(self.0[2] >> 1 & 1) * self.slot_size()
    }

    fn is_like(self, other: Self) -> bool {
        (self.layer(), self.format().rate) == (other.layer(), other.format().rate)
    }
}

#[derive(Clone)]
struct Block {
    header: Header,
    bytes: Range<usize>,
}

/// The block right after `last`, or else the next one that many more follow.
fn next_block(file: &[u8], last: Option<&Block>) -> Option<Block> {
    let start = last.map_or(0, |last| last.bytes.end);
    let free_size = |header: Header| {
        let last = last.filter(|last| last.header.size().is_none() && last.header.is_like(header))?;
        Some(last.bytes.len() - last.header.padding() + header.padding()).filter(|&size| size > 4)
    };
    if let Some(header) = Header::at(file, start)
        && let Some(end) = header.size().or_else(|| free_size(header)).map(|size| start + size)
        && end <= file.len()
        && last.map(|last| last.header).into_iter().chain(Header::at(file, end)).any(|other| other.is_like(header))
    {
        return Some(Block { header, bytes: start..end });
    }
    let found = nanomp3::frames(&file[start..]).next()?;
    let start = start + found.offset;
    Some(Block { header: Header::at(file, start)?, bytes: start..start + found.data.len() })
}

fn blocks(file: &[u8]) -> impl Iterator<Item = Block> {
    std::iter::successors(next_block(file, None), |last| next_block(file, Some(last)))
}

/// There is no signature, and a few blocks turn up in many a file by chance.
pub fn fills(file: &[u8]) -> bool {
    let size: usize = blocks(file).map(|block| block.bytes.len()).sum();
    size > nanomp3::strip_tags(file).len() / 4 * 3
}

pub fn open(file: &Buffer) -> Result<Box<dyn Codec>> {
    let blocks: Vec<_> = blocks(&file.read()).collect();
    let runs = blocks.chunk_by(|one, next| one.header.is_like(next.header));
    chain::join(runs.map(|blocks| Ok(Box::new(Run::new(file, blocks)) as _)))
}

/// Blocks of one layer and sample rate.
struct Run {
    file: Buffer,
    header: Header,
    blocks: Vec<Block>,
    /// The frames of the blocks that are not the encoder's padding.
    sound: Range<u64>,
    decoder: Decoder,
    next: usize,
}

impl Run {
    fn new(file: &Buffer, blocks: &[Block]) -> Self {
        let (header, tag) = (blocks[0].header, VbrTag::parse(&file.read()[blocks[0].bytes.clone()]));
        let blocks = blocks[usize::from(tag.is_some())..].to_vec();
        let mut sound = 0..blocks.len() as u64 * header.frames();
        if let Some(VbrTag { frames: Some(count @ 1..), encoder_delay_padding }) = tag {
            let (delay, padding) = encoder_delay_padding.unwrap_or_default();
            // A file that was cut or added to does not end where its tag says.
            if count as usize == blocks.len() {
                sound.end = sound.end.saturating_sub(u64::from(padding).saturating_sub(DECODER_DELAY));
            }
            sound.start = sound.end.min(u64::from(delay) + DECODER_DELAY);
        }
        Self { file: file.clone(), header, blocks, sound, decoder: Decoder::new(), next: 0 }
    }
}

impl Codec for Run {
    fn format(&self) -> Format {
        self.header.format()
    }

    fn length(&self) -> u64 {
        self.sound.end - self.sound.start
    }

    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let Some(block) = self.blocks.get(self.next) else { return Ok(false) };
        // Asking for integers makes the decoder take twice as long.
        let (file, mut decoded) = (self.file.read(), [0_f32; MAX_SAMPLES_PER_FRAME]);
        // The decoder finds the size of a block of free format from those after it.
        let end = block.header.size().map_or(file.len().min(block.bytes.end + (1 << 15)), |_| block.bytes.end);
        // Editors leave blocks that cannot be decoded. Silence keeps the rest in time.
        if self.decoder.decode(&file[block.bytes.start..end], &mut decoded).1.is_err() {
            decoded.fill(0.0);
        }
        let decoded = decoded.map(nearest);
        let (frames, channels) = (self.header.frames(), block.header.format().channels);
        let place = |frame: u64| frame.saturating_sub(self.next as u64 * frames).min(frames) as usize * channels;
        remix(&decoded[place(self.sound.start)..place(self.sound.end)], channels, self.format().channels, samples);
        self.next += 1;
        Ok(true)
    }

    fn seek(&mut self, frame: u64) -> Result<u64> {
        let target = (frame.min(self.length()) + self.sound.start) / self.header.frames();
        // A block overlaps the two before it.
        let before = &self.blocks[..(target as usize).saturating_sub(2)];
        let earliest = before.last().map_or(0, |block| block.bytes.end.saturating_sub(RESERVOIR_SPAN));
        (self.decoder, self.next) = (Decoder::new(), before.partition_point(|block| block.bytes.end <= earliest));
        while self.next < target as usize {
            self.decode(&mut Vec::new())?;
        }
        Ok((target * self.header.frames()).saturating_sub(self.sound.start))
    }
}
