//! Vorbis, Opus and FLAC in Ogg. A granule position counts the frames up to the end of its page.

use anyhow::{Context, Result};
use symphonia::core::codecs::audio::well_known::CODEC_ID_VORBIS;

use super::packets::{Opus, PacketDecoder, Symphonia};
use super::{Codec, Format, chain, flac};
use crate::buffer::Buffer;
use crate::ogg::{self, Assembler, Packet, Page};

const VORBIS: &[u8] = b"\x01vorbis";
const OPUS: &[u8] = b"OpusHead";
const FLAC: &[u8] = b"\x7fFLAC";

/// How many frames Opus needs after a seek to come within a sample's last bit. RFC 7845 asks for 3,840 at least.
const OPUS_WARM_UP: u64 = 24000;
/// More frames than the packets of one page can hold.
const MAX_PAGE_FRAMES: u64 = 1 << 24;

pub fn open(file: &Buffer) -> Result<Box<dyn Codec>> {
    let tracks = ogg::tracks(&file.read(), &[VORBIS, OPUS, FLAC]);
    chain::join(tracks.into_iter().map(|pages| Ok(Box::new(Track::open(file, pages)?) as _)))
}

struct Track {
    file: Buffer,
    pages: Vec<Page>,
    coding: Coding,
    cursor: Cursor,
    length: u64,
    /// The granule position of frame 0, if those of the pages can be believed.
    origin: Option<u64>,
    /// The first page's samples, which were decoded to find the origin.
    opening: Vec<i16>,
}

struct Coding {
    decoder: Box<dyn PacketDecoder>,
    is_header: fn(&[u8]) -> bool,
    /// The frames to drop at the start, and after a seek.
    lead_in: u64,
    warm_up: u64,
}

#[derive(Default)]
struct Cursor {
    next_page: usize,
    assembler: Assembler,
    /// What is left of the page before `next_page`.
    packets: std::vec::IntoIter<Packet>,
    /// The granule position that was reached last, and the frames decoded since.
    granule: Option<u64>,
    frames: u64,
    /// The frames that are still to be dropped.
    unwanted: u64,
}

impl Coding {
    fn new(file: &[u8], pages: &[Page]) -> Result<Self> {
        let mut assembler = Assembler::default();
        let mut packets = pages.iter().flat_map(|page| assembler.packets(page, file));
        let mut header = |index| packets.nth(index).map(|packet| packet.bytes(file)).context("the file is cut off");
        let first = header(0)?;
        Ok(if first.starts_with(OPUS) {
            let decoder = Box::new(Opus::new(&first)?);
            let is_header = |packet: &[u8]| packet.starts_with(OPUS) || packet.starts_with(b"OpusTags");
            Self { lead_in: decoder.lead_in, warm_up: OPUS_WARM_UP, decoder, is_header }
        } else if first.starts_with(FLAC) {
            // A version and a number of headers come before the start of a plain FLAC file.
            let decoder = Box::new(flac::decoder(first.get(FLAC.len() + 4..).unwrap_or_default())?);
            Self { decoder, is_header: |packet| !packet.starts_with(&[0xff]), lead_in: 0, warm_up: 0 }
        } else {
            const IDENTIFICATION_SIZE: usize = 30;
            // The packet between these two holds the tags.
            let headers = [&first[..first.len().min(IDENTIFICATION_SIZE)], &header(1)?].concat();
            let decoder = Box::new(Symphonia::with_header(CODEC_ID_VORBIS, &headers)?);
            let is_header = |packet: &[u8]| packet.first().is_none_or(|byte| byte & 1 == 1);
            Self { decoder, is_header, lead_in: 0, warm_up: 0 }
        })
    }
}

