//! The only user of wgpu. The game's thread records a [`Frame`]; a render thread encodes and
//! submits it while the next one is recorded.

mod adapter;
mod bindings;
mod blit;
mod builtin_shaders;
mod capabilities;
mod commands;
mod early;
mod formats;
mod handles;
#[cfg(any(target_os = "linux", windows))]
mod opengl;
mod passes;
mod pipelines;
mod renderer;
mod resources;
mod shortcut;
mod stream;
mod surface;
mod thread;

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, sync_channel};

use anyhow::{Context, Result};

pub use builtin_shaders::{STANDARD_ATTRIBUTES, default_program};
pub use capabilities::Capabilities;
pub use commands::*;
pub use formats::storage_format;
pub use handles::{Description, GpuBuffer, GpuTexture};
pub use surface::Presentation;

use adapter::Candidate;
use early::Workshop;
use passes::Caches;
use renderer::Renderer;
use thread::{Health, RenderThread};

use crate::host::screen::NativeWindow;

const NO_DRIVER: &str = "No graphics driver was found. Install or update the driver for your GPU. On Debian or Ubuntu, \
    `apt install mesa-vulkan-drivers` also gives one that works without a GPU.";

pub struct Gpu {
    pub capabilities: Capabilities,
    thread: RenderThread,
    workshop: Arc<Workshop>,
    spare_frames: Receiver<Frame>,
    instance: wgpu::Instance,
    /// Outlives the thread, since macOS lets only the main thread close a window.
    window: Option<Arc<dyn NativeWindow>>,
}

impl Gpu {
    pub fn open(window: Option<&Arc<dyn NativeWindow>>, gamma_correct: bool) -> Result<Self> {
        let found = Candidate::best(window);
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

        let (health, capabilities) = (Health::watch(&device), Capabilities::read(&adapter, &device));
        let (spares, spare_frames) = sync_channel(2);
        let caches = Caches::new(&device, &queue, &capabilities, gamma_correct).into();
        let workshop = Arc::new(Workshop { device, caches, is_submitting: false.into() });
        let shared = workshop.clone();
        let thread = RenderThread::start(health.clone(), move || {
            let mut renderer = Renderer::new(adapter, queue, shared, spares);
            renderer.set_surface(surface, health);
            renderer
        })?;
        Ok(Self { capabilities, thread, workshop, spare_frames, instance, window: window.cloned() })
    }

    /// Presents to another window from now on, or to none.
    pub fn set_window(&mut self, window: Option<Arc<dyn NativeWindow>>) -> Result<()> {
        // The old surface must be gone before its window is, and before the window gets another.
        self.set_surface(None)?;
        self.window = window;
        self.set_surface(self.window.clone().map(|window| self.instance.create_surface(window)).transpose()?)
    }

    fn set_surface(&self, surface: Option<wgpu::Surface<'static>>) -> Result<()> {
        let health = self.thread.health.clone();
        self.thread.ask(|renderer| renderer.set_surface(surface, health))
    }

    /// Replaces a surface that the system has taken away. Until that works, it is tried every frame.
    pub fn restore_surface(&mut self) {
        if self.thread.health.is_surface_lost.load(Ordering::Relaxed) {
            let _ = self.set_window(self.window.clone());
        }
    }

    /// Hands `frame` over and leaves an empty one. This waits while the one before is being drawn.
    pub fn submit(&self, frame: &mut Frame, presentation: Option<Presentation>) {
        let recorded = std::mem::take(frame);
        let head_start = if self.is_lost() {
            Default::default()
        } else {
            self.workshop.head_start(&recorded, presentation.as_ref())
        };
        self.thread.tell(move |renderer| renderer.draw(recorded, head_start, presentation));
        // It is emptied here, since memory is quicker to free on the thread that took it.
        *frame = self.spare_frames.try_iter().last().unwrap_or_default();
        frame.clear();
    }

    /// The pixels of `area`, once all that was submitted has been drawn.
    pub fn read(&self, plane: Plane, area: Area) -> Result<Vec<u8>> {
        let pixels = self.thread.ask(move |renderer| renderer.read(&plane, area))?;
        self.check()?;
        pixels
    }

    /// Fails if the device is lost, or has failed since the last check.
    pub fn check(&self) -> Result<()> {
        self.thread.check()
    }

    pub fn is_lost(&self) -> bool {
        self.thread.health.loss.get().is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::image::PixelFormat;

    #[test]
    fn a_lost_device_is_reported_from_then_on() {
        let gpu = Gpu::open(None, false).unwrap();
        let description = Description { is_target: true, ..Description::flat([1, 1], PixelFormat::Rgba8, false) };
        let read = || gpu.read(Plane::first(&GpuTexture::new(description)), Area::sized([1, 1]));
        assert_eq!(read().unwrap(), [0; 4]);
        gpu.thread.ask(Renderer::lose_device).unwrap();
        for _ in 0..3 {
            gpu.submit(&mut Frame::default(), None);
            for error in [gpu.check().unwrap_err(), read().unwrap_err()] {
                assert!(error.to_string().starts_with("The graphics device was lost"), "{error}");
            }
        }
    }
}
