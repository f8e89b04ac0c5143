//! The breakpoints that the editor has set. They are checked here, so that it gets its answer whatever the game is doing.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context as _, Result};
use serde_json::{Value, json};

use crate::compat::for_luajit;
use crate::context::{Context, Id};
use crate::host::fs;
use crate::script::{Chunk, Function, State, Table};
use crate::tools::languages::has_extension;
use crate::version::Api;

#[derive(Default)]
pub struct Breakpoints {
    /// By the editor's path.
    files: BTreeMap<String, Vec<Value>>,
    last_id: u64,
}

impl Breakpoints {
    /// Replaces those of one file, and returns what has become of each. The editor counts lines from `first_line`.
    pub fn set(&mut self, request: &Value, first_line: u64) -> Result<Vec<Value>> {
        let path = request["source"]["path"].as_str().context("Breakpoints need a file on the disk")?;
        let bare_lines = || request["lines"].as_array().into_iter().flatten().map(|line| json!({ "line": line }));
        let asked = request["breakpoints"].as_array().cloned().unwrap_or_else(|| bare_lines().collect());
        let line =
            |breakpoint: &Value| Some(u64::from(u32::try_from(breakpoint["line"].as_u64()?).ok()?) + 1 - first_line);
        let lines = asked.iter().map(line).collect::<Option<Vec<_>>>().context("A breakpoint needs a line number")?;
        let places = statements_at(path.as_ref(), &lines).map_err(|error| format!("{error:#}"));
        let (mut kept, mut answers) = (Vec::new(), Vec::new());
        for (index, mut breakpoint) in asked.into_iter().enumerate() {
            self.last_id += 1;
            let place = match &places {
                Ok(Some(places)) => places[index].ok_or_else(|| "No statement follows this line".into()),
                Ok(None) => Ok(lines[index]),
                Err(problem) => Err(problem.clone()),
            };
            let count = hit_count(&breakpoint);
            let mut answer = match count.as_ref().and(place.as_ref()) {
                Ok(line) => json!({ "verified": true, "line": line + first_line - 1 }),
                Err(problem) => json!({ "verified": false, "message": problem }),
            };
            (answer["id"], answer["source"]) = (self.last_id.into(), request["source"].clone());
            answers.push(answer);
            // A file with a mistake may be mended before the game loads it.
            if let Ok(count) = count {
                (breakpoint["id"], breakpoint["hitCondition"]) = (self.last_id.into(), count.into());
                breakpoint["line"] = place.unwrap_or(lines[index]).into();
                breakpoint["isPlaced"] = matches!(places, Ok(Some(_))).into();
                kept.push(breakpoint);
            }
        }
        self.files.insert(path.into(), kept);
        Ok(answers)
    }

    /// As `lua/tools/debugger/breakpoints.lua` takes them.
    pub fn for_game(&self) -> Vec<Value> {
        let file = |(path, breakpoints): (&String, _)| {
            let key = fs::resolved(path.as_ref());
            json!({ "path": path, "key": key.to_string_lossy(), "breakpoints": breakpoints })
        };
        self.files.iter().map(file).collect()
    }
}

/// The hit from which on it stops.
fn hit_count(breakpoint: &Value) -> Result<u32, String> {
    let text = breakpoint["hitCondition"].as_str().unwrap_or_default().trim_start_matches(">=").trim();
    if text.is_empty() { Ok(1) } else { text.parse().map_err(|_| format!("The hit count '{text}' is not a number")) }
}

/// The line at which each breakpoint will stop. `None` for another language, which only the game can compile.
fn statements_at(path: &Path, lines: &[u64]) -> Result<Option<Vec<Option<u64>>>> {
    let code = fs::read(path).with_context(|| format!("Cannot read '{}'", path.display()))?;
    if !has_extension(path, &["lua"]) {
        return Ok(None);
    }
    State::new(Context::new(Id::unique()))?.enter(|call| {
        let traps = call.open_traps(call.new_function(|_| Ok(()))?)?;
        let name = format!("@{}", path.file_name().unwrap_or_default().to_string_lossy());
        // The oldest API takes the loosest syntax.
        let chunk = call.load(&for_luajit(&code, Api::V0_7), &name)?;
        let module: Table = Chunk("tools/debugger/lines.lua").load(call)?.call(())?;
        let find: Function = module.get::<Function>("ofChunk")?.call((traps, chunk.value()))?;
        lines.iter().map(|&line| find.call(line)).collect::<Result<_>>().map(Some)
    })
}
