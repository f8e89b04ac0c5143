//! The functions that moved to `love.data`.

use crate::api::data::{compress_values, decompress_values};
use crate::api::love::deprecated;
use crate::data::compression::Format;
use crate::script::{Bytes, Module};

pub fn add_functions(module: &Module) {
    module.function("compress", |call| {
        deprecated("love.math.compress", "love.data.compress")?;
        compress_values(call.opt(2, Format::Lz4)?, call.arg(1), call.arg(3))
    });
    module.function("decompress", |call| {
        deprecated("love.math.decompress", "love.data.decompress")?;
        decompress_values(call.arg(1), call.arg(2), call.arg(1)).map(Bytes)
    });
}
