//! `love.font`.

mod glyph_data;
mod rasterizer;

use std::sync::Arc;

use anyhow::Result;

use super::filesystem::{file_data, read_file};
use super::graphics::dpi_scale;
use super::image::image_data;
use crate::filesystem::FileData;
use crate::font::{self, DEFAULT_SIZE, Hinting, Rasterizer};
use crate::image::{self, ImageData};
use crate::script::{Call, Kind, Module, Table};

pub fn open(module: &Module) -> Result<()> {
    module.function("newRasterizer", new_rasterizer);
    module.function("newTrueTypeRasterizer", |call| new_truetype(call).map(Arc::new));
    module.function("newBMFontRasterizer", |call| new_bmfont(call).map(Arc::new));
    module.function("newImageRasterizer", new_image_rasterizer);
    module.method("newGlyphData", rasterizer::glyph_data);
    module.classes(&[&rasterizer::CLASS, &glyph_data::CLASS])
}

/// Reads the arguments of `love.graphics.newFont`.
pub fn new_rasterizer(call: &Call) -> Result<Arc<Rasterizer>> {
    if call.arg(1).is::<Rasterizer>() {
        return call.get(1);
    }
    let rasterizer = match [call.arg(1).kind(), call.arg(2).kind()] {
        [Kind::None | Kind::Number, _] | [_, Kind::Number] => new_truetype(call),
        [_, Kind::None | Kind::Nil] => from_file(&*file_data(call.arg(1))?),
        _ => new_bmfont(call),
    };
    rasterizer.map(Arc::new)
}

/// Reads the arguments of `love.graphics.newImageFont`.
pub fn new_image_rasterizer(call: &Call) -> Result<Arc<Rasterizer>> {
    if call.arg(1).is::<Rasterizer>() {
        return call.get(1);
    }
    Rasterizer::image_font(&*image_data(call.arg(1))?, call.get(2)?, call.opt(3, 0)?, call.opt(4, 1.0)?).map(Arc::new)
}

fn from_file(file: &FileData) -> Result<Rasterizer> {
    if font::is_bmfont(&file.buffer.read()) {
        Rasterizer::bmfont(file, Vec::new(), load_page, 1.0)
    } else {
        Rasterizer::truetype(Some(file), DEFAULT_SIZE, Hinting::Normal, dpi_scale())
    }
}

fn new_truetype(call: &Call) -> Result<Rasterizer> {
    let (file, first) = match call.arg(1).kind() {
        Kind::None | Kind::Number => (None, 1),
        _ => (Some(file_data(call.arg(1))?), 2),
    };
    let (size, hinting) = (call.opt(first, DEFAULT_SIZE)?, call.opt(first + 1, Hinting::Normal)?);
    Rasterizer::truetype(file.as_deref(), size, hinting, call.opt(first + 2, dpi_scale())?)
}

fn new_bmfont(call: &Call) -> Result<Rasterizer> {
    let (file, mut pages) = (file_data(call.arg(1))?, Vec::new());
    match call.arg(2).kind() {
        Kind::None | Kind::Nil => {}
        Kind::Table => {
            call.get::<Table>(2)?.for_each(|_, page| image_data(page).map(|page| pages.push((*page).clone())))?
        }
        _ => pages.push((*image_data(call.arg(2))?).clone()),
    }
    Rasterizer::bmfont(&file, pages, load_page, call.opt(3, 1.0)?)
}

fn load_page(path: &str) -> Result<ImageData> {
    image::decode(&read_file(path)?)
}
