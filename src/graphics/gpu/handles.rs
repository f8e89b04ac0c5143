//! Names for what lives on the GPU. The render thread makes the real thing when a name is first
//! used, and frees it once the name has been dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use parking_lot::Mutex;

use crate::graphics::shader::TextureKind;
use crate::image::PixelFormat;

static DROPPED: Mutex<Vec<u64>> = Mutex::new(Vec::new());

#[derive(Debug, PartialEq)]
pub struct Id(u64);

impl Id {
    fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }

    pub(super) fn take_dropped() -> Vec<u64> {
        std::mem::take(&mut DROPPED.lock())
    }
}

impl Drop for Id {
    fn drop(&mut self) {
        DROPPED.lock().push(self.0);
    }
}

/// A texture's size and format.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Description {
    pub kind: TextureKind,
    pub size: [u32; 2],
    /// Layers, faces or depth.
    pub slices: u32,
    pub levels: u32,
    pub samples: u32,
    /// One that the GPU has: see [`super::storage_format`].
    pub format: PixelFormat,
    /// Whether the pixels are sRGB-encoded, and the shader sees them as linear.
    pub srgb: bool,
    pub is_target: bool,
}

impl Description {
    pub fn flat(size: [u32; 2], format: PixelFormat, srgb: bool) -> Self {
        Self { kind: TextureKind::D2, size, slices: 1, levels: 1, samples: 1, format, srgb, is_target: false }
    }

    pub fn level_size(&self, level: u32) -> [u32; 2] {
        self.size.map(|length| length.unbounded_shr(level).max(1))
    }

    pub fn level_slices(&self, level: u32) -> u32 {
        if self.kind == TextureKind::Volume { self.slices.unbounded_shr(level).max(1) } else { self.slices }
    }

    /// How many levels it takes to get down to one pixel.
    pub fn full_levels(&self) -> u32 {
        let depth = if self.kind == TextureKind::Volume { self.slices } else { 1 };
        self.size[0].max(self.size[1]).max(depth).max(1).ilog2() + 1
    }

    pub fn byte_size(&self) -> usize {
        let level_bytes = |level| {
            let [width, height] = self.level_size(level);
            self.format.byte_size(width, height) * self.level_slices(level) as usize
        };
        let copies = if self.samples > 1 { self.samples + 1 } else { 1 };
        (0..self.levels).map(level_bytes).sum::<usize>() * copies as usize
    }
}

#[derive(Debug)]
pub struct GpuTexture {
    id: Id,
    pub description: Description,
    /// The submission that last drew with it or on it.
    used_in: AtomicU64,
}

impl GpuTexture {
    /// A texture of transparent black.
    pub fn new(description: Description) -> Arc<Self> {
        Arc::new(Self { id: Id::new(), description, used_in: AtomicU64::new(0) })
    }

    pub fn id(&self) -> u64 {
        self.id.0
    }

    pub fn mark_used(&self, submission: u64) {
        self.used_in.store(submission, Ordering::Relaxed);
    }

    pub fn is_used_in(&self, submission: u64) -> bool {
        self.used_in.load(Ordering::Relaxed) == submission
    }
}

impl PartialEq for GpuTexture {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

/// Vertices or indices that never change.
pub struct GpuBuffer {
    id: Id,
    /// Emptied by the upload.
    pub(super) bytes: Mutex<Vec<u8>>,
}

impl GpuBuffer {
    pub fn new(bytes: &[u8]) -> Arc<Self> {
        Arc::new(Self { id: Id::new(), bytes: Mutex::new(bytes.to_vec()) })
    }

    pub(super) fn id(&self) -> u64 {
        self.id.0
    }
}

impl PartialEq for GpuBuffer {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for GpuBuffer {}
