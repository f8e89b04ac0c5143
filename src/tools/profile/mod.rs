//! The `--profile` option: collects samples of the Lua stack, and reports them when the game ends.

mod report;

use std::cell::RefCell;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;

use super::output::{Format, Output};
use super::play_outputs::{failure, output};
use crate::api::filesystem::read_file;
use crate::host::time::Instant;
use crate::script::{Activity, Sampler, StackFrame, Table};
use crate::services::{self, Service};
use report::{Function, Samples};

struct Profile {
    output: Output,
    samples: Samples,
    /// The function at each line of each chunk. The runtime's own Lua has none, unless it is named.
    functions: FxHashMap<Vec<u8>, FxHashMap<i32, Option<usize>>>,
    sampler: Option<Sampler>,
    last_sample: Instant,
}

// It goes on across restarts.
thread_local!(static PROFILE: RefCell<Option<Profile>> = const { RefCell::new(None) });

/// Stops the sampler at the end of a run, before the Lua state closes.
struct Sampling;

impl Service for Sampling {
    fn start() -> Result<Self> {
        Ok(Self)
    }

    fn stop(&self) {
        with_profile(|profile| profile.sampler = None);
    }
}

fn with_profile<R>(body: impl FnOnce(&mut Profile) -> R) -> Option<R> {
    PROFILE.with_borrow_mut(|profile| profile.as_mut().map(body))
}

pub fn start(native: Table, path: &Path) -> Result<()> {
    let output = output(path, Format::Profile)?;
    PROFILE.with_borrow_mut(|profile| {
        let (samples, functions, last_sample) = (Samples::default(), FxHashMap::default(), Instant::now());
        profile.get_or_insert(Profile { output, samples, functions, sampler: None, last_sample });
    });
    native.function("nameFunction", |call| {
        let (source, line, name): (&[u8], i32, String) = call.many(1)?;
        with_profile(|profile| profile.name(source, line, name));
        Ok(())
    });
    native.function("startSampling", |call| {
        services::shared::<Sampling>()?;
        let sampler = call.start_sampling(|frames, activity| {
            with_profile(|profile| profile.add(frames, activity));
        })?;
        with_profile(|profile| (profile.sampler, profile.last_sample) = (Some(sampler), Instant::now()));
        Ok(())
    });
    native.set("profile", true)
}

/// Writes the file and prints the hottest functions, if there is a profile.
pub fn finish() -> Result<()> {
    let Some(Profile { output, samples, sampler, .. }) = PROFILE.take() else { return Ok(()) };
    drop(sampler);
    eprint!("{}", samples.summary());
    let written = output.write(|file| {
        let mut file = BufWriter::new(file);
        samples.write_speedscope(&mut file)?;
        Ok(file.flush()?)
    });
    written.with_context(|| failure(output.path(), Format::Profile))?;
    eprintln!("Wrote {}. Open it in speedscope.", output.path().display());
    Ok(())
}

impl Profile {
    fn name(&mut self, source: &[u8], line: i32, name: String) {
        let index = self.samples.function(Function { name, place: None });
        self.functions.entry(source.into()).or_default().insert(line, Some(index));
    }

    /// A sample stands for all the time since the last one, since a long call into the engine gives only one.
    fn add(&mut self, frames: &[StackFrame], activity: Activity) {
        if self.sampler.is_none() {
            return;
        }
        let elapsed = std::mem::replace(&mut self.last_sample, Instant::now()).elapsed();
        let mut stack: Vec<_> = frames.iter().rev().filter_map(|frame| self.function_of(frame)).collect();
        let innermost = match activity {
            Activity::Collecting => Some("(garbage collector)"),
            Activity::Compiling => Some("(JIT compiler)"),
            Activity::Running => stack.is_empty().then_some("(main loop)"),
        };
        stack.extend(innermost.map(|name| self.samples.function(Function { name: name.into(), place: None })));
        self.samples.add(stack, elapsed.as_secs_f64() * 1000.0);
    }

    fn function_of(&mut self, frame: &StackFrame) -> Option<usize> {
        if let Some(&known) = self.functions.get(frame.source).and_then(|lines| lines.get(&frame.line)) {
            return known;
        }
        let index = describe(frame).map(|function| self.samples.function(function));
        self.functions.entry(frame.source.into()).or_default().insert(frame.line, index);
        index
    }
}

fn describe(frame: &StackFrame) -> Option<Function> {
    let file = match frame.source {
        source if source.starts_with(b"=[runtime ") => return None,
        [b'@' | b'=', name @ ..] => String::from_utf8_lossy(name).into_owned(),
        _ => "(loaded string)".into(),
    };
    let written = || {
        let code = read_file(&file).ok()?.buffer;
        let code = code.read();
        name_in(&String::from_utf8_lossy(code.split(|&byte| byte == b'\n').nth(frame.line as usize - 1)?))
    };
    let name = match frame.line {
        0 => Some("(top of the file)".into()),
        _ => written().or(frame.name.map(|name| String::from_utf8_lossy(name).into_owned())),
    };
    Some(Function { name: name.unwrap_or("(anonymous)".into()), place: Some((file, frame.line.max(1))) })
}

/// The name in `function NAME(` or `NAME = function(`. It says more than the caller's name for the
/// function, which is `update` for every class.
fn name_in(line: &str) -> Option<String> {
    let is_outside = |character: char| !(character.is_alphanumeric() || "_.:".contains(character));
    let (at, keyword) = line.match_indices("function").find(|&(at, keyword)| {
        !line[..at].ends_with(|last| !is_outside(last)) && line[at + keyword.len()..].starts_with(is_outside)
    })?;
    let declared = line[at + keyword.len()..].trim_start().split(is_outside).next().filter(|name| !name.is_empty());
    let assigned = || line[..at].trim_end().strip_suffix('=')?.trim_end().rsplit(is_outside).next();
    declared.or_else(assigned).filter(|name| !name.is_empty()).map(Into::into)
}

#[cfg(test)]
mod tests {
    use super::name_in;

    #[test]
    fn a_function_is_named_as_its_line_names_it() {
        for (line, name) in [
            ("function Player:update(dt)", Some("Player:update")),
            ("  local function step (a)\r", Some("step")),
            ("my_function.functions = function() end", Some("my_function.functions")),
            ("  { draw=function(self)", Some("draw")),
            ("table.sort(list, function(a, b)", None),
            ("list[1] = function()", None),
        ] {
            assert_eq!(name_in(line).as_deref(), name, "{line}");
        }
    }
}
