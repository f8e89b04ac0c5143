//! Real joysticks, through gilrs.
//!
//! LÖVE shows games a device's raw buttons and axes, which only `gilrs_core` lists. `gilrs` itself
//! is asked for its database of mappings.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use gilrs::{Axis, Button, GilrsBuilder};
use gilrs_core::native_ev_codes::{AXIS_DPADX, AXIS_DPADY};
use gilrs_core::{EventType, FfDevice, Gamepad, Gilrs, IS_Y_AXIS_REVERSED};
use rustc_hash::FxHashMap;

use super::input::Input;
use super::input::joystick::{Change, Description, Guid, Hat};
use super::input::mapping::{Binding, Control, GamepadAxis, GamepadButton, Mapping};
use super::thread::{self, Thread};

/// Motors run this long unless told again, so that they stop when a game hangs.
const VIBRATION_LEASE: Duration = Duration::from_secs(1);
/// How long the system may take to tell a second listener of a device.
const DISCOVERY_TIME: Duration = Duration::from_millis(100);

/// The codes of a device's buttons and axes, in the order that games number them.
struct Layout {
    buttons: Vec<u32>,
    axes: Vec<u32>,
    has_hat: bool,
}

struct Device {
    description: Description,
    layout: Layout,
    hat_bits: u8,
    motors: Option<FfDevice>,
    /// What the motors were last told, and when.
    vibration: ([f32; 2], Instant),
}

struct Open {
    system: Gilrs,
    devices: FxHashMap<usize, Device>,
}

pub struct Gamepads {
    search: Option<Thread<Option<Open>>>,
    /// `None` also if the system offers no joysticks.
    open: Option<Open>,
}

impl Gamepads {
    /// There is one for all runs of a game, since gilrs leaves a thread behind each time that it is started.
    pub(super) fn get() -> &'static RefCell<Self> {
        thread_local!(static GAMEPADS: &'static RefCell<Gamepads> = Box::leak(Box::new(Gamepads::start().into())));
        GAMEPADS.with(|gamepads| *gamepads)
    }

    /// Looks for devices on another thread, since that can take longer than all of booting.
    fn start() -> Self {
        let search = thread::spawn("joysticks", Open::search).ok();
        Self { open: search.is_none().then(Open::search).flatten(), search }
    }

    fn open(&mut self) -> Option<&mut Open> {
        if let Some(search) = self.search.take() {
            self.open = search.join().ok().flatten();
        }
        self.open.as_mut()
    }

    /// Reports the devices that are plugged in, for a game that has just started.
    pub fn announce(&mut self, inputs: &mut Vec<Input>) {
        let Some(open) = self.open() else { return };
        let mut devices: Vec<_> = open.devices.iter().collect();
        devices.sort_by_key(|&(id, _)| id);
        for (&id, device) in devices {
            inputs.push(Input::Joystick(id, Change::Connected(device.description.clone())));
        }
    }

    pub fn poll(&mut self, inputs: &mut Vec<Input>) {
        let Some(open) = self.open() else { return };
        while let Some(event) = open.system.next_event() {
            inputs.extend(open.translate(event.id, event.event).map(|change| Input::Joystick(event.id, change)));
        }
    }

    /// Drives each device's motors as `wanted` says. Call it every frame.
    pub fn vibrate(&mut self, wanted: impl Fn(usize) -> [f32; 2]) {
        for (&id, device) in self.open.iter_mut().flat_map(|open| &mut open.devices) {
            let (strengths, (before, since)) = (wanted(id), device.vibration);
            let is_running_out = strengths != [0.0; 2] && since.elapsed() > VIBRATION_LEASE / 2;
            if let Some(motors) = device.motors.as_mut().filter(|_| strengths != before || is_running_out) {
                let [strong, weak] = strengths.map(|strength| (strength * f32::from(u16::MAX)) as u16);
                motors.set_ff_state(strong, weak, VIBRATION_LEASE);
                device.vibration = (strengths, Instant::now());
            }
        }
    }
}

impl Open {
    fn search() -> Option<Self> {
        let system = Gilrs::new().ok()?;
        let devices = (0..system.last_gamepad_hint()).filter_map(|id| Some((id, Device::new(system.gamepad(id)?))));
        Some(Self { devices: devices.collect(), system })
    }

