//! A Lua value: a double, or a NaN with a tag and an address.

use std::ptr::{self, NonNull};

use super::{Function, Object, Str, Table, Thread, reference};
use crate::facts::tag;

const TAG_SHIFT: u32 = 47;

/// Equality is that of the bits.
#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct Value(pub(super) u64);

const fn tag_bits(tag: usize) -> u64 {
    !(tag as u64) << TAG_SHIFT
}

impl Value {
    pub const NIL: Self = Self::primitive(tag::NIL);
    pub const FALSE: Self = Self::primitive(tag::FALSE);
    pub const TRUE: Self = Self::primitive(tag::TRUE);

    #[inline(always)]
    pub const fn primitive(tag: usize) -> Self {
        Self(!((tag as u64) << TAG_SHIFT))
    }

    #[inline(always)]
    pub fn tagged(tag: usize, object: Object) -> Self {
        Self(tag_bits(tag) | reference(object.0))
    }

    /// What a `for` over `next` keeps in place of the last key.
    #[inline(always)]
    pub fn position(index: u32) -> Self {
        Self((tag::KEY_INDEX as u64) << 32 | u64::from(index))
    }

    #[inline(always)]
    pub fn low_bits(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn tag(self) -> usize {
        (!(self.0 as i64 >> TAG_SHIFT) as u32).min(tag::NUMBER as u32) as usize
    }

    /// For any tag but that of numbers.
    #[inline(always)]
    pub fn is(self, tag: usize) -> bool {
        (self.0 as i64 >> TAG_SHIFT) as i32 == !(tag as i32)
    }

    #[inline(always)]
    pub fn is_nil(self) -> bool {
        self == Self::NIL
    }

    #[inline(always)]
    pub fn is_truthy(self) -> bool {
        ((self.0 as i64 >> TAG_SHIFT) as u32) < !(tag::FALSE as u32)
    }

    #[inline(always)]
    pub fn number(self) -> Option<f64> {
        (((self.0 as i64 >> TAG_SHIFT) as u32) < !(tag::NUMBER as u32)).then_some(f64::from_bits(self.0))
    }

    /// For a value that is known to be an object.
    #[inline(always)]
    pub fn as_object(self) -> Object {
        let address = (self.0 & ((1 << TAG_SHIFT) - 1)) as usize;
        // SAFETY: no object lies at 0.
        Object(unsafe { NonNull::new_unchecked(ptr::with_exposed_provenance_mut(address)) })
    }

    #[inline(always)]
    pub fn object(self) -> Option<Object> {
        (tag::STRING..tag::NUMBER).contains(&self.tag()).then(|| self.as_object())
    }

    /// For a value that is known to be a table.
    #[inline(always)]
    pub fn as_table(self) -> Table {
        Table(self.as_object().0)
    }
}

macro_rules! conversions {
    ($($method:ident: $handle:ident = $tag:expr;)*) => {$(
        impl Value {
            #[inline(always)]
            pub fn $method(self) -> Option<$handle> {
                self.is($tag).then(|| $handle(self.as_object().0))
            }
        }

        impl From<$handle> for Value {
            #[inline(always)]
            fn from(handle: $handle) -> Self {
                Self::tagged($tag, Object(handle.0))
            }
        }
    )*};
}

conversions! {
    string: Str = tag::STRING;
    table: Table = tag::TABLE;
    function: Function = tag::FUNCTION;
    thread: Thread = tag::THREAD;
}

impl From<f64> for Value {
    #[inline(always)]
    fn from(number: f64) -> Self {
        Self(number.to_bits())
    }
}

impl From<i32> for Value {
    #[inline(always)]
    fn from(integer: i32) -> Self {
        f64::from(integer).into()
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Self {
        if truth { Self::TRUE } else { Self::FALSE }
    }
}
