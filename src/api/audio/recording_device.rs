//! `RecordingDevice`.

use std::sync::Arc;

use anyhow::Result;

use crate::api::sound::format_or;
use crate::audio::RecordingDevice;
use crate::script::{Class, OBJECT, Object, Table};

pub static CLASS: Class = Class { name: "RecordingDevice", parent: Some(&OBJECT), methods };

impl Object for RecordingDevice {
    fn base_class() -> &'static Class {
        &CLASS
    }
}

fn methods(class: &Table) -> Result<()> {
    class.method("getName", |this: &RecordingDevice, _| Ok(this.name.clone()));
    class.method("getBitDepth", |this: &RecordingDevice, _| Ok(this.format().bits));
    class.method("getSampleRate", |this: &RecordingDevice, _| Ok(this.format().rate));
    class.method("getChannelCount", |this: &RecordingDevice, _| Ok(this.format().channels));
    class.method("getSampleCount", |this: &RecordingDevice, _| Ok(this.frames()));
    class.method("isRecording", |this: &RecordingDevice, _| Ok(this.is_recording()));
    class.method("getData", |this: &RecordingDevice, _| Ok(this.take().map(Arc::new)));
    class.method("start", |this: &RecordingDevice, call| match call.len() {
        1 => this.start(this.capacity(), this.format()),
        _ => this.start(call.get(2)?, format_or(call, 3, RecordingDevice::DEFAULT_FORMAT)?),
    });
    class.method("stop", |this: &RecordingDevice, _| {
        let data = this.take();
        this.stop();
        Ok(data.map(Arc::new))
    });
    Ok(())
}
