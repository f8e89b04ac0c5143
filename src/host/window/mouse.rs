//! Turns what a system says of the mouse and of fingers into [`Input`]. Positions are in the game's units.

use std::time::{Duration, Instant};

use glam::{DVec2, UVec2};

use crate::host::input::{Input, Touch, TouchPhase};

/// A click this soon after the last one, and this near it, counts on from it.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
const DOUBLE_CLICK_DISTANCE: f64 = 32.0;

#[derive(Clone, Copy)]
struct Click {
    button: u32,
    position: DVec2,
    time: Instant,
    count: u32,
}

#[derive(Default)]
pub struct Mouse {
    /// That of the game's screen.
    size: UVec2,
    is_relative: bool,
    position: DVec2,
    /// False until the mouse has moved after entering the window or being put somewhere.
    is_tracked: bool,
    is_dragging: bool,
    last_click: Option<Click>,
    /// Games get whole steps, so fractions wait here.
    motion_left: DVec2,
    wheel_left: DVec2,
    /// The finger that also works the mouse.
    first_finger: Option<u32>,
}

impl Mouse {
    pub fn configure(&mut self, size: UVec2, is_relative: bool) {
        self.is_tracked &= is_relative == self.is_relative;
        (self.size, self.is_relative) = (size, is_relative);
    }

    pub fn position(&self) -> DVec2 {
        self.position
    }

    /// For a move that the game has made.
    pub fn put_at(&mut self, position: DVec2) {
        (self.position, self.is_tracked) = (position, false);
    }

    /// Systems also report a pointer that is outside the window.
    pub fn follow(&mut self, pointer: DVec2, inputs: &mut Vec<Input>) {
        if !self.is_relative && (self.is_dragging || self.inside(pointer) == pointer.floor()) {
            self.move_to(pointer, false, inputs);
        }
    }

    pub fn move_relatively(&mut self, motion: DVec2, inputs: &mut Vec<Input>) {
        if self.is_relative
            && let Some(delta) = whole_steps(&mut self.motion_left, motion)
        {
            self.position = self.inside(self.position + delta);
            inputs.push(Input::MouseMoved { position: self.position, delta, by_touch: false });
        }
    }

    pub fn leave(&mut self, inputs: &mut Vec<Input>) {
        self.is_tracked = false;
        inputs.push(Input::MouseFocus(false));
    }

    pub fn press(&mut self, button: u32, down: bool, inputs: &mut Vec<Input>) {
        self.is_dragging = down;
        inputs.push(self.click(button, down, false));
    }

    /// `steps` count rightwards and upwards.
    pub fn scroll(&mut self, steps: DVec2, inputs: &mut Vec<Input>) {
        // What is left over from the other direction would delay the first step.
        self.wheel_left = DVec2::select((self.wheel_left * steps).cmplt(DVec2::ZERO), DVec2::ZERO, self.wheel_left);
        inputs.extend(whole_steps(&mut self.wheel_left, steps).map(Input::Wheel));
    }

    pub fn touch(&mut self, phase: TouchPhase, touch: Touch, inputs: &mut Vec<Input>) {
        if phase == TouchPhase::Pressed {
            self.first_finger.get_or_insert(touch.id);
        }
        if self.first_finger == Some(touch.id) {
            self.move_to(touch.position, true, inputs);
            if phase != TouchPhase::Moved {
                inputs.push(self.click(1, phase == TouchPhase::Pressed, true));
            }
            self.first_finger.take_if(|_| phase == TouchPhase::Released);
        }
        inputs.push(Input::Touch(phase, touch));
    }

    fn inside(&self, position: DVec2) -> DVec2 {
        position.floor().min(self.size.as_dvec2() - 1.0).max(DVec2::ZERO)
    }

    fn move_to(&mut self, to: DVec2, by_touch: bool, inputs: &mut Vec<Input>) {
        let position = self.inside(to);
        if position != self.position || !self.is_tracked {
            let delta = if self.is_tracked { position - self.position } else { DVec2::ZERO };
            inputs.push(Input::MouseMoved { position, delta, by_touch });
        }
        (self.position, self.is_tracked) = (position, true);
    }

    fn click(&mut self, button: u32, down: bool, by_touch: bool) -> Input {
        let last = self.last_click.filter(|last| last.button == button);
        let mut count = last.map_or(1, |last| last.count);
        if down {
            let is_near = |last: Click| (last.position - self.position).abs().max_element() <= DOUBLE_CLICK_DISTANCE;
            count = if last.is_some_and(|last| is_near(last) && last.time.elapsed() < DOUBLE_CLICK_TIME) {
                count + 1
            } else {
                1
            };
            self.last_click = Some(Click { button, position: self.position, time: Instant::now(), count });
        }
        Input::MouseButton { button, down, clicks: count, by_touch }
    }
}

/// Adds `amount` to `store`, and takes out the whole steps, if there are any.
fn whole_steps(store: &mut DVec2, amount: DVec2) -> Option<DVec2> {
    // Adding 0 turns -0 into 0.
    let steps = (*store + amount).trunc() + 0.0;
    *store += amount - steps;
    (steps != DVec2::ZERO).then_some(steps)
}
