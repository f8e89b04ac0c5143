//! Engine objects, and their classes.
//!
//! As in LÖVE, a class's metatable holds its methods, is its own `__index`, and is in the registry under the class's name.

use std::any::Any;
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;

use super::{Call, Table};
use crate::buffer::Buffer;

/// A type as Lua sees it.
pub struct Class {
    pub name: &'static str,
    pub parent: Option<&'static Class>,
    /// Adds the class's own methods. Those of its ancestors are added first.
    pub methods: fn(&Table) -> Result<()>,
}

/// A Rust type that Lua can hold: in an `Rc` if it stays on its thread, otherwise in an `Arc`.
pub trait Object: Any {
    /// The class that argument errors ask for.
    fn base_class() -> &'static Class
    where
        Self: Sized;

    /// The class of this value, where one Rust type stands for several.
    fn subclass(&self) -> Option<&'static Class> {
        None
    }

    /// The classes that a fast path takes for this type.
    fn classes() -> Vec<&'static Class>
    where
        Self: Sized,
    {
        vec![Self::base_class()]
    }

    /// The bytes of a `Data` object.
    fn buffer(&self) -> Option<&Buffer> {
        None
    }

    /// Memory held outside Lua's heap. Making the object advances the collector by as much.
    /// What it takes later goes to [`crate::memory::note_growth`].
    fn native_size(&self) -> usize {
        self.buffer().map_or(0, Buffer::len)
    }

    /// Where the object keeps Lua values.
    fn store(&self) -> Store {
        Store::None
    }

    /// For an object that stays on its thread: how another can make a copy.
    fn recipe(&self) -> Option<Recipe> {
        None
    }
}

/// Which table [`super::Value::store`] gives for an object.
pub enum Store {
    None,
    /// A table of its own, which holds the object under the key `true`.
    Own,
    /// That of another object, which then lives as long as this one.
    SharedWith(Handle),
}

/// Makes a copy of an object, on any thread.
pub type Recipe = Box<dyn Fn() -> Result<Handle> + Send + Sync>;

/// A strong reference to an object of any type.
#[derive(Clone)]
pub enum Handle {
    Local(&'static Class, Rc<dyn Object>),
    Shared(SharedObject),
}

/// An object of any type that may go to another thread.
#[derive(Clone)]
pub struct SharedObject(&'static Class, pub(super) Arc<dyn Object + Send + Sync>);

impl SharedObject {
    pub fn new<T: Object + Send + Sync>(object: Arc<T>) -> Self {
        Self(object.subclass().unwrap_or(T::base_class()), object)
    }

    pub(super) fn downcast<T: Object>(&self) -> Option<&T> {
        (&*self.1 as &dyn Any).downcast_ref()
    }
}

impl Handle {
    pub fn local<T: Object>(object: Rc<T>) -> Self {
        Self::Local(object.subclass().unwrap_or(T::base_class()), object)
    }

    pub fn class(&self) -> &'static Class {
        match self {
            Self::Local(class, _) | Self::Shared(SharedObject(class, _)) => class,
        }
    }

    #[inline]
    pub fn object(&self) -> &dyn Object {
        match self {
            Self::Local(_, object) => &**object,
            Self::Shared(SharedObject(_, object)) => &**object,
        }
    }

    pub(super) fn is_last(&self) -> bool {
        match self {
            Self::Local(_, object) => Rc::strong_count(object) == 1,
            Self::Shared(SharedObject(_, object)) => Arc::strong_count(object) == 1,
        }
    }

    /// The object's address, good for writing, if this is its last handle.
    #[inline(always)]
    pub(super) fn sole_address(&self) -> Option<*mut ()> {
        let Self::Shared(SharedObject(_, object)) = self else { return None };
        (Arc::strong_count(object) == 1).then(|| {
            // What another thread did before it let go must be seen.
            std::sync::atomic::fence(std::sync::atomic::Ordering::Acquire);
            Arc::as_ptr(object).cast_mut().cast()
        })
    }

    pub(super) fn address(&self) -> NonNull<()> {
        NonNull::from(self.object()).cast()
    }
}

impl Class {
    /// The class, its parent, and so on.
    pub fn ancestry(&'static self) -> impl Iterator<Item = &'static Class> {
        std::iter::successors(Some(self), |class| class.parent)
    }

    /// The class's metatable in this state, built on first use.
    pub fn metatable<'a>(&'static self, call: &'a Call) -> Result<Table<'a>> {
        let registry = call.registry()?;
        if let Some(metatable) = registry.get(self.name)? {
            return Ok(metatable);
        }
        let metatable = call.new_table()?;
        metatable.set("__index", metatable)?;
        registry.set(self.name, metatable)?;
        for class in self.ancestry().collect::<Vec<_>>().into_iter().rev() {
            (class.methods)(&metatable)?;
        }
        Ok(metatable)
    }
}
