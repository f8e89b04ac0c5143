//! The screen: a texture that is drawn to like any other, and copied to the window at `present`.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::Vec2;

use super::gpu::{Description, Gpu, GpuTexture, Plane, Presentation};
use super::shader::TextureKind;
use super::{Area, Graphics, Stats};
use crate::graphics::state::targets::{Destination, SCRATCH_DEPTH_FORMAT};
use crate::host::screen::{NativeWindow, ScreenMode};
use crate::image::{ImageData, PixelFormat};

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
