//! A window as graphics sees it.

use std::sync::Arc;

use winit::event_loop::OwnedDisplayHandle;
use winit::raw_window_handle::{DisplayHandle, HandleError, HasDisplayHandle, HasWindowHandle, WindowHandle};
use winit::window::Window;

use crate::graphics::{DisplayConnection, NativeWindow};

#[derive(Debug)]
pub struct Handle {
    pub window: Arc<Window>,
    pub connection: OwnedDisplayHandle,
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
}
