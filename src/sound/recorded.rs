//! Ogg Vorbis, WAV, MP3 and FLAC, through symphonia.

use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};

use anyhow::{Context, Result, anyhow, ensure};
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::codecs::audio::well_known::CODEC_ID_MP3;
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::packet::Packet;
use symphonia::core::units::Duration;

use super::Format;
use super::decoder::Codec;
use crate::buffer::Buffer;

/// How many frames early a seek lands. Lossy codecs need the packets before a frame to decode it.
const PREROLL: u64 = 8192;

pub fn open(file: Buffer) -> Result<Box<dyn Codec>> {
    let mut track = Track::open(&file, false)?;
    let mut length = track.declared_length;
    // The length that an MP3 file declares may be a guess, or date from before an edit.
    if length == 0 || track.is_mp3 {
        let packets = std::iter::from_fn(|| track.next_packet().ok().flatten());
        let counted = packets.map(|packet| packet.dur.get()).sum();
        let trusts_length = counted == length + track.padding;
        length = if trusts_length { length } else { counted };
        track = Track::open(&file, trusts_length)?;
    }
    Ok(Box::new(Recording { file, track, length, packet: Vec::new() }))
}

struct Recording {
    file: Buffer,
    track: Track,
    length: u64,
    packet: Vec<i16>,
}

struct Track {
    reader: Box<dyn FormatReader>,
    decoder: Box<dyn AudioDecoder>,
    id: u32,
    format: Format,
    declared_length: u64,
    /// The timestamp of frame 0.
    origin: i64,
    is_mp3: bool,
    /// The frames of silence that the encoder added at the end.
    padding: u64,
    /// Whether an MP3 file ends at its declared length.
    trusts_length: bool,
}

impl Track {
    fn open(file: &Buffer, trusts_length: bool) -> Result<Self> {
        let stream = MediaSourceStream::new(Box::new(FileCursor { file: file.clone(), position: 0 }), <_>::default());
        let reader = symphonia::default::get_probe().probe(&<_>::default(), stream, <_>::default(), <_>::default());
        let reader = reader.map_err(|error| match error {
            Error::Unsupported(_) => anyhow!("it is not Ogg Vorbis, WAV, MP3, FLAC, MOD, XM, S3M or IT ({error})"),
            // symphonia reads a silent video to its end in search of a sound.
            _ if file.read().starts_with(b"OggS") => anyhow!("it has no audio track, or is cut off"),
            _ => describe(error),
        })?;
        let track = reader.first_track_known_codec(TrackType::Audio).context("it has no audio track")?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).context("it has no audio track")?;
        let decoder = symphonia::default::get_codecs().make_audio_decoder(codec, &<_>::default());
        let decoder = decoder.context("its codec is not Vorbis, PCM, ADPCM, MP3 or FLAC")?;
        let bits = if codec.bits_per_sample == Some(8) { 8 } else { 16 };
        let channels = codec.channels.as_ref().map_or(0, |channels| channels.count());
        let format = Format::new(codec.sample_rate.unwrap_or(0) as i32, bits, channels as i32)?;
        let (is_mp3, padding) = (codec.codec == CODEC_ID_MP3, track.padding.unwrap_or(0).into());
        let origin = if is_mp3 { 0 } else { track.start_ts.get() + i64::from(track.delay.unwrap_or(0)) };
        Ok(Self {
            id: track.id,
            declared_length: track.num_frames.unwrap_or(0),
            origin,
            is_mp3,
            padding,
            trusts_length,
            format,
            decoder,
            reader,
        })
    }

    fn next_packet(&mut self) -> Result<Option<Packet>> {
        loop {
            match self.reader.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.id => {}
                Ok(Some(packet)) if self.is_mp3 => return Ok(Some(self.retrim_mp3(packet))),
                // Another Ogg file is chained on.
                Err(Error::ResetRequired) => return Ok(None),
                result => return result.map_err(describe),
            }
        }
    }

    /// symphonia drops what lies past the declared length, and counts trimmed frames in the duration.
    fn retrim_mp3(&self, mut packet: Packet) -> Packet {
        if !self.trusts_length {
            packet.trim_end = Duration::ZERO;
        }
        let block = Duration::new(if self.format.rate >= 32000 { 1152 } else { 576 });
        packet.dur = block.saturating_sub(packet.trim_start).saturating_sub(packet.trim_end);
        packet
    }

    /// Returns the frame that the next packet starts with.
    fn seek(&mut self, frame: u64) -> Option<u64> {
        // symphonia's Ogg seek never returns if it meets a packet of another track.
        if self.reader.tracks().iter().filter(|track| track.codec_params.is_some()).count() > 1 {
            return None;
        }
        let target = SeekTo::Timestamp { ts: self.origin.checked_add_unsigned(frame)?.into(), track_id: self.id };
        self.reader.seek(SeekMode::Accurate, target).ok()?;
        // The first packet only primes the decoder.
        let packet = self.next_packet().ok()??;
        let _ = self.decoder.decode(&packet);
        let end = packet.pts.saturating_add(packet.trim_start).saturating_add(packet.dur);
        end.get().checked_sub(self.origin)?.try_into().ok()
    }
}

impl Codec for Recording {
    fn format(&self) -> Format {
        self.track.format
    }

    fn length(&self) -> u64 {
        self.length
    }

    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        let Some(packet) = self.track.next_packet()? else { return Ok(false) };
        let channels = self.track.format.channels;
        match self.track.decoder.decode(&packet) {
            Ok(audio) => {
                ensure!(audio.spec().channels().count() == channels, "its number of channels changes");
                audio.copy_to_vec_interleaved(&mut self.packet);
                samples.extend_from_slice(&self.packet);
            }
            // Editors leave undecodable frames in MP3 files. Silence keeps the rest in time.
            Err(Error::DecodeError(_) | Error::IoError(_)) => {
                samples.resize(samples.len() + packet.dur.get().min(1 << 16) as usize * channels, 0);
            }
            Err(error) => return Err(describe(error)),
        }
        Ok(true)
    }

    fn seek(&mut self, frame: u64) -> Result<u64> {
        // A reader that has been used can keep packets from before the seek.
        let reopen = || Track::open(&self.file, self.track.trusts_length);
        let mut track = reopen()?;
        let landing = frame.checked_sub(PREROLL).map_or(Some(0), |early| track.seek(early));
        let landing = landing.filter(|&landing| landing <= frame);
        self.track = if landing.is_some() { track } else { reopen()? };
        Ok(landing.unwrap_or(0))
    }
}

fn describe(error: Error) -> anyhow::Error {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => anyhow!("the file is cut off"),
        _ => anyhow!("the file is corrupt ({error})"),
    }
}

struct FileCursor {
    file: Buffer,
    position: u64,
}

impl FileCursor {
    fn with_cursor<R>(&mut self, body: impl FnOnce(&mut Cursor<&[u8]>) -> R) -> R {
        let bytes = self.file.read();
        let mut cursor = Cursor::new(&*bytes);
        cursor.set_position(self.position);
        let result = body(&mut cursor);
        self.position = cursor.position();
        result
    }
}

impl Read for FileCursor {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.with_cursor(|cursor| cursor.read(bytes))
    }
}

impl Seek for FileCursor {
    fn seek(&mut self, target: SeekFrom) -> io::Result<u64> {
        self.with_cursor(|cursor| cursor.seek(target))
    }
}

impl MediaSource for FileCursor {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        Some(self.file.len() as u64)
    }
}
