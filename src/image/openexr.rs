//! OpenEXR files, at the precision that they were saved in.

use std::io::Cursor;

use anyhow::{Context, Result, ensure};
use exr::prelude::{ReadChannels, ReadLayers, SampleType};

use super::codec::describe;
use super::image_data::{MAX_IMAGE_BYTES, checked_size};
use super::pixel::Packing;
use super::{ImageData, PixelFormat};

pub(super) fn decode(bytes: &[u8]) -> Result<ImageData> {
    let chunks = exr::block::read(Cursor::new(bytes), false).map_err(describe)?;
    let header = chunks.headers().first().filter(|header| !header.deep).context("it holds no flat image")?;
    let is_half = header.channels.uniform_sample_type == Some(SampleType::F16);
    let format = if is_half { PixelFormat::Rgba16f } else { PixelFormat::Rgba32f };
    let (width, height) = (header.layer_size.width().try_into()?, header.layer_size.height().try_into()?);
    checked_size(width, height, format)?;
    let channel_bytes = header.layer_size.area().saturating_mul(header.channels.bytes_per_pixel);
    ensure!(channel_bytes <= MAX_IMAGE_BYTES, "its channels take {channel_bytes} bytes, over the limit for an image");

    let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
    let file = reader.first_valid_layer().all_attributes().from_chunks(chunks).map_err(describe)?;
    let channels = &file.layer_data.channel_data.list;
    let channels = ["R", "G", "B", "A"].map(|name| channels.iter().find(|channel| channel.name == *name));

    let image = ImageData::new(width, height, format)?;
    let packing = if is_half { Packing::Halves } else { Packing::Floats };
    for (index, pixel) in image.buffer.write().chunks_exact_mut(format.block_bytes()).enumerate() {
        let [red, green, blue, alpha] =
            channels.map(|channel| Some(f64::from(channel?.sample_data.value_by_flat_index(index).to_f32())));
        packing.write(pixel, [red.unwrap_or(0.0), green.unwrap_or(0.0), blue.unwrap_or(0.0), alpha.unwrap_or(1.0)]);
    }
    Ok(image)
}
