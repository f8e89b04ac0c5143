//! `CompressedData`, and the functions that make and read it.

use std::sync::Arc;

use anyhow::Result;

use super::{Container, DATA, StringOrData, push_bytes};
use crate::buffer::Buffer;
use crate::data::compression::Format;
use crate::script::{Bytes, Call, Class, Object, Pushed, Table, Value};

pub static COMPRESSED_DATA: Class = Class { name: "CompressedData", parent: Some(&DATA), methods };

pub struct CompressedData {
    format: Format,
    buffer: Buffer,
}

impl Object for CompressedData {
    fn base_class() -> &'static Class {
        &COMPRESSED_DATA
    }

    fn buffer(&self) -> Option<&Buffer> {
        Some(&self.buffer)
    }
}

fn methods(class: &Table) -> Result<()> {
    class.method("getFormat", |data: &CompressedData, _| Ok(data.format));
    class.method("clone", |data: &CompressedData, _| {
        Ok(Arc::new(CompressedData { format: data.format, buffer: data.buffer.duplicate() }))
    });
    Ok(())
}

/// Compresses a string or Data at an optional level.
pub fn compress_values(format: Format, input: Value, level: Value) -> Result<Arc<CompressedData>> {
    let (input, level) = (input.get::<StringOrData>()?, level.get::<Option<i32>>()?);
    let bytes = format.compress(&input.read(), level.unwrap_or(-1))?;
    Ok(Arc::new(CompressedData { format, buffer: bytes.into() }))
}

/// Decompresses `first` if it is a CompressedData, and otherwise `input`, which is in `format`.
pub fn decompress_values(first: Value, format: Value, input: Value) -> Result<Vec<u8>> {
    if first.is::<CompressedData>() {
        return first.with(|data: &CompressedData| data.format.decompress(&data.buffer.read()))?;
    }
    format.get::<Format>()?.decompress(&input.get::<StringOrData>()?.read())
}

pub fn compress(call: &Call) -> Result<Pushed> {
    let container = call.get(1)?;
    let data = compress_values(call.get(2)?, call.arg(3), call.arg(4))?;
    match container {
        Container::String => call.returns(Bytes(&*data.buffer.read())),
        Container::Data => call.returns(data),
    }
}

pub fn decompress(call: &Call) -> Result<Pushed> {
    push_bytes(call, call.get(1)?, decompress_values(call.arg(2), call.arg(2), call.arg(3))?)
}
