//! Where finished frames go: a swap chain, memory that the display reads, or a page's canvas.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::{Context, Result};

use super::driver::Driver;
use super::handles::Description;
use super::resources::LiveTexture;
use super::surface::{Presentation, WindowSurface};
use crate::host::screen::{NativeWindow, ScreenMode, SharedPicture};

/// A window, with the surface that only the main thread may make. A page's canvas has none.
pub(super) struct Place {
    surface: Option<wgpu::Surface<'static>>,
    window: Arc<dyn NativeWindow>,
}

impl Place {
    pub fn of(window: Arc<dyn NativeWindow>, instance: &wgpu::Instance) -> Result<Self> {
        let surface = (!cfg!(web)).then(|| instance.create_surface(window.clone())).transpose()?;
        Ok(Self { surface, window })
    }

    pub fn suits(&self, adapter: &wgpu::Adapter) -> bool {
        self.surface.as_ref().is_none_or(|surface| adapter.is_surface_supported(surface))
    }
}

pub(super) enum Outlet {
    SwapChain(Box<WindowSurface>),
    Copy(Copier),
}

/// Shows a finished texture as it is.
pub(super) struct Copier {
    driver: Driver,
    /// For OpenGL in software, where EGL's swap would shade each pixel once more, and then send it down a socket.
    /// Without it, the picture goes to a page's canvas.
    shared: Option<Box<dyn SharedPicture>>,
    redrawn: Option<wgpu::Texture>,
}

/// What the window shows next.
pub(super) enum Picture {
    OfSwapChain(wgpu::SurfaceTexture),
    Redrawn(wgpu::Texture),
    Screen(wgpu::Texture),
}

impl Picture {
    /// What the frame must be drawn on, unless the screen's own texture is shown.
    pub fn target(&self) -> Option<&wgpu::Texture> {
        match self {
            Self::OfSwapChain(picture) => Some(&picture.texture),
            Self::Redrawn(texture) => Some(texture),
            Self::Screen(_) => None,
        }
    }
}

impl Outlet {
    pub fn new(Place { surface, window }: Place, adapter: &wgpu::Adapter, driver: &Driver) -> Self {
        driver.health.is_surface_lost.store(false, Ordering::Relaxed);
        match (surface, (driver.is_opengl && driver.is_software).then(|| window.share_picture()).flatten()) {
            (Some(surface), None) => Self::SwapChain(WindowSurface::new(surface, adapter, driver).into()),
            (_, shared) => Self::Copy(Copier { driver: driver.clone(), shared, redrawn: None }),
        }
    }

    /// Finds out before the first picture whether the window can be drawn to.
    pub fn prepare(&mut self, mode: &ScreenMode, srgb: bool) -> Result<()> {
        match self {
            Self::SwapChain(surface) => surface.prepare(mode, srgb),
            Self::Copy(_) => Ok(()),
        }
    }

    /// A window that cannot be shown has none.
    pub fn next_picture(
        &mut self,
        presentation: &Presentation,
        screen: impl FnOnce() -> Option<wgpu::Texture>,
    ) -> Option<Picture> {
        match self {
            Self::SwapChain(surface) => surface.next_picture(presentation).map(Picture::OfSwapChain),
            Self::Copy(_) if presentation.is_unseen() => None,
            Self::Copy(copier) => copier.next_picture(presentation, screen),
        }
    }

    pub fn present(&mut self, queue: &wgpu::Queue, picture: Picture, presentation: &Presentation) {
        match (self, picture) {
            (Self::SwapChain(surface), Picture::OfSwapChain(picture)) => surface.present(queue, picture, presentation),
            (Self::Copy(copier), Picture::Screen(texture) | Picture::Redrawn(texture)) => {
                if copier.show(&texture, &*presentation.window).is_err() {
                    copier.driver.health.is_surface_lost.store(true, Ordering::Relaxed);
                }
            }
            _ => unreachable!("a picture goes back to the outlet that gave it"),
        }
    }
}

impl Copier {
    fn next_picture(
        &mut self,
        presentation: &Presentation,
        screen: impl FnOnce() -> Option<wgpu::Texture>,
    ) -> Option<Picture> {
        let (drawn, largest) = (presentation.screen.description, self.driver.device.limits().max_texture_dimension_2d);
        let size = presentation.surface_size.map(|length| length.min(largest));
        // A copy to a canvas would make sRGB linear.
        let srgb = drawn.srgb && self.shared.is_some();
        if (size, srgb) == (drawn.size, drawn.srgb) {
            self.redrawn = None;
            return screen().map(Picture::Screen);
        }
        if self.redrawn.as_ref().is_none_or(|old| [old.width(), old.height()] != size) {
            let made = LiveTexture::new(&self.driver, Description { size, srgb, samples: 1, ..drawn });
            self.redrawn = Some(self.driver.health.or_report(made)?.texture);
        }
        self.redrawn.clone().map(Picture::Redrawn)
    }

    fn show(&mut self, texture: &wgpu::Texture, _window: &dyn NativeWindow) -> Result<()> {
        let size = [texture.width(), texture.height()];
        let mut is_copied: Option<()> = None;
        if let Some(shared) = &mut self.shared {
            // The picture is being drawn while the display reads the one before.
            self.driver.context.flush();
            shared.show(size, &mut |_pixels| {
                is_copied = cfg_select! {
                    target_os = "linux" => super::opengl::read_bgra(&self.driver.device, texture, _pixels),
                    _ => None,
                };
            })?;
        }
        #[cfg(web)]
        let is_copied = is_copied.or_else(|| {
            _window.resize_canvas(size);
            super::webgl::copy_to_canvas(&self.driver.device, texture)
        });
        is_copied.context("the picture cannot be copied")
    }
}
