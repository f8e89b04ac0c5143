//! What winit leaves out on X11.

use anyhow::Result;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::CURRENT_TIME;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, EventMask, InputFocus, ScreenSaver};

/// Gives the window the keyboard if there is no window manager to do so, as on Xvfb or a kiosk.
/// Returns whether that was the case.
pub fn focus_if_unmanaged(window: &Window) -> Result<bool> {
    let RawWindowHandle::Xlib(handle) = window.window_handle()?.as_raw() else { return Ok(false) };
    let (server, screen) = x11rb::connect(None)?;
    let root = server.get_window_attributes(server.setup().roots[screen].root)?.reply()?;
    let is_unmanaged = !root.all_event_masks.contains(EventMask::SUBSTRUCTURE_REDIRECT);
    if is_unmanaged {
        server.set_input_focus(InputFocus::POINTER_ROOT, handle.window as u32, CURRENT_TIME)?.check()?;
    }
    Ok(is_unmanaged)
}

pub fn reset_screen_saver() -> Result<()> {
    Ok(x11rb::connect(None)?.0.force_screen_saver(ScreenSaver::RESET)?.check()?)
}
