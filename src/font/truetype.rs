//! Fonts that FreeType draws.

use std::borrow::{Borrow, Cow};
use std::io::Read;
use std::sync::{Arc, Weak};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::ZlibDecoder;
use freetype::bitmap::PixelMode;
use freetype::face::{KerningMode, LoadFlag};
use freetype::{Bitmap, Face, Library, RenderMode};
use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::rasterizer::Metrics;
use super::{GlyphData, color};
use crate::host::shaper::Shaper;
use crate::image::{ImageData, PixelFormat};
use crate::named::named_enum;
use crate::recent::Recent;

/// The largest font size, in pixels.
const MAX_SIZE: i32 = 4096;

/// The resolution at which a point is a pixel.
pub(super) const POINTS_PER_INCH: u32 = 72;

/// The longest side of a glyph, in pixels. A damaged outline can be of any size.
pub(super) const MAX_GLYPH_SIDE: i32 = 2 * MAX_SIZE;

/// The most bytes of drawn glyphs that a face keeps, and about what it takes with those and without its file.
const DRAWN_SIZE: usize = 96 << 10;
const FACE_SIZE: usize = 192 << 10;

/// Games often make the same font anew, even in every frame.
static RECENT: Recent<Arc<TrueType>> = Recent::new(8 << 20);

named_enum! {
    pub enum Hinting("TrueType font hinting mode") {
        Normal = "normal",
        Light = "light",
        Mono = "mono",
        None = "none",
    }
}

#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub hinting: Hinting,
    /// A glyph's alpha is the distance from its outline, which is at one half.
    pub is_distance_field: bool,
    /// Glyphs that have colours keep them.
    pub is_colored: bool,
}

