//! Macro definitions and their expansion.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use anyhow::Result;

use super::lexer::{MAX_NESTING, Token, error_at, token_length};

/// How many bytes of tokens one stage may pass through macro expansion.
const MAX_EXPANDED_BYTES: usize = 2 << 20;

struct Macro {
    /// Each name with its position. Absent if the macro is used without brackets.
    parameters: Option<HashMap<Rc<str>, usize>>,
    body: Vec<Token>,
}

enum Pending {
    Token(Token),
    EndOf(Rc<str>),
}

#[derive(Default)]
pub struct Macros {
    defined: HashMap<Rc<str>, Rc<Macro>>,
    /// The names that cannot be given another meaning without `#undef`.
    settled: HashSet<Rc<str>>,
    expanding: HashSet<Rc<str>>,
    expanded_bytes: usize,
    /// Whether `defined` is an operator.
    is_in_condition: bool,
}

impl Macros {
    pub fn is_defined(&self, name: &str) -> bool {
        self.defined.contains_key(name)
    }

    pub fn undefine(&mut self, name: &str) {
        self.defined.remove(name);
    }

    pub fn allow_redefinition(&mut self) {
        self.settled.clear();
    }

    pub fn define(&mut self, name: &Token, mut body: &[Token]) -> Result<()> {
        let mut parameters = None;
        if body.first().is_some_and(|open| open.is("(") && !open.follows_space) {
            let bad_list = || error_at(name.line, format!("'{}' : bad list of macro parameters", name.text));
            let close = body.iter().position(|token| token.is(")")).ok_or_else(bad_list)?;
            let names = parameters.insert(HashMap::new());
            for parameter in body[1..close].split(|token| token.is(",")).filter(|_| close > 1) {
                match parameter {
                    [name] if name.is_name() && names.insert(name.text.clone(), names.len()).is_none() => {}
                    _ => return Err(bad_list()),
                }
            }
            body = &body[close + 1..];
        }
        let differs = |old: &Macro| {
            old.parameters != parameters || old.body.iter().map(|old| &old.text).ne(body.iter().map(|new| &new.text))
        };
        if !self.settled.insert(name.text.clone()) && self.defined.get(&name.text).is_some_and(|old| differs(old)) {
            return Err(error_at(name.line, format!("'{}' : macro redefined", name.text)));
        }
        self.defined.insert(name.text.clone(), Rc::new(Macro { parameters, body: body.to_vec() }));
        Ok(())
    }

    /// Like [`Macros::expand`], and answers each `defined`, even one that comes from a macro.
    pub fn expand_condition(&mut self, tokens: Vec<Token>) -> Result<Vec<Token>> {
        self.is_in_condition = true;
        let expanded = self.expand(tokens, 0);
        self.is_in_condition = false;
        expanded
    }

    fn answer_defined(&mut self, operator: &Token, pending: &mut Vec<Pending>) -> Result<Token> {
        let mut name = self.take(pending);
        if name.as_ref().is_some_and(|open| open.is("(")) {
            name = self.take(pending).filter(|_| self.take(pending).is_some_and(|close| close.is(")")));
        }
        let name = name.filter(Token::is_name);
        let name = name.ok_or_else(|| error_at(operator.line, "'defined' : must be followed by a macro name"))?;
        Ok(operator.with_text(if self.is_defined(&name.text) { "1" } else { "0" }))
    }

