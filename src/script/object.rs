//! Engine objects as Lua userdata.
//!
//! As in LÖVE, an object has one userdata in each state, and a class's metatable holds its
//! methods, is its own `__index`, and is in the registry under the class's name.

use std::any::{Any, TypeId};
use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result};
use mlua::ffi;

use super::{Call, FromLua, IntoLua, Kind, Nil, Pointer, Recipe, Store, Table, Value, loan, peek, reference};
use crate::buffer::Buffer;
use crate::memory;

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

    /// The bytes of a `Data` object.
    fn buffer(&self) -> Option<&Buffer> {
        None
    }

    /// Memory held outside Lua's heap. Making the object advances the collector by as much.
    /// What it takes later goes to [`memory::note_growth`].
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

/// A strong reference to an object of any type.
#[derive(Clone)]
pub enum Handle {
    Local(&'static Class, Rc<dyn Object>),
    Shared(SharedObject),
}

/// An object of any type that may go to another thread.
#[derive(Clone)]
pub struct SharedObject(&'static Class, Arc<dyn Object + Send + Sync>);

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

    pub(super) fn address(&self) -> NonNull<()> {
        NonNull::from(self.object()).cast()
    }
}

/// The contents of our userdata.
#[repr(C)]
struct Proxy {
    /// Tells our userdata from other libraries'.
    mark: *const Class,
    class: &'static Class,
    rust_type: TypeId,
    address: NonNull<()>,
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
}

/// The registry key of the weak table from an object's address to its userdata.
pub(super) const PROXIES: &CStr = c"runtime.objects";

pub(super) fn proxies(call: &Call) -> Result<Table<'_>> {
    call.registry()?.get(super::Bytes(PROXIES.to_bytes()))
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
        drop(this(call)?.handle.take());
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
    let proxy = this(call)?;
    let Some(handle) = proxy.handle.take() else { return Ok(false) };
    proxies(call)?.set(Pointer(proxy.address.addr().get()), Nil)?;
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
    loan::end_loans();
    reference::free_dropped(call);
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

impl<'a> Value<'a> {
    /// The contents of a userdata, and their size.
    #[inline(always)]
    fn userdata(self) -> Option<(*const (), usize)> {
        let (state, index) = (self.call.state, self.index);
        // SAFETY: the value is on the stack, and neither function raises for a userdata.
        unsafe {
            if peek::IS_POSSIBLE {
                return self.peek()?.userdata();
            }
            (self.kind() == Kind::Userdata)
                .then(|| (ffi::lua_touserdata(state, index) as _, ffi::lua_objlen(state, index)))
        }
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
            Handle::Shared(SharedObject(_, object)) => (object as Arc<dyn Any + Send + Sync>).downcast().ok(),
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
        // SAFETY: `State::new` made the table of proxies, and raw access to it does not raise.
        // Either one value is left on the stack, or the table is.
        unsafe {
            ffi::lua_getfield(state, ffi::LUA_REGISTRYINDEX, PROXIES.as_ptr());
            if ffi::lua_rawgetp(state, -1, address.as_ptr().cast()) == ffi::LUA_TUSERDATA {
                ffi::lua_remove(state, -2);
                return Ok(1);
            }
            ffi::lua_pop(state, 1);
        }
        let (class, native_size, store) = (self.class(), self.object().native_size(), self.object().store());
        let rust_type = (self.object() as &dyn Any).type_id();
        call.scope(|call| {
            let proxies = call.top();
            class.metatable(call)?.push(call)?;
            // SAFETY: Lua aligns userdata to 8 bytes, and the proxy is written before its
            // metatable, whose `__gc` drops the handle, is set. It then takes the table's slot.
            unsafe {
                let proxy = ffi::lua_newuserdata(state, size_of::<Proxy>()).cast::<Proxy>();
                proxy.write(Proxy { mark: &OBJECT, class, rust_type, address, handle: Cell::new(Some(self)) });
                ffi::lua_insert(state, -2);
                ffi::lua_setmetatable(state, -2);
                // mlua's `lua_rawsetp` raises when the stack is nearly full.
                ffi::lua_pushlightuserdata(state, address.as_ptr().cast());
                ffi::lua_pushvalue(state, -2);
                ffi::lua_rawset(state, proxies);
                ffi::lua_replace(state, proxies);
            }
            Value { call, index: proxies, argument: 0 }.attach(store)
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
    let Some(bytes) = memory::take_growth() else { return };
    // SAFETY: LuaJIT does not propagate errors out of finalisers, so a step does not raise.
    unsafe {
        if ffi::lua_gc(call.state, LUA_GCISRUNNING, 0) != 0 {
            ffi::lua_gc(call.state, ffi::LUA_GCSTEP, (bytes >> 10).min(1 << 20) as c_int);
        }
    }
}

/// An object as the `void *` parameter of a function that Lua calls through the FFI. The Lua
/// wrapper passes nil, or a userdata whose metatable it has found to be one of ours.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct FfiObject<'a>(Option<&'a Proxy>);

impl<'a> FfiObject<'a> {
    #[inline]
    pub fn is_nil(self) -> bool {
        self.0.is_none()
    }

    /// The object, if it is a live `T`.
    #[inline]
    pub fn get<T: Object>(self) -> Option<&'a T> {
        let proxy = self.0.filter(|proxy| proxy.rust_type == TypeId::of::<T>() && proxy.is_alive())?;
        // SAFETY: the address is that of a live `T`, and no Lua code runs during an FFI call.
        Some(unsafe { proxy.address.cast().as_ref() })
    }
}
