//! The kinds of file that the tools write, and how to know one again.

use std::io::{Read, Seek, SeekFrom};
use std::path::Path;

use anyhow::{Result, bail};

use super::site::read_inventory;
use crate::filesystem::Packed;
use crate::filesystem::script::without_byte_order_mark;
use crate::host::fs::draft::Access;
use crate::host::fs::{self, File};

pub const RECORDING_START: &str = "runtime-recording";
pub const PROFILE_START: &str = r#"{"$schema":"https://www.speedscope.app/file-format-schema.json""#;
pub const REPORT_START: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>";
/// The type and content of a chunk, which follows a screenshot's header.
pub const SCREENSHOT_CHUNK: &[u8] = b"tEXtSoftware\0runtime --screenshot";
pub const PNG_HEADER_SIZE: usize = 33;
/// A comment, which comes before a clip's first picture.
pub const CLIP_COMMENT: &[u8] = b"Made with runtime --clip";
pub const DOWNLOAD_COMMENT: &str = "Made with runtime pack";
/// A key in a bundle's `Info.plist`.
pub const BUNDLE_KEY: &str = "PackedByRuntime";

/// Extensions that promise a format. Any other, as in `game.x86_64` or `run.1`, is only part of a name.
const KNOWN_EXTENSIONS: &str = "7z aab apk app appimage avi avif bat bmp bz2 c cmd com csv dds deb dll dmg dylib exe exr \
    flac flatpak fnt frag gif glsl gz hdr htm html icns ico ini ipa iso jar jpeg jpg js json ktx love lua md mkv mov mp3 mp4 \
    msi oga ogg ogv opus otf pdf pkg png ppm psd py qoi rar rec rpm sh so svg tar tga tgz tif tiff tmx toml ttf txt vert wasm \
    wav webm webp xml xz yaml yml zip zst";

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Screenshot,
    /// One of a test's pictures.
    Picture,
    Clip,
    Profile,
    Report,
    Recording,
    Archive,
    /// A zip with a packed game's program in it.
    Download,
    /// A `.app`, which is a folder.
    Bundle,
    /// A folder that a game for the web has been packed into, or one of the files there.
    Site,
    Program {
        is_for_windows: bool,
    },
}

impl Format {
    /// The format of a file that a tool has written. A packed executable counts as an archive.
    pub fn of(path: &Path) -> Option<Self> {
        if fs::is_dir(path) {
            return is_bundle(path).then_some(Self::Bundle).or_else(|| read_inventory(path).map(|_| Self::Site));
        }
        let (file, mut start) = (File::open(path).ok()?, Vec::new());
        (&file).take(100).read_to_end(&mut start).ok()?;
        if start.starts_with(b"PK") && ends_with(&file, DOWNLOAD_COMMENT) {
            return Some(Self::Download);
        }
        if start.starts_with(b"GIF89a") && memchr::memmem::find(&start, CLIP_COMMENT).is_some() {
            return Some(Self::Clip);
        }
        let text = without_byte_order_mark(&start);
        let starts = [(RECORDING_START, Self::Recording), (PROFILE_START, Self::Profile), (REPORT_START, Self::Report)];
        let is_screenshot = start.get(PNG_HEADER_SIZE + 4..).is_some_and(|rest| rest.starts_with(SCREENSHOT_CHUNK));
        let known = starts.into_iter().find(|(start, _)| text.starts_with(start.as_bytes())).map(|(_, format)| format);
        known.or(is_screenshot.then_some(Self::Screenshot)).or_else(|| Packed::at(path)?.format.map(|_| Self::Archive))
    }

    /// Whether a file that [`Format::of`] knows as `old` is an earlier output of the same kind.
    pub(super) fn succeeds(self, old: Self) -> bool {
        match self {
            Self::Program { .. } => old == Self::Archive,
            // Either may be named .zip.
            Self::Archive | Self::Download => matches!(old, Self::Archive | Self::Download),
            Self::Picture => old == Self::Screenshot,
            _ => old == self,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Screenshot | Self::Picture => "a PNG picture",
            Self::Clip => "a GIF clip",
            Self::Profile => "a profile",
            Self::Report => "a JUnit report",
            Self::Recording => "a recording",
            Self::Archive | Self::Download | Self::Bundle => "a packed game",
            Self::Site => "a folder with a web site",
            Self::Program { is_for_windows: true } => "a program for Windows",
            Self::Program { is_for_windows: false } => "a program for Linux or macOS",
        }
    }

    pub(super) fn access(self) -> Access {
        match self {
            // It holds saves, and all that was typed.
            Self::Recording => Access::Owner,
            Self::Program { .. } => Access::Program,
            _ => Access::Anyone,
        }
    }

    pub(super) fn check_extension(self, path: &Path) -> Result<()> {
        let own: &[&str] = match self {
            Self::Screenshot | Self::Picture => &["png"],
            Self::Clip => &["gif"],
            Self::Profile => &["json", "txt"],
            Self::Report => &["xml", "txt"],
            Self::Recording => &["rec", "txt"],
            Self::Archive => &["love", "zip"],
            Self::Download => &["zip"],
            Self::Bundle => &["app"],
            Self::Program { is_for_windows: true } => &["exe"],
            Self::Program { is_for_windows: false } | Self::Site => &[],
        };
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if own.contains(&&*extension) || !KNOWN_EXTENSIONS.split(' ').any(|known| known == extension) {
            return Ok(());
        }
        let remedy = match own.first() {
            Some(own) => format!("End its name in .{own}"),
            None if self == Self::Site => "Name a folder, such as site/, or a .zip".into(),
            None if extension == "exe" => "For Windows, use --target windows".into(),
            None if extension == "app" => "For macOS, use --target macos".into(),
            None => "Give it no extension, or .love for an archive".into(),
        };
        bail!("it would be {}, not a .{extension} file. {remedy}", self.name())
    }
}

fn ends_with(mut file: &File, text: &str) -> bool {
    let mut end = Vec::new();
    file.seek(SeekFrom::End(-(text.len() as i64))).and_then(|_| file.read_to_end(&mut end)).ok();
    end == text.as_bytes()
}

fn is_bundle(folder: &Path) -> bool {
    let path = folder.join("Contents/Info.plist");
    let info = fs::is_file(&path).then(|| plist::Value::from_file(path).ok()?.into_dictionary()).flatten();
    info.is_some_and(|info| info.contains_key(BUNDLE_KEY))
}