impl Style {
    pub const PLAIN: Self = Self { hinting: Hinting::Normal, is_distance_field: false, is_colored: false };
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Size {
    pub points: i32,
    pub pixels_per_inch: u32,
}

/// The bytes, and their shaper once it is needed. All sizes of a font share them.
#[derive(Clone)]
struct FontFile(Arc<Cow<'static, [u8]>>, Arc<Mutex<Option<Shaper>>>);

type WeakFontFile = (Weak<Cow<'static, [u8]>>, Weak<Mutex<Option<Shaper>>>);

/// The files that some font has, however large. One for Chinese or Korean takes many megabytes.
static IN_USE: Mutex<Vec<WeakFontFile>> = Mutex::new(Vec::new());

impl FontFile {
    fn is(&self, bytes: &[u8]) -> bool {
        std::ptr::eq(&**self.0, bytes) || **self.0 == *bytes
    }

    /// `own` is called only if no font has these bytes.
    fn of(bytes: &[u8], own: impl FnOnce() -> Cow<'static, [u8]>) -> Result<Self> {
        let upgrade = |(bytes, shaper): &WeakFontFile| Some(Self(bytes.upgrade()?, shaper.upgrade()?));
        let mut in_use = IN_USE.lock();
        in_use.retain(|(bytes, _)| bytes.strong_count() > 0);
        if let Some(file) = in_use.iter().filter_map(upgrade).find(|file| file.is(bytes)) {
            return Ok(file);
        }
        let file = Self(unpacked(own())?.into(), Arc::default());
        in_use.push((Arc::downgrade(&file.0), Arc::downgrade(&file.1)));
        Ok(file)
    }

    /// FreeType unpacks WOFF for itself, but the shaper does not.
    fn new_shaper(&self) -> Shaper {
        let mut inflate = |packed: &[u8], length: usize| {
            let mut table = Vec::new();
            ZlibDecoder::new(packed).take(length as u64).read_to_end(&mut table)?;
            Ok(table)
        };
        match self.0.starts_with(b"wOFF").then(|| wuff::decompress_woff1_with_custom_z(&self.0, &mut inflate)) {
            Some(Ok(unpacked)) => Shaper::new(Arc::new(unpacked)),
            _ => Shaper::new(self.0.clone()),
        }
    }
}

impl Borrow<[u8]> for FontFile {
    fn borrow(&self) -> &[u8] {
        &self.0
    }
}

struct OwnFace(Face<FontFile>);

// SAFETY: FreeType lets a face change threads if no two use its library at once, and this face has a library to itself.
// It is never cloned, so nothing else shares the counter of its bytes.
unsafe impl Send for OwnFace {}

pub(super) struct TrueType {
    face: Mutex<OwnFace>,
    file: FontFile,
    size: Size,
    style: Style,
    name: String,
    pub metrics: Metrics,
    /// For a font of colour pictures, which FreeType cannot scale: the pixels in its em, and in one of its units.
    pictures: Option<(u16, f32)>,
    /// The first glyphs that were drawn, and their bytes.
    drawn: Mutex<(FxHashMap<u32, GlyphData>, usize)>,
}

/// Rounds down from FreeType's 64ths of a pixel.
fn whole_pixels(length: impl Into<i64>) -> i32 {
    (length.into() >> 6).try_into().unwrap_or(i32::MAX)
}

/// Our FreeType is built without Brotli, which WOFF2 is compressed with.
fn unpacked(bytes: Cow<'static, [u8]>) -> Result<Cow<'static, [u8]>> {
    if !bytes.starts_with(b"wOF2") {
        return Ok(bytes);
    }
    wuff::decompress_woff2(&bytes).ok().map(Cow::from).context("it is a damaged WOFF2 file")
}

impl TrueType {
    /// `own` gives `bytes` to keep.
    pub fn open(
        name: &str,
        bytes: &[u8],
        own: impl FnOnce() -> Cow<'static, [u8]>,
        size: Size,
        style: Style,
    ) -> Result<Arc<Self>> {
        let is_alike = |font: &Arc<Self>| (font.size, font.style, &*font.name) == (size, style, name);
        if let Some(font) = RECENT.find(|font| is_alike(font) && font.file.is(bytes)) {
            return Ok(font);
        }
        let file = FontFile::of(bytes, own).with_context(|| format!("Invalid font file: {name}"))?;
        let font = Arc::new(Self::new(name, file, size, style)?);
        RECENT.keep(FACE_SIZE + font.file_size(), || font.clone());
        Ok(font)
    }

    fn new(name: &str, file: FontFile, size: Size, style: Style) -> Result<Self> {
        let Size { points, pixels_per_inch } = size;
        let pixels = (f64::from(points) * f64::from(pixels_per_inch) / f64::from(POINTS_PER_INCH)).ceil() as i32;
        ensure!(
            (1..=MAX_SIZE).contains(&pixels),
            "Invalid TrueType font size: {pixels} (expected 1 to {MAX_SIZE} pixels)"
        );
        // The face keeps its library alive. With one each, fonts on different threads share nothing.
        let face =
            Library::init()?.new_memory_face2(file.clone(), 0).with_context(|| format!("Invalid font file: {name}"))?;
        let (metrics, pictures) = if style.is_colored && face.has_color() && !face.is_scalable() {
            let (metrics, unit) =
                color::metrics(&file.0, pixels as u16).with_context(|| format!("Invalid font file: {name}"))?;
            (metrics, Some((pixels as u16, unit)))
        } else {
            face.set_char_size(0, points as isize * 64, 0, pixels_per_inch)
                .with_context(|| format!("There is no size {pixels} in {name}"))?;
            let scaled = face.size_metrics().with_context(|| format!("There are no metrics in {name}"))?;
            let [height, ascent, descent, advance] =
                [scaled.height, scaled.ascender, scaled.descender, scaled.max_advance].map(whole_pixels);
            (Metrics::of_truetype(height, ascent, descent, advance, face.num_glyphs() as usize), None)
        };
        let (face, drawn) = (Mutex::new(OwnFace(face)), Mutex::default());
        Ok(Self { face, file, size, style, name: name.into(), metrics, pictures, drawn })
    }

    pub fn file_size(&self) -> usize {
        self.file.0.len()
    }

    /// 0 is the glyph that stands in for missing ones.
    pub fn index(&self, character: char) -> u32 {
        self.face.lock().0.get_char_index(character as usize).unwrap_or(0)
    }

    pub fn has_glyph(&self, character: char) -> bool {
        self.index(character) != 0
    }

    pub fn kerning(&self, left: char, right: char) -> i32 {
        let (left, right) = (self.index(left), self.index(right));
        let kerning = self.face.lock().0.get_kerning(left, right, KerningMode::KerningDefault);
        kerning.map_or(0, |offset| whole_pixels(offset.x))
    }

    /// As [`Shaper::shape`]. There are no glyphs if the font is not of the OpenType family.
    pub fn shape(&self, line: &str) -> Result<Vec<[i32; 5]>> {
        let face = &self.face.lock().0;
        let Some(size) = face.size_metrics().filter(|_| face.is_sfnt()) else { return Ok(Vec::new()) };
        let scale = match self.pictures {
            Some((_, unit)) => (unit * 64.0 * 65536.0) as i32,
            None => size.x_scale.clamp(0, i32::MAX as _) as _,
        };
        self.file.1.lock().get_or_insert_with(|| self.file.new_shaper()).shape(line, scale)
    }

    /// Its character is NUL, since a glyph may stand for any number of them.
    pub fn glyph(&self, index: u32) -> Result<GlyphData> {
        let copy = |glyph: &GlyphData| GlyphData { image: glyph.image.duplicate(), ..*glyph };
        let (drawn, bytes) = &mut *self.drawn.lock();
        if let Some(known) = drawn.get(&index) {
            return Ok(copy(known));
        }
        let glyph = self.render(index).with_context(|| format!("Could not draw glyph {index} of {}", self.name))?;
        *bytes = bytes.saturating_add(glyph.image.buffer.len() + 2 * size_of::<GlyphData>());
        if *bytes <= DRAWN_SIZE {
            drawn.insert(index, copy(&glyph));
        }
        Ok(glyph)
    }

    fn render(&self, index: u32) -> Result<GlyphData> {
        if let Some((size, _)) = self.pictures {
            return color::picture(&self.file.0, index, size);
        }
        let (flags, mode) = match self.style.hinting {
            Hinting::Normal => (LoadFlag::TARGET_NORMAL, RenderMode::Normal),
            Hinting::Light => (LoadFlag::TARGET_LIGHT, RenderMode::Normal),
            Hinting::Mono => (LoadFlag::TARGET_MONO, RenderMode::Mono),
            Hinting::None => (LoadFlag::NO_HINTING, RenderMode::Normal),
        };
        let face = &self.face.lock().0;
        let flags = if self.style.is_colored && face.has_color() { flags | LoadFlag::COLOR } else { flags };
        match (face.load_glyph(index, flags), face.size_metrics()) {
            (Err(freetype::Error::UnimplementedFeature), Some(size)) => {
                let picture = color::picture(&self.file.0, index, size.y_ppem)?;
                return Ok(if self.style.is_colored { picture } else { color::as_ink(picture) });
            }
            (loaded, _) => loaded?,
        }
        let slot = face.glyph();
        let side = whole_pixels(slot.metrics().width.max(slot.metrics().height));
        ensure!(side <= MAX_GLYPH_SIDE, "it is {side} pixels long, over the limit of {MAX_GLYPH_SIDE}");
        if !self.style.is_distance_field {
            slot.render_glyph(mode)?;
        } else if slot.outline().is_some() {
            slot.render_glyph(RenderMode::Sdf).or_else(|_| slot.render_glyph(RenderMode::Normal))?;
        }
        Ok(GlyphData {
            character: '\0',
            advance: whole_pixels(slot.advance().x),
            bearing: [slot.bitmap_left(), slot.bitmap_top()],
            image: image_of(&slot.bitmap())?,
        })
    }
}

/// White with coverage, unless it has colours.
fn image_of(bitmap: &Bitmap) -> Result<ImageData> {
    let image = ImageData::new(bitmap.width() as u32, bitmap.rows() as u32, PixelFormat::La8)?;
    if image.buffer.len() == 0 {
        return Ok(image);
    }
    // Outlines are drawn with 8 bits or 1. The bitmaps that a font embeds may have any of these.
    let bits = match bitmap.pixel_mode()? {
        PixelMode::Mono => 1,
        PixelMode::Gray2 => 2,
        PixelMode::Gray4 => 4,
        PixelMode::Gray => 8,
        PixelMode::Bgra => return color::from_layers(image.width, image.height, bitmap.buffer()),
        _ => bail!("its pixels are not shades of grey"),
    };
    let opaque = u8::MAX >> (8 - bits);
    let rows = bitmap.buffer().chunks_exact(bitmap.pitch().unsigned_abs() as usize);
    for (target, row) in image.buffer.write().chunks_exact_mut(image.width as usize * 2).zip(rows) {
        if bits == 8 {
            target.as_chunks_mut().0.iter_mut().zip(row).for_each(|(pixel, &level)| *pixel = [u8::MAX, level]);
            continue;
        }
        for (x, pixel) in target.as_chunks_mut().0.iter_mut().enumerate() {
            let level = row[x * bits / 8] >> (8 - bits - x * bits % 8) & opaque;
            *pixel = [u8::MAX, level * (u8::MAX / opaque)];
        }
    }
    Ok(image)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sizes_of_a_large_font_share_its_file_while_any_is_held() {
        let mut bytes = include_bytes!("../../assets/Vera.ttf").to_vec();
        bytes.resize(4 << 20, 0);
        let open = |points| {
            let size = Size { points, pixels_per_inch: POINTS_PER_INCH };
            TrueType::open("large.ttf", &bytes, || bytes.clone().into(), size, Style::PLAIN).unwrap()
        };
        let (small, large) = (open(10), open(20));
        assert!(Arc::ptr_eq(&small.file.0, &large.file.0));
        let file = Arc::downgrade(&small.file.0);
        drop((small, large));
        assert_eq!(file.strong_count(), 0);
    }
}
