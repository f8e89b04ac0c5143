//! Where the renderer runs: on a thread of its own, or on the game's if the host has none to give.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, TryRecvError, channel};
use std::time::Duration;

use anyhow::{Context, Result};

use super::driver::Health;
use super::renderer::Renderer;
use crate::host::screen::answer_window_messages;
use crate::host::thread::{LARGE_STACK, Thread, catch_panic, spawn_with_stack, with_stack};

const MESSAGE_INTERVAL: Duration = Duration::from_millis(5);

type Job = Box<dyn FnOnce(&mut Renderer) + Send>;

pub(super) struct RenderThread {
    health: Arc<Health>,
    /// Empty only while this is dropped.
    place: Option<Place>,
    /// The jobs that have been sent to the thread, and not been seen to finish.
    unfinished: usize,
}

enum Place {
    Thread { jobs: Sender<Job>, finished: Receiver<()>, handle: Thread<()> },
    Inline(Box<Renderer>),
}

impl RenderThread {
    pub fn start(renderer: Renderer, health: Arc<Health>) -> Self {
        let ((give, given), (jobs, queue), (announce, finished)) = (channel(), channel(), channel());
        let watched = health.clone();
        let serve = move || given.recv().map_or((), |renderer| serve(renderer, &watched, &queue, &announce));
        let place = match spawn_with_stack("render", LARGE_STACK, serve) {
            Ok(handle) => {
                let _ = give.send(renderer);
                Place::Thread { jobs, finished, handle }
            }
            Err(_) => Place::Inline(renderer.into()),
        };
        Self { health, place: Some(place), unfinished: 0 }
    }

    /// Waits for the job before, but need not wait for this one. Nothing runs on a lost device.
    pub fn tell(&mut self, job: impl FnOnce(&mut Renderer) + Send + 'static) {
        match &mut self.place {
            // Sending first lets a busy thread go straight on, with no wait for this one to wake up.
            Some(Place::Thread { jobs, .. }) => self.unfinished += usize::from(jobs.send(Box::new(job)).is_ok()),
            Some(Place::Inline(renderer)) => drop(self.health.guard(|| with_stack(LARGE_STACK, || job(renderer)))),
            None => {}
        }
        self.wait_for_all_but(1);
    }

    pub fn ask<R: Send + 'static>(&mut self, job: impl FnOnce(&mut Renderer) -> R + Send + 'static) -> Result<R> {
        let (answer, answered) = channel();
        self.tell(move |renderer| drop(answer.send(job(renderer))));
        self.wait();
        self.health.check_loss()?;
        answered.try_recv().context("Internal error in the runtime: the render thread has ended")
    }

    /// Waits until every job is done.
    pub fn wait(&mut self) {
        self.wait_for_all_but(0);
    }

    fn wait_for_all_but(&mut self, count: usize) {
        while self.unfinished > count
            && let Some(Place::Thread { finished, .. }) = &self.place
        {
            wait_for(finished);
            self.unfinished -= 1;
        }
    }
}

impl Drop for RenderThread {
    fn drop(&mut self) {
        match self.place.take() {
            Some(Place::Thread { jobs, finished, handle }) => {
                drop(jobs);
                while wait_for(&finished).is_some() {}
                let _ = handle.join();
            }
            Some(Place::Inline(renderer)) => close(*renderer),
            None => {}
        }
    }
}

fn serve(mut renderer: Renderer, health: &Health, queue: &Receiver<Job>, announce: &Sender<()>) {
    while let Some(job) = next_job(queue, || health.guard(|| renderer.use_idle_time()).unwrap_or(false)) {
        let _ = health.guard(|| job(&mut renderer));
        let _ = announce.send(());
    }
    close(renderer);
}

/// wgpu can panic as it lets go of a lost device.
fn close(renderer: Renderer) {
    let _ = catch_panic(|| drop(renderer));
}

fn next_job(queue: &Receiver<Job>, mut use_idle_time: impl FnMut() -> bool) -> Option<Job> {
    loop {
        match queue.try_recv() {
            Err(TryRecvError::Empty) if use_idle_time() => {}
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
