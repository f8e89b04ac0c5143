//! Where drawing goes: the screen, or some canvases.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{Mat4, Vec2, Vec3};
use smallvec::SmallVec;

use crate::compat::Api;
use crate::graphics::gpu::{Description, GpuTexture, Plane, Step};
use crate::graphics::{Area, Break, Graphics, MipmapMode, Rect, Texture};
use crate::image::PixelFormat;

pub(in crate::graphics) const SCRATCH_DEPTH_FORMAT: PixelFormat = PixelFormat::Depth24Stencil8;

/// How many frames an unused depth and stencil buffer is kept for.
const SCRATCH_LIFETIME: u32 = 16;

/// The clip planes of the default projection are this far either side of z = 0.
const DEPTH_RANGE: f32 = 10.0;

#[derive(Clone)]
pub struct Target {
    pub canvas: Rc<Texture>,
    pub slice: i32,
    pub level: i32,
}

/// What `setCanvas` chose. With no canvas at all, it is the screen.
#[derive(Clone, Default, PartialEq)]
pub struct Targets {
    pub colors: SmallVec<[Target; 1]>,
    pub depth_stencil: Option<Target>,
    pub scratch_depth: bool,
    pub scratch_stencil: bool,
}

/// The current [`Targets`] as the GPU sees them.
#[derive(Default)]
pub(in crate::graphics) struct Destination {
    pub colors: SmallVec<[Plane; 1]>,
    /// The game's own buffer. Without one, `has_depth` and `has_stencil` ask for a scratch buffer.
    pub depth_stencil: Option<Plane>,
    pub has_depth: bool,
    pub has_stencil: bool,
    pub is_screen: bool,
    /// Whether the format has no alpha channel, although its storage has.
    pub is_opaque: bool,
    pub pixel_size: [u32; 2],
    pub size: Vec2,
    pub dpi_scale: f32,
}

/// A depth and stencil buffer that all targets of one size share. Most are cleared in every frame
/// and never used, so a clear waits here for the first draw that needs it.
pub(in crate::graphics) struct ScratchDepth {
    pub texture: Arc<GpuTexture>,
    for_screen: bool,
    idle_frames: u32,
    pub pending_depth: Option<f32>,
    pub pending_stencil: Option<u8>,
}

impl PartialEq for Target {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.canvas, &other.canvas) && (self.slice, self.level) == (other.slice, other.level)
    }
}

impl Target {
    fn pixel_size(&self) -> [u32; 2] {
        self.canvas.info().description.level_size(self.level as u32)
    }
}

impl Targets {
    pub fn all(&self) -> impl Iterator<Item = &Target> {
        self.colors.iter().chain(&self.depth_stencil)
    }

    pub fn is_screen(&self) -> bool {
        self.all().next().is_none()
    }

    pub fn contains(&self, texture: &Texture) -> bool {
        self.all().any(|target| std::ptr::eq(&*target.canvas, texture))
    }

    fn check(&self) -> Result<()> {
        let Some(first) = self.all().next() else { return Ok(()) };
        for (index, target) in self.all().enumerate() {
            let info = target.canvas.info();
            match info.is_depth_stencil() {
                true => ensure!(
                    index == self.colors.len(),
                    "Depth/stencil format Canvases must be used with the 'depthstencil' field of the table passed into setCanvas."
                ),
                false => ensure!(
                    index < self.colors.len(),
                    "Only depth/stencil format Canvases can be used with the 'depthstencil' field of the table passed into setCanvas."
                ),
            }
            info.check_plane(target.slice, target.level)?;
            ensure!(target.pixel_size() == first.pixel_size(), "All canvases must have the same pixel dimensions.");
            ensure!(
                info.description.samples == first.canvas.info().description.samples,
                "All Canvases must have the same MSAA value."
            );
            ensure!(
                !self.all().take(index).any(|earlier| earlier == target),
                "The same Canvas cannot be given to setCanvas twice."
            );
        }
        Ok(())
    }
}

impl Destination {
    pub fn projection(&self, api: Api) -> Mat4 {
        // In OpenGL's clip space, which shaders see, a canvas is upside down.
        let flip = if self.is_screen { -1.0 } else { 1.0 };
        let depth = if api < Api::V11 { 1.0 } else { DEPTH_RANGE };
        let scale = Vec3::new(2.0 / self.size.x, flip * 2.0 / self.size.y, -1.0 / depth);
        Mat4::from_translation(Vec3::new(-1.0, -flip, 0.0)) * Mat4::from_scale(scale)
    }

