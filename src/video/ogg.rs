//! Finds the packets of an Ogg stream in place, so that any of them can be reached without a copy
//! of the file. The format is in RFC 3533.

use std::ops::Range;

use anyhow::{Context, Result, ensure};
use smallvec::SmallVec;

const HEADER_SIZE: usize = 27;

/// A packet's pieces in the file: one for each page that it lies on.
#[derive(Default)]
pub struct Packet(SmallVec<[Range<usize>; 1]>);

impl Packet {
    pub fn to_vec(&self, file: &[u8]) -> Vec<u8> {
        self.0.iter().map(|piece| &file[piece.clone()]).collect::<SmallVec<[_; 2]>>().concat()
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

/// The packets of the first stream that starts with `signature`; none if there is no such stream.
pub fn packets(file: &[u8], signature: &[u8]) -> Result<Vec<Packet>> {
    ensure!(file.starts_with(b"OggS"), "it is not an Ogg file");
    let (mut packets, mut packet, mut stream, mut position) = (Vec::new(), Packet::default(), None, 0);
    while position < file.len() {
        let slice = |start: usize, size: usize| file.get(start..start + size).context("the file is cut off");
        let header = slice(position, HEADER_SIZE)?;
        ensure!(header.starts_with(b"OggS"), "the file is corrupt at byte {position}");
        let (is_last, serial, segments) =
            (header[5] & 4 != 0, &header[14..18], slice(position + HEADER_SIZE, header[26].into())?);
        let mut start = position + HEADER_SIZE + segments.len();
        let body = slice(start, segments.iter().map(|&size| usize::from(size)).sum())?;
        position = start + body.len();
        if stream.is_none() && body.starts_with(signature) {
            stream = Some(serial);
        }
        if stream != Some(serial) {
            continue;
        }
        for &size in segments {
            packet.extend(start..start + usize::from(size));
            start += usize::from(size);
            if size < u8::MAX {
                packets.push(std::mem::take(&mut packet));
            }
        }
        if is_last {
            break;
        }
    }
    Ok(packets)
}
