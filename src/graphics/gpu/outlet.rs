//! Where finished frames go: a swap chain, or memory that the display reads.

use std::sync::atomic::Ordering;

use anyhow::Result;

use super::driver::Driver;
use super::handles::Description;
use super::resources::LiveTexture;
use super::surface::{Presentation, WindowSurface};
use crate::host::screen::{NativeWindow, ScreenMode, SharedPicture};

pub(super) enum Outlet {
    SwapChain(Box<WindowSurface>),
    /// For OpenGL in software. EGL's swap would shade each pixel once more, and then send it down a socket.
    Memory(Memory),
}

pub(super) struct Memory {
    driver: Driver,
    shared: Box<dyn SharedPicture>,
    stretched: Option<wgpu::Texture>,
}

/// What the window shows next.
pub(super) enum Picture {
    OfSwapChain(wgpu::SurfaceTexture),
    Stretched(wgpu::Texture),
    Screen(wgpu::Texture),
}

impl Picture {
    /// What the frame must be drawn on, unless the screen's own texture is shown.
    pub fn target(&self) -> Option<&wgpu::Texture> {
        match self {
            Self::OfSwapChain(picture) => Some(&picture.texture),
            Self::Stretched(texture) => Some(texture),
            Self::Screen(_) => None,
        }
    }
}

impl Outlet {
    pub fn new(
        surface: wgpu::Surface<'static>,
        window: &dyn NativeWindow,
        adapter: &wgpu::Adapter,
        driver: &Driver,
    ) -> Self {
        driver.health.is_surface_lost.store(false, Ordering::Relaxed);
        match (driver.is_opengl && driver.is_software).then(|| window.share_picture()).flatten() {
            Some(shared) => Self::Memory(Memory { driver: driver.clone(), shared, stretched: None }),
            None => Self::SwapChain(WindowSurface::new(surface, adapter, driver).into()),
        }
    }

    /// Finds out before the first picture whether the window can be drawn to.
    pub fn prepare(&mut self, mode: &ScreenMode, srgb: bool) -> Result<()> {
        match self {
            Self::SwapChain(surface) => surface.prepare(mode, srgb),
            Self::Memory(_) => Ok(()),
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
            Self::Memory(_) if presentation.is_unseen() => None,
            Self::Memory(memory) if presentation.surface_size == presentation.screen.description.size => {
                memory.stretched = None;
                screen().map(Picture::Screen)
            }
            Self::Memory(memory) => memory.stretched(presentation).map(Picture::Stretched),
        }
    }

    pub fn present(&mut self, queue: &wgpu::Queue, picture: Picture, presentation: &Presentation) {
        match (self, picture) {
            (Self::SwapChain(surface), Picture::OfSwapChain(picture)) => surface.present(queue, picture, presentation),
            (Self::Memory(memory), Picture::Screen(texture) | Picture::Stretched(texture)) => memory.show(&texture),
            _ => unreachable!("a picture goes back to the outlet that gave it"),
        }
    }
}

impl Memory {
    fn stretched(&mut self, presentation: &Presentation) -> Option<wgpu::Texture> {
        let largest = self.driver.device.limits().max_texture_dimension_2d;
        let size = presentation.surface_size.map(|length| length.min(largest));
        if self.stretched.as_ref().is_none_or(|old| [old.width(), old.height()] != size) {
            let made =
                LiveTexture::new(&self.driver, Description { size, samples: 1, ..presentation.screen.description });
            self.stretched = Some(self.driver.health.or_report(made)?.texture);
        }
        self.stretched.clone()
    }

    fn show(&mut self, texture: &wgpu::Texture) {
        // The picture is being drawn while the display reads the one before.
        self.driver.context.flush();
        let mut fill = |_pixels: &mut [u8]| {
            #[cfg(target_os = "linux")]
            super::opengl::read_bgra(&self.driver.device, texture, _pixels);
        };
        if self.shared.show([texture.width(), texture.height()], &mut fill).is_err() {
            self.driver.health.is_surface_lost.store(true, Ordering::Relaxed);
        }
    }
}
