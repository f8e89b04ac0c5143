//! The window's swap chain.

use std::sync::Arc;

use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};

use super::GpuTexture;

/// Asks for a finished screen to be shown.
pub struct Presentation {
    pub screen: Arc<GpuTexture>,
    pub surface_size: [u32; 2],
    pub vsync: i32,
}

pub(super) struct WindowSurface {
    surface: wgpu::Surface<'static>,
    capabilities: wgpu::SurfaceCapabilities,
    /// The size and vsync setting that it is configured for.
    configured: Option<([u32; 2], i32)>,
}

impl WindowSurface {
    pub fn new(surface: wgpu::Surface<'static>, adapter: &wgpu::Adapter) -> Self {
        Self { capabilities: surface.get_capabilities(adapter), surface, configured: None }
    }

    /// The texture to draw the window's next picture on. A hidden window has none.
    pub fn next_picture(&mut self, device: &wgpu::Device, presentation: &Presentation) -> Option<wgpu::SurfaceTexture> {
        // A surface that the system has taken away is set up again, once.
        for _ in 0..2 {
            self.configure(device, presentation)?;
            match self.surface.get_current_texture() {
                CurrentSurfaceTexture::Success(picture) | CurrentSurfaceTexture::Suboptimal(picture) => {
                    return Some(picture);
                }
                CurrentSurfaceTexture::Outdated | CurrentSurfaceTexture::Lost => self.configured = None,
                _ => return None,
            }
        }
        None
    }

    fn configure(&mut self, device: &wgpu::Device, presentation: &Presentation) -> Option<()> {
        let wanted @ (size, vsync) = (presentation.surface_size, presentation.vsync);
        if self.configured == Some(wanted) {
            return Some(());
        }
        let [width, height] = size.map(|length| length.clamp(1, device.limits().max_texture_dimension_2d));
        let srgb = presentation.screen.description.srgb;
        let is_plain = |format: &TextureFormat| {
            matches!(format.remove_srgb_suffix(), TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm)
        };
        let formats = self.capabilities.formats.iter().copied();
        let format = formats.min_by_key(|format| (format.has_srgb_suffix() != srgb, !is_plain(format)))?;
        let present_mode = match vsync {
            0 => PresentMode::AutoNoVsync,
            ..0 => PresentMode::AutoVsync,
            _ => PresentMode::Fifo,
        };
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
        self.configured = Some(wanted);
        Some(())
    }
}
