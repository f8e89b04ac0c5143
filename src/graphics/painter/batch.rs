//! The open batch: the tiles at the end of the frame that no draw covers yet.
//!
//! With the built-in shader, one batch holds untextured tiles, anything in the atlas, and one
//! texture of its own. With a game's shader it holds tiles of one texture.

use std::ops::Range;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{Mat3, Mat4};

use crate::compat::Api;
use crate::graphics::gpu::{Binding, BuiltinUniforms, Draw, Geometry, GpuBuffer, Presentation, Raster, Setup, Tiles};
use crate::graphics::shader::TextureKind;
use crate::graphics::{Break, Color, Graphics, Paint, Texture};

pub(in crate::graphics) struct Batch {
    start: usize,
    /// Differs between any two batches.
    number: u64,
    /// The [`Paint`] flags that say what the tiles sample.
    sources: u16,
    own: Option<Own>,
    /// Whether untextured tiles are known to fit in.
    takes_plain: bool,
    /// The built-in uniforms that are already in the frame, by what they depend on.
    builtins: Vec<(BuiltinsKey, u32)>,
    /// The transform and the colour, while those are left to the GPU.
    pub own_space: Option<(Mat4, Color)>,
}

/// A texture as one draw uses it.
#[derive(Clone, PartialEq)]
pub(in crate::graphics) struct Own {
    pub binding: Binding,
    pub sharpness: f32,
}

type BuiltinsKey = ([u32; 2], glam::Vec2, bool, f32, f32, Color);

/// How many sets of built-in uniforms are remembered.
const KNOWN_BUILTINS: usize = 8;

impl Default for Batch {
    fn default() -> Self {
        Self { start: 0, number: 1, sources: 0, own: None, takes_plain: false, builtins: Vec::new(), own_space: None }
    }
}

impl Batch {
    /// Starts an empty batch at that tile.
    pub fn skip_to(&mut self, start: usize) {
        (self.start, self.number, self.sources, self.own, self.takes_plain) = (start, self.number + 1, 0, None, false);
    }
}

impl Graphics {
    pub(in crate::graphics) fn has_open_batch(&self) -> bool {
        self.recorder.frame.tiles.len() > self.batch.start
    }

    /// Readies the batch for untextured tiles, and returns their paint.
    #[inline(always)]
    pub(in crate::graphics) fn plain_paint(&mut self) -> Paint {
        if !self.batch.takes_plain || self.recorder.is_full_of_tiles() {
            self.admit_plain();
        } else {
            self.stats.batched = self.stats.batched.wrapping_add(1);
        }
        Paint { color: self.state.color_bytes, ..Paint::default() }
    }

    /// Readies the batch for tiles of `texture`, and returns their paint.
    #[inline(always)]
    pub(in crate::graphics) fn texture_paint(&mut self, texture: &Texture) -> Result<Paint> {
        if texture.in_batch.get().0 != self.batch.number || self.recorder.is_full_of_tiles() {
            self.admit(texture)?;
        } else {
            self.stats.batched = self.stats.batched.wrapping_add(1);
        }
        Ok(Paint { color: self.state.color_bytes, ..texture.in_batch.get().1 })
    }

    /// Whether the batch's tiles are drawn as vertices, by a program that has only one texture.
    fn batch_needs_program(&self) -> bool {
        self.state.shader.is_some()
            || self.batch.own.as_ref().is_some_and(|own| own.binding.texture.description.kind != TextureKind::D2)
    }

    #[inline(never)]
    fn admit_plain(&mut self) {
        self.submit_if_full();
        if self.batch.own.is_some() && self.batch_needs_program() {
            self.close_batch(Break::Texture);
        }
        self.stats.batched = self.stats.batched.wrapping_add(self.has_open_batch().into());
        self.batch.takes_plain = true;
    }