impl Track {
    fn open(file: &Buffer, pages: Vec<Page>) -> Result<Self> {
        let (file, coding) = (file.clone(), Coding::new(&file.read(), &pages)?);
        let mut track =
            Self { file, pages, coding, cursor: Cursor::default(), length: 0, origin: None, opening: Vec::new() };
        let (mut opening, channels) = (Vec::new(), track.format().channels);
        track.rewind();
        while track.cursor.granule.is_none() && opening.len() < 1 << 22 && track.decode(&mut opening)? {}
        let granules = track.pages[track.cursor.next_page - 1..].iter().filter_map(|page| page.granule);
        let (mut last, mut is_believable) = (track.cursor.granule.unwrap_or(0), track.cursor.granule > Some(0));
        for granule in granules {
            is_believable &= (last..last + MAX_PAGE_FRAMES).contains(&granule);
            last = granule;
        }
        if is_believable && track.pages.last().is_some_and(|page| page.granule.is_some()) {
            // A track that was cut out of a longer one does not start at 0.
            let reached = track.cursor.granule.unwrap_or(0) + track.cursor.unwanted;
            let origin = reached.saturating_sub((opening.len() / channels) as u64);
            (track.origin, track.length, track.opening) = (Some(origin), last.saturating_sub(origin), opening);
        } else {
            while !opening.is_empty() || track.decode(&mut opening)? {
                track.length += (opening.drain(..).len() / channels) as u64;
            }
            track.rewind();
        }
        Ok(track)
    }

    fn rewind(&mut self) {
        self.cursor = Cursor { unwanted: self.coding.lead_in, ..Cursor::default() };
        self.coding.decoder.reset();
    }

    /// Moves to the end of a page, whose last packet primes the decoder.
    fn resume_after(&mut self, index: usize) -> Option<()> {
        let (file, page, mut assembler) = (self.file.read(), &self.pages[index], Assembler::default());
        let packet = assembler.packets(page, &file).pop().filter(|_| page.is_intact(&file))?;
        let packet = Some(packet.bytes(&file)).filter(|packet| !(self.coding.is_header)(packet))?;
        self.coding.decoder.reset();
        self.coding.decoder.decode(&packet, &mut Vec::new());
        let (next_page, granule, unwanted) = (index + 1, page.granule, self.coding.warm_up);
        self.cursor = Cursor { next_page, assembler, granule, unwanted, ..Cursor::default() };
        Some(())
    }
}

impl Codec for Track {
    fn format(&self) -> Format {
        self.coding.decoder.format()
    }

    fn length(&self) -> u64 {
        self.length
    }

    fn decode(&mut self, samples: &mut Vec<i16>) -> Result<bool> {
        if !self.opening.is_empty() {
            samples.extend(std::mem::take(&mut self.opening));
            return Ok(true);
        }
        let (channels, start) = (self.format().channels, samples.len());
        let (file, cursor, decoder) = (self.file.read(), &mut self.cursor, &mut self.coding.decoder);
        let Some(packet) = cursor.packets.next() else {
            let Some(page) = self.pages.get(cursor.next_page) else { return Ok(false) };
            cursor.next_page += 1;
            if page.is_intact(&file) {
                cursor.packets = cursor.assembler.packets(page, &file).into_iter();
            }
            return Ok(true);
        };
        let packet = packet.bytes(&file);
        if (self.coding.is_header)(&packet) || !decoder.decode(&packet, samples) {
            return Ok(true);
        }
        let frames = |samples: &[i16]| ((samples.len() - start) / channels) as u64;
        cursor.frames += frames(samples);

        // The first page and the last may count fewer frames than they hold. The rest is padding in their last packet.
        let page = &self.pages[cursor.next_page - 1];
        if let (0, Some(granule)) = (cursor.packets.len(), page.granule) {
            let padding = (cursor.granule.unwrap_or(0) + cursor.frames).saturating_sub(granule).min(frames(samples));
            if page.is_last() {
                samples.truncate(samples.len() - padding as usize * channels);
            } else if cursor.granule.is_none() {
                cursor.unwanted += padding;
            }
            (cursor.granule, cursor.frames) = (Some(granule), 0);
        }
        let dropped = cursor.unwanted.min(frames(samples));
        samples.drain(start..start + dropped as usize * channels);
        cursor.unwanted -= dropped;
        Ok(true)
    }

    fn seek(&mut self, frame: u64) -> Result<u64> {
        self.opening = Vec::new();
        if let Some(origin) = self.origin {
            for index in (0..self.pages.len()).rev() {
                let granule = self.pages[index].granule.filter(|&granule| granule > origin);
                if let Some(landing) = granule.map(|granule| granule - origin + self.coding.warm_up)
                    && landing <= frame
                    && self.resume_after(index).is_some()
                {
                    return Ok(landing);
                }
            }
        }
        self.rewind();
        Ok(0)
    }
}
