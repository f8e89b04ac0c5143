//! Carries out an order: checks the output's place, gathers the game, writes, and reports.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use indicatif::HumanBytes;

use super::build::Build;
use super::contents::{Contents, Entry};
use super::details::{Details, file_name};
use super::libraries::Libraries;
use super::order::Order;
use super::player::Player;
use super::progress::check_interruption;
use super::system::System;
use super::web::{self, Web};
use super::{archive, cannot_pack, has_extension, kit, loaders, parcel, walk};
use crate::host::fs::File;
use crate::host::fs::draft::Draft;
use crate::tools::output::{BundleOutput, Format, Inputs, Output, OutputFolder, SiteOutput, Workshop};
use crate::version::Api;

pub struct Job<'a> {
    /// As the user has named it.
    pub game: &'a Path,
    /// The game's canonical path.
    pub source: &'a Path,
    pub output: &'a Path,
    pub order: &'a Order,
    /// What `--love-version` asks for.
    pub api: Option<Api>,
}

/// What goes in.
struct Gathered {
    contents: Contents,
    libraries: Libraries,
    has_kit: bool,
}

/// What a game is packed for.
#[derive(Clone, Copy)]
enum Base<'a> {
    Player(&'a Player),
    Web(&'a Web),
}

impl Base<'_> {
    /// As `--target` spells it.
    fn word(self) -> &'static str {
        match self {
            Self::Player(player) => player.system().word(),
            Self::Web(_) => "web",
        }
    }
}

