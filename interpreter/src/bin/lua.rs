//! Runs a Lua file on the interpreter: `lua [--pausing] FILE [ARGUMENT...]`.
//!
//! With `--pausing`, the state pauses at every jump and call, and collects some garbage in each pause.

use std::ffi::{CStr, CString};
use std::num::NonZeroU32;
use std::process::ExitCode;

use lua_interpreter::{Outcome, Preemption, proceed, resume};
use mlua_sys as ffi;

/// `LUA_GCISRUNNING`, which `mlua_sys` lacks.
const IS_COLLECTING: i32 = 9;
const ALWAYS: Preemption = Preemption { should_pause: || true, interval: NonZeroU32::MIN };

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1).peekable();
    let preemption = if arguments.next_if_eq("--pausing").is_some() { ALWAYS } else { Preemption::NEVER };
    let arguments = Vec::from_iter(arguments.map(|argument| CString::new(argument).expect("it came from C")));
    let Some((file, arguments)) = arguments.split_first() else {
        eprintln!("usage: lua [--pausing] FILE [ARGUMENT...]");
        return ExitCode::FAILURE;
    };
    // SAFETY: the state is open until the end, and the registry keeps the spare thread alive.
    unsafe {
        let state = ffi::luaL_newstate();
        ffi::luaL_openlibs(state);
        let spare = ffi::lua_newthread(state);
        ffi::luaL_ref(state, ffi::LUA_REGISTRYINDEX);
        let mut outcome = match ffi::luaL_loadfile(state, file.as_ptr()) {
            ffi::LUA_OK => {
                arguments.iter().for_each(|argument| _ = ffi::lua_pushstring(state, argument.as_ptr()));
                resume(state, arguments.len() as i32, preemption)
            }
            status => Outcome::Failed(status),
        };
        let mut pauses = 0u64;
        while outcome == Outcome::Paused {
            pauses += 1;
            if pauses.is_multiple_of(16) && ffi::lua_gc(spare, IS_COLLECTING, 0) != 0 {
                ffi::lua_gc(spare, ffi::LUA_GCSTEP, 0);
            }
            outcome = proceed(state, preemption);
        }
        if outcome != Outcome::Returned {
            let message = ffi::lua_tostring(state, -1);
            eprintln!("{outcome:?}: {:?}", (!message.is_null()).then(|| CStr::from_ptr(message)));
            return ExitCode::FAILURE;
        }
        ffi::lua_close(state);
    }
    ExitCode::SUCCESS
}
