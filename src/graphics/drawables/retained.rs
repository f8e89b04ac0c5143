//! Vertices that a game keeps between frames.

use std::ops::{Deref, Range};
use std::sync::Arc;

use bytemuck::Pod;

use crate::graphics::gpu::{Frame, GpuBuffer, Slice};

/// Items that are copied into the frame while they keep changing, and get a buffer of their own
/// once they are drawn twice unchanged.
#[derive(Default)]
pub(super) struct Retained<T> {
    items: Vec<T>,
    was_drawn: bool,
    buffer: Option<Arc<GpuBuffer>>,
}

impl<T: Pod> Retained<T> {
    pub fn new(items: Vec<T>) -> Self {
        Self { items, was_drawn: false, buffer: None }
    }

    #[inline]
    pub fn edit(&mut self) -> &mut Vec<T> {
        if self.was_drawn {
            (self.was_drawn, self.buffer) = (false, None);
        }
        &mut self.items
    }

    /// The buffer for this draw, unless the items have just changed.
    pub fn buffer(&mut self) -> Option<Arc<GpuBuffer>> {
        let is_unchanged = std::mem::replace(&mut self.was_drawn, true);
        is_unchanged
            .then(|| self.buffer.get_or_insert_with(|| GpuBuffer::new(bytemuck::cast_slice(&self.items))).clone())
    }

    /// Where this draw finds the items. There must be some.
    pub fn slice(&mut self, frame: &mut Frame) -> Slice {
        self.buffer().map_or_else(|| frame.add_bytes(bytemuck::cast_slice(&self.items)), Slice::Buffer)
    }
}

impl<T> Deref for Retained<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items
    }
}

/// The part of `total` items that a game's draw range leaves.
pub(super) fn drawn_part(range: Option<&Range<usize>>, total: usize) -> Range<usize> {
    let Some(range) = range else { return 0..total };
    let start = range.start.min(total.saturating_sub(1));
    start..start.saturating_add(range.len()).min(total)
}
