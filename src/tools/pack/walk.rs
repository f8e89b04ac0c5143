//! Going through a game's folder or archive, and choosing what is packed.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use anyhow::{Context, Result, bail, ensure};

use super::contents::{Contents, Entry};
use super::libraries;
use super::progress::check_interruption;
use super::rules::{GitRules, IGNORE_FILE, IGNORED_BY_GIT, Reason, Rules, Verdict};
use crate::filesystem::{FileType, Filesystem, GamePath, Packed, portable_text};
use crate::host::fs;
use crate::tools::output::{Format, RECORDING_START};

const PACKED_GAMES: Reason = "packed games";

/// Both paths are canonical. The output is a file, a bundle, or the folder that files are written into.
pub fn collect(game: &Path, output: &Path) -> Result<Contents> {
    let files = Rc::new(Filesystem::of_game(&portable_text(game))?);
    let rules = Rules::new(game, files.info(IGNORE_FILE).map_or(Ok(Vec::new()), |_| files.read(IGNORE_FILE, None))?)?;
    let git = if fs::is_dir(game) { GitRules::around(game)? } else { Vec::new() };
    let is_chosen = Packed::at(game).is_some_and(|packed| packed.format.is_some());
    let folders = vec![game.into()];
    let (contents, searched) = (Contents::default(), Vec::new());
    let mut walk = Walk { contents, files: &files, rules, git, is_chosen, folders, output, searched };
    walk.folder("", None)?;
    if let Some((reason, _)) = walk.contents.left_out.iter().find(|(_, names)| names.contains("main.lua")) {
        ensure!(!reason.contains(IGNORE_FILE), "{IGNORE_FILE} leaves out main.lua, so the game could not start");
        bail!("main.lua is left out ({reason}). To pack it, add the line !main.lua to {IGNORE_FILE}");
    }
    walk.bring_back_libraries()?;
    Ok(walk.contents)
}

struct Walk<'a> {
    contents: Contents,
    files: &'a Rc<Filesystem>,
    rules: Rules,
    git: Vec<GitRules>,
    /// Whether the game is an archive of ours, so that its `.packignore` has already chosen these files.
    is_chosen: bool,
    /// The game, and then each folder on the way to the present one, with links followed.
    folders: Vec<PathBuf>,
    output: &'a Path,
    /// The folders, with their slashes, that are left out but for some of their files.
    searched: Vec<String>,
}

