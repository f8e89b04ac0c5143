//! Clearing, stencilling, presenting and screenshots.

use std::cell::RefCell;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Vec4;

use super::arguments::{color, known};
use super::with_graphics;
use crate::api::data::Variant;
use crate::api::filesystem::write_file;
use crate::api::thread::channel::Channel;
use crate::filesystem::extension;
use crate::graphics::{Break, Clear, Color, Graphics, StencilAction};
use crate::image::ImageEncoding;
use crate::named::Named;
use crate::script::{Call, FromLua, Function, Kind, Module, Reference, SharedObject, Table, Value};
use crate::services::{self, Service};

/// Who gets a screenshot at the next `present`.
enum Recipient {
    Function(Reference),
    File(String, ImageEncoding),
    Channel(Arc<Channel>),
}

#[derive(Default)]
struct Recipients(RefCell<Vec<Recipient>>);

impl Service for Recipients {
    fn start() -> Result<Self> {
        Ok(Self::default())
    }
}

pub fn add_functions(module: &Module) {
    module.function("clear", clear);
    // The contents may be anything afterwards, so keeping them is one of the right answers.
    module.function("discard", |_| with_graphics(|graphics| graphics.close_batch(Break::Flush)));
    module.function("flushBatch", |_| with_graphics(|graphics| graphics.close_batch(Break::Flush)));
    module.function("stencil", stencil);
    module.function("present", present);
    module.function("captureScreenshot", |call| {
        let recipient = call.get(1)?;
        services::local::<Recipients>()?.0.borrow_mut().push(recipient);
        Ok(())
    });
}

fn clear(call: &Call) -> Result<()> {
    let transparent = Some(Color(Vec4::ZERO));
    let (colors, rest) = match call.arg(1).kind() {
        Kind::None | Kind::Nil => ([transparent].into(), call.len() + 1),
        Kind::Boolean => ([transparent.filter(|_| call.arg(1).is_truthy())].into(), 2),
        Kind::Table => {
            let tables = call.rest(1).take_while(|value| !matches!(value.kind(), Kind::Number | Kind::Boolean));
            let color = |value: Value| {
                value.get::<Option<Table>>()?.filter(|table| table.len() > 0).map(|_| value.get()).transpose()
            };
            (tables.clone().map(color).collect::<Result<_>>()?, tables.count() + 1)
        }
        _ => ([Some(color(call, 1)?)].into(), 5),
    };
    let clear =
        Clear { colors, stencil: clear_value(call.arg(rest), 0)?, depth: clear_value(call.arg(rest + 1), 1.0)? };
    with_graphics(|graphics| graphics.painter.clear(&graphics.state, &clear))
}

/// A number to clear to, or false to leave the buffer alone.
fn clear_value<'a, T: FromLua<'a>>(value: Value<'a>, default: T) -> Result<Option<T>> {
    match value.kind() {
        Kind::Number => value.get().map(Some),
        Kind::Boolean if !value.is_truthy() => Ok(None),
        _ => Ok(Some(default)),
    }
}

fn stencil(call: &Call) -> Result<()> {
    let (draw, action, value) = (call.get::<Function>(1)?, call.opt(2, &b"replace"[..])?, call.opt(3, 1)?);
    let action = known(action, |action| matches!(action, StencilAction::Keep | StencilAction::Zero))?;
    let start =
        if call.arg(4).kind() == Kind::Number { Some(call.get(4)?) } else { (!call.opt(4, false)?).then_some(0) };
    with_graphics(|graphics| {
        if start.is_some() {
            graphics.painter.clear(&graphics.state, &Clear { stencil: start, ..Clear::default() });
        }
        graphics.begin_stencil(action, value)
    })??;
    let result = draw.run(());
    with_graphics(Graphics::end_stencil).and(result)
}

impl FromLua<'_> for Recipient {
    fn from_lua(value: Value) -> Result<Self> {
        match value.kind() {
            Kind::Function => value.get().map(Self::Function),
            Kind::String => {
                let name: String = value.get()?;
                let extension = extension(&name).to_ascii_lowercase();
                Ok(Self::File(name, ImageEncoding::parse(extension.as_bytes())?))
            }
            _ if value.is::<Channel>() => value.get().map(Self::Channel),
            _ => Err(value.type_error("function, string, or Channel")),
        }
    }
}

fn present(call: &Call) -> Result<()> {
    crate::api::choice::end_frame(call)?;
    super::overlay::present()?;
    deliver_screenshots(call)?;
    super::twelve::count_frame();
    crate::api::thread::pauses::note_present(call);
    Ok(())
}

fn deliver_screenshots(call: &Call) -> Result<()> {
    let recipients = services::running_local::<Recipients>().map(|recipients| recipients.0.take()).unwrap_or_default();
    if recipients.is_empty() {
        return Ok(());
    }
    let picture = with_graphics(Graphics::screenshot)??;
    for recipient in recipients {
        let copy = || Arc::new(picture.duplicate());
        match recipient {
            Recipient::Function(function) => {
                call.scope(|call| call.create(&function)?.get::<Function>()?.run(copy()))?
            }
            Recipient::Channel(channel) => {
                crate::memory::note_growth(picture.buffer.len());
                channel.push(Variant::Object(SharedObject::new(copy())));
            }
            // The call that asked has long returned, and a lost screenshot is no reason to end the game.
            Recipient::File(name, encoding) => {
                if let Err(error) = picture.encode(encoding).and_then(|bytes| write_file(call, &name, &bytes)) {
                    eprintln!("warning: the screenshot was not saved: {error:#}");
                }
            }
        }
    }
    Ok(())
}

/// The last frame as a PNG.
pub fn last_frame() -> Result<Vec<u8>> {
    let picture =
        super::if_running(Graphics::screenshot).context("there is no picture, since the game has no love.graphics")?;
    picture?.encode(ImageEncoding::Png)
}
