//! The headers of KTX, PKM, ASTC and PVR files.

use anyhow::{Context, Result, bail, ensure};

use super::{HeaderReader, Layout};
use crate::image::PixelFormat::{self, *};

/// In the order in which KTX and PVR number them.
const ASTC_FORMATS: [PixelFormat; 14] = [
    Astc4x4, Astc5x4, Astc5x5, Astc6x5, Astc6x6, Astc8x5, Astc8x6, Astc8x8, Astc10x5, Astc10x6, Astc10x8, Astc10x10,
    Astc12x10, Astc12x12,
];

const PVR_HEADER_SIZE: usize = 52;

pub(super) fn header_reader(bytes: &[u8]) -> Option<HeaderReader> {
    Some(match bytes {
        _ if bytes.starts_with(b"\xabKTX 11\xbb\r\n\x1a\n") => ktx,
        [b'P', b'K', b'M', b' ', b'1' | b'2', b'0', ..] => pkm,
        [0x13, 0xab, 0xa1, 0x5c, ..] => astc,
        [b'P', b'V', b'R', 3, ..] | [3, b'R', b'V', b'P', ..] => pvr3,
        // The old format starts with its header's size, and has its signature near the header's end.
        [52, 0, 0, 0, ..] | [0, 0, 0, 52, ..] if matches!(bytes.get(44..48), Some(b"PVR!" | b"!RVP")) => pvr2,
        _ => return None,
    })
}

fn header<const N: usize>(bytes: &[u8]) -> Result<[u8; N]> {
    bytes.first_chunk().copied().context("the file is cut off")
}

/// The first 32-bit words of a file, in the byte order that makes word `marker` equal `expected`.
fn words<const N: usize>(bytes: &[u8], marker: usize, expected: u32) -> Result<[u32; N]> {
    let words = bytes.as_chunks().0.first_chunk::<N>().context("the file is cut off")?.map(u32::from_le_bytes);
    Ok(if words[marker] == expected { words } else { words.map(u32::swap_bytes) })
}

fn single_level(format: PixelFormat, size: [u32; 2], start: usize) -> Layout {
    Layout { format, srgb: false, size, level_count: 1, start, level_prefix: 0 }
}

fn ktx(bytes: &[u8]) -> Result<Layout> {
    let [.., code, _, width, height, depth, layers, faces, level_count, metadata] = words::<16>(bytes, 3, 0x0403_0201)?;
    ensure!(layers == 0 && depth <= 1 && faces <= 1, "array, volume and cube textures in KTX files are not supported");
    let format = match code {
        0x83f0 | 0x8c4c => Dxt1,
        0x83f2 | 0x8c4e => Dxt3,
        0x83f3 | 0x8c4f => Dxt5,
        0x8c00..=0x8c03 => [Pvr1Rgb4, Pvr1Rgb2, Pvr1Rgba4, Pvr1Rgba2][code as usize - 0x8c00],
        0x8d64 => Etc1,
        0x8dbb..=0x8dbe => [Bc4, Bc4s, Bc5, Bc5s][code as usize - 0x8dbb],
        0x8e8c..=0x8e8f => [Bc7, Bc7, Bc6hs, Bc6h][code as usize - 0x8e8c],
        0x9270..=0x9273 => [EacR, EacRs, EacRg, EacRgs][code as usize - 0x9270],
        0x9274 | 0x9275 => Etc2Rgb,
        0x9276 | 0x9277 => Etc2Rgba1,
        0x9278 | 0x9279 => Etc2Rgba,
        0x93b0..=0x93bd | 0x93d0..=0x93dd => ASTC_FORMATS[code as usize & 0xf],
        _ => bail!("KTX format {code:#x} is not supported"),
    };
    let srgb = matches!(code, 0x8c4c..=0x8c4f | 0x8e8d | 0x9275 | 0x9277 | 0x9279 | 0x93d0..);
    Ok(Layout {
        format,
        srgb,
        size: [width, height.max(1)],
        level_count,
        start: 64 + metadata as usize,
        level_prefix: 4,
    })
}

fn pkm(bytes: &[u8]) -> Result<Layout> {
    let header = header::<16>(bytes)?;
    let [code, width, height] = [6, 12, 14].map(|at| u16::from_be_bytes([header[at], header[at + 1]]));
    let formats = [Etc1, Etc2Rgb, Etc2Rgba, Etc2Rgba, Etc2Rgba1, EacR, EacRg, EacRs, EacRgs];
    let format = formats.get(usize::from(code)).with_context(|| format!("PKM format {code} is not supported"))?;
    Ok(single_level(*format, [width.into(), height.into()], header.len()))
}

fn astc(bytes: &[u8]) -> Result<Layout> {
    let header = header::<16>(bytes)?;
    let [x, y, z] = [4, 5, 6].map(|at| u32::from(header[at]));
    let format = ASTC_FORMATS.into_iter().find(|format| format.block_size() == [x, y] && z <= 1);
    let format = format.with_context(|| format!("ASTC blocks of {x}x{y}x{z} are not supported"))?;
    let size = [7, 10].map(|at| u32::from_le_bytes([header[at], header[at + 1], header[at + 2], 0]));
    Ok(single_level(format, size, header.len()))
}

fn pvr3(bytes: &[u8]) -> Result<Layout> {
    let [_, _, first, second, color_space, channel_type, height, width, depth, _, _, level_count, metadata] =
        words(bytes, 0, u32::from_le_bytes(*b"PVR\x03"))?;
    ensure!(depth <= 1, "volume textures in PVR files are not supported");
    // The format is a 64-bit number, whose high half is zero for compressed formats.
    let (code, channel_bits) = if bytes[0] == b'P' { (first, second) } else { (second, first) };
    ensure!(channel_bits == 0, "uncompressed PVR files are not supported");
    let signed = usize::from(matches!(channel_type, 1 | 5 | 9));
    let format = match code {
        0..=3 => [Pvr1Rgb2, Pvr1Rgba2, Pvr1Rgb4, Pvr1Rgba4][code as usize],
        6 => Etc1,
        7 => Dxt1,
        9 => Dxt3,
        11 => Dxt5,
        12 => [Bc4, Bc4s][signed],
        13 => [Bc5, Bc5s][signed],
        14 => [Bc6h, Bc6hs][signed],
        15 => Bc7,
        22 => Etc2Rgb,
        23 => Etc2Rgba,
        24 => Etc2Rgba1,
        25 => [EacR, EacRs][signed],
        26 => [EacRg, EacRgs][signed],
        27..=40 => ASTC_FORMATS[code as usize - 27],
        _ => bail!("PVR format {code} is not supported"),
    };
    let start = PVR_HEADER_SIZE + metadata as usize;
    Ok(Layout { srgb: color_space == 1, level_count, ..single_level(format, [width, height], start) })
}

fn pvr2(bytes: &[u8]) -> Result<Layout> {
    let [_, height, width, level_count, flags, ..] = words::<13>(bytes, 11, u32::from_le_bytes(*b"PVR!"))?;
    let format = match flags & 0xff {
        0x18 => Pvr1Rgba2,
        0x19 => Pvr1Rgba4,
        0x20 => Dxt1,
        0x22 => Dxt3,
        0x24 => Dxt5,
        0x36 => Etc1,
        code => bail!("PVR format {code:#x} is not supported"),
    };
    Ok(Layout { level_count, ..single_level(format, [width, height], PVR_HEADER_SIZE) })
}
