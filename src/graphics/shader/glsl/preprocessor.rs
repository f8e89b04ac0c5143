//! GLSL's `#` directives.
//!
//! glslang has a preprocessor too, but it puts no bound on expansion, and we need to see the tokens before it does.

use std::fmt::Write;
use std::mem::take;

use anyhow::Result;

use super::lexer::{Lexer, Token, error_at};
use super::macros::Macros;
use super::{condition, extensions};

const MAX_LINE_NUMBER: i64 = 1 << 30;

/// An open `#if`.
struct Conditional {
    line: u32,
    is_active: bool,
    /// Whether no later branch can be taken.
    is_settled: bool,
    has_else: bool,
}

pub struct Preprocessor<'a> {
    macros: Macros,
    conditionals: Vec<Conditional>,
    warnings: &'a mut String,
    /// Whether an `#extension` has switched anything on.
    pub is_extended: bool,
}

impl<'a> Preprocessor<'a> {
    pub fn new(warnings: &'a mut String) -> Self {
        Self { macros: Macros::default(), conditionals: Vec::new(), warnings, is_extended: false }
    }

    /// Macros stay defined for the next run, which may define them anew.
    pub fn run(&mut self, code: &str) -> Result<Vec<Token>> {
        let mut lexer = Lexer::new(code);
        let (mut output, mut unexpanded) = (Vec::new(), Vec::new());
        while let Some(tokens) = lexer.next_line()? {
            match tokens.as_slice() {
                [hash] if hash.is("#") => {}
                [hash, name, rest @ ..] if hash.is("#") => {
                    if self.follow_conditional(name, rest)? || !self.is_active() {
                        continue;
                    }
                    output.extend(self.macros.expand(take(&mut unexpanded), 0)?);
                    self.obey(name, rest, &mut lexer)?;
                }
                _ if self.is_active() => unexpanded.extend(tokens),
                _ => {}
            }
        }
        if let Some(open) = self.conditionals.last() {
            return Err(error_at(open.line, "'#if' : missing #endif"));
        }
        output.extend(self.macros.expand(unexpanded, 0)?);
        self.macros.allow_redefinition();
        Ok(output)
    }

    fn is_active(&self) -> bool {
        self.conditionals.last().is_none_or(|open| open.is_active)
    }

    /// Returns whether the directive belongs to the `#if` family.
    fn follow_conditional(&mut self, name: &Token, rest: &[Token]) -> Result<bool> {
        let open = match &*name.text {
            "if" | "ifdef" | "ifndef" => {
                Conditional { line: name.line, is_active: false, is_settled: !self.is_active(), has_else: false }
            }
            "elif" | "else" | "endif" => {
                let open = self.conditionals.pop().filter(|open| name.is("endif") || !open.has_else);
                open.ok_or_else(|| error_at(name.line, format!("'#{}' : no #if to match", name.text)))?
            }
            _ => return Ok(false),
        };
        if !name.is("endif") {
            let is_active = !open.is_settled && self.holds(name, rest)?;
            let is_settled = open.is_settled || is_active;
            self.conditionals.push(Conditional { is_active, is_settled, has_else: name.is("else"), ..open });
        }
        Ok(true)
    }

    fn holds(&mut self, name: &Token, rest: &[Token]) -> Result<bool> {
        Ok(match &*name.text {
            "else" => true,
            "ifdef" | "ifndef" => self.macros.is_defined(&macro_name(name, rest)?.text) == name.is("ifdef"),
            _ => self.evaluate(name, rest)? != 0,
        })
    }

    fn evaluate(&mut self, directive: &Token, rest: &[Token]) -> Result<i64> {
        condition::evaluate(&self.macros.expand_condition(rest.to_vec())?)
            .ok_or_else(|| error_at(directive.line, format!("'#{}' : bad expression", directive.text)))
    }

    fn obey(&mut self, name: &Token, rest: &[Token], lexer: &mut Lexer) -> Result<()> {
        let words = || rest.iter().map(|token| &*token.text).collect::<Vec<_>>().join(" ");
        match &*name.text {
            "define" => self.macros.define(macro_name(name, rest)?, &rest[1..])?,
            "undef" => self.macros.undefine(&macro_name(name, rest)?.text),
            "line" => lexer.line = self.evaluate(name, &rest[..rest.len().min(1)])?.clamp(0, MAX_LINE_NUMBER) as u32,
            "pragma" => {}
            "extension" => self.extend(name, rest)?,
            "version" => return Err(error_at(name.line, "'#version' : use '#pragma language glsl3' instead")),
            "error" => return Err(error_at(name.line, format!("'#error' : {}", words()))),
            other => return Err(error_at(name.line, format!("'#{other}' : invalid directive"))),
        }
        Ok(())
    }

    fn extend(&mut self, directive: &Token, rest: &[Token]) -> Result<()> {
        let (line, words) = (directive.line, rest.iter().map(|token| &*token.text).collect::<Vec<_>>());
        let [name, ":", behaviour @ ("require" | "enable" | "warn" | "disable")] = words[..] else {
            return Err(error_at(line, "'#extension' : expected a name, a colon and require, enable, warn or disable"));
        };
        match behaviour {
            "disable" => {}
            _ if extensions::is_supported(name) => self.is_extended = true,
            "require" => return Err(error_at(line, format!("'#extension' : not supported: {name}"))),
            _ => writeln!(self.warnings, "Line {line}: WARNING: '#extension' : not supported: {name}")?,
        }
        Ok(())
    }
}

fn macro_name<'a>(directive: &Token, rest: &'a [Token]) -> Result<&'a Token> {
    let name = rest.first().filter(|name| name.is_name());
    name.ok_or_else(|| error_at(directive.line, format!("'#{}' : must be followed by a macro name", directive.text)))
}