impl Walk<'_> {
    fn is_on_disk(&self) -> bool {
        fs::is_dir(&self.folders[0])
    }

    /// One in an ignored folder may as well be left over from a build, so that only gets a warning.
    fn bring_back_libraries(&mut self) -> Result<()> {
        let Some(mut names) = self.contents.left_out.remove(IGNORED_BY_GIT) else { return Ok(()) };
        let is_by_folder =
            |name: &String| name.ends_with('/') || self.searched.iter().any(|folder| name.starts_with(folder));
        let (by_folder, by_name): (Vec<_>, Vec<_>) = names.iter().cloned().partition(is_by_folder);
        let mut added = Vec::new();
        for (name, entry) in self.used_libraries(by_name.into_iter())? {
            self.contents.add(&name, entry)?;
            names.remove(&name);
            added.push(name);
        }
        if !added.is_empty() {
            eprintln!("Packed although git ignores them (libraries that the game names): {}", added.join(", "));
        }
        let inside = by_folder.iter().flat_map(|name| self.first_names_in(name));
        for (name, _) in self.used_libraries(inside)? {
            if !libraries::has_namesake(&self.contents, &name) {
                eprintln!(
                    "warning: the game may need '{name}', whose folder git ignores. To pack it, add the line !{name} to \
                     {IGNORE_FILE}"
                );
            }
        }
        self.contents.left_out.extend((!names.is_empty()).then_some((IGNORED_BY_GIT, names)));
        Ok(())
    }

    fn used_libraries(&self, names: impl Iterator<Item = String>) -> Result<Vec<(String, Entry)>> {
        let names = names.filter(|name| libraries::is_named_as_one(name));
        libraries::used_among(
            &self.contents,
            names.filter_map(|name| self.own_file(&name).map(|file| (name, file))).collect(),
        )
    }

    /// A file's own name, or the upper levels of a folder, which may be a huge one such as `node_modules`.
    fn first_names_in(&self, top: &str) -> Vec<String> {
        const SEARCHED: usize = 300;
        let mut names = vec![top.trim_end_matches('/').to_owned()];
        for index in 0..SEARCHED {
            let Some(name) = names.get(index).cloned() else { break };
            names.extend(self.files.list(&name).into_iter().map(|item| format!("{name}/{item}")));
        }
        names
    }

    /// `None` for a folder, and for a link that leaves the game.
    fn own_file(&self, name: &str) -> Option<Entry> {
        let game = &self.folders[0];
        let is_inside = !self.is_on_disk() || fs::canonicalize(game.join(name)).ok()?.starts_with(game);
        let size = self.files.info(name)?.size?;
        (is_inside && self.files.has_file(name)).then(|| Entry::Archived { archive: self.files.clone(), size })
    }

    /// Whether a folder is where packed games go, so that it would make a second result differ from the first.
    fn is_for_output(&self, name: &str, path: &Path) -> bool {
        let (earlier, prefix) = (self.contents.left_out.get(PACKED_GAMES), format!("{name}/"));
        self.output.starts_with(path) || earlier.is_some_and(|all| all.iter().any(|game| game.starts_with(&prefix)))
    }

    /// Adds what is in a folder. If that is itself left out, only what is asked for goes in.
    fn folder(&mut self, prefix: &str, left_out: Option<Reason>) -> Result<()> {
        check_interruption()?;
        self.searched.extend(left_out.map(|_| prefix.into()));
        let (depth, ignore_file) = (self.git.len(), format!("{prefix}.gitignore"));
        if self.files.has_file(&ignore_file) {
            self.git.push(GitRules::inside(prefix, self.files.read(&ignore_file, None)?)?);
        }
        if self.is_on_disk() { self.disk_folder(prefix, left_out) } else { self.archived_folder(prefix, left_out) }?;
        self.git.truncate(depth);
        Ok(())
    }

    fn judge(&self, name: &str, is_folder: bool, around: Option<Reason>) -> Verdict {
        if self.is_chosen { Verdict::Wanted } else { self.rules.judge(name, is_folder, &self.git, around) }
    }

    /// Whether a folder goes in, or has to be searched although it is left out.
    fn enters(&self, name: &str, is_folder: bool, left_out: Option<Reason>) -> bool {
        is_folder && left_out.is_none_or(|reason| self.rules.wants_inside(name, reason))
    }

    /// Adds a folder, or notes that it or a file is left out. Returns whether a file goes in.
    fn admit(&mut self, name: &str, is_folder: bool, left_out: Option<Reason>) -> Result<bool> {
        match left_out {
            Some(reason) if !self.enters(name, is_folder, left_out) => {
                let shown = format!("{name}{}", if is_folder { "/" } else { "" });
                self.contents.left_out.entry(reason).or_default().insert(shown);
            }
            _ if is_folder => {
                self.contents.add(name, Entry::Folder)?;
                self.folder(&format!("{name}/"), left_out)?;
            }
            _ => return Ok(true),
        }
        Ok(false)
    }

    fn disk_folder(&mut self, prefix: &str, around: Option<Reason>) -> Result<()> {
        let folder = &self.folders[self.folders.len() - 1];
        let items = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        for item in items.with_context(|| format!("cannot read the folder '{}'", folder.display()))? {
            let (name, is_folder) = (format!("{prefix}{}", item.file_name().display()), fs::is_dir(item.path()));
            let verdict = self.judge(&name, is_folder, around);
            if let Verdict::LeftOut(reason) = verdict
                && !self.enters(&name, is_folder, Some(reason))
            {
                self.admit(&name, is_folder, Some(reason))?;
                continue;
            }
            let Some(path) = usable_path(&item, &name)? else { continue };
            let left_out = match verdict {
                Verdict::LeftOut(reason) => Some(reason),
                Verdict::Wanted => None,
                Verdict::Allowed if fs::is_symlink(item.path()) => self.judge_link(&path).or_else(|| by_product(&path)),
                Verdict::Allowed => by_product(&path),
            };
            if path == self.output && (!is_folder || Format::of(&path).is_some()) {
                ensure!(left_out.is_some(), "the output would replace '{name}', which is one of its own files");
                continue;
            }
            let is_entered = self.enters(&name, is_folder, left_out);
            let is_loop = is_entered && self.folders.iter().any(|folder| folder.starts_with(&path));
            ensure!(!is_loop, "'{name}' links to a folder that holds it. List it in {IGNORE_FILE}");
            self.folders.push(path.clone());
            if self.admit(&name, is_folder, left_out)? {
                let size = fs::metadata(&path).with_context(|| format!("cannot read '{name}'"))?.len();
                self.contents.add(&name, Entry::OnDisk { path, size })?;
            } else if is_folder && self.is_for_output(&name, &path) {
                self.contents.remove_if_empty(&name);
            }
            self.folders.pop();
        }
        Ok(())
    }

    /// Why a link to `target` is left out, if it is. It must not bring in what would be left out under its own name.
    fn judge_link(&self, target: &Path) -> Option<Reason> {
        let Some(inner) = self.folders.iter().find_map(|folder| target.strip_prefix(folder).ok()) else {
            return Some("links that leave the game");
        };
        let is_left_out = |step: &Path| {
            let verdict = self.rules.judge(&portable_text(step), step != inner || fs::is_dir(target), &self.git, None);
            !step.as_os_str().is_empty() && matches!(verdict, Verdict::LeftOut(_))
        };
        inner.ancestors().any(is_left_out).then_some("links to what is left out")
    }

    fn archived_folder(&mut self, prefix: &str, around: Option<Reason>) -> Result<()> {
        for item in self.files.list(prefix) {
            let name = format!("{prefix}{item}");
            let info = self.files.info(&name).with_context(|| format!("cannot read '{name}'"))?;
            let is_folder = info.kind == FileType::Directory;
            let start = || self.files.read(&name, Some(RECORDING_START.len() as u64));
            let left_out = match self.judge(&name, is_folder, around) {
                Verdict::LeftOut(reason) => Some(reason),
                Verdict::Allowed if !is_folder && start()? == RECORDING_START.as_bytes() => Some("recordings"),
                _ => None,
            };
            if self.admit(&name, is_folder, left_out)? {
                self.contents
                    .add(&name, Entry::Archived { archive: self.files.clone(), size: info.size.unwrap_or(0) })?;
            }
        }
        Ok(())
    }
}

