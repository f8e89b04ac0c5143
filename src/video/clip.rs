//! A video file's pictures, by time.

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

use super::ogg::{self, Packet};
use super::theora::{self, HEADER_PACKETS, Theora};
use crate::buffer::Buffer;

pub struct Clip {
    pub size: [u32; 2],
    frame_rate: f64,
    file: Buffer,
    /// One packet for each frame, and never none.
    frames: Vec<Packet>,
    /// The decoder, and the frame after the one that it holds.
    decoding: Mutex<(Theora, usize)>,
}

impl Clip {
    pub fn open(name: &str, file: Buffer) -> Result<Self> {
        Self::read(file).with_context(|| format!("Could not decode the video '{name}'"))
    }

    fn read(file: Buffer) -> Result<Self> {
        let mut headers = ogg::packets(&file.read(), theora::SIGNATURE)?;
        ensure!(!headers.is_empty(), "it has no Theora track");
        ensure!(headers.len() > HEADER_PACKETS, "it has no frames");
        let frames = headers.split_off(HEADER_PACKETS);
        let theora = Theora::new(std::array::from_fn(|index| headers[index].to_vec(&file.read())))?;
        Ok(Self {
            size: theora.size(),
            frame_rate: theora.frame_rate(),
            file,
            frames,
            decoding: Mutex::new((theora, 0)),
        })
    }

    pub fn file(&self) -> &Buffer {
        &self.file
    }

    pub fn duration(&self) -> f64 {
        self.frames.len() as f64 / self.frame_rate
    }

    /// The frame on show at `seconds`. The last one stays.
    pub fn frame_at(&self, seconds: f64) -> usize {
        ((seconds * self.frame_rate) as usize).min(self.frames.len() - 1)
    }

    /// A frame as RGBA, or `None` if nothing up to it can be decoded.
    pub fn picture(&self, frame: usize) -> Option<Vec<u8>> {
        let (file, (theora, next)) = (self.file.read(), &mut *self.decoding.lock());
        let earliest = if *next <= frame + 1 { *next } else { 0 };
        let packets = &self.frames[earliest..frame + 1];
        let keyframe = packets.iter().rposition(|packet| theora::is_keyframe(packet.first_byte(&file)));
        packets[keyframe.unwrap_or(0)..].iter().for_each(|packet| theora.decode(&packet.to_vec(&file)));
        *next = frame + 1;
        theora.picture()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLIPS: [&[u8]; 2] = [
        include_bytes!("../../tests/lua/media/video/sound.ogv"),
        include_bytes!("../../tests/lua/media/video/silent.ogv"),
    ];

    #[test]
    fn frames_have_their_colours_in_any_order() {
        let mut random = fastrand::Rng::with_seed(1);
        for file in CLIPS {
            let clip = Clip::open("clip", file.to_vec().into()).unwrap();
            assert_eq!((clip.size, clip.frame_at(0.55), clip.frame_at(99.0)), ([40, 24], 5, 19));
            for frame in (0..20).chain((0..40).map(|_| random.usize(..20))) {
                let picture = clip.picture(frame).unwrap();
                let corners = picture[..4].iter().chain(&picture[picture.len() - 4..]);
                let wanted = [12 * frame as u8, 60, 200, 255, 0, 255, 0, 255];
                assert!(corners.zip(wanted).all(|(got, wanted)| got.abs_diff(wanted) <= 5), "frame {frame}");
            }
        }
    }

    #[test]
    fn damaged_files_decode_or_are_refused_by_name() {
        let mut random = fastrand::Rng::with_seed(2);
        for round in 0..400 {
            let mut file = CLIPS[round % 2].to_vec();
            let position = random.usize(..if round % 3 == 0 { 80 } else { file.len() });
            if round % 5 == 0 {
                file.truncate(position)
            } else {
                file[position] = random.u8(..)
            }
            match Clip::open("damaged.ogv", file.into()) {
                Ok(clip) if clip.size[0] * clip.size[1] < 10_000 => drop(clip.picture(clip.frame_at(1.5))),
                Ok(_) => {}
                Err(error) => assert!(error.to_string().contains("damaged.ogv")),
            }
        }
    }
}
