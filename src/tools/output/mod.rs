//! The one writer of the files that a command is asked for. It replaces none of the game's files and none of the
//! command's inputs, and older output stays whole until the new one is.

mod folder;
mod format;
mod site;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
pub use folder::{BundleOutput, OutputFolder, Workshop};
pub use format::*;
use same_file::is_same_file;
pub use site::{Fingerprint, SITE_SCRIPT, SiteOutput, site_inventory};

use crate::host::fs::draft::{Access, Draft};
use crate::host::fs::{self, File};
use crate::options::Options;

/// Where `runtime test` keeps pictures of its own.
const TEST_PICTURES: [&str; 2] = ["tests/pictures", "tests/failures"];

/// What a command reads.
#[derive(Default)]
pub struct Inputs {
    /// A folder or an archive.
    game: Option<PathBuf>,
    /// Each with the words for it.
    others: Vec<(PathBuf, &'static str)>,
}

impl Inputs {
    pub fn game(source: impl Into<PathBuf>) -> Self {
        Self { game: Some(source.into()), others: Vec::new() }
    }

    pub fn with(mut self, path: impl Into<PathBuf>, role: &'static str) -> Self {
        self.others.push((path.into(), role));
        self
    }

    /// Those of a game that is played from `source`, which is empty if there is none.
    pub fn of_play(options: &Options, replay: Option<&Path>, source: &str) -> Self {
        let inputs = if source.is_empty() { Self::default() } else { Self::game(source) };
        let inputs = replay.iter().fold(inputs, |inputs, path| inputs.with(path, "the recording that is replayed"));
        let arguments = options.game_and_arguments.iter().skip(1);
        arguments.fold(inputs, |inputs, path| inputs.with(path, "one of the game's arguments"))
    }

    fn all(&self) -> impl Iterator<Item = (PathBuf, &'static str)> {
        let game = self.game.clone().map(|game| (game, "the game itself"));
        let runtime = std::env::current_exe().ok().map(|runtime| (runtime, "the runtime itself"));
        game.into_iter().chain(self.others.clone()).chain(runtime)
    }

    fn role_of(&self, path: &Path) -> Option<&'static str> {
        self.all().find(|(input, _)| is_same(input, path)).map(|(_, role)| role)
    }

    /// Whether the game has the file under any name, through any link.
    fn is_in_game(&self, path: &Path, format: Format) -> bool {
        let Some(game) = self.game.as_ref().filter(|game| fs::is_dir(game)) else { return false };
        let skipped = TEST_PICTURES.map(|folder| game.join(folder));
        let mut walk = ignore::WalkBuilder::new(game);
        walk.standard_filters(false).follow_links(true);
        walk.filter_entry(move |entry| format != Format::Picture || !skipped.iter().any(|own| own == entry.path()));
        walk.build().flatten().any(|entry| is_same(entry.path(), path))
    }
}

/// Only files are opened for comparing, since opening a pipe could block.
fn is_same(one: &Path, other: &Path) -> bool {
    let size = |path: &Path| fs::metadata(path).ok().filter(fs::Metadata::is_file).map(|metadata| metadata.len());
    size(one).is_some_and(|found| Some(found) == size(other)) && is_same_file(one, other).unwrap_or(false)
}

/// A place that a file of some format may be written to.
pub struct Output {
    /// Absolute, and with no links in it, unless it is a stream.
    path: PathBuf,
    format: Format,
    /// Whether it is a pipe or a device, such as `/dev/stdout`.
    is_stream: bool,
}