impl Job<'_> {
    pub fn run(&self) -> Result<()> {
        match self.order {
            Order::Archive => self.archive(),
            Order::Joined(player) | Order::Program(player) => self.program(player),
            Order::Bundle(player) => self.bundle(player),
            Order::Download(player) => self.download(Base::Player(player)),
            Order::Downloads(players, web) => {
                self.downloads(players.iter().map(Base::Player).chain(web.iter().map(Base::Web)))
            }
            Order::Site(web) => self.site(web),
            Order::SiteDownload(web) => self.download(Base::Web(web)),
        }
    }

    fn archive(&self) -> Result<()> {
        let output = self.file(self.output, Format::Archive)?;
        let game = self.gather(output.path())?;
        let size = output.write(|file| archive::compress(file, &[], &game.contents, &BTreeSet::new()));
        self.report(&game, None, self.output, size.with_context(|| cannot_write(self.output))?);
        Ok(())
    }

    fn program(&self, player: &Player) -> Result<()> {
        let system = player.system();
        let output = self.file(self.output, Format::Program { is_for_windows: system == System::Windows })?;
        let game = self.gather(output.path())?;
        let size = if let Order::Joined(_) = self.order {
            let skipped = game.libraries.sort_out(&player.machine);
            output.write(|file| archive::compress(file, &player.bytes, &game.contents, &skipped))
        } else {
            let (_workshop, build) = self.prepare(&game, &output.path().with_file_name(""))?;
            output.write(|file| build.write_program(file, player).map(drop))
        };
        self.report(&game, Some(Base::Player(player)), self.output, size.with_context(|| cannot_write(self.output))?);
        match system {
            System::Windows if has_extension(self.output, &["exe"]) => {}
            System::Windows => eprintln!("warning: Windows starts only files whose name ends in .exe"),
            System::Macos => {
                eprintln!("warning: other Macs may refuse this file, which cannot be signed. End its name in .app")
            }
            System::Linux => warn_if_modes_are_lost(system),
        }
        println!("When you give it to others, add the notices from: runtime licenses > licenses.txt");
        Ok(())
    }

    fn bundle(&self, player: &Player) -> Result<()> {
        let output = BundleOutput::at(self.output, &self.inputs()).with_context(|| cannot_write(self.output))?;
        let game = self.gather(output.path())?;
        let (workshop, build) = self.prepare(&game, &output.path().with_file_name(""))?;
        let name = file_name(&self.output.file_stem().unwrap_or_default().to_string_lossy());
        let size = output.write(workshop, |folder| {
            parcel::write_folder(folder, &build.bundle(player, name.as_ref().unwrap_or(&build.details.name))?)?;
            check_interruption()
        });
        self.report(&game, Some(Base::Player(player)), self.output, size.with_context(|| cannot_write(self.output))?);
        warn_if_modes_are_lost(System::Macos);
        Ok(())
    }

    /// None of its files takes an older one's place until all are on the disk.
    fn site(&self, web: &Web) -> Result<()> {
        let folder = SiteOutput::at(self.output, &self.inputs()).with_context(|| cannot_write(self.output))?;
        let game = self.gather(folder.path())?;
        // A site's folder is left out of the game from then on.
        let is_inside = |entry: &Entry| matches!(entry, Entry::OnDisk { path, .. } if path.starts_with(folder.path()));
        if folder.path().starts_with(self.source)
            && let Some((name, _)) = game.contents.iter().find(|(_, entry)| is_inside(entry))
        {
            bail!("{}: it holds '{name}', which is one of the game's own files", cannot_write(self.output));
        }
        let (_workshop, build) = self.prepare(&game, folder.path())?;
        let mut drafts = Vec::new();
        for item in build.site(web).with_context(|| cannot_write(self.output))? {
            let output = folder.file(&item.name, item.content.open()?, &self.inputs());
            let draft = output.and_then(|output| output.draft(|file| parcel::write_file(file, &item)));
            let shown = self.output.join(&item.name);
            drafts.push((draft.with_context(|| cannot_write(&shown))?, shown));
        }
        let mut size = 0;
        for (draft, shown) in drafts {
            size += publish(draft, &shown)?;
        }
        self.report(&game, Some(Base::Web(web)), self.output, size);
        web::hint_at_saves(&build.details);
        Ok(())
    }

    fn download(&self, base: Base) -> Result<()> {
        let output = self.file(self.output, Format::Download)?;
        let game = self.gather(output.path())?;
        let (_workshop, build) = self.prepare(&game, &output.path().with_file_name(""))?;
        self.write_downloads(&game, &build, &[(base, self.output.into(), output)])
    }

    fn downloads<'a>(&self, bases: impl Iterator<Item = Base<'a>>) -> Result<()> {
        let folder = OutputFolder::at(self.output).with_context(|| cannot_write(self.output))?;
        let game = self.gather(folder.path())?;
        let (_workshop, build) = self.prepare(&game, folder.path())?;
        let mut outputs = Vec::new();
        for base in bases {
            let shown = self.output.join(format!("{}-{}.zip", build.details.name, base.word()));
            let output = self.file(&shown, Format::Download)?;
            outputs.push((base, shown, output));
        }
        self.write_downloads(&game, &build, &outputs)
    }

    /// None takes an older one's place until all are on the disk.
    fn write_downloads(&self, game: &Gathered, build: &Build, outputs: &[(Base, PathBuf, Output)]) -> Result<()> {
        let mut drafts = Vec::new();
        for (base, shown, output) in outputs {
            let items = || match base {
                Base::Player(player) => build.download(player),
                Base::Web(web) => build.site(web),
            };
            let draft = output.draft(|file| parcel::write_zip(file, &items()?).map_err(archive::said_once));
            drafts.push(draft.with_context(|| cannot_write(shown))?);
        }
        check_interruption().with_context(|| cannot_write(self.output))?;
        for (draft, (base, shown, _)) in drafts.into_iter().zip(outputs) {
            self.report(game, Some(*base), shown, publish(draft, shown)?);
        }
        let Details { name, identity, .. } = &build.details;
        if self.order.web().is_some() {
            web::hint_at_saves(&build.details);
        }
        if !self.order.players().is_empty() && identity.is_none() && name.contains(|c: char| c.is_ascii_digit()) {
            eprintln!("hint: saves are kept under the name '{name}'. If that may change, set t.identity in conf.lua");
        }
        Ok(())
    }

    fn inputs(&self) -> Inputs {
        let players = self.order.players().iter();
        let add =
            |inputs: Inputs, player: &Player| inputs.with(&player.path, "the runtime that the game is packed onto");
        let inputs = players.fold(Inputs::game(self.source), add);
        self.order.web().iter().fold(inputs, |inputs, web| web.add_to(inputs))
    }

    fn file(&self, path: &Path, format: Format) -> Result<Output> {
        Output::at(path, format, &self.inputs()).with_context(|| cannot_write(path))
    }

    fn gather(&self, output: &Path) -> Result<Gathered> {
        let gather = || {
            let mut contents = walk::collect(self.source, output)?;
            contents.set_api(self.api)?;
            let has_kit = kit::add_if_used(&mut contents)?;
            contents.report_left_out();
            loaders::warn_if_on_disk(&contents)?;
            let libraries = Libraries::of(&contents)?;
            if self.order.web().is_some() {
                libraries.warn_of_web();
                web::warn_of_compute(&contents)?;
            }
            anyhow::Ok(Gathered { libraries, contents, has_kit })
        };
        gather().with_context(|| cannot_pack(self.game))
    }

    /// Compresses the game into a scratch folder inside `folder`, and reads its conf.lua from there.
    fn prepare<'a>(&self, game: &'a Gathered, folder: &Path) -> Result<(Workshop, Build<'a>)> {
        let Gathered { contents, libraries, .. } = game;
        let workshop = Workshop::inside(folder).with_context(|| cannot_write(self.output))?;
        let whole = workshop.path().join("game.love");
        let compress = || archive::compress(&File::create(&whole)?, &[], contents, &BTreeSet::new());
        compress().with_context(|| cannot_write(self.output))?;
        let details = Details::read(&whole, self.source).with_context(|| cannot_pack(self.game))?;
        Ok((workshop, Build { contents, libraries, whole, details }))
    }

    fn report(&self, game: &Gathered, base: Option<Base>, output: &Path, size: u64) {
        let skipped = base.map_or(0, |base| match base {
            Base::Player(player) => game.libraries.unused_by(&player.machine).len(),
            Base::Web(_) => game.libraries.all().len(),
        });
        let count = game.contents.values().filter(|entry| !entry.is_folder()).count() - skipped;
        let plural = if count == 1 { "" } else { "s" };
        let kit = if game.has_kit { ", the kit among them," } else { "" };
        println!("Packed {count} file{plural}{kit} into '{}' ({}).", output.display(), HumanBytes(size));
    }
}

/// Returns the file's size.
fn publish(draft: Draft, shown: &Path) -> Result<u64> {
    Ok(draft.publish().and_then(|file| file.metadata()).with_context(|| cannot_write(shown))?.len())
}

fn cannot_write(path: &Path) -> String {
    format!("Cannot write '{}'", path.display())
}

fn warn_if_modes_are_lost(system: System) {
    if System::own() == System::Windows {
        eprintln!(
            "warning: Windows cannot mark it as a program for {system}. End the output's name in .zip to ship it"
        );
    }
}
