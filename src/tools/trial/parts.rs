//! What a test's [`Plan`] changes about a session's saves and seeds.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use parking_lot::Mutex;

use super::{Plan, Trial};
use crate::filesystem::Filesystem;
use crate::host::fs;
use crate::parts::{Parts, Saves, Seeds};
use crate::version::Api;

impl Trial {
    pub fn adapt(&self, parts: Parts) -> Parts {
        let elapsed = self.plan.lock().elapsed as u64;
        let placing = |session| PlacedSaves { session, plan: self.plan.clone(), filled: Mutex::default() };
        Parts {
            seeds: parts.seeds.map(|session| Arc::new(LaterSeeds { session, elapsed }) as _),
            saves: parts.saves.map(|session| Arc::new(placing(session)) as _),
            ..parts
        }
    }
}

/// A restarted game must not draw the same numbers again, or it would seem to have saved them.
struct LaterSeeds {
    session: Arc<dyn Seeds>,
    elapsed: u64,
}

impl Seeds for LaterSeeds {
    fn seed(&self) -> u64 {
        self.session.seed() + self.elapsed
    }
}

/// Fills each save folder when the game first chooses it, which may be in the middle of conf.lua.
struct PlacedSaves {
    session: Arc<dyn Saves>,
    plan: Arc<Mutex<Plan>>,
    filled: Mutex<HashSet<PathBuf>>,
}

impl Saves for PlacedSaves {
    fn home(&self) -> Option<PathBuf> {
        self.session.home()
    }

    fn watch(&self, files: &Filesystem) {
        self.session.watch(files);
    }

    fn set_default_identity(&self, identity: Option<&str>) {
        self.session.set_default_identity(identity);
    }

    fn choose(&self, identity: &str, folder: &Path) -> Result<()> {
        self.session.choose(identity, folder)?;
        let plan = self.plan.lock();
        if plan.passing_identity.as_deref() == Some(identity) || !self.filled.lock().insert(folder.into()) {
            return Ok(());
        }
        plan.saves.iter().try_for_each(|(name, contents)| {
            let path = folder.join(name);
            let written = fs::create_dir_all(path.with_file_name("")).and_then(|()| fs::write(&path, contents));
            written.with_context(|| format!("test.start could not place the save '{name}'"))
        })
    }

    fn api(&self, expected: Api) -> Result<Option<Api>> {
        self.session.api(expected)
    }
}