    fn translate(&mut self, id: usize, event: EventType) -> Option<Change> {
        let gamepad = self.system.gamepad(id)?;
        match event {
            EventType::Connected => {
                let device = self.devices.entry(id).or_insert_with(|| Device::new(gamepad));
                Some(Change::Connected(device.description.clone()))
            }
            EventType::Disconnected => self.devices.remove(&id).map(|_| Change::Disconnected),
            EventType::ButtonPressed(code) | EventType::ButtonReleased(code) => {
                let index = index_of(&self.devices.get(&id)?.layout.buttons, code.into_u32())?;
                Some(Change::Button(index, matches!(event, EventType::ButtonPressed(_))))
            }
            EventType::AxisValueChanged(raw, code) => {
                let (device, range) = (self.devices.get_mut(&id)?, gamepad.axis_info(code)?);
                let (low, high) = (f64::from(range.min), f64::from(range.max));
                // Devices report values beyond their range, and ranges that are empty.
                let share = if low == high { 0.5 } else { (f64::from(raw) - low) / (high - low) };
                let value = (share.clamp(0.0, 1.0) * 2.0 - 1.0) as f32;
                if let Some(index) = index_of(&device.layout.axes, code.into_u32()) {
                    return Some(Change::Axis(index, value));
                }
                let directions =
                    if code == AXIS_DPADX { [Hat::Left, Hat::Right] } else { vertical([Hat::Up, Hat::Down]) };
                device.hat_bits = move_hat(device.hat_bits, directions, value);
                Some(Change::Hat(0, Hat::from_bits(device.hat_bits)))
            }
            _ => None,
        }
    }
}

fn index_of(codes: &[u32], code: u32) -> Option<usize> {
    codes.iter().position(|&known| known == code)
}

/// Orders what belongs to up and down as what belongs to low and high values on this system.
fn vertical<T>([up, down]: [T; 2]) -> [T; 2] {
    if IS_Y_AXIS_REVERSED { [up, down] } else { [down, up] }
}

/// A hat's bits after the axis that goes from `low` to `high` has moved to `value`.
fn move_hat(bits: u8, [low, high]: [Hat; 2], value: f32) -> u8 {
    let direction = if value.abs() < 0.5 {
        Hat::Centered
    } else if value < 0.0 {
        low
    } else {
        high
    };
    bits & !(low.bits() | high.bits()) | direction.bits()
}

impl Device {
    fn new(gamepad: &Gamepad) -> Self {
        let axes = gamepad.axes().iter().filter(|code| ![AXIS_DPADX, AXIS_DPADY].contains(code));
        let axes: Vec<_> = axes.map(|code| code.into_u32()).collect();
        let buttons = gamepad.buttons().iter().map(|code| code.into_u32()).collect();
        let layout = Layout { has_hat: axes.len() < gamepad.axes().len(), axes, buttons };
        let guid = Guid(gamepad.uuid());
        let version = u16::from_le_bytes([guid.0[12], guid.0[13]]);
        let description = Description {
            name: gamepad.name().into(),
            guid,
            product: [gamepad.vendor_id().unwrap_or(0), gamepad.product_id().unwrap_or(0), version],
            buttons: layout.buttons.len(),
            axes: layout.axes.len(),
            hats: layout.has_hat.into(),
            vibrates: gamepad.is_ff_supported(),
            mapping: known_mapping(guid, &layout).map(|mapping| mapping.to_string()),
        };
        Self { description, layout, hat_bits: 0, motors: gamepad.ff_device(), vibration: ([0.0; 2], Instant::now()) }
    }
}

/// The mapping that gilrs has for a device that is plugged in.
fn known_mapping(guid: Guid, layout: &Layout) -> Option<Mapping> {
    let mut database = GilrsBuilder::new().with_force_feedback(false).build().ok()?;
    let deadline = Instant::now() + DISCOVERY_TIME;
    loop {
        if let Some((_, gamepad)) = database.gamepads().find(|(_, gamepad)| gamepad.uuid() == guid.0) {
            return layout.mapping(Mapping::new(guid, gamepad.name()), |control| code_of(&gamepad, control));
        }
        database.next_event_blocking(Some(deadline.checked_duration_since(Instant::now())?));
    }
}

