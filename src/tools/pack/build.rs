//! Makes each system's program from a game that is compressed once.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::contents::Contents;
use super::details::Details;
use super::libraries::Libraries;
use super::parcel::{Content, Item};
use super::player::{Player, cannot_use};
use super::system::System;
use super::web::Web;
use super::{archive, macos, windows};
use crate::host::fs::File;
use crate::host::fs::draft::Access;
use crate::tools::licenses;

pub struct Build<'a> {
    pub contents: &'a Contents,
    pub libraries: &'a Libraries,
    /// An archive of all the contents, in a scratch folder.
    pub whole: PathBuf,
    pub details: Details,
}

impl Build<'_> {
    /// Returns the length of what comes before the game.
    pub fn write_program(&self, file: &File, player: &Player) -> Result<u64> {
        let dressed = (player.system() == System::Windows).then(|| windows::dress(&player.bytes, &self.details));
        let dressed = dressed.transpose().with_context(|| cannot_use(&player.path))?;
        let start = dressed.as_ref().unwrap_or(&player.bytes);
        self.write_game(file, start, player).map(|()| start.len() as u64)
    }

    /// The files inside a `.app` whose executable has this name.
    pub fn bundle(&self, player: &Player, name: &str) -> Result<Vec<Item>> {
        let path = self.scratch_file();
        self.write_game(&File::create(&path)?, &[], player)?;
        macos::bundle(&player.bytes, &self.details, name, path).with_context(|| cannot_use(&player.path))
    }

    /// The files inside a zip. They last until the next call.
    pub fn download(&self, player: &Player) -> Result<Vec<Item>> {
        let (name, system) = (&self.details.name, player.system());
        let mut items = if system == System::Macos {
            self.bundle(player, name)?.into_iter().map(|item| item.inside(&format!("{name}.app"))).collect()
        } else {
            let path = self.scratch_file();
            let start = self.write_program(&File::create(&path)?, player)?;
            vec![Item { name: system.program(name), access: Access::Program, content: Content::Game { path, start } }]
        };
        items.push(Item::data(licenses::FILE_NAME, licenses::text()));
        Ok(items)
    }

    /// The files of a site. They last until the next call.
    pub fn site(&self, web: &Web) -> Result<Vec<Item>> {
        let path = self.scratch_file();
        archive::copy(&File::create(&path)?, &[], self.contents, &self.libraries.all(), &self.whole)?;
        web.site(self.contents, &self.details, path)
    }

    fn scratch_file(&self) -> PathBuf {
        self.whole.with_file_name("part")
    }

    fn write_game(&self, file: &File, start: &[u8], player: &Player) -> Result<()> {
        archive::copy(file, start, self.contents, &self.libraries.sort_out(&player.machine), &self.whole)
    }
}
