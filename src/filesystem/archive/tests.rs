use std::io::{self, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

use super::*;

fn zip_with(fill: impl FnOnce(&mut ZipWriter<io::Cursor<Vec<u8>>>)) -> Vec<u8> {
    let mut writer = ZipWriter::new(io::Cursor::new(Vec::new()));
    fill(&mut writer);
    writer.finish().unwrap().into_inner()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    zip_with(|writer| {
        for (name, content) in files {
            writer.start_file(name, SimpleFileOptions::default()).unwrap();
            writer.write_all(content.as_bytes()).unwrap();
        }
    })
}

fn open(bytes: Vec<u8>) -> Archive {
    Archive::in_memory(bytes.into()).unwrap()
}

#[test]
fn backslashes_separate_folders() {
    let archive = open(zip(&[("art\\", ""), ("art\\ui\\a.txt", "a")]));
    assert_eq!(archive.read("art/ui/a.txt").unwrap(), b"a");
    assert_eq!(archive.list("art", true), ["ui"]);
    assert_eq!(archive.info("art", true).unwrap().kind, FileType::Directory);
}

#[test]
fn macos_names_are_composed_and_attributes_hidden() {
    let decomposed = "\u{1112}\u{1161}\u{11ab}\u{1100}\u{1173}\u{11af} e\u{301}.txt";
    let archive = open(zip(&[(decomposed, "a"), ("__MACOSX/._a", "")]));
    assert_eq!(archive.list("", true), ["한글 é.txt"]);
    assert_eq!(archive.read("한글 é.txt").unwrap(), b"a");
    assert_eq!(archive.read(decomposed).unwrap(), b"a");
}

#[test]
fn entries_cannot_name_a_parent() {
    let archive = open(zip(&[("../up", ""), ("a/../../up", ""), ("C:/up", ""), ("./fine", "")]));
    assert_eq!(archive.list("", true), ["fine"]);
}

#[test]
fn links_resolve_only_inside_the_archive() {
    let archive = open(zip_with(|writer| {
        let options = SimpleFileOptions::default();
        writer.start_file("real", options).unwrap();
        writer.write_all(b"a").unwrap();
        for (link, target) in [("in/link", "../real"), ("out", "../../real"), ("root", "/real"), ("loop", "loop")] {
            writer.add_symlink(link, target, options).unwrap();
        }
    }));
    assert_eq!(archive.read("in/link").unwrap(), b"a");
    assert!(archive.info("in/link", false).is_none() && archive.list("in", false).is_empty());
    for link in ["out", "root", "loop"] {
        assert!(archive.read(link).unwrap_err().to_string().contains("symbolic link"));
    }
}

#[test]
fn times_count_from_1970() {
    let times = [((1980, 1, 1, 0, 0, 0), 315_532_800), ((2024, 2, 29, 12, 30, 58), 1_709_209_858)];
    for ((year, month, day, hour, minute, second), seconds) in times {
        let time = DateTime::from_date_and_time(year, month, day, hour, minute, second).unwrap();
        let options = SimpleFileOptions::default().last_modified_time(time);
        let archive = open(zip_with(|writer| writer.start_file("a", options).unwrap()));
        assert_eq!(archive.info("a", true).unwrap().modified, Some(seconds));
    }
}

#[test]
fn an_entry_beyond_the_limit_is_refused_unread() {
    let mut bytes = zip(&[("big", "a")]);
    let header = bytes.windows(4).position(|magic| magic == b"PK\x01\x02").unwrap();
    bytes[header + 24..header + 28].copy_from_slice(&(MAX_DECOMPRESSED_SIZE as u32 + 1).to_le_bytes());
    assert!(open(bytes).read("big").unwrap_err().to_string().contains("the limit is"));
}

#[test]
fn too_many_entries_are_refused() {
    let bytes = zip_with(|writer| {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        for index in 0..=MAX_ENTRIES / 50 {
            writer.start_file(format!("{index}{}", "/a".repeat(49)), options).unwrap();
        }
    });
    assert!(Archive::in_memory(bytes.into()).is_err_and(|error| error.to_string().contains("more than 250000")));
}

#[test]
fn damage_never_yields_wrong_bytes() {
    let content = "some text that compresses ".repeat(20);
    let clean = zip(&[("a/b.txt", &content)]);
    let mut random = fastrand::Rng::with_seed(2);
    let mut refused = 0;
    for round in 0..2000 {
        let mut bytes = clean.clone();
        bytes[random.usize(..clean.len())] = random.u8(..);
        if round % 8 == 0 {
            bytes.truncate(random.usize(..clean.len()));
        }
        match Archive::in_memory(bytes.into()).and_then(|archive| archive.read("a/b.txt")) {
            Ok(read) => assert_eq!(read, content.as_bytes()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 500);
}

fn large(method: CompressionMethod) -> (Vec<u8>, Vec<u8>) {
    let content = Vec::from_iter((0..300_000_u32).map(|index| (index * 7 % 251 + index / 9000) as u8));
    let archive = zip_with(|writer| {
        writer.start_file("large", SimpleFileOptions::default().compression_method(method)).unwrap();
        writer.write_all(&content).unwrap();
    });
    (content, archive)
}

#[test]
fn a_large_file_is_read_in_pieces_from_anywhere() {
    let mut random = fastrand::Rng::with_seed(3);
    for (method, stays_packed) in [(CompressionMethod::Stored, true), (CompressionMethod::Deflated, false)] {
        let (content, archive) = large(method);
        let mut reader = open(archive).open("large").unwrap();
        assert_eq!(reader.read(200_000, Some(16)).unwrap(), content[200_000..][..16]);
        assert!(reader.memory_size() < content.len());
        for _ in 0..200 {
            let (start, length) = (random.usize(..=content.len()), random.usize(..20_000));
            assert_eq!(
                reader.read(start as u64, Some(length as u64)).unwrap(),
                content[start..content.len().min(start + length)]
            );
        }
        assert_eq!(reader.memory_size() < content.len(), stays_packed);
    }
}

#[test]
fn damage_to_a_large_file_shows_by_its_end() {
    let (_, mut archive) = large(CompressionMethod::Stored);
    archive[100_000] ^= 1;
    assert!(format!("{:#}", open(archive).read("large").unwrap_err()).contains("the checksum is wrong"));
}
