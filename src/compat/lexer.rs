//! Splits Lua code into tokens and drops its comments. Broken code gives tokens too.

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
    let mut rest = code.trim_start_matches('\u{feff}').trim_ascii_start();
    while !rest.is_empty() {
        let (token, after) = next(rest);
        tokens.extend(token);
        rest = after.trim_ascii_start();
    }
    tokens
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
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            take(Token::Number, run(|byte| byte.is_ascii_alphanumeric() || byte == b'.'))
        }
        [b'.', ..] => take(Token::Symbol, run(|byte| byte == b'.')),
        [b'=' | b'~' | b'<' | b'>', b'=', ..] => take(Token::Symbol, 2),
        [first, ..] if is_name_byte(*first) => take(Token::Name, run(is_name_byte)),
        _ => take(Token::Symbol, 1),
    }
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
