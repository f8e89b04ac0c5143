//! Which of a game's files are packed.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Cursor, ErrorKind, Read};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};
use indicatif::HumanBytes;

use super::has_extension;
use super::output::DRAFT_PREFIX;
use crate::filesystem::archive::{MAX_DECOMPRESSED_SIZE, MAX_ENTRIES, MAX_PATH};
use crate::filesystem::{FileType, Filesystem, GamePath, Packed, portable_text};

const IGNORE_FILE: &str = ".packignore";

/// What version control, file managers and `runtime new` leave in a folder. The ignore file can bring it back.
const LEFT_OUT: &str = ".git .gitattributes .gitignore .gitkeep .gitmodules .github .hg .hgignore .hgtags .svn .bzr \
    .bzrignore .jj CVS .fslckout _FOSSIL_ .DS_Store Thumbs.db desktop.ini /.types /.luarc.json /.vscode";

pub enum Entry {
    Folder,
    OnDisk { path: PathBuf, size: u64 },
    Archived { archive: Rc<Filesystem>, size: u64 },
    Embedded(&'static str),
}

impl Entry {
    pub fn is_folder(&self) -> bool {
        matches!(self, Self::Folder)
    }

    pub fn size(&self) -> u64 {
        match self {
            Self::Folder => 0,
            Self::OnDisk { size, .. } | Self::Archived { size, .. } => *size,
            Self::Embedded(text) => text.len() as u64,
        }
    }

    pub fn open(&self, name: &str) -> Result<Box<dyn Read>> {
        Ok(match self {
            Self::Folder => Box::new(std::io::empty()),
            Self::OnDisk { path, .. } => Box::new(File::open(path).with_context(|| format!("cannot read '{name}'"))?),
            Self::Archived { archive, .. } => Box::new(Cursor::new(archive.read(name, None)?)),
            Self::Embedded(text) => Box::new(text.as_bytes()),
        })
    }
}

/// The entries by their path in the game, sorted.
#[derive(Default)]
pub struct Contents(BTreeMap<String, Entry>);

impl Deref for Contents {
    type Target = BTreeMap<String, Entry>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Contents {
    /// Both paths are canonical.
    pub fn of(game: &Path, output: &Path) -> Result<Self> {
        let files = Rc::new(Filesystem::new(PathBuf::new()));
        files.set_source(&portable_text(game))?;
        let mut walk = Walk { contents: Self::default(), rules: rules(&files)?, output };
        if game.is_dir() { walk.folder("", &mut vec![game.into()]) } else { walk.archive("", &files) }?;
        let is_main_lost = files.info("main.lua").is_some() && !walk.contents.contains_key("main.lua");
        ensure!(!is_main_lost, "{IGNORE_FILE} leaves out main.lua, so the game could not start");
        Ok(walk.contents)
    }

    /// Refuses what the runtime would refuse to read back.
    pub fn add(&mut self, name: &str, entry: Entry) -> Result<()> {
        let (size, limit) = (HumanBytes(entry.size()), HumanBytes(MAX_DECOMPRESSED_SIZE as u64));
        ensure!(size.0 <= limit.0, "'{name}' has {size}, and the limit for a packed file is {limit}");
        ensure!(name.len() < MAX_PATH, "the path '{name}' has {MAX_PATH} bytes or more");
        ensure!(self.len() + 1 < MAX_ENTRIES, "it has {MAX_ENTRIES} files and folders or more");
        if !entry.is_folder() && has_extension(name.as_ref(), &["so", "dll", "dylib"]) {
            eprintln!("warning: no system loads a library such as '{name}' from inside a packed game");
        }
        self.0.insert(name.into(), entry);
        Ok(())
    }
}

fn rules(files: &Filesystem) -> Result<Gitignore> {
    let mut rules = GitignoreBuilder::new("");
    for pattern in LEFT_OUT.split(' ').chain([IGNORE_FILE, &format!("{DRAFT_PREFIX}*")]) {
        rules.add_line(None, pattern)?;
    }
    if files.info(IGNORE_FILE).is_some() {
        let text = String::from_utf8(files.read(IGNORE_FILE, None)?).ok().filter(|text| !text.contains('\0'));
        let text = text.with_context(|| format!("{IGNORE_FILE} is not UTF-8 text. Save it as UTF-8"))?;
        for (number, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            rules.add_line(None, line).with_context(|| format!("{IGNORE_FILE}:{number}"))?;
        }
    }
    Ok(rules.build()?)
}

struct Walk<'a> {
    contents: Contents,
    rules: Gitignore,
    output: &'a Path,
}

impl Walk<'_> {
    /// Adds what is in the last of `folders`, whose others are the way to it. Links are followed.
    fn folder(&mut self, prefix: &str, folders: &mut Vec<PathBuf>) -> Result<()> {
        let folder = &folders[folders.len() - 1];
        let items = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        for item in items.with_context(|| format!("cannot read the folder '{}'", folder.display()))? {
            let (path, name) = (item.path(), format!("{prefix}{}", item.file_name().display()));
            let is_wanted = match self.rules.matched(&name, path.is_dir()) {
                Match::Ignore(_) => continue,
                verdict => verdict.is_whitelist(),
            };
            let leave_out = |reason| eprintln!("warning: '{name}' is left out: {reason}");
            let path = match path.canonicalize() {
                Err(error) if error.kind() == ErrorKind::NotFound => {
                    leave_out("it is a link to nothing");
                    continue;
                }
                found => found.with_context(|| format!("cannot read '{name}'"))?,
            };
            let metadata = path.metadata().with_context(|| format!("cannot read '{name}'"))?;
            match () {
                () if path == self.output => {}
                () if item.file_name().to_str().is_none() || GamePath::new(&name).is_none() => {
                    leave_out("a game cannot open a name that has ':' or '\\' in it, or is not UTF-8");
                }
                () if metadata.is_dir() => {
                    let is_loop = folders.iter().any(|folder| folder.starts_with(&path));
                    ensure!(!is_loop, "'{name}' links to a folder that holds it. List it in {IGNORE_FILE}");
                    self.contents.add(&name, Entry::Folder)?;
                    folders.push(path);
                    self.folder(&format!("{name}/"), folders)?;
                    folders.pop();
                }
                () if !metadata.is_file() => leave_out("it is not an ordinary file"),
                () if !is_wanted && Packed::at(&path).is_some_and(|packed| packed.format.is_some()) => {
                    leave_out("it is a packed game");
                }
                () => self.contents.add(&name, Entry::OnDisk { path, size: metadata.len() })?,
            }
        }
        Ok(())
    }

    fn archive(&mut self, prefix: &str, archive: &Rc<Filesystem>) -> Result<()> {
        for item in archive.list(prefix) {
            let name = format!("{prefix}{item}");
            let info = archive.info(&name).with_context(|| format!("cannot read '{name}'"))?;
            let is_folder = info.kind == FileType::Directory;
            if self.rules.matched(&name, is_folder).is_ignore() {
                continue;
            }
            if is_folder {
                self.contents.add(&name, Entry::Folder)?;
                self.archive(&format!("{name}/"), archive)?;
            } else {
                self.contents.add(&name, Entry::Archived { archive: archive.clone(), size: info.size.unwrap_or(0) })?;
            }
        }
        Ok(())
    }
}
