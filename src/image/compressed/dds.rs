//! DDS files, which hold either compressed blocks or plain pixels.

use anyhow::{Context, Result};
use ddsfile::{DxgiFormat, FourCC, Header, Header10, PixelFormatFlags};

use super::Layout;
use crate::image::codec::describe;
use crate::image::{ImageData, PixelFormat};

pub const MAGIC: &[u8] = b"DDS ";

pub(super) fn layout(bytes: &[u8]) -> Result<Layout> {
    read_header(bytes).map(|(layout, _)| layout)
}

/// The largest level of a file that is not compressed.
pub fn decode(bytes: &[u8]) -> Result<ImageData> {
    use DxgiFormat::*;
    let (layout, stored) = read_header(bytes)?;
    let image = Layout { level_count: 1, ..layout }.read_levels(bytes)?.levels.remove(0);
    if matches!(stored, B8G8R8A8_Typeless | B8G8R8A8_UNorm | B8G8R8A8_UNorm_sRGB) {
        image.buffer.write().chunks_exact_mut(4).for_each(|pixel| pixel.swap(0, 2));
    } else if stored == B5G5R5A1_UNorm {
        // Alpha moves from the highest bit to the lowest.
        for pixel in image.buffer.write().as_chunks_mut().0 {
            *pixel = u16::from_le_bytes(*pixel).rotate_left(1).to_le_bytes();
        }
    }
    Ok(image)
}

fn read_header(bytes: &[u8]) -> Result<(Layout, DxgiFormat)> {
    use DxgiFormat::*;
    let mut rest = &bytes[MAGIC.len()..];
    let header = Header::read(&mut rest).map_err(describe)?;
    let stored = match header.spf.fourcc {
        Some(FourCC(FourCC::DX10)) => Header10::read(&mut rest).map_err(describe)?.dxgi_format,
        Some(FourCC(code)) => from_four_characters(code),
        None => from_masks(&header.spf),
    };
    let layout = Layout {
        format: pixel_format(stored).context("its DDS pixel format is not supported")?,
        srgb: matches!(stored, BC1_UNorm_sRGB | BC2_UNorm_sRGB | BC3_UNorm_sRGB | BC7_UNorm_sRGB),
        size: [header.width, header.height],
        level_count: header.mip_map_count.unwrap_or(1),
        start: bytes.len() - rest.len(),
        level_prefix: 0,
    };
    Ok((layout, stored))
}

fn from_four_characters(code: u32) -> DxgiFormat {
    use DxgiFormat::*;
    match &code.to_le_bytes() {
        b"DXT1" => BC1_UNorm,
        b"DXT3" => BC2_UNorm,
        b"DXT5" => BC3_UNorm,
        b"ATI1" | b"BC4U" => BC4_UNorm,
        b"BC4S" => BC4_SNorm,
        b"ATI2" | b"BC5U" => BC5_UNorm,
        b"BC5S" => BC5_SNorm,
        // Direct3D 9's format numbers.
        [36, 0, 0, 0] => R16G16B16A16_UNorm,
        [111, 0, 0, 0] => R16_Float,
        [112, 0, 0, 0] => R16G16_Float,
        [113, 0, 0, 0] => R16G16B16A16_Float,
        [114, 0, 0, 0] => R32_Float,
        [115, 0, 0, 0] => R32G32_Float,
        [116, 0, 0, 0] => R32G32B32A32_Float,
        _ => Unknown,
    }
}

fn from_masks(pixel: &ddsfile::PixelFormat) -> DxgiFormat {
    use DxgiFormat::*;
    let masks = [pixel.r_bit_mask, pixel.g_bit_mask, pixel.b_bit_mask, pixel.a_bit_mask].map(Option::unwrap_or_default);
    match (pixel.rgb_bit_count, masks) {
        (Some(32), [0xff, 0xff00, 0xff_0000, 0xff00_0000]) => R8G8B8A8_UNorm,
        (Some(32), [0xff_0000, 0xff00, 0xff, 0xff00_0000]) => B8G8R8A8_UNorm,
        // Many tools write this format's red and blue masks the wrong way round.
        (Some(32), [_, 0xf_fc00, _, 0xc000_0000]) => R10G10B10A2_UNorm,
        (Some(32), [0xffff, 0xffff_0000, 0, 0]) => R16G16_UNorm,
        (Some(32), [0xffff_ffff, 0, 0, 0]) => R32_Float,
        (Some(16), [0xf800, 0x7e0, 0x1f, 0]) => B5G6R5_UNorm,
        (Some(16), [0x7c00, 0x3e0, 0x1f, 0x8000]) => B5G5R5A1_UNorm,
        // Grey has no colour masks.
        (Some(16), [0, 0, 0, 0xff00]) => R8G8_UNorm,
        (Some(16), [0, 0, 0, 0]) => R16_UNorm,
        (Some(8), [0 | 0xff, 0, 0, 0]) => R8_UNorm,
        (None, [0, 0, 0, 0xff]) if pixel.flags.contains(PixelFormatFlags::ALPHA) => A8_UNorm,
        _ => Unknown,
    }
}

fn pixel_format(stored: DxgiFormat) -> Option<PixelFormat> {
    use DxgiFormat::*;
    use PixelFormat::*;
    Some(match stored {
        R8_Typeless | R8_UNorm | A8_UNorm => R8,
        R8G8_Typeless | R8G8_UNorm => Rg8,
        R8G8B8A8_Typeless | R8G8B8A8_UNorm | R8G8B8A8_UNorm_sRGB => Rgba8,
        B8G8R8A8_Typeless | B8G8R8A8_UNorm | B8G8R8A8_UNorm_sRGB => Rgba8,
        R16_UNorm => R16,
        R16G16_UNorm => Rg16,
        R16G16B16A16_UNorm => Rgba16,
        R16_Typeless | R16_Float => R16f,
        R16G16_Typeless | R16G16_Float => Rg16f,
        R16G16B16A16_Typeless | R16G16B16A16_Float => Rgba16f,
        R32_Typeless | R32_Float => R32f,
        R32G32_Typeless | R32G32_Float => Rg32f,
        R32G32B32A32_Typeless | R32G32B32A32_Float => Rgba32f,
        B5G5R5A1_UNorm => Rgb5a1,
        B5G6R5_UNorm => Rgb565,
        R10G10B10A2_Typeless | R10G10B10A2_UNorm => Rgb10a2,
        R11G11B10_Float => Rg11b10f,
        BC1_Typeless | BC1_UNorm | BC1_UNorm_sRGB => Dxt1,
        BC2_Typeless | BC2_UNorm | BC2_UNorm_sRGB => Dxt3,
        BC3_Typeless | BC3_UNorm | BC3_UNorm_sRGB => Dxt5,
        BC4_Typeless | BC4_UNorm => Bc4,
        BC4_SNorm => Bc4s,
        BC5_Typeless | BC5_UNorm => Bc5,
        BC5_SNorm => Bc5s,
        BC6H_Typeless | BC6H_UF16 => Bc6h,
        BC6H_SF16 => Bc6hs,
        BC7_Typeless | BC7_UNorm | BC7_UNorm_sRGB => Bc7,
        _ => return None,
    })
}
