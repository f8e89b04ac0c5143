//! Finding entries in tables. Whatever adds a key is left to LuaJIT.

use super::{Global, Slot, Str, Value, advance, handle, reference};
use crate::facts::{flag, hash, offset, size};
use crate::number::exact_integer;

handle! {
    Node;
    get key: Value = offset::NODE_KEY;
    get next: Option<Node> = offset::NODE_NEXT;
}

impl Node {
    #[inline(always)]
    fn value(self) -> Slot {
        Slot(self.0.cast())
    }
}

handle! {
    Table;
    get marks: u8 = offset::MARKS;
    get metatable: Option<Table> = offset::METATABLE;
    get /** The metamethods that it is known not to have. */ absent: u8 = offset::TABLE_ABSENT;
    get /** How many keys from 0 on lie in its list. */ list_length: u32 = offset::TABLE_LIST_LENGTH;
    get list: Slot = offset::TABLE_LIST;
    get nodes: Node = offset::TABLE_NODES;
    get mask: u32 = offset::TABLE_MASK;
    set set_marks: u8 = offset::MARKS;
    set set_absent: u8 = offset::TABLE_ABSENT;
    set set_metatable_reference: u64 = offset::METATABLE;
    set set_next_gray: u64 = offset::TABLE_NEXT_GRAY;
}

impl Table {
    #[inline(always)]
    pub fn listed(self, index: u32) -> Option<Slot> {
        (index < self.list_length()).then(|| self.list() + index as usize)
    }

    #[inline(always)]
    fn node(self, index: u32) -> Node {
        Node(advance(self.nodes().0, index as usize * size::NODE))
    }

    #[inline(always)]
    fn search(self, hash: u32, key: Value) -> Option<Slot> {
        let mut node = self.node(hash & self.mask());
        while node.key() != key {
            node = node.next()?;
        }
        Some(node.value())
    }

    #[inline(always)]
    pub fn field(self, name: Str) -> Option<Slot> {
        self.search(name.id(), name.into())
    }

    /// The place of any key, which may hold nil.
    #[inline(always)]
    pub fn entry(self, key: Slot) -> Option<Slot> {
        if let Some(slot) = exact_integer(key.float()).and_then(|index| self.listed(index as u32)) {
            return Some(slot);
        }
        let key = key.get();
        if let Some(name) = key.string() {
            return self.field(name);
        }
        let (low, high) = (key.0 as u32, (key.0 >> 32) as u32);
        let (hash, key) = match key.number() {
            // Adding 0 turns -0 into 0, which is how it is stored.
            Some(number) => (mix(low, high << 1), Value::from(number + 0.0)),
            None if key.is_nil() => return None,
            None if key == Value::TRUE || key == Value::FALSE => (u32::from(key == Value::TRUE), key),
            None => (mix(low, high), key),
        };
        self.search(hash, key)
    }

    /// The first entry from a position on, and the position after it.
    #[inline(always)]
    pub fn entry_from(self, mut position: u32) -> Option<(Value, Value, u32)> {
        while let Some(slot) = self.listed(position) {
            if !slot.get().is_nil() {
                return Some(((position as i32).into(), slot.get(), position + 1));
            }
            position += 1;
        }
        while position - self.list_length() <= self.mask() {
            let node = self.node(position - self.list_length());
            position += 1;
            if !node.value().get().is_nil() {
                return Some((node.key(), node.value().get(), position));
            }
        }
        None
    }

    /// What `#` gives, unless that depends on the hashed keys. Of several borders, it finds the one that LuaJIT does.
    #[inline(always)]
    pub fn length(self) -> Option<u32> {
        let is_empty = |index: u32| (self.list() + index as usize).get().is_nil();
        let (mut filled, mut last) = (0, self.list_length().saturating_sub(1));
        if last == 0 || !is_empty(last) {
            return (self.mask() == 0).then_some(last);
        }
        while last - filled > 1 {
            let middle = (filled + last) / 2;
            if is_empty(middle) { last = middle } else { filled = middle }
        }
        Some(filled)
    }

    /// Whether a metamethod is known to be missing. Only the flags that LuaJIT keeps are asked.
    #[inline(always)]
    pub fn lacks(self, metamethod: u8) -> bool {
        self.metatable().is_none_or(|metatable| metatable.absent() & metamethod != 0)
    }

    /// Makes the collector look at this table again. Every store needs it.
    #[inline(always)]
    pub fn touch(self, global: impl FnOnce() -> Global) {
        if self.marks() & flag::BLACK != 0 {
            let global = global();
            self.set_marks(self.marks() & !flag::BLACK);
            self.set_next_gray(global.gray_again());
            global.set_gray_again(reference(self.0));
        }
    }

    #[inline(always)]
    pub fn set_metatable(self, metatable: Self, global: Global) {
        self.set_metatable_reference(reference(metatable.0));
        self.touch(|| global);
    }
}

/// LuaJIT's hash of a number or an address.
#[inline(always)]
fn mix(low: u32, high: u32) -> u32 {
    let turned = high.rotate_left(hash::FIRST_TURN as u32);
    let mixed = (low ^ high).wrapping_sub(turned);
    (turned.rotate_left(hash::SECOND_TURN as u32) ^ mixed).wrapping_sub(mixed.rotate_left(hash::THIRD_TURN as u32))
}
