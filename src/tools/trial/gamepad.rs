//! The gamepads that a test plugs in. Their input passes through a mapping, as that of real ones does.

use anyhow::{Result, bail, ensure};

use crate::api::choice;
use crate::api::event::{deliver, with_devices};
use crate::host::input::Input;
use crate::host::input::joystick::{Change, Description, Guid, Hat};
use crate::host::input::mapping::{Binding, Control, ExtraButton, GamepadAxis, GamepadButton, Mapping, is_stick};
use crate::named::Named;
use crate::script::Value;

const VIRTUAL_BUS: u8 = 0xff;
/// Each model has its own product number, so that a pad that comes back is the Joystick that it was.
const VENDOR: u16 = 0xfffe;

/// Every control, with the part of the joystick that drives it.
fn layout() -> Vec<(Control, Binding)> {
    let extras = ExtraButton::all().filter(|_| choice::is_12()).map(Control::Extra);
    let mut buttons = 0;
    let mut binding = |control: Control| match control {
        Control::Button(GamepadButton::Up) => Binding::Hat(0, Hat::Up.bits()),
        Control::Button(GamepadButton::Down) => Binding::Hat(0, Hat::Down.bits()),
        Control::Button(GamepadButton::Left) => Binding::Hat(0, Hat::Left.bits()),
        Control::Button(GamepadButton::Right) => Binding::Hat(0, Hat::Right.bits()),
        Control::Button(_) | Control::Extra(_) => {
            buttons += 1;
            Binding::Button(buttons - 1)
        }
        Control::Axis(axis) => {
            Binding::Axis { index: axis as usize, half: (!is_stick(axis.name())).into(), inverted: false }
        }
    };
    Control::all().chain(extras).map(|control| (control, binding(control))).collect()
}

pub fn plug(number: usize) -> Result<()> {
    let (name, product, layout) = (format!("Test gamepad {number}"), [VENDOR, number as u16, 1], layout());
    let guid = Guid::new(VIRTUAL_BUS, product, &name, [0; 2]);
    let mut mapping = Mapping::new(guid, &name);
    layout.iter().for_each(|&(control, binding)| mapping.bind(control, binding));
    let buttons = layout.iter().filter(|(_, binding)| matches!(binding, Binding::Button(_))).count();
    let (axes, mapping) = (GamepadAxis::all().count(), Some(mapping.to_string()));
    let description = Description { name, guid, product, buttons, axes, hats: 1, vibrates: true, mapping };
    deliver(Input::Joystick(number, Change::Connected(description)))
}

pub fn unplug(number: usize) -> Result<()> {
    deliver(Input::Joystick(number, Change::Disconnected))
}

pub fn set_button(number: usize, name: &str, down: bool) -> Result<()> {
    ensure!(GamepadAxis::find(name.as_bytes()).is_none(), "'{name}' is an axis. Move it with pad:move(\"{name}\", 1)");
    let control = match ExtraButton::find(name.as_bytes()).filter(|_| choice::is_12()) {
        Some(button) => Control::Extra(button),
        None => Control::Button(GamepadButton::parse(name.as_bytes())?),
    };
    let change = match layout().into_iter().find(|&(other, _)| other == control) {
        Some((_, Binding::Button(index))) => Change::Button(index, down),
        Some((_, Binding::Hat(index, bit))) => {
            let held = with_devices(|devices| {
                let joysticks = &devices.joysticks;
                joysticks.find_device(number).map_or(0, |id| joysticks.all[id].controls.hats[index].bits())
            })?;
            let bits = if down { held | bit } else { held & !bit };
            ensure!(Hat::from_bits(bits).bits() == bits, "'{name}' cannot go down while its opposite is held");
            Change::Hat(index, Hat::from_bits(bits))
        }
        _ => bail!("The gamepad has no button '{name}'"),
    };
    deliver(Input::Joystick(number, change))
}

pub fn move_axis(number: usize, axis: GamepadAxis, value: Value) -> Result<()> {
    let (position, least) = (value.get::<f32>()?, if is_stick(axis.name()) { -1.0 } else { 0.0 });
    ensure!((least..=1.0).contains(&position), "'{}' goes from {least} to 1, and not to {position}", axis.name());
    deliver(Input::Joystick(number, Change::Axis(axis as usize, position)))
}