    #[inline(never)]
    fn admit(&mut self, texture: &Texture) -> Result<()> {
        self.check_main_texture(texture)?;
        self.submit_if_full();
        let is_alone = self.state.shader.is_some() || texture.info().description.kind != TextureKind::D2;
        let paint = if is_alone { None } else { self.atlas_paint(texture) }.unwrap_or_else(|| {
            let own = self.own(texture);
            if self.batch.own.as_ref().map_or(is_alone, |current| *current != own) {
                self.close_batch(Break::Texture);
            }
            self.batch.own = Some(own);
            Paint { flags: Paint::OWN, ..Paint::default() }
        });
        self.stats.batched = self.stats.batched.wrapping_add(self.has_open_batch().into());
        self.batch.sources |= paint.flags;
        texture.in_batch.set((self.batch.number, paint));
        Ok(())
    }

    fn atlas_paint(&mut self, texture: &Texture) -> Option<Paint> {
        let flags = texture.atlas_source(self.gamma_correct)?;
        if self.batch_needs_program() {
            self.close_batch(Break::Texture);
        }
        let region = texture.place_in(&mut self.atlas, &mut self.recorder).or_else(|| {
            let side = self
                .atlas
                .next_side(texture.info().description.size, self.capabilities().ok()?.max_size(TextureKind::D2))?;
            if self.batch.sources & !Paint::OWN != 0 {
                self.close_batch(Break::Texture);
            }
            self.atlas.replace(side, self.gamma_correct);
            texture.place_in(&mut self.atlas, &mut self.recorder)
        })?;
        Some(Paint { region, flags, ..Paint::default() })
    }

    pub(in crate::graphics) fn own(&mut self, texture: &Texture) -> Own {
        Own { binding: texture.binding(&mut self.recorder), sharpness: texture.sampling().sharpness }
    }

    pub(in crate::graphics) fn check_main_texture(&self, texture: &Texture) -> Result<()> {
        ensure!(texture.info().readable, "Textures with non-readable formats cannot be drawn.");
        ensure!(!self.state.targets.contains(texture), "Cannot render a Canvas to itself!");
        self.check_shader_takes(texture)
    }

    pub fn close_batch(&mut self, reason: Break) {
        let tiles = self.batch.start as u32..self.recorder.frame.tiles.len() as u32;
        let (needs_program, sources, own) = (self.batch_needs_program(), self.batch.sources, self.batch.own.take());
        self.batch.skip_to(tiles.end as usize);
        if tiles.is_empty() {
            return;
        }
        self.stats.breaks[reason as usize] += 1;
        let builtins = self.batch_builtins(own.as_ref().map_or(0.0, |own| own.sharpness));
        match needs_program {
            true => self.draw_as_corners(tiles, own, builtins),
            false => self.draw_tile_range(tiles, None, own, sources, builtins),
        }
    }

    pub(in crate::graphics) fn draw_tile_range(
        &mut self,
        range: Range<u32>,
        buffer: Option<Arc<GpuBuffer>>,
        own: Option<Own>,
        sources: u16,
        builtins: u32,
    ) {
        let geometry = Geometry::Tiles(Tiles { buffer, ..self.tiles_geometry(own, sources) });
        self.record(self.raster(), builtins, geometry, range);
    }

    pub(in crate::graphics) fn tiles_geometry(&mut self, own: Option<Own>, sources: u16) -> Tiles {
        let white = self.placeholders.get(TextureKind::D2, false, &mut self.recorder);
        let atlas = self.atlas.texture().filter(|_| sources & !Paint::OWN != 0).unwrap_or(&white.texture).clone();
        // Each set of sources is a shader to compile, so all mixtures share one.
        let sources = if sources.count_ones() > 1 { Paint::ANY_SOURCE } else { sources };
        Tiles { buffer: None, sources, atlas, own: own.map_or(white, |own| own.binding) }
    }

