//! The functions of Lua's libraries that LuaJIT has only in assembly, and a few others that are worth a short cut.
//!
//! Each takes only arguments of the right types. It declines the others for LuaJIT's C, which coerces them or raises.

pub mod quick;

use std::ffi::c_int;

use crate::facts::{builtin, flag, link, tag};
use crate::frames::shift_up;
use crate::luajit;
use crate::machine::{Machine, Results, Step};
use crate::memory::{Function, Link, Slot, Str, Thread, Value};
use crate::number::truncate;

unsafe extern "C" {
    safe fn frexp(number: f64, exponent: &mut c_int) -> f64;
    safe fn ldexp(number: f64, exponent: c_int) -> f64;
}

/// The arguments of a call, whose results replace its function and link.
#[derive(Clone, Copy)]
struct Arguments {
    base: Slot,
    count: usize,
}

impl Arguments {
    #[inline(always)]
    fn get(self, index: usize) -> Option<Value> {
        (index < self.count).then(|| (self.base + index).get())
    }

    #[inline(always)]
    fn number(self, index: usize) -> Option<f64> {
        self.get(index)?.number()
    }

    /// Returns the number of results.
    #[inline(always)]
    fn give(self, result: impl Into<Value>) -> Option<usize> {
        (self.base - 2).set(result);
        Some(1)
    }

    #[inline(always)]
    fn give_two(self, first: impl Into<Value>, second: impl Into<Value>) -> Option<usize> {
        (self.base - 2).set(first);
        (self.base - 1).set(second);
        Some(2)
    }
}

impl Machine {
    /// The function's frame is the thread's innermost.
    #[inline(always)]
    pub fn call_builtin(&mut self, function: Function) -> Option<Step> {
        if function.id() <= builtin::C {
            return None;
        }
        let (thread, link) = (self.thread, self.thread.base().link());
        let arguments = Arguments { base: thread.base(), count: thread.count() };
        let count = match function.id() {
            builtin::PCALL => return arguments.get(0).map(|_| self.call_protected(0)),
            builtin::XPCALL => return arguments.get(1)?.is(tag::FUNCTION).then(|| self.call_protected(1)),
            builtin::COROUTINE_RESUME => return self.resume(arguments.get(0)?.thread()?, arguments.base + 1),
            builtin::COROUTINE_WRAP_AUX => return self.resume(function.value(0).thread()?, arguments.base),
            builtin::COROUTINE_YIELD => return self.yield_arguments(),
            builtin::NEXT => next(arguments),
            builtin::IPAIRS_AUX => next_index(arguments),
            builtin::MATH_LOG10..=builtin::MATH_LDEXP => mathematics(function.id(), arguments),
            builtin::STRING_CHAR..=builtin::STRING_SUB | builtin::STRING_REVERSE..=builtin::STRING_UPPER => {
                new_string(thread, function.id())
            }
            _ => quick::call(thread, function, arguments.base, arguments.count),
        }?;
        Some(Step::Return(Results { link, first: thread.base() - 2, count }))
    }

    /// LuaJIT looks for the handler of `xpcall` in its first slot.
    #[inline(always)]
    fn call_protected(&mut self, handlers: usize) -> Step {
        let thread = self.thread;
        thread.reserve(1);
        let (base, count) = (thread.base(), thread.count() - 1 - handlers);
        let (function, callee) = (base.get(), base + handlers + 2);
        base.set((base + handlers).get());
        (base + handlers).set(function);
        shift_up(callee - 1, count);
        let kind = if thread.global().hooks() & flag::IN_HOOK == 0 { link::PCALL } else { link::PCALL_IN_HOOK };
        self.call(callee, count, Link::new(kind, callee, base))
    }
}

fn next(arguments: Arguments) -> Option<usize> {
    let table = arguments.get(0)?.table()?;
    arguments.base.clear(arguments.count..2);
    match luajit::lj_tab_next(table, arguments.base + 1, arguments.base - 2) {
        0 => arguments.give(Value::NIL),
        found => (found > 0).then_some(2),
    }
}

/// The iterator of `ipairs`.
fn next_index(arguments: Arguments) -> Option<usize> {
    let (table, index) = (arguments.get(0)?.table()?, truncate(arguments.number(1)?).wrapping_add(1));
    let entry = table.listed(index as u32).or_else(|| luajit::lj_tab_getinth(table, index));
    entry.map(Slot::get).filter(|value| !value.is_nil()).map_or(Some(0), |value| arguments.give_two(index, value))
}

#[inline(always)]
fn mathematics(id: u8, arguments: Arguments) -> Option<usize> {
    let number = arguments.number(0)?;
    arguments.give(match id {
        builtin::MATH_LOG if arguments.count == 1 => number.ln(),
        builtin::MATH_LOG10 => number.log10(),
        builtin::MATH_EXP => number.exp(),
        builtin::MATH_SIN => number.sin(),
        builtin::MATH_COS => number.cos(),
        builtin::MATH_TAN => number.tan(),
        builtin::MATH_ASIN => number.asin(),
        builtin::MATH_ACOS => number.acos(),
        builtin::MATH_ATAN => number.atan(),
        builtin::MATH_SINH => number.sinh(),
        builtin::MATH_COSH => number.cosh(),
        builtin::MATH_TANH => number.tanh(),
        builtin::MATH_ATAN2 => number.atan2(arguments.number(1)?),
        builtin::MATH_POW => number.powf(arguments.number(1)?),
        builtin::MATH_FMOD => number % arguments.number(1)?,
        builtin::MATH_LDEXP => match arguments.number(1)? {
            exponent if exponent.is_finite() => ldexp(number, exponent as c_int),
            exponent => number * exponent.exp2(),
        },
        builtin::MATH_FREXP => {
            let mut exponent = 0;
            return arguments.give_two(frexp(number, &mut exponent), exponent);
        }
        builtin::MATH_MODF => {
            let fraction = if number.is_infinite() { 0.0 } else { number.fract() };
            return arguments.give_two(number.trunc(), fraction.copysign(number));
        }
        _ => return None,
    })
}

#[inline(always)]
fn new_string(thread: Thread, id: u8) -> Option<usize> {
    if thread.global().wants_collection() {
        luajit::lj_gc_step(thread);
    }
    let arguments = Arguments { base: thread.base(), count: thread.count() };
    let string = || arguments.get(0)?.string();
    arguments.give(match id {
        builtin::STRING_CHAR if arguments.count == 1 => {
            luajit::new_string(thread, &[u8::try_from(truncate(arguments.number(0)?)).ok()?])
        }
        builtin::STRING_SUB => luajit::new_string(thread, substring(string()?, arguments)?),
        builtin::STRING_REVERSE => luajit::edit_string(thread, string()?, <[u8]>::reverse),
        builtin::STRING_LOWER => luajit::edit_string(thread, string()?, <[u8]>::make_ascii_lowercase),
        builtin::STRING_UPPER => luajit::edit_string(thread, string()?, <[u8]>::make_ascii_uppercase),
        _ => return None,
    })
}

#[inline(always)]
fn substring<'a>(string: Str, arguments: Arguments) -> Option<&'a [u8]> {
    let length = string.length() as i32;
    let position = |number: f64| match truncate(number) {
        from_end @ ..0 => from_end + length + 1,
        from_start => from_start,
    };
    let first = position(arguments.number(1)?).max(1);
    let last = if arguments.count > 2 { position(arguments.number(2)?).clamp(0, length) } else { length };
    Some(string.bytes().get(first as usize - 1..last as usize).unwrap_or_default())
}
