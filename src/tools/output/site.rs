//! Output that is a web site: a few files in a folder, which may hold the user's own too.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use flate2::CrcReader;

use super::{Format, Inputs, Output, OutputFolder};
use crate::host::fs::{self, File};

/// The script that a page loads. Its first line says which files `pack` has put beside it.
pub const SITE_SCRIPT: &str = "runtime.js";
const START: &str = "// Made with runtime pack:";
const MAX_LINE_BYTES: u64 = 4096;

/// Tells one content of a file from another. `web/page/download.js` checks it.
#[derive(Clone, Copy, PartialEq)]
pub struct Fingerprint {
    pub size: u64,
    pub crc: u32,
}

impl Fingerprint {
    pub fn of(content: impl Read) -> io::Result<Self> {
        let mut reader = CrcReader::new(content);
        Ok(Self { size: io::copy(&mut reader, &mut io::sink())?, crc: reader.crc().sum() })
    }

    fn word(self, name: &str) -> String {
        format!("{name}={}-{:08x}", self.size, self.crc)
    }
}

/// The first line of a site's script.
pub fn site_inventory(files: &[(String, Fingerprint)]) -> String {
    let words = files.iter().map(|(name, fingerprint)| fingerprint.word(name));
    format!("{START} {}\n", Vec::from_iter(words).join(" "))
}

/// `None` if `pack` has written no site into the folder.
pub(super) fn read_inventory(folder: &Path) -> Option<Vec<String>> {
    let (path, mut line) = (folder.join(SITE_SCRIPT), String::new());
    let file = fs::is_file(&path).then(|| File::open(&path).ok()).flatten()?;
    BufReader::new(file.take(MAX_LINE_BYTES)).read_line(&mut line).ok()?;
    Some(line.strip_prefix(START)?.split_whitespace().map(Into::into).collect())
}

pub struct SiteOutput {
    folder: OutputFolder,
    earlier: Option<Vec<String>>,
}

impl SiteOutput {
    pub fn at(path: &Path, inputs: &Inputs) -> Result<Self> {
        if !fs::is_dir(path) && !path.to_string_lossy().ends_with(std::path::is_separator) {
            Format::Site.check_extension(path)?;
        }
        let folder = OutputFolder::at(path)?;
        if let Some((_, role)) = inputs.all().find(|(input, _)| input == folder.path()) {
            bail!("it is {role}. Name a folder for the site, such as site/");
        }
        Ok(Self { earlier: read_inventory(folder.path()), folder })
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }

    /// The place of one file. It replaces only what an earlier `pack` has left there, or the same bytes.
    pub fn file(&self, name: &str, content: impl Read, inputs: &Inputs) -> Result<Output> {
        let path = self.path().join(name);
        if let Ok(metadata) = fs::symlink_metadata(&path) {
            ensure!(metadata.is_file(), "it exists, and is not an ordinary file");
            ensure!(!metadata.permissions().readonly(), "it is read-only");
            if let Some(role) = inputs.role_of(&path) {
                bail!("it is {role}");
            }
            let old = Fingerprint::of(File::open(&path)?)?;
            let is_listed = |words: &Vec<String>| name == SITE_SCRIPT || words.contains(&old.word(name));
            let is_ours = self.earlier.as_ref().is_some_and(is_listed) || old == Fingerprint::of(content)?;
            let remedy = if name.ends_with(".html") { ". To use it as the page, then name it with --page" } else { "" };
            ensure!(is_ours, "it exists, and is not as `runtime pack` has made it. Move it out of the way{remedy}");
        }
        Ok(Output { path, format: Format::Site, is_stream: false })
    }
}
