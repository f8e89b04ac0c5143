//! Cursors as the system knows them.

use winit::window::{CursorIcon, CustomCursor};

use super::Desktop;
use crate::host::window::{Cursor, CursorImage, SystemCursor};

fn create(CursorImage { picture, hotspot, .. }: &CursorImage, desktop: Desktop) -> Option<CustomCursor> {
    let [size, hotspot] = [picture.size, *hotspot].map(|pair| pair.to_array().map(|value| value as u16));
    let source = CustomCursor::from_rgba(picture.rgba.clone(), size[0], size[1], hotspot[0], hotspot[1]).ok()?;
    desktop.with_active_loop(|active| active.create_custom_cursor(source)).ok()
}

pub fn native_cursor(cursor: &Cursor, desktop: Desktop) -> Option<winit::window::Cursor> {
    match cursor {
        Cursor::System(kind) => Some(icon(*kind).into()),
        Cursor::Image(image) => image.native.get_or_init(|| create(image, desktop)).clone().map(Into::into),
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
