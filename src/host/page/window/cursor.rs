//! Cursors as CSS.

use crate::host::page::call;
use crate::host::window::{Cursor, CursorImage, Picture, Pointer, SystemCursor};

/// The value of the property.
pub type NativeCursor = String;

/// Browsers ignore a larger cursor.
const MAX_SIDE: u32 = 128;

pub fn css(pointer: &Pointer) -> &str {
    match pointer.cursor.as_deref() {
        _ if pointer.hidden || pointer.relative => "none",
        None => "default",
        Some(Cursor::System(kind)) => keyword(*kind),
        Some(Cursor::Image(image)) => image.native.get_or_init(|| Some(create(image))).as_deref().unwrap_or_default(),
    }
}

fn create(CursorImage { picture, hotspot, .. }: &CursorImage) -> NativeCursor {
    let hotspot = hotspot / picture.size.max_element().div_ceil(MAX_SIDE);
    format!("url({}) {} {}, default", picture_url(picture), hotspot.x, hotspot.y)
}

pub fn picture_url(picture: &Picture) -> String {
    let Picture { size, rgba } = picture.shrunk_to(MAX_SIDE);
    call("pictureUrl", (size.x, size.y, rgba))
}

fn keyword(kind: SystemCursor) -> &'static str {
    match kind {
        SystemCursor::Arrow => "default",
        SystemCursor::IBeam => "text",
        SystemCursor::Wait => "wait",
        SystemCursor::Crosshair => "crosshair",
        SystemCursor::WaitArrow => "progress",
        SystemCursor::SizeNwSe => "nwse-resize",
        SystemCursor::SizeNeSw => "nesw-resize",
        SystemCursor::SizeWe => "ew-resize",
        SystemCursor::SizeNs => "ns-resize",
        SystemCursor::SizeAll => "move",
        SystemCursor::No => "not-allowed",
        SystemCursor::Hand => "pointer",
    }
}
