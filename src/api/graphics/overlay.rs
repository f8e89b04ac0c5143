//! Drawing over a game's picture, whatever state the game has left `love.graphics` in.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use glam::{Affine2, Vec2, Vec4};

use super::with_graphics;
use crate::context::Slot;
use crate::graphics::{Align, Color, ColoredText, DrawMode, Font, Graphics, ScreenCopy, Wrapping};
use crate::host::time::Instant;
use crate::services::{self, Service};

pub const PANEL: Vec4 = Vec4::new(0.09, 0.1, 0.16, 1.0);
pub const TEXT: Vec4 = Vec4::new(0.93, 0.95, 1.0, 1.0);
pub const DIM: Vec4 = Vec4::new(0.6, 0.64, 0.76, 1.0);
pub const ALERT: Vec4 = Vec4::new(1.0, 0.55, 0.5, 1.0);

const FONT_SIZE: i32 = 13;

/// The font, made for the screen's present scale.
#[derive(Default)]
struct OverlayFont(RefCell<Option<Rc<Font>>>);

impl Service for OverlayFont {
    fn start() -> Result<Self> {
        Ok(Self::default())
    }
}

/// What the window shows over everything else. It is no part of the screen, so the game never reads it back.
#[derive(Clone, Copy)]
pub struct Cover {
    /// Asked once for each picture that the window gets.
    pub is_shown: fn() -> bool,
    pub draw: fn(&mut Pen) -> Result<()>,
}

static COVER: Slot<Cell<Option<Cover>>> = Slot::new();
static COVERED: Slot<Cell<Option<ScreenCopy>>> = Slot::new();

pub fn set_cover(cover: Cover) {
    COVER.set(Some(cover));
}

/// While pictures are hidden, when the window is to get one all the same.
static NEXT_GLIMPSE: Slot<Cell<Option<Instant>>> = Slot::new();
const BETWEEN_GLIMPSES: Duration = Duration::from_millis(100);

/// Lets a game run faster than the display: the window gets only a few pictures a second.
pub fn hide_pictures(hides: bool) {
    NEXT_GLIMPSE.set(hides.then(|| NEXT_GLIMPSE.get().unwrap_or_else(Instant::now)));
}

/// Shows the screen in the window, under the cover.
pub fn present() -> Result<()> {
    match NEXT_GLIMPSE.get() {
        Some(next) if Instant::now() < next => return with_graphics(Graphics::finish_unseen)?,
        Some(_) => NEXT_GLIMPSE.set(Some(Instant::now() + BETWEEN_GLIMPSES)),
        None => {}
    }
    let Some(cover) = COVER.get().filter(|cover| (cover.is_shown)()) else { return with_graphics(Graphics::present)? };
    let Some(covered) = with_graphics(|graphics| ScreenCopy::take(COVERED.with(Cell::take), graphics))?? else {
        return with_graphics(Graphics::present)?;
    };
    let shown = draw(cover.draw).and_then(|()| with_graphics(Graphics::present)?);
    draw(|pen| covered.draw(pen.graphics, Vec2::ZERO, pen.size))?;
    COVERED.with(|kept| kept.set(Some(covered)));
    shown
}

pub struct Pen<'a> {
    pub graphics: &'a mut Graphics,
    pub font: Rc<Font>,
    /// The screen's size.
    pub size: Vec2,
}

/// Runs `body` with the default drawing state. It does not run without a screen, or while a Canvas
/// is active, which `present` goes on to report.
pub fn draw(body: impl FnOnce(&mut Pen) -> Result<()>) -> Result<()> {
    let kept = services::local::<OverlayFont>()?;
    with_graphics(|graphics| {
        let Some(mode) = graphics.screen.mode().filter(|_| graphics.state.settings().targets.is_screen()) else {
            return Ok(());
        };
        let (size, scale) = (Vec2::from(mode.size.map(|length| length as f32)), graphics.screen.dpi_scale());
        graphics.with_default_state(|graphics| {
            let font = match kept.0.take().filter(|font| font.rasterizer().dpi_scale() == scale) {
                Some(font) => font,
                None => Rc::new(graphics.new_default_font(FONT_SIZE)?),
            };
            kept.0.replace(Some(font.clone()));
            body(&mut Pen { graphics, font, size })
        })
    })?
}

impl Pen<'_> {
    pub fn fill(&mut self, color: Vec4, corner: Vec2, size: Vec2) {
        self.graphics.set_color(Color(color));
        self.graphics.shapes().rectangle(DrawMode::Fill, corner, size);
    }

    pub fn write(&mut self, color: Vec4, text: &str, corner: Vec2, width: f32, align: Align) -> Result<()> {
        self.graphics.set_color(Color(color));
        let (text, place) = (ColoredText::plain(text), Affine2::from_translation(corner.round()));
        self.graphics.print(&self.font, &text, Some(Wrapping { width, align }), place)
    }
}
