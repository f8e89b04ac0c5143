//! The integer expressions of `#if`.

use super::lexer::{MAX_NESTING, Token};

/// The loosest come first.
const PRECEDENCE: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];

/// Macros must be expanded already: any name that is left counts as 0.
pub fn evaluate(mut tokens: &[Token]) -> Option<i64> {
    binary(&mut tokens, 0, 0).filter(|_| tokens.is_empty())
}

fn binary(tokens: &mut &[Token], level: usize, depth: usize) -> Option<i64> {
    let Some(operators) = PRECEDENCE.get(level) else { return unary(tokens, depth) };
    let mut left = binary(tokens, level + 1, depth)?;
    while let Some(operator) = tokens.first().filter(|next| operators.contains(&&*next.text)) {
        tokens.split_off_first();
        let right = binary(tokens, level + 1, depth)?;
        left = match &*operator.text {
            "||" => (left != 0 || right != 0).into(),
            "&&" => (left != 0 && right != 0).into(),
            "|" => left | right,
            "^" => left ^ right,
            "&" => left & right,
            "==" => (left == right).into(),
            "!=" => (left != right).into(),
            "<" => (left < right).into(),
            ">" => (left > right).into(),
            "<=" => (left <= right).into(),
            ">=" => (left >= right).into(),
            "<<" => left.wrapping_shl(right as u32),
            ">>" => left.wrapping_shr(right as u32),
            "+" => left.wrapping_add(right),
            "-" => left.wrapping_sub(right),
            "*" => left.wrapping_mul(right),
            // `N != 0 && 8 / N > 1` is valid when N is 0, so a division by zero is no error.
            "/" => left.checked_div(right).unwrap_or(0),
            _ => left.checked_rem(right).unwrap_or(0),
        };
    }
    Some(left)
}

fn unary(tokens: &mut &[Token], depth: usize) -> Option<i64> {
    let token = tokens.split_off_first().filter(|_| depth <= MAX_NESTING)?;
    match &*token.text {
        "(" => binary(tokens, 0, depth + 1).filter(|_| tokens.split_off_first().is_some_and(|close| close.is(")"))),
        "+" => unary(tokens, depth + 1),
        "-" => unary(tokens, depth + 1).map(i64::wrapping_neg),
        "~" => unary(tokens, depth + 1).map(|value| !value),
        "!" => unary(tokens, depth + 1).map(|value| (value == 0).into()),
        _ if token.is_name() => Some(0),
        _ => token.integer(),
    }
}
