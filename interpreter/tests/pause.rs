//! What an embedder sees: pauses that C functions ask for, preemption, and errors that cross native frames.

use std::cell::Cell;
use std::ffi::{CStr, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use lua_interpreter::{Outcome, Pause, Preemption, can_pause, is_lua_error, is_paused, proceed, request_pause, resume};
use mlua_sys::{self as ffi, lua_State};

thread_local! {
    static MAILBOX: Cell<Option<f64>> = const { Cell::new(None) };
    static FINALIZED: Cell<bool> = const { Cell::new(false) };
}

/// Declares C functions, and lists them with their names.
macro_rules! natives {
    ($($(#[$doc:meta])* fn $name:ident($state:ident) $body:block)*) => {
        $($(#[$doc])* unsafe extern "C-unwind" fn $name($state: *mut lua_State) -> c_int {
            // SAFETY: Lua passes the running thread, with room for a few values.
            unsafe { $body }
        })*
        const NATIVES: &[(&str, ffi::lua_CFunction)] = &[$((concat!(stringify!($name), "\0"), $name)),*];
    };
}

natives! {
    /// Returns its arguments after a pause.
    fn sleep(state) {
        assert!(request_pause(state, Pause::AfterReturning));
        ffi::lua_gettop(state)
    }

    /// Waits for the mailbox, and returns its arguments and the number.
    fn demand(state) {
        ffi::lua_pushnumber(state, MAILBOX.get().unwrap_or_default());
        assert!(MAILBOX.take().is_some() || request_pause(state, Pause::AndCallAgain));
        ffi::lua_gettop(state)
    }

    fn pausable(state) {
        ffi::lua_pushboolean(state, can_pause(state).into());
        1
    }

    fn regret(state) {
        assert!(request_pause(state, Pause::AfterReturning));
        ffi::lua_error(state)
    }

    fn finalize(state) {
        FINALIZED.set(!can_pause(state));
        0
    }

    /// Runs another state up to its second pause.
    fn visit(state) {
        let other = State::new();
        let outcomes = [other.start(c"sleep() pcall(error) sleep()", Preemption::NEVER), other.proceed()];
        ffi::lua_pushboolean(state, (outcomes == [Outcome::Paused; 2] && can_pause(state)).into());
        1
    }

    /// Calls its argument as a binding would that catches panics.
    fn guarded(state) {
        if let Err(payload) = catch_unwind(AssertUnwindSafe(|| ffi::lua_call(state, 0, 0))) {
            assert!(is_lua_error(&*payload));
            resume_unwind(payload);
        }
        0
    }

    fn suspend(state) { ffi::lua_yield(state, ffi::lua_gettop(state)) }
}

struct State {
    main: *mut lua_State,
    spare: *mut lua_State,
}

impl State {
    fn new() -> Self {
        // SAFETY: the state is new, and its registry keeps the spare thread alive.
        unsafe {
            let main = ffi::luaL_newstate();
            ffi::luaL_openlibs(main);
            NATIVES.iter().for_each(|&(name, function)| ffi::lua_register(main, name.as_ptr().cast(), function));
            let spare = ffi::lua_newthread(main);
            ffi::luaL_ref(main, ffi::LUA_REGISTRYINDEX);
            Self { main, spare }
        }
    }

    fn start(&self, code: &CStr, preemption: Preemption) -> Outcome {
        // SAFETY: the state is open, and is not running.
        unsafe {
            assert_eq!(ffi::luaL_loadstring(self.main, code.as_ptr()), ffi::LUA_OK);
            resume(self.main, 0, preemption)
        }
    }

    fn proceed(&self) -> Outcome {
        // SAFETY: the state is open.
        unsafe { proceed(self.main, Preemption::NEVER) }
    }

    fn is_paused(&self) -> bool {
        // SAFETY: the state is open.
        unsafe { is_paused(self.main) }
    }

    fn run_aside(&self, code: &CStr) {
        // SAFETY: the spare thread is not running.
        unsafe {
            assert_eq!(ffi::luaL_loadstring(self.spare, code.as_ptr()), ffi::LUA_OK);
            assert_eq!(ffi::lua_pcall(self.spare, 0, 0, 0), ffi::LUA_OK);
        }
    }

    /// Proceeds to the end, with a full collection in each pause. Returns how many pauses there were.
    fn finish(&self, mut outcome: Outcome) -> usize {
        let mut pauses = 0;
        while outcome == Outcome::Paused {
            assert!(self.is_paused());
            self.run_aside(c"collectgarbage() pcall(error)");
            (outcome, pauses) = (self.proceed(), pauses + 1);
        }
        // SAFETY: after an error, its message is on top.
        assert_eq!(outcome, Outcome::Returned, "{:?}", unsafe { CStr::from_ptr(ffi::lua_tostring(self.main, -1)) });
        assert!(!self.is_paused());
        pauses
    }
}

impl Drop for State {
    fn drop(&mut self) {
        // SAFETY: the state is ours, and is not running.
        unsafe { ffi::lua_close(self.main) }
    }
}

fn pauses_of(code: &CStr) -> usize {
    let state = State::new();
    state.finish(state.start(code, Preemption::NEVER))
}

#[test]
fn a_function_pauses_inside_modules_coroutines_and_metamethods() {
    let code = c"
        function package.preload.worker()
          local object = setmetatable({}, { __index = function(_, key) return (sleep(key .. '!')) end })
          for key in coroutine.wrap(function() coroutine.yield(select(2, pcall(sleep, {}, object.x))) end) do
            assert(not pcall(function() error(sleep()) end))
            return { object.y, key }
          end
        end
        local _, worker = coroutine.resume(coroutine.create(require), 'worker')
        assert(worker[1] == 'y!' and type(worker[2]) == 'table')";
    assert_eq!(pauses_of(code), 4);
}

#[test]
fn a_waiting_function_is_called_again_with_its_arguments() {
    let state = State::new();
    let code = c"local a, b, c, d = coroutine.wrap(demand)('a', { 2 }) assert(a .. b[1] .. c == 'a27' and not d)";
    assert_eq!([state.start(code, Preemption::NEVER), state.proceed()], [Outcome::Paused; 2]);
    MAILBOX.set(Some(7.0));
    assert_eq!(state.finish(Outcome::Paused), 1);
}

#[test]
fn a_message_handler_pauses_on_the_stack_that_has_failed() {
    let code = c"
        local function handler(message) return sleep(message .. '|' .. debug.traceback()) end
        local function culprit(fail) local unused = fail() return unused end
        for _, fail in ipairs({ function() error('no') end, function() return nil + 1 end, string.rep }) do
          local ok, report = xpcall(function() culprit(fail) end, handler)
          assert(not ok and report:find('|.*culprit'), report)
        end
        assert(not xpcall(error, function() sleep() error('again') end))";
    assert_eq!(pauses_of(code), 4);
}

#[test]
fn native_frames_forbid_a_pause() {
    let code = c"
        assert(pausable() and coroutine.wrap(pausable)() and select(2, pcall(pausable)))
        assert(not select(2, xpcall(string.gsub, pausable, 'x', '.', error)))
        string.gsub('x', '.', function() assert(not pausable() and not coroutine.wrap(pausable)()) end)
        assert(dofile('tests/lua/describe.lua') and pausable())";
    assert_eq!(pauses_of(code), 0);
}

#[test]
fn an_error_cancels_the_request() {
    assert_eq!(pauses_of(c"assert(not pcall(regret, 'sorry')) math.random()"), 0);
}

#[test]
fn every_kind_of_endless_loop_gives_way() {
    for code in [
        c"while true do end",
        c"repeat until math.huge < 0",
        c"for _ = 1, math.huge do end",
        c"for _ in math.abs, 1 do end",
        c"::top:: do local t = {} if t.x then return end goto top end",
        c"::top:: do local t = {} t.f = function() return t end goto top end",
        c"local a, b = 'a', 'b' repeat until a > b",
        c"local function spin(...) return spin(...) end spin(1)",
        c"while true do pcall(error) end",
        c"debug.sethook(type, 'l') while true do end",
        c"function package.preload.spin() while true do end end coroutine.wrap(require)('spin')",
    ] {
        assert_eq!(State::new().start(code, Preemption::when(|| true)), Outcome::Paused, "{code:?}");
    }
}

#[test]
fn a_paused_state_sees_what_was_done_meanwhile() {
    let state = State::new();
    assert_eq!(state.start(c"while not stop do end", Preemption::when(|| true)), Outcome::Paused);
    state.run_aside(c"stop = true");
    assert_eq!(state.finish(Outcome::Paused), 1);
}

#[test]
fn a_paused_state_can_be_closed() {
    let state = State::new();
    let code = c"kept = newproxy(true) getmetatable(kept).__gc = finalize
        package.preload.worker = sleep coroutine.wrap(require)('worker')";
    assert_eq!(state.start(code, Preemption::NEVER), Outcome::Paused);
    drop(state);
    assert!(FINALIZED.get());
}

#[test]
fn states_pause_inside_each_other() {
    assert_eq!(pauses_of(c"assert(coroutine.wrap(visit)()) sleep()"), 1);
}

#[test]
fn yields_and_errors_reach_the_embedder() {
    let state = State::new();
    assert_eq!(state.start(c"sleep() error(suspend(sleep()))", Preemption::NEVER), Outcome::Paused);
    assert_eq!([state.proceed(), state.proceed()], [Outcome::Paused, Outcome::Yielded]);
    for _ in 0..2 {
        // SAFETY: the state is open, and is not running.
        assert_eq!(unsafe { resume(state.main, 0, Preemption::NEVER) }, Outcome::Failed(ffi::LUA_ERRRUN));
    }
}

#[test]
fn an_error_passes_a_catcher_of_panics() {
    assert_eq!(pauses_of(c"assert(select(2, pcall(guarded, function() error('boom', 0) end)) == 'boom')"), 0);
}

#[test]
fn a_hook_in_c_can_yield() {
    unsafe extern "C-unwind" fn hook(state: *mut lua_State, _: *mut ffi::lua_Debug) {
        // SAFETY: a count hook may yield.
        unsafe { ffi::lua_yield(state, 0) };
    }
    let (state, mut yields) = (State::new(), 0);
    // SAFETY: the state is open, and is resumed only after a yield.
    unsafe {
        ffi::lua_sethook(state.main, Some(hook), ffi::LUA_MASKCOUNT, 1);
        let mut outcome = state.start(c"return select('#', unpack({ 1, 2, 3 }))", Preemption::NEVER);
        while outcome == Outcome::Yielded {
            (outcome, yields) = (resume(state.main, 0, Preemption::NEVER), yields + 1);
        }
        assert_eq!((outcome, yields, ffi::lua_tonumber(state.main, -1)), (Outcome::Returned, 6, 3.0));
    }
}
