//! The window's swap chain.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result};
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};

use super::driver::Driver;
use super::handles::{Description, GpuTexture};
use crate::host::screen::{NativeWindow, ScreenMode};

/// Asks for a finished screen to be shown.
pub struct Presentation {
    pub window: Arc<dyn NativeWindow>,
    pub screen: Arc<GpuTexture>,
    pub surface_size: [u32; 2],
    pub vsync: i32,
    /// With vsync, whether the swap chain has a picture to spare.
    pub has_third_picture: bool,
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

/// The size and the vsync setting.
type Settings = ([u32; 2], i32);

impl Presentation {
    fn settings(&self) -> Settings {
        (self.surface_size, self.vsync)
    }

    pub(super) fn is_unseen(&self) -> bool {
        self.window.is_hidden() || self.surface_size.contains(&0)
    }
}

pub(super) struct WindowSurface {
    /// The next frame's picture. It must be dropped before the surface.
    reserved: Option<(Settings, wgpu::SurfaceTexture)>,
    /// A picture that has been shown, where the same one serves again.
    shown: Option<wgpu::SurfaceTexture>,
    surface: wgpu::Surface<'static>,
    capabilities: wgpu::SurfaceCapabilities,
    /// With whether it has a third picture, which need not hold for the one that is reserved.
    configured: Option<(Settings, bool)>,
    was_suboptimal: bool,
    #[cfg_attr(not(any(target_os = "linux", windows)), expect(dead_code, reason = "only Vulkan asks it"))]
    adapter: wgpu::Adapter,
    driver: Driver,
}

impl WindowSurface {
    pub fn new(surface: wgpu::Surface<'static>, adapter: &wgpu::Adapter, driver: &Driver) -> Self {
        let (capabilities, adapter, driver) = (surface.get_capabilities(adapter), adapter.clone(), driver.clone());
        Self {
            reserved: None,
            shown: None,
            surface,
            capabilities,
            configured: None,
            was_suboptimal: false,
            adapter,
            driver,
        }
    }

    /// Makes the swap chain before the first picture, unless the window has no area.
    pub fn prepare(&mut self, mode: &ScreenMode, srgb: bool) -> Result<()> {
        if mode.surface_size.contains(&0) || self.has_no_area() {
            return Ok(());
        }
        self.configure((mode.surface_size, mode.vsync), false, srgb)
    }

    /// The texture to draw the window's next picture on. A window that cannot be shown has none.
    pub fn next_picture(&mut self, presentation: &Presentation) -> Option<wgpu::SurfaceTexture> {
        if presentation.is_unseen() {
            return None;
        }
        match self.reserved.take() {
            Some((settings, picture)) if settings == presentation.settings() => return Some(picture),
            // A picture that is not presented stays taken until there is a new swap chain.
            Some(_) => self.configured = None,
            None => {}
        }
        presentation.window.takes_picture(presentation.vsync != 0).then(|| self.acquire(presentation))?
    }

    /// With vsync, this returns only when the next frame can be drawn with no wait. Whichever of the swap, the compositor
    /// and the swap chain waits for the display, it thus does so before the game reads that frame's input.
    pub fn present(&mut self, queue: &wgpu::Queue, picture: wgpu::SurfaceTexture, presentation: &Presentation) {
        presentation.window.before_present();
        self.show(queue, picture);
        if presentation.vsync != 0 {
            self.reserved = self.next_picture(presentation).map(|picture| (presentation.settings(), picture));
        }
    }

    fn show(&mut self, queue: &wgpu::Queue, picture: wgpu::SurfaceTexture) {
        #[cfg(target_os = "linux")]
        if let Some(held) = &self.driver.context.held {
            if held.present(&self.driver.device, &picture.texture).is_none() {
                self.driver.health.is_surface_lost.store(true, Ordering::Relaxed);
            }
            self.shown = Some(picture);
            return;
        }
        queue.present(picture);
    }

    fn acquire(&mut self, presentation: &Presentation) -> Option<wgpu::SurfaceTexture> {
        for _ in 0..2 {
            if self.configured != Some((presentation.settings(), presentation.has_third_picture)) {
                if self.has_no_area() {
                    return None;
                }
                let srgb = presentation.screen.description.srgb;
                if self.configure(presentation.settings(), presentation.has_third_picture, srgb).is_err() {
                    break;
                }
            }
            if self.shown.is_some() {
                return self.shown.take();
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
        self.driver.health.is_surface_lost.store(true, Ordering::Relaxed);
        None
    }

    /// The game may not have heard yet that it is minimised.
    fn has_no_area(&self) -> bool {
        cfg_select! {
            any(target_os = "linux", windows) => super::vulkan::has_no_area(&self.adapter, &self.surface),
            _ => false,
        }
    }

    /// Fails if the window is gone.
    fn configure(&mut self, wanted @ (size, vsync): Settings, has_third_picture: bool, srgb: bool) -> Result<()> {
        let device = &self.driver.device;
        let [width, height] = size.map(|length| length.clamp(1, device.limits().max_texture_dimension_2d));
        let formats = self.capabilities.formats.iter().copied();
        let format = formats.min_by_key(|format| (format.has_srgb_suffix() != srgb, !is_plain(*format)));
        let format = format.context("it offers no pixel format")?;
        let present_mode = match vsync {
            0 => PresentMode::AutoNoVsync,
            ..0 => PresentMode::AutoVsync,
            _ => PresentMode::Fifo,
        };
        let configuration = wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format,
            // That is sRGB, which LÖVE also tells macOS that its window is in.
            color_space: Default::default(),
            width,
            height,
            present_mode,
            // With vsync, each further picture is a refresh of delay.
            desired_maximum_frame_latency: if vsync == 0 || has_third_picture { 2 } else { 1 },
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::new(),
        };
        (self.configured, self.shown) = (None, None);
        #[cfg(target_os = "linux")]
        self.driver.context.held.iter().for_each(|held| held.forget_window());
        self.driver.attempt(|device| self.surface.configure(device, &configuration))?;
        #[cfg(target_os = "linux")]
        self.driver.context.held.iter().try_for_each(|held| held.show_on(&self.surface, vsync != 0))?;
        self.configured = Some((wanted, has_third_picture));
        Ok(())
    }
}

#[cfg(target_os = "linux")]
impl Drop for WindowSurface {
    fn drop(&mut self) {
        self.driver.context.held.iter().for_each(|held| held.forget_window());
    }
}
