//! WAV files. Of the sizes that a header repeats, only those that cannot be worked out are read.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};
use symphonia::core::audio::Channels;
use symphonia::core::codecs::audio::well_known::{
    CODEC_ID_ADPCM_IMA_WAV, CODEC_ID_ADPCM_MS, CODEC_ID_PCM_ALAW, CODEC_ID_PCM_MULAW,
};
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters};

use super::packets::{PacketDecoder, Symphonia};
use super::{Codec, Format, mpeg};
use crate::buffer::Buffer;

pub const SIGNATURE: &[u8] = b"RIFF";

// The format tags.
const PCM: u16 = 1;
const ADPCM: u16 = 2;
const FLOAT: u16 = 3;
const A_LAW: u16 = 6;
const MU_LAW: u16 = 7;
const IMA_ADPCM: u16 = 0x11;
const MPEG: u16 = 0x50;
const MP3: u16 = 0x55;
const EXTENSIBLE: u16 = 0xfffe;

/// How many frames of plain samples are converted in one go.
const PLAIN_FRAMES: usize = 1024;

struct Wave {
    data: Buffer,
    format: Format,
    coding: Coding,
    /// The least that can be decoded, in bytes and in frames.
    block_size: usize,
    block_frames: usize,
    position: usize,
}

enum Coding {
    Plain(fn(&[u8], &mut Vec<i16>)),
    Compressed(Symphonia),
}

/// Where the chunks of the format and of the samples are.
fn chunks(file: &[u8]) -> Option<[Range<usize>; 2]> {
    let size_at = |offset: usize| Some(u32::from_le_bytes(*file.get(offset..)?.first_chunk()?) as usize);
    let (mut position, mut format, mut data) = (12, None, None);
    while format.is_none() || data.is_none() {
        let (size, start) = (size_at(position + 4)?, position + 8);
        let end = start.saturating_add(size).min(file.len());
        match &file[position..position + 4] {
            b"fmt " => format = format.or(Some(start..end)),
            // A recorder that was stopped short has not gone back to fill in the sizes.
            b"data" if size == 0 && size_at(4)? < start => data = Some(start..file.len()),
            b"data" => data = Some(start..end),
            _ => {}
        }
        position = end + size % 2;
    }
    Some([format?, data?])
}

pub fn open(file: &Buffer) -> Result<Box<dyn Codec>> {
    let bytes = file.read();
    let [header, data] = chunks(&bytes).context("it is cut off, or is not a WAV file")?;
    let data = file.view(data.start, data.len()).context("the file is cut off")?;
    let fields: Vec<_> = bytes[header].as_chunks().0.iter().take(13).map(|&field| u16::from_le_bytes(field)).collect();
    let [tag, channels, rate_low, rate_high, _, _, block_size, bits, ref extension @ ..] = fields[..] else {
        bail!("its header is cut off")
    };
    let tag = extension.get(4).copied().filter(|_| tag == EXTENSIBLE).unwrap_or(tag);
    let rate = i32::from(rate_high) << 16 | i32::from(rate_low);
    let format = Format::new(rate, if (tag, bits) == (PCM, 8) { 8 } else { 16 }, channels.into())?;
    ensure!(channels <= 255, "it has {channels} channels");

    let (sample_size, block_size) = (usize::from(bits.div_ceil(8)), usize::from(block_size));
    let plain = |convert| Ok((Coding::Plain(convert), sample_size * format.channels, 1));
    // An ADPCM block starts with whole samples, and goes on with two to a byte.
    let adpcm = |codec, header_size, header_frames| {
        let packed = (block_size / format.channels).checked_sub(header_size).context("its blocks are too short")?;
        compressed(codec, format, block_size, header_frames + 2 * packed)
    };
    let (coding, block_size, block_frames) = match (tag, sample_size) {
        (PCM, 1) => plain(|bytes, to| convert(bytes, to, |[byte]| (i16::from(byte) - 128) << 8)),
        (PCM, 2) => plain(|bytes, to| convert(bytes, to, i16::from_le_bytes)),
        (PCM, 3) => plain(|bytes, to| convert(bytes, to, |[_, low, high]| i16::from_le_bytes([low, high]))),
        (PCM, 4) => plain(|bytes, to| convert(bytes, to, |[_, _, low, high]| i16::from_le_bytes([low, high]))),
        (FLOAT, 4) => plain(|bytes, to| convert(bytes, to, |sample| (f32::from_le_bytes(sample) * 32767.5) as i16)),
        (FLOAT, 8) => plain(|bytes, to| convert(bytes, to, |sample| (f64::from_le_bytes(sample) * 32767.5) as i16)),
        (A_LAW, _) => compressed(CODEC_ID_PCM_ALAW, format, format.channels, 1),
        (MU_LAW, _) => compressed(CODEC_ID_PCM_MULAW, format, format.channels, 1),
        (ADPCM, _) => adpcm(CODEC_ID_ADPCM_MS, 7, 2),
        (IMA_ADPCM, _) => adpcm(CODEC_ID_ADPCM_IMA_WAV, 4, 1),
        (MPEG | MP3, _) => return mpeg::open(&data),
        _ => bail!("its samples (format {tag:#x}, {bits} bits) are not PCM, floating-point, ADPCM or MP3"),
    }?;
    Ok(Box::new(Wave { data, format, coding, block_size, block_frames, position: 0 }))
}

fn convert<const SIZE: usize>(bytes: &[u8], samples: &mut Vec<i16>, sample: impl Fn([u8; SIZE]) -> i16) {
    samples.extend(bytes.as_chunks().0.iter().map(|&bytes| sample(bytes)));
}

fn compressed(codec: AudioCodecId, format: Format, size: usize, frames: usize) -> Result<(Coding, usize, usize)> {
    let mut parameters = AudioCodecParameters::new();
    parameters.for_codec(codec).with_sample_rate(format.rate).with_channels(Channels::Discrete(format.channels as u16));
    parameters.with_frames_per_block(frames as u64).with_max_frames_per_packet(frames.max(PLAIN_FRAMES) as u64);
    Ok((Coding::Compressed(Symphonia::new(&parameters)?), size, frames))
}

impl Codec for Wave {
    fn format(&self) -> Format {
        self.format
    }

    fn length(&self) -> u64 {
        (self.data.len() / self.block_size) as u64 * self.block_frames as u64
    }

    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let rest = &self.data.read()[self.position..];
        let blocks = (rest.len() / self.block_size).min(if self.block_frames == 1 { PLAIN_FRAMES } else { 1 });
        let end = samples.len() + blocks * self.block_frames * self.format.channels;
        let bytes = &rest[..blocks * self.block_size];
        match &mut self.coding {
            Coding::Plain(convert) => convert(bytes, samples),
            Coding::Compressed(decoder) => _ = decoder.decode(bytes, samples),
        }
        // Silence for a damaged block keeps the rest in time.
        samples.resize(end, 0);
        self.position += bytes.len();
        Ok(blocks > 0)
    }

    fn seek(&mut self, frame: u64) -> Result<u64> {
        let block = frame.min(self.length()) / self.block_frames as u64;
        self.position = block as usize * self.block_size;
        Ok(block * self.block_frames as u64)
    }
}
