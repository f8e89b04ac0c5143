//! Turns winit's events into [`Input`].

use glam::{DVec2, UVec2};
use winit::dpi::PhysicalPosition;
use winit::event::{self, Ime, KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::ModifiersState;
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

use super::keys;
use crate::host::input::{Input, Touch, TouchPhase};
use crate::host::window::mouse::Mouse;

/// How far a touchpad scrolls for one step of a wheel.
const POINTS_PER_WHEEL_STEP: f64 = 10.0;

#[derive(Default)]
pub struct Translator {
    pub is_focused: bool,
    pub mouse: Mouse,
    pixels_per_unit: DVec2,
    pixels_per_point: f64,
    modifiers: ModifiersState,
    is_composing: bool,
}

impl Translator {
    pub fn configure(&mut self, size: UVec2, pixels_per_unit: DVec2, pixels_per_point: f64, is_relative: bool) {
        self.mouse.configure(size, is_relative);
        (self.pixels_per_unit, self.pixels_per_point) = (pixels_per_unit, pixels_per_point);
    }

    pub fn translate(&mut self, event: WindowEvent, inputs: &mut Vec<Input>) {
        match event {
            WindowEvent::CloseRequested => inputs.push(Input::Quit),
            WindowEvent::DroppedFile(path) => inputs.push(Input::Dropped(path)),
            WindowEvent::Focused(focused) if focused != self.is_focused => {
                self.is_focused = focused;
                inputs.push(Input::Focus(focused));
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event, inputs),
            WindowEvent::Ime(event) => self.compose(event, inputs),
            WindowEvent::CursorEntered { .. } => inputs.push(Input::MouseFocus(true)),
            WindowEvent::CursorLeft { .. } => self.mouse.leave(inputs),
            WindowEvent::CursorMoved { position, .. } => self.mouse.follow(self.in_units(position), inputs),
            WindowEvent::MouseInput { state, button, .. } => {
                self.mouse.press(button_number(button), state.is_pressed(), inputs);
            }
            WindowEvent::MouseWheel { delta, .. } => self.scroll(delta, inputs),
            WindowEvent::Touch(touch) => self.touch(touch, inputs),
            _ => {}
        }
    }

    fn key(&self, event: &KeyEvent, inputs: &mut Vec<Input>) {
        let scancode = keys::scancode(event.physical_key);
        if !event.state.is_pressed() {
            return inputs.push(Input::KeyReleased(scancode));
        }
        if cfg!(target_os = "macos") && self.modifiers == ModifiersState::SUPER && event.logical_key == "q" {
            return inputs.push(Input::Quit);
        }
        inputs.push(Input::KeyPressed(keys::key(event, scancode), scancode));
        let is_typed =
            |text: &&str| !text.is_empty() && !text.contains(char::is_control) && !self.modifiers.super_key();
        inputs.extend(event.text_with_all_modifiers().filter(is_typed).map(|text| Input::Text(text.into())));
    }

    fn compose(&mut self, event: Ime, inputs: &mut Vec<Input>) {
        let (text, selection) = match event {
            Ime::Commit(text) => return inputs.extend((!text.is_empty()).then_some(Input::Text(text))),
            Ime::Preedit(text, selection) => (text, selection),
            Ime::Enabled | Ime::Disabled => (String::new(), None),
        };
        if std::mem::replace(&mut self.is_composing, !text.is_empty()) || self.is_composing {
            let (start, end) = selection.unwrap_or((text.len(), text.len()));
            let [start, end] = [start, end].map(|byte| text.char_indices().take_while(|&(at, _)| at < byte).count());
            inputs.push(Input::Composition { text, start: start.min(end), length: start.abs_diff(end) });
        }
    }

    fn in_units(&self, position: PhysicalPosition<f64>) -> DVec2 {
        DVec2::new(position.x, position.y) / self.pixels_per_unit
    }

    pub fn move_relatively(&mut self, motion: DVec2, inputs: &mut Vec<Input>) {
        if self.is_focused {
            self.mouse.move_relatively(motion, inputs);
        }
    }

    fn scroll(&mut self, delta: MouseScrollDelta, inputs: &mut Vec<Input>) {
        // winit counts leftwards.
        let steps = wheel_steps(delta, self.pixels_per_point, cfg!(target_os = "macos")) * DVec2::new(-1.0, 1.0);
        self.mouse.scroll(steps, inputs);
    }

    fn touch(&mut self, touch: event::Touch, inputs: &mut Vec<Input>) {
        let phase = match touch.phase {
            event::TouchPhase::Started => TouchPhase::Pressed,
            event::TouchPhase::Moved => TouchPhase::Moved,
            event::TouchPhase::Ended | event::TouchPhase::Cancelled => TouchPhase::Released,
        };
        let (position, pressure) = (self.in_units(touch.location), touch.force.map_or(1.0, |force| force.normalized()));
        self.mouse.touch(phase, Touch { id: touch.id as u32, position, pressure }, inputs);
    }
}

/// A wheel that `is_accelerated` reports a slow notch as a tenth of a line. On others, a part of a line is part of a notch.
fn wheel_steps(delta: MouseScrollDelta, pixels_per_point: f64, is_accelerated: bool) -> DVec2 {
    match delta {
        MouseScrollDelta::LineDelta(x, y) => {
            let lines = DVec2::new(x.into(), y.into());
            if is_accelerated { lines.abs().ceil().copysign(lines) } else { lines }
        }
        MouseScrollDelta::PixelDelta(pixels) => {
            DVec2::new(pixels.x, pixels.y) / pixels_per_point / POINTS_PER_WHEEL_STEP
        }
    }
}

fn button_number(button: MouseButton) -> u32 {
    match button {
        MouseButton::Left => 1,
        MouseButton::Right => 2,
        MouseButton::Middle => 3,
        MouseButton::Back => 4,
        MouseButton::Forward => 5,
        // X11 spends four numbers on the wheel.
        MouseButton::Other(number) => u32::from(number).saturating_sub(4).max(6),
    }
}

#[cfg(test)]
mod tests {
    use winit::event::DeviceId;

    use super::*;

    /// The inputs of a 100x100 game whose window is twice that size.
    fn translate(events: impl IntoIterator<Item = WindowEvent>) -> Vec<Input> {
        let (mut translator, mut inputs) = (Translator::default(), Vec::new());
        translator.configure(UVec2::splat(100), DVec2::splat(2.0), 2.0, false);
        events.into_iter().for_each(|event| translator.translate(event, &mut inputs));
        inputs
    }

    #[test]
    fn korean_is_composed_and_then_committed() {
        let preedit = |text: &str, selection| Ime::Preedit(text.into(), selection);
        let composed = |text: &str, start, length| Input::Composition { text: text.into(), start, length };
        let typed = [
            Ime::Enabled,
            preedit("ㅎ", Some((3, 3))),
            preedit("한", None),
            preedit("한글", Some((3, 6))),
            preedit("", None),
            Ime::Commit("한글".into()),
            preedit("", None),
        ];
        assert_eq!(
            translate(typed.map(WindowEvent::Ime)),
            [
                composed("ㅎ", 1, 0),
                composed("한", 1, 0),
                composed("한글", 1, 1),
                composed("", 0, 0),
                Input::Text("한글".into())
            ]
        );
    }

    #[test]
    fn only_the_first_finger_works_the_mouse() {
        let finger = |id, phase| {
            let location = PhysicalPosition::new(21.0, 400.0);
            WindowEvent::Touch(event::Touch { device_id: DeviceId::dummy(), phase, location, force: None, id })
        };
        let touch = |id, phase| Input::Touch(phase, Touch { id, position: DVec2::new(10.5, 200.0), pressure: 1.0 });
        let button = |down| Input::MouseButton { button: 1, down, clicks: 1, by_touch: true };
        let (started, ended) = (event::TouchPhase::Started, event::TouchPhase::Ended);
        assert_eq!(
            translate([finger(7, started), finger(8, started), finger(7, ended)]),
            [
                Input::MouseMoved { position: DVec2::new(10.0, 99.0), delta: DVec2::ZERO, by_touch: true },
                button(true),
                touch(7, TouchPhase::Pressed),
                touch(8, TouchPhase::Pressed),
                button(false),
                touch(7, TouchPhase::Released),
            ]
        );
    }

    #[test]
    fn a_touchpad_scrolls_in_whole_steps() {
        let swipe = |pixels| WindowEvent::MouseWheel {
            device_id: DeviceId::dummy(),
            delta: MouseScrollDelta::PixelDelta(PhysicalPosition::new(0.0, pixels)),
            phase: event::TouchPhase::Moved,
        };
        assert_eq!(translate([-15.0; 6].map(swipe)), vec![Input::Wheel(DVec2::NEG_Y); 4]);
        assert_eq!(translate([-15.0, 20.0].map(swipe)), [Input::Wheel(DVec2::Y)]);
    }

    #[test]
    fn every_notch_of_an_accelerated_wheel_is_a_step() {
        let turn = MouseScrollDelta::LineDelta(-0.125, 2.5);
        assert_eq!(wheel_steps(turn, 2.0, true), DVec2::new(-1.0, 3.0));
        assert_eq!(wheel_steps(turn, 2.0, false), DVec2::new(-0.125, 2.5));
    }
}
