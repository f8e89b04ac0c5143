//! Reading and writing ordinary image files. The contents decide the format, not the name.

use std::borrow::Cow;
use std::io::Cursor;

use ::image::codecs::bmp::BmpEncoder;
use ::image::codecs::gif::GifDecoder;
use ::image::codecs::hdr::HdrDecoder;
use ::image::codecs::jpeg::{JpegDecoder, JpegEncoder};
use ::image::codecs::png::PngEncoder;
use ::image::codecs::tga::TgaEncoder;
use ::image::{ColorType, DynamicImage, ExtendedColorType, ImageDecoder, ImageEncoder};
use anyhow::{Context, Result, anyhow, bail, ensure};

use super::compressed::{dds, is_compressed};
use super::image_data::checked_size;
use super::{ImageData, PixelFormat, bitmap, openexr, png, targa};
use crate::filesystem::FileData;
use crate::named::{Named, named_enum};

named_enum! {
    pub enum ImageEncoding("encoded image format") {
        Tga = "tga",
        Png = "png",
    }
}

named_enum! {
    /// What only LÖVE 0.9 could write.
    pub enum OldEncoding("encoded image format") {
        Jpeg = "jpg",
        Bmp = "bmp",
    }
}

pub fn decode(file: &FileData) -> Result<ImageData> {
    decode_bytes(&file.buffer.read()).with_context(|| format!("Could not decode file '{}' to ImageData", file.name))
}

/// The first frame of a GIF, which only LÖVE 0.9 could read. `None` for any other file.
pub fn decode_gif(file: &FileData) -> Result<Option<ImageData>> {
    let bytes = file.buffer.read();
    let decode = || read_as_rgba(Box::new(GifDecoder::new(Cursor::new(&bytes[..])).map_err(describe)?));
    bytes.starts_with(b"GIF8").then(decode).transpose().with_context(|| format!("Could not decode '{}'", file.name))
}

fn decode_bytes(bytes: &[u8]) -> Result<ImageData> {
    let reader = Cursor::new(bytes);
    let decoder: Box<dyn ImageDecoder> = match bytes {
        [0x89, b'P', b'N', b'G', ..] => return png::decode(bytes),
        [0xff, 0xd8, ..] => Box::new(JpegDecoder::new(reader).map_err(describe)?),
        [b'B', b'M', ..] => return bitmap::decode(bytes),
        [b'#', b'?', b'R', ..] => Box::new(HdrDecoder::new_nonstrict(reader).map_err(describe)?),
        [0x76, 0x2f, 0x31, 0x01, ..] => return openexr::decode(bytes),
        _ if is_compressed(bytes) => bail!("it is a compressed texture, which love.image.newCompressedData reads"),
        _ if bytes.starts_with(dds::MAGIC) => return dds::decode(bytes),
        _ if targa::recognises(bytes) => return targa::decode(bytes),
        _ => bail!("unsupported file format (expected PNG, JPEG, BMP, TGA, HDR, EXR or DDS)"),
    };
    read_as_rgba(decoder)
}

/// At least `size` bytes. As in LÖVE, what is missing from a file of uncompressed pixels counts as zeros.
pub(super) fn padded(bytes: &[u8], size: usize) -> Result<Cow<'_, [u8]>> {
    /// With more missing than this, it is the header that is wrong.
    const MAX_MISSING: usize = 16 << 20;
    let missing = size.saturating_sub(bytes.len());
    ensure!(missing <= MAX_MISSING, "the file is cut off: {missing} bytes are missing");
    Ok(if missing == 0 { bytes.into() } else { [bytes, &vec![0; missing]].concat().into() })
}

pub(super) fn read_as_rgba(decoder: Box<dyn ImageDecoder + '_>) -> Result<ImageData> {
    let (width, height) = decoder.dimensions();
    let format = match decoder.color_type() {
        ColorType::L16 | ColorType::La16 | ColorType::Rgb16 | ColorType::Rgba16 => PixelFormat::Rgba16,
        ColorType::Rgb32F | ColorType::Rgba32F => PixelFormat::Rgba32f,
        _ => PixelFormat::Rgba8,
    };
    ensure!(checked_size(width, height, format)? > 0, "the image has no pixels");
    let image = DynamicImage::from_decoder(decoder).map_err(describe)?;
    let bytes = match format {
        PixelFormat::Rgba16 => bytemuck::cast_slice(&image.into_rgba16()).to_vec(),
        PixelFormat::Rgba32f => bytemuck::cast_slice(&image.into_rgba32f()).to_vec(),
        _ => image.into_rgba8().into_raw(),
    };
    ImageData::from_bytes(width, height, format, bytes)
}

/// Keeps only the message, which already contains those of the error's sources.
pub(super) fn describe(error: impl std::error::Error) -> anyhow::Error {
    anyhow!("{error}")
}

impl ImageData {
    pub fn encode(&self, encoding: ImageEncoding) -> Result<Vec<u8>> {
        let color = match (encoding, self.format) {
            (_, PixelFormat::Rgba8) => ExtendedColorType::Rgba8,
            (ImageEncoding::Png, PixelFormat::Rgba16) => ExtendedColorType::Rgba16,
            _ => bail!("No suitable image encoder for {} format.", self.format.name()),
        };
        let (pixels, mut file) = (self.buffer.read(), Vec::new());
        let written = match encoding {
            ImageEncoding::Png => PngEncoder::new(&mut file).write_image(&pixels, self.width, self.height, color),
            ImageEncoding::Tga => {
                TgaEncoder::new(&mut file).disable_rle().write_image(&pixels, self.width, self.height, color)
            }
        };
        written.map_err(describe).with_context(|| format!("Could not encode the image as {}", encoding.name()))?;
        Ok(file)
    }

    pub fn encode_old(&self, encoding: OldEncoding) -> Result<Vec<u8>> {
        let (image, mut file) = (self.converted(PixelFormat::Rgba8)?, Vec::new());
        let pixels = ::image::RgbaImage::from_raw(self.width, self.height, image.buffer.read().to_vec());
        let pixels = pixels.context("The image has too few pixels")?;
        let written = match encoding {
            OldEncoding::Jpeg => JpegEncoder::new_with_quality(&mut file, 90).encode_image(&pixels),
            OldEncoding::Bmp => pixels.write_with_encoder(BmpEncoder::new(&mut file)),
        };
        written.map_err(describe).with_context(|| format!("Could not encode the image as {}", encoding.name()))?;
        Ok(file)
    }
}
