//! Tracker modules (MOD, XM, S3M and IT), through xmrsplayer, at the levels of ModPlug, LÖVE's player.

use anyhow::{Result, anyhow};
use xmrs::prelude::{Amplification, InstrumentType, Module, PanResetPolicy, Panning, Volume};
use xmrsplayer::prelude::XmrsPlayer;

use super::{Codec, Format};

const FORMAT: Format = Format::CD;
const CHUNK_FRAMES: usize = 256;

self_cell::self_cell!(
    struct Playback {
        owner: Module,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
);

struct Song {
    playback: Playback,
    /// The samples left to play. After a seek the player would go round to the row that it started on.
    remaining: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Mod,
    Xm,
    S3m,
    It,
}

fn kind(file: &[u8]) -> Option<Kind> {
    let has = |offset: usize, signature: &[u8]| file.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    match file.get(1080..1084) {
        _ if has(0, b"Extended Module:") => Some(Kind::Xm),
        _ if has(0, b"IMPM") => Some(Kind::It),
        _ if has(44, b"SCRM") => Some(Kind::S3m),
        Some(b"M.K." | b"M!K!" | b"FLT4" | b"FLT8" | [b'1'..=b'9', b'C', b'H', b'N']) => Some(Kind::Mod),
        Some([b'1'..=b'3', b'0'..=b'9', b'C', b'H']) => Some(Kind::Mod),
        _ => None,
    }
}

pub fn has_signature(file: &[u8]) -> bool {
    kind(file).is_some()
}

pub fn open(file: &[u8]) -> Result<Box<dyn Codec>> {
    let (kind, mut file) = (kind(file), file.to_vec());
    if let Some(kind) = kind {
        fill_in_header(kind, &mut file);
    }
    let kind = kind.unwrap_or(Kind::Mod);
    let mut module =
        Module::load(&file).map_err(|error| anyhow!("it is not a whole MOD, XM, S3M or IT file ({error:?})"))?;
    module.mix_volume = mix_volume(kind, &file, &module);
    match kind {
        Kind::S3m => _ = apply_s3m_panning(&file, &mut module),
        // xmrs takes an instrument with no place of its own for one in the centre, which would override its channel's.
        Kind::It if !has_panned_instrument(&module) => module.quirks.pan_reset_policy = PanResetPolicy::Never,
        _ => {}
    }
    Ok(Box::new(Song { playback: Playback::new(module, new_player), remaining: usize::MAX }))
}

/// ModPlug ignores the restart position and an IT file's stereo separation, and takes a global volume of 0 for none.
fn fill_in_header(kind: Kind, file: &mut [u8]) {
    let mut change = |offset: usize, change: fn(u8) -> u8| {
        if let Some(byte) = file.get_mut(offset) {
            *byte = change(*byte);
        }
    };
    match kind {
        Kind::Mod => change(951, |_| 0),
        Kind::Xm => change(66, |_| 0),
        Kind::S3m => change(48, |volume| if volume == 0 { 64 } else { volume }),
        Kind::It => {
            change(48, |volume| if volume == 0 { 128 } else { volume });
            change(52, |_| 128);
        }
    }
}

/// xmrs does not read the table of the channels' places, which follows the lists of orders, samples and patterns.
fn apply_s3m_panning(file: &[u8], module: &mut Module) -> Option<()> {
    const HAS_TABLE: u8 = 252;
    let header = file.first_chunk::<96>().filter(|header| header[53] == HAS_TABLE)?;
    let count = |offset: usize| usize::from(u16::from_le_bytes([header[offset], header[offset + 1]]));
    let table = file.get(header.len() + count(32) + 2 * (count(34) + count(36))..)?;
    for (channel, entry) in module.channel_defaults.iter_mut().zip(table).filter(|(_, entry)| *entry & 0x20 != 0) {
        channel.panning = Some(Panning::from_byte_255(entry << 4 | 8));
    }
    Some(())
}

fn has_panned_instrument(module: &Module) -> bool {
    module.instrument.iter().any(|instrument| {
        let InstrumentType::Default(instrument) = &instrument.instr_type else { return false };
        let mut places = instrument.sample.iter().flatten().map(|sample| sample.panning);
        instrument.voice.default_pan != Panning::CENTER || places.any(|place| place != Panning::CENTER)
    })
}

/// The more channels a module has, the softer each plays. S3M and IT files have a say.
fn mix_volume(kind: Kind, file: &[u8], module: &Module) -> Volume {
    let byte = |offset: usize| i32::from(file.get(offset).copied().unwrap_or(0));
    let (channels, volume) = match kind {
        Kind::Mod => (module.channel_defaults.len() as i32, 48),
        Kind::Xm => (byte(68), 48),
        Kind::S3m => ((64..96).rposition(|offset| byte(offset) != 0xff).map_or(0, |last| last as i32 + 1), byte(51)),
        Kind::It => (module.get_num_channels() as i32, byte(49)),
    };
    let has_instruments = kind == Kind::It && byte(44) & 4 != 0;
    let channels = if matches!(kind, Kind::S3m | Kind::It) { channels.max(4) } else { channels };
    let volume = (volume & 0x7f).clamp(32, 100).min(16 + 8 * channels);
    let attenuation = match channels.min(31) / 2 {
        ..=2 if has_instruments => 112,
        ..=2 => 96,
        3 => 112,
        pairs @ ..=8 => 96 + 8 * pairs,
        pairs => 128 + 4 * pairs,
    };
    Volume::from_ratio(volume + 16, 2 * attenuation)
}

/// Whether the song ends with a jump to an earlier row, which ModPlug follows every time.
fn jumps_back(module: &Module) -> bool {
    let last = module.timeline_map.entries.iter().rfind(|entry| entry.song == 0);
    module.song_loop_to.zip(last).is_some_and(|(target, last)| target < last.tick)
}

fn new_player(module: &Module) -> XmrsPlayer<'_> {
    let mut player = XmrsPlayer::new(module, FORMAT.rate, 0);
    player.set_max_loop_count(if jumps_back(module) { 0 } else { 1 });
    player.set_amplification(Amplification::from_raw_q4_12(1 << 12));
    player
}

impl Codec for Song {
    fn format(&self) -> Format {
        FORMAT
    }

    fn length(&self) -> u64 {
        FORMAT.frames(self.playback.with_dependent(|_, player| player.duration_seconds()))
    }

    fn is_endless(&self) -> bool {
        jumps_back(self.playback.borrow_owner())
    }

    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let (before, wanted) = (samples.len(), self.remaining.min(CHUNK_FRAMES * FORMAT.channels));
        self.playback.with_dependent_mut(|_, player| samples.extend(player.take(wanted)));
        self.remaining -= wanted;
        Ok(samples.len() > before)
    }

    fn seek(&mut self, frame: u64) -> Result<u64> {
        let landing = self.playback.with_dependent_mut(|module, player| {
            *player = new_player(module);
            let moved = frame > 0 && player.seek_seconds(FORMAT.seconds(frame));
            if moved { FORMAT.frames(player.position_seconds()).min(frame) } else { 0 }
        });
        let frames_left = self.length().saturating_sub(landing) as usize;
        self.remaining = if landing == 0 || self.is_endless() { usize::MAX } else { frames_left * FORMAT.channels };
        Ok(landing)
    }
}
