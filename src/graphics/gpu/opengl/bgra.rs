//! Reading pixels in the order that displays have them: blue, green, red.

use glow::HasContext;
use wgpu::hal::api::Gles;
use wgpu::hal::gles::TextureInner;

/// Rows are read and reordered in strips of about this many bytes, which stay in the processor's cache in between.
const STRIP_SIZE: usize = 128 << 10;

/// Waits until the RGBA texture has been drawn. Through a buffer, wgpu would copy it three times.
pub fn read_bgra(device: &wgpu::Device, texture: &wgpu::Texture, pixels: &mut [u8]) -> Option<()> {
    let (width, row) = (texture.width() as i32, texture.width() as usize * 4);
    let rows = STRIP_SIZE.div_ceil(row);
    let strips = pixels.get_mut(..row * texture.height() as usize)?.chunks_mut(row * rows);
    // SAFETY: the lock makes the context current, and each strip holds its rows, which are packed. wgpu sets all of this
    // state again before it depends on it.
    unsafe {
        let (device, hal) = device.as_hal::<Gles>().zip(texture.as_hal::<Gles>())?;
        let TextureInner::Texture { raw, target } = hal.inner else { return None };
        let gl = device.context().lock();
        let source = gl.create_framebuffer().ok()?;
        gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(source));
        gl.framebuffer_texture_2d(glow::READ_FRAMEBUFFER, glow::COLOR_ATTACHMENT0, target, Some(raw), 0);
        gl.bind_buffer(glow::PIXEL_PACK_BUFFER, None);
        gl.pixel_store_i32(glow::PACK_ROW_LENGTH, 0);
        for (strip, top) in strips.zip((0..).step_by(rows)) {
            let (height, to) = ((strip.len() / row) as i32, glow::PixelPackData::Slice(Some(&mut *strip)));
            // The driver could reorder them too, but takes longer.
            gl.read_pixels(0, top, width, height, glow::RGBA, glow::UNSIGNED_BYTE, to);
            swap_red_and_blue(strip);
        }
        gl.delete_framebuffer(source);
    }
    Some(())
}

/// As whole words, which the compiler can do several at a time.
fn swap_red_and_blue(pixels: &mut [u8]) {
    for pixel in pixels.as_chunks_mut().0 {
        let word = u32::from_le_bytes(*pixel);
        *pixel = (word & 0xff00_ff00 | word >> 16 & 0xff | (word & 0xff) << 16).to_le_bytes();
    }
}
