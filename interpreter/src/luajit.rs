//! The functions of LuaJIT's C that the interpreter calls.
//!
//! They are safe under the rules of [`crate::memory`], once the thread's base and the frame's position are saved. Any of
//! them that takes a thread may raise.

use std::ffi::c_int;
use std::ptr::NonNull;

use crate::memory::{Function, Global, Instruction, Object, Pc, Slot, Str, Table, Thread, Value};

/// What a comparison gives: 0, 1, or the base of a metamethod's frame.
#[repr(C)]
#[derive(Clone, Copy)]
pub union Verdict {
    truth: usize,
    base: Slot,
}

unsafe extern "C-unwind" {
    /// Without a result, a metamethod is to be called, and its base is the thread's top.
    pub safe fn lj_meta_tget(thread: Thread, object: *const Value, key: *const Value) -> Option<Slot>;
    pub safe fn lj_meta_tset(thread: Thread, object: *const Value, key: *const Value) -> Option<Slot>;
    /// Gives the base of a metamethod's frame, if one is to be called.
    pub safe fn lj_meta_arith(thread: Thread, result: Slot, left: Slot, right: Slot, op: u32) -> Option<Slot>;
    pub safe fn lj_meta_cat(thread: Thread, last: Slot, others: c_int) -> Option<Slot>;
    pub safe fn lj_meta_len(thread: Thread, object: Slot) -> Slot;
    pub safe fn lj_meta_bitop(thread: Thread, result: Slot, left: Slot, right: Slot, op: u32);
    pub safe fn lj_meta_istype(thread: Thread, register: u32, kind: u32);
    pub safe fn lj_meta_call(thread: Thread, function: Slot, top: Slot);
    pub safe fn lj_meta_for(thread: Thread, first: Slot);
    safe fn lj_meta_comp(thread: Thread, left: Slot, right: Slot, op: c_int) -> usize;
    safe fn lj_meta_equal(thread: Thread, left: Object, right: Object, is_negated: c_int) -> usize;
    safe fn lj_meta_equal_cd(thread: Thread, instruction: Instruction) -> usize;

    pub safe fn lj_tab_new(thread: Thread, list_length: u32, hash_bits: u32) -> Table;
    pub safe fn lj_tab_dup(thread: Thread, template: Table) -> Table;
    pub safe fn lj_tab_reasize(thread: Thread, table: Table, list_length: u32);
    pub safe fn lj_tab_getinth(table: Table, key: i32) -> Option<Slot>;
    pub safe fn lj_tab_setinth(thread: Thread, table: Table, key: i32) -> Slot;
    pub safe fn lj_tab_next(table: Table, key: Slot, entry: Slot) -> c_int;
    pub safe fn lj_tab_len(table: Table) -> u32;

    pub safe fn lj_vm_new_reference(thread: Thread, address: *mut u8, type_id: u32) -> Object;
    pub safe fn lj_func_newL_gc(thread: Thread, prototype: Object, parent: Function) -> Function;
    pub safe fn lj_func_closeuv(thread: Thread, lowest: Slot);
    pub safe fn lj_gc_step(thread: Thread) -> c_int;
    pub safe fn lj_gc_step_fixtop(thread: Thread);
    pub safe fn lj_gc_barrieruv(global: Global, slot: Slot);
    pub safe fn lj_state_growstack(thread: Thread, count: u32);
    pub safe fn lj_err_throw(thread: Thread, status: c_int) -> !;
    pub safe fn lj_err_stkov(thread: Thread) -> !;
    pub safe fn lj_ffh_coroutine_wrap_err(thread: Thread, coroutine: Thread) -> !;

    pub safe fn lj_dispatch_ins(thread: Thread, after: Pc);
    pub safe fn lj_dispatch_call(thread: Thread, after: Pc) -> usize;
    #[cfg(not(target_os = "emscripten"))]
    pub safe fn lj_dispatch_profile(thread: Thread, after: Pc);

    fn lj_str_new(thread: Thread, bytes: *const u8, length: usize) -> Str;
    safe fn lj_buf_tmp(thread: Thread, length: u32) -> *mut u8;
}

impl Verdict {
    pub fn of_order(thread: Thread, left: Slot, right: Slot, op: u8) -> Self {
        Self { truth: lj_meta_comp(thread, left, right, op.into()) }
    }

    pub fn of_objects(thread: Thread, left: Object, right: Object, is_negated: bool) -> Self {
        Self { truth: lj_meta_equal(thread, left, right, is_negated.into()) }
    }

    pub fn of_cdata(thread: Thread, instruction: Instruction) -> Self {
        Self { truth: lj_meta_equal_cd(thread, instruction) }
    }

    /// Whether to jump, unless a metamethod has to say.
    pub fn jumps(self) -> Result<bool, Slot> {
        // SAFETY: any bits are a number, and those above 1 are a slot.
        unsafe { if self.truth <= 1 { Ok(self.truth == 1) } else { Err(self.base) } }
    }
}

#[inline(always)]
pub fn new_string(thread: Thread, bytes: &[u8]) -> Str {
    // SAFETY: the pointer and the length are those of a slice.
    unsafe { lj_str_new(thread, bytes.as_ptr(), bytes.len()) }
}

/// A changed copy of a string.
pub fn edit_string(thread: Thread, string: Str, edit: fn(&mut [u8])) -> Str {
    let (buffer, bytes) = (NonNull::new(lj_buf_tmp(thread, string.length())), string.bytes());
    // SAFETY: the state's scratch buffer is now that long, and nothing else uses it until the string is made.
    let copy = unsafe {
        let buffer = buffer.unwrap_or(NonNull::dangling()).as_ptr();
        buffer.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
        std::slice::from_raw_parts_mut(buffer, bytes.len())
    };
    edit(copy);
    new_string(thread, copy)
}

/// Calls a C function, whose frame is the thread's innermost.
#[inline(always)]
pub fn call_native(thread: Thread, function: mlua_sys::lua_CFunction) -> c_int {
    // SAFETY: it gets the running thread, as a `lua_CFunction` expects.
    unsafe { function(thread.as_ptr()) }
}
