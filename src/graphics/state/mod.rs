//! What the game has set for its next draw.

pub(super) mod placement;
pub(super) mod settings;
pub(super) mod targets;
