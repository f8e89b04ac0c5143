//! The engine's long-lived parts, each started on first use and dropped when the game ends.
//!
//! A *local* service belongs to one Lua state, and lives in its context. A *shared* service belongs to
//! the [`Run`], which every thread of the game sees. Only `api` and the layers above it look services up; engine
//! modules are handed what they need.

use std::any::Any;
use std::cell::RefCell;
use std::ops::Deref;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::Result;
use parking_lot::ReentrantMutex;

use crate::context::{self, Context, Slot};
use crate::options::Options;
use crate::parts::Parts;

pub trait Service: Sized + 'static {
    fn start() -> Result<Self>;

    /// Called on a shared service when the game quits or restarts. Other threads may still hold
    /// the service then, so `Drop` can come late or never.
    fn stop(&self) {}
}

trait SharedService: Any + Send + Sync {
    fn stop(&self);
}

impl<T: Service + Send + Sync> SharedService for T {
    fn stop(&self) {
        Service::stop(self);
    }
}

/// One run of a game, from boot to quit or restart.
pub struct Run {
    pub options: Options,
    pub parts: Parts,
    pub main_thread: context::Id,
    // Re-entrant because one service may start another.
    services: ReentrantMutex<RefCell<Vec<Arc<dyn SharedService>>>>,
}

static RUN: Slot<Arc<Run>> = Slot::new();

impl Run {
    pub fn new(options: Options, parts: Parts) -> Arc<Self> {
        Arc::new(Self { options, parts, main_thread: context::Id::unique(), services: ReentrantMutex::default() })
    }

    /// The context for the game's main Lua state.
    pub fn main_context(self: &Arc<Self>) -> Context {
        self.adopt(Context::new(self.main_thread))
    }

    /// Makes a new context part of this run.
    pub fn adopt(self: &Arc<Self>, mut context: Context) -> Context {
        context.enter(|| RUN.fill(|| self.clone()));
        context
    }

    /// Tells the shared services, newest first, that the game has ended.
    pub fn stop(&self) {
        let services = self.services.lock().borrow().clone();
        services.iter().rev().for_each(|service| service.stop());
    }
}

/// The run that this state belongs to.
pub fn run() -> Arc<Run> {
    RUN.if_filled(Arc::clone).expect("services are only used in the context of a run")
}

pub fn local<T: Service>() -> Result<Rc<T>> {
    if let Some(service) = running_local() {
        return Ok(service);
    }
    let service = Rc::new(T::start()?);
    context::keep(service.clone());
    Ok(service)
}

/// The local service, without starting it.
pub fn running_local<T: Service>() -> Option<Rc<T>> {
    context::find()
}

pub fn shared<T: Service + Send + Sync>() -> Result<Arc<T>> {
    let run = run();
    let services = run.services.lock();
    if let Some(service) = running_shared() {
        return Ok(service);
    }
    let service = Arc::new(T::start()?);
    services.borrow_mut().push(service.clone());
    Ok(service)
}

/// Like [`shared`], for calls made many times a frame: it takes no lock after a thread's first.
pub fn cached<T: Service + Send + Sync>() -> Result<Rc<Cached<T>>> {
    local()
}

pub struct Cached<T>(Arc<T>);

impl<T: Service + Send + Sync> Service for Cached<T> {
    fn start() -> Result<Self> {
        shared().map(Self)
    }
}

impl<T> Deref for Cached<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// The shared service, without starting it.
pub fn running_shared<T: Service + Send + Sync>() -> Option<Arc<T>> {
    let run = run();
    let services = run.services.lock();
    let found = services.borrow().iter().find(|&service| (&**service as &dyn Any).is::<T>())?.clone();
    (found as Arc<dyn Any + Send + Sync>).downcast().ok()
}
