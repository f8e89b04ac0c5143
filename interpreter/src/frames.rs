//! Laying out the frames of Lua functions, for both the inner loop and the machine.

use crate::facts::{link, op};
use crate::memory::{Function, Instruction, Link, Slot, Value};

/// Gives a Lua function its parameters, and returns its base. Without room below `limit`, nothing changes.
#[inline(always)]
pub fn open_frame(function: Function, base: Slot, count: usize, limit: Slot) -> Option<Slot> {
    let (header, parameters) = (function.header().next(), function.parameters());
    if header.op() == op::FUNCF {
        return (base + header.a() <= limit).then(|| {
            base.clear(count..parameters);
            base
        });
    }
    // A second frame lies above the arguments, so that `...` can stay where it is.
    let moved = base + count + 2;
    (moved + header.a() <= limit).then(|| {
        let given = count.min(parameters);
        (moved - 2).set(function);
        moved.set_link(Link::new(link::VARARG, moved, base));
        moved.copy_from(base, given);
        moved.clear(given..parameters);
        base.clear(0..given);
        moved
    })
}

/// Makes the values from `first` on as many as the instruction wants.
#[inline(always)]
pub fn settle_results(instruction: Instruction, first: Slot, count: usize, multiple: &mut usize) {
    match instruction.b() {
        0 => *multiple = count,
        wanted => first.clear(count..wanted - 1),
    }
}

/// Copies the iterator of a `for` and its arguments to where its results belong. Returns the base of the call.
#[inline(always)]
pub fn prepare_iterator(key: Slot) -> Slot {
    key.set((key - 3).get());
    (key + 2).set((key - 2).get());
    (key + 3).set((key - 1).get());
    key + 2
}

/// The first value of `...`, and how many there are.
#[inline(always)]
pub fn varargs(now: Instruction, base: Slot) -> (Slot, usize) {
    let (called, _) = base.as_called();
    (called + now.c(), (base - 2).above(called).saturating_sub(now.c()))
}

/// Returns whether there was room below `limit`.
#[inline(always)]
pub fn copy_varargs(now: Instruction, base: Slot, limit: Slot, multiple: &mut usize) -> bool {
    let (destination, (first, available)) = (base + now.a(), varargs(now, base));
    let count = if now.b() == 0 { available } else { available.min(now.b() - 1) };
    if destination + count > limit {
        return false;
    }
    destination.copy_from(first, count);
    settle_results(now, destination, count, multiple);
    true
}

/// Frees the slot at `first`, by moving `count` values up.
#[inline(always)]
pub fn shift_up(first: Slot, count: usize) {
    let mut carried = Value::NIL;
    for slot in (0..=count).map(|index| first + index) {
        let next = slot.get();
        slot.set(carried);
        carried = next;
    }
}
