//! What is served between two saves: the game's site, or a page that says why there is none.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use parking_lot::{Condvar, Mutex};
use rustc_hash::FxBuildHasher;

use crate::host::signals;
use crate::tools::output::SITE_SCRIPT;
use crate::tools::pack::{PAGE_FILE, escape};

const RELOAD_FILE: &str = "reload.js";
const RELOAD_SCRIPT: &[u8] = include_bytes!("../../../assets/web/reload.js");
const PROBLEM_PAGE: &str = include_str!("../../../assets/web/problem.html");

pub struct Edition {
    /// The same for the same files, also in a later run.
    pub version: u64,
    pub problem: Option<String>,
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Edition {
    pub fn of(site: Result<BTreeMap<String, Vec<u8>>>) -> Self {
        let problem = site.as_ref().err().map(|error| format!("{error:#}"));
        let mut files = site.unwrap_or_default();
        if let Some(problem) = &problem {
            files.insert(PAGE_FILE.into(), PROBLEM_PAGE.replace("{{problem}}", &escape(problem)).into());
        }
        // The script has the fingerprints of all other files.
        let version = FxBuildHasher.hash_one([SITE_SCRIPT, PAGE_FILE].map(|name| files.get(name)));
        let tag = format!("<script src=\"/{RELOAD_FILE}\" data-version=\"{version}\"></script>\n");
        files.entry(PAGE_FILE.into()).or_default().extend(tag.bytes());
        files.insert(RELOAD_FILE.into(), RELOAD_SCRIPT.into());
        Self { version, problem, files }
    }

    fn report(&self) {
        if let Some(problem) = &self.problem {
            eprintln!("Error: {problem}");
        }
    }
}

/// The newest edition, shared with the threads that serve it.
pub struct Latest {
    edition: Mutex<Arc<Edition>>,
    replaced: Condvar,
}

impl Latest {
    pub fn new(edition: Edition) -> Self {
        edition.report();
        Self { edition: Mutex::new(edition.into()), replaced: Condvar::new() }
    }

    pub fn get(&self) -> Arc<Edition> {
        self.edition.lock().clone()
    }

    /// Has the pages reload, unless the edition is the same, or Ctrl+C has cut it short.
    pub fn replace(&self, edition: Edition) {
        let mut latest = self.edition.lock();
        if latest.version != edition.version && !signals::is_pending() {
            edition.report();
            *latest = edition.into();
            self.replaced.notify_all();
        }
    }

    /// The version, as soon as it is not `known`, or after `patience`.
    pub fn next_version(&self, known: u64, patience: Duration) -> u64 {
        let mut latest = self.edition.lock();
        self.replaced.wait_while_for(&mut latest, |latest| latest.version == known, patience);
        latest.version
    }
}
