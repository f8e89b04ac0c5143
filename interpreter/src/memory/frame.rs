//! C frames: the records by which LuaJIT finds message handlers, lines, and the place where an error ends.
//!
//! LuaJIT keeps each on the native stack. Here only an *entry* does, which is a call from C into Lua. A resumed thread
//! has its frame inside itself, and `require` has one in a userdata, so both outlast a pause.

use std::cell::Cell;
use std::mem::offset_of;
use std::ops::Deref;

use mlua_sys::lua_CFunction;

use super::{Link, Pc, Thread, reference};
use crate::Pause;
use crate::facts::{offset, size, state};

#[repr(C)]
pub struct FrameData {
    /// The number of values that the last call or `...` gave, plus 1. Only hooks read it here.
    pub multiple: Cell<u32>,
    /// How many coroutines are resuming each other, down to this frame.
    pub nesting: u16,
    /// Whether only Lua frames lie between here and an entry that can pause.
    pub is_pausable: bool,
    pub request: Cell<Option<Pause>>,
    /// The number of results that the caller wants plus 1, or 0 for all.
    pub wanted: Cell<i32>,
    handler: Cell<i32>,
    thread: u64,
    pc: Cell<u64>,
    /// The thread's `frame_link` before this frame.
    pub previous: usize,
    /// The frame of the entry that runs this one.
    pub entry: Frame,
    /// The thread that waits in `coroutine.resume` for this one.
    pub resumer: Option<Thread>,
    /// What takes the results in place of a C caller.
    pub continuation: Option<lua_CFunction>,
    pub paused: Cell<Option<Paused>>,
}

const _: () = assert!(
    offset_of!(FrameData, multiple) == offset::FRAME_MULTIPLE
        && offset_of!(FrameData, wanted) == offset::FRAME_WANTED
        && offset_of!(FrameData, handler) == offset::FRAME_HANDLER
        && offset_of!(FrameData, thread) == offset::FRAME_THREAD
        && offset_of!(FrameData, pc) == offset::FRAME_PC
        && offset_of!(FrameData, previous) == offset::FRAME_PREVIOUS
        && size_of::<FrameData>() <= size::OWN_FRAME
);

/// Where a paused entry goes on.
#[derive(Clone, Copy)]
pub struct Paused {
    pub thread: Thread,
    pub resumption: Resumption,
}

#[derive(Clone, Copy)]
pub enum Resumption {
    /// The line hook compares each instruction with the one saved before.
    Execute {
        pc: Pc,
        saved_before: Link,
    },
    Return {
        count: u32,
    },
    CallAgain,
}

#[repr(transparent)]
#[derive(Clone, Copy, PartialEq)]
pub struct Frame(pub(super) *const FrameData);

impl Deref for Frame {
    type Target = FrameData;

    #[inline(always)]
    fn deref(&self) -> &FrameData {
        // SAFETY: a frame lives while its thread links to it, and C changes only what is in a cell.
        unsafe { &*self.0 }
    }
}

impl FrameData {
    #[inline(always)]
    fn new(thread: Thread, entry: Frame) -> Self {
        Self {
            multiple: Cell::new(0),
            nesting: 0,
            is_pausable: false,
            request: Cell::new(None),
            wanted: Cell::new(0),
            handler: Cell::new(0),
            thread: reference(thread.0),
            // LuaJIT takes this to mean that no instruction has run.
            pc: Cell::new(reference(thread.0)),
            previous: thread.frame_link(),
            entry,
            resumer: None,
            continuation: None,
            paused: Cell::new(None),
        }
    }

    /// For an entry, whose frame will be at `place`.
    #[inline(always)]
    pub fn of_entry(thread: Thread, place: Frame, wanted: i32, handler: i32, is_pausable: bool) -> Self {
        Self { wanted: Cell::new(wanted), handler: Cell::new(handler), is_pausable, ..Self::new(thread, place) }
    }

    /// For a coroutine that Lua resumes.
    #[inline(always)]
    pub fn of_coroutine(thread: Thread, resumer: Thread) -> Self {
        let outer = resumer.frame();
        let (nesting, is_pausable) = (outer.nesting + 1, outer.is_pausable);
        Self { nesting, is_pausable, resumer: Some(resumer), ..Self::new(thread, outer.entry) }
    }

    /// For a call whose results go to `continuation`.
    pub fn of_continuation(thread: Thread, wanted: i32, continuation: lua_CFunction) -> Self {
        let outer = thread.frame();
        let (nesting, is_pausable, continuation) = (outer.nesting, outer.is_pausable, Some(continuation));
        Self { nesting, is_pausable, wanted: Cell::new(wanted), continuation, ..Self::new(thread, outer.entry) }
    }

    pub fn thread(&self) -> Thread {
        super::read(std::ptr::NonNull::from(&self.thread).cast(), 0)
    }

    /// Tells errors and the debug library where the innermost function is.
    #[inline(always)]
    pub fn save(&self, position: impl Into<Link>) {
        self.pc.set(position.into().0 as u64);
    }

    pub fn saved(&self) -> Link {
        Link(self.pc.get() as usize)
    }
}

impl Frame {
    /// # Safety
    /// The place must be valid for writes, and stay so for as long as a thread links to it.
    #[inline(always)]
    pub unsafe fn at(place: *mut FrameData) -> Self {
        Self(place)
    }

    /// Fills the frame, and makes it the innermost of its thread.
    #[inline(always)]
    pub fn push(self, data: FrameData) {
        let thread = data.thread();
        // SAFETY: the place is valid for writes (see `at`), and is not in use.
        unsafe { self.0.cast_mut().write(data) };
        let flag = if self == thread.own_frame() { state::CAN_YIELD } else { 0 };
        thread.set_frame_link(self.0.expose_provenance() | flag);
    }
}
