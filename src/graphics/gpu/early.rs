//! Encoding on the game's thread, in the time that it would spend waiting for the render thread.
//!
//! It only uses what already exists. Making anything would have to wait for the device, which
//! OpenGL holds for the whole of a submission.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Mutex;

use super::commands::{Frame, Step};
use super::driver::Driver;
use super::passes::{Caches, PassEncoder};
use super::shortcut::stands_alone;
use super::stream::Offsets;
use super::surface::Presentation;

/// Passes are encoded in runs of about this many draws, so that the render thread is not left idle for long.
const RUN_LENGTH: usize = 24;

/// What both threads encode with.
pub(super) struct Workshop {
    pub driver: Driver,
    pub caches: Mutex<Caches>,
    /// Whether the render thread is busy with a frame, and is done with the caches.
    pub is_submitting: AtomicBool,
    /// How long the renderer took to get the last frame ready for the window.
    pub render_time: Mutex<Duration>,
}

/// The first passes of a frame, encoded.
#[derive(Default)]
pub(super) struct HeadStart {
    pub steps: Range<usize>,
    pub commands: Vec<wgpu::CommandBuffer>,
}

impl Workshop {
    pub fn head_start(&self, frame: &Frame, presentation: Option<&Presentation>) -> HeadStart {
        let first = frame.steps.iter().take_while(|step| matches!(step, Step::Upload(_) | Step::Write(_))).count();
        let mut start = HeadStart { steps: first..first, commands: Vec::new() };
        // The last step may go to the window, which has no texture for it yet.
        let is_for_window =
            frame.steps.last().zip(presentation).is_some_and(|(last, shown)| stands_alone(last, &shown.screen));
        let steps = &frame.steps[..frame.steps.len() - usize::from(is_for_window)];
        while start.steps.end < steps.len()
            && self.is_submitting.load(Ordering::Acquire)
            && let Some((count, encoder)) = self.encode_run(frame, &steps[start.steps.end..])
        {
            start.steps.end += count;
            start.commands.push(encoder.finish());
        }
        start
    }

    fn encode_run(&self, frame: &Frame, steps: &[Step]) -> Option<(usize, wgpu::CommandEncoder)> {
        let caches = &mut *self.caches.try_lock().filter(|caches| caches.buffers.have_room_for(frame))?;
        let mut passes = PassEncoder { caches, offsets: Offsets::of(frame), window: None, may_create: false };
        let (mut encoder, mut count, mut length) = (self.driver.new_encoder(), 0, 0);
        while length < RUN_LENGTH
            && let Some(Step::Pass(pass)) = steps.get(count)
        {
            passes.encode(pass, &mut encoder)?;
            (count, length) = (count + 1, length + 1 + pass.draws.len());
        }
        (count > 0).then_some((count, encoder))
    }
}
