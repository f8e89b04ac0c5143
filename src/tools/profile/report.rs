//! A profile's samples, as a table for the terminal and as a file for speedscope.

use std::collections::BTreeSet;
use std::fmt::Write as _;
use std::io::Write;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde_json::json;

use crate::tools::output::PROFILE_START;

/// How many functions the summary lists.
const HOTTEST: usize = 15;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Function {
    pub name: String,
    /// The file and line of one of the game's.
    pub place: Option<(String, i32)>,
}

#[derive(Default)]
pub struct Samples {
    functions: Numbered<Function>,
    /// Each lists its functions from the outermost in.
    stacks: Numbered<Vec<usize>>,
    /// Each stack in turn, with its milliseconds.
    timeline: Vec<(usize, f64)>,
}

/// Distinct items, numbered in the order they came.
struct Numbered<T> {
    items: Vec<T>,
    numbers: FxHashMap<T, usize>,
}

impl<T> Default for Numbered<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: FxHashMap::default() }
    }
}

impl<T: Clone + Eq + std::hash::Hash> Numbered<T> {
    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

impl Samples {
    pub fn function(&mut self, function: Function) -> usize {
        self.functions.number(function)
    }

    pub fn add(&mut self, stack: Vec<usize>, milliseconds: f64) {
        let stack = self.stacks.number(stack);
        match self.timeline.last_mut() {
            Some((last, time)) if *last == stack => *time += milliseconds,
            _ => self.timeline.push((stack, milliseconds)),
        }
    }

    fn duration(&self) -> f64 {
        self.timeline.iter().fold(0.0, |sum, (_, time)| sum + time)
    }

    /// For each function: the time in its own code, and that with what it calls.
    fn times(&self) -> Vec<[f64; 2]> {
        let mut by_stack = vec![0.0; self.stacks.items.len()];
        self.timeline.iter().for_each(|&(stack, time)| by_stack[stack] += time);
        let mut times = vec![[0.0; 2]; self.functions.items.len()];
        for (stack, time) in self.stacks.items.iter().zip(by_stack) {
            stack.last().into_iter().for_each(|&innermost| times[innermost][0] += time);
            // A function that calls itself counts once.
            BTreeSet::from_iter(stack).into_iter().for_each(|&function| times[function][1] += time);
        }
        times
    }

    pub fn summary(&self) -> String {
        let duration = self.duration();
        let mut rows: Vec<_> =
            self.functions.items.iter().zip(self.times()).filter(|(_, [own, _])| *own > 0.0).collect();
        rows.sort_by(|(_, [left, _]), (_, [right, _])| right.total_cmp(left));
        let mut text = format!("The hottest functions in {:.2} s:\n   self   total  function\n", duration / 1000.0);
        for (Function { name, place }, times) in rows.into_iter().take(HOTTEST) {
            let [own, total] = times.map(|time| time / duration * 100.0);
            let place = place.as_ref().map(|(file, line)| format!("  {file}:{line}")).unwrap_or_default();
            writeln!(text, "{own:6.1}% {total:6.1}%  {name}{place}").expect("a String takes any text");
        }
        text
    }

    /// Written piece by piece, since a long profile is too large to build as one value.
    pub fn write_speedscope(&self, output: &mut impl Write) -> Result<()> {
        let frames = self.functions.items.iter().map(|Function { name, place }| match place {
            Some((file, line)) => json!({ "name": name, "file": file, "line": line }),
            None => json!({ "name": name }),
        });
        write!(output, r#"{PROFILE_START},"shared":{{"frames":"#)?;
        serde_json::to_writer(&mut *output, &Vec::from_iter(frames))?;
        write!(output, r#"}},"profiles":[{{"type":"sampled","name":"main thread","unit":"milliseconds","#)?;
        write!(output, r#""startValue":0,"endValue":{:.3},"samples":"#, self.duration())?;
        let stacks = self.timeline.iter().map(|&(stack, _)| &self.stacks.items[stack]);
        serde_json::to_writer(&mut *output, &Vec::from_iter(stacks))?;
        write!(output, r#","weights":"#)?;
        let weights = self.timeline.iter().map(|(_, time)| (time * 1000.0).round() / 1000.0);
        serde_json::to_writer(&mut *output, &Vec::from_iter(weights))?;
        Ok(writeln!(output, "}}]}}")?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_counts_as_self_for_the_innermost_and_once_for_each_caller() {
        let mut samples = Samples::default();
        let update = samples.function(Function { name: "update".into(), place: Some(("main.lua".into(), 3)) });
        let draw = samples.function(Function { name: "love.graphics.draw".into(), place: None });
        samples.add(vec![update, update], 100.0);
        samples.add(vec![update, draw], 200.0);
        samples.add(vec![update, draw], 100.0);
        let rows = "  75.0%   75.0%  love.graphics.draw\n  25.0%  100.0%  update  main.lua:3\n";
        assert_eq!(samples.summary(), format!("The hottest functions in 0.40 s:\n   self   total  function\n{rows}"));
    }
}
