//! A `lua_State`, and what all those of one state share.

use std::ffi::c_int;
use std::ptr::{self, NonNull};

use mlua_sys::lua_State;

use super::{Frame, Slot, Str, Table, Upvalue, Value, advance, handle, read};
use crate::facts::{offset, state, tag};
use crate::luajit;

handle! {
    Thread;
    get status_byte: u8 = offset::THREAD_STATUS;
    get global: Global = offset::THREAD_GLOBAL;
    get base: Slot = offset::THREAD_BASE;
    get /** Kept up only while C runs. */ top: Slot = offset::THREAD_TOP;
    get /** A few slots beyond it exist, for the call of a metamethod. */ limit: Slot = offset::THREAD_LIMIT;
    get /** The highest. */ open_upvalue: Option<Upvalue> = offset::THREAD_OPEN_UPVALUE;
    get /** The innermost C frame plus a flag, or 0 if it is not running. */ frame_link: usize = offset::THREAD_FRAME;
    set set_status_byte: u8 = offset::THREAD_STATUS;
    set set_base: Slot = offset::THREAD_BASE;
    set set_top: Slot = offset::THREAD_TOP;
    set set_frame_link: usize = offset::THREAD_FRAME;
}

impl Thread {
    /// # Safety
    /// `state` must be alive for as long as the handle is used.
    pub unsafe fn new(state: *mut lua_State) -> Self {
        Self(NonNull::new(state.cast()).expect("a Lua state is not null"))
    }

    #[inline(always)]
    pub fn as_ptr(self) -> *mut lua_State {
        self.0.as_ptr().cast()
    }

    #[inline(always)]
    pub fn status(self) -> c_int {
        self.status_byte().into()
    }

    #[inline(always)]
    pub fn set_status(self, status: c_int) {
        self.set_status_byte(status as u8);
    }

    /// How many values lie between the base and the top.
    #[inline(always)]
    pub fn count(self) -> usize {
        self.top().above(self.base())
    }

    /// The top in bytes, which stays true when the stack moves. A state that is being opened has no stack yet.
    pub fn top_offset(self) -> usize {
        read::<usize>(self.0, offset::THREAD_TOP) - read::<usize>(self.0, offset::THREAD_STACK)
    }

    /// Makes room above the top, or raises.
    #[inline(always)]
    pub fn reserve(self, count: usize) {
        if self.top() + count > self.limit() {
            luajit::lj_state_growstack(self, count as u32);
        }
    }

    /// The innermost C frame of a running thread.
    #[inline(always)]
    pub fn frame(self) -> Frame {
        Frame(ptr::with_exposed_provenance(self.frame_link() & !state::CAN_YIELD))
    }

    /// The C frame that it has while it is resumed.
    #[inline(always)]
    pub fn own_frame(self) -> Frame {
        Frame(advance(self.0, offset::THREAD_OWN_FRAME).as_ptr().cast())
    }

    /// Until then, its own frame is all zeros.
    pub fn has_been_resumed(self) -> bool {
        read::<u64>(self.0, offset::THREAD_OWN_FRAME + offset::FRAME_THREAD) != 0
    }

    #[inline(always)]
    pub fn can_yield(self) -> bool {
        self.frame_link() & state::CAN_YIELD != 0
    }
}

handle! {
    Global;
    get allocated: u64 = offset::GLOBAL_ALLOCATED;
    get threshold: u64 = offset::GLOBAL_THRESHOLD;
    get gray_again: u64 = offset::GLOBAL_GRAY_AGAIN;
    get hook_count: i32 = offset::GLOBAL_HOOK_COUNT;
    get index_name: Str = offset::GLOBAL_INDEX_NAME;
    get metatable_name: Str = offset::GLOBAL_METATABLE_NAME;
    set set_gray_again: u64 = offset::GLOBAL_GRAY_AGAIN;
    set set_hook_count: i32 = offset::GLOBAL_HOOK_COUNT;
    set set_activity: u32 = offset::GLOBAL_ACTIVITY;
}

impl Global {
    #[inline(always)]
    pub fn hooks(self) -> u8 {
        // SAFETY: the state is alive (see `memory`). A signal handler may change the byte.
        unsafe { advance(self.0, offset::GLOBAL_HOOKS).read_volatile() }
    }

    #[inline(always)]
    pub fn wants_collection(self) -> bool {
        self.allocated() >= self.threshold()
    }

    #[inline(always)]
    pub fn metatable_of(self, value: Value) -> Option<Table> {
        match value.tag() {
            tag::TABLE | tag::USERDATA => value.as_object().metatable(),
            tag => read(self.0, offset::GLOBAL_METATABLES + tag * size_of::<u64>()),
        }
    }
}
