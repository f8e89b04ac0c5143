//! What xdotool cannot do: read the screen, close a window, and drop files.

use std::path::Path;

use anyhow::Result;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::*;
use x11rb::wrapper::ConnectionExt as _;

/// The colour on the screen, as 0xRRGGBB.
pub fn pixel(display: &str, x: i16, y: i16) -> Result<u32> {
    let (server, screen) = x11rb::connect(Some(display))?;
    let image = server.get_image(ImageFormat::Z_PIXMAP, server.setup().roots[screen].root, x, y, 1, 1, !0)?.reply()?;
    Ok(u32::from_ne_bytes(image.data[..].try_into()?) & 0xff_ffff)
}

/// Asks the window manager to close a window, as its button does. openbox may miss a shortcut for that.
pub fn close(display: &str, window: Window) -> Result<()> {
    let (server, screen) = x11rb::connect(Some(display))?;
    let message =
        ClientMessageEvent::new(32, window, server.intern_atom(false, b"_NET_CLOSE_WINDOW")?.reply()?.atom, [0; 5]);
    Ok(server
        .send_event(false, server.setup().roots[screen].root, EventMask::SUBSTRUCTURE_REDIRECT, message)?
        .check()?)
}

/// Plays a file manager's side of the XDND protocol.
pub fn drop_on(display: &str, target: Window, path: &Path) -> Result<()> {
    let (server, _) = x11rb::connect(Some(display))?;
    let atom = |name: &str| anyhow::Ok(server.intern_atom(false, name.as_bytes())?.reply()?.atom);
    let (source, list) = (server.generate_id()?, atom("text/uri-list")?);
    let send = |name, [a, b, c, d]: [u32; 4]| {
        let message = ClientMessageEvent::new(32, target, atom(name)?, [source, a, b, c, d]);
        anyhow::Ok(server.send_event(false, target, EventMask::NO_EVENT, message)?.check()?)
    };
    server.create_window(0, source, target, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())?;
    server.set_selection_owner(source, atom("XdndSelection")?, x11rb::CURRENT_TIME)?;
    send("XdndEnter", [5 << 24, list, 0, 0])?;
    send("XdndPosition", [0, 0, x11rb::CURRENT_TIME, atom("XdndActionCopy")?])?;
    loop {
        let Event::SelectionRequest(request) = server.wait_for_event()? else { continue };
        let SelectionRequestEvent { time, requestor, selection, property, .. } = request;
        let uri = format!("file://{}\r\n", path.display()).replace(' ', "%20");
        server.change_property8(PropMode::REPLACE, requestor, property, list, uri.as_bytes())?;
        let response_type = SELECTION_NOTIFY_EVENT;
        let reply =
            SelectionNotifyEvent { response_type, sequence: 0, time, requestor, selection, target: list, property };
        server.send_event(false, requestor, EventMask::NO_EVENT, reply)?;
        return send("XdndDrop", [0; 4]);
    }
}
