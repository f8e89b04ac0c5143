//! Places that hold a value, and the frames that they form on a Lua stack.
//!
//! A frame is known by its base, the slot of its first argument. The two slots below hold its function and its link.

use std::ops::{Add, Sub};
use std::ptr::{self, NonNull};

use super::{Function, Pc, Value};
use crate::facts::link;

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub struct Slot(pub(super) NonNull<Value>);

impl Slot {
    #[inline(always)]
    pub fn get(self) -> Value {
        // SAFETY: the slot is alive (see `memory`).
        unsafe { self.0.read() }
    }

    /// A NaN for all that is no number, so one test of a result checks the types of both operands.
    #[inline(always)]
    pub fn float(self) -> f64 {
        // SAFETY: as for `get`, and any bits are a double.
        unsafe { self.0.cast().read() }
    }

    #[inline(always)]
    pub fn set(self, value: impl Into<Value>) {
        // SAFETY: as for `get`.
        unsafe { self.0.write(value.into()) }
    }

    #[inline(always)]
    pub fn as_ptr(self) -> *const Value {
        self.0.as_ptr()
    }

    /// How many slots lie from `lower` up to here.
    #[inline(always)]
    pub fn above(self, lower: Self) -> usize {
        (self.0.addr().get() - lower.0.addr().get()) / size_of::<Value>()
    }

    /// The source may overlap from above.
    #[inline(always)]
    pub fn copy_from(self, source: Self, count: usize) {
        for index in 0..count {
            (self + index).set_singly((source + index).get());
        }
    }

    #[inline(always)]
    pub fn clear(self, range: std::ops::Range<usize>) {
        for index in range {
            (self + index).set_singly(Value::NIL);
        }
    }

    /// Keeps a loop from being unrolled or becoming a call to `memset`. Most of them run once or not at all.
    #[inline(always)]
    fn set_singly(self, value: Value) {
        // SAFETY: as for `get`.
        unsafe { self.0.write_volatile(value) }
    }

    /// The function of the frame with this base.
    #[inline(always)]
    pub fn function(self) -> Function {
        Function((self - 2).get().as_object().0)
    }

    #[inline(always)]
    pub fn link(self) -> Link {
        Link((self - 1).word())
    }

    #[inline(always)]
    pub fn set_link(self, link: Link) {
        (self - 1).set(Value(link.0 as u64));
    }

    /// For a slot with LuaJIT's own bookkeeping.
    #[inline(always)]
    pub fn word(self) -> usize {
        self.get().0 as usize
    }

    /// The base of the frame that this one returns to.
    #[inline(always)]
    pub fn caller(self, link: Link) -> Self {
        match link.pc() {
            Some(pc) => self - 2 - pc.previous().a(),
            None => self - link.0 / size_of::<Value>(),
        }
    }

    /// The base and link that a Lua function was called with. One with `...` has moved up since.
    #[inline(always)]
    pub fn as_called(self) -> (Self, Link) {
        let link = self.link();
        if link.kind() != link::VARARG {
            return (self, link);
        }
        let base = self - link.0 / size_of::<Value>();
        (base, base.link())
    }
}

impl Add<usize> for Slot {
    type Output = Self;

    #[inline(always)]
    fn add(self, count: usize) -> Self {
        // SAFETY: no stack lies so near the end of memory. The result may be past the stack's, to be compared with it.
        Self(unsafe { NonNull::new_unchecked(self.0.as_ptr().wrapping_add(count)) })
    }
}

impl Sub<usize> for Slot {
    type Output = Self;

    #[inline(always)]
    fn sub(self, count: usize) -> Self {
        // SAFETY: frames lie within their stack, and constants within their prototype.
        Self(unsafe { self.0.sub(count) })
    }
}

/// Where a frame returns to: an instruction, or else a distance in bytes plus one of [`link`].
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Link(pub(super) usize);

impl Link {
    #[inline(always)]
    pub fn new(kind: usize, base: Slot, caller: Slot) -> Self {
        Self(base.above(caller) * size_of::<Value>() + kind)
    }

    #[inline(always)]
    pub fn kind(self) -> usize {
        self.0 & 7
    }

    #[inline(always)]
    pub fn pc(self) -> Option<Pc> {
        (self.0 & 3 == 0).then(|| self.as_pc())
    }

    /// For a link that is known to lead to an instruction.
    #[inline(always)]
    pub fn as_pc(self) -> Pc {
        Pc(ptr::with_exposed_provenance_mut(self.0))
    }
}

impl From<Pc> for Link {
    #[inline(always)]
    fn from(pc: Pc) -> Self {
        Self(pc.0.expose_provenance())
    }
}
