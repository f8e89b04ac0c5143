//! Pixels in the order that displays have them: blue, green, red.

use glow::HasContext;
use wgpu::hal::api::Gles;
use wgpu::hal::gles::TextureInner;

/// Waits until the texture has been drawn. Through a buffer, wgpu would copy it three times.
pub fn read_bgra(device: &wgpu::Device, texture: &wgpu::Texture, pixels: &mut [u8]) -> Option<()> {
    let (width, height) = (texture.width() as i32, texture.height() as i32);
    let pixels = glow::PixelPackData::Slice(Some(pixels.get_mut(..width as usize * height as usize * 4)?));
    // SAFETY: the lock makes the context current, and the slice holds all rows, which are packed. wgpu sets all of this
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
        gl.read_pixels(0, 0, width, height, glow::BGRA, glow::UNSIGNED_BYTE, pixels);
        gl.delete_framebuffer(source);
    }
    Some(())
}

/// A flat RGBA texture that [`read_bgra`] can copy as it is. Only an unsized format lets the caller choose the order.
pub fn create_bgra(device: &wgpu::Device, descriptor: &wgpu::TextureDescriptor) -> Option<wgpu::Texture> {
    let (size, format) = (descriptor.size, descriptor.format);
    let is_plain = format == wgpu::TextureFormat::Rgba8Unorm && descriptor.mip_level_count == 1;
    // wgpu cannot clear a texture that it did not make.
    let zeros = bytemuck::try_zeroed_vec::<u8>(size.width as usize * size.height as usize * 4).ok()?;
    // SAFETY: the lock makes the context current. The texture has the size and the channels that wgpu is told of, and
    // as many zeros. wgpu owns it from then on, and binds a texture anew for every use.
    unsafe {
        let hal = device.as_hal::<Gles>().filter(|_| is_plain && size.depth_or_array_layers == 1)?;
        let gl = hal.context().lock();
        let raw = (!gl.version().is_embedded).then(|| gl.create_texture().ok())??;
        gl.bind_buffer(glow::PIXEL_UNPACK_BUFFER, None);
        gl.bind_texture(glow::TEXTURE_2D, Some(raw));
        gl.pixel_store_i32(glow::UNPACK_ROW_LENGTH, 0);
        let ([width, height], data) =
            ([size.width as i32, size.height as i32], glow::PixelUnpackData::Slice(Some(&zeros)));
        gl.tex_image_2d(
            glow::TEXTURE_2D,
            0,
            glow::RGBA as i32,
            width,
            height,
            0,
            glow::BGRA,
            glow::UNSIGNED_BYTE,
            data,
        );
        gl.bind_texture(glow::TEXTURE_2D, None);
        drop(gl);
        let raw_descriptor = wgpu::hal::TextureDescriptor {
            label: None,
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUses::COLOR_TARGET | wgpu::TextureUses::RESOURCE,
            memory_flags: wgpu::hal::MemoryFlags::empty(),
            view_formats: Vec::new(),
            texture_binding_view_dimension: descriptor.texture_binding_view_dimension,
        };
        let texture = hal.texture_from_raw(raw.0, &raw_descriptor, None);
        Some(device.create_texture_from_hal::<Gles>(texture, descriptor, wgpu::TextureUses::RESOURCE, true))
    }
}
