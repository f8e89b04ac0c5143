//! What `--watch` shows: an error, over the running game or over its last whole picture.

use std::cell::RefCell;

use anyhow::Result;
use glam::Vec2;

use crate::api::graphics::overlay::{self, ALERT, DIM, PANEL, TEXT};
use crate::api::graphics::with_graphics;
use crate::graphics::{Align, Color, KeptFrame};
use crate::script::{Call, Table};
use crate::services::{self, Service};

const MARGIN: f32 = 14.0;
const STRIPE: f32 = 4.0;
const LONGEST_TEXT: usize = 8000;
/// The share of the screen's height that an error may cover.
const LARGEST_SHARE: f32 = 0.6;

#[derive(Default)]
struct LastFrame(RefCell<Option<KeptFrame>>);

impl Service for LastFrame {
    fn start() -> Result<Self> {
        Ok(Self::default())
    }
}

pub fn add_functions(native: Table) {
    native.function("hasScreen", |_| Ok(with_graphics(|graphics| graphics.screen.mode().is_some()).unwrap_or(false)));
    native.function("present", |_| overlay::present());
    native.function("keepFrame", |_| {
        let last = services::local::<LastFrame>()?;
        with_graphics(|graphics| KeptFrame::keep(&mut last.0.borrow_mut(), graphics))?
    });
    native.function("abandonFrame", |_| {
        let last = services::local::<LastFrame>()?;
        // A game without love.graphics has no frame to abandon.
        with_graphics(|graphics| KeptFrame::go_back(last.0.borrow().as_ref(), graphics)).or(Ok(()))
    });
    native.function("drawLastFrame", |_| {
        let last = services::local::<LastFrame>()?;
        overlay::draw(|pen| match &*last.0.borrow() {
            Some(frame) => frame.draw(pen.graphics, pen.size),
            None => {
                pen.fill(Color::BLACK.0, Vec2::ZERO, pen.size);
                Ok(())
            }
        })
    });
    native.function("drawProblem", draw_problem);
}

fn draw_problem(call: &Call) -> Result<()> {
    let (message, help) = (call.get::<&[u8]>(1)?, call.get::<&str>(2)?);
    let text = String::from_utf8_lossy(&message[..message.len().min(LONGEST_TEXT)]).replace('\t', "");
    let text = text.trim_end();
    let message_end = text.find("\n\n").unwrap_or(text.len());
    overlay::draw(|pen| {
        let (width, pitch) = ((pen.size.x - 2.0 * MARGIN).max(1.0), (pen.font.height() * 1.25).round());
        let help_height = (pen.font.wrap(help, width)?.len() as f32 + 0.5) * pitch;
        let mut lines = pen.font.wrap(text, width)?;
        lines.truncate(((pen.size.y * LARGEST_SHARE - help_height) / pitch).max(1.0) as usize);
        let height = lines.len() as f32 * pitch + help_height + 2.0 * MARGIN;
        let mut corner = Vec2::new(0.0, (pen.size.y - height).max(STRIPE).round());
        pen.fill(ALERT, corner - Vec2::Y * STRIPE, pen.size);
        pen.fill(PANEL, corner, pen.size);
        corner += MARGIN;
        for line in lines {
            let color = if line.bytes.start < message_end { ALERT } else { TEXT };
            pen.write(color, &text[line.bytes], corner, f32::MAX, Align::Left)?;
            corner.y += pitch;
        }
        pen.write(DIM, help, corner + Vec2::Y * pitch / 2.0, width, Align::Left)
    })
}
