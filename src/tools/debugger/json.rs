//! Messages as Lua values.

use std::ffi::c_int;

use anyhow::{Result, bail};
use serde_json::{Map, Value as Data};

use crate::script::{Call, FromLua, IntoLua, Kind, Nil, Pairs, Table, Value};

pub struct Json(pub Data);

impl IntoLua for Json {
    fn push(self, call: &Call) -> Result<c_int> {
        match self.0 {
            Data::Null => Nil.push(call),
            Data::Bool(flag) => flag.push(call),
            Data::Number(number) => number.as_f64().push(call),
            Data::String(text) => text.push(call),
            Data::Array(items) => Vec::from_iter(items.into_iter().map(Self)).push(call),
            Data::Object(fields) => Pairs(fields.into_iter().map(|(name, value)| (name, Self(value)))).push(call),
        }
    }
}

/// Numbers must be whole, and an empty table is a list.
impl FromLua<'_> for Json {
    fn from_lua(value: Value) -> Result<Self> {
        Ok(Self(match value.kind() {
            Kind::Boolean => value.is_truthy().into(),
            Kind::Number => value.get::<i64>()?.into(),
            Kind::String => String::from_utf8_lossy(value.get()?).into(),
            Kind::Table => {
                let (table, mut items, mut fields) = (value.get::<Table>()?, Vec::new(), Map::new());
                table.for_each(|_, item| item.get().map(|Self(item)| Vec::push(&mut items, item)))?;
                if items.is_empty() {
                    table.for_each_pair(|name, field| Ok(_ = fields.insert(name.get()?, field.get::<Self>()?.0)))?;
                }
                if fields.is_empty() { items.into() } else { fields.into() }
            }
            _ => bail!("A {} cannot be sent to the editor", value.type_name()),
        }))
    }
}
