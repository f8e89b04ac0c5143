//! How the mouse pointer looks and where it may go.

use std::cell::OnceCell;
use std::rc::Rc;

use anyhow::{Result, ensure};
use glam::{IVec2, UVec2};

use super::machine::NativeCursor;
use crate::named::named_enum;

/// The longest side of a cursor that every system takes.
const MAX_SIDE: u32 = 2048;

named_enum! {
    pub enum SystemCursor("system cursor type") {
        Arrow = "arrow", IBeam = "ibeam", Wait = "wait", Crosshair = "crosshair", WaitArrow = "waitarrow",
        SizeNwSe = "sizenwse", SizeNeSw = "sizenesw", SizeWe = "sizewe", SizeNs = "sizens", SizeAll = "sizeall",
        No = "no", Hand = "hand",
    }
}

/// The pixels of a cursor or an icon, four bytes each.
#[derive(Clone)]
pub struct Picture {
    pub size: UVec2,
    pub rgba: Vec<u8>,
}

impl Picture {
    /// A pixel's red, green and blue, if it is in the picture.
    pub fn color_mut(&mut self, place: IVec2) -> Option<&mut [u8; 3]> {
        let place = UVec2::try_from(place).ok().filter(|place| place.cmplt(self.size).all())?;
        self.rgba[(place.y * self.size.x + place.x) as usize * 4..].first_chunk_mut()
    }

    /// A copy with no side longer than `side`.
    pub(in crate::host) fn shrunk_to(&self, side: u32) -> Self {
        let step = self.size.max_element().div_ceil(side);
        let rows = self.rgba.chunks(self.size.x as usize * 4).step_by(step as usize);
        let rgba = rows.flat_map(|row| row.chunks(4).step_by(step as usize)).flatten().copied().collect();
        Self { size: self.size.map(|side| side.div_ceil(step)), rgba }
    }
}

pub enum Cursor {
    System(SystemCursor),
    Image(CursorImage),
}

pub struct CursorImage {
    pub picture: Picture,
    pub hotspot: UVec2,
    /// Made when the cursor is first shown, since a headless game has no system to make it.
    pub(in crate::host) native: OnceCell<Option<NativeCursor>>,
}

impl CursorImage {
    pub(super) fn new(picture: Picture, hotspot: UVec2) -> Self {
        Self { picture, hotspot, native: OnceCell::new() }
    }
}

impl Cursor {
    /// `hotspot` is the pixel that points.
    pub fn from_picture(picture: Picture, hotspot: UVec2) -> Result<Self> {
        let UVec2 { x: width, y: height } = picture.size;
        ensure!(
            width.max(height) <= MAX_SIDE,
            "A cursor cannot be {width}x{height}; the limit for a side is {MAX_SIDE}"
        );
        ensure!(hotspot.cmplt(picture.size).all(), "The hot spot {hotspot} lies outside the {width}x{height} cursor");
        Ok(Self::Image(CursorImage::new(picture, hotspot)))
    }
}

/// Each cursor equals only itself.
impl PartialEq for Cursor {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Pointer {
    pub cursor: Option<Rc<Cursor>>,
    pub hidden: bool,
    /// Kept inside the window.
    pub grabbed: bool,
    /// Hidden and held, so that its motion never meets an edge.
    pub relative: bool,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_keeps_evenly_spaced_pixels() {
        let picture = Picture { size: UVec2::new(5, 3), rgba: (0..15).flat_map(|pixel| [pixel; 4]).collect() };
        assert_eq!(picture.shrunk_to(5).rgba, picture.rgba);
        let small = picture.shrunk_to(3);
        assert_eq!(
            (small.size, small.rgba),
            (UVec2::new(3, 2), [0, 2, 4, 10, 12, 14].map(|pixel| [pixel; 4]).concat())
        );
    }
}
