//! A desktop's clipboard, battery and browser.

use starship_battery::units::{ratio::percent, time::second};
use starship_battery::{Manager, State};

pub use arboard::Clipboard as SystemClipboard;

use super::PowerState;

/// Returns whether a program was started for it.
pub fn open_url(url: &str) -> bool {
    open::that_detached(url).is_ok()
}

/// The state, the percentage of charge, and the seconds that it will last.
pub fn power() -> (PowerState, Option<f32>, Option<f32>) {
    let battery = match Manager::new().and_then(|manager| manager.batteries()?.next().transpose()) {
        Ok(Some(battery)) => battery,
        Ok(None) => return (PowerState::NoBattery, None, None),
        Err(_) => return (PowerState::Unknown, None, None),
    };
    let state = match battery.state() {
        State::Charging => PowerState::Charging,
        State::Discharging | State::Empty => PowerState::Battery,
        State::Full => PowerState::Charged,
        _ => PowerState::Unknown,
    };
    let seconds = battery.time_to_empty().map(|time| time.get::<second>().round());
    (state, Some(battery.state_of_charge().get::<percent>().round()), seconds)
}
