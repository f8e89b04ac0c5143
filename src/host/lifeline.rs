//! Ends a child process with its parent, however that dies.
//!
//! The parent locks a file, which every system unlocks when the holder is gone, and the child waits for that lock.
//! A pipe would take the child's standard input, which a game may read.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

const FILE: &str = "runtime-lifeline";

/// The parent's end.
pub struct Lifeline {
    _locked: Option<File>,
}

impl Lifeline {
    /// `scratch` is a folder that only this process and its child use.
    pub fn hold(scratch: &Path) -> io::Result<Self> {
        let (path, file) = (scratch.join(FILE), File::create(scratch.join(FILE))?);
        if file.lock().is_ok() {
            return Ok(Self { _locked: Some(file) });
        }
        // Some file systems have no locks. The child must not take that for its parent's end.
        drop(file);
        std::fs::remove_file(path).map(|()| Self { _locked: None })
    }
}

/// From now on, this process ends once its parent has, and removes the folder that the parent no longer can.
pub fn follow(scratch: &Path) -> io::Result<()> {
    let Ok(file) = File::options().read(true).write(true).open(scratch.join(FILE)) else { return Ok(()) };
    let scratch = PathBuf::from(scratch);
    let wait = move || {
        while let Err(error) = file.lock() {
            if error.kind() != io::ErrorKind::Interrupted {
                return;
            }
        }
        drop(file);
        let _ = std::fs::remove_dir_all(scratch);
        super::process::exit_at_once(1)
    };
    // This is no thread of the game's, so RUNTIME_NO_THREADS does not refuse it.
    std::thread::Builder::new().name("lifeline".into()).spawn(wait).map(drop)
}
