//! Joysticks: numbered buttons, axes and hats, which a [`Mapping`] can turn into a gamepad's.

mod hardware;
mod mapping;

use std::collections::BTreeMap;

pub use hardware::Hardware;
pub use mapping::{Binding, Control, GamepadAxis, GamepadButton, Guid, Mapping};

use crate::named::{Named, named_enum};

named_enum! {
    pub enum Hat("joystick hat") {
        Centered = "c", Up = "u", Right = "r", Down = "d", Left = "l",
        RightUp = "ru", RightDown = "rd", LeftUp = "lu", LeftDown = "ld",
    }
}

impl Hat {
    /// As in mapping strings: 1 is up, 2 right, 4 down and 8 left.
    pub fn bits(self) -> u8 {
        [0, 1, 2, 4, 8, 3, 6, 9, 12][self as usize]
    }

    pub fn from_bits(bits: u8) -> Self {
        Self::all().find(|hat| hat.bits() == bits).unwrap_or(Self::Centered)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Description {
    pub name: String,
    pub guid: Guid,
    /// The vendor, product and version numbers.
    pub product: [u16; 3],
    pub buttons: usize,
    pub axes: usize,
    pub hats: usize,
    pub vibrates: bool,
    /// The mapping that the device has unless the game gives one.
    pub mapping: Option<String>,
}

/// Buttons, axes and hats count from 0.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Connected(Description),
    Disconnected,
    Button(usize, bool),
    Axis(usize, f32),
    Hat(usize, Hat),
}

#[derive(Clone, Default)]
pub struct Controls {
    pub buttons: Vec<bool>,
    /// `None` until the axis first moves, since a trigger does not rest in the middle.
    pub axes: Vec<Option<f32>>,
    pub hats: Vec<Hat>,
}

impl Controls {
    pub fn axis(&self, index: usize) -> f32 {
        self.axes.get(index).copied().flatten().unwrap_or(0.0)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Vibration {
    /// Of the left (strong) and the right (weak) motor.
    pub strengths: [f32; 2],
    /// The game's time at which it ends.
    pub until: f64,
}

#[derive(Default)]
pub struct Joystick {
    pub description: Description,
    pub controls: Controls,
    pub vibration: Vibration,
    pub connection: Option<Connection>,
}

#[derive(Clone, Copy)]
pub struct Connection {
    pub device: usize,
    /// Counts every connection made in this run, from 0.
    pub instance: usize,
}

impl Joystick {
    pub fn can_vibrate(&self) -> bool {
        self.connection.is_some() && self.description.vibrates
    }

    pub fn vibration_at(&self, now: f64) -> [f32; 2] {
        if now < self.vibration.until { self.vibration.strengths } else { [0.0; 2] }
    }
}

/// Every joystick that the game has seen. Its place in `all` is its ID.
#[derive(Default)]
pub struct Joysticks {
    pub all: Vec<Joystick>,
    /// The IDs of those that are plugged in, oldest first.
    pub connected: Vec<usize>,
    pub mappings: BTreeMap<Guid, Mapping>,
    connections: usize,
}

impl Joysticks {
    pub fn find_device(&self, device: usize) -> Option<usize> {
        self.all.iter().position(|joystick| joystick.connection.is_some_and(|connection| connection.device == device))
    }

    /// The mapping for a model, or else for another version of it.
    pub fn mapping_for(&self, guid: Guid) -> Option<&Mapping> {
        self.mappings.get(&guid).or_else(|| self.mappings.values().find(|other| other.guid.is_version_of(guid)))
    }

    pub fn mapping(&self, id: usize) -> Option<&Mapping> {
        self.all[id].connection.and(self.mapping_for(self.all[id].description.guid))
    }

    /// The position of a gamepad control: -1 to 1 for a stick, and 0 to 1 for the others.
    pub fn gamepad_value(&self, id: usize, control: Control) -> f32 {
        self.mapping(id).map_or(0.0, |mapping| mapping.value(control, &self.all[id].controls))
    }

    /// Returns the ID of the joystick that changed, if one did.
    pub fn apply(&mut self, device: usize, change: &Change) -> Option<usize> {
        let Some(id) = self.find_device(device) else {
            let Change::Connected(description) = change else { return None };
            return Some(self.connect(device, description));
        };
        let joystick = &mut self.all[id];
        let changed = match *change {
            Change::Connected(_) => false,
            Change::Disconnected => {
                *joystick = Joystick { description: joystick.description.clone(), ..Default::default() };
                self.connected.retain(|&other| other != id);
                true
            }
            Change::Button(index, down) => update(&mut joystick.controls.buttons, index, down),
            Change::Axis(index, value) => update(&mut joystick.controls.axes, index, Some(snap(value))),
            Change::Hat(index, hat) => update(&mut joystick.controls.hats, index, hat),
        };
        changed.then_some(id)
    }

    fn connect(&mut self, device: usize, description: &Description) -> usize {
        // A pad that is plugged in again is the same joystick to the game.
        let same = |known: &Joystick| known.connection.is_none() && known.description.guid == description.guid;
        let id = self.all.iter().position(same).unwrap_or_else(|| {
            self.all.push(Joystick::default());
            self.all.len() - 1
        });
        let controls = Controls {
            buttons: vec![false; description.buttons],
            axes: vec![None; description.axes],
            hats: vec![Hat::Centered; description.hats],
        };
        let connection = Some(Connection { device, instance: self.connections });
        self.all[id] = Joystick { description: description.clone(), controls, connection, ..Default::default() };
        self.connections += 1;
        self.connected.push(id);
        if let Some(mapping) = description.mapping.as_deref().and_then(Mapping::parse) {
            self.mappings.entry(description.guid).or_insert(mapping);
        }
        id
    }
}

fn update<T: PartialEq + Copy>(values: &mut [T], index: usize, value: T) -> bool {
    values.get_mut(index).is_some_and(|slot| std::mem::replace(slot, value) != value)
}

/// Makes the middle and the ends of an axis exact.
fn snap(value: f32) -> f32 {
    match value.abs() {
        0.01..=0.99 => value,
        0.99.. => value.signum(),
        _ => 0.0,
    }
}
