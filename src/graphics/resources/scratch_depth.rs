//! The depth and stencil buffers that all targets of one size share.

use std::sync::Arc;

use crate::graphics::gpu::{Description, GpuTexture, Plane};
use crate::graphics::recorder::SCRATCH_DEPTH_FORMAT;

/// How many frames an unused buffer is kept for.
const LIFETIME: u32 = 16;

#[derive(Default)]
pub struct ScratchDepths(Vec<ScratchDepth>);

/// Most are cleared in every frame and never used, so a clear waits here for the first draw that needs it.
pub struct ScratchDepth {
    pub texture: Arc<GpuTexture>,
    for_screen: bool,
    idle_frames: u32,
    pub pending_depth: Option<f32>,
    pub pending_stencil: Option<u8>,
}

impl ScratchDepths {
    /// The buffer that goes with a colour target.
    pub fn get(&mut self, color: &Plane, for_screen: bool) -> &mut ScratchDepth {
        let (size, samples) = (color.texture.description.level_size(color.level), color.texture.description.samples);
        let description =
            Description { samples, is_target: true, ..Description::flat(size, SCRATCH_DEPTH_FORMAT, false) };
        let fits =
            |scratch: &ScratchDepth| scratch.for_screen == for_screen && scratch.texture.description == description;
        let index = self.0.iter().position(fits).unwrap_or_else(|| {
            let (texture, pending_depth, pending_stencil) = (GpuTexture::new(description), Some(1.0), Some(0));
            self.0.push(ScratchDepth { texture, for_screen, idle_frames: 0, pending_depth, pending_stencil });
            self.0.len() - 1
        });
        self.0[index].idle_frames = 0;
        &mut self.0[index]
    }

    pub fn count_frame(&mut self) {
        self.0.retain_mut(|scratch| {
            scratch.idle_frames += 1;
            scratch.idle_frames < LIFETIME
        });
    }
}
