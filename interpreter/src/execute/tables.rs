//! Reading, writing and traversing tables, and indexing other values, in the inner loop.

use super::Stop::{self, Declined};
use super::{Flow, Registers, require, store};
use crate::facts::{builtin, flag, size, tag};
use crate::memory::{Instruction, Place, Slot, Str, Table, Value};
use crate::number::truncate;

impl Registers<'_> {
    #[inline(always)]
    pub(super) fn get_field(&self, destination: Slot, table: Table, name: Str) -> Flow {
        match filled(table.field(name)) {
            Some(value) => store(destination, value),
            None => self.inherit(destination, table.metatable(), name),
        }
    }

    /// A field of anything but a table.
    #[inline(always)]
    pub(super) fn get_member<const HOOKED: bool>(&self, destination: Slot, object: Value, name: Str) -> Flow {
        if object.is(tag::CDATA) {
            return load_from(destination, self.place::<HOOKED>(object)?.field(name));
        }
        let metatable = self.thread.global().metatable_of(object);
        require(metatable.is_some_and(|metatable| metatable.absent() & flag::NO_INDEX == 0))?;
        self.inherit(destination, metatable, name)
    }

    /// A hook must see the call of a cdata's metamethod.
    #[inline(always)]
    pub(super) fn place<const HOOKED: bool>(&self, object: Value) -> Result<Place, Stop> {
        Place::of(object, self.thread.global()).filter(|_| !HOOKED).ok_or(Declined)
    }

    /// Follows `__index` for as long as that is a table, which is how methods are found.
    #[inline(always)]
    fn inherit(&self, destination: Slot, mut metatable: Option<Table>, name: Str) -> Flow {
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
    pub(super) fn overwrite(&self, table: Table, entry: Option<Slot>, source: Slot) -> Flow {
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
pub(super) fn get(destination: Slot, table: Table, entry: Option<Slot>) -> Flow {
    let value = entry.map_or(Value::NIL, Slot::get);
    require(!value.is_nil() || table.lacks(flag::NO_INDEX))?;
    store(destination, value)
}

#[inline(always)]
pub(super) fn get_listed(destination: Slot, table: Table, index: u32) -> Flow {
    require(index < table.list_length() || table.mask() == 0)?;
    get(destination, table, table.listed(index))
}

#[inline(always)]
pub(super) fn load_from(destination: Slot, place: Option<Place>) -> Flow {
    store(destination, place.and_then(Place::load).ok_or(Declined)?)
}

#[inline(always)]
pub(super) fn store_in(place: Option<Place>, source: Slot) -> Flow {
    place.ok_or(Declined)?.store(source.get().number().ok_or(Declined)?).ok_or(Declined)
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
