//! `VideoStream`.

use std::sync::Arc;

use anyhow::Result;
use parking_lot::Mutex;

use crate::api::audio::mixer;
use crate::api::filesystem::file_data;
use crate::api::timer::now;
use crate::audio::Source;
use crate::script::{Call, Class, OBJECT, Object, Table, Value};
use crate::video::{Clip, Playhead};

static STREAM: Class = Class { name: "Stream", parent: Some(&OBJECT), methods: |_| Ok(()) };
pub static CLASS: Class = Class { name: "VideoStream", parent: Some(&STREAM), methods };

pub struct VideoStream {
    pub name: String,
    pub clip: Clip,
    playhead: Mutex<Playhead>,
}

impl Object for VideoStream {
    fn base_class() -> &'static Class {
        &CLASS
    }

    fn native_size(&self) -> usize {
        /// The decoder keeps several frames, and tables for their blocks.
        const BYTES_PER_PIXEL: usize = 8;
        const TABLES: usize = 64 << 10;
        self.clip.file().len()
            + self.clip.size.iter().map(|&side| side as usize).product::<usize>() * BYTES_PER_PIXEL
            + TABLES
    }
}

impl VideoStream {
    /// Opens a file name, File or FileData.
    pub fn open(file: Value) -> Result<Arc<Self>> {
        let file = file_data(file)?;
        let clip = Clip::open(&file.name, file.buffer.clone())?;
        Ok(Arc::new(Self { name: file.name.clone(), clip, playhead: Mutex::new(Playhead::clock(0.0, None)) }))
    }

    /// The frame to show. Unless it plays, a video keeps its picture, as in LÖVE: a Source that has
    /// ended is back at its start.
    pub fn due_frame(&self) -> Result<Option<usize>> {
        let position = self.tell()?;
        Ok(self.playhead.lock().is_playing().then(|| self.clip.frame_at(position)))
    }

    fn tell(&self) -> Result<f64> {
        Ok(self.playhead.lock().tell(now()?))
    }

    /// Keeps time by the Source, or else by the clock from where the stream is.
    pub fn follow(&self, source: Option<Arc<Source>>) -> Result<()> {
        let (mut playhead, now) = (self.playhead.lock(), now()?);
        *playhead = match source {
            Some(source) => Playhead::Audio(mixer()?, source),
            None => Playhead::clock(playhead.tell(now), playhead.is_playing().then_some(now)),
        };
        Ok(())
    }

    /// Adds the methods that a `T` shares with the stream that it plays.
    pub fn add_playback_methods<T: Object + AsRef<Self>>(class: &Table) {
        class.method("play", |this: &T, _| now().map(|now| this.as_ref().playhead.lock().set_playing(true, now)));
        class.method("pause", |this: &T, _| now().map(|now| this.as_ref().playhead.lock().set_playing(false, now)));
        class.method("rewind", |this: &T, _| this.as_ref().seek(0.0));
        class.method("seek", |this: &T, call| this.as_ref().seek(call.get(2)?));
        class.method("tell", |this: &T, _| this.as_ref().tell());
        class.method("isPlaying", |this: &T, _| {
            let stream = this.as_ref();
            Ok(stream.tell()? < stream.clip.duration() && stream.playhead.lock().is_playing())
        });
    }

    fn seek(&self, position: f64) -> Result<()> {
        self.playhead.lock().seek(position, now()?);
        Ok(())
    }
}

impl AsRef<Self> for VideoStream {
    fn as_ref(&self) -> &Self {
        self
    }
}

fn methods(class: &Table) -> Result<()> {
    class.method("getFilename", |this: &VideoStream, _| Ok(this.name.clone()));
    class.method("setSync", set_sync);
    VideoStream::add_playback_methods::<VideoStream>(class);
    Ok(())
}

fn set_sync(this: &VideoStream, call: &Call) -> Result<()> {
    let leader = call.arg(2);
    if leader.is::<VideoStream>() {
        let playhead = leader.with(|leader: &VideoStream| leader.playhead.lock().clone())?;
        *this.playhead.lock() = playhead;
        Ok(())
    } else if leader.is_nil() || leader.is::<Source>() {
        this.follow(leader.get()?)
    } else {
        Err(leader.type_error("Source or VideoStream or nil"))
    }
}