fn code_of(gamepad: &gilrs::Gamepad, control: Control) -> Option<u32> {
    use Button::*;
    /// In the order of `GamepadButton`.
    #[rustfmt::skip]
    const BUTTONS: [Button; 15] = [
        South, East, West, North, Select, Mode, Start, LeftThumb, RightThumb, LeftTrigger, RightTrigger,
        DPadUp, DPadDown, DPadLeft, DPadRight,
    ];
    let trigger = |button, axis| gamepad.axis_code(axis).or(gamepad.button_code(button));
    let code = match control {
        Control::Button(button) => gamepad.button_code(BUTTONS[button as usize]),
        Control::Axis(GamepadAxis::LeftX) => gamepad.axis_code(Axis::LeftStickX),
        Control::Axis(GamepadAxis::LeftY) => gamepad.axis_code(Axis::LeftStickY),
        Control::Axis(GamepadAxis::RightX) => gamepad.axis_code(Axis::RightStickX),
        Control::Axis(GamepadAxis::RightY) => gamepad.axis_code(Axis::RightStickY),
        Control::Axis(GamepadAxis::TriggerLeft) => trigger(LeftTrigger2, Axis::LeftZ),
        Control::Axis(GamepadAxis::TriggerRight) => trigger(RightTrigger2, Axis::RightZ),
    };
    code.map(|code| code.into_u32())
}

impl Layout {
    /// Fills `mapping` with each control that has a code here. A device with no A button is no gamepad.
    fn mapping(&self, mut mapping: Mapping, code_of: impl Fn(Control) -> Option<u32>) -> Option<Mapping> {
        for control in Control::all() {
            if let Some(binding) = self.binding(control, &code_of) {
                mapping.bind(control, binding);
            }
        }
        let is_gamepad = mapping.bindings(Control::Button(GamepadButton::A)).next().is_some();
        is_gamepad.then_some(mapping)
    }

    fn binding(&self, control: Control, code_of: impl Fn(Control) -> Option<u32>) -> Option<Binding> {
        use GamepadButton::{Down, Left, Right, Up};
        let [up, down] = vertical([-1, 1]);
        let (hat, half, opposite) = match control {
            Control::Button(Up) => (Some(Hat::Up), up, Down),
            Control::Button(Down) => (Some(Hat::Down), down, Up),
            Control::Button(Left) => (Some(Hat::Left), -1, Right),
            Control::Button(Right) => (Some(Hat::Right), 1, Left),
            _ => (None, 0, Up),
        };
        let button = code_of(control).and_then(|code| index_of(&self.buttons, code)).map(Binding::Button);
        let hat_binding = hat.filter(|_| self.has_hat).map(|hat| Binding::Hat(0, hat.bits()));
        button.or(hat_binding).or_else(|| {
            // gilrs keeps only one of the two directions that share an axis.
            let code = code_of(control).or_else(|| hat.and(code_of(Control::Button(opposite))))?;
            let is_vertical = matches!(control, Control::Axis(GamepadAxis::LeftY | GamepadAxis::RightY));
            Some(Binding::Axis { index: index_of(&self.axes, code)?, half, inverted: is_vertical && down < 0 })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_axes_make_a_hat() {
        let right = move_hat(0, [Hat::Left, Hat::Right], 1.0);
        let right_up = move_hat(right, [Hat::Up, Hat::Down], -1.0);
        let up = move_hat(right_up, [Hat::Left, Hat::Right], 0.0);
        assert_eq!([right, right_up, up].map(Hat::from_bits), [Hat::Right, Hat::RightUp, Hat::Up]);
    }

    #[test]
    fn codes_become_numbered_bindings() {
        let code_of = |control| match control {
            Control::Button(GamepadButton::A) => Some(305),
            Control::Button(GamepadButton::Right) => Some(7),
            Control::Axis(GamepadAxis::TriggerLeft) => Some(2),
            _ => None,
        };
        let text = |layout: Layout| {
            layout.mapping(Mapping::new(Guid::default(), "Pad"), code_of).map(|found| found.to_string())
        };
        let layout = |buttons: &[u32], has_hat| Layout { buttons: buttons.to_vec(), axes: vec![2, 7], has_hat };
        let with_hat = text(layout(&[304, 305], true)).unwrap();
        assert!(
            with_hat.contains(",a:b1,dpup:h0.1,dpdown:h0.4,dpleft:h0.8,dpright:h0.2,lefttrigger:a0,"),
            "{with_hat}"
        );
        assert!(text(layout(&[305], false)).unwrap().contains(",a:b0,dpleft:-a1,dpright:+a1,"));
        assert_eq!(text(layout(&[304], true)), None);
    }
}
