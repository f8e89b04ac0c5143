//! What a fast path can take.

use glam::{DVec2, Vec2};

use super::wrapper::Reader;
use crate::named::Named;
use crate::script::object::Object;
use crate::script::proxy::{object_in, sole_object_in};

/// Some consecutive arguments of a Lua function.
pub trait Parameter {
    /// This type, with what it borrows lasting for one call.
    type Lent<'a>;
    /// The C parameters that carry it, as a list that goes on with `Rest`.
    type Raw<Rest>;
    /// How many objects it lends.
    const BORROWS: u32 = 0;

    /// Writes the Lua that checks the arguments, and passes one value for each C parameter.
    fn read(reader: &mut Reader);

    /// # Safety
    /// `raw` must be what the Lua from [`Parameter::read`] has passed, in a call that lasts for all of `'a`.
    unsafe fn convert<'a, Rest>(raw: Self::Raw<Rest>) -> Option<(Self::Lent<'a>, Rest)>;
}

/// What a `&mut` counts for in [`Parameter::BORROWS`].
pub const EXCLUSIVE: u32 = 1 << 8;

/// An object that a fast path can take as `&mut`, while only its userdata holds it. It then needs no lock.
///
/// # Safety
/// No `Weak` may ever be made of it.
pub unsafe trait Unwatched: Object {}

/// A number that is `DEFAULT` if it is nil.
pub struct Or<const DEFAULT: i32>(pub f64);

/// A number that is the one before it if it is nil.
pub struct OrSame(pub f64);

/// The name of a variant.
pub struct OneOf<T>(pub T);

/// Arguments that may also come as the entries of one table. They must be the last.
pub struct Listed<P>(pub P);

/// An object that may be left out, in which case the arguments after it move up.
pub struct Skippable<T>(pub Option<T>);

/// Implements [`Parameter`] for a type that one C parameter carries and that borrows nothing.
macro_rules! scalar {
    ([$($generics:tt)*] $type:ty: $raw:ty, $read:expr, $convert:expr) => {
        impl<$($generics)*> Parameter for $type {
            type Lent<'a> = Self;
            type Raw<Rest> = ($raw, Rest);

            fn read(reader: &mut Reader) {
                $read(reader)
            }

            #[inline(always)]
            unsafe fn convert<'a, Rest>((raw, rest): ($raw, Rest)) -> Option<(Self::Lent<'a>, Rest)> {
                Some(($convert(raw), rest))
            }
        }
    };
}
// There is no `f32`, since LuaJIT narrows numbers with instructions that wait for each other.
scalar!([] f64: f64, |reader| typed(reader, "number"), f64::from);
scalar!([] bool: bool, |reader| typed(reader, "boolean"), bool::from);
scalar!([const DEFAULT: i32] Or<DEFAULT>: f64, |reader| number_or(reader, &DEFAULT.to_string()), Or);
scalar!([] OrSame: f64, |reader: &mut Reader| number_or(reader, &reader.last_passed()), OrSame);
scalar!([T: Named] OneOf<T>: i32, one_of::<T>, |index| OneOf(T::VARIANTS[index as usize].1));

fn typed(reader: &mut Reader, lua_type: &str) {
    let value = reader.next();
    reader.require(&["type(", value, ") == '", lua_type, "'"]);
    reader.pass(&[value]);
}

fn number_or(reader: &mut Reader, default: &str) {
    let value = reader.next();
    reader.require(&[value, " == nil or type(", value, ") == 'number'"]);
    reader.pass(&[value, " or ", default]);
}

fn one_of<T: Named>(reader: &mut Reader) {
    let value = reader.next();
    let cases = T::VARIANTS.iter().enumerate().map(|(index, (name, _))| format!("{value} == '{name}' and {index}"));
    let index = reader.bind(&[&Vec::from_iter(cases).join(" or ")]);
    reader.require(&[index]);
    reader.pass(&[index]);
}

impl Parameter for Vec2 {
    type Lent<'a> = Self;
    type Raw<Rest> = (f64, (f64, Rest));

    fn read(reader: &mut Reader) {
        <(f64, f64)>::read(reader);
    }

    #[inline(always)]
    unsafe fn convert<'a, Rest>((x, (y, rest)): Self::Raw<Rest>) -> Option<(Self::Lent<'a>, Rest)> {
        Some((DVec2::new(x, y).as_vec2(), rest))
    }
}

/// A string in UTF-8, or a number.
impl Parameter for &str {
    type Lent<'a> = &'a str;
    type Raw<Rest> = (*const u8, (usize, Rest));

    fn read(reader: &mut Reader) {
        let value = reader.next();
        let text = reader.bind(&["type(", value, ") == 'number' and tostring(", value, ") or ", value]);
        reader.require(&["type(", text, ") == 'string'"]);
        reader.pass(&[text]);
        reader.pass(&["#", text]);
    }

