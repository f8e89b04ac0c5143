//! Runs a game's conf.lua in a process of its own, with no display and with a scratch folder as its home.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::json;

use super::progress::check_interruption;
use crate::api::choice;
use crate::app::{Game, Setup};
use crate::context;
use crate::filesystem::Filesystem;
use crate::host::fs::{self, File};
use crate::host::lifeline::{self, Lifeline};
use crate::host::{Host, process, program};
use crate::image::{ImageData, PixelFormat};
use crate::named::Named;
use crate::options::Options;
use crate::parts::{Parts, Saves};
use crate::script::{Call, Chunk, Function, Table};
use crate::tools::output::scratch_folder;
use crate::tools::test::process::{move_home, read_end, wait};
use crate::version::Api;

const TIME_LIMIT: Duration = Duration::from_secs(15);
// The files in the scratch folder.
const HOME: &str = "home";
const LOG: &str = "log";
const SETTINGS: &str = "settings";
const PIXELS: &str = "pixels";

/// What conf.lua has set.
#[derive(Default)]
pub struct Settings {
    pub title: Option<String>,
    pub version: Option<String>,
    pub author: Option<String>,
    pub identifier: Option<String>,
    pub identity: Option<String>,
    pub has_console: bool,
    /// The one that the game starts on.
    pub api: Option<Api>,
    pub icon: Option<image::RgbaImage>,
}

/// `archive` is the packed game, so conf.lua finds just the files that it will find on a player's machine.
pub fn read(archive: &Path) -> Result<Settings> {
    let scratch = scratch_folder()?;
    let path = |name| scratch.path().join(name);
    let _lifeline = Lifeline::hold(scratch.path())?;
    let mut command = Command::new(std::env::current_exe()?);
    move_home(&mut command, &path(HOME))?;
    command.args(["pack", "--read-conf", "-o"]).arg(scratch.path()).arg(archive).current_dir(path(HOME));
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(File::create(path(LOG))?);
    let status = wait(command.spawn().context("cannot start a process for conf.lua")?, TIME_LIMIT)?;
    check_interruption()?;
    let status = status.with_context(|| format!("conf.lua did not end within {} s", TIME_LIMIT.as_secs()))?;
    let Some(settings) = fs::read(path(SETTINGS)).ok().filter(|_| status.success()) else {
        match read_end(&path(LOG))?.trim() {
            "" => bail!("conf.lua ended the game before it began ({status})"),
            log => bail!("its conf.lua has a problem.\n{}", log.strip_prefix("Error: ").unwrap_or(log)),
        }
    };
    let settings: serde_json::Value = serde_json::from_slice(&settings)?;
    let (text, side) = (|name| settings[name].as_str().map(String::from), |name| settings[name].as_u64());
    let icon = match side("width").zip(side("height")) {
        Some((width, height)) => image::RgbaImage::from_raw(width as u32, height as u32, fs::read(path(PIXELS))?),
        None => None,
    };
    Ok(Settings {
        title: text("title"),
        version: text("version"),
        author: text("author"),
        identifier: text("identifier"),
        identity: text("identity"),
        has_console: settings["console"] == true,
        api: settings["api"].as_str().and_then(|name| Api::find(name.as_bytes())),
        icon,
    })
}

/// The other process's side. It starts the game as a fused one, and ends before the window would open.
pub fn report(archive: &Path, scratch: &Path) -> Result<ExitCode> {
    lifeline::follow(scratch)?;
    let game_and_arguments = vec![archive.into()];
    let options = Options { host: Host::Headless, game_and_arguments, is_packed: true, ..Options::default() };
    let scratch = Scratch(scratch.into());
    let parts = Parts { saves: Some(Arc::new(scratch.clone())), ..Parts::default() };
    let extension = move |call: &Call, host: Table| {
        context::keep(Rc::new(scratch.clone()));
        let native = call.new_table()?;
        native.function("finish", finish);
        host.set("takeSettings", Chunk("tools/pack.lua").load(call)?.call::<Function>(native)?)
    };
    let setup = Setup { options, parts, extension: Some(Box::new(extension)) };
    Game::start(setup).and_then(program::run).map(ExitCode::from)
}

fn finish(call: &Call) -> Result<()> {
    let scratch = context::find::<Scratch>().context("There is no scratch folder")?;
    let found: Table = call.get(1)?;
    let mut settings = json!({ "console": found.get::<bool>("console")?, "api": choice::current()?.name() });
    for name in ["title", "version", "author", "identifier", "identity"] {
        settings[name] = json!(found.get::<Option<&[u8]>>(name)?.map(String::from_utf8_lossy));
    }
    if let Some(icon) = found.get::<Option<Arc<ImageData>>>("icon")? {
        (settings["width"], settings["height"]) = (icon.width.into(), icon.height.into());
        fs::write(scratch.0.join(PIXELS), &*icon.converted(PixelFormat::Rgba8)?.buffer.read())?;
    }
    fs::write(scratch.0.join(SETTINGS), settings.to_string())?;
    process::exit_at_once(0)
}

#[derive(Clone)]
struct Scratch(PathBuf);

impl Saves for Scratch {
    fn home(&self) -> Option<PathBuf> {
        Some(self.0.join(HOME))
    }

    fn watch(&self, _: &Filesystem) {}

    fn set_default_identity(&self, _: Option<&str>) {}

    fn choose(&self, _: &str, _: &Path) -> Result<()> {
        Ok(())
    }

    fn api(&self, expected: Api) -> Result<Option<Api>> {
        Ok(Some(expected))
    }
}
