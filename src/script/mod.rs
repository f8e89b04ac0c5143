//! The Lua state and a safe binding layer over its raw C API.
//!
//! A binding is a plain function from a [`Call`] to a `Result`. It reads arguments with
//! [`FromLua`] and its result is pushed with [`IntoLua`]. An `Err` reaches Lua as a string that
//! starts with the caller's file and line.
//!
//! Nothing here raises a Lua error while Rust values are alive: tables are accessed raw, Lua is
//! called through `lua_pcall`, and only the trampoline in `function` raises, after the binding has
//! returned.

mod call;
mod embedded;
mod error;
mod from_lua;
mod function;
mod into_lua;
mod loan;
mod metatable;
mod module;
mod native_stack;
mod object;
mod peek;
mod reference;
mod sampler;
mod state;
mod store;
mod table;

pub use call::{Call, Kind, Slot, Value};
pub use embedded::{Chunk, provide_lua};
pub use from_lua::{FromLua, FromLuaMany};
pub use function::{Function, Pushed};
pub use into_lua::{Bytes, Fallible, IntoLua, Many, Nil, Pointer};
pub use loan::Recipe;
pub use module::{FfiLength, FfiNumber, FfiText, Module, guard_ffi};
pub use object::{Class, FfiObject, Handle, OBJECT, Object, SharedObject};
pub use reference::Reference;
pub use sampler::{Activity, Sampler, StackFrame};
pub use state::State;
pub use store::Store;
pub use table::{Pairs, Table};
