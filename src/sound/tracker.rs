//! Tracker modules (MOD, XM, S3M and IT), through xmrsplayer.

use anyhow::{Result, anyhow};
use xmrs::core::fixed::units::Amplification;
use xmrs::prelude::Module;
use xmrsplayer::prelude::XmrsPlayer;

use super::Format;
use super::decoder::Codec;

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

/// A MOD file need not have a signature, so the extension counts too.
pub fn recognises(name: &str, file: &[u8]) -> bool {
    let has = |offset: usize, signature: &[u8]| file.get(offset..).is_some_and(|rest| rest.starts_with(signature));
    let name = name.to_ascii_lowercase();
    [".mod", ".xm", ".s3m", ".it"].iter().any(|extension| name.ends_with(extension))
        || has(0, b"Extended Module:")
        || has(0, b"IMPM")
        || has(44, b"SCRM")
}

pub fn open(file: &[u8]) -> Result<Box<dyn Codec>> {
    let module =
        Module::load(file).map_err(|error| anyhow!("it is not a whole MOD, XM, S3M or IT file ({error:?})"))?;
    Ok(Box::new(Song { playback: Playback::new(module, play_once), remaining: usize::MAX }))
}

fn play_once(module: &Module) -> XmrsPlayer<'_> {
    let mut player = XmrsPlayer::new(module, FORMAT.rate, 0);
    player.set_max_loop_count(1);
    // Three quarters, which is about as loud as LÖVE plays modules.
    player.set_amplification(Amplification::from_raw_q4_12(0x0c00));
    player
}

impl Codec for Song {
    fn format(&self) -> Format {
        FORMAT
    }

    fn length(&self) -> u64 {
        FORMAT.frames(self.playback.with_dependent(|_, player| player.duration_seconds()))
    }

    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let (before, wanted) = (samples.len(), self.remaining.min(CHUNK_FRAMES * FORMAT.channels));
        self.playback.with_dependent_mut(|_, player| samples.extend(player.take(wanted)));
        self.remaining -= wanted;
        Ok(samples.len() > before)
    }

    fn seek(&mut self, frame: u64) -> Result<u64> {
        let landing = self.playback.with_dependent_mut(|module, player| {
            *player = play_once(module);
            let moved = frame > 0 && player.seek_seconds(FORMAT.seconds(frame));
            if moved { FORMAT.frames(player.position_seconds()).min(frame) } else { 0 }
        });
        let frames_left = self.length().saturating_sub(landing) as usize;
        self.remaining = if landing == 0 { usize::MAX } else { frames_left * FORMAT.channels };
        Ok(landing)
    }
}