    /// Replaces every macro in `tokens`. What comes from a macro gets the line where it is used.
    pub fn expand(&mut self, tokens: Vec<Token>, depth: usize) -> Result<Vec<Token>> {
        let mut output = Vec::new();
        let mut pending: Vec<_> = tokens.into_iter().rev().map(Pending::Token).collect();
        while let Some(mut token) = self.take(&mut pending) {
            if self.is_in_condition && token.is("defined") {
                output.push(self.answer_defined(&token, &mut pending)?);
                continue;
            }
            token.is_final |= self.expanding.contains(&token.text);
            let Some(definition) = self.defined.get(&token.text).filter(|_| !token.is_final).cloned() else {
                output.push(if token.is("__LINE__") { token.with_text(token.line.to_string()) } else { token });
                continue;
            };
            if depth > MAX_NESTING {
                return Err(error_at(token.line, format!("macro calls are nested more than {MAX_NESTING} deep")));
            }
            let mut arguments = Vec::new();
            if let Some(parameters) = &definition.parameters {
                let next = self.take(&mut pending);
                if !next.as_ref().is_some_and(|next| next.is("(")) {
                    pending.extend(next.map(Pending::Token));
                    output.push(token);
                    continue;
                }
                arguments = self.take_arguments(&token, parameters.len(), &mut pending)?;
            }
            let replacement = self.substitute(&token, &definition, &arguments, depth)?;
            self.expanding.insert(token.text.clone());
            pending.push(Pending::EndOf(token.text));
            pending.extend(replacement.into_iter().rev().map(Pending::Token));
        }
        Ok(output)
    }

    fn take(&mut self, pending: &mut Vec<Pending>) -> Option<Token> {
        loop {
            match pending.pop()? {
                Pending::Token(token) => return Some(token),
                Pending::EndOf(name) => self.expanding.remove(&name),
            };
        }
    }

    fn take_arguments(&mut self, name: &Token, count: usize, pending: &mut Vec<Pending>) -> Result<Vec<Vec<Token>>> {
        let error = |message: &str| error_at(name.line, format!("'{}' : {message}", name.text));
        let (mut arguments, mut current, mut open) = (Vec::new(), Vec::new(), 0);
        loop {
            let token = self.take(pending).ok_or_else(|| error("the macro call is not closed"))?;
            self.spend(name, token.text.len())?;
            match &*token.text {
                ")" if open == 0 => break,
                "," if open == 0 => arguments.push(std::mem::take(&mut current)),
                text => {
                    open += i32::from(text == "(") - i32::from(text == ")");
                    current.push(token);
                }
            }
        }
        if count > 0 || !current.is_empty() {
            arguments.push(current);
        }
        if arguments.len() != count {
            return Err(error(&format!("the macro takes {count} arguments, but got {}", arguments.len())));
        }
        Ok(arguments)
    }

    fn substitute(&mut self, name: &Token, what: &Macro, arguments: &[Vec<Token>], depth: usize) -> Result<Vec<Token>> {
        let mut output: Vec<Token> = Vec::new();
        let mut has_left_side = false;
        for (index, token) in what.body.iter().enumerate() {
            self.spend(name, 1)?;
            if token.is("##") {
                continue;
            }
            let joins_left = index > 0 && what.body[index - 1].is("##");
            let joins_right = what.body.get(index + 1).is_some_and(|next| next.is("##"));
            let mut piece = match what.parameters.as_ref().and_then(|names| names.get(&token.text)) {
                Some(&position) => arguments[position].clone(),
                None => vec![Token { line: name.line, ..token.clone() }],
            };
            self.spend(name, piece.iter().map(|token| token.text.len()).sum())?;
            if !joins_left && !joins_right && what.parameters.as_ref().is_some_and(|all| all.contains_key(&token.text))
            {
                piece = self.expand(piece, depth + 1)?;
            }
            has_left_side &= joins_left;
            if has_left_side
                && let Some(right) = piece.first_mut()
                && let Some(left) = output.pop()
            {
                let joined = format!("{}{}", left.text, right.text);
                self.spend(name, joined.len())?;
                if token_length(&joined) != joined.len() {
                    return Err(error_at(name.line, format!("'##' : '{joined}' is not one token")));
                }
                *right = left.with_text(joined);
            }
            has_left_side |= !piece.is_empty();
            output.append(&mut piece);
        }
        Ok(output)
    }

    fn spend(&mut self, name: &Token, bytes: usize) -> Result<()> {
        self.expanded_bytes += bytes;
        if self.expanded_bytes > MAX_EXPANDED_BYTES {
            return Err(error_at(name.line, format!("macros expand to more than {MAX_EXPANDED_BYTES} bytes")));
        }
        Ok(())
    }
}
