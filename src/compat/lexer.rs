//! Splits Lua code into tokens and drops its comments. Broken code gives tokens too.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// A name or a keyword.
    Name(&'a str),
    Number(&'a str),
    /// What stands between a string's quotes.
    Text(&'a str),
    Symbol(&'a str),
}

pub fn tokens(code: &str) -> Vec<Token<'_>> {
    let mut tokens = Vec::with_capacity(code.len() / 8);
    tokens.extend(placed_tokens(code).map(|(token, _)| token));
    tokens
}

/// Each token, and the bytes of `code` that spell it.
pub fn placed_tokens(code: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut rest = code.trim_start_matches('\u{feff}');
    std::iter::from_fn(move || {
        loop {
            let start = Some(rest.trim_ascii_start()).filter(|start| !start.is_empty())?;
            let token;
            (token, rest) = next(start);
            if let Some(token) = token {
                return Some((token, code.len() - start.len()..code.len() - rest.len()));
            }
        }
    })
}

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// The token that `code` starts with, unless it is a comment, and the code after it.
fn next<'a>(code: &'a str) -> (Option<Token<'a>>, &'a str) {
    let run = |belongs: fn(u8) -> bool| code.bytes().position(|byte| !belongs(byte)).unwrap_or(code.len());
    let take = |kind: fn(&'a str) -> Token<'a>, length| (Some(kind(&code[..length])), &code[length..]);
    let text = |(text, rest)| (Some(Token::Text(text)), rest);
    match code.as_bytes() {
        [b'-', b'-', ..] => {
            let end_of_line = || code.find(['\n', '\r']).map_or("", |end| &code[end..]);
            (None, long_string(&code[2..]).map_or_else(end_of_line, |(_, rest)| rest))
        }
        [b'[', ..] => long_string(code).map_or_else(|| take(Token::Symbol, 1), text),
        [b'"' | b'\'', ..] => text(quoted(code)),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => take(Token::Number, number_length(code)),
        [b'.', ..] => take(Token::Symbol, run(|byte| byte == b'.').min(3)),
        [b'=' | b'~' | b'<' | b'>', b'=', ..] | [b':', b':', ..] => take(Token::Symbol, 2),
        [first, ..] if is_name_byte(*first) => take(Token::Name, run(is_name_byte)),
        _ => take(Token::Symbol, 1),
    }
}

fn number_length(code: &str) -> usize {
    let exponent = if matches!(code.as_bytes(), [b'0', b'x' | b'X', ..]) { b'p' } else { b'e' };
    let goes_on = |pair: &[u8]| match pair[1] {
        b'+' | b'-' => pair[0].eq_ignore_ascii_case(&exponent),
        byte => byte.is_ascii_alphanumeric() || byte == b'.',
    };
    1 + code.as_bytes().windows(2).take_while(|pair| goes_on(pair)).count()
}

fn long_string(code: &str) -> Option<(&str, &str)> {
    let opened = code.strip_prefix('[')?;
    let level = &opened[..opened.len() - opened.trim_start_matches('=').len()];
    let body = opened[level.len()..].strip_prefix('[')?;
    Some(body.split_once(&format!("]{level}]")).unwrap_or((body, "")))
}

fn quoted(code: &str) -> (&str, &str) {
    let (quote, body) = (code.as_bytes()[0], &code[1..]);
    let mut is_escaped = false;
    let end = body.bytes().position(|byte| {
        let ends = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    });
    end.map_or((body, ""), |end| (&body[..end], &body[end + 1..]))
}
