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
mod crash_trace;
mod embedded;
mod error;
mod fast;
mod from_lua;
mod function;
mod identity;
mod into_lua;
mod kind;
mod layout;
mod loan;
mod module;
mod native_stack;
mod object;
#[cfg(feature = "tools")]
mod order;
mod pause;
mod peek;
mod proxy;
mod reference;
mod sampler;
mod state;
mod store;
mod table;
#[cfg(feature = "tools")]
mod traps;

pub use call::{Call, Slot, Value};
pub use embedded::{Chunk, provide_lua};
pub use fast::{AndNil, CType, Fast, Itself, Listed, OneOf, Or, OrSame, Skippable, Unwatched};
pub use from_lua::{FromLua, FromLuaMany};
pub use function::{Function, Pushed};
pub use into_lua::{Bytes, Fallible, IntoLua, Many, Nil, Pointer};
pub use kind::Kind;
pub use module::Module;
pub use object::{Class, Handle, Object, Recipe, SharedObject, Store};
#[cfg(feature = "tools")]
pub use order::make_order_repeat;
pub use pause::{Step, states_take_turns};
pub use proxy::OBJECT;
pub use reference::Reference;
pub use sampler::{Activity, Sampler, StackFrame};
pub use state::State;
pub use table::{Pairs, Table};
