//! The results as JUnit XML, which CI services show.

use std::path::Path;

use anyhow::{Context, Result};

use super::Report;
use crate::tools::languages::stem;
use crate::tools::output::{Format, Inputs, Output, REPORT_START};

fn failure_to_write(path: &Path) -> String {
    format!("Could not write the report to {}", path.display())
}

/// Fails before any test has run if the file cannot be written.
pub fn prepare(path: &Path, source: &str) -> Result<Output> {
    Output::at(path, Format::Report, &Inputs::game(source)).with_context(|| failure_to_write(path))
}

pub fn write(output: &Output, source: &str, reports: &[Report]) -> Result<()> {
    let game = Path::new(source).file_name().unwrap_or_default().to_string_lossy();
    output.write_bytes(document(&game, reports).as_bytes()).with_context(|| failure_to_write(output.path()))
}

fn document(game: &str, reports: &[Report]) -> String {
    let (game, tests) = (escape(game), reports.len());
    let failures = reports.iter().filter(|report| report.failure.is_some()).count();
    let time: f64 = reports.iter().map(|report| report.time.as_secs_f64()).sum();
    let cases: String = reports.iter().map(|report| case(&game, report)).collect();
    format!(
        r#"{REPORT_START}
  <testsuite name="{game}" tests="{tests}" failures="{failures}" errors="0" time="{time:.3}">
{cases}  </testsuite>
</testsuites>
"#
    )
}

fn case(game: &str, report: &Report) -> String {
    let (name, file, time) = (escape(stem(&report.file)), escape(&report.file), report.time.as_secs_f64());
    let mut text =
        format!("    <testcase name=\"{name}\" classname=\"{game}\" file=\"tests/{file}\" time=\"{time:.3}\">\n");
    if let Some(failure) = &report.failure {
        let first_line = escape(failure.lines().next().unwrap_or_default());
        text += &format!("      <failure message=\"{first_line}\">{}</failure>\n", escape(failure));
    }
    if !report.output.is_empty() {
        text += &format!("      <system-out>{}</system-out>\n", escape(&report.output));
    }
    text + "    </testcase>\n"
}

/// XML cannot hold most control characters, even escaped.
fn escape(text: &str) -> String {
    let is_allowed = |c| matches!(c, '\t' | '\n' | '\r' | ' '..='\u{fffd}' | '\u{10000}'..);
    let text = text.replace(|c| !is_allowed(c), "\u{fffd}");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
