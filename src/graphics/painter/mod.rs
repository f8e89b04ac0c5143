//! Turns tiles and vertices into recorded draws.

pub(super) mod batch;
pub(super) mod clear;
pub(super) mod own_space;
pub(super) mod programs;
pub(super) mod sprites;
pub(super) mod stats;
