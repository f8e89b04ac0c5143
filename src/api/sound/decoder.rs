//! `Decoder`.

use std::sync::Arc;

use anyhow::Result;

use super::seek_offset;
use crate::api::love::deprecated;
use crate::script::{Class, OBJECT, Object, Table};
use crate::sound::{Decoder, SoundData};

pub static CLASS: Class = Class { name: "Decoder", parent: Some(&OBJECT), methods };

impl Object for Decoder {
    fn base_class() -> &'static Class {
        &CLASS
    }

    fn native_size(&self) -> usize {
        self.memory_size()
    }
}

fn methods(class: &Table) -> Result<()> {
    class.method("clone", |this: &Decoder, _| Ok(Arc::new(this.reopen())));
    class.method("getBitDepth", |this: &Decoder, _| Ok(this.format.bits));
    class.method("getSampleRate", |this: &Decoder, _| Ok(this.format.rate));
    class.method("getChannelCount", |this: &Decoder, _| Ok(this.format.channels));
    class.method("getChannels", |this: &Decoder, _| {
        deprecated("Decoder:getChannels", "Decoder:getChannelCount").map(|()| this.format.channels)
    });
    class.method("getDuration", |this: &Decoder, _| Ok(this.format.seconds(this.length)));
    class.method("decode", |this: &Decoder, _| {
        let samples = this.next_chunk()?;
        Ok((!samples.is_empty()).then(|| Arc::new(SoundData::from_samples(this.format, &samples))))
    });
    class.method("seek", |this: &Decoder, call| {
        this.seek(this.format.frames(seek_offset(call.arg(2))?));
        Ok(())
    });
    Ok(())
}
