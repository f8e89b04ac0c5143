//! wgpu's OpenGL back end on the WebGL context of a page.

mod repeats;
mod switches;

use std::ffi::{CString, c_char, c_void};

use glow::HasContext;
use wgpu::hal::api::Gles;
use wgpu::hal::gles::{self, TextureInner};

unsafe extern "C" {
    fn emscripten_webgl_get_proc_address(name: *const c_char) -> *const c_void;
    fn glGetBufferSubData(target: u32, offset: isize, size: isize, data: *mut c_void);
}

/// The browser sends the commands on when it sees fit. Flushing each submission only wakes its GPU process more often.
extern "C" fn leave_flush_to_browser() {}

fn find_function(name: &str) -> *const c_void {
    if let Some(filter) = repeats::find(name) {
        return filter;
    }
    match name {
        "glFlush" => leave_flush_to_browser as *const _,
        // WebGL has it, but emscripten looks only among the names of OpenGL ES.
        "glGetBufferSubData" => glGetBufferSubData as *const _,
        // SAFETY: the name ends in a zero, and is only read.
        _ => CString::new(name)
            .map_or(std::ptr::null(), |name| unsafe { emscripten_webgl_get_proc_address(name.as_ptr()) }),
    }
}

pub(super) fn adapter(instance: &wgpu::Instance) -> Result<wgpu::Adapter, String> {
    // No fence is signalled until the page has had control, and WebGL keeps its commands in order anyway.
    let options = wgpu::GlBackendOptions { fence_behavior: wgpu::GlFenceBehavior::AutoFinish, ..Default::default() };
    // SAFETY: the page makes its one context current before the game starts, and keeps it so.
    let exposed = unsafe { gles::Adapter::new_external(find_function, options) }.ok_or("its WebGL lacks something")?;
    // SAFETY: an external adapter needs nothing of the instance.
    Ok(unsafe { instance.create_adapter_from_hal(exposed) })
}

/// The canvas must have the texture's size.
pub(super) fn copy_to_canvas(device: &wgpu::Device, texture: &wgpu::Texture) -> Option<()> {
    thread_local!(static SOURCE: std::cell::OnceCell<Option<glow::Framebuffer>> = const { std::cell::OnceCell::new() });
    let (width, height) = (texture.width() as i32, texture.height() as i32);
    // SAFETY: the context is current, and wgpu sets all of this state again before it depends on it.
    unsafe {
        let (device, hal) = device.as_hal::<Gles>().zip(texture.as_hal::<Gles>())?;
        let TextureInner::Texture { raw, target } = hal.inner else { return None };
        let gl = device.context().lock();
        let source = SOURCE.with(|source| *source.get_or_init(|| gl.create_framebuffer().ok()))?;
        gl.disable(glow::SCISSOR_TEST);
        gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, None);
        gl.bind_framebuffer(glow::READ_FRAMEBUFFER, Some(source));
        gl.framebuffer_texture_2d(glow::READ_FRAMEBUFFER, glow::COLOR_ATTACHMENT0, target, Some(raw), 0);
        gl.blit_framebuffer(0, height, width, 0, 0, 0, width, height, glow::COLOR_BUFFER_BIT, glow::NEAREST);
        gl.bind_framebuffer(glow::READ_FRAMEBUFFER, None);
    }
    Some(())
}
