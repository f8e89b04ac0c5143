//! `love.data`.

mod base;
mod variant;

use anyhow::Result;

pub use base::{DATA, StringOrData};
pub use variant::Variant;

use crate::script::Module;

pub fn open(_module: &Module) -> Result<()> {
    Ok(())
}
