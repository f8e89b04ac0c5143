//! Calling the game from a World.
//!
//! A World's store holds its callbacks by [`Event`], and the user data of its parts by their id.

use std::cell::OnceCell;
use std::rc::Rc;

use anyhow::{Error, Result};
use glam::Vec2;

use super::units::LENGTH;
use crate::physics::{Contact, Event, Fixture, Listener, World};
use crate::script::{Call, Function, Many, Nil, Pointer, Table, Value};

/// Sets or clears a callback of the World that is the first argument.
pub fn set(world: &World, call: &Call, event: Event, function: Option<Function>) -> Result<()> {
    world.check_alive()?;
    world.subscriptions.set(event, function.is_some());
    store(call)?.set(event as i32, function)
}

pub fn get(call: &Call, event: Event) -> Result<Value<'_>> {
    store(call)?.get(event as i32)
}

fn store(call: &Call) -> Result<Table<'_>> {
    call.arg(1).store()
}

/// Runs a `change` to the World or part that is the first argument. Box2D cannot be interrupted,
/// so the change is completed before the first error of a callback is raised.
pub fn listening(call: &Call, change: impl FnOnce(&dyn Listener) -> Result<()>) -> Result<()> {
    let listener = Callbacks { store: store(call)?, first_error: OnceCell::new() };
    let result = change(&listener);
    listener.first_error.into_inner().map_or(result, Err)
}

struct Callbacks<'a> {
    /// Taken at the start, since the first argument loses its own when it is destroyed or released.
    store: Table<'a>,
    first_error: OnceCell<Error>,
}

impl Callbacks<'_> {
    fn attempt<R>(&self, body: impl FnOnce(Table) -> Result<R>) -> Option<R> {
        self.store.value().scoped(|store| body(store.get()?)).map_err(|error| self.first_error.set(error)).ok()
    }
}

// A callback is absent if an earlier one has released the World.
impl Listener for Callbacks<'_> {
    fn contact(&self, event: Event, contact: &Rc<Contact>, impulses: &[Vec2]) {
        self.attempt(|store| {
            let Some(callback) = store.get::<Option<Function>>(event as i32)? else { return Ok(()) };
            let impulses = Many(impulses.iter().map(|&impulse| LENGTH.to_pixels(impulse)));
            callback.run((contact.fixtures()?, contact.clone(), impulses))
        });
    }

    fn should_collide(&self, fixtures: [Rc<Fixture>; 2]) -> bool {
        let ask = |store: Table| match store.get::<Option<Function>>(Event::Filter as i32)? {
            Some(filter) => Ok(filter.call::<Value>(fixtures)?.is_truthy()),
            None => Ok(true),
        };
        self.attempt(ask).unwrap_or(true)
    }

    fn destroyed(&self, id: usize) {
        self.attempt(|store| store.set(Pointer(id), Nil).and_then(|()| store.value().call().detach_store(Pointer(id))));
    }

    fn world_destroyed(&self) {
        self.attempt(|store| store.clear());
    }
}
