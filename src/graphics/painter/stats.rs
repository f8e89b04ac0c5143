//! Counts of what a frame did and of what is alive.

use std::cell::Cell;

use crate::graphics::Graphics;
use crate::named::{Named, named_enum};

named_enum! {
    /// Why a batch ended.
    pub enum Break("batch break") {
        Texture = "texture",
        Shader = "shader",
        Uniform = "uniform",
        Canvas = "canvas",
        BlendMode = "blend mode",
        Scissor = "scissor",
        Stencil = "stencil",
        State = "other state",
        Drawable = "mesh or large batch",
        Clear = "clear",
        Flush = "flush",
    }
}

#[derive(Clone, Copy, Default)]
pub struct Stats {
    pub draw_calls: u32,
    /// Draws that joined a batch.
    pub batched: u32,
    pub canvas_switches: u32,
    pub shader_switches: u32,
    /// Indexed by [`Break`].
    pub breaks: [u32; Break::VARIANTS.len()],
    pub alive: Alive,
}

#[derive(Clone, Copy, Default)]
pub struct Alive {
    pub images: usize,
    pub canvases: usize,
    pub fonts: usize,
    pub texture_bytes: usize,
}

impl Alive {
    pub const NONE: Self = Self { images: 0, canvases: 0, fonts: 0, texture_bytes: 0 };

    fn add_to_total(self, operation: fn(usize, usize) -> usize) {
        ALIVE.set(Self {
            images: operation(ALIVE.get().images, self.images),
            canvases: operation(ALIVE.get().canvases, self.canvases),
            fonts: operation(ALIVE.get().fonts, self.fonts),
            texture_bytes: operation(ALIVE.get().texture_bytes, self.texture_bytes),
        });
    }
}

thread_local!(static ALIVE: Cell<Alive> = const { Cell::new(Alive::NONE) });

/// Counts an object in [`Stats::alive`] until it is dropped.
pub(in crate::graphics) struct Counted(Alive);

impl Counted {
    pub fn new(share: Alive) -> Self {
        share.add_to_total(usize::saturating_add);
        Self(share)
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        self.0.add_to_total(usize::saturating_sub);
    }
}

impl Graphics {
    /// The figures since the last `present`, with the open batch counted as a draw call.
    pub fn stats(&self) -> Stats {
        Stats { draw_calls: self.stats.draw_calls + u32::from(self.has_open_batch()), alive: ALIVE.get(), ..self.stats }
    }
}
