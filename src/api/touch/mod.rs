//! `love.touch`.

use anyhow::Result;

use crate::script::Module;

pub fn open(_module: &Module) -> Result<()> {
    Ok(())
}
