//! The events that wait for the game. Any thread may add to them.

use std::collections::VecDeque;
use std::ffi::c_int;

use anyhow::{Result, ensure};
use parking_lot::Mutex;

use crate::api::data::Variant;
use crate::script::{Call, IntoLua, Many};
use crate::services::{self, Service};

/// The most events that the game may push and leave unread.
const MAX_WAITING: usize = 1 << 22;

/// An event's name, then its arguments.
pub struct Message(pub Vec<Variant>);

impl IntoLua for Message {
    fn push(self, call: &Call) -> Result<c_int> {
        Many(self.0).push(call)
    }
}

#[derive(Default)]
pub struct Queue(Mutex<VecDeque<Message>>);

impl Service for Queue {
    fn start() -> Result<Self> {
        Ok(Self::default())
    }
}

impl Queue {
    pub fn push(&self, message: Message) -> Result<()> {
        let mut messages = self.0.lock();
        ensure!(messages.len() < MAX_WAITING, "{MAX_WAITING} events are waiting; read them with love.event.poll");
        messages.push_back(message);
        Ok(())
    }

    pub fn pop(&self) -> Option<Message> {
        self.0.lock().pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.0.lock().is_empty()
    }

    pub fn clear(&self) {
        // Objects in the messages are dropped with the lock open.
        let messages = std::mem::take(&mut *self.0.lock());
        drop(messages);
    }
}

/// Queues an event for the game, from any of its threads.
pub fn push(name: &str, arguments: impl IntoIterator<Item = Variant>) -> Result<()> {
    services::shared::<Queue>()?.push(Message(std::iter::once(name.into()).chain(arguments).collect()))
}
