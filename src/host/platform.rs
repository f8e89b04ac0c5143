//! The facts in which operating systems differ.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub struct Platform {
    /// As LÖVE spells it.
    pub name: &'static str,
    /// As gamepad mappings spell it.
    pub name_in_mappings: &'static str,
    /// Where the application data folder is by default, from the home folder.
    app_data: &'static str,
    /// The folder in there that holds the saves of games that are not fused.
    pub saves_folder: &'static str,
    pub library_extensions: &'static [&'static str],
}

pub const PLATFORM: Platform = cfg_select! {
    windows => Platform {
        name: "Windows",
        name_in_mappings: "Windows",
        app_data: "AppData/Roaming",
        saves_folder: "LOVE",
        library_extensions: &["dll"],
    },
    target_os = "macos" => Platform {
        name: "OS X",
        name_in_mappings: "Mac OS X",
        app_data: "Library/Application Support",
        saves_folder: "LOVE",
        library_extensions: &["dylib", "so"],
    },
    _ => Platform {
        name: "Linux",
        name_in_mappings: "Linux",
        app_data: ".local/share",
        saves_folder: "love",
        library_extensions: &["so"],
    },
};

pub fn home() -> Option<PathBuf> {
    std::env::home_dir()
}

/// The system's folder for application data, which is where LÖVE keeps saves.
pub fn app_data() -> Result<PathBuf> {
    Ok(directories::BaseDirs::new().context("The user has no home folder")?.data_dir().into())
}

/// Where that folder is by default, for a user with this home folder.
pub fn app_data_in(home: &Path) -> PathBuf {
    home.join(PLATFORM.app_data)
}

/// LÖVE ends only Linux's default folder with a slash, and games join names to it as they find it.
pub fn app_data_ends_in_slash() -> bool {
    cfg!(target_os = "linux") && std::env::var_os("XDG_DATA_HOME").is_none()
}

/// Quotes a word for the system's shell.
pub fn quoted(word: &str) -> String {
    if cfg!(windows) { format!("\"{word}\"") } else { format!("'{}'", word.replace('\'', r"'\''")) }
}
