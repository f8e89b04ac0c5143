//! The only user of wgpu. The game's thread records a [`Frame`]; a render thread encodes and
//! submits it while the next one is recorded.

mod bindings;
mod blit;
mod builtin_shaders;
mod capabilities;
mod commands;
mod formats;
mod handles;
mod passes;
mod pipelines;
mod renderer;
mod resources;
mod stream;
mod surface;

use std::sync::Arc;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::thread::JoinHandle;

use anyhow::{Context, Result, anyhow, bail};
use parking_lot::Mutex;

pub use builtin_shaders::{MAIN_TEXTURE, STANDARD_ATTRIBUTES, default_program};
pub use capabilities::Capabilities;
pub use commands::*;
pub use formats::storage_format;
pub use handles::{Description, GpuBuffer, GpuTexture};
pub use surface::Presentation;
pub use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use super::NativeWindow;
use renderer::Renderer;

const NO_DRIVER: &str = "No graphics driver was found. Install or update the driver for your GPU. On Debian or Ubuntu, \
    `apt install mesa-vulkan-drivers` also gives one that works without a GPU.";

type Job = Box<dyn FnOnce(&mut Renderer) + Send>;

/// The first error that wgpu has reported and the game has not been told of.
type Failure = Arc<Mutex<Option<String>>>;

pub struct Gpu {
    pub capabilities: Capabilities,
    instance: wgpu::Instance,
    jobs: Option<SyncSender<Job>>,
    thread: Option<JoinHandle<()>>,
    spare_frames: Receiver<Frame>,
    failure: Failure,
}

impl Gpu {
    /// Opens the system's own API, or else OpenGL.
    pub fn open(window: Option<&Arc<dyn NativeWindow>>, gamma_correct: bool) -> Result<Self> {
        let choices = match wgpu::Backends::from_env() {
            Some(chosen) => vec![chosen],
            None => vec![wgpu::Backends::PRIMARY, wgpu::Backends::GL],
        };
        let mut found: Option<Candidate> = None;
        for backends in choices {
            // A GPU through OpenGL beats a CPU through Vulkan.
            if found.as_ref().is_none_or(|found| found.is_software() && has_gpu_device()) {
                let next = Candidate::find(backends, window);
                if found.is_none() || next.as_ref().is_some_and(|next| !next.is_software()) {
                    found = next;
                }
            }
        }
        let Candidate { instance, adapter, surface } = found.with_context(|| match std::env::var("WGPU_BACKEND") {
            Ok(name) => format!("{NO_DRIVER}\nOnly '{name}' was tried, since WGPU_BACKEND asks for it."),
            Err(_) => NO_DRIVER.into(),
        })?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: adapter.features() & capabilities::WANTED_FEATURES,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        }))
        .context("Could not open the graphics device")?;

        let failure = Failure::default();
        let report = failure.clone();
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            report.lock().get_or_insert_with(|| error.to_string());
        }));
        let capabilities = Capabilities::read(&adapter, &device);
        let (jobs, job_queue) = sync_channel::<Job>(0);
        let (spares, spare_frames) = sync_channel(2);
        let known = capabilities.clone();
        let thread = std::thread::Builder::new().name("render".into()).spawn(move || {
            let mut renderer = Renderer::new(adapter, device, queue, known, gamma_correct, spares);
            renderer.set_surface(surface);
            job_queue.into_iter().for_each(|job| job(&mut renderer));
        })?;
        Ok(Self { capabilities, instance, jobs: Some(jobs), thread: Some(thread), spare_frames, failure })
    }

    /// Presents to another window from now on, or to none.
    pub fn set_window(&self, window: Option<&Arc<dyn NativeWindow>>) -> Result<()> {
        // The old surface must be gone before its window is.
        self.ask(|renderer| renderer.set_surface(None))?;
        let surface = window.map(|window| self.instance.create_surface(window.clone())).transpose()?;
        self.ask(|renderer| renderer.set_surface(surface))
    }

    /// Hands `frame` over and leaves an empty one. This waits while the one before is being drawn.
    pub fn submit(&self, frame: &mut Frame, presentation: Option<Presentation>) {
        let recorded = std::mem::take(frame);
        self.tell(move |renderer| renderer.draw(recorded, presentation));
        *frame = self.spare_frames.try_recv().unwrap_or_default();
    }

    /// The pixels of `area`, once all that was submitted has been drawn.
    pub fn read(&self, plane: Plane, area: Area) -> Result<Vec<u8>> {
        let pixels = self.ask(move |renderer| renderer.read(&plane, area))?;
        self.check()?;
        pixels
    }

    /// Fails if the device has failed since the last check.
    pub fn check(&self) -> Result<()> {
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) {
            bail!("Internal error in the runtime: the render thread has ended");
        }
        self.failure.lock().take().map_or(Ok(()), |error| Err(anyhow!("The graphics device failed: {error}")))
    }

    fn tell(&self, job: impl FnOnce(&mut Renderer) + Send + 'static) {
        // `check` reports a thread that has ended.
        let _ = self.jobs.as_ref().map(|jobs| jobs.send(Box::new(job)));
    }

    fn ask<R: Send + 'static>(&self, job: impl FnOnce(&mut Renderer) -> R + Send + 'static) -> Result<R> {
        let (answer, answered) = sync_channel(1);
        self.tell(move |renderer| drop(answer.send(job(renderer))));
        answered.recv().context("Internal error in the runtime: the render thread has ended")
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        self.jobs = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

struct Candidate {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
    surface: Option<wgpu::Surface<'static>>,
}

impl Candidate {
    fn find(backends: wgpu::Backends, window: Option<&Arc<dyn NativeWindow>>) -> Option<Self> {
        let mut descriptor = match window {
            Some(window) => wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(window.clone())),
            None => wgpu::InstanceDescriptor::new_without_display_handle_from_env(),
        };
        descriptor.backends = backends;
        // Nothing is drawn indirectly, and the check for it compiles a shader at start-up.
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        let instance = wgpu::Instance::new(descriptor);
        let surface = window.map(|window| instance.create_surface(window.clone())).transpose().ok()?;
        let adapter = pollster::block_on(instance.request_adapter(&wgpu::RequestAdapterOptions {
            power_preference: wgpu::PowerPreference::from_env().unwrap_or_default(),
            compatible_surface: surface.as_ref(),
            ..Default::default()
        }));
        Some(Self { adapter: adapter.ok()?, instance, surface })
    }

    fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }
}

/// Whether the machine may have a GPU. Looking for its OpenGL driver in vain would slow start-up.
fn has_gpu_device() -> bool {
    !cfg!(target_os = "linux") || ["/dev/dri", "/dev/dxg"].iter().any(|path| std::path::Path::new(path).exists())
}
