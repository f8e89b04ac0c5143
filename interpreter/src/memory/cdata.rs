//! Numbers in the FFI's arrays and structs. Games keep their hottest data there, since LuaJIT compiles each access.
//!
//! Like compiled code, this does not look whether the metatable of all cdata has been changed.

use std::ptr::NonNull;

use super::{Global, Object, Str, Thread, Value, advance, handle, read};
use crate::facts::{ctype, offset, size, tag};
use crate::luajit;
use crate::number::{exact_integer, truncate_wide};

handle! {
    Type;
    get info: u32 = offset::TYPE_INFO;
    get /** Or the offset of a field. */ size: u32 = offset::TYPE_SIZE;
    get sibling: u16 = offset::TYPE_SIBLING;
    get name: Option<Str> = offset::TYPE_NAME;
}

impl Type {
    #[inline(always)]
    fn kind(self) -> usize {
        self.info() as usize >> ctype::KIND_SHIFT
    }

    #[inline(always)]
    fn has(self, flags: usize) -> bool {
        self.info() as usize & flags != 0
    }

    #[inline(always)]
    fn child(self) -> u16 {
        self.info() as u16
    }
}

/// All C types of a state, by their numbers.
#[derive(Clone, Copy)]
struct Types(NonNull<u8>);

impl Types {
    #[inline(always)]
    fn get(self, id: u16) -> Type {
        Type(advance(self.0, usize::from(id) * size::TYPE))
    }
}

/// Memory that a game has named. As on LuaJIT, nothing checks its bounds.
#[derive(Clone, Copy)]
pub struct Place {
    types: Types,
    id: u16,
    address: *mut u8,
}

impl Place {
    /// The contents of a cdata, or what it refers to.
    #[inline(always)]
    pub fn of(value: Value, global: Global) -> Option<Self> {
        let Object(cdata) = value.is(tag::CDATA).then(|| value.as_object())?;
        let types = Types(read(read(global.0, offset::GLOBAL_TYPES), offset::TYPES_LIST));
        let place = Self { types, id: read(cdata, offset::CDATA_TYPE), address: advance(cdata, size::CDATA).as_ptr() };
        let is_reference = place.ctype().kind() == ctype::POINTER && place.ctype().has(ctype::REFERENCE);
        if is_reference { place.target() } else { Some(place) }
    }

    #[inline(always)]
    fn ctype(self) -> Type {
        self.types.get(self.id)
    }

    /// What a pointer points to.
    #[inline(always)]
    fn target(self) -> Option<Self> {
        let is_whole = self.ctype().size() as usize == size_of::<usize>();
        is_whole.then(|| Self { id: self.ctype().child(), address: self.read(), ..self })
    }

    #[inline(always)]
    pub fn element(self, index: f64) -> Option<Self> {
        let first = match self.ctype().kind() {
            ctype::POINTER => self.target()?,
            ctype::ARRAY if !self.ctype().has(ctype::VECTOR) => Self { id: self.ctype().child(), ..self },
            _ => return None,
        };
        let distance = (exact_integer(index)? as isize).wrapping_mul(first.ctype().size() as isize);
        Some(Self { address: first.address.wrapping_offset(distance), ..first })
    }

    #[inline(always)]
    pub fn field(self, name: Str) -> Option<Self> {
        let record = if self.ctype().kind() == ctype::POINTER { self.target()? } else { self };
        let mut member = Some(record.ctype()).filter(|record| record.kind() == ctype::STRUCT)?;
        loop {
            member = self.types.get(Some(member.sibling()).filter(|&id| id != 0)?);
            // An unnamed struct or union inside may have the name too.
            if member.name() == Some(name) || member.kind() == ctype::ATTRIBUTE {
                let address = record.address.wrapping_add(member.size() as usize);
                return (member.kind() == ctype::FIELD).then_some(Self { id: member.child(), address, ..self });
            }
        }
    }

    /// A new cdata that refers to a struct.
    pub fn reference(self, thread: Thread) -> Option<Value> {
        let is_struct = self.ctype().kind() == ctype::STRUCT && self.ctype().size() != u32::MAX;
        is_struct.then(|| Value::tagged(tag::CDATA, luajit::lj_vm_new_reference(thread, self.address, self.id.into())))
    }

    /// The type of a number that Lua sees as one.
    #[inline(always)]
    fn number_type(self) -> Option<Type> {
        Some(self.ctype()).filter(|kind| kind.kind() == ctype::NUMBER && !kind.has(ctype::BOOLEAN))
    }

    /// Other types and NaN, which could pass for an object, are declined.
    #[inline(always)]
    pub fn load(self) -> Option<f64> {
        let kind = self.number_type()?;
        let number = match (kind.has(ctype::FLOAT), kind.has(ctype::UNSIGNED), kind.size()) {
            (true, _, 8) => self.read(),
            (true, _, 4) => self.read::<f32>().into(),
            (_, true, 1) => self.read::<u8>().into(),
            (_, true, 2) => self.read::<u16>().into(),
            (_, true, 4) => self.read::<u32>().into(),
            (_, false, 1) => self.read::<i8>().into(),
            (_, false, 2) => self.read::<i16>().into(),
            (_, false, 4) => self.read::<i32>().into(),
            _ => f64::NAN,
        };
        (!number.is_nan()).then_some(number)
    }

    #[inline(always)]
    pub fn store(self, number: f64) -> Option<()> {
        let kind = self.number_type().filter(|kind| !kind.has(ctype::CONSTANT))?;
        match (kind.has(ctype::FLOAT), kind.size()) {
            (true, 8) => self.write(number),
            (true, 4) => self.write(number as f32),
            (false, 1) => self.write(truncate_wide(number) as u8),
            (false, 2) => self.write(truncate_wide(number) as u16),
            (false, 4) => self.write(truncate_wide(number) as u32),
            _ => return None,
        }
        Some(())
    }

    #[inline(always)]
    fn read<T>(self) -> T {
        // SAFETY: the type says that a `T` lies there. With the FFI, the game answers for the address.
        unsafe { self.address.cast::<T>().read_unaligned() }
    }

    #[inline(always)]
    fn write<T>(self, value: T) {
        // SAFETY: as for `read`.
        unsafe { self.address.cast::<T>().write_unaligned(value) }
    }
}