    /// The pixels that `scissor` lets through.
    pub fn area(&self, scissor: Option<Rect>) -> Area {
        let Some(scissor) = scissor else { return Area::sized(self.pixel_size) };
        let [x, y, width, height] =
            [scissor.x, scissor.y, scissor.width, scissor.height].map(|length| (length as f32 * self.dpi_scale) as i32);
        let whole = Rect { x: 0, y: 0, width: self.pixel_size[0] as i32, height: self.pixel_size[1] as i32 };
        let Rect { x, y, width, height } = Rect { x, y, width, height }.intersection(whole);
        Area { x: x as u32, y: y as u32, width: width as u32, height: height as u32 }
    }
}

impl Graphics {
    pub fn set_targets(&mut self, targets: Targets) -> Result<()> {
        self.end_stencil();
        targets.check()?;
        if let Some(first) = targets.colors.first() {
            let capabilities = self.capabilities()?;
            let formats = targets.colors.iter().map(|target| target.canvas.info().description.format);
            let count = formats.len();
            ensure!(
                count == 1 || capabilities.fits_targets(formats),
                "This system can't simultaneously render to {count} canvases."
            );
            let samples = first.canvas.info().description.samples;
            ensure!(
                samples == 1
                    || !(targets.scratch_depth || targets.scratch_stencil)
                    || capabilities.format(SCRATCH_DEPTH_FORMAT).samples_near(samples) == samples,
                "This system has no depth or stencil buffer with {samples} MSAA samples."
            );
        }
        self.switch_targets(targets);
        self.submit_if_full();
        Ok(())
    }

    /// `targets` must have passed [`Targets::check`].
    pub(in crate::graphics) fn switch_targets(&mut self, targets: Targets) {
        if targets == self.state.targets {
            return;
        }
        self.close_batch(Break::Canvas);
        self.stats.canvas_switches += 1;
        for Target { canvas, level, .. } in std::mem::replace(&mut self.state.targets, targets).colors {
            if level == 0 && canvas.info().mipmaps == MipmapMode::Auto {
                let texture = canvas.on_gpu(&mut self.recorder);
                self.recorder.add_step(Step::GenerateMipmaps(texture));
            }
        }
        self.update_destination();
    }

    pub(in crate::graphics) fn update_destination(&mut self) {
        let Self { state, recorder, screen, .. } = self;
        let targets = &state.targets;
        let Some(first) = targets.all().next() else {
            self.destination = screen.as_ref().map(|screen| screen.destination()).unwrap_or_default();
            return;
        };
        let mut plane = |target: &Target| Plane {
            texture: target.canvas.on_gpu(recorder),
            slice: target.slice as u32,
            level: target.level as u32,
        };
        let (info, own_format) =
            (first.canvas.info(), targets.depth_stencil.as_ref().map(|target| target.canvas.info().format));
        self.destination = Destination {
            colors: targets.colors.iter().map(&mut plane).collect(),
            depth_stencil: targets.depth_stencil.as_ref().map(plane),
            has_depth: own_format.map_or(targets.scratch_depth, |format| format.has_depth()),
            has_stencil: own_format.map_or(targets.scratch_stencil, |format| format.has_stencil()),
            is_screen: false,
            is_opaque: info.format == PixelFormat::Rgb565 && targets.colors.len() == 1,
            pixel_size: first.pixel_size(),
            size: Vec2::from(info.level_size(first.level as u32).map(|length| length as f32)),
            dpi_scale: info.dpi_scale(),
        };
    }

    /// The scratch buffer for the destination, which must have a colour target.
    pub(in crate::graphics) fn scratch_depth(&mut self) -> &mut ScratchDepth {
        let Destination { ref colors, pixel_size, is_screen, .. } = self.destination;
        let samples = colors[0].texture.description.samples;
        let description =
            Description { samples, is_target: true, ..Description::flat(pixel_size, SCRATCH_DEPTH_FORMAT, false) };
        let fits =
            |scratch: &ScratchDepth| scratch.for_screen == is_screen && scratch.texture.description == description;
        let index = self.scratch_depth.iter().position(fits).unwrap_or_else(|| {
            let texture = GpuTexture::new(description);
            self.scratch_depth.push(ScratchDepth {
                texture,
                for_screen: is_screen,
                idle_frames: 0,
                pending_depth: Some(1.0),
                pending_stencil: Some(0),
            });
            self.scratch_depth.len() - 1
        });
        self.scratch_depth[index].idle_frames = 0;
        &mut self.scratch_depth[index]
    }

    pub(in crate::graphics) fn age_scratch_depth(&mut self) {
        self.scratch_depth.retain_mut(|scratch| {
            scratch.idle_frames += 1;
            scratch.idle_frames < SCRATCH_LIFETIME
        });
    }
}
