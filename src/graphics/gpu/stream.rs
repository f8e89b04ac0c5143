//! The buffers that each frame's vertices and uniforms are copied into.

use wgpu::util::{DeviceExt, StagingBelt};
use wgpu::{BufferUsages, CommandEncoder};

use super::Frame;

/// The most that a uniform binding reaches past its offset.
const UNIFORM_REACH: u64 = 1 << 16;
const STAGING_CHUNK: u64 = 1 << 18;

pub(super) struct FrameBuffers {
    device: wgpu::Device,
    pub vertices: wgpu::Buffer,
    pub uniforms: wgpu::Buffer,
    pub defaults: wgpu::Buffer,
    quad_indices: wgpu::Buffer,
}

/// The vertex buffer holds a frame's tiles, then its corners, then its other bytes.
#[derive(Clone, Copy, Default)]
pub(super) struct Offsets {
    pub corners: u64,
    pub bytes: u64,
}

impl Offsets {
    pub fn of(frame: &Frame) -> Self {
        let corners = size_of_val(&frame.tiles[..]) as u64;
        Self { corners, bytes: corners + size_of_val(&frame.corners[..]) as u64 }
    }
}

pub(super) fn staging_belt(device: &wgpu::Device) -> StagingBelt {
    StagingBelt::new(device.clone(), STAGING_CHUNK)
}

/// The room that a frame takes in the vertex buffer and in the uniform buffer.
fn needs(frame: &Frame) -> [u64; 2] {
    [Offsets::of(frame).bytes + frame.bytes.len() as u64, frame.uniforms.len() as u64 + UNIFORM_REACH]
}

fn buffer(device: &wgpu::Device, size: u64, usage: BufferUsages) -> wgpu::Buffer {
    let (size, usage) = (size.next_power_of_two(), usage | BufferUsages::COPY_DST);
    device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

fn filled(device: &wgpu::Device, contents: &[u8], usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
}

impl FrameBuffers {
    pub fn new(device: &wgpu::Device) -> Self {
        let defaults: [f32; 8] = [0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 1.0];
        Self {
            device: device.clone(),
            vertices: buffer(device, 1 << 16, BufferUsages::VERTEX | BufferUsages::INDEX),
            uniforms: buffer(device, 2 * UNIFORM_REACH, BufferUsages::UNIFORM),
            defaults: filled(device, bytemuck::bytes_of(&defaults), BufferUsages::VERTEX),
            quad_indices: buffer(device, 4, BufferUsages::INDEX),
        }
    }

    pub fn have_room_for(&self, frame: &Frame) -> bool {
        [&self.vertices, &self.uniforms].into_iter().zip(needs(frame)).all(|(buffer, size)| buffer.size() >= size)
    }

    /// The belt is to be recalled once the encoder has been submitted.
    pub fn fill(&mut self, frame: &Frame, belt: &mut StagingBelt, encoder: &mut CommandEncoder) {
        let parts: [&[u8]; 3] =
            [bytemuck::cast_slice(&frame.tiles), bytemuck::cast_slice(&frame.corners), &frame.bytes];
        let offsets = Offsets::of(frame);
        for (target, size) in [&mut self.vertices, &mut self.uniforms].into_iter().zip(needs(frame)) {
            if target.size() < size {
                *target = buffer(&self.device, size, target.usage());
            }
        }
        let vertex_parts = parts.into_iter().zip([0, offsets.corners, offsets.bytes]);
        let copies = vertex_parts.map(|(bytes, offset)| (bytes, &self.vertices, offset));
        for (bytes, target, offset) in copies.chain([(&frame.uniforms[..], &self.uniforms, 0)]) {
            // Pieces of one size let the belt reuse every chunk that it has made.
            for (piece, offset) in bytes.chunks(STAGING_CHUNK as usize).zip((offset..).step_by(STAGING_CHUNK as usize))
            {
                let size = wgpu::BufferSize::new(piece.len() as u64).expect("a chunk is not empty");
                belt.write_buffer(encoder, target, offset, size).copy_from_slice(piece);
            }
        }
        belt.finish();
    }

    pub fn has_quad_indices(&self, count: u32) -> bool {
        self.quad_indices.size() >= u64::from(count) * 4
    }

    /// At least `count` indices that make two triangles of every four vertices.
    pub fn quad_indices(&mut self, count: u32) -> &wgpu::Buffer {
        if !self.has_quad_indices(count) {
            let quads = count.div_ceil(6).next_power_of_two().max(1024);
            let indices: Vec<_> = (0..quads).map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| quad * 4 + corner)).collect();
            self.quad_indices = filled(&self.device, bytemuck::cast_slice(&indices), BufferUsages::INDEX);
        }
        &self.quad_indices
    }
}
