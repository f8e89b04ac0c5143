//! The render thread's state, and what it does with a frame.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use anyhow::{Context, Result};

use super::bindings::Bindings;
use super::blit::Blitter;
use super::passes::PassEncoder;
use super::pipelines::Pipelines;
use super::resources::{Resources, extent};
use super::shortcut::Shortcut;
use super::stream::FrameBuffers;
use super::surface::{Presentation, WindowSurface, is_twin};
use super::thread::Health;
use super::{Area, Capabilities, Frame, GpuTexture, Pass, Plane, Step};
use crate::graphics::shader::TextureKind;

/// With no display to pace them, submissions would pile up without bound.
const MAX_IN_FLIGHT: usize = 4;
/// Stands in for vsync while the window takes no pictures, as one that is covered on macOS.
const UNSEEN_FRAME: Duration = Duration::from_millis(16);

pub(super) struct Renderer {
    adapter: wgpu::Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
    surface: Option<WindowSurface>,
    resources: Resources,
    buffers: FrameBuffers,
    bindings: Bindings,
    pipelines: Pipelines,
    blitter: Blitter,
    shortcut: Shortcut,
    in_flight: VecDeque<wgpu::SubmissionIndex>,
    spare_frames: SyncSender<Frame>,
}

impl Renderer {
    pub fn new(
        adapter: wgpu::Adapter,
        device: wgpu::Device,
        queue: wgpu::Queue,
        capabilities: Capabilities,
        gamma_correct: bool,
        spare_frames: SyncSender<Frame>,
    ) -> Self {
        Self {
            surface: None,
            resources: Resources::new(&device, &queue),
            buffers: FrameBuffers::new(&device),
            bindings: Bindings::new(&device, capabilities.clone()),
            pipelines: Pipelines::new(&device, capabilities, gamma_correct),
            blitter: Blitter::new(&device),
            shortcut: Shortcut::default(),
            in_flight: VecDeque::new(),
            adapter,
            device,
            queue,
            spare_frames,
        }
    }

    pub fn set_surface(&mut self, surface: Option<wgpu::Surface<'static>>, health: Arc<Health>) {
        self.surface = surface.map(|surface| WindowSurface::new(surface, &self.adapter, health));
    }

    #[cfg(test)]
    pub fn lose_device(&mut self) {
        self.device.destroy();
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }

    pub fn draw(&mut self, mut frame: Frame, presentation: Option<Presentation>) {
        self.complete_screen(&frame.steps);
        for upload in frame.uploads.drain(..) {
            self.resources.upload(&upload);
        }
        let mut encoder = self.device.create_command_encoder(&Default::default());
        self.buffers.fill(&frame, &mut encoder);
        let last = presentation.as_ref().and_then(|shown| self.shortcut.take_pass(&mut frame, &shown.screen));
        for step in &frame.steps {
            self.encode(step, &mut encoder);
        }
        let picture = presentation.as_ref().and_then(|shown| self.show(shown, last, &mut encoder));
        self.submit(encoder);
        self.buffers.recall();
        match (presentation, picture) {
            (Some(presentation), Some(picture)) => {
                presentation.window.before_present();
                self.queue.present(picture);
            }
            (Some(_), None) => std::thread::sleep(UNSEEN_FRAME),
            (None, _) => {}
        }
        frame.clear();
        let _ = self.spare_frames.try_send(frame);
        if let Some(dropped) = self.resources.free_dropped() {
            self.bindings.forget(&dropped);
        }
    }

    /// Draws the window's next picture. `last` is what the screen still lacks.
    fn show(
        &mut self,
        presentation: &Presentation,
        last: Option<Pass>,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Option<wgpu::SurfaceTexture> {
        let picture = self.surface.as_mut().and_then(|surface| surface.next_picture(&self.device, presentation));
        let window = picture.as_ref().map(|picture| &picture.texture);
        if let Some(pass) = last {
            let twin = window.filter(|window| is_twin(window, presentation.screen.description));
            self.encode_pass(&pass, twin, encoder);
            if twin.is_some() {
                self.shortcut.note_skipped(pass);
                return picture;
            }
        }
        self.blitter.show(encoder, self.resources.texture(&presentation.screen), window?);
        picture
    }

    /// Gives the screen the pass that went only to the window, if `next` needs it.
    fn complete_screen(&mut self, next: &[Step]) {
        if let Some(pass) = self.shortcut.take_needed(next) {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            self.encode_pass(&pass, None, &mut encoder);
            self.submit(encoder);
        }
    }

    fn encode_pass(&mut self, pass: &Pass, window: Option<&wgpu::Texture>, encoder: &mut wgpu::CommandEncoder) {
        let Self { resources, buffers, bindings, pipelines, .. } = self;
        PassEncoder { resources, buffers, bindings, pipelines, window }.encode(pass, encoder);
    }

    fn encode(&mut self, step: &Step, encoder: &mut wgpu::CommandEncoder) {
        match step {
            Step::Pass(pass) => self.encode_pass(pass, None, encoder),
            Step::GenerateMipmaps(texture) => {
                self.blitter.generate_mipmaps(encoder, self.resources.texture(texture), &self.bindings.capabilities);
            }
            Step::Copy { from, to } => self.copy(encoder, from, to),
        }
    }

    fn copy(&mut self, encoder: &mut wgpu::CommandEncoder, from: &GpuTexture, to: &GpuTexture) {
        let description = from.description;
        let [from, to] = [from, to].map(|texture| self.resources.texture(texture).texture.clone());
        for mip_level in 0..description.levels {
            let level = |texture| wgpu::TexelCopyTextureInfo { mip_level, ..wgpu::Texture::as_image_copy(texture) };
            let size = from.size().mip_level_size(mip_level, from.dimension());
            encoder.copy_texture_to_texture(level(&from), level(&to), size);
        }
    }

    fn submit(&mut self, encoder: wgpu::CommandEncoder) {
        self.in_flight.extend(self.queue.submit([encoder.finish()]));
        // Waiting has a cost even for work that is done, so one wait covers several submissions.
        if self.in_flight.len() > MAX_IN_FLIGHT {
            let submission_index = self.in_flight.drain(..MAX_IN_FLIGHT - 1).next_back();
            // A failure here also reaches the device's error handler.
            let _ = self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        }
    }

    pub fn read(&mut self, plane: &Plane, area: Area) -> Result<Vec<u8>> {
        self.complete_screen(&[]);
        let description = plane.texture.description;
        let row = description.format.byte_size(area.width, 1);
        let padded_row = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT as usize);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: (padded_row * area.height as usize) as u64,
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        // wgpu's OpenGL back end cannot copy from a cube face or a depth slice to a buffer.
        let flat = (description.kind != TextureKind::D2).then(|| {
            let mut encoder = self.device.create_command_encoder(&Default::default());
            let flat = self.blitter.flatten(&mut encoder, self.resources.texture(&plane.texture), plane);
            self.submit(encoder);
            flat
        });
        // Mesa's software OpenGL would otherwise copy pixels that are still being drawn.
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let texture = self.resources.texture(&plane.texture);
        let source = match &flat {
            Some(flat) => wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: area.x, y: area.y, z: 0 },
                ..flat.as_image_copy()
            },
            None => texture.place(plane, area),
        };
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row as u32), ..Default::default() };
        encoder.copy_texture_to_buffer(source, wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, extent(area));
        self.submit(encoder);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let mapped = buffer.get_mapped_range(..).context("Could not read pixels back from the GPU")?;
        Ok(mapped.chunks_exact(padded_row).map(|padded| &padded[..row]).collect::<Vec<_>>().concat())
    }
}
