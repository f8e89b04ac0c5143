//! The window's swap chain.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};

use super::thread::Health;
use super::{Description, GpuTexture};
use crate::host::screen::NativeWindow;

/// Asks for a finished screen to be shown.
pub struct Presentation {
    pub window: Arc<dyn NativeWindow>,
    pub screen: Arc<GpuTexture>,
    pub surface_size: [u32; 2],
    pub vsync: i32,
}

fn is_plain(format: TextureFormat) -> bool {
    matches!(format.remove_srgb_suffix(), TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm)
}

/// Whether drawing on the window's texture gives the same picture as drawing on the screen's.
pub(super) fn is_twin(window: &wgpu::Texture, screen: Description) -> bool {
    [window.width(), window.height()] == screen.size
        && screen.samples == 1
        && is_plain(window.format())
        && window.format().has_srgb_suffix() == screen.srgb
}

pub(super) struct WindowSurface {
    surface: wgpu::Surface<'static>,
    capabilities: wgpu::SurfaceCapabilities,
    /// The size and vsync setting that it is configured for.
    configured: Option<([u32; 2], i32)>,
    was_suboptimal: bool,
    health: Arc<Health>,
}

impl WindowSurface {
    pub fn new(surface: wgpu::Surface<'static>, adapter: &wgpu::Adapter, health: Arc<Health>) -> Self {
        health.is_surface_lost.store(false, Ordering::Relaxed);
        let capabilities = surface.get_capabilities(adapter);
        Self { surface, capabilities, configured: None, was_suboptimal: false, health }
    }

    /// The texture to draw the window's next picture on. A hidden window has none.
    pub fn next_picture(&mut self, device: &wgpu::Device, presentation: &Presentation) -> Option<wgpu::SurfaceTexture> {
        if !presentation.window.takes_picture(presentation.vsync != 0) {
            return None;
        }
        for _ in 0..2 {
            if self.configure(device, presentation).is_none() {
                break;
            }
            match self.surface.get_current_texture() {
                CurrentSurfaceTexture::Success(picture) => {
                    self.was_suboptimal = false;
                    return Some(picture);
                }
                CurrentSurfaceTexture::Suboptimal(picture) => {
                    // It can stay so however it is configured, so that is tried only once.
                    self.configured.take_if(|_| !std::mem::replace(&mut self.was_suboptimal, true));
                    return Some(picture);
                }
                CurrentSurfaceTexture::Outdated => self.configured = None,
                CurrentSurfaceTexture::Lost => break,
                _ => return None,
            }
        }
        self.health.is_surface_lost.store(true, Ordering::Relaxed);
        None
    }

    /// Fails if the window is gone or, on Windows, minimised.
    fn configure(&mut self, device: &wgpu::Device, presentation: &Presentation) -> Option<()> {
        let wanted @ (size, vsync) = (presentation.surface_size, presentation.vsync);
        if self.configured == Some(wanted) {
            return Some(());
        }
        let [width, height] = size.map(|length| length.clamp(1, device.limits().max_texture_dimension_2d));
        let srgb = presentation.screen.description.srgb;
        let formats = self.capabilities.formats.iter().copied();
        let format = formats.min_by_key(|format| (format.has_srgb_suffix() != srgb, !is_plain(*format)))?;
        let present_mode = match vsync {
            0 => PresentMode::AutoNoVsync,
            ..0 => PresentMode::AutoVsync,
            _ => PresentMode::Fifo,
        };
        let errors = device.push_error_scope(wgpu::ErrorFilter::Validation);
        self.surface.configure(
            device,
            &wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                format,
                color_space: Default::default(),
                width,
                height,
                present_mode,
                // The render thread is already one frame behind the game.
                desired_maximum_frame_latency: if vsync == 0 { 2 } else { 1 },
                alpha_mode: wgpu::CompositeAlphaMode::Auto,
                view_formats: Vec::new(),
            },
        );
        self.configured = pollster::block_on(errors.pop()).is_none().then_some(wanted);
        self.configured.map(drop)
    }
}
