//! Handing pixels to an X server.

use std::fs::File;

use anyhow::{Result, bail, ensure};
use memmap2::MmapMut;
use rustix::fs::{MemfdFlags, memfd_create};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::cookie::VoidCookie;
use x11rb::protocol::shm::{self, SegWrapper};
use x11rb::protocol::xproto::{CreateGCAux, GcontextWrapper, ImageFormat, ImageOrder, VisualClass, Visualtype};
use x11rb::rust_connection::RustConnection;

use super::x11::connect_to_screen;
use crate::host::screen::SharedPicture;

const BGRX_DEPTH: u8 = 24;

pub struct PixelFormat {
    visual: Visualtype,
    pub depth: u8,
    bytes: usize,
    row_alignment: usize,
    is_big_endian: bool,
}

impl PixelFormat {
    pub fn of_screen(server: &RustConnection, screen: usize) -> Option<Self> {
        let (setup, screen) = (server.setup(), &server.setup().roots[screen]);
        let mut visuals = screen.allowed_depths.iter().flat_map(|depth| &depth.visuals);
        let visual = *visuals.find(|visual| visual.visual_id == screen.root_visual)?;
        let format = setup.pixmap_formats.iter().find(|format| format.depth == screen.root_depth)?;
        (visual.class == VisualClass::TRUE_COLOR && (8..=32).contains(&format.bits_per_pixel)).then_some(Self {
            visual,
            depth: screen.root_depth,
            bytes: usize::from(format.bits_per_pixel / 8),
            row_alignment: usize::from(format.scanline_pad / 8).max(1),
            is_big_endian: setup.image_byte_order == ImageOrder::MSB_FIRST,
        })
    }

    fn is_bgrx(&self) -> bool {
        let masks = [self.visual.red_mask, self.visual.green_mask, self.visual.blue_mask];
        (self.depth, self.bytes, masks) == (BGRX_DEPTH, 4, [0xff_0000, 0xff00, 0xff]) && !self.is_big_endian
    }

    pub fn add_row(&self, rgba: &[u8], bytes: &mut Vec<u8>) {
        let masks = [self.visual.red_mask, self.visual.green_mask, self.visual.blue_mask].map(u64::from);
        for pixel in rgba.chunks(4) {
            let value =
                masks.iter().zip(pixel).map(|(mask, &level)| (mask * u64::from(level) / 255) & mask).sum::<u64>();
            let start = bytes.len();
            bytes.extend(&value.to_le_bytes()[..self.bytes]);
            if self.is_big_endian {
                bytes[start..].reverse();
            }
        }
        bytes.resize(bytes.len().next_multiple_of(self.row_alignment), 0);
    }
}

/// Memory that the server has mapped too.
struct Segment {
    name: SegWrapper<&'static RustConnection>,
    bytes: MmapMut,
}

impl Segment {
    fn new(server: &'static RustConnection, size: usize) -> Result<Self> {
        let file = File::from(memfd_create("picture", MemfdFlags::CLOEXEC)?);
        file.set_len(size as u64)?;
        // SAFETY: the file has no name, and the server, which alone gets it, maps it only to read.
        let bytes = unsafe { MmapMut::map_mut(&file) }?;
        let (name, attached) = SegWrapper::attach_fd_and_get_cookie(server, file, true)?;
        attached.check()?;
        Ok(Self { name, bytes })
    }
}

pub struct SharedWindow {
    server: &'static RustConnection,
    id: u32,
    context: GcontextWrapper<&'static RustConnection>,
    segment: Segment,
    /// The request for which the server may still be reading the segment.
    showing: Option<VoidCookie<'static, RustConnection>>,
}

impl SharedWindow {
    /// Fails where the server is on another machine, or has other pixels than the usual.
    pub fn new(window: &Window) -> Result<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle()?.as_raw() else { bail!("not on X11") };
        let (id, (server, screen)) = (handle.window as u32, connect_to_screen()?);
        ensure!(PixelFormat::of_screen(server, screen).is_some_and(|format| format.is_bgrx()), "unusual pixels");
        let (context, created) = GcontextWrapper::create_gc_and_get_cookie(server, id, &CreateGCAux::new())?;
        created.check()?;
        Ok(Self { server, id, context, segment: Segment::new(server, 4)?, showing: None })
    }
}

impl SharedPicture for SharedWindow {
    fn show(&mut self, [width, height]: [u32; 2], fill: &mut dyn FnMut(&mut [u8])) -> Result<()> {
        let (width, height) = (u16::try_from(width)?, u16::try_from(height)?);
        let size = usize::from(width) * usize::from(height) * 4;
        self.showing.take().map(VoidCookie::check).transpose()?;
        if self.segment.bytes.len() != size {
            self.segment = Segment::new(self.server, size)?;
        }
        fill(&mut self.segment.bytes);
        self.showing = Some(self.server.send_trait_request_without_reply(shm::PutImageRequest {
            drawable: self.id,
            gc: self.context.gcontext(),
            total_width: width,
            total_height: height,
            src_width: width,
            src_height: height,
            depth: BGRX_DEPTH,
            format: ImageFormat::Z_PIXMAP.into(),
            shmseg: self.segment.name.seg(),
            ..Default::default()
        })?);
        Ok(self.server.flush()?)
    }
}
