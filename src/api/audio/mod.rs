//! `love.audio`.

mod effects;
mod listener;
mod output;
mod recording_device;
mod source;
mod source_placement;

use std::sync::Arc;

use anyhow::{Context, Result, bail};
use parking_lot::Mutex;

pub use output::report_lost_device;

use super::data::is_data;
use super::filesystem::{file_data, is_file};
use super::love::deprecated;
use super::sound::{CHUNK_SIZE, StreamType, open_decoder};
use crate::audio::{Driver, Mixer, RecordingDevice, Source, SourceType, Stepper, play_failure};
use crate::script::{Call, Kind, Module, Pushed, Value};
use crate::services::{self, Cached, Service};
use crate::sound::{Decoder, Format, SoundData, decode_whole};

struct Audio {
    mixer: Arc<Mixer>,
    driver: Driver,
    /// Present if sound follows the frames.
    stepper: Option<Stepper>,
    /// Kept so that a device is the same object in every listing.
    recorders: Mutex<Vec<Arc<RecordingDevice>>>,
}

impl Service for Audio {
    fn start() -> Result<Self> {
        let mixer = Arc::<Mixer>::default();
        let stepper = services::run().parts.clock.is_some().then(Stepper::default);
        let is_audible = services::run().options.host.has_speakers();
        let driver = match &stepper {
            Some(stepper) => Driver::following(mixer.clone(), stepper, is_audible),
            None => Driver::in_real_time(mixer.clone(), is_audible),
        };
        Ok(Self { driver, stepper, mixer, recorders: Mutex::default() })
    }

    fn stop(&self) {
        self.driver.stop();
        self.mixer.stop(&self.mixer.active());
        self.recorders.lock().iter().for_each(|recorder| recorder.stop());
    }
}

pub fn mixer() -> Result<Arc<Mixer>> {
    let audio = services::cached::<Audio>()?;
    audio.driver.catch_up();
    Ok(audio.mixer.clone())
}

pub fn is_started() -> bool {
    services::running_shared::<Audio>().is_some()
}

/// To be called now and then, and before the game learns how far a Source has got.
pub fn catch_up() {
    services::running_local::<Cached<Audio>>().inspect(|audio| audio.driver.catch_up());
}

/// Plays the next seconds, if sound follows the frames.
pub fn step(seconds: f64, is_heard: bool) {
    if let Some(audio) = services::running_shared::<Audio>() {
        audio.stepper.iter().for_each(|stepper| stepper.step(&audio.mixer, seconds, is_heard));
    }
}

pub fn open(module: &Module) -> Result<()> {
    // The device opens in the background while the game loads.
    mixer()?;
    module.classes(&[&source::CLASS, &recording_device::CLASS])?;
    module.function("newSource", |call| Ok(mixer()?.adopt(new_source(call, is_file)?)));
    module.function("newQueueableSource", |call| {
        let [rate, bits, channels] = call.many(1)?;
        Source::queueable(Format::new(rate, bits, channels)?, call.opt(4, 0)?.max(0) as usize).map(Arc::new)
    });
    module.function("play", |call| Ok(mixer()?.play(&sources(call)?)));
    module.function("pause", pause);
    module.function("stop", |call| {
        let mixer = mixer()?;
        mixer.stop(&if call.len() == 0 { mixer.active() } else { sources(call)? });
        Ok(())
    });
    module.function("getActiveSourceCount", |_| Ok(mixer()?.active().len()));
    module.function("getSourceCount", |_| {
        deprecated("love.audio.getSourceCount", "love.audio.getActiveSourceCount")?;
        Ok(mixer()?.active().len())
    });
    module.function("getRecordingDevices", |_| recording_devices());
    // Only phones can refuse to mix with other programs, and the result says whether it was changed.
    module.function("setMixWithSystem", |call| call.get::<bool>(1).map(|_| false));
    listener::add_functions(module);
    effects::add_functions(module);
    Ok(())
}

pub fn open_12(module: &Module) -> Result<()> {
    module.remove("getSourceCount")?;
    module.function("newSource", |call| {
        if is_file(call.arg(1)) && call.get::<SourceType>(2)? == SourceType::Stream {
            call.get::<Option<StreamType>>(3)?;
        }
        Ok(mixer()?.adopt(new_source(call, |sound| is_file(sound) || is_data(sound))?))
    });
    output::add_functions(module);
    module.change_classes(&[&source::CLASS], source::methods_of_12)
}

fn new_source(call: &Call, holds_file: fn(Value) -> bool) -> Result<Source> {
    let sound = call.arg(1);
    if sound.is::<SoundData>() {
        return sound.with(|data: &SoundData| {
            Source::from_samples(data.format, data.format.unpack(&data.buffer.read()).into())
        })?;
    }
    if sound.is::<Decoder>() {
        return Source::from_decoder(sound.get()?);
    }
    match call.get(2)? {
        SourceType::Queue => bail!("Cannot create queueable sources using newSource. Use newQueueableSource instead."),
        _ if !holds_file(sound) => Err(sound.type_error("file name, File, FileData, Decoder or SoundData")),
        SourceType::Stream => Source::from_decoder(open_decoder(sound, CHUNK_SIZE)?),
        SourceType::Static => {
            let file = file_data(sound)?;
            let (format, samples) = decode_whole(&file)?;
            Source::from_samples(format, samples).with_context(|| play_failure(&file.name))
        }
    }
}

/// A list of Sources, or one or more as arguments.
fn sources(call: &Call) -> Result<Vec<Arc<Source>>> {
    match call.arg(1).kind() {
        Kind::Table => call.get(1),
        _ => (1..=call.len().max(1)).map(|position| call.get(position)).collect(),
    }
}

fn pause(call: &Call) -> Result<Pushed> {
    if call.len() == 0 {
        return call.returns(pause_all()?);
    }
    mixer()?.pause(&sources(call)?);
    call.returns(())
}

/// Pauses the Sources that are playing, and returns them.
pub fn pause_all() -> Result<Vec<Arc<Source>>> {
    let mixer = mixer()?;
    let mut playing = mixer.active();
    playing.retain(|source| source.is_playing());
    mixer.pause(&playing);
    Ok(playing)
}

fn recording_devices() -> Result<Vec<Arc<RecordingDevice>>> {
    let microphones = services::run().options.host.microphones();
    let audio = services::shared::<Audio>()?;
    let mut recorders = audio.recorders.lock();
    let mut known = std::mem::take(&mut *recorders);
    for (name, microphone) in microphones {
        // ALSA lists a card once for each way of reaching it.
        if recorders.iter().all(|recorder| recorder.name != name) {
            let same = known.extract_if(.., |recorder| recorder.name == name).next();
            recorders.push(same.unwrap_or_else(|| Arc::new(RecordingDevice::new(name, microphone))));
        }
    }
    Ok(recorders.clone())
}
