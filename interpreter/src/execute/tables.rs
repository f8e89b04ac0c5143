//! Reading, writing and traversing tables in the inner loop.

use super::Stop::{self, Declined};
use super::{Flow, Registers, require, store};
use crate::facts::{builtin, flag, size, tag};
use crate::memory::{Instruction, Slot, Str, Table, Value};
use crate::number::truncate;

impl Registers<'_> {
    /// Follows `__index` for as long as that is a table, which is how methods are found.
    #[inline(always)]
    pub(super) fn get_field(&self, destination: Slot, object: Value, name: Str) -> Flow {
        let mut metatable = match object.table() {
            Some(table) => match filled(table.field(name)) {
                Some(value) => return store(destination, value),
                None => table.metatable(),
            },
            None => Some(self.thread.global().metatable_of(object).ok_or(Declined)?),
        };
        require(object.is(tag::TABLE) || metatable.is_some_and(|metatable| metatable.absent() & flag::NO_INDEX == 0))?;
        for _ in 1..size::INDEX_CHAIN {
            let Some(current) = metatable.filter(|metatable| metatable.absent() & flag::NO_INDEX == 0) else {
                return store(destination, Value::NIL);
            };
            let index = current.field(self.thread.global().index_name()).ok_or(Declined)?;
            let parent = index.get().table().ok_or(Declined)?;
            if let Some(value) = filled(parent.field(name)) {
                return store(destination, value);
            }
            metatable = parent.metatable();
        }
        Err(Declined)
    }

    #[inline(always)]
    fn overwrite(&self, table: Table, entry: Option<Slot>, source: Slot) -> Flow {
        let entry = entry.ok_or(Declined)?;
        if entry.get().is_nil() {
            require(table.lacks(flag::NO_NEWINDEX))?;
            // The key may be the name of a metamethod.
            table.set_absent(0);
        }
        table.touch(|| self.thread.global());
        store(entry, source.get())
    }

    #[inline(always)]
    pub(super) fn set_field(&self, table: Table, name: Str, source: Slot) -> Flow {
        self.overwrite(table, table.field(name), source)
    }

    #[inline(always)]
    pub(super) fn set_entry(&self, object: Value, key: Slot, source: Slot) -> Flow {
        let table = object.table().ok_or(Declined)?;
        self.overwrite(table, table.entry(key), source)
    }

    #[inline(always)]
    pub(super) fn set_listed(&self, object: Value, index: u32, source: Slot) -> Flow {
        let table = object.table().ok_or(Declined)?;
        self.overwrite(table, table.listed(index), source)
    }

    #[inline(always)]
    pub(super) fn set_raw(&self, table: Value, key: Slot, source: Slot) -> Flow {
        let entry = raw_listed(table, key)?;
        table.as_table().touch(|| self.thread.global());
        store(entry, source.get())
    }

    /// The parser guessed from a name that this `for` calls `next`. The iterator and its two arguments precede `key`.
    #[inline(always)]
    pub(super) fn begin_traversal(&mut self, key: Slot, now: Instruction) -> Flow {
        let is_next = (key - 3).get().function().is_some_and(|function| function.id() == builtin::NEXT);
        require(is_next && (key - 2).get().is(tag::TABLE) && (key - 1).get().is_nil())?;
        (key - 1).set(Value::position(0));
        self.jump(now)
    }

    #[inline(always)]
    pub(super) fn traverse(&mut self, key: Slot) -> Flow {
        let entry = (key - 2).get().as_table().entry_from((key - 1).get().low_bits());
        if let Some((found, value, position)) = entry {
            (key - 1).set(Value::position(position));
            key.set(found);
            (key + 1).set(value);
        }
        self.branch(entry.is_some())
    }
}

#[inline(always)]
fn filled(entry: Option<Slot>) -> Option<Value> {
    entry.map(Slot::get).filter(|value| !value.is_nil())
}

#[inline(always)]
pub(super) fn get(destination: Slot, object: Value, find: impl FnOnce(Table) -> Option<Slot>) -> Flow {
    let table = object.table().ok_or(Declined)?;
    let value = find(table).map_or(Value::NIL, Slot::get);
    require(!value.is_nil() || table.lacks(flag::NO_INDEX))?;
    store(destination, value)
}

#[inline(always)]
pub(super) fn get_listed(destination: Slot, object: Value, index: u32) -> Flow {
    let table = object.table().ok_or(Declined)?;
    require(index < table.list_length() || table.mask() == 0)?;
    get(destination, object, |table| table.listed(index))
}

/// For LuaJIT's own functions in bytecode, which have checked the types.
#[inline(always)]
pub(super) fn raw_listed(table: Value, key: Slot) -> Result<Slot, Stop> {
    table.as_table().listed(truncate(key.float()) as u32).ok_or(Declined)
}

#[inline(always)]
pub(super) fn length(value: Value) -> Option<u32> {
    match value.table() {
        Some(table) => table.length(),
        None => value.string().map(Str::length),
    }
}
