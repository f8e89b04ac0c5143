//! What `lua/tools/watch/files.lua` needs.

use std::ffi::c_int;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::Changes;
use super::loads::{Change, Contents, Loads};
use crate::api::filesystem::files;
use crate::filesystem::portable_text;
use crate::host::fs;
use crate::script::{Bytes, Call, IntoLua, Pairs, Table};
use crate::services::{self, Service};

struct Watched {
    changes: Changes,
    loads: Arc<Loads>,
}

impl Service for Watched {
    fn start() -> Result<Self> {
        let files = files()?;
        ensure!(!files.source().is_empty(), "--watch needs a game: runtime --watch mygame/");
        let folder = Path::new(files.source());
        ensure!(fs::is_dir(folder), "--watch needs a game's folder, and '{}' is an archive", folder.display());
        let loads = Arc::new(Loads::new(folder, services::run().main_thread));
        files.set_observer(loads.clone());
        Ok(Self { changes: Changes::watch(folder)?, loads })
    }
}

pub fn start(native: Table) -> Result<()> {
    services::local::<Watched>()?;
    native.function("takeReads", |_| {
        let reads = services::local::<Watched>()?.loads.take_reads();
        Ok(Some(reads).filter(|reads| !reads.is_empty()))
    });
    native.function("describeFile", |call| name_and_path(call).map(|(name, path)| (name, portable_text(&path))));
    native.function("readFile", |call| Ok(fs::read(name_and_path(call)?.1).ok().map(Bytes)));
    // Returns the ids of the loaded files that have changed, each followed by its facts, and the names of all that
    // have been saved in the game's folder.
    native.function("takeChanges", |_| {
        let Watched { changes, loads } = &*services::local()?;
        let paths = changes.take();
        Ok((loads.take_changes(&paths), changes.names_at(&paths, |file| !loads.is_written(file))))
    });
    Ok(())
}

fn name_and_path(call: &Call) -> Result<(String, PathBuf)> {
    let id = call.get::<u32>(1)? as usize;
    services::local::<Watched>()?.loads.name_and_path(id).context("There is no such file")
}

impl IntoLua for Change {
    fn push(self, call: &Call) -> Result<c_int> {
        let facts = [
            ("isSame", self.contents == Contents::Same),
            ("isGone", self.contents == Contents::Gone),
            ("isOwn", self.is_own),
            ("isWritten", self.is_written),
            ("mayBeByProgram", self.may_be_by_program),
            ("isReadByThread", self.is_read_by_thread),
        ];
        (self.id, Pairs(facts)).push(call)
    }
}
