//! Zip archives, through rawzip, which parses no extra field that it is not asked for. Other bytes, such as an
//! executable, may come first.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use rawzip::extra_fields::ExtraFieldId;
use rawzip::time::{DosDateTime, UtcDateTime};
use rawzip::{CompressionMethod, ReaderAt, ZipArchive, ZipArchiveEntryWayfinder, ZipFileHeaderRecord, ZipLocator};

use super::{Contents, Entry, Extent, FileType, Packing, Reader, Storage, Tree};

/// Room for an entry's name, extra fields and comment at their longest.
const RECORD_SIZE: usize = 3 << 16;
/// The upper half of the code page that zip's specification gives for names that are not Unicode.
const CODE_PAGE_437: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
                             └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{a0}";

struct Zip {
    archive: ZipArchive<Tail>,
    members: Vec<Member>,
}

struct Member {
    place: ZipArchiveEntryWayfinder,
    method: CompressionMethod,
    is_encrypted: bool,
    checksum: u32,
}

/// The storage from `start` on.
struct Tail {
    storage: Arc<Storage>,
    start: u64,
}

impl ReaderAt for Tail {
    fn read_at(&self, target: &mut [u8], position: u64) -> io::Result<usize> {
        self.storage.read_at(target, self.start.saturating_add(position))
    }
}

pub fn open(storage: &Arc<Storage>, tree: &mut Tree) -> Result<Box<dyn Contents>> {
    let (mut buffer, mut members) = (vec![0; RECORD_SIZE], Vec::new());
    let archive = locate(storage, &mut buffer)?;
    let mut records = archive.entries(&mut buffer);
    loop {
        let record = match records.next_entry() {
            Ok(Some(record)) => record,
            Err(error) if (members.len() as u64) < archive.entries_hint() => bail!("the archive is damaged: {error}"),
            _ => break,
        };
        let path = record.file_path();
        let name = name(path.as_ref(), &record, &mut tree.has_legacy_names);
        let kind = if record.mode().is_symlink() { FileType::Symlink } else { FileType::File };
        let (size, modified) = (record.uncompressed_size_hint(), Some(unix_time(record.last_modified_dos())));
        tree.add(members.len(), Entry { name: &name, kind, size, modified })?;
        let (method, is_encrypted) = (record.compression_method(), record.flags().is_encrypted());
        members.push(Member { place: record.wayfinder(), method, is_encrypted, checksum: record.crc32() });
    }
    Ok(Box::new(Zip { archive, members }))
}

fn locate(storage: &Arc<Storage>, buffer: &mut [u8]) -> Result<ZipArchive<Tail>> {
    /// Bytes after the archive can hold the signature of its end record by chance.
    const ATTEMPTS: usize = 16;
    let (mut end, mut start) = (storage.size()?, 0);
    for _ in 0..ATTEMPTS {
        let tail = Tail { storage: storage.clone(), start };
        let end_record = match ZipLocator::new().locate_in_reader(tail, &mut buffer[..1 << 12], end - start) {
            Ok(archive) if archive.entries_hint() == 0 && archive.eocd_offset() == 0 => return Ok(archive),
            Ok(archive) if matches!(archive.entries(buffer).next_entry(), Ok(Some(_))) => return Ok(archive),
            Ok(archive) => archive.eocd_offset(),
            Err((_, error)) => error.eocd_offset().context("it is not a zip or 7z archive, or is cut off")?,
        };
        match zip64_start(storage, end_record) {
            Some(found @ 1..) if start == 0 => start = found,
            _ => (end, start) = (start + end_record, 0),
        }
    }
    bail!("the archive is damaged: its list of files cannot be found")
}

/// rawzip works out how much comes before a plain archive only. Zip64's record says where it believes itself to be.
fn zip64_start(storage: &Arc<Storage>, end_record: u64) -> Option<u64> {
    const RECORD_SIZE: u64 = 56;
    let position = end_record.checked_sub(20)?;
    let locator: [u8; 20] = storage.bytes_at(position).ok().filter(|bytes| bytes.starts_with(b"PK\x06\x07"))?;
    position.checked_sub(RECORD_SIZE)?.checked_sub(u64::from_le_bytes(*locator[8..].first_chunk()?))
}

/// macOS writes UTF-8 without saying so. Other tools may add it in an extra field, after a version and a checksum.
fn name<'a>(raw: &'a [u8], record: &'a ZipFileHeaderRecord, is_legacy: &mut bool) -> Cow<'a, str> {
    let added = || {
        let (_, field) = record.extra_fields().find(|(id, _)| *id == ExtraFieldId::INFO_ZIP_UNICODE_PATH)?;
        let mut checksum = flate2::Crc::new();
        checksum.update(raw);
        str::from_utf8(field.get(1..)?.strip_prefix(&checksum.sum().to_le_bytes())?).ok()
    };
    str::from_utf8(raw).ok().or_else(added).map(Cow::from).unwrap_or_else(|| {
        *is_legacy = true;
        let upper = |byte: u8| CODE_PAGE_437.chars().nth(byte.checked_sub(0x80)?.into());
        raw.iter().map(|&byte| upper(byte).unwrap_or(byte.into())).collect()
    })
}

/// Zip records no time zone, so the time counts as UTC.
fn unix_time(time: DosDateTime) -> u64 {
    let (hour, minute, second) = (time.hour(), time.minute(), time.second());
    let exact = UtcDateTime::from_components(time.year(), time.month(), time.day(), hour, minute, second, 0);
    exact.map_or(0, |time| time.to_unix() as u64)
}

impl Contents for Zip {
    fn open(&self, index: usize, size: u64) -> Result<Reader> {
        let member = &self.members[index];
        ensure!(!member.is_encrypted, "it needs a password");
        let (first, end) =
            self.archive.get_entry(member.place).context("the archive is damaged")?.compressed_data_range();
        let packing = match member.method {
            CompressionMethod::STORE => Packing::None,
            // Some tools store nothing at all for an empty file.
            _ if size == 0 => return Ok(Reader::Memory(Vec::new())),
            CompressionMethod::DEFLATE => Packing::Deflate,
            CompressionMethod::DEFLATE64 => Packing::Deflate64,
            method => bail!("it is compressed with {method:?}, and not with Deflate"),
        };
        let Tail { storage, start } = self.archive.get_ref();
        // Some leave out the checksum.
        let checksum = Some(member.checksum).filter(|&sum| sum != 0);
        let bytes = start.saturating_add(first)..start.saturating_add(end);
        Extent { storage: storage.clone(), bytes, packing, size, checksum }.open()
    }
}
