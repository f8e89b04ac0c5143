//! Calling Box2D through the C interface in this folder.

use std::iter::successors;

pub use declarations::*;
use glam::Vec2;

/// What the build has translated from the C++ files.
#[allow(non_camel_case_types, reason = "Box2D's classes keep their names")]
mod declarations {
    use std::ffi::c_void;

    use glam::Vec2;

    include!(concat!(env!("OUT_DIR"), "/box2d.rs"));
}

/// `b2_linearSlop`: the distance that Box2D treats as touching.
pub const SLOP: f32 = 0.005;

impl Pose {
    pub fn new(position: Vec2, angle: f32) -> Self {
        Self { position, sin: angle.sin(), cos: angle.cos() }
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
            $visibility fn $name(&self, $($argument: $kind),*) -> anyhow::Result<($($result)?)> {
                let raw = ($raw)(self)?;
                // SAFETY: `raw` is a live object of the kind that the function takes.
                Ok(unsafe { $crate::physics::native::$function(raw, $($argument),*) })
            }
        )*}
    };
}
pub(super) use box2d_methods;

/// Walks one of Box2D's linked lists.
///
/// # Safety
/// `first` is null or heads a list that `next` follows, and the list outlasts the iterator.
pub unsafe fn list<T>(first: *mut T, next: unsafe extern "C" fn(*mut T) -> *mut T) -> impl Iterator<Item = *mut T> {
    let present = |raw: *mut T| (!raw.is_null()).then_some(raw);
    // SAFETY: `raw` is a member of the list.
    successors(present(first), move |&raw| present(unsafe { next(raw) }))
}
