//! Tracker modules (MOD, XM, S3M and IT), through xmrsplayer.

use anyhow::{Result, anyhow};
use xmrs::prelude::Module;
use xmrsplayer::prelude::XmrsPlayer;

use super::Format;
use super::decoder::Codec;

const FORMAT: Format = Format::CD;
const CHUNK_FRAMES: usize = 256;

self_cell::self_cell!(
    struct Song {
        owner: Module,
        #[not_covariant]
        dependent: XmrsPlayer,
    }
);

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
    Ok(Box::new(Song::new(module, play_once)))
}

fn play_once(module: &Module) -> XmrsPlayer<'_> {
    let mut player = XmrsPlayer::new(module, FORMAT.rate, 0);
    player.set_max_loop_count(1);
    player
}

impl Codec for Song {
    fn format(&self) -> Format {
        FORMAT
    }

    fn length(&self) -> u64 {
        FORMAT.frames(self.with_dependent(|_, player| player.duration_seconds()))
    }

    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let before = samples.len();
        self.with_dependent_mut(|_, player| samples.extend(player.take(CHUNK_FRAMES * FORMAT.channels)));
        Ok(samples.len() > before)
    }

    fn seek(&mut self, frame: u64) -> Result<u64> {
        self.with_dependent_mut(|module, player| {
            *player = play_once(module);
            let moved = frame > 0 && player.seek_seconds(FORMAT.seconds(frame));
            Ok(if moved { FORMAT.frames(player.position_seconds()).min(frame) } else { 0 })
        })
    }
}
