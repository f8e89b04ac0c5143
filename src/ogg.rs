//! Finds the pages and packets of an Ogg file in place, without a copy of it. The format is in RFC 3533.

use std::borrow::Cow;
use std::ops::Range;

use smallvec::SmallVec;
use symphonia::core::checksum::Crc32;
use symphonia::core::io::Monitor;

const SIGNATURE: &[u8] = b"OggS\0";
const HEADER_SIZE: usize = 27;
const CHECKSUM: Range<usize> = 22..26;

// A page's flags.
const CONTINUES: u8 = 1;
const FIRST: u8 = 2;
const LAST: u8 = 4;

pub struct Page {
    bytes: Range<usize>,
    segments: u8,
    flags: u8,
    serial: u32,
    sequence: u32,
    /// The time at which the last packet that ends on this page does, in the codec's own unit.
    pub granule: Option<u64>,
}

impl Page {
    fn at(file: &[u8], start: usize) -> Option<Self> {
        let (header, rest) = file[start..].split_first_chunk::<HEADER_SIZE>()?;
        let sizes = rest.get(..header[26].into())?;
        let size = sizes.len() + sizes.iter().map(|&size| usize::from(size)).sum::<usize>();
        let page = Self {
            bytes: start..start + HEADER_SIZE + size,
            segments: header[26],
            flags: header[5],
            serial: u32::from_le_bytes(*header[14..].first_chunk()?),
            sequence: u32::from_le_bytes(*header[18..].first_chunk()?),
            granule: i64::from_le_bytes(*header[6..].first_chunk()?).try_into().ok(),
        };
        // A checksum takes time, and a page that ends where another starts is hardly there by chance.
        (rest.get(size..)?.starts_with(SIGNATURE) || page.is_intact(file)).then_some(page)
    }

    pub fn is_intact(&self, file: &[u8]) -> bool {
        let (bytes, mut checksum) = (&file[self.bytes.clone()], Crc32::new(0));
        for part in [&bytes[..CHECKSUM.start], &[0; 4], &bytes[CHECKSUM.end..]] {
            checksum.process_buf_bytes(part);
        }
        bytes[CHECKSUM] == checksum.crc().to_le_bytes()
    }

    pub fn is_last(&self) -> bool {
        self.flags & LAST != 0
    }

    fn body(&self) -> Range<usize> {
        self.bytes.start + HEADER_SIZE + usize::from(self.segments)..self.bytes.end
    }
}

/// The whole pages, whatever lies around them.
fn pages(file: &[u8]) -> impl Iterator<Item = Page> {
    /// Each may cost the checksum of 64 KiB.
    const MAX_FALSE_STARTS: usize = 4096;
    let (finder, mut position, mut false_starts) = (memchr::memmem::Finder::new(SIGNATURE), 0, 0);
    std::iter::from_fn(move || {
        while false_starts < MAX_FALSE_STARTS {
            position += finder.find(&file[position..])?;
            if let Some(page) = Page::at(file, position) {
                position = page.bytes.end;
                return Some(page);
            }
            position += 1;
            false_starts += 1;
        }
        None
    })
}

pub fn recognises(file: &[u8]) -> bool {
    file.starts_with(SIGNATURE) || pages(file).next().is_some()
}

/// The pages of the first track that starts with one of `signatures`. A file that is several joined end to end has
/// one such track in each.
pub fn tracks(file: &[u8], signatures: &[&[u8]]) -> Vec<Vec<Page>> {
    let (mut tracks, mut serial, mut follows_first) = (Vec::<Vec<Page>>::new(), None, false);
    for page in pages(file) {
        // The first pages of all tracks come together.
        let is_first = page.flags & FIRST != 0;
        if is_first && !follows_first {
            serial = None;
        }
        follows_first = is_first;
        if is_first && serial.is_none() && signatures.iter().any(|start| file[page.body()].starts_with(start)) {
            serial = Some(page.serial);
            tracks.push(Vec::new());
        }
        if let Some(track) = tracks.last_mut()
            && serial == Some(page.serial)
        {
            track.push(page);
        }
    }
    tracks
}

/// A packet's pieces in the file: one for each page that it lies on.
#[derive(Default)]
pub struct Packet(SmallVec<[Range<usize>; 1]>);

impl Packet {
    pub fn bytes<'a>(&self, file: &'a [u8]) -> Cow<'a, [u8]> {
        match &self.0[..] {
            [piece] => file[piece.clone()].into(),
            pieces => pieces.iter().map(|piece| &file[piece.clone()]).collect::<Vec<_>>().concat().into(),
        }
    }

    pub fn first_byte(&self, file: &[u8]) -> Option<u8> {
        file[self.0.first()?.clone()].first().copied()
    }

    fn extend(&mut self, segment: Range<usize>) {
        match self.0.last_mut() {
            Some(piece) if piece.end == segment.start => piece.end = segment.end,
            _ => self.0.push(segment),
        }
    }
}

/// Joins the pages of one track into packets.
#[derive(Default)]
pub struct Assembler {
    unfinished: Option<Packet>,
    next_sequence: u32,
}

impl Assembler {
    /// The packets that end on `page`, but for one whose start was not seen.
    pub fn packets(&mut self, page: &Page, file: &[u8]) -> Vec<Packet> {
        let unfinished = self.unfinished.take().filter(|_| self.next_sequence == page.sequence);
        let mut is_whole = unfinished.is_some() || page.flags & CONTINUES == 0;
        let (mut packets, mut packet, mut start) = (Vec::new(), unfinished.unwrap_or_default(), page.body().start);
        for &size in &file[page.bytes.start + HEADER_SIZE..start] {
            packet.extend(start..start + usize::from(size));
            start += usize::from(size);
            if size < u8::MAX {
                packets.extend(is_whole.then_some(std::mem::take(&mut packet)));
                is_whole = true;
            }
        }
        self.unfinished = (is_whole && !packet.0.is_empty()).then_some(packet);
        self.next_sequence = page.sequence.wrapping_add(1);
        packets
    }
}
