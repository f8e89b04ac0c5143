//! Remembers the API of a game that showed its need late, so that its next start is right at once.

use std::path::PathBuf;

use crate::data::hash::HashFunction;
use crate::filesystem::Filesystem;
use crate::host::fs;
use crate::host::fs::draft::write_whole;
use crate::named::Named;
use crate::version::Api;

const RECORDS: &str = "apis";

/// An edit to main.lua or conf.lua makes it another game.
fn record(files: &Filesystem) -> PathBuf {
    let own = files.without_saves();
    let [main, conf] = ["main.lua", "conf.lua"].map(|name| own.read(name, None).unwrap_or_default());
    let name = HashFunction::Sha256.digest(&[files.source().as_bytes(), &main, &conf].concat());
    files.records(RECORDS).join(hex::encode(name))
}

pub fn recall(files: &Filesystem) -> Option<Api> {
    let text = fs::is_dir(files.records(RECORDS)).then(|| fs::read_to_string(record(files)))?;
    Api::from_option(&text.ok()?).ok()
}

/// False if it could not be stored.
pub fn remember(files: &Filesystem, api: Api) -> bool {
    write_whole(&record(files), api.name().as_bytes()).is_ok()
}
