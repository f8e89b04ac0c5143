//! `runtime new`: a small game to start from, and what an editor needs to complete and debug its code.

mod definitions;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use clap::Args;

use super::pack::conf;
use crate::host::fs;
use crate::host::platform;
use crate::named::Named;
use crate::version::Api;

const HELP: &str = "Examples:
  runtime new mygame
  runtime new --love-version 12 mygame
  runtime new --editor-only oldgame

No file is ever overwritten. Editor settings that exist are kept; if any other file is in the way, nothing is written.";

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/new-game/", $name))
    };
}

/// Visual Studio Code offers to install an extension that it finds there.
macro_rules! extension {
    ($name:literal) => {
        (
            concat!(".vscode/extensions/runtime-debug/", $name),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/editors/vscode/", $name)),
            "",
        )
    };
}

/// What a folder may well have already: the name, our text, and what to add to the one that is there.
const SETTINGS: [(&str, &str, &str); 5] = [
    (".luarc.json", template!("luarc.json"), " For completion, its \"workspace.library\" must list \".types\"."),
    (".vscode/extensions.json", template!("extensions.json"), ""),
    (
        ".vscode/launch.json",
        template!("launch.json"),
        " To debug, add the configuration \"LÖVE game (runtime)\" to it.",
    ),
    extension!("package.json"),
    extension!("extension.js"),
];

/// Start a game: write its first files, a test and editor settings
#[derive(Args)]
#[command(after_help = HELP)]
pub struct New {
    /// The game's folder, which is made if need be
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// Write only what gives completion and debugging in an editor, for a game that exists
    #[arg(long)]
    editor_only: bool,

    /// The API to write for: 11 or 12. The default is 11, or with --editor-only the game's own
    #[arg(long, value_name = "VERSION", value_parser = supported_api)]
    love_version: Option<Api>,
}

/// Each file's path in the game, and its text.
type Files = Vec<(String, String)>;

impl New {
    pub fn run(self) -> Result<ExitCode> {
        let (shown, word) = (self.folder.display(), argument(&self.folder));
        let (kept, settings): (Vec<_>, Vec<_>) = SETTINGS.into_iter().partition(|(name, ..)| self.has(name));
        let api = self.love_version.unwrap_or_else(|| self.default_api());
        let mut files = if self.editor_only { Files::new() } else { game_files(&self.name()?, api) };
        files.extend(settings.into_iter().map(|(name, text, _)| (name.into(), text.into())));
        files.extend(definitions::of(api)?);
        self.check(&files).with_context(|| format!("Nothing was written to '{shown}'"))?;
        let mut made = Vec::new();
        for (name, text) in &files {
            let path = self.folder.join(name);
            if let Err(error) = create(&path, text, &mut made) {
                made.iter().rev().for_each(|path| drop(fs::remove_file(path).or_else(|_| fs::remove_dir(path))));
                bail!("Cannot write '{}': {error}", path.display());
            }
        }
        for (name, _, advice) in kept {
            println!("Kept your {name}.{advice}");
        }
        if self.editor_only {
            println!("Wrote the editor's files to '{shown}'. They describe the API of LÖVE {}.", api.name());
        } else {
            println!("Made a game in '{shown}'. Next:\n");
            println!("  Play it, and see each change as you save:  runtime --watch {word}");
            println!("  Run its test:                              runtime test {word}");
            println!("  Pack it into one file:                     runtime pack {word} -o FILE");
        }
        Ok(ExitCode::SUCCESS)
    }

    /// There are no definitions for the APIs before 11.
    fn default_api(&self) -> Api {
        if !(self.editor_only && self.has("main.lua")) {
            return Api::V11;
        }
        let settings = fs::canonicalize(&self.folder).map_err(Into::into).and_then(|game| conf::read(&game));
        let warn = |error: &anyhow::Error| {
            eprintln!("warning: cannot tell the game's API (--love-version names it): {error:#}")
        };
        settings
            .inspect_err(warn)
            .ok()
            .and_then(|settings| settings.api)
            .filter(|&api| api > Api::V11)
            .unwrap_or(Api::V11)
    }

    /// The folder's own name, also where it is given as `.`.
    fn name(&self) -> Result<String> {
        let path = fs::canonicalize(&self.folder).or_else(|_| std::path::absolute(&self.folder))?;
        Ok(path.file_name().map_or("game".into(), |name| name.to_string_lossy().into()))
    }

    fn has(&self, name: &str) -> bool {
        fs::symlink_metadata(self.folder.join(name)).is_ok()
    }

    fn check(&self, files: &Files) -> Result<()> {
        ensure!(fs::is_dir(&self.folder) || !self.editor_only, "there is no such folder");
        ensure!(fs::is_dir(&self.folder) || !fs::exists(&self.folder), "it is a file, not a folder");
        let Some((name, _)) = files.iter().find(|(name, _)| self.has(name)) else {
            return Ok(());
        };
        ensure!(name != "main.lua", "it already has a main.lua. To add only completion, use --editor-only");
        ensure!(!name.starts_with(".types/"), "it already has {name}. To renew the definitions, delete .types first");
        bail!("it already has {name}")
    }
}

fn supported_api(version: &str) -> Result<Api> {
    Api::from_option(version).ok().filter(|&api| api >= Api::V11).context("expected 11 or 12")
}

fn game_files(name: &str, api: Api) -> Files {
    // No system may refuse the save folder's name, or take it for a path.
    let identity: String = name.chars().map(|c| if c.is_alphanumeric() || c == '-' { c } else { '_' }).collect();
    let conf = template!("conf.lua").replace("VERSION", if api == Api::V12 { "12.0" } else { "11.4" });
    let conf = conf.replace("\"IDENTITY\"", &lua_string(&identity));
    let (before, after) = conf.rsplit_once("\"TITLE\"").expect("the template has a title");
    vec![
        ("main.lua".into(), template!("main.lua").into()),
        ("conf.lua".into(), format!("{before}{}{after}", lua_string(name))),
        ("tests/collect.lua".into(), template!("collect.lua").into()),
        (".packignore".into(), template!("packignore").into()),
    ]
}

/// Writes a new file, and notes it and each folder that it needed in `made`.
fn create(path: &Path, text: &str, made: &mut Vec<PathBuf>) -> io::Result<()> {
    let folders: Vec<_> = path.ancestors().skip(1).filter(|folder| !folder.as_os_str().is_empty()).collect();
    for folder in folders.into_iter().rev().filter(|folder| !fs::exists(folder)) {
        fs::create_dir(folder)?;
        made.push(folder.into());
    }
    super::output::create(path, text.as_bytes()).map(|()| made.push(path.into()))
}

fn lua_string(text: &str) -> String {
    let escape = |c: char| match c {
        '"' | '\\' => format!("\\{c}"),
        c if c.is_ascii_control() => format!("\\{:03}", c as u8),
        c => c.into(),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

/// The path as it must be typed after a command.
fn argument(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into() };
    let is_plain = |c: char| c.is_alphanumeric() || "-_./:".contains(c) || std::path::is_separator(c);
    if text.chars().all(is_plain) { text } else { platform::quoted(&text) }
}
