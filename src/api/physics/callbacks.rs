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
    let listener = Callbacks { call, first_error: OnceCell::new() };
    let result = change(&listener);
    listener.first_error.into_inner().map_or(result, Err)
}

struct Callbacks<'a> {
    call: &'a Call,
    first_error: OnceCell<Error>,
}

impl Callbacks<'_> {
    fn attempt<R>(&self, body: impl FnOnce(&Call) -> Result<R>) -> Option<R> {
        self.call.scope(body).map_err(|error| self.first_error.set(error)).ok()
    }
}

impl Listener for Callbacks<'_> {
    fn contact(&self, event: Event, contact: &Rc<Contact>, impulses: &[Vec2]) {
        self.attempt(|call| {
            let impulses = Many(impulses.iter().map(|&impulse| LENGTH.to_pixels(impulse)));
            get(call, event)?.get::<Function>()?.run((contact.fixtures()?, contact.clone(), impulses))
        });
    }

    fn should_collide(&self, fixtures: [Rc<Fixture>; 2]) -> bool {
        self.attempt(|call| Ok(get(call, Event::Filter)?.get::<Function>()?.call::<Value>(fixtures)?.is_truthy()))
            .unwrap_or(true)
    }

    fn destroyed(&self, id: usize) {
        self.attempt(|call| store(call)?.set(Pointer(id), Nil));
    }
}
