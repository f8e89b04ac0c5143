//! Speaks to the X server directly, so it also works where the libraries that a game's window needs are missing.

use anyhow::{Context, Result};
use glam::{DVec2, UVec2};
use x11rb::connection::{Connection, RequestConnection};
use x11rb::properties::WmSizeHints;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ConnectionExt, CreateGCAux, CreateWindowAux, EventMask, ImageFormat, PropMode, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;
use x11rb::{COPY_DEPTH_FROM_PARENT, COPY_FROM_PARENT};

use super::PlainWindow;
use crate::host::input::{Input, Scancode};
use crate::host::window::Picture;
use crate::host::window::desktop::x11::focus_if_unmanaged;
use crate::host::window::desktop::x11_pixels::PixelFormat;

/// The keys that work a box, by their symbols.
#[rustfmt::skip]
const KEYS: [(u32, &str); 9] = [
    (0x20, "space"), (0xff09, "tab"), (0xff0d, "return"), (0xff1b, "escape"), (0xff51, "left"), (0xff52, "up"),
    (0xff53, "right"), (0xff54, "down"), (0xff8d, "kpenter"),
];

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        UTF8_STRING, WM_PROTOCOLS, WM_DELETE_WINDOW, _NET_WM_NAME, _NET_WM_WINDOW_TYPE, _NET_WM_WINDOW_TYPE_DIALOG,
    }
}

pub struct Window {
    server: RustConnection,
    id: u32,
    context: u32,
    atoms: Atoms,
    format: PixelFormat,
}

impl Window {
    pub fn open(title: &str, size: UVec2) -> Result<Self> {
        let (server, screen) = x11rb::connect(None).context("Could not reach a display")?;
        let format = PixelFormat::of_screen(&server, screen).context("The display has too few colours")?;
        let (id, context, atoms) = (server.generate_id()?, server.generate_id()?, Atoms::new(&server)?.reply()?);
        let (screen, [width, height]) = (&server.setup().roots[screen], size.to_array().map(|side| side as u16));
        let [x, y] = [(screen.width_in_pixels, width), (screen.height_in_pixels, height)]
            .map(|(room, side)| (room.saturating_sub(side) / 2) as i16);
        let pointer = EventMask::POINTER_MOTION | EventMask::BUTTON_PRESS | EventMask::BUTTON_RELEASE;
        let events = CreateWindowAux::new()
            .event_mask(pointer | EventMask::KEY_PRESS | EventMask::EXPOSURE | EventMask::STRUCTURE_NOTIFY);
        let class = WindowClass::INPUT_OUTPUT;
        server.create_window(
            COPY_DEPTH_FROM_PARENT,
            id,
            screen.root,
            x,
            y,
            width,
            height,
            0,
            class,
            COPY_FROM_PARENT,
            &events,
        )?;
        server.create_gc(context, id, &CreateGCAux::new())?;
        for name in [AtomEnum::WM_NAME.into(), atoms._NET_WM_NAME] {
            server.change_property8(PropMode::REPLACE, id, name, atoms.UTF8_STRING, title.as_bytes())?;
        }
        for (name, value) in [
            (atoms.WM_PROTOCOLS, atoms.WM_DELETE_WINDOW),
            (atoms._NET_WM_WINDOW_TYPE, atoms._NET_WM_WINDOW_TYPE_DIALOG),
        ] {
            server.change_property32(PropMode::REPLACE, id, name, AtomEnum::ATOM, &[value])?;
        }
        let fixed = Some((width.into(), height.into()));
        WmSizeHints { min_size: fixed, max_size: fixed, ..WmSizeHints::new() }.set_normal_hints(&server, id)?;
        server.map_window(id)?.check()?;
        // The mouse still works if this fails.
        let _ = focus_if_unmanaged(id);
        Ok(Self { server, id, context, atoms, format })
    }

    fn key(&self, code: u8) -> Result<Option<Input>> {
        let symbols = self.server.get_keyboard_mapping(code, 1)?.reply()?.keysyms;
        let scancode = KEYS.iter().find(|key| symbols.first() == Some(&key.0)).and_then(|key| Scancode::find(key.1));
        Ok(scancode.map(|scancode| Input::KeyPressed(scancode.us_key(), scancode)))
    }

    fn translate(&self, event: Event, inputs: &mut Vec<Input>) -> Result<()> {
        let moved = |x: i16, y: i16| Input::MouseMoved {
            position: DVec2::new(x.into(), y.into()),
            delta: DVec2::ZERO,
            by_touch: false,
        };
        let click = |down| Input::MouseButton { button: 1, down, clicks: 1, by_touch: false };
        match event {
            Event::KeyPress(key) => inputs.extend(self.key(key.detail)?),
            Event::MotionNotify(at) => inputs.push(moved(at.event_x, at.event_y)),
            Event::ButtonPress(at) if at.detail == 1 => inputs.extend([moved(at.event_x, at.event_y), click(true)]),
            Event::ButtonRelease(at) if at.detail == 1 => inputs.extend([moved(at.event_x, at.event_y), click(false)]),
            Event::ButtonPress(wheel) if wheel.detail == 4 => inputs.push(Input::Wheel(DVec2::Y)),
            Event::ButtonPress(wheel) if wheel.detail == 5 => inputs.push(Input::Wheel(DVec2::NEG_Y)),
            Event::ClientMessage(message) if message.data.as_data32()[0] == self.atoms.WM_DELETE_WINDOW => {
                inputs.push(Input::Quit);
            }
            Event::DestroyNotify(_) => inputs.push(Input::Quit),
            _ => {}
        }
        Ok(())
    }
}

impl PlainWindow for Window {
    fn show(&mut self, picture: &Picture) -> Result<Vec<Input>> {
        let Self { server, id, context, format, .. } = &*self;
        let (width, row_bytes) = (picture.size.x as u16, picture.size.x as usize * 4);
        let band = (server.maximum_request_bytes() / 2 / row_bytes).max(1);
        for (rows, top) in picture.rgba.chunks(band * row_bytes).zip((0_usize..).step_by(band)) {
            let (mut bytes, height) = (Vec::new(), (rows.len() / row_bytes) as u16);
            rows.chunks(row_bytes).for_each(|row| format.add_row(row, &mut bytes));
            server.put_image(
                ImageFormat::Z_PIXMAP,
                *id,
                *context,
                width,
                height,
                0,
                top as i16,
                0,
                format.depth,
                &bytes,
            )?;
        }
        server.flush()?;
        let mut inputs = Vec::new();
        self.translate(server.wait_for_event()?, &mut inputs)?;
        while let Some(event) = server.poll_for_event()? {
            self.translate(event, &mut inputs)?;
        }
        Ok(inputs)
    }
}