impl Output {
    /// Changes nothing on the disk, so a bad path can be reported before the work begins.
    pub fn at(path: &Path, format: Format, inputs: &Inputs) -> Result<Self> {
        ensure!(!fs::is_dir(path), "it is a folder");
        if fs::exists(path) && !fs::is_file(path) {
            ensure!(matches!(format, Format::Screenshot | Format::Report), "it is not an ordinary file");
            return Ok(Self { path: path.into(), format, is_stream: true });
        }
        if fs::exists(path) {
            Self::check_replacing(path, format, inputs)?;
        }
        let path = std::path::absolute(path)?;
        let name = path.file_name().filter(|name| path.to_string_lossy().ends_with(&*name.to_string_lossy()));
        ensure!(path.parent().is_some_and(fs::is_dir), "its folder does not exist");
        name.context("it names a folder, not a file")?;
        format.check_extension(&path)?;
        let draft = Draft::of(&path, format.access())?;
        let path = fs::canonicalize(draft.path())?.with_file_name(draft.target().file_name().unwrap_or_default());
        format.check_extension(&path)?;
        Ok(Self { path, format, is_stream: false })
    }

    fn check_replacing(path: &Path, format: Format, inputs: &Inputs) -> Result<()> {
        let metadata = fs::metadata(path)?;
        ensure!(!metadata.permissions().readonly(), "it is read-only");
        if let Some(role) = inputs.role_of(path) {
            bail!("it is {role}");
        }
        match Format::of(path) {
            Some(old) if format.succeeds(old) && format != Format::Picture => return Ok(()),
            Some(old) => ensure!(format.succeeds(old), "it holds {}", old.name()),
            None => ensure!(format != Format::Recording || metadata.len() == 0, "it exists, and is not a recording"),
        }
        ensure!(!inputs.is_in_game(path, format), "it is one of the game's own files");
        Ok(())
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Has `fill` write the file, which takes the place of an older one only if that succeeds. Returns its size.
    pub fn write(&self, fill: impl FnOnce(&File) -> Result<()>) -> Result<u64> {
        if self.is_stream {
            return fill(&File::options().write(true).open(&self.path)?).map(|()| 0);
        }
        Ok(self.draft(fill)?.publish()?.metadata()?.len())
    }

    /// The first half of [`Output::write`], for files that belong together. Publishing the draft is the second.
    pub fn draft(&self, fill: impl FnOnce(&File) -> Result<()>) -> Result<Draft> {
        let (access, draft) = (self.format.access(), Draft::of(&self.path, self.format.access())?);
        let mut draft = if access == Access::Anyone { draft.keeping_permissions() } else { draft };
        fill(draft.file())?;
        draft.sync()?;
        Ok(draft)
    }

    pub fn write_bytes(&self, bytes: &[u8]) -> Result<()> {
        self.write(|mut file| Ok(file.write_all(bytes)?)).map(drop)
    }

    /// Starts a file that is written as the game runs. What it is to hold cannot be made again, so an older one is kept,
    /// under the name that is also returned.
    pub fn begin(&self) -> Result<(File, Option<PathBuf>)> {
        let draft = Draft::of(&self.path, self.format.access())?;
        let kept = fs::metadata(&self.path).is_ok_and(|old| old.len() > 0).then(|| self.free_name());
        kept.iter().try_for_each(|kept| fs::rename(&self.path, kept))?;
        Ok((draft.publish()?, kept))
    }

    /// `bug.1.rec` for `bug.rec`, or the next number that is free.
    fn free_name(&self) -> PathBuf {
        let extension = self.path.extension().map(|extension| format!(".{}", extension.display())).unwrap_or_default();
        let mut names = (1u64..).map(|number| self.path.with_extension(format!("{number}{extension}")));
        names.find(|name| fs::symlink_metadata(name).is_err()).expect("a folder holds fewer files than that")
    }
}

/// Writes a file where there is none yet.
pub fn create(path: &Path, bytes: &[u8]) -> std::io::Result<()> {
    let draft = Draft::of(path, Access::Anyone)?;
    draft.file().write_all(bytes)?;
    draft.publish_new()
}

/// Saves go there, so it is private.
pub fn scratch_folder() -> Result<tempfile::TempDir> {
    fs::private_scratch_folder().context("Could not make a scratch folder")
}
