//! The methods that Body, Fixture and Joint share.

use std::rc::Rc;

use super::callbacks::listening;
use crate::physics::Part;
use crate::script::{Handle, Object, Pointer, Store, Table};

/// A part keeps its user data with its World, since its own userdata comes and goes.
pub fn store(part: &impl Part) -> Store {
    part.world().map_or(Store::None, |world| Store::SharedWith(Handle::local(world)))
}

pub fn add_methods<T: Part + Object>(class: &Table) {
    class.function("destroy", |call| listening(call, |listener| call.get::<Rc<T>>(1)?.destroy(listener)));
    class.method("isDestroyed", |this: &T, _| Ok(this.is_destroyed()));
    class.method("getUserData", |this: &T, call| {
        this.check_alive()?;
        call.arg(1).return_stored(Pointer(this.id()))
    });
    class.method("setUserData", |this: &T, call| {
        this.check_alive()?;
        call.arg(1).store()?.set(Pointer(this.id()), call.arg(2))
    });
}

/// Adds a method without arguments, under its name and under the one it had before LÖVE 11.
macro_rules! renamed_method {
    ($class:expr, $type:literal, $old:literal => $new:literal, $get:expr) => {
        $class.function($new, |call| $get(&call.get::<std::rc::Rc<_>>(1)?));
        $class.function($old, |call| {
            $crate::api::love::deprecated(concat!($type, ":", $old), concat!($type, ":", $new))?;
            $get(&call.get::<std::rc::Rc<_>>(1)?)
        });
    };
}
pub(super) use renamed_method;