    #[inline(always)]
    unsafe fn convert<'a, Rest>((start, (length, rest)): Self::Raw<Rest>) -> Option<(&'a str, Rest)> {
        // SAFETY: the two are of one string, which the wrapper's frame keeps alive.
        Some((str::from_utf8(unsafe { std::slice::from_raw_parts(start, length) }).ok()?, rest))
    }
}

/// An object that has not been released.
impl<T: Object> Parameter for &T {
    type Lent<'a> = &'a T;
    type Raw<Rest> = (*mut (), Rest);
    const BORROWS: u32 = 1;

    fn read(reader: &mut Reader) {
        let value = reader.next();
        reader.require_class(value, &T::classes());
        reader.pass(&[value]);
    }

    #[inline(always)]
    unsafe fn convert<'a, Rest>((userdata, rest): Self::Raw<Rest>) -> Option<(&'a T, Rest)> {
        // SAFETY: the wrapper has found one of our metatables on it, and no Lua code runs during an FFI call.
        Some((unsafe { object_in(userdata) }?, rest))
    }
}

impl<T: Unwatched> Parameter for &mut T {
    type Lent<'a> = &'a mut T;
    type Raw<Rest> = (*mut (), Rest);
    const BORROWS: u32 = EXCLUSIVE;

    fn read(reader: &mut Reader) {
        <&T>::read(reader);
    }

    #[inline(always)]
    unsafe fn convert<'a, Rest>((userdata, rest): Self::Raw<Rest>) -> Option<(&'a mut T, Rest)> {
        // SAFETY: as for `&T`. No `Weak` can reach it, and `Fast::or` allows no other object among the parameters.
        Some((unsafe { sole_object_in(userdata) }?, rest))
    }
}

impl<T: Object> Parameter for Skippable<&T> {
    type Lent<'a> = Skippable<&'a T>;
    type Raw<Rest> = (*mut (), Rest);
    const BORROWS: u32 = 1;

    fn read(reader: &mut Reader) {
        if reader.is_first_choice() {
            return <&T>::read(reader);
        }
        // A nil with more after it is most likely an object that was looked up and not found.
        reader.require(&[reader.ahead(0), " ~= nil or ", reader.ahead(1), " == nil"]);
        reader.pass(&["nil"]);
    }

    #[inline(always)]
    unsafe fn convert<'a, Rest>((userdata, rest): Self::Raw<Rest>) -> Option<(Self::Lent<'a>, Rest)> {
        // SAFETY: as for `&T`.
        let object = if userdata.is_null() { None } else { Some(unsafe { object_in(userdata) }?) };
        Some((Skippable(object), rest))
    }
}

impl<P: Parameter> Parameter for Listed<P> {
    type Lent<'a> = Listed<P::Lent<'a>>;
    type Raw<Rest> = P::Raw<Rest>;
    const BORROWS: u32 = P::BORROWS;

    fn read(reader: &mut Reader) {
        reader.allow_table();
        P::read(reader);
    }

    #[inline(always)]
    unsafe fn convert<'a, Rest>(raw: Self::Raw<Rest>) -> Option<(Self::Lent<'a>, Rest)> {
        // SAFETY: `P` has read the arguments.
        unsafe { P::convert(raw) }.map(|(listed, rest)| (Listed(listed), rest))
    }
}

macro_rules! raw_list {
    ($rest:ident;) => { $rest };
    ($rest:ident; $first:ident $($others:ident)*) => { $first::Raw<raw_list!($rest; $($others)*)> };
}

/// Implements [`Parameter`] for a tuple of this length and for each shorter one.
macro_rules! tuples {
    () => { tuples!(@one); };
    ($first:ident $($rest:ident)*) => { tuples!(@one $first $($rest)*); tuples!($($rest)*); };
    (@one $($item:ident)*) => {
        #[allow(non_snake_case, unused_variables)]
        impl<$($item: Parameter),*> Parameter for ($($item,)*) {
            type Lent<'a> = ($($item::Lent<'a>,)*);
            type Raw<Rest> = raw_list!(Rest; $($item)*);
            const BORROWS: u32 = 0 $(+ $item::BORROWS)*;

            fn read(reader: &mut Reader) {
                $($item::read(reader);)*
            }

            #[inline(always)]
            unsafe fn convert<'a, Rest>(rest: Self::Raw<Rest>) -> Option<(Self::Lent<'a>, Rest)> {
                $(
                    // SAFETY: the items have read their arguments in this order.
                    let ($item, rest) = unsafe { $item::convert(rest) }?;
                )*
                Some((($($item,)*), rest))
            }
        }
    };
}
tuples!(A B C D E F G);
