//! A window as graphics sees it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use winit::event_loop::OwnedDisplayHandle;
use winit::raw_window_handle::{DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle};
use winit::window::Window;

use crate::host::screen::{DisplayConnection, NativeWindow};

#[derive(Debug)]
pub struct Handle {
    #[cfg(target_os = "linux")]
    frame_requests: Option<parking_lot::Mutex<super::wayland::FrameRequests>>,
    window: Arc<Window>,
    connection: OwnedDisplayHandle,
    is_hidden: AtomicBool,
}

impl Handle {
    pub fn new(window: Arc<Window>, connection: OwnedDisplayHandle) -> Self {
        Self {
            #[cfg(target_os = "linux")]
            // SAFETY: the field is dropped before `window`.
            frame_requests: unsafe { super::wayland::FrameRequests::new(&window) }.map(Into::into),
            window,
            connection,
            is_hidden: false.into(),
        }
    }

    pub fn set_hidden(&self, is_hidden: bool) {
        self.is_hidden.store(is_hidden, Ordering::Relaxed);
    }
}

impl HasWindowHandle for Handle {
    fn window_handle(&self) -> Result<WindowHandle<'_>, HandleError> {
        self.window.window_handle()
    }
}

impl HasDisplayHandle for Handle {
    fn display_handle(&self) -> Result<DisplayHandle<'_>, HandleError> {
        self.connection.display_handle()
    }
}

impl NativeWindow for Handle {
    fn connection(&self) -> Box<dyn DisplayConnection> {
        Box::new(self.connection.clone())
    }

    fn is_hidden(&self) -> bool {
        self.is_hidden.load(Ordering::Relaxed)
    }

    fn refresh_period(&self) -> Option<Duration> {
        Duration::from_secs(1000).checked_div(self.window.current_monitor()?.refresh_rate_millihertz()?)
    }

    #[cfg(target_os = "linux")]
    fn takes_picture(&self, vsync: bool) -> bool {
        self.frame_requests.as_ref().is_none_or(|requests| requests.lock().is_shown(vsync))
    }

    #[cfg(target_os = "linux")]
    fn before_present(&self) {
        self.frame_requests.iter().for_each(|requests| requests.lock().ask_for_next());
    }

    #[cfg(target_os = "linux")]
    fn share_picture(&self) -> Option<Box<dyn crate::host::screen::SharedPicture>> {
        Some(Box::new(super::x11_pixels::SharedWindow::new(&self.window).ok()?))
    }
}
