//! Giving a value another metatable.

use anyhow::Result;
use mlua::ffi;

use super::{Kind, Table, Value};

impl Value<'_> {
    /// For a table or one of our objects. An object's new metatable must keep its class's `__gc`.
    pub fn set_metatable(self, metatable: Table) -> Result<()> {
        self.check(self.kind() == Kind::Table || self.class().is_some(), "table or Object expected")?;
        self.call.push_one(metatable)?;
        // SAFETY: pops the table just pushed, and does not raise.
        unsafe { ffi::lua_setmetatable(self.call.state, self.index) };
        Ok(())
    }
}
