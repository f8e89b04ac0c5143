//! Cursors as the system knows them.

use std::cell::OnceCell;

use glam::UVec2;
use winit::window::{CursorIcon, CustomCursor};

use super::Desktop;
use crate::host::window::{Cursor, Picture, SystemCursor};

pub struct CursorImage {
    picture: Picture,
    hotspot: UVec2,
    /// Made when the cursor is first shown, since a headless game has no system to make it.
    native: OnceCell<Option<CustomCursor>>,
}

impl CursorImage {
    pub fn new(picture: Picture, hotspot: UVec2) -> Self {
        Self { picture, hotspot, native: OnceCell::new() }
    }

    pub fn parts(&self) -> (Picture, UVec2) {
        (self.picture.clone(), self.hotspot)
    }

    fn create(&self, desktop: Desktop) -> Option<CustomCursor> {
        let [size, hotspot] = [self.picture.size, self.hotspot].map(|pair| pair.to_array().map(|value| value as u16));
        let source =
            CustomCursor::from_rgba(self.picture.rgba.clone(), size[0], size[1], hotspot[0], hotspot[1]).ok()?;
        desktop.with_active_loop(|active| active.create_custom_cursor(source)).ok()
    }
}

pub fn native_cursor(cursor: &Cursor, desktop: Desktop) -> Option<winit::window::Cursor> {
    match cursor {
        Cursor::System(kind) => Some(icon(*kind).into()),
        Cursor::Image(image) => image.native.get_or_init(|| image.create(desktop)).clone().map(Into::into),
    }
}

fn icon(kind: SystemCursor) -> CursorIcon {
    match kind {
        SystemCursor::Arrow => CursorIcon::Default,
        SystemCursor::IBeam => CursorIcon::Text,
        SystemCursor::Wait => CursorIcon::Wait,
        SystemCursor::Crosshair => CursorIcon::Crosshair,
        SystemCursor::WaitArrow => CursorIcon::Progress,
        SystemCursor::SizeNwSe => CursorIcon::NwseResize,
        SystemCursor::SizeNeSw => CursorIcon::NeswResize,
        SystemCursor::SizeWe => CursorIcon::EwResize,
        SystemCursor::SizeNs => CursorIcon::NsResize,
        SystemCursor::SizeAll => CursorIcon::Move,
        SystemCursor::No => CursorIcon::NotAllowed,
        SystemCursor::Hand => CursorIcon::Pointer,
    }
}
