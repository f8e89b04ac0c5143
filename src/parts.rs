//! What a game learns from outside, as parts that a test or a replay can replace. An absent part is the host's own.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use glam::UVec2;

use crate::filesystem::Filesystem;
use crate::host::input::Input;
use crate::timer::Clock;
use crate::version::Api;

/// They last through restarts.
#[derive(Clone, Default)]
pub struct Parts {
    /// Sound then keeps no time of its own: the clock steps it.
    pub clock: Option<Arc<dyn Clock>>,
    pub seeds: Option<Arc<dyn Seeds>>,
    pub events: Option<Arc<dyn Events>>,
    pub saves: Option<Arc<dyn Saves>>,
}

pub trait Seeds: Send + Sync {
    /// What `love.math` starts with.
    fn seed(&self) -> u64;
}

/// Stands between the host's devices and the game.
pub trait Events: Send + Sync {
    /// Turns what the host has reported into what the game gets.
    fn exchange(&self, inputs: &mut Vec<Input>);

    /// Whether the window's size is only what the game is told, whatever the system makes of it.
    fn dictates_size(&self) -> bool {
        false
    }

    /// The size that the game gets after it has changed its window.
    fn window_size(&self, real: UVec2) -> UVec2 {
        real
    }

    /// A thread is about to end the process.
    fn close(&self) {}
}

/// Provides the save folder.
pub trait Saves: Send + Sync {
    /// The home folder that holds the saves in place of the player's.
    fn home(&self) -> Option<PathBuf>;

    /// A run has got its filesystem.
    fn watch(&self, files: &Filesystem);

    /// The identity that the game has only because of its file's name, or `None` once it has named its own.
    fn set_default_identity(&self, identity: Option<&str>);

    /// The game is about to use this save folder.
    fn choose(&self, identity: &str, folder: &Path) -> Result<()>;

    /// The API to start on, given the one that the game's version and earlier plays point to. With `None`, the game's code
    /// alone chooses, for the whole play.
    fn api(&self, expected: Api) -> Result<Option<Api>>;
}
