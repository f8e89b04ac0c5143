//! What bodies, fixtures and joints share: they belong to a world, and can outlive their Box2D object.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::rc::{Rc, Weak};

use anyhow::{Context, Result, ensure};

use super::{Listener, World};

/// Roughly what Box2D and we allocate for a part or a contact.
pub const SIZE: usize = 256;

pub struct Link<R> {
    /// Null once destroyed. Until then, the object's user data owns an `Rc` of the part.
    raw: Cell<*mut R>,
    world: Weak<World>,
    /// Set while the game hears of the contacts that the part's destruction ends.
    pub(super) is_leaving: Cell<bool>,
}

impl<R> Link<R> {
    pub(super) fn new(world: &Rc<World>, raw: *mut R) -> Self {
        Self { raw: Cell::new(raw), world: Rc::downgrade(world), is_leaving: Cell::new(false) }
    }
}

pub trait Part: Sized + 'static {
    /// The Box2D class.
    type Raw;

    const NAME: &str;
    const GET_USER_DATA: unsafe extern "C" fn(*mut Self::Raw) -> *mut c_void;
    const SET_USER_DATA: unsafe extern "C" fn(*mut Self::Raw, *mut c_void);

    fn link(&self) -> &Link<Self::Raw>;

    /// Destroys the part, or while the world is locked, arranges that for the end of the step.
    fn destroy(self: &Rc<Self>, listener: &dyn Listener) -> Result<()>;

    #[inline]
    fn is_destroyed(&self) -> bool {
        self.link().raw.get().is_null()
    }

    #[inline]
    fn check_alive(&self) -> Result<()> {
        ensure!(!self.is_destroyed(), "Attempt to use destroyed {}.", Self::NAME);
        Ok(())
    }

    /// Tells the part from every other that has not been destroyed.
    fn id(&self) -> usize {
        std::ptr::from_ref(self).addr()
    }

    fn world(&self) -> Result<Rc<World>> {
        self.check_alive()?;
        self.link().world.upgrade().context("Attempt to use destroyed world.")
    }
}

#[inline]
pub fn raw<T: Part>(part: &T) -> Result<*mut T::Raw> {
    part.check_alive().map(|()| part.link().raw.get())
}

/// Hands a new part to its Box2D object.
pub fn register<T: Part>(part: T) -> Rc<T> {
    crate::memory::note_growth(SIZE);
    let part = Rc::new(part);
    // SAFETY: a part is made around an object of its type that Box2D has just created.
    unsafe { T::SET_USER_DATA(part.link().raw.get(), Rc::into_raw(part.clone()).cast_mut().cast()) };
    part
}

/// # Safety
/// `raw` must be a live Box2D object that was registered as a `T`.
pub unsafe fn find<T: Part>(raw: *mut T::Raw) -> Rc<T> {
    // SAFETY: `register` left an `Rc<T>` there, and `retire` has not taken it back.
    unsafe {
        let part = T::GET_USER_DATA(raw).cast::<T>().cast_const();
        Rc::increment_strong_count(part);
        Rc::from_raw(part)
    }
}

/// Marks a part whose Box2D object has just been freed.
pub fn retire<T: Part>(part: &Rc<T>) {
    if !part.link().raw.replace(null_mut()).is_null() {
        // SAFETY: this takes back, once, the reference that `register` gave away.
        unsafe { Rc::decrement_strong_count(Rc::as_ptr(part)) };
    }
}
