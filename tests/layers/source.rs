//! What the crate's modules name, read from their tokens.

use std::collections::BTreeMap;
use std::path::Path;

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};

/// A path's segments.
pub type Name = Vec<String>;

#[derive(Default)]
pub struct Module {
    /// Every path in it, as written.
    pub paths: Vec<Name>,
    /// Every word inside a `cfg` of any kind.
    pub conditions: Vec<String>,
    /// What each `use` brings in, with its name here.
    imports: Vec<(String, Name)>,
    defined: Vec<String>,
}

/// Each module by its path from the crate's root. Tests are left out.
pub struct Source(pub BTreeMap<Name, Module>);

impl Source {
    pub fn read(root: &Path) -> Self {
        Self::parse(&|name| {
            let stem = root.join(if name.is_empty() { "lib".into() } else { name.join("/") });
            std::fs::read_to_string(stem.with_extension("rs")).or(std::fs::read_to_string(stem.join("mod.rs"))).unwrap()
        })
    }

    pub fn parse(text_of: &dyn Fn(&[String]) -> String) -> Self {
        let (mut modules, mut waiting) = (BTreeMap::new(), vec![(Name::new(), None)]);
        while let Some((name, inline)) = waiting.pop() {
            let (mut module, mut children) = (Module::default(), Vec::new());
            module.scan(inline.unwrap_or_else(|| text_of(&name).parse().unwrap()), false, &mut children);
            waiting.extend(children.into_iter().map(|(child, body)| ([&name[..], &[child]].concat(), body)));
            modules.insert(name, module);
        }
        Self(modules)
    }

    /// The module that defines what `path` means in the module `from`, through any re-export. `None` outside the crate.
    pub fn home_of(&self, from: &[String], path: &[String]) -> Option<Name> {
        let Some((first, rest)) = path.split_first() else { return Some(from.into()) };
        let (module, child) = (&self.0[from], [from, std::slice::from_ref(first)].concat());
        let through = |import: &Name| self.home_of(from, &[import, rest].concat());
        match first.as_str() {
            "crate" => self.home_of(&[], rest),
            "super" => self.home_of(&from[..from.len() - 1], rest),
            "self" => self.home_of(from, rest),
            _ if self.0.contains_key(&child) => self.home_of(&child, rest),
            _ if module.defined.contains(first) || first == "*" => Some(from.into()),
            _ => match module.imports.iter().find(|(name, import)| name == first && import[0] != *first) {
                // What a module passes on from another crate counts as its own.
                Some((_, import)) => through(import).or(Some(from.into())),
                None => {
                    let is_module = |name: &String| {
                        name == "crate" || self.0.contains_key(&[from, std::slice::from_ref(name)].concat())
                    };
                    let mut globs = module.imports.iter().filter(|(name, import)| name == "*" && is_module(&import[0]));
                    globs.find_map(|(_, glob)| self.home_of(from, &[&glob[..glob.len() - 1], path].concat()))
                }
            },
        }
    }
}

const DEFINERS: &[&str] = &["const", "enum", "fn", "static", "struct", "trait", "type"];

impl Module {
    fn scan(&mut self, tokens: TokenStream, in_cfg: bool, children: &mut Vec<(String, Option<TokenStream>)>) {
        let tokens = Vec::from_iter(tokens);
        let mut rest = &tokens[..];
        let mut is_cfg = false;
        while let [first, after @ ..] = rest {
            rest = match first {
                TokenTree::Group(group) if is_test_only(group) => {
                    &after[after.iter().position(ends_item).map_or(after.len(), |end| end + 1)..]
                }
                TokenTree::Group(group) => {
                    self.scan(group.stream(), in_cfg || std::mem::take(&mut is_cfg), children);
                    after
                }
                // The path of `pub(in path)` is no import.
                TokenTree::Ident(word) if word == "pub" && matches!(after[0], TokenTree::Group(_)) => &after[1..],
                TokenTree::Ident(word) if word == "mod" => {
                    let body = if let TokenTree::Group(body) = &after[1] { Some(body.stream()) } else { None };
                    children.push((after[0].to_string(), body));
                    &after[2..]
                }
                TokenTree::Ident(word) if word == "use" && matches!(after[0], TokenTree::Ident(_)) => {
                    let (imports, after) = paths(after);
                    self.paths.extend(imports.iter().map(|(_, path)| path.clone()));
                    self.imports.extend(imports);
                    after
                }
                TokenTree::Ident(word) => {
                    let word = word.to_string();
                    is_cfg = word.starts_with("cfg");
                    self.defined.extend(after.first().filter(|_| DEFINERS.contains(&&*word)).map(ToString::to_string));
                    self.conditions.extend(in_cfg.then_some(word));
                    let (found, after) = paths(rest);
                    self.paths.extend(found.into_iter().map(|(_, path)| path).filter(|path| path.len() > 1));
                    after
                }
                _ => after,
            };
        }
    }
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(found) if found.as_char() == mark)
}

fn is_test_only(group: &Group) -> bool {
    group.delimiter() == Delimiter::Bracket && group.to_string().replace(' ', "") == "[cfg(test)]"
}

fn ends_item(token: &TokenTree) -> bool {
    is_mark(token, ';') || matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// The paths of the tree that `tokens` start with, such as `a::{b, c::d as e}`, each with its last name, and what follows.
fn paths(tokens: &[TokenTree]) -> (Vec<(String, Name)>, &[TokenTree]) {
    match tokens {
        [TokenTree::Ident(first), one, two, rest @ ..] if is_mark(one, ':') && is_mark(two, ':') => {
            let (tails, rest) = paths(rest);
            let join = |(name, tail): (String, Name)| {
                (if name == "self" { first.to_string() } else { name }, [vec![first.to_string()], tail].concat())
            };
            (tails.into_iter().map(join).collect(), rest)
        }
        [TokenTree::Ident(last), TokenTree::Ident(word), TokenTree::Ident(alias), rest @ ..] if word == "as" => {
            (vec![(alias.to_string(), vec![last.to_string()])], rest)
        }
        [TokenTree::Group(group), rest @ ..] if group.delimiter() == Delimiter::Brace => {
            let inner = Vec::from_iter(group.stream());
            (
                inner
                    .split(|token| is_mark(token, ','))
                    .filter(|tree| !tree.is_empty())
                    .flat_map(|tree| paths(tree).0)
                    .collect(),
                rest,
            )
        }
        [last, rest @ ..] if matches!(last, TokenTree::Ident(_)) || is_mark(last, '*') => {
            (vec![(last.to_string(), vec![last.to_string()])], rest)
        }
        // As before `<` in `size_of::<T>`.
        _ => (vec![Default::default()], tokens),
    }
}