    pub(in crate::graphics) fn record(
        &mut self,
        (raster, stencil_value): (Raster, u8),
        builtins: u32,
        geometry: Geometry,
        range: Range<u32>,
    ) {
        let scissor = self.destination.area(self.state.output.scissor);
        if scissor.width == 0 || scissor.height == 0 || range.is_empty() {
            return;
        }
        self.stats.draw_calls += 1;
        let depth_stencil = self.needs_depth_stencil(&raster).then(|| self.depth_stencil_buffer());
        let draw = Draw { setup: Setup { builtins, raster, scissor, stencil_value, geometry }, range };
        let colors = &self.destination.colors;
        let has_one_output =
            || !matches!(&draw.setup.geometry, Geometry::Program(drawn) if drawn.program.0.outputs > 1);
        if colors.len() > 1 && self.api < Api::V11 && self.stencil_write.is_none() && has_one_output() {
            // Before 11, a shader's only colour went to every Canvas.
            return colors.chunks(1).for_each(|color| self.recorder.draw(color, depth_stencil.as_ref(), draw.clone()));
        }
        self.recorder.draw(colors, depth_stencil.as_ref(), draw);
    }

    pub(in crate::graphics) fn needs_depth_stencil(&self, raster: &Raster) -> bool {
        raster.uses_depth_stencil() || self.destination.colors.is_empty()
    }

    /// The uniforms for the batch's tiles, which the CPU has nearly always placed and coloured.
    fn batch_builtins(&mut self, sharpness: f32) -> u32 {
        if let Some((transform, color)) = self.batch.own_space {
            return self.add_builtins(transform, color, sharpness);
        }
        if let Some(spatial) = &self.placement.spatial {
            // LÖVE applies the matrix on the CPU here, and drops w.
            let affine = Mat4::from_cols(spatial.row(0), spatial.row(1), spatial.row(2), glam::Vec4::W).transpose();
            return self.add_builtins(affine, Color::WHITE, sharpness);
        }
        let target = &self.destination;
        let output = &self.state.output;
        let key = (target.pixel_size, target.size, target.is_screen, output.point_size, sharpness, output.gain);
        if let Some(&(_, offset)) = self.batch.builtins.iter().find(|(known, _)| *known == key) {
            return offset;
        }
        let offset = self.add_builtins(Mat4::IDENTITY, Color::WHITE, sharpness);
        self.batch.builtins.truncate(KNOWN_BUILTINS - 1);
        self.batch.builtins.insert(0, (key, offset));
        offset
    }

    pub(in crate::graphics) fn add_builtins(&mut self, transform: Mat4, color: Color, sharpness: f32) -> u32 {
        let (target, point_size) = (&self.destination, self.state.output.point_size.max(1.0));
        let ([width, height], projection) =
            (target.pixel_size.map(|length| length as f32), target.projection(self.api));
        let normal = Mat3::from_mat4(transform).inverse().transpose();
        let point_pixels = point_size * target.dpi_scale;
        // In 0.9, shaders count rows from the bottom.
        let flips_rows = target.is_screen != (self.api == Api::V0_9);
        let builtins = BuiltinUniforms {
            transform,
            projection,
            transform_projection: projection * transform,
            normal: [normal.x_axis, normal.y_axis, normal.z_axis].map(|column| column.extend(0.0).to_array()),
            screen_size: if flips_rows { [width, height, -1.0, height] } else { [width, height, 1.0, 0.0] },
            color: Color(color.0 * self.state.output.gain.0).for_shader(self.gamma_correct).0.to_array(),
            point: [point_pixels / width, point_pixels / height, point_pixels, -sharpness],
            rows: if target.is_screen { [-1.0, height, 0.0, 0.0] } else { [1.0, 0.0, 0.0, 0.0] },
        };
        self.recorder.frame.add_uniforms(bytemuck::bytes_of(&builtins))
    }

    #[inline]
    pub(in crate::graphics) fn submit_if_full(&mut self) {
        if self.recorder.is_full() {
            self.submit(None);
        }
    }

    /// Hands everything drawn so far to the GPU.
    pub(in crate::graphics) fn submit(&mut self, presentation: Option<Presentation>) {
        self.close_batch(Break::Flush);
        let frame = self.recorder.finish(presentation.as_ref().map(|shown| &*shown.screen));
        match &self.gpu {
            Some(gpu) if !frame.is_empty() || presentation.is_some() => gpu.submit(frame, presentation),
            _ => frame.clear(),
        }
        self.batch.skip_to(0);
        self.batch.builtins.clear();
    }
}
