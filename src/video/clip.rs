//! A video file's pictures, by time.

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

use super::theora::{self, HEADER_PACKETS, Theora};
use crate::buffer::Buffer;
use crate::ogg::{self, Assembler, Packet};

pub struct Clip {
    pub size: [u32; 2],
    frame_rate: f64,
    file: Buffer,
    /// Never none.
    frames: Vec<Frame>,
    /// The decoder, and the frame after the one that it holds.
    decoding: Mutex<(Theora, usize)>,
}

struct Frame {
    packet: Packet,
    /// When it is first shown, in periods of the frame rate. A file may leave out frames that repeat a picture.
    time: u64,
}

impl Clip {
    pub fn open(name: &str, file: Buffer) -> Result<Self> {
        Self::read(file).with_context(|| format!("Could not decode the video '{name}'"))
    }

    fn read(file: Buffer) -> Result<Self> {
        let (theora, frames) = read_track(&file.read())?;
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
        self.frames.last().map_or(0, |frame| frame.time + 1) as f64 / self.frame_rate
    }

    /// The frame on show at `seconds`. The last one stays.
    pub fn frame_at(&self, seconds: f64) -> usize {
        let time = (seconds * self.frame_rate) as u64;
        self.frames[1..].partition_point(|frame| frame.time <= time)
    }

    /// A frame as RGBA, or `None` if nothing up to it can be decoded.
    pub fn picture(&self, frame: usize) -> Option<Vec<u8>> {
        let (file, (theora, next)) = (self.file.read(), &mut *self.decoding.lock());
        let earliest = if *next <= frame + 1 { *next } else { 0 };
        let frames = &self.frames[earliest..frame + 1];
        let keyframe = frames.iter().rposition(|frame| theora::is_keyframe(frame.packet.first_byte(&file)));
        frames[keyframe.unwrap_or(0)..].iter().for_each(|frame| theora.decode(&frame.packet.bytes(&file)));
        *next = frame + 1;
        theora.picture()
    }
}

fn read_track(file: &[u8]) -> Result<(Theora, Vec<Frame>)> {
    ensure!(ogg::recognises(file), "it is not an Ogg file");
    let pages = ogg::tracks(file, &[theora::SIGNATURE]).into_iter().next().context("it has no Theora track")?;
    let (mut assembler, mut packets) = (Assembler::default(), Vec::new());
    for page in &pages {
        let on_page = assembler.packets(page, file).into_iter();
        let followers = (0..on_page.len() as u64).rev();
        packets.extend(on_page.zip(followers).map(|(packet, followers)| (packet, page, followers)));
    }
    ensure!(packets.len() > HEADER_PACKETS, "it has no frames, or is cut off");
    let theora = Theora::new(std::array::from_fn(|index| packets[index].0.bytes(file).into()))?;

    let (mut frames, mut next) = (Vec::new(), 0);
    for (packet, page, followers) in packets.drain(HEADER_PACKETS..) {
        let stated = page.granule.map_or(0, |granule| theora.frame_number(granule).saturating_sub(followers));
        let time = if stated > next && page.is_intact(file) { stated } else { next };
        frames.push(Frame { packet, time });
        next = time + 1;
    }
    // A video that was cut out of a longer one does not start at 0.
    let start = frames[0].time;
    frames.iter_mut().for_each(|frame| frame.time -= start);
    Ok((theora, frames))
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
