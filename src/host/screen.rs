//! What a window offers to be drawn on.

use std::fmt::Debug;
use std::sync::Arc;
use std::time::Duration;

use raw_window_handle::{HasDisplayHandle, HasWindowHandle};

pub trait DisplayConnection: HasDisplayHandle + Debug + Send + Sync {}

impl<T: HasDisplayHandle + Debug + Send + Sync> DisplayConnection for T {}

/// A window of the operating system that frames can be presented to.
pub trait NativeWindow: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync {
    /// The connection to the display, which does not keep the window open.
    fn connection(&self) -> Box<dyn DisplayConnection>;

    /// Whether the system has said that it is minimised, covered or of no size.
    fn is_hidden(&self) -> bool;

    /// The time between two refreshes of its display, if the system tells. Asking can be slow.
    fn refresh_period(&self) -> Option<Duration>;

    /// False while presenting could block for good. With `vsync`, this may wait for the display.
    fn takes_picture(&self, _vsync: bool) -> bool {
        true
    }

    fn before_present(&self) {}

    /// For a driver that draws in the processor's memory, if the display can read from there.
    fn share_picture(&self) -> Option<Box<dyn SharedPicture>> {
        None
    }

    /// Gives a page's canvas the size of the picture that is about to be copied to it.
    #[cfg(web)]
    fn resize_canvas(&self, size: [u32; 2]);
}

/// A window's picture, in memory that the display reads.
pub trait SharedPicture: Send {
    /// `fill` writes rows from the top, of blue, green, red and a byte that is ignored.
    fn show(&mut self, size: [u32; 2], fill: &mut dyn FnMut(&mut [u8])) -> anyhow::Result<()>;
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

/// On Windows, a driver may send the window a message from any call on its swap chain, and then
/// waits for the window's thread. So that thread calls this while it waits for the driver.
pub fn answer_window_messages() {
    #[cfg(windows)]
    {
        const PM_QS_SENDMESSAGE: u32 = 0x40 << 16;
        #[link(name = "user32")]
        unsafe extern "system" {
            fn PeekMessageW(message: *mut [usize; 8], window: usize, first: u32, last: u32, flags: u32) -> i32;
        }
        // SAFETY: the array is at least as large and as aligned as a MSG, and no message is removed.
        unsafe { PeekMessageW(&mut [0; 8], 0, 0, 0, PM_QS_SENDMESSAGE) };
    }
}
