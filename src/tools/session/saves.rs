//! Which saves go into a recording, which a player sends to others.
//!
//! A folder that the game has named is its own. The one that it gets by default may be another game's, and a link may
//! lead anywhere, so of those only what the game looks at goes in. It is stored as it was before the game could change it.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::filesystem::{Reach, Usage};
use crate::host::fs;
use crate::tools::recording::{StoredFile, Writer, collect_files};

#[derive(Default)]
pub struct Saves {
    pub usage: Arc<Usage>,
    identities: HashSet<String>,
    /// What is not in the recording so far, by its path, with its identity.
    withheld: BTreeMap<PathBuf, (String, StoredFile)>,
}

impl Saves {
    pub fn choose(&mut self, identity: &str, folder: &Path, is_named: bool, writer: &mut Writer) {
        if self.identities.insert(identity.into()) {
            match collect_files(folder, folder) {
                Ok(files) => self
                    .withheld
                    .extend(files.into_iter().map(|file| (folder.join(&file.path), (identity.into(), file)))),
                Err(error) => {
                    eprintln!("warning: the recording lacks the save folder '{}': {error:#}", folder.display())
                }
            }
        }
        if is_named && let Ok(real) = fs::canonicalize(folder) {
            let is_own = |path: &PathBuf, (owner, _): &mut (String, _)| {
                owner == identity && fs::canonicalize(path).is_ok_and(|path| path.starts_with(&real))
            };
            self.withheld.extract_if(.., is_own).for_each(|(_, (identity, file))| writer.save(&identity, &file));
        }
    }

    /// Stores what the game has looked at since the last call.
    pub fn store_used(&mut self, writer: &mut Writer) {
        for (seen, reach) in self.usage.take() {
            let inside = self.withheld.range(seen.clone()..).map(|(path, _)| path.as_path());
            let inside = inside.take_while(|path| reach != Reach::Entry && path.starts_with(&seen));
            let inside = inside.filter(|path| reach == Reach::Tree || path.parent() == Some(&seen));
            let paths: Vec<_> = seen.ancestors().chain(inside).map(Path::to_owned).collect();
            for (identity, file) in paths.iter().filter_map(|path| self.withheld.remove(path)) {
                writer.save(&identity, &file);
            }
        }
    }
}
