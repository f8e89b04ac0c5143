//! The game's window.

mod mode;

use anyhow::{Result, ensure};
use glam::{IVec2, UVec2};

pub use mode::{Display, FullscreenKind, Mode};

use crate::graphics::ScreenMode;

/// The longest side of a window, in points.
const MAX_SIDE: u32 = 16384;

#[derive(Default)]
pub struct Window {
    pub mode: Mode,
    pub title: String,
    pub open: bool,
}

impl Window {
    pub fn displays(&self) -> Vec<Display> {
        vec![Display::imaginary()]
    }

    /// Opens the window or changes it. A side of 0 asks for the size of the desktop.
    pub fn set_mode(&mut self, mut mode: Mode) -> Result<()> {
        ensure!(mode.size.max_element() <= MAX_SIDE, "A window's side can be at most {MAX_SIDE}");
        let display = Display::imaginary();
        if mode.size.min_element() == 0 {
            mode.size = display.size;
        }
        let position = display.position_for(&mode).or(Some(IVec2::ZERO));
        self.mode = Mode { size: display.size_for(&mode), position, display: 0, ..mode };
        self.open = true;
        Ok(())
    }

    pub fn screen(&self) -> Option<ScreenMode> {
        let Mode { size, vsync, msaa, stencil, depth, .. } = self.mode;
        let size = UVec2::to_array(&size);
        let depth = depth > 0;
        self.open.then_some(ScreenMode {
            window: None,
            size,
            pixel_size: size,
            surface_size: size,
            vsync,
            msaa,
            stencil,
            depth,
        })
    }
}
