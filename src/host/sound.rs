//! The system's sound devices.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::{Context, Result};
use rodio::cpal::traits::{DeviceTrait, HostTrait};
use rodio::cpal::{self, BufferSize, ErrorKind};
use rodio::microphone::{self, Input, MicrophoneBuilder};
use rodio::source::UniformSourceIterator;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate};

/// A left and a right sample.
pub type Frame = glam::Vec2;

/// The speakers ask for this many frames at a time.
const BLOCK_FRAMES: usize = 256;

/// About 11 ms. rodio's default of 50 ms is a delay that players notice.
const DEVICE_BUFFER_FRAMES: u32 = 512;

/// ALSA prints to stderr whenever it probes a missing device. This diverts the calling thread's
/// messages into a buffer, which the next call frees.
fn silence_system_messages() {
    #[cfg(target_os = "linux")]
    drop(alsa::Output::local_error_handler());
}

/// The default output device, playing until it is dropped.
pub struct Speakers {
    _sink: MixerDeviceSink,
    failed: Arc<AtomicBool>,
}

impl Speakers {
    /// `render` gets the device's sample rate and a block to fill.
    pub fn open(mut render: impl FnMut(u32, &mut [Frame]) + Send + 'static) -> Result<Self> {
        silence_system_messages();
        let failed = Arc::new(AtomicBool::new(false));
        let flag = failed.clone();
        let mut sink = DeviceSinkBuilder::from_default_device()?
            .with_buffer_size(BufferSize::Fixed(DEVICE_BUFFER_FRAMES))
            .with_error_callback(move |error: cpal::Error| {
                if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied) {
                    flag.store(true, Ordering::Relaxed);
                }
            })
            .open_sink_or_fallback()?;
        sink.log_on_drop(false);
        let (rate, is_mono) = (sink.config().sample_rate(), sink.config().channel_count().get() == 1);
        let render = move |rate, block: &mut [Frame]| {
            render(rate, block);
            // For a device with one channel, such as a headset in a call, rodio drops the right one.
            if is_mono {
                block.iter_mut().for_each(|frame| *frame = Frame::splat(frame.element_sum() / 2.0));
            }
        };
        sink.mixer().add(Output { render, rate, block: [Frame::ZERO; BLOCK_FRAMES], next: 0, started: false });
        Ok(Self { _sink: sink, failed })
    }

    pub fn are_working(&self) -> bool {
        !self.failed.load(Ordering::Relaxed)
    }
}

struct Output<F> {
    render: F,
    rate: SampleRate,
    block: [Frame; BLOCK_FRAMES],
    /// The index of the next sample in the block.
    next: usize,
    started: bool,
}

impl<F: FnMut(u32, &mut [Frame])> Iterator for Output<F> {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.next == 0 {
            if !std::mem::replace(&mut self.started, true) {
                silence_system_messages();
            }
            (self.render)(self.rate.get(), &mut self.block);
        }
        let sample = self.block[self.next / 2][self.next % 2];
        self.next = (self.next + 1) % (2 * BLOCK_FRAMES);
        Some(sample)
    }
}

impl<F: FnMut(u32, &mut [Frame])> rodio::Source for Output<F> {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

pub trait Microphone: Send + Sync {
    /// Interleaved samples from -1 to 1. The iterator waits for them, and ends if the device is lost.
    fn open(&self, rate: u32, channels: usize) -> Result<Box<dyn Iterator<Item = f32>>>;
}

/// The input devices by name, the default one first.
pub(super) fn microphones() -> Vec<(String, Arc<dyn Microphone>)> {
    silence_system_messages();
    let default = cpal::default_host().default_input_device().and_then(|device| device.id().ok());
    let mut inputs = microphone::available_inputs().unwrap_or_default();
    inputs.sort_by_key(|input| input.clone().into_inner().id().ok() != default);
    inputs.into_iter().map(|input| (input.to_string(), Arc::new(input) as _)).collect()
}

impl Microphone for Input {
    fn open(&self, rate: u32, channels: usize) -> Result<Box<dyn Iterator<Item = f32>>> {
        silence_system_messages();
        let channels = NonZero::new(channels as u16).context("no channels")?;
        let rate = NonZero::new(rate).context("no sample rate")?;
        let builder = MicrophoneBuilder::new().device(self.clone())?.default_config()?;
        let stream = builder.prefer_channel_counts([channels]).prefer_sample_rates([rate]).open_stream()?;
        Ok(Box::new(UniformSourceIterator::new(stream, channels, rate)))
    }
}
