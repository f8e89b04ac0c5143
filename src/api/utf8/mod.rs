//! `utf8`, as in Lua 5.3. It accepts surrogates, which Rust's strings do not.

use anyhow::{Context, Result, ensure};

use crate::buffer::to_size;
use crate::script::{Bytes, Call, Many, Module, Nil, Pushed, Value};

const MAX_CODE: u32 = char::MAX as u32;
const INVALID: &str = "invalid UTF-8 code";

pub fn open(module: &Module) -> Result<()> {
    module.set("charpattern", Bytes(b"[%z\x01-\x7F\xC2-\xF4][\x80-\xBF]*"))?;
    module.function("char", char);
    module.function("codepoint", codepoint);
    module.function("codes", |call| {
        call.get::<&[u8]>(1)?;
        call.returns((call.new_function(next_code)?, call.arg(1), 0))
    });
    module.function("len", len);
    module.function("offset", offset);
    Ok(())
}

fn continues(text: &[u8], index: usize) -> bool {
    text.get(index).is_some_and(|byte| byte & 0xc0 == 0x80)
}

/// The code point that `text` starts with, and its length in bytes.
fn decode(text: &[u8]) -> Option<(u32, usize)> {
    let first = *text.first()?;
    let (length, smallest) = match first.leading_ones() {
        0 => return Some((first.into(), 1)),
        2 => (2, 0x80),
        3 => (3, 0x800),
        4 => (4, 0x1_0000),
        _ => return None,
    };
    let code = (1..length).try_fold(u32::from(first & (0x7f >> length)), |code, index| {
        continues(text, index).then(|| code << 6 | u32::from(text[index] & 0x3f))
    })?;
    (smallest..=MAX_CODE).contains(&code).then_some((code, length))
}

fn encode(code: u32, text: &mut Vec<u8>) {
    let (lead, continuations) = match code {
        ..0x80 => (0, 0),
        0x80..0x800 => (0xc0, 1),
        0x800..0x1_0000 => (0xe0, 2),
        _ => (0xf0, 3),
    };
    text.push(lead | (code >> (6 * continuations)) as u8);
    text.extend((0..continuations).rev().map(|index| 0x80 | ((code >> (6 * index)) as u8 & 0x3f)));
}

/// A byte position counted from 1. A negative one counts from the end, and is 0 before the start.
fn position(value: Value, default: i64, text: &[u8]) -> Result<usize> {
    let position = value.get::<Option<i64>>()?.unwrap_or(default);
    Ok(if position < 0 { (text.len() + 1).saturating_sub(to_size(position.unsigned_abs())) } else { to_size(position) })
}

fn char(call: &Call) -> Result<Bytes<Vec<u8>>> {
    let mut text = Vec::new();
    for value in call.rest(1) {
        let code: i64 = value.get()?;
        value.check((0..=MAX_CODE.into()).contains(&code), "value out of range")?;
        encode(code as u32, &mut text);
    }
    Ok(Bytes(text))
}

fn codepoint(call: &Call) -> Result<Many<Vec<u32>>> {
    let text = call.get(1)?;
    let first = position(call.arg(2), 1, text)?;
    let last = position(call.arg(3), first as i64, text)?;
    call.arg(2).check(first >= 1, "out of range")?;
    call.arg(3).check(last <= text.len(), "out of range")?;
    let (mut codes, mut index) = (Vec::new(), first - 1);
    while index < last {
        let (code, length) = decode(&text[index..]).context(INVALID)?;
        codes.push(code);
        index += length;
    }
    Ok(Many(codes))
}

fn next_code(call: &Call) -> Result<Pushed> {
    let text: &[u8] = call.get(1)?;
    let mut index = to_size(call.get::<i64>(2).unwrap_or(0).max(0));
    while index > 0 && continues(text, index) {
        index += 1;
    }
    if index >= text.len() {
        return call.returns(());
    }
    let (code, _) = decode(&text[index..]).filter(|(_, length)| !continues(text, index + length)).context(INVALID)?;
    call.returns((index + 1, code))
}

fn len(call: &Call) -> Result<Pushed> {
    let text = call.get(1)?;
    let (first, last) = (position(call.arg(2), 1, text)?, position(call.arg(3), -1, text)?);
    call.arg(2).check((1..=text.len() + 1).contains(&first), "initial position out of string")?;
    call.arg(3).check(last <= text.len(), "final position out of string")?;
    let (mut count, mut index) = (0usize, first - 1);
    while index < last {
        let Some((_, length)) = decode(&text[index..]) else { return call.returns((Nil, index + 1)) };
        count += 1;
        index += length;
    }
    call.returns(count)
}

fn offset(call: &Call) -> Result<Option<usize>> {
    let (text, count): (&[u8], i64) = call.many(1)?;
    let from = position(call.arg(3), if count >= 0 { 1 } else { text.len() as i64 + 1 }, text)?;
    call.arg(3).check((1..=text.len() + 1).contains(&from), "position out of range")?;
    let index = from - 1;
    ensure!(count == 0 || !continues(text, index), "initial position is a continuation byte");
    let is_start = |&index: &usize| index == 0 || !continues(text, index);
    let found = match count {
        0 => (0..=index).rfind(is_start),
        1.. => (index..=text.len()).filter(is_start).nth(to_size(count) - 1),
        _ => (0..index).filter(is_start).nth_back(to_size(count.unsigned_abs()) - 1),
    };
    Ok(found.map(|index| index + 1))
}
