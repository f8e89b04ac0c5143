//! Finds the events that winit reports twice on X11.

use glam::DVec2;
use winit::event::WindowEvent;

use super::SystemEvent;

#[derive(Default)]
pub struct Echoes {
    last_motion: Option<DVec2>,
    is_wheel_released: bool,
}

impl Echoes {
    pub(super) fn is_echo(&mut self, event: &SystemEvent) -> bool {
        match *event {
            // Motion matters only in relative mode, where the pointer is grabbed. The server then
            // sends it to the grab and to the root window.
            SystemEvent::MouseMotion(delta) => {
                let is_echo = self.last_motion == Some(delta);
                self.last_motion = (!is_echo).then_some(delta);
                is_echo
            }
            // Over VNC and in virtual machines the wheel is buttons 4 to 7, which scroll going down and up.
            SystemEvent::MouseButton { number, down } => {
                self.is_wheel_released = !down && (4..=7).contains(&number);
                false
            }
            SystemEvent::Window(_, WindowEvent::MouseWheel { .. }) => std::mem::take(&mut self.is_wheel_released),
            _ => false,
        }
    }
}
