//! Engine objects as Lua userdata. As in LÖVE, an object has one userdata in each state.

use std::any::{Any, TypeId};
use std::cell::Cell;
use std::ffi::c_int;
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result};
use mlua_sys as ffi;

use super::{
    Call, Class, FromLua, Handle, IntoLua, Kind, Object, SharedObject, Store, Table, Value, identity, reference,
};
use crate::buffer::Buffer;
use crate::memory;

/// The contents of our userdata.
#[repr(C)]
struct Proxy {
    /// Tells our userdata from other libraries'.
    mark: *const Class,
    class: &'static Class,
    rust_type: TypeId,
    address: NonNull<()>,
    /// See [`identity`].
    place: c_int,
    /// `None` once released.
    handle: Cell<Option<Handle>>,
}

impl Proxy {
    #[inline]
    fn handle(&self) -> Result<Handle> {
        // SAFETY: the reference ends here, and cloning a handle runs nothing else.
        unsafe { (*self.handle.as_ptr()).clone() }.context("Cannot use object after it has been released.")
    }

    #[inline]
    fn is_alive(&self) -> bool {
        // SAFETY: the reference ends here, and nothing else runs meanwhile.
        unsafe { (*self.handle.as_ptr()).is_some() }
    }

    fn let_go(&self) -> Option<Handle> {
        self.handle.take().inspect(|_| identity::forget(self.address.addr().get(), self.place))
    }
}

pub static OBJECT: Class = Class { name: "Object", parent: None, methods: object_methods };

fn object_methods(class: &Table) -> Result<()> {
    class.function("type", |call| Ok(this(call)?.class.name));
    class.function("typeOf", |call| {
        let name: &[u8] = call.get(2)?;
        Ok(this(call)?.class.ancestry().any(|class| class.name.as_bytes() == name))
    });
    class.function("release", release);
    class.function("__gc", |call| {
        drop(this(call)?.let_go());
        free_what_was_held(call);
        Ok(())
    });
    class.function("__eq", |call| {
        let [left, right] = [1, 2].map(|position| call.arg(position).proxy().filter(|proxy| proxy.is_alive()));
        Ok(left.zip(right).is_some_and(|(left, right)| left.address == right.address))
    });
    class.function("__tostring", |call| {
        let proxy = this(call)?;
        let address = if proxy.is_alive() { format!("{:p}", proxy.address) } else { "NULL".into() };
        Ok(format!("{}: {address}", proxy.class.name))
    });
    Ok(())
}

fn this(call: &Call) -> Result<&Proxy> {
    call.arg(1).proxy().ok_or_else(|| call.arg(1).type_error(OBJECT.name))
}

fn release(call: &Call) -> Result<bool> {
    let Some(handle) = this(call)?.let_go() else { return Ok(false) };
    if handle.is_last() {
        memory::note_release(handle.object().native_size());
    }
    match handle.object().store() {
        Store::None => {}
        Store::Own => call.arg(1).store()?.clear()?,
        Store::SharedWith(_) => call.arg(1).detach()?,
    }
    drop(handle);
    free_what_was_held(call);
    Ok(true)
}

/// An object that has gone may have held loans and Lua values.
fn free_what_was_held(call: &Call) {
    call.end_loans();
    reference::free_dropped(call);
}

impl<'a> Value<'a> {
    /// The contents of a userdata, and their size.
    #[inline(always)]
    fn userdata(self) -> Option<(*const (), usize)> {
        // SAFETY: the value is on the stack.
        unsafe { self.peek()?.userdata() }
    }

    #[inline(always)]
    fn proxy(self) -> Option<&'a Proxy> {
        let (contents, size) = self.userdata()?;
        // SAFETY: the size check makes reading the mark valid, only `Handle::push` writes that
        // mark, and the userdata stays in its slot for all of `'a`.
        unsafe {
            let is_ours = size == size_of::<Proxy>() && contents.cast::<*const Class>().read() == &raw const OBJECT;
            is_ours.then(|| &*contents.cast())
        }
    }

    pub fn class(self) -> Option<&'static Class> {
        self.proxy().map(|proxy| proxy.class)
    }

    /// For a table or one of our objects. An object's new metatable must keep its class's `__gc`.
    pub fn set_metatable(self, metatable: Table) -> Result<()> {
        self.check(self.kind() == Kind::Table || self.class().is_some(), "table or Object expected")?;
        self.call.push_one(metatable)?;
        // SAFETY: pops the table just pushed, and does not raise.
        unsafe { ffi::lua_setmetatable(self.call.state, self.index) };
        Ok(())
    }

    /// Whether the value is a `T`, released or not.
    #[inline(always)]
    pub fn is<T: Object>(self) -> bool {
        self.proxy().is_some_and(|proxy| proxy.rust_type == TypeId::of::<T>())
    }

    #[inline]
    fn proxy_of<T: Object>(self) -> Result<&'a Proxy> {
        let proxy = self.proxy().filter(|proxy| proxy.rust_type == TypeId::of::<T>());
        proxy.ok_or_else(|| self.type_error(T::base_class().name))
    }

    /// Lends the `T` in this value to `body`.
    #[inline(always)]
    pub fn with<T: Object, R>(self, body: impl FnOnce(&T) -> R) -> Result<R> {
        let proxy = self.proxy_of::<T>()?;
        // A callback or finaliser may release the userdata while `body` runs.
        let _keep_alive = proxy.handle()?;
        // SAFETY: the address is that of a `T`, which the handle keeps alive.
        Ok(body(unsafe { proxy.address.cast().as_ref() }))
    }
}

