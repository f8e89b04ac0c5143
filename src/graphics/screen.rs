//! The screen: a texture that is drawn to like any other, and copied to the window at `present`.

use std::fmt::Debug;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::Vec2;

use super::gpu::{
    Description, DisplayConnection, Gpu, GpuTexture, HasDisplayHandle, HasWindowHandle, Plane, Presentation,
};
use super::shader::TextureKind;
use super::targets::{Destination, SCRATCH_DEPTH_FORMAT};
use super::{Area, Graphics, Stats};
use crate::image::{ImageData, PixelFormat};

/// A window of the operating system that frames can be presented to.
pub trait NativeWindow: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync {
    /// The connection to the display, which does not keep the window open.
    fn connection(&self) -> Box<dyn DisplayConnection>;

    /// False while presenting could block for good. With `vsync`, this may wait for the display.
    fn takes_picture(&self, _vsync: bool) -> bool {
        true
    }

    fn before_present(&self) {}
}

#[derive(Clone, Debug)]
pub struct ScreenMode {
    /// `None` when headless. It must stay the same window until the game ends or closes it.
    pub window: Option<Arc<dyn NativeWindow>>,
    /// The size in the game's units.
    pub size: [u32; 2],
    /// The size that is drawn, in pixels.
    pub pixel_size: [u32; 2],
    /// The window's real size in pixels. The frame is stretched to it.
    pub surface_size: [u32; 2],
    /// 1 waits for the display, 0 does not, and -1 waits unless the frame is late.
    pub vsync: i32,
    pub msaa: u32,
    pub stencil: bool,
    pub depth: bool,
}

pub(super) struct Screen {
    mode: ScreenMode,
    pub texture: Arc<GpuTexture>,
}

impl Screen {
    pub fn destination(&self) -> Destination {
        Destination {
            colors: [Plane::first(&self.texture)].into(),
            depth_stencil: None,
            // The two come as one buffer, in LÖVE too.
            has_depth: self.mode.depth || self.mode.stencil,
            has_stencil: self.mode.stencil,
            is_screen: true,
            is_opaque: false,
            pixel_size: self.texture.description.size,
            size: Vec2::from(self.mode.size.map(|length| length as f32)),
            dpi_scale: self.mode.pixel_size[1] as f32 / self.mode.size[1].max(1) as f32,
        }
    }
}

fn address(window: Option<&Arc<dyn NativeWindow>>) -> Option<*const ()> {
    window.map(|window| Arc::as_ptr(window).cast())
}

impl Graphics {
    /// Follows the window as it opens, changes or closes. The first one opens the GPU, and decides
    /// whether rendering is gamma-correct.
    pub fn set_screen(&mut self, mode: Option<ScreenMode>, gamma_correct: bool) -> Result<()> {
        self.submit(None);
        let window = mode.as_ref().and_then(|mode| mode.window.as_ref());
        let is_same = address(window) == address(self.screen_mode().and_then(|old| old.window.as_ref()));
        match &mut self.gpu {
            Some(_) if is_same => {}
            Some(gpu) => gpu.set_window(window.cloned())?,
            None if mode.is_some() => {
                (self.gpu, self.gamma_correct) = (Some(Gpu::open(window, gamma_correct)?), gamma_correct)
            }
            None => {}
        }
        self.screen = mode.map(|mode| anyhow::Ok(Screen { texture: self.screen_texture(&mode)?, mode })).transpose()?;
        self.update_destination();
        Ok(())
    }

    fn screen_texture(&self, mode: &ScreenMode) -> Result<Arc<GpuTexture>> {
        let capabilities = self.capabilities()?;
        let support =
            capabilities.format(PixelFormat::Rgba8).with_samples_of(capabilities.format(SCRATCH_DEPTH_FORMAT));
        let size = mode.pixel_size.map(|length| length.clamp(1, capabilities.max_size(TextureKind::D2)));
        let description = Description {
            samples: support.samples_near(mode.msaa),
            is_target: true,
            ..Description::flat(size, PixelFormat::Rgba8, self.gamma_correct)
        };
        let old = self.screen.as_ref().map(|old| &old.texture).filter(|old| old.description == description);
        Ok(old.cloned().unwrap_or_else(|| GpuTexture::new(description)))
    }

    #[inline]
    pub fn screen_mode(&self) -> Option<&ScreenMode> {
        self.screen.as_ref().map(|screen| &screen.mode)
    }

    pub fn screen_samples(&self) -> Option<u32> {
        self.screen.as_ref().map(|screen| screen.texture.description.samples)
    }

    pub fn dpi_scale(&self) -> f32 {
        self.screen.as_ref().map_or(1.0, |screen| screen.destination().dpi_scale)
    }

    pub fn present(&mut self) -> Result<()> {
        ensure!(self.state.targets.is_screen(), "present cannot be called while a Canvas is active.");
        let shown = self.screen.as_ref().and_then(|screen| Some((screen, screen.mode.window.clone()?)));
        self.submit(shown.map(|(Screen { mode, texture }, window)| Presentation {
            window,
            screen: texture.clone(),
            surface_size: mode.surface_size,
            vsync: mode.vsync,
        }));
        self.stats = Stats::default();
        self.atlas.count_frame();
        self.age_scratch_depth();
        self.gpu.iter_mut().for_each(Gpu::restore_surface);
        self.gpu.as_ref().map_or(Ok(()), Gpu::check)
    }

    pub fn is_device_lost(&self) -> bool {
        self.gpu.as_ref().is_some_and(Gpu::is_lost)
    }

    /// What has been drawn on the screen, made opaque.
    pub fn screenshot(&mut self) -> Result<ImageData> {
        let screen = self.screen.as_ref().context("There is no window to take a screenshot of.")?;
        let picture = self.read(Plane::first(&screen.texture), Area::sized(screen.texture.description.size))?;
        picture.buffer.write().chunks_exact_mut(4).for_each(|pixel| pixel[3] = u8::MAX);
        Ok(picture)
    }
}
