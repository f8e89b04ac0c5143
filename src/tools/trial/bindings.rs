//! What `lua/session/test` needs from the engine.

use std::cell::RefCell;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use glam::DVec2;

use super::picture::Pictures;
use super::{Plan, RESTART, START, Trial, gamepad};
use crate::api::event::{deliver, with_devices};
use crate::api::filesystem::{compile, files};
use crate::api::graphics::with_graphics;
use crate::context;
use crate::filesystem::GamePath;
use crate::graphics::Graphics;
use crate::host::input::{Input, Key, Touch, TouchPhase};
use crate::host::process;
use crate::script::{Bytes, Call, Fallible, Kind, Module, Table};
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
    module.set("file", format!("tests/{}", trial()?.file))?;
    module.function("read", |call| Ok(Fallible(files()?.read(call.get(1)?, None).map(Bytes))));
    module.function("compile", |call| {
        Ok(Fallible(compile(call, call.get(1)?, call.get(2)?).map(|chunk| chunk.value().slot())))
    });
    module.function("conclude", |call| trial()?.conclude(call.get(1)?));
    module.function("stopServices", |_| {
        services::run().stop();
        Ok(())
    });
    module.function("picture", |call| {
        let (name, allowed) = (call.get(1)?, call.opt(2, 0.0)?);
        call.arg(2).check((0.0..=100.0).contains(&allowed), "a percentage from 0 to 100 expected")?;
        let screen = with_graphics(Graphics::screenshot).context("The game has no love.graphics")??;
        services::local::<RefCell<Pictures>>()?.borrow_mut().check(name, &screen, allowed)
    });
    add_input(module);
    add_plan(module)
}

fn add_input(module: &Module) {
    module.function("hold", |call| set_control(call, true));
    module.function("release", |call| set_control(call, false));
    module.function("type", |call| {
        call.get::<&str>(1)?.chars().try_for_each(|character| deliver(Input::Text(character.into())))
    });
    module.function("moveMouse", |call| move_mouse(finite_point(call)?, false));
    module.function("scroll", |call| deliver(Input::Wheel(finite_point(call)?)));
    module.function("touch", |call| touch(call, TouchPhase::Pressed));
    module.function("drag", |call| touch(call, TouchPhase::Moved));
    module.function("lift", |call| touch(call, TouchPhase::Released));
    module.function("plug", |call| gamepad::plug(call.get(1)?));
    module.function("unplug", |call| gamepad::unplug(call.get(1)?));
    module.function("setButton", |call| gamepad::set_button(call.get(1)?, call.get(2)?, call.get(3)?));
    module.function("moveAxis", |call| gamepad::move_axis(call.get(1)?, call.get(2)?, call.arg(3)));
}

fn add_plan(module: &Module) -> Result<()> {
    let (is_requested, gamepads, sequel, elapsed) = {
        let trial = trial()?;
        let plan = trial.plan.lock();
        (plan.is_requested, plan.gamepads.clone(), plan.sequel.clone(), plan.elapsed)
    };
    module.set("isStartedAsAsked", is_requested)?;
    module.set("gamepads", gamepads)?;
    module.set("sequel", sequel.map(Bytes))?;
    module.set("elapsed", elapsed)?;
    module.function("identity", |_| Ok(files()?.identity()));
    module.function("startAgain", start_again);
    module.function("setSequel", |call| {
        let (sequel, gamepads, trial) = (call.get::<&[u8]>(1)?, call.get(2)?, trial()?);
        let mut plan = trial.plan.lock();
        (plan.sequel, plan.gamepads) = (Some(sequel.into()), gamepads);
        Ok(())
    });
    module.function("restartAfterExit", |call| {
        let (elapsed, trial) = (call.get(1)?, trial()?);
        let mut plan = trial.plan.lock();
        (plan.elapsed, plan.saves) = (elapsed, Vec::new());
        plan.write(&trial.scratch.join(RESTART))
    });
    Ok(())
}

/// Takes the arguments, the saves, the gamepads and the passing identity, and leaves the test to a new process.
fn start_again(call: &Call) -> Result<()> {
    let (arguments, mut saves) = (call.get(1)?, Vec::new());
    call.get::<Table>(2)?.for_each_pair(|name, contents| {
        let name: &str = name.get()?;
        let path = GamePath::new(name).filter(|path| !path.is_root());
        let path = path.with_context(|| format!("The save '{name}' needs a plain path inside the save folder"))?;
        saves.push((path.as_str().to_owned(), contents.get::<&[u8]>()?.to_vec()));
        Ok(())
    })?;
    for (name, _) in &saves {
        let is_inside = |(other, _): &(String, _)| other.strip_prefix(name).is_some_and(|rest| rest.starts_with('/'));
        ensure!(!saves.iter().any(is_inside), "The save '{name}' cannot be both a file and a folder");
    }
    let (gamepads, passing_identity) = (call.get(3)?, call.get(4)?);
    let plan = Plan { is_requested: true, arguments, saves, gamepads, passing_identity, ..Plan::default() };
    plan.write(&trial()?.scratch.join(START))?;
    process::exit_at_once(0)
}

fn finite_point(call: &Call) -> Result<DVec2> {
    let point: DVec2 = call.many(1)?;
    call.arg(if point.x.is_finite() { 2 } else { 1 }).check(point.is_finite(), "a finite number expected")?;
    Ok(point)
}

fn move_mouse(position: DVec2, by_touch: bool) -> Result<()> {
    let delta = position - with_devices(|devices| devices.mouse_position)?;
    deliver(Input::MouseMoved { position, delta, by_touch })
}

/// Takes the position, the finger's number, and whether it also works the mouse, as the first on a real screen does.
fn touch(call: &Call, phase: TouchPhase) -> Result<()> {
    let (position, id, works_mouse) = (finite_point(call)?, call.get(3)?, call.get(4)?);
    if works_mouse && phase != TouchPhase::Released {
        move_mouse(position, true)?;
    }
    if works_mouse && phase != TouchPhase::Moved {
        deliver(Input::MouseButton { button: 1, down: phase == TouchPhase::Pressed, clicks: 1, by_touch: true })?;
    }
    deliver(Input::Touch(phase, Touch { id, position, pressure: 1.0 }))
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
