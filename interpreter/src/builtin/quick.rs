//! The built-in functions that call nothing, so that the inner loop can run them.

use super::Arguments;
use crate::facts::{builtin, tag};
use crate::memory::{Function, Slot, Thread, Value};
use crate::number::{exact_integer, to_bits, truncate};

/// Returns the number of results, which begin in the place of the function. Declining changes nothing.
#[inline(always)]
pub fn call(thread: Thread, function: Function, base: Slot, count: usize) -> Option<usize> {
    let arguments = Arguments { base, count };
    let first = arguments.get(0)?;
    let bits = |index| arguments.number(index).map(to_bits);
    match function.id() {
        builtin::ASSERT => first.is_truthy().then(|| {
            (base - 2).copy_from(base, count);
            count
        }),
        builtin::TYPE => arguments.give(function.value(first.tag())),
        builtin::PAIRS => iterate(function, arguments, Value::NIL),
        builtin::IPAIRS => iterate(function, arguments, 0.into()),
        builtin::GETMETATABLE => arguments.give(visible_metatable(thread, first)),
        builtin::SETMETATABLE => {
            let table = first.table().filter(|table| table.metatable().is_none())?;
            table.set_metatable(arguments.get(1)?.table()?, thread.global());
            arguments.give(table)
        }
        builtin::RAWGET if count >= 2 => arguments.give(first.table()?.entry(base + 1).map_or(Value::NIL, Slot::get)),
        builtin::SELECT => select(arguments, first),
        builtin::TONUMBER if count == 1 => arguments.give(first.number()?),
        builtin::TOSTRING => arguments.give(first.string()?),

        builtin::MATH_ABS => arguments.give(first.number()?.abs()),
        builtin::MATH_FLOOR => arguments.give(first.number()?.floor()),
        builtin::MATH_CEIL => arguments.give(first.number()?.ceil()),
        builtin::MATH_SQRT => arguments.give(first.number()?.sqrt()),
        // With a NaN or two zeros, the later argument wins.
        builtin::MATH_MIN => fold(arguments, |number| number, |least, next| if least < next { least } else { next }),
        builtin::MATH_MAX => fold(arguments, |number| number, |most, next| if most > next { most } else { next }),

        builtin::BIT_TOBIT => arguments.give(bits(0)?),
        builtin::BIT_BNOT => arguments.give(!bits(0)?),
        builtin::BIT_BSWAP => arguments.give(bits(0)?.swap_bytes()),
        builtin::BIT_LSHIFT => arguments.give(bits(0)?.wrapping_shl(bits(1)? as u32)),
        builtin::BIT_RSHIFT => arguments.give((bits(0)? as u32).wrapping_shr(bits(1)? as u32) as i32),
        builtin::BIT_ARSHIFT => arguments.give(bits(0)?.wrapping_shr(bits(1)? as u32)),
        builtin::BIT_ROL => arguments.give(bits(0)?.rotate_left(bits(1)? as u32)),
        builtin::BIT_ROR => arguments.give(bits(0)?.rotate_right(bits(1)? as u32)),
        builtin::BIT_BAND => fold(arguments, to_bits, |all, next| all & next),
        builtin::BIT_BOR => fold(arguments, to_bits, |any, next| any | next),
        builtin::BIT_BXOR => fold(arguments, to_bits, |odd, next| odd ^ next),

        builtin::STRING_BYTE if count <= 2 => {
            let position = if count == 1 { 1 } else { truncate(arguments.number(1)?) };
            arguments.give(i32::from(*first.string()?.bytes().get((position as usize).wrapping_sub(1))?))
        }
        builtin::TABLE_INSERT if count == 2 => {
            let table = first.table()?;
            table.listed(table.length()? + 1)?.set((base + 1).get());
            table.touch(|| thread.global());
            Some(0)
        }
        _ => None,
    }
}

/// The iterator of `ipairs`, for the table and the index from `arguments` on. Returns the number of results.
#[inline(always)]
pub fn next_listed(arguments: Slot, results: Slot) -> Option<usize> {
    let (table, index) = (arguments.get().table()?, exact_integer((arguments + 1).float())?.wrapping_add(1));
    let value = match table.listed(index as u32) {
        Some(entry) => entry.get(),
        None => (table.mask() == 0).then_some(Value::NIL)?,
    };
    if value.is_nil() {
        return Some(0);
    }
    results.set(index);
    (results + 1).set(value);
    Some(2)
}

#[inline(always)]
fn iterate(function: Function, arguments: Arguments, start: Value) -> Option<usize> {
    arguments.give_two(function.value(0), arguments.get(0).filter(|value| value.is(tag::TABLE))?);
    arguments.base.set(start);
    Some(3)
}

#[inline(always)]
fn visible_metatable(thread: Thread, value: Value) -> Value {
    let Some(metatable) = thread.global().metatable_of(value) else { return Value::NIL };
    let shown = metatable.field(thread.global().metatable_name()).map(Slot::get);
    shown.filter(|shown| !shown.is_nil()).unwrap_or(metatable.into())
}

#[inline(always)]
fn select(arguments: Arguments, selector: Value) -> Option<usize> {
    if let Some(string) = selector.string() {
        return if string.bytes().first() == Some(&b'#') { arguments.give(arguments.count as i32 - 1) } else { None };
    }
    let first = usize::try_from(truncate(selector.number()?)).ok().filter(|&first| first != 0)?;
    let count = arguments.count.checked_sub(first)?;
    (arguments.base - 2).copy_from(arguments.base + first, count);
    Some(count)
}

#[inline(always)]
fn fold<T: Into<Value>>(arguments: Arguments, convert: impl Fn(f64) -> T, join: impl Fn(T, T) -> T) -> Option<usize> {
    let mut result = convert(arguments.number(0)?);
    for index in 1..arguments.count {
        result = join(result, convert(arguments.number(index)?));
    }
    arguments.give(result)
}
