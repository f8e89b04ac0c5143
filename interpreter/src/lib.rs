//! LuaJIT for machines that it has no assembly for, such as a browser.
//!
//! The parser, libraries, collector and FFI data are LuaJIT's own C, and this crate takes the place of its interpreter.
//! Link it, and use Lua's C API. There is no compiler, and the FFI cannot call C libraries.
//!
//! Unlike LuaJIT, it can pause a whole state: see [`resume`].

#[cfg(any(test, target_os = "emscripten"))]
mod allocator;
mod builtin;
mod call;
mod coroutine;
mod entry;
mod execute;
mod facts;
mod frames;
mod hooks;
mod luajit;
mod machine;
mod memory;
mod number;
mod pause;
mod perform;
mod returns;

pub use entry::is_lua_error;
pub use pause::{Outcome, Pause, Preemption, call_then, can_pause, is_paused, proceed, request_pause, resume};
