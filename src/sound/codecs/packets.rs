//! Turning packets into samples: Opus through opus-pure, and the rest through symphonia.

use anyhow::{Context, Result, anyhow};
use opus_pure::{MAX_PACKET_SAMPLES, OpusMSDecoder};
use symphonia::core::audio::GenericAudioBufferRef;
use symphonia::core::codecs::audio::{AudioCodecId, AudioCodecParameters, AudioDecoder};
use symphonia::core::packet::PacketRef;
use symphonia::core::units::Duration;

use super::{Format, nearest};

pub trait PacketDecoder: Send {
    fn format(&self) -> Format;

    /// Appends a packet's frames. Returns false, and appends nothing, if it is corrupt.
    fn decode(&mut self, packet: &[u8], samples: &mut Vec<i16>) -> bool;

    /// Forgets the packets so far.
    fn reset(&mut self);
}

pub struct Symphonia {
    decoder: Box<dyn AudioDecoder>,
    format: Format,
    /// ADPCM must be told this.
    packet_frames: Duration,
    integers: Vec<i16>,
    floats: Vec<f32>,
}

impl Symphonia {
    pub fn new(parameters: &AudioCodecParameters) -> Result<Self> {
        let decoder = symphonia::default::get_codecs().make_audio_decoder(parameters, &<_>::default());
        let decoder = decoder.map_err(|error| anyhow!("its header is corrupt ({error})"))?;
        let spec = decoder.last_decoded().spec().clone();
        let format = Format::new(spec.rate() as i32, 16, spec.channels().count() as i32)?;
        let packet_frames = Duration::new(parameters.frames_per_block.unwrap_or(0));
        Ok(Self { decoder, format, packet_frames, integers: Vec::new(), floats: Vec::new() })
    }

    /// For a codec whose own header tells all.
    pub fn with_header(codec: AudioCodecId, header: &[u8]) -> Result<Self> {
        Self::new(AudioCodecParameters::new().for_codec(codec).with_extra_data(header.into()))
    }
}

impl PacketDecoder for Symphonia {
    fn format(&self) -> Format {
        self.format
    }

    fn decode(&mut self, packet: &[u8], samples: &mut Vec<i16>) -> bool {
        match self.decoder.decode_ref(&PacketRef::new(0, 0_i64.into(), self.packet_frames, packet)) {
            Ok(audio @ GenericAudioBufferRef::F32(_)) => {
                audio.copy_to_vec_interleaved(&mut self.floats);
                samples.extend(self.floats.iter().map(|&sample| nearest(sample)));
            }
            Ok(audio) => {
                audio.copy_to_vec_interleaved(&mut self.integers);
                samples.extend_from_slice(&self.integers);
            }
            Err(_) => return false,
        }
        true
    }

    fn reset(&mut self) {
        self.decoder.reset();
    }
}

pub struct Opus {
    decoder: OpusMSDecoder,
    /// The frames at the start that are not part of the sound.
    pub lead_in: u64,
    decoded: Vec<i16>,
}

impl Opus {
    const RATE: u32 = 48000;

    /// The header is in section 5.1 of RFC 7845.
    pub fn new(header: &[u8]) -> Result<Self> {
        let header: &[u8; 19] = header.first_chunk().context("its header is cut off")?;
        let channels = usize::from(header[9]);
        let decoder = OpusMSDecoder::new(Self::RATE as i32, channels, header[18]);
        let mut decoder = decoder.map_err(|error| anyhow!("its header is corrupt ({error})"))?;
        for stream in decoder.streams_mut() {
            stream.gain_q8 = i16::from_le_bytes([header[16], header[17]]).into();
        }
        let lead_in = u16::from_le_bytes([header[10], header[11]]).into();
        Ok(Self { decoder, lead_in, decoded: vec![0; MAX_PACKET_SAMPLES * channels] })
    }
}

impl PacketDecoder for Opus {
    fn format(&self) -> Format {
        Format { rate: Self::RATE, bits: 16, channels: self.decoder.channels() }
    }

    fn decode(&mut self, packet: &[u8], samples: &mut Vec<i16>) -> bool {
        let frames = opus_pure::packet::samples_48k(packet);
        let Ok(frames) = frames.and_then(|frames| self.decoder.decode_s16(packet, frames, &mut self.decoded)) else {
            return false;
        };
        let (channels, start) = (self.decoder.channels(), samples.len());
        samples.extend_from_slice(&self.decoded[..frames * channels]);
        // The mixer takes surround sound in WAV's order.
        let order: &[usize] = match channels {
            6 => &[0, 2, 1, 5, 3, 4],
            8 => &[0, 2, 1, 7, 5, 6, 3, 4],
            _ => return true,
        };
        for (frame, decoded) in samples[start..].chunks_exact_mut(channels).zip(self.decoded.chunks_exact(channels)) {
            frame.iter_mut().zip(order).for_each(|(sample, &source)| *sample = decoded[source]);
        }
        true
    }

    fn reset(&mut self) {
        // It fails only for settings that `new` has accepted.
        _ = self.decoder.reset_state();
    }
}
