//! `love.data`.

mod base;

use anyhow::Result;

pub use base::{DATA, StringOrData};

use crate::script::Module;

pub fn open(_module: &Module) -> Result<()> {
    Ok(())
}
