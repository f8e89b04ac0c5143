//! The executable that a game is packed onto.

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};

use super::has_extension;
use crate::filesystem::Packed;
use crate::host::fs::{self, File};

pub struct Player {
    pub path: PathBuf,
    pub is_for_windows: bool,
}

impl Player {
    pub fn at(path: &Path) -> Result<Self> {
        let path = fs::canonicalize(path)?;
        ensure!(fs::is_file(&path), "it is not a file");
        let mut start = Vec::new();
        File::open(&path)?.take(4).read_to_end(&mut start)?;
        let is_for_windows = match start[..] {
            [b'M', b'Z', ..] => true,
            [0x7f, b'E', b'L', b'F'] | [0xcf, 0xfa, 0xed, 0xfe] | [0xca, 0xfe, 0xba, 0xbe] => false,
            _ => bail!("it is not an executable for Linux, Windows or macOS"),
        };
        ensure!(Packed::at(&path).is_none(), "it already holds a game. Use a plain runtime");
        Ok(Self { path, is_for_windows })
    }

    pub fn check_name(&self, output: &Path) {
        if self.is_for_windows && !has_extension(output, &["exe"]) {
            eprintln!("warning: Windows starts only files whose name ends in .exe");
        }
    }
}
