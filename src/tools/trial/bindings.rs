//! What `lua/session/test/init.lua` needs from the engine.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result};
use glam::DVec2;

use super::Trial;
use super::picture::Pictures;
use crate::api::event::{deliver, with_devices};
use crate::api::filesystem::{compile, files, read_file};
use crate::api::graphics::with_graphics;
use crate::context;
use crate::graphics::Graphics;
use crate::host::input::{Input, Key};
use crate::script::{Call, Kind, Module, Slot};
use crate::services::{self, Service};

impl Service for RefCell<Pictures> {
    fn start() -> Result<Self> {
        Pictures::new(files()?.source(), &*trial()?).map(Self::new)
    }
}

fn trial() -> Result<Rc<Trial>> {
    context::find().context("runtime.test works only under `runtime test`")
}

pub fn open(module: &Module) -> Result<()> {
    trial()?;
    module.function("load", load);
    module.function("conclude", |call| trial()?.conclude(call.get(1)?));
    module.function("hold", |call| set_control(call, true));
    module.function("release", |call| set_control(call, false));
    module.function("type", |call| {
        call.get::<&str>(1)?.chars().try_for_each(|character| deliver(Input::Text(character.into())))
    });
    module.function("moveMouse", |call| {
        let position = finite_point(call)?;
        let delta = position - with_devices(|devices| devices.mouse_position)?;
        deliver(Input::MouseMoved { position, delta, by_touch: false })
    });
    module.function("scroll", |call| deliver(Input::Wheel(finite_point(call)?)));
    module.function("picture", |call| {
        let (name, allowed) = (call.get(1)?, call.opt(2, 0.0)?);
        call.arg(2).check((0.0..=100.0).contains(&allowed), "a percentage from 0 to 100 expected")?;
        let screen = with_graphics(Graphics::screenshot).context("The game has no love.graphics")??;
        services::local::<RefCell<Pictures>>()?.borrow_mut().check(name, &screen, allowed)
    });
    Ok(())
}

fn load(call: &Call) -> Result<Slot> {
    let file = read_file(&format!("tests/{}", trial()?.file))?;
    let code = file.buffer.read().to_vec();
    Ok(compile(call, &file.name, &code)?.value().slot())
}

fn finite_point(call: &Call) -> Result<DVec2> {
    let point: DVec2 = call.many(1)?;
    call.arg(if point.x.is_finite() { 2 } else { 1 }).check(point.is_finite(), "a finite number expected")?;
    Ok(point)
}

/// A number is a mouse button, and a string is a key.
fn set_control(call: &Call, down: bool) -> Result<()> {
    if call.arg(1).kind() == Kind::Number {
        let button = call.get(1)?;
        call.arg(1).check(button > 0, "mouse buttons count from 1")?;
        return deliver(Input::MouseButton { button, down, clicks: 1, by_touch: false });
    }
    let key: Key = call.get(1)?;
    let scancode = with_devices(|devices| devices.keyboard.scancode_of(key))?;
    deliver(if down { Input::KeyPressed(key, scancode) } else { Input::KeyReleased(scancode) })
}
