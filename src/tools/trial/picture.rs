//! Compares the screen with a test's stored pictures.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::Trial;
use crate::filesystem::Filesystem;
use crate::host::fs;
use crate::image::{self, ImageData, ImageEncoding, PixelFormat};
use crate::tools::languages::stem;
use crate::tools::output::{Format, Inputs, Output};

/// Graphics drivers round differently, so a pixel differs only if a channel is off by more than this.
const CHANNEL_TOLERANCE: u8 = 8;
const HIGHLIGHT: [u8; 4] = [255, 0, 255, 255];

/// The pictures of one test.
pub struct Pictures {
    /// The game alone, without its save folder.
    game: Filesystem,
    /// The game's folder, or the one that its archive is in.
    root: PathBuf,
    test: String,
    updates: bool,
    /// The names that this test has used. A second use compares with the first, also under `--update`.
    used: Vec<String>,
}

impl Pictures {
    pub fn new(source: &str, trial: &Trial) -> Result<Self> {
        let game = Filesystem::of_game(source)?;
        let root = Path::new(source).ancestors().find(|folder| fs::is_dir(folder)).context("The game has no folder")?;
        Ok(Self { game, root: root.into(), test: stem(&trial.file).into(), updates: trial.updates, used: Vec::new() })
    }

    /// Fails if more than `allowed` percent of the pixels differ from the picture `name`.
    pub fn check(&mut self, name: &str, screen: &ImageData, allowed: f64) -> Result<()> {
        let is_name = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || " -_".contains(c));
        ensure!(is_name, "A picture's name is made of letters, digits, spaces, '-' and '_', unlike '{name}'");
        let stored = format!("tests/pictures/{}/{name}.png", self.test);
        let may_store = self.updates && !self.used.contains(&stored);
        self.used.push(stored.clone());
        let [actual, diff] = ["actual", "diff"].map(|kind| format!("tests/failures/{}/{name}.{kind}.png", self.test));
        self.remove(&[&actual, &diff]);
        let (problem, difference) = match self.load(&stored).and_then(|expected| compare(&expected, screen)) {
            Ok(difference) if difference.percent() <= allowed => return Ok(()),
            Ok(difference) => (difference.describe(), Some(difference.picture)),
            Err(error) => (format!("{error:#}"), None),
        };
        if may_store {
            println!("Stored {}", self.save(&stored, screen)?.display());
            return Ok(());
        }
        let mut message = format!("The screen does not match {stored}: {problem}");
        message += &format!("\nThe screen:     {}", self.save(&actual, screen)?.display());
        if let Some(difference) = difference {
            message += &format!("\nThe difference: {}", self.save(&diff, &difference)?.display());
        }
        bail!("{message}\nIf the screen is right, store it with `runtime test --update`.")
    }

    fn load(&self, name: &str) -> Result<ImageData> {
        ensure!(self.game.info(name).is_some(), "there is no such picture yet");
        let file = crate::filesystem::FileData { name: name.into(), buffer: self.game.read(name, None)?.into() };
        image::decode(&file)?.converted(PixelFormat::Rgba8)
    }

    fn save(&self, name: &str, picture: &ImageData) -> Result<PathBuf> {
        let (path, bytes) = (self.root.join(name), picture.encode(ImageEncoding::Png)?);
        let write = || {
            fs::create_dir_all(path.with_file_name(""))?;
            Output::at(&path, Format::Picture, &Inputs::game(self.game.source()))?.write_bytes(&bytes)
        };
        write().with_context(|| format!("Could not write {}", path.display()))?;
        let here = std::env::current_dir().unwrap_or_default();
        Ok(path.strip_prefix(here).unwrap_or(&path).components().collect())
    }

    /// Removes what an earlier failure has left, with the folders that this empties.
    fn remove(&self, names: &[&str]) {
        for path in names.iter().map(|name| self.root.join(name)) {
            if fs::remove_file(&path).is_ok() {
                path.ancestors().skip(1).take(2).for_each(|folder| drop(fs::remove_dir(folder)));
            }
        }
    }
}

struct Difference {
    pixels: usize,
    /// The screen in faint grey, with the pixels that differ highlighted.
    picture: ImageData,
}

impl Difference {
    fn percent(&self) -> f64 {
        self.pixels as f64 * 100.0 / (f64::from(self.picture.width) * f64::from(self.picture.height))
    }

    fn describe(&self) -> String {
        format!("{} of its pixels ({:.3}%) differ", self.pixels, self.percent())
    }
}

fn compare(expected: &ImageData, screen: &ImageData) -> Result<Difference> {
    let [stored_size, size] = [expected, screen].map(|picture| format!("{}x{}", picture.width, picture.height));
    ensure!(stored_size == size, "it is {size}, and the picture is {stored_size}");
    let (expected, actual, mut pixels) = (expected.buffer.read(), screen.buffer.read(), 0);
    let mut marked = Vec::with_capacity(actual.len());
    for (old, new) in expected.as_chunks::<4>().0.iter().zip(actual.as_chunks::<4>().0) {
        let differs = old != new && (0..3).any(|channel| old[channel].abs_diff(new[channel]) > CHANNEL_TOLERANCE);
        let grey = new[0] / 8 + new[1] / 8 + new[2] / 8;
        marked.extend_from_slice(&if differs { HIGHLIGHT } else { [grey, grey, grey, 255] });
        pixels += usize::from(differs);
    }
    Ok(Difference { pixels, picture: ImageData { buffer: marked.into(), ..*screen } })
}