impl FromLua<'_> for Handle {
    fn from_lua(value: Value) -> Result<Self> {
        value.proxy().ok_or_else(|| value.type_error(OBJECT.name))?.handle()
    }
}

impl<T: Object> FromLua<'_> for Rc<T> {
    #[inline]
    fn from_lua(value: Value) -> Result<Self> {
        let object = match value.proxy_of::<T>()?.handle()? {
            Handle::Local(_, object) => (object as Rc<dyn Any>).downcast().ok(),
            Handle::Shared(_) => None,
        };
        Ok(object.expect("a type that is read as an Rc is pushed as one"))
    }
}

impl<T: Object + Send + Sync> FromLua<'_> for Arc<T> {
    #[inline]
    fn from_lua(value: Value) -> Result<Self> {
        let object = match value.proxy_of::<T>()?.handle()? {
            Handle::Shared(object) => (object.1 as Arc<dyn Any + Send + Sync>).downcast().ok(),
            Handle::Local(..) => None,
        };
        Ok(object.expect("a type that is read as an Arc is pushed as one"))
    }
}

/// The bytes of any `Data` object.
impl FromLua<'_> for Buffer {
    fn from_lua(value: Value) -> Result<Self> {
        let handle = value.proxy().map(Proxy::handle).transpose()?;
        handle.and_then(|handle| handle.object().buffer().cloned()).ok_or_else(|| value.type_error("Data"))
    }
}

impl<T: Object> IntoLua for Rc<T> {
    fn push(self, call: &Call) -> Result<c_int> {
        Handle::local(self).push(call)
    }
}

impl<T: Object + Send + Sync> IntoLua for Arc<T> {
    fn push(self, call: &Call) -> Result<c_int> {
        Handle::Shared(SharedObject::new(self)).push(call)
    }
}

impl IntoLua for Handle {
    fn push(self, call: &Call) -> Result<c_int> {
        let (state, address) = (call.state, self.address());
        if identity::push_known(call, address.addr().get()) {
            return Ok(1);
        }
        let (class, native_size, store) = (self.class(), self.object().native_size(), self.object().store());
        let rust_type = (self.object() as &dyn Any).type_id();
        // SAFETY: pushes one value on a running state.
        let proxy = unsafe { ffi::lua_newuserdata(state, size_of::<Proxy>()) }.cast::<Proxy>();
        call.scope(|call| {
            let (index, metatable) = (call.top(), class.metatable(call)?);
            // SAFETY: Lua aligns userdata to 8 bytes, and the proxy is written before its metatable, whose `__gc` drops the
            // handle, is set.
            unsafe {
                ffi::lua_pushvalue(state, index);
                let place = identity::remember_top(call, address.addr().get());
                proxy.write(Proxy { mark: &OBJECT, class, rust_type, address, place, handle: Cell::new(Some(self)) });
                metatable.push(call)?;
                ffi::lua_setmetatable(state, index);
            }
            Value { call, index, argument: 0 }.attach(store)
        })?;
        memory::note_growth(native_size);
        advance_collector(call);
        Ok(1)
    }
}

const _: () = assert!(align_of::<Proxy>() <= 8);

/// Makes Lua's collector work as if native memory had been allocated on its heap. Doing so for each
/// new object is often enough, since a game that drops objects also makes them.
fn advance_collector(call: &Call) {
    const LUA_GCISRUNNING: c_int = 9;
    // SAFETY: LuaJIT does not propagate errors out of finalisers, so a step does not raise.
    memory::report_growth(|bytes| unsafe {
        ffi::lua_gc(call.state, LUA_GCISRUNNING, 0) != 0
            && ffi::lua_gc(call.state, ffi::LUA_GCSTEP, (bytes >> 10).min(1 << 20) as c_int) != 0
    });
}

/// The object in the contents of one of our userdata, if it is a live `T`.
///
/// # Safety
/// `userdata` must be such contents, and no Lua code may run during `'a`.
#[inline(always)]
pub(super) unsafe fn object_in<'a, T: Object>(userdata: *mut ()) -> Option<&'a T> {
    // SAFETY: the caller vouches for the proxy. Its address is that of a `T`, which only Lua code could release.
    unsafe {
        let proxy = &*userdata.cast::<Proxy>();
        (proxy.rust_type == TypeId::of::<T>() && proxy.is_alive()).then(|| proxy.address.cast().as_ref())
    }
}

/// Like [`object_in`], if no other handle has it.
///
/// # Safety
/// As for that. There must also be no `Weak` of it, and nothing else may borrow it through this userdata.
#[inline(always)]
pub(super) unsafe fn sole_object_in<'a, T: Object>(userdata: *mut ()) -> Option<&'a mut T> {
    // SAFETY: the caller vouches for the proxy. Only through a handle could another thread get one.
    unsafe {
        let proxy = &*userdata.cast::<Proxy>();
        let handle = (*proxy.handle.as_ptr()).as_ref().filter(|_| proxy.rust_type == TypeId::of::<T>())?;
        handle.sole_address().map(|address| &mut *address.cast())
    }
}
