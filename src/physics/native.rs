//! Calling Box2D through the C functions that the `wrapped2d` crate builds.
//!
//! That crate's Rust types panic on re-entry and lack parts of Box2D, so they are not used. The
//! declarations and `repr(C)` types in this folder match the version that Cargo.toml pins.

use std::ffi::c_void;
use std::iter::successors;

use glam::Vec2;
use wrapped2d as _;

/// A Box2D object.
pub type Raw = *mut c_void;

/// `b2_linearSlop`: the distance that Box2D treats as touching.
pub const SLOP: f32 = 0.005;

/// `b2Transform`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Pose {
    position: Vec2,
    sin: f32,
    cos: f32,
}

impl Pose {
    pub fn new(position: Vec2, angle: f32) -> Self {
        Self { position, sin: angle.sin(), cos: angle.cos() }
    }

    pub fn position(self) -> Vec2 {
        self.position
    }

    pub fn world_vector(self, local: Vec2) -> Vec2 {
        Vec2::new(self.cos, self.sin).rotate(local)
    }

    pub fn world_point(self, local: Vec2) -> Vec2 {
        self.world_vector(local) + self.position
    }

    pub fn local_vector(self, world: Vec2) -> Vec2 {
        Vec2::new(self.cos, -self.sin).rotate(world)
    }

    pub fn local_point(self, world: Vec2) -> Vec2 {
        self.local_vector(world - self.position)
    }
}

/// A `b2Vec2` as a return value. It has constructors, so MSVC returns it through a hidden pointer,
/// which Rust does only for a larger struct.
#[repr(C)]
pub struct ReturnedVec2 {
    value: Vec2,
    #[cfg(target_env = "msvc")]
    padding: std::mem::MaybeUninit<[u64; 2]>,
}

/// What a C function returns.
pub trait Returned {
    type Value;

    /// # Safety
    /// A `*const` pointer must be valid.
    unsafe fn value(self) -> Self::Value;
}

macro_rules! returned_as_is {
    ($($type:ty),*) => {$(
        impl Returned for $type {
            type Value = Self;

            unsafe fn value(self) -> Self {
                self
            }
        }
    )*};
}
returned_as_is!((), bool, i32, f32, Raw);

impl Returned for ReturnedVec2 {
    type Value = Vec2;

    unsafe fn value(self) -> Vec2 {
        self.value
    }
}

impl<T: Copy> Returned for *const T {
    type Value = T;

    unsafe fn value(self) -> T {
        // SAFETY: the caller vouches for the pointer.
        unsafe { *self }
    }
}

/// Declares methods that each call one C function on the object that `$raw` finds. A function
/// belongs here only if it frees nothing that we point to and is memory-safe for any arguments.
macro_rules! box2d_methods {
    ($type:ty, $raw:expr; $(
        $(#[$meta:meta])* $visibility:vis fn $name:ident($($argument:ident: $kind:ty),*) $(-> $result:ty)? = $function:ident;
    )*) => {
        impl $type {$(
            $(#[$meta])*
            #[inline]
            #[allow(unused_parens)]
            $visibility fn $name(&self, $($argument: $kind),*)
                -> anyhow::Result<<($($result)?) as $crate::physics::native::Returned>::Value>
            {
                unsafe extern "C" {
                    fn $function(this: $crate::physics::native::Raw, $($argument: $kind),*) $(-> $result)?;
                }
                let raw = ($raw)(self)?;
                // SAFETY: `raw` is a live object of the function's type, and a returned reference
                // points into it.
                Ok(unsafe { $crate::physics::native::Returned::value($function(raw, $($argument),*)) })
            }
        )*}
    };
}
pub(super) use box2d_methods;

/// Walks one of Box2D's linked lists.
///
/// # Safety
/// `first` is null or heads a list that `next` follows, and the list outlasts the iterator.
pub unsafe fn list(first: Raw, next: unsafe extern "C" fn(Raw) -> Raw) -> impl Iterator<Item = Raw> {
    let present = |raw: Raw| (!raw.is_null()).then_some(raw);
    // SAFETY: `raw` is a member of the list.
    successors(present(first), move |&raw| present(unsafe { next(raw) }))
}

/// Walks the joints or contacts of a body.
///
/// # Safety
/// `first` is null or a `b2JointEdge` or `b2ContactEdge`, and the list outlasts the iterator.
pub unsafe fn edges(first: Raw) -> impl Iterator<Item = Raw> {
    #[repr(C)]
    struct Edge {
        other_body: Raw,
        item: Raw,
        previous: *const Edge,
        next: *const Edge,
    }
    // SAFETY: each link is null or a live edge.
    unsafe { successors(first.cast::<Edge>().as_ref(), |edge| edge.next.as_ref()).map(|edge| edge.item) }
}
