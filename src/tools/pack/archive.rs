//! Writes the zip archive that holds a game's files.

use std::collections::BTreeSet;
use std::io::{BufReader, BufWriter, Read, Write};
use std::mem::ManuallyDrop;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use zip::result::ZipError;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

use super::contents::{Contents, Entry};
use super::has_extension;
use super::progress::{Progress, check_interruption};
use crate::filesystem::Packed;
use crate::host::fs::File;

/// Compressing these again takes long and gains nothing.
const COMPRESSED: &[&str] =
    &["png", "jpg", "jpeg", "ogg", "oga", "ogv", "mp3", "flac", "opus", "woff2", "7z", "zip", "love", "gz"];

type Writer<'a> = ZipWriter<BufWriter<&'a File>>;

/// Writes `start`, and then an archive of the contents other than those in `skipped`.
pub fn compress(file: &File, start: &[u8], contents: &Contents, skipped: &BTreeSet<String>) -> Result<()> {
    encode(file, start, contents, skipped, CompressionMethod::Deflated)
}

/// Writes an archive with no compression, which is sooner done.
pub fn store(file: &File, contents: &Contents) -> Result<()> {
    encode(file, &[], contents, &BTreeSet::new(), CompressionMethod::Stored)
}

fn encode(
    file: &File,
    start: &[u8],
    contents: &Contents,
    skipped: &BTreeSet<String>,
    method: CompressionMethod,
) -> Result<()> {
    let kept = contents.iter().filter(|(name, _)| !skipped.contains(*name));
    let mut progress = Progress::new(kept.map(|(_, entry)| entry.size()).sum());
    write(file, start, contents, skipped, |archive, name, entry| {
        let is_compressed = has_extension(name, COMPRESSED);
        let method = if is_compressed { CompressionMethod::Stored } else { method };
        archive.start_file(name, options(0o644).compression_method(method))?;
        let mut reader = entry.open(name)?;
        let mut block = [0; 1 << 16];
        while let count @ 1.. = reader.read(&mut block).with_context(|| format!("cannot read '{name}'"))? {
            archive.write_all(&block[..count])?;
            progress.advance(count as u64)?;
        }
        Ok(())
    })
    .map_err(said_once)
}

/// Like [`compress`], but takes each file as it is from an archive that has all the contents.
pub fn copy(file: &File, start: &[u8], contents: &Contents, skipped: &BTreeSet<String>, whole: &Path) -> Result<()> {
    let mut whole = ZipArchive::new(BufReader::new(File::open(whole)?))?;
    write(file, start, contents, skipped, |archive, name, _| {
        check_interruption()?;
        let index = whole.index_for_name(name).with_context(|| format!("'{name}' has gone missing"))?;
        Ok(archive.raw_copy_file(whole.by_index_raw(index)?)?)
    })
    .map_err(said_once)
}

/// The errors of both zip libraries repeat their cause, such as a full disk.
pub fn said_once(error: anyhow::Error) -> anyhow::Error {
    if error.is::<ZipError>() || error.is::<rawzip::Error>() { anyhow!("{}", error.root_cause()) } else { error }
}

fn write(
    mut file: &File,
    start: &[u8],
    contents: &Contents,
    skipped: &BTreeSet<String>,
    mut add_file: impl FnMut(&mut Writer, &str, &Entry) -> Result<()>,
) -> Result<()> {
    file.write_all(start)?;
    // Dropped after an error, it would try to finish the archive, and print a complaint of its own.
    let mut archive = ManuallyDrop::new(ZipWriter::new(BufWriter::new(file)));
    for (name, entry) in contents.iter().filter(|(name, _)| !skipped.contains(*name)) {
        if entry.is_folder() {
            archive.add_directory(name, options(0o755))?;
        } else {
            add_file(&mut archive, name, entry)?;
        }
    }
    archive.set_comment(Packed::stamp())?;
    Ok(ManuallyDrop::into_inner(archive).finish()?.flush()?)
}

/// Nothing of the time, the machine or the files' owners goes in, so the same game gives the same bytes.
fn options(mode: u32) -> SimpleFileOptions {
    SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT).system(System::Unix).unix_permissions(mode)
}
