//! The text form of AngelCode's BMFont format: lines of a tag and `key=value` pairs.

use anyhow::{Context, Result, ensure};

use super::rasterizer::Metrics;
use super::sheet::{Cell, Sheet};
use crate::filesystem::FileData;
use crate::filesystem::script::without_byte_order_mark;
use crate::image::ImageData;

/// The format's binary form numbers its pages with one byte.
const MAX_PAGES: usize = 256;

pub fn is_bmfont(bytes: &[u8]) -> bool {
    without_byte_order_mark(bytes).starts_with(b"info")
}

pub(super) fn parse(
    file: &FileData,
    pages: Vec<ImageData>,
    load_page: fn(&str) -> Result<ImageData>,
) -> Result<(Sheet, Metrics)> {
    let text = String::from_utf8_lossy(without_byte_order_mark(&file.buffer.read())).into_owned();
    let folder = file.name.rfind('/').map_or("", |slash| &file.name[..=slash]);
    let (mut sheet, mut metrics, mut is_unicode) = (Sheet::default(), Metrics::default(), false);
    (0..).zip(pages).try_for_each(|(number, page)| sheet.add_page(number, page))?;
    let mut characters = Vec::new();
    for (number, text) in (1..).zip(text.lines()) {
        let line = Line::new(text);
        match line.tag {
            "info" => is_unicode = line.number("unicode") > 0,
            "common" => (metrics.height, metrics.ascent) = (line.number("lineHeight"), line.number("base")),
            "page" if !sheet.pages.contains_key(&line.number("id")) => {
                ensure!(sheet.pages.len() < MAX_PAGES, "it has more than {MAX_PAGES} pages");
                let page = load_page(&format!("{folder}{}", line.text("file")));
                page.and_then(|page| sheet.add_page(line.number("id"), page))
                    .with_context(|| format!("line {number}"))?;
            }
            "char" => characters.push((number, line)),
            "kerning" => {
                sheet.kerning.insert(["first", "second"].map(|key| line.number(key) as u32), line.number("amount"));
            }
            _ => {}
        }
    }
    ensure!(!characters.is_empty(), "it defines no characters (only the text form can be read)");
    for (number, line) in characters {
        let id = line.number("id") as u32;
        ensure!(is_unicode || id < 128, "line {number}: character {id} is not ASCII, and the font lacks unicode=1");
        let cell = read_cell(&line, &sheet).with_context(|| format!("line {number}: character {id}"))?;
        sheet.cells.insert(id, cell);
    }
    if metrics.height == 0 {
        metrics.height = sheet.cells.values().map(|cell| cell.size[1] as i32).max().unwrap_or(0);
    }
    let metrics = Metrics { line_height: metrics.height, glyph_count: sheet.cells.len(), ..metrics };
    Ok((sheet, metrics))
}

fn read_cell(line: &Line, sheet: &Sheet) -> Result<Cell> {
    let page = line.number("page");
    let image = sheet.pages.get(&page).with_context(|| format!("there is no page {page}"))?;
    let [x, y] = ["x", "y"].map(|key| line.number(key));
    let [width, height] = ["width", "height"].map(|key| line.number(key).max(0));
    let fits = |start: i32, length: i32, side: u32| start >= 0 && start as u32 + length.max(1) as u32 <= side;
    ensure!(
        fits(x, width, image.width) && fits(y, height, image.height),
        "{width}x{height} at ({x}, {y}) is outside its {}x{} page",
        image.width,
        image.height
    );
    Ok(Cell {
        page,
        corner: [x as u32, y as u32],
        size: [width as u32, height as u32],
        bearing: [line.number("xoffset"), line.number("yoffset").saturating_neg()],
        advance: line.number("xadvance"),
    })
}

struct Line<'a> {
    tag: &'a str,
    pairs: Vec<(&'a str, &'a str)>,
}

impl<'a> Line<'a> {
    fn new(text: &'a str) -> Self {
        let first_word = |text: &'a str| text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let ((tag, mut rest), mut pairs) = (first_word(text.trim_start()), Vec::new());
        while let Some((before, after)) = rest.split_once('=') {
            let value;
            (value, rest) = match after.strip_prefix('"') {
                Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
                None => first_word(after.trim_start()),
            };
            pairs.extend(before.split_whitespace().next_back().map(|key| (key, value)));
        }
        Self { tag, pairs }
    }

    fn text(&self, key: &str) -> &'a str {
        self.pairs.iter().rfind(|(known, _)| *known == key).map_or("", |(_, value)| value)
    }

    /// Some tools write fractions, with a point or a comma, which are cut off. What is missing or not a number is 0.
    fn number(&self, key: &str) -> i32 {
        let text = self.text(key);
        let suffix = text.trim_start_matches(['-', '+']).trim_start_matches(|digit: char| digit.is_ascii_digit());
        text[..text.len() - suffix.len()].parse::<f64>().map_or(0, |number| number as i32)
    }
}
