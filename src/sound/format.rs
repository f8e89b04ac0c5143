//! How samples are laid out.

use anyhow::{Result, ensure};

/// Interleaved samples: unsigned if 8-bit, signed if 16-bit. A *frame* is one sample per channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub rate: u32,
    pub bits: u32,
    pub channels: usize,
}

impl Format {
    pub const CD: Self = Self { rate: 44100, bits: 16, channels: 2 };

    pub fn new(rate: i32, bits: i32, channels: i32) -> Result<Self> {
        ensure!(rate > 0, "Invalid sample rate: {rate}");
        ensure!(bits == 8 || bits == 16, "Invalid bit depth: {bits}");
        ensure!(channels > 0, "Invalid channel count: {channels}");
        Ok(Self { rate: rate as u32, bits: bits as u32, channels: channels as usize })
    }

    pub fn sample_size(self) -> usize {
        self.bits as usize / 8
    }

    pub fn frame_size(self) -> usize {
        self.sample_size() * self.channels
    }

    pub fn seconds(self, frames: u64) -> f64 {
        frames as f64 / f64::from(self.rate)
    }

    pub fn frames(self, seconds: f64) -> u64 {
        (seconds * f64::from(self.rate)) as u64
    }

    /// Reads bytes in this format as 16-bit samples, which is what the engine works with.
    pub fn unpack(self, bytes: &[u8]) -> Vec<i16> {
        match self.bits {
            8 => bytes.iter().map(|&byte| (i16::from(byte) - 128) << 8).collect(),
            _ => bytemuck::pod_collect_to_vec(bytes),
        }
    }

    pub fn pack(self, samples: &[i16]) -> Vec<u8> {
        match self.bits {
            8 => samples.iter().map(|&sample| ((sample >> 8) + 128) as u8).collect(),
            _ => bytemuck::cast_slice(samples).to_vec(),
        }
    }
}
