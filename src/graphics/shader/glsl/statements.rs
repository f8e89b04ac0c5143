//! Statements that drivers take and glslang does not.

use super::lexer::Token;

/// Ends each `switch` with a `break`, since glslang wants a statement that is not empty after the last label.
pub fn with_closed_switches(tokens: Vec<Token>) -> Vec<Token> {
    let mut closed = Vec::with_capacity(tokens.len());
    // For each open brace, whether a label is directly inside it.
    let mut has_label = Vec::new();
    let mut is_after_switch = false;
    for token in tokens {
        match &*token.text {
            "switch" => is_after_switch = true,
            "{" => has_label.push(false),
            "case" | "default" if is_after_switch && let Some(last) = has_label.last_mut() => *last = true,
            "}" if has_label.pop() == Some(true) => closed.extend(["break", ";"].map(|text| token.with_text(text))),
            _ => {}
        }
        closed.push(token);
    }
    closed
}

/// Drops the global statements that say nothing: a lone semicolon, and a size for `gl_TexCoord`.
pub fn without_idle_statements(tokens: Vec<Token>) -> Vec<Token> {
    let mut kept: Vec<Token> = Vec::with_capacity(tokens.len());
    let (mut start, mut depth, mut is_function) = (0, 0, false);
    for token in tokens {
        match &*token.text {
            "{" if depth == 0 => (depth, is_function) = (1, kept.last().is_some_and(|last| last.is(")"))),
            "{" => depth += 1,
            "}" => depth -= 1,
            _ => {}
        }
        let is_end = depth == 0 && (token.is(";") || (token.is("}") && is_function));
        kept.push(token);
        if is_end {
            match &kept[start..] {
                [_] => kept.truncate(start),
                [_, kind, name, ..] if kind.is("vec4") && name.is("love_TexCoord") => kept.truncate(start),
                _ => start = kept.len(),
            }
        }
    }
    kept
}
