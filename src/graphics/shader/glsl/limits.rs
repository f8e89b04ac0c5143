//! Refuses code that would make the later compilers overflow their stack or run for long.

use std::collections::HashMap;

use anyhow::Result;

use super::condition;
use super::lexer::{MAX_NESTING, Token, error_at};

const MAX_TOKENS: usize = 100_000;
const MAX_FUNCTIONS: usize = 1000;
/// glslang writes out a comparison of two arrays element by element.
const MAX_COMPARED_ELEMENTS: i64 = 50_000;
/// How many operators may apply, each to the result of the last, in one expression.
const MAX_CHAIN: usize = 500;
/// How many tokens a struct or a constant aggregate may take with everything that it names written out.
const MAX_AGGREGATE_TOKENS: usize = 200_000;

pub fn check(tokens: &[Token]) -> Result<()> {
    if let Some(excess) = tokens.get(MAX_TOKENS) {
        return Err(error_at(excess.line, format!("the shader has more than {MAX_TOKENS} tokens")));
    }
    let is_stray = |c: char| !c.is_ascii_graphic() || "\"'`$@#\\".contains(c);
    if let Some(stray) = tokens.iter().find(|token| token.text.starts_with(is_stray)) {
        return Err(error_at(stray.line, format!("'{}' : unexpected character", stray.text.escape_debug())));
    }
    check_depth(tokens)?;
    check_comparisons(tokens)?;
    check_aggregates(tokens)
}

/// The operators inside one pair of brackets.
#[derive(Default)]
struct Chain {
    own: usize,
    longest_inner: usize,
    longest_finished: usize,
}

impl Chain {
    fn length(&self) -> usize {
        self.longest_finished.max(self.own + self.longest_inner)
    }
}

fn check_depth(tokens: &[Token]) -> Result<()> {
    let (mut outer, mut chain) = (Vec::new(), Chain::default());
    let mut functions = 0;
    for token in tokens {
        functions += usize::from(token.is("{") && outer.is_empty());
        if functions > MAX_FUNCTIONS {
            return Err(error_at(token.line, format!("there are more than {MAX_FUNCTIONS} functions and structs")));
        }
        match &*token.text {
            "(" | "[" | "{" => outer.push(std::mem::take(&mut chain)),
            ")" | "]" => {
                let inner = std::mem::replace(&mut chain, outer.pop().unwrap_or_default());
                chain.longest_inner = chain.longest_inner.max(inner.length());
            }
            "}" => {
                outer.pop();
                chain = Chain::default();
            }
            "," | ";" | ":" => chain = Chain { longest_finished: chain.length(), ..Chain::default() },
            "." => {}
            text => chain.own += usize::from(!token.is_name() && !text.contains(|c: char| c.is_ascii_digit())),
        }
        if outer.len() > MAX_NESTING {
            return Err(error_at(token.line, format!("brackets are nested more than {MAX_NESTING} deep")));
        }
        if chain.length() > MAX_CHAIN {
            return Err(error_at(token.line, format!("the expression chains more than {MAX_CHAIN} operators")));
        }
    }
    Ok(())
}

/// Sees the array sizes that are made of integers and `const int`s.
fn check_comparisons(tokens: &[Token]) -> Result<()> {
    let mut integers: HashMap<&str, i64> = HashMap::new();
    let mut lengths: HashMap<&str, i64> = HashMap::new();
    let mut compared: i64 = 0;
    for start in 0..tokens.len() {
        let evaluate = |rest: &[Token], end: &str| {
            let length = rest.iter().take(MAX_NESTING).position(|token| token.is(end))?;
            let known = |token: &Token| integers.get(&*token.text).map(|value| token.with_text(value.to_string()));
            let plain: Vec<_> = rest[..length].iter().map(|token| known(token).unwrap_or(token.clone())).collect();
            condition::evaluate(&plain)
        };
        match &tokens[start..] {
            [first, kind, name, equals, rest @ ..] if first.is("const") && kind.is("int") && equals.is("=") => {
                let value = evaluate(rest, ";");
                integers.extend(value.map(|value| (&*name.text, value)));
            }
            [name, open, rest @ ..] if name.is_name() && open.is("[") => {
                let length = lengths.entry(&name.text).or_default();
                *length = evaluate(rest, "]").unwrap_or(0).max(*length);
            }
            [name, operator, ..] if operator.is("==") || operator.is("!=") => {
                compared = compared.saturating_add(*lengths.get(&*name.text).unwrap_or(&0));
                if compared > MAX_COMPARED_ELEMENTS {
                    let message = format!("more than {MAX_COMPARED_ELEMENTS} array elements are compared");
                    return Err(error_at(name.line, message));
                }
            }
            _ => {}
        }
    }
    Ok(())
}

/// Structs made of structs, and constants of such types, can double in size with each line.
fn check_aggregates(tokens: &[Token]) -> Result<()> {
    let mut structs: HashMap<&str, usize> = HashMap::new();
    let mut constants: HashMap<&str, usize> = HashMap::new();
    let mut rest = tokens;
    while let Some(first) = rest.split_off_first() {
        let mut size = 0;
        if first.is("struct") {
            let body = take_until(&mut rest, "}");
            for members in body.split(|token| token.is(";")) {
                let member = members.iter().filter_map(|token| structs.get(&*token.text)).max().unwrap_or(&1);
                size += member * members.split(|token| token.is(",")).count();
            }
            structs.extend(body.first().filter(|name| name.is_name()).map(|name| (&*name.text, size)));
        } else if first.is("const") && rest.iter().take(2).any(|token| structs.contains_key(&*token.text)) {
            let declaration = take_until(&mut rest, ";");
            for declarator in declaration.split_inclusive(|token| token.is("=")).collect::<Vec<_>>().windows(2) {
                size = size.max(written_size(declarator[1], &constants).min(MAX_AGGREGATE_TOKENS + 1));
                constants.extend(declared_name(declarator[0]).map(|name| (name, size)));
            }
        }
        if size > MAX_AGGREGATE_TOKENS {
            return Err(error_at(first.line, format!("'{}' : has more than {MAX_AGGREGATE_TOKENS} parts", first.text)));
        }
    }
    Ok(())
}

fn take_until<'a>(tokens: &mut &'a [Token], end: &str) -> &'a [Token] {
    let taken;
    (taken, *tokens) = tokens.split_at(tokens.iter().position(|token| token.is(end)).unwrap_or(tokens.len()));
    taken
}

/// A constant that is only indexed, or has a member taken, counts as one token.
fn written_size(value: &[Token], constants: &HashMap<&str, usize>) -> usize {
    let whole = value.windows(2).filter(|pair| !pair[1].is("[") && !pair[1].is("."));
    whole.map(|pair| constants.get(&*pair[0].text).unwrap_or(&1)).sum()
}

/// The last name outside square brackets.
fn declared_name(before_value: &[Token]) -> Option<&str> {
    let mut open = 0;
    let name = before_value.iter().rev().find(|token| {
        open += i32::from(token.is("]")) - i32::from(token.is("["));
        open == 0 && token.is_name()
    });
    name.map(|name| &*name.text)
}
