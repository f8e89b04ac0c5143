//! `runtime pack`: a game as one file.

mod contents;
mod kit;
mod player;
mod progress;
mod rules;
mod walk;

use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use clap::Args;
use indicatif::HumanBytes;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

use self::contents::{Contents, Entry};
use self::player::Player;
use self::progress::Progress;
use super::output::{Format, Inputs, Output};
use crate::filesystem::{Packed, locate_game};
use crate::host::fs::{self, File};
use crate::host::signals;

const HELP: &str = "Examples:
  runtime pack mygame -o mygame-linux
  runtime pack mygame -o mygame.love
  runtime pack mygame -o mygame.exe --with windows/runtime.exe

Left out are what git ignores, dot files, recordings, tests/, links that leave the game, and what the game's
.packignore lists. That file is written like .gitignore, and a line such as !tests/ brings something back.";

/// Compressing these again takes long and gains nothing.
const COMPRESSED: &[&str] =
    &["png", "jpg", "jpeg", "ogg", "oga", "ogv", "mp3", "flac", "opus", "woff2", "7z", "zip", "love", "gz"];

/// Pack a game into one executable, or into a .love file
#[derive(Args)]
#[command(after_help = HELP)]
pub struct Pack {
    /// A folder, a .love or zip file, or a main.lua
    game: PathBuf,

    /// The file to write: an executable that plays the game, unless its name ends in .love or .zip
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// Pack onto this runtime, such as one built for another system
    #[arg(long, value_name = "EXECUTABLE")]
    with: Option<PathBuf>,
}

impl Pack {
    pub fn run(self) -> Result<ExitCode> {
        let shown = self.output.display();
        let game = fs::canonicalize(locate_game(&self.game)?)?;
        let player = self.player()?;
        let (format, inputs) = match &player {
            Some(Player { path, is_for_windows }) => (
                Format::Program { is_for_windows: *is_for_windows },
                Inputs::game(&game).with(path, "the runtime that the game is packed onto"),
            ),
            None => (Format::Archive, Inputs::game(&game)),
        };
        let output = Output::at(&self.output, format, &inputs);
        let output = output.with_context(|| format!("Cannot write '{shown}'"))?;

        let unpackable = || format!("Cannot pack '{}'", self.game.display());
        let mut contents = walk::collect(&game, output.path()).with_context(unpackable)?;
        let has_kit = kit::add_if_used(&mut contents).with_context(unpackable)?;
        contents.report_left_out();
        // Ctrl+C becomes an error, which removes the draft.
        signals::catch();
        let size = output.write(|file| write(file, player.as_ref(), &contents));
        let size = HumanBytes(size.with_context(|| format!("Cannot write '{shown}'"))?);

        let count = contents.values().filter(|entry| !entry.is_folder()).count();
        let (plural, kit) = (if count == 1 { "" } else { "s" }, if has_kit { ", the kit among them," } else { "" });
        println!("Packed {count} file{plural}{kit} into '{shown}' ({size}).");
        if let Some(player) = player {
            player.check_name(&self.output);
            println!("When you give it to others, add the notices from: runtime licenses > licenses.txt");
        }
        Ok(ExitCode::SUCCESS)
    }

    /// The executable that goes before the archive. A `.love` has none.
    fn player(&self) -> Result<Option<Player>> {
        if has_extension(&self.output, &["love", "zip"]) {
            ensure!(
                self.with.is_none(),
                "--with makes an executable, so the output's name cannot end in .love or .zip"
            );
            return Ok(None);
        }
        let path = self.with.clone().map_or_else(std::env::current_exe, Ok)?;
        Player::at(&path).with_context(|| format!("Cannot pack onto '{}'", path.display())).map(Some)
    }
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

fn write(file: &File, player: Option<&Player>, contents: &Contents) -> Result<()> {
    let mut file = BufWriter::new(file);
    if let Some(player) = player {
        io::copy(&mut File::open(&player.path)?, &mut file)?;
    }
    let mut progress = Progress::new(contents.values().map(Entry::size).sum());
    let mut archive = ZipWriter::new(file);
    // Nothing of the time, the machine or the files' owners goes in, so the same game gives the same bytes.
    let options = SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT).system(System::Unix);
    for (name, entry) in contents.iter() {
        if entry.is_folder() {
            archive.add_directory(name, options.unix_permissions(0o755))?;
            continue;
        }
        let is_compressed = has_extension(name.as_ref(), COMPRESSED);
        let method = if is_compressed { CompressionMethod::Stored } else { CompressionMethod::Deflated };
        archive.start_file(name, options.unix_permissions(0o644).compression_method(method))?;
        let mut reader = entry.open(name)?;
        let mut block = [0; 1 << 16];
        while let count @ 1.. = reader.read(&mut block).with_context(|| format!("cannot read '{name}'"))? {
            archive.write_all(&block[..count])?;
            progress.advance(count as u64)?;
        }
    }
    archive.set_comment(Packed::stamp())?;
    Ok(archive.finish()?.flush()?)
}
