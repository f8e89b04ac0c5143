//! Counts the colours that a game gives, while its API is in doubt.

use std::cell::Cell;

use anyhow::Result;

use crate::compat::{Scale, Tally};
use crate::context::Slot;
use crate::graphics::Color;
use crate::script::Call;
use crate::version::Api;

/// What turns a channel back into the number that the game gave, or 0 if nothing is counted.
static FACTOR: Slot<Cell<f32>> = Slot::new();
static DRAWN: Slot<Cell<Tally>> = Slot::new();

pub(super) fn start(api: Api) {
    // The way through the old scale may leave 1 a little above itself.
    FACTOR.set(if api.differences().has_byte_colors { 254.999 } else { 1.0 });
    DRAWN.set(Tally::NONE);
}

pub(super) fn stop() {
    FACTOR.set(0.0);
}

pub(super) fn are_counted() -> bool {
    FACTOR.get() != 0.0
}

pub(super) fn drawn() -> Tally {
    DRAWN.get()
}

/// Counts a colour for a fast path. False for the first of its scale, which is left to [`note_color`].
#[inline(always)]
pub fn count_familiar(color: Color) -> bool {
    !are_counted() || !count(color, false)
}

/// The error ends this run of the game, if the colour shows that it needs another API.
#[inline(always)]
pub fn note_color(call: &Call, color: Color) -> Result<Color> {
    if are_counted() && count(color, true) {
        super::weigh_new_scale(call)?;
    }
    Ok(color)
}

/// Returns whether it is the first of its scale.
#[inline(never)]
fn count(color: Color, counts_first: bool) -> bool {
    let Some(scale) = Scale::of((color.0 * FACTOR.get()).to_array()) else { return false };
    let mut drawn = DRAWN.get();
    let is_first = *drawn.of(scale) == 0;
    *drawn.of(scale) += u64::from(counts_first || !is_first);
    DRAWN.set(drawn);
    is_first
}
