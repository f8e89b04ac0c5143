//! Copying pixels back from the GPU.

use anyhow::{Context, Result};
use wgpu::{BufferUsages, CommandEncoder};

use super::commands::Read;
use super::driver::Driver;
use super::resources::extent;
use super::staging::padded_row;

/// The pixels are delivered when the device is polled, or given more work, after it has run this.
pub(super) fn encode(
    driver: &Driver,
    encoder: &mut CommandEncoder,
    from: wgpu::TexelCopyTextureInfo,
    Read { plane, area, result }: &Read,
) -> Result<()> {
    let row = plane.texture.description.format.byte_size(area.width, 1);
    let padded = padded_row(row);
    let size = (padded * area.height as usize) as u64;
    let buffer = driver.new_buffer(size, BufferUsages::COPY_DST | BufferUsages::MAP_READ, false)?;
    let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded as u32), ..Default::default() };
    encoder.copy_texture_to_buffer(from, wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, extent(*area));
    let result = result.clone();
    encoder.map_buffer_on_submit(&buffer.clone(), wgpu::MapMode::Read, .., move |_| {
        let mapped = buffer.get_mapped_range(..).context("the graphics driver refused it");
        result.deliver(mapped.map(|all| all.chunks_exact(padded).map(|one| &one[..row]).collect::<Vec<_>>().concat()));
    });
    Ok(())
}
