//! Showing, hiding and holding the pointer, for which winit's calls mean something else on each system.

use std::cell::{Cell, LazyCell};

use glam::UVec2;
use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

use super::Desktop;
use super::cursor::native_cursor;
use crate::host::window::{Cursor, CursorImage, Picture, Pointer};

pub struct Grab {
    desktop: Desktop,
    blank: LazyCell<Cursor>,
    is_relative: Cell<bool>,
    has_jumped: Cell<bool>,
}

impl Grab {
    pub fn new(desktop: Desktop) -> Self {
        let blank = || Cursor::Image(CursorImage::new(Picture { size: UVec2::ONE, rgba: vec![0; 4] }, UVec2::ZERO));
        Self { desktop, blank: LazyCell::new(blank), is_relative: false.into(), has_jumped: false.into() }
    }

    /// A grab that fails is tried again with the next focus.
    pub fn apply(&self, window: &Window, pointer: &Pointer, is_focused: bool) {
        // On Windows, winit pins a confined pointer to the window's centre if it is hidden. Only relative mode wants that.
        let is_blank = cfg!(windows) && pointer.grabbed && pointer.hidden && !pointer.relative;
        let cursor = if is_blank { Some(&*self.blank) } else { pointer.cursor.as_deref() };
        window.set_cursor(cursor.and_then(|cursor| native_cursor(cursor, self.desktop)).unwrap_or_default());
        window.set_cursor_visible(is_blank || !(pointer.hidden || pointer.relative));

        let (is_relative, is_confined) = (is_focused && pointer.relative, is_focused && pointer.grabbed);
        // macOS locks the pointer where it is, which may be over another window.
        if !self.is_relative.replace(is_relative) && is_relative && cfg!(target_os = "macos") {
            let size = window.inner_size();
            self.has_jumped
                .set(window.set_cursor_position(PhysicalPosition::new(size.width / 2, size.height / 2)).is_ok());
        }
        // So does Windows. X11 has no lock, and on macOS winit cannot confine.
        let grabs: &[_] = match (is_relative, is_confined) {
            (true, _) if cfg!(windows) => &[CursorGrabMode::Confined],
            (true, _) => &[CursorGrabMode::Locked, CursorGrabMode::Confined],
            (_, true) => &[CursorGrabMode::Confined, CursorGrabMode::None],
            _ => &[CursorGrabMode::None],
        };
        let _ = grabs.iter().any(|&grab| window.set_cursor_grab(grab).is_ok());
        #[cfg(target_os = "macos")]
        super::macos::confine_pointer(window, is_confined);
    }

    pub fn release(window: &Window) {
        let _ = window.set_cursor_grab(CursorGrabMode::None);
        #[cfg(target_os = "macos")]
        super::macos::confine_pointer(window, false);
    }

    pub fn is_relative(&self) -> bool {
        self.is_relative.get()
    }

    /// Whether the mouse's next motion includes a jump that the player did not make.
    pub fn take_jump(&self) -> bool {
        self.has_jumped.take()
    }
}
