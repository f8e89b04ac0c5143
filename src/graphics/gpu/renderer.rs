//! The render thread's state, and what it does with a frame.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::SyncSender;
use std::time::Duration;

use anyhow::{Context, Result};

use super::blit::Blitter;
use super::early::{HeadStart, Workshop};
use super::passes::{Caches, PassEncoder};
use super::pipelines::PipelineKey;
use super::resources::extent;
use super::shortcut::Shortcut;
use super::stream::{Offsets, staging_belt};
use super::surface::{Presentation, WindowSurface, is_twin};
use super::thread::Health;
use super::{Area, Frame, Pass, Plane, Step};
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
    workshop: Arc<Workshop>,
    belt: wgpu::util::StagingBelt,
    /// Those of the frame that the buffers hold.
    offsets: Offsets,
    blitter: Blitter,
    shortcut: Shortcut,
    /// The pipelines still to be made ahead of need.
    likely: Vec<PipelineKey>,
    in_flight: VecDeque<wgpu::SubmissionIndex>,
    spare_frames: SyncSender<Frame>,
}

impl Renderer {
    pub fn new(
        adapter: wgpu::Adapter,
        queue: wgpu::Queue,
        workshop: Arc<Workshop>,
        spare_frames: SyncSender<Frame>,
    ) -> Self {
        let (device, likely) = (workshop.device.clone(), workshop.caches.lock().pipelines.likely_keys());
        Self {
            surface: None,
            workshop,
            belt: staging_belt(&device),
            offsets: Offsets::default(),
            blitter: Blitter::new(&device),
            shortcut: Shortcut::default(),
            likely,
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

    /// Compiles one shader that would otherwise hold up a frame in play. Returns false if there is none.
    pub fn use_idle_time(&mut self) -> bool {
        let Some(key) = self.likely.pop_if(|_| self.surface.is_some()) else { return false };
        let Caches { pipelines, bindings, .. } = &mut *self.workshop.caches.lock();
        if pipelines.find(&key).is_none() {
            pipelines.add(key, None, bindings);
        }
        true
    }

    #[cfg(test)]
    pub fn lose_device(&mut self) {
        self.device.destroy();
        self.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    }

    pub fn draw(&mut self, mut frame: Frame, head_start: HeadStart, presentation: Option<Presentation>) {
        let workshop = self.workshop.clone();
        let mut caches = workshop.caches.lock();
        self.complete_screen(&mut caches, &frame.steps);
        if let Some(dropped) = caches.resources.free_dropped() {
            caches.bindings.forget(&dropped);
        }
        for upload in frame.uploads.drain(..) {
            caches.resources.upload(&upload);
        }
        let (mut encoder, mut commands) = (self.workshop.new_encoder(), head_start.commands);
        caches.buffers.fill(&frame, &mut self.belt, &mut encoder);
        self.offsets = Offsets::of(&frame);
        if !commands.is_empty() {
            commands.insert(0, std::mem::replace(&mut encoder, self.workshop.new_encoder()).finish());
        }
        let last = presentation.as_ref().and_then(|shown| self.shortcut.take_pass(&mut frame, &shown.screen));
        for step in &frame.steps[head_start.steps..] {
            self.encode(&mut caches, step, &mut encoder);
        }
        let picture = presentation.as_ref().and_then(|shown| self.show(&mut caches, shown, last, &mut encoder));
        drop(caches);

        workshop.is_submitting.store(true, Ordering::Release);
        commands.push(encoder.finish());
        self.submit(commands);
        self.belt.recall();
        match (presentation, picture) {
            (Some(presentation), Some(picture)) => {
                presentation.window.before_present();
                self.queue.present(picture);
            }
            (Some(_), None) => crate::host::time::sleep(UNSEEN_FRAME),
            (None, _) => {}
        }
        let _ = self.spare_frames.try_send(frame);
        workshop.is_submitting.store(false, Ordering::Release);
    }

    /// Draws the window's next picture. `last` is what the screen still lacks.
    fn show(
        &mut self,
        caches: &mut Caches,
        presentation: &Presentation,
        last: Option<Pass>,
        encoder: &mut wgpu::CommandEncoder,
    ) -> Option<wgpu::SurfaceTexture> {
        let picture = self.surface.as_mut().and_then(|surface| surface.next_picture(&self.device, presentation));
        let window = picture.as_ref().map(|picture| &picture.texture);
        if let Some(pass) = last {
            let twin = window.filter(|window| is_twin(window, presentation.screen.description));
            self.encode_pass(caches, &pass, twin, encoder);
            if twin.is_some() {
                self.shortcut.note_skipped(pass);
                return picture;
            }
        }
        self.blitter.show(encoder, caches.resources.texture(&presentation.screen), window?);
        picture
    }

    /// Gives the screen the pass that went only to the window, if `next` needs it.
    fn complete_screen(&mut self, caches: &mut Caches, next: &[Step]) {
        if let Some(pass) = self.shortcut.take_needed(next) {
            let mut encoder = self.workshop.new_encoder();
            self.encode_pass(caches, &pass, None, &mut encoder);
            self.submit([encoder.finish()]);
        }
    }

    fn encode_pass(
        &self,
        caches: &mut Caches,
        pass: &Pass,
        window: Option<&wgpu::Texture>,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        PassEncoder { caches, offsets: self.offsets, window, may_create: true }.encode(pass, encoder);
    }

    fn encode(&mut self, caches: &mut Caches, step: &Step, encoder: &mut wgpu::CommandEncoder) {
        match step {
            Step::Pass(pass) => self.encode_pass(caches, pass, None, encoder),
            Step::GenerateMipmaps(texture) => {
                self.blitter.generate_mipmaps(
                    encoder,
                    caches.resources.texture(texture),
                    &caches.bindings.capabilities,
                );
            }
            Step::Copy { from, to } => caches.resources.copy(encoder, from, to),
        }
    }

    fn submit(&mut self, commands: impl IntoIterator<Item = wgpu::CommandBuffer>) {
        self.in_flight.extend(self.queue.submit(commands));
        // Waiting has a cost even for work that is done, so one wait covers several submissions.
        if self.in_flight.len() > MAX_IN_FLIGHT {
            let submission_index = self.in_flight.drain(..MAX_IN_FLIGHT - 1).next_back();
            // A failure here also reaches the device's error handler.
            let _ = self.device.poll(wgpu::PollType::Wait { submission_index, timeout: None });
        }
    }

    pub fn read(&mut self, plane: &Plane, area: Area) -> Result<Vec<u8>> {
        let workshop = self.workshop.clone();
        let caches = &mut *workshop.caches.lock();
        self.complete_screen(caches, &[]);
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
            let mut encoder = self.workshop.new_encoder();
            let flat = self.blitter.flatten(&mut encoder, caches.resources.texture(&plane.texture), plane);
            self.submit([encoder.finish()]);
            flat
        });
        // Mesa's software OpenGL would otherwise copy pixels that are still being drawn.
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let mut encoder = self.workshop.new_encoder();
        let texture = caches.resources.texture(&plane.texture);
        let source = match &flat {
            Some(flat) => wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: area.x, y: area.y, z: 0 },
                ..flat.as_image_copy()
            },
            None => texture.place(plane, area),
        };
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(padded_row as u32), ..Default::default() };
        encoder.copy_texture_to_buffer(source, wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, extent(area));
        self.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., drop);
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let mapped = buffer.get_mapped_range(..).context("Could not read pixels back from the GPU")?;
        Ok(mapped.chunks_exact(padded_row).map(|padded| &padded[..row]).collect::<Vec<_>>().concat())
    }
}
