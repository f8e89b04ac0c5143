//! What graphics needs to know about the window.

use std::fmt::Debug;
use std::sync::Arc;

use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

/// A window of the operating system that frames can be presented to.
pub trait NativeWindow: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync {}

impl<T: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync> NativeWindow for T {}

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
