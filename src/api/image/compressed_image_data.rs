//! `CompressedImageData`.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::api::data::DATA;
use crate::buffer::Buffer;
use crate::image::CompressedImageData;
use crate::script::{Call, Class, Object, Table};

pub static CLASS: Class = Class { name: "CompressedImageData", parent: Some(&DATA), methods };

impl Object for CompressedImageData {
    fn base_class() -> &'static Class {
        &CLASS
    }

    fn buffer(&self) -> Option<&Buffer> {
        Some(&self.buffer)
    }
}

fn methods(class: &Table) -> Result<()> {
    class.method("clone", |image: &CompressedImageData, _| Ok(Arc::new(image.duplicate())));
    class.method("getFormat", |image: &CompressedImageData, _| Ok(image.format));
    class.method("getMipmapCount", |image: &CompressedImageData, _| Ok(image.levels.len()));
    class.method("getWidth", |image, call| Ok(dimensions(image, call)?[0]));
    class.method("getHeight", |image, call| Ok(dimensions(image, call)?[1]));
    class.method("getDimensions", dimensions);
    Ok(())
}

fn dimensions(image: &CompressedImageData, call: &Call) -> Result<[u32; 2]> {
    let number: i32 = call.opt(2, 1)?;
    let level = image.levels.get((number as usize).wrapping_sub(1));
    level.map(|level| [level.width, level.height]).with_context(|| format!("Mipmap level {number} does not exist"))
}
