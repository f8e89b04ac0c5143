//! `love.data`.

mod base;
mod byte_data;
mod compressed;
mod pack;
mod variant;

use anyhow::Result;

pub use base::{Container, DATA, StringOrData, is_data};
use byte_data::push_bytes;
pub use compressed::{compress_values, decompress_values};
pub use variant::{Held, Variant};

use crate::data::encoding::Encoding;
use crate::data::hash::HashFunction;
use crate::script::{Bytes, Call, Module, Pushed};

pub fn open(module: &Module) -> Result<()> {
    module.classes(&[&DATA, &byte_data::BYTE_DATA, &byte_data::DATA_VIEW, &compressed::COMPRESSED_DATA])?;
    module.function("newByteData", byte_data::new_byte_data);
    module.function("newDataView", byte_data::new_data_view);
    module.function("compress", compressed::compress);
    module.function("decompress", compressed::decompress);
    module.function("encode", encode);
    module.function("decode", decode);
    module.function("hash", |call| {
        let (function, input): (HashFunction, StringOrData) = call.many(1)?;
        Ok(Bytes(function.digest(&input.read())))
    });
    module.function("pack", pack::pack);
    module.function("unpack", pack::unpack);
    module.function("getPackedSize", pack::packed_size);
    Ok(())
}

fn encode(call: &Call) -> Result<Pushed> {
    let (container, encoding, input): (Container, Encoding, StringOrData) = call.many(1)?;
    let line_length = call.opt(4, 0i64)?.try_into().unwrap_or(0);
    let text = encoding.encode(&input.read(), line_length)?;
    push_bytes(call, container, text)
}

fn decode(call: &Call) -> Result<Pushed> {
    let (container, encoding, input): (Container, Encoding, StringOrData) = call.many(1)?;
    let bytes = encoding.decode(&input.read())?;
    push_bytes(call, container, bytes)
}