/// Where an item really is. `None`, with a warning, for what no game could open.
fn usable_path(item: &fs::DirEntry, name: &str) -> Result<Option<PathBuf>> {
    let problem = match fs::canonicalize(item.path()) {
        Err(error) if error.kind() == ErrorKind::NotFound => "it is a link to nothing",
        Err(error) => return Err(error).with_context(|| format!("cannot read '{name}'")),
        Ok(_) if item.file_name().to_str().is_none() || GamePath::new(name).is_none() => {
            "a game cannot open a name that has ':' or '\\' in it, or is not UTF-8"
        }
        Ok(path) if !fs::is_file(&path) && !fs::is_dir(&path) => "it is not an ordinary file",
        Ok(path) => return Ok(Some(path)),
    };
    eprintln!("warning: '{name}' is left out: {problem}");
    Ok(None)
}

/// Why a file that one of the tools has written is left out. A screenshot may have become the game's own.
fn by_product(path: &Path) -> Option<Reason> {
    match Format::of(path)? {
        Format::Recording => Some("recordings"),
        Format::Clip => Some("clips"),
        Format::Archive | Format::Download | Format::Bundle | Format::Site => Some(PACKED_GAMES),
        Format::Profile | Format::Report => Some("profiles and test reports"),
        _ => None,
    }
}
