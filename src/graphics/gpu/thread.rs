//! The render thread, and how its troubles reach the game's thread.

use std::sync::atomic::AtomicBool;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use parking_lot::Mutex;

use super::renderer::Renderer;
use crate::host::screen::answer_window_messages;
use crate::host::thread::{LARGE_STACK, Thread, spawn_with_stack};

const MESSAGE_INTERVAL: Duration = Duration::from_millis(5);

type Job = Box<dyn FnOnce(&mut Renderer) + Send>;

#[derive(Default)]
pub(super) struct Health {
    /// The first error that wgpu has reported and the game has not been told of.
    failure: Mutex<Option<String>>,
    /// Why the device is gone for good.
    pub loss: OnceLock<String>,
    /// Only the main thread can make a new surface.
    pub is_surface_lost: AtomicBool,
}

impl Health {
    pub fn watch(device: &wgpu::Device) -> Arc<Self> {
        let health = Arc::new(Self::default());
        let (on_error, on_loss) = (health.clone(), health.clone());
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.failure.lock().get_or_insert_with(|| error.to_string());
        }));
        // A lost device raises no errors, so this is the only sign of it.
        device.set_device_lost_callback(move |reason, message| {
            on_loss.loss.get_or_init(|| if message.is_empty() { format!("{reason:?}") } else { message });
        });
        health
    }
}

pub(super) struct RenderThread {
    pub health: Arc<Health>,
    jobs: Option<Sender<Job>>,
    /// Gets a message each time that the thread has finished a job, and closes when it has ended.
    finished: Receiver<()>,
    handle: Option<Thread<()>>,
}

impl RenderThread {
    pub fn start(health: Arc<Health>, make: impl FnOnce() -> Renderer + Send + 'static) -> Result<Self> {
        let ((jobs, queue), (announce, finished)) = (channel::<Job>(), channel());
        let watched = health.clone();
        let handle = spawn_with_stack("render", LARGE_STACK, move || {
            let mut renderer = make();
            // Some of wgpu's functions panic on a lost device.
            while announce.send(()).is_ok()
                && let Some(job) = next_job(&queue, &mut renderer)
                && watched.loss.get().is_none()
            {
                job(&mut renderer);
            }
        })?;
        Ok(Self { health, jobs: Some(jobs), finished, handle: Some(handle) })
    }

    /// Waits for the job before, but not for this one. `check` reports a thread that has ended.
    pub fn tell(&self, job: impl FnOnce(&mut Renderer) + Send + 'static) {
        // Sending first lets a busy thread go straight on, with no wait for this one to wake up.
        if self.jobs.as_ref().is_some_and(|jobs| jobs.send(Box::new(job)).is_ok()) {
            wait_for(&self.finished);
        }
    }

    pub fn ask<R: Send + 'static>(&self, job: impl FnOnce(&mut Renderer) -> R + Send + 'static) -> Result<R> {
        let (answer, answered) = channel();
        self.tell(move |renderer| drop(answer.send(job(renderer))));
        wait_for(&answered).ok_or_else(|| self.ending())
    }

    /// Fails if the device is lost, or has failed since the last check.
    pub fn check(&self) -> Result<()> {
        if self.health.loss.get().is_some() || self.handle.as_ref().is_some_and(Thread::is_finished) {
            return Err(self.ending());
        }
        match self.health.failure.lock().take() {
            Some(error) => bail!("The graphics device failed: {error}"),
            None => Ok(()),
        }
    }

    fn ending(&self) -> anyhow::Error {
        match self.health.loss.get() {
            Some(cause) => anyhow!(
                "The graphics device was lost ({cause}). That happens when its driver is reset or updated, \
                 its memory runs out, or a shader runs too long. Start the game again."
            ),
            None => anyhow!("Internal error in the runtime: the render thread has ended"),
        }
    }
}

impl Drop for RenderThread {
    fn drop(&mut self) {
        self.jobs = None;
        while wait_for(&self.finished).is_some() {}
        let _ = self.handle.take().map(Thread::join);
    }
}

fn next_job(queue: &Receiver<Job>, renderer: &mut Renderer) -> Option<Job> {
    loop {
        match queue.try_recv() {
            Err(TryRecvError::Empty) if renderer.use_idle_time() => {}
            result => return result.or_else(|_| queue.recv()).ok(),
        }
    }
}

fn wait_for<T>(receiver: &Receiver<T>) -> Option<T> {
    loop {
        match receiver.recv_timeout(MESSAGE_INTERVAL) {
            Err(RecvTimeoutError::Timeout) => answer_window_messages(),
            result => return result.ok(),
        }
    }
}
