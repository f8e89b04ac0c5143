//! Draws that go through a whole vertex program: meshes, and anything under a game's shader.

use std::ops::Range;
use std::sync::{Arc, Weak};

use anyhow::{Result, ensure};
use smallvec::SmallVec;

use crate::compat::Api;
use crate::graphics::gpu::*;
use crate::graphics::painter::batch::Own;
use crate::graphics::recorder::Recorder;
use crate::graphics::resources::shader::check_sampled_as;
use crate::graphics::shader::{Program, TextureKind};
use crate::graphics::{Compare, DataType, Graphics, Texture};
use crate::image::PixelFormat;
use crate::named::Named;

/// Where the values of one vertex attribute are.
#[derive(Clone)]
pub(in crate::graphics) struct Feed {
    pub slice: Slice,
    pub stream: Stream,
    pub offset: u16,
    pub data_type: DataType,
    pub components: u8,
}

pub(in crate::graphics) type Feeds<'a> = SmallVec<[(&'a str, Feed); 6]>;

pub(in crate::graphics) struct Vertices {
    pub supply: Arc<Supply>,
    pub indices: Indices,
    pub range: Range<u32>,
    pub instances: u32,
}

/// Textures that stand in for others.
#[derive(Default)]
pub(in crate::graphics) struct Placeholders {
    /// For the samplers that a game has sent nothing to, by kind and by whether they read depth.
    white: [Option<Binding>; 8],
    /// Each canvas that is read while it is drawn to, and its copy.
    copies: Vec<(Weak<GpuTexture>, Arc<GpuTexture>)>,
}

impl Placeholders {
    fn copy_of(&mut self, canvas: &Arc<GpuTexture>) -> Arc<GpuTexture> {
        self.copies.retain(|(original, _)| original.strong_count() > 0);
        let found = self
            .copies
            .iter()
            .find(|(original, _)| original.as_ptr() == Arc::as_ptr(canvas))
            .map(|(_, copy)| copy.clone());
        found.unwrap_or_else(|| {
            let copy = GpuTexture::new(Description { samples: 1, ..canvas.description });
            self.copies.push((Arc::downgrade(canvas), copy.clone()));
            copy
        })
    }

    pub fn get(&mut self, kind: TextureKind, is_depth: bool, recorder: &mut Recorder) -> Binding {
        let binding = self.white[kind as usize * 2 + usize::from(is_depth)].get_or_insert_with(|| {
            let (format, slices) = (
                if is_depth { PixelFormat::Depth16 } else { PixelFormat::Rgba8 },
                if kind == TextureKind::Cube { 6 } else { 1 },
            );
            let texture = GpuTexture::new(Description {
                kind,
                slices,
                is_target: is_depth,
                ..Description::flat([1, 1], format, false)
            });
            for slice in (0..slices).filter(|_| !is_depth) {
                let plane = Plane { texture: texture.clone(), slice, level: 0 };
                recorder.upload(Upload { plane, area: Area::sized([1, 1]), pixels: vec![255; 4].into() });
            }
            Binding { texture, sampler: Sampler { compare: is_depth.then_some(Compare::Always), ..Sampler::LINEAR } }
        });
        binding.clone()
    }
}

impl Tile {
    pub(in crate::graphics) fn to_corners(self) -> [Corner; 4] {
        let Self { corners, uv, paint } = self;
        std::array::from_fn(|index| {
            let (right, bottom) = (index / 2, index % 2);
            let [red, green, blue, alpha] = paint.color;
            let is_clear = bottom == 1 && paint.flags & Paint::FRINGE != 0;
            Corner {
                position: corners[index],
                uv: [uv[right * 2], uv[bottom * 2 + 1], paint.layer.into()],
                color: [red, green, blue, if is_clear { 0 } else { alpha }],
                point_corner: if paint.flags & Paint::POINT != 0 { POINT_CORNERS[index] } else { [0.0; 2] },
            }
        })
    }
}

pub(in crate::graphics) const POINT_CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];

/// The standard attributes of the [`Corner`]s in `slice`.
pub(in crate::graphics) fn corner_feeds<'a>(slice: &Slice) -> Feeds<'a> {
    use std::mem::offset_of;
    let fields = [
        (offset_of!(Corner, position), DataType::Float, 2),
        (offset_of!(Corner, uv), DataType::Float, 3),
        (offset_of!(Corner, color), DataType::Byte, 4),
        (offset_of!(Corner, point_corner), DataType::Float, 2),
    ];
    let stream = Stream { stride: size_of::<Corner>() as u16, per_instance: false };
    let feed = |(offset, data_type, components)| Feed {
        slice: slice.clone(),
        stream,
        offset: offset as u16,
        data_type,
        components,
    };
    STANDARD_ATTRIBUTES.into_iter().zip(fields.map(feed)).collect()
}

fn default_feed(name: &str) -> Feed {
    let offset = if name == STANDARD_ATTRIBUTES[2] { 16 } else { 0 };
    Feed {
        slice: Slice::Defaults,
        stream: Stream { stride: 0, per_instance: true },
        offset,
        data_type: DataType::Float,
        components: 4,
    }
}

/// Gives each of the program's attributes the first feed of its name.
pub(in crate::graphics) fn supply(program: &Program, feeds: &[(&str, Feed)]) -> Arc<Supply> {
    let Supply { mut layout, mut slices } = Supply::default();
    for attribute in &program.attributes {
        let found = feeds.iter().find(|(name, _)| *name == attribute.name);
        let Feed { slice, stream, offset, data_type, components } =
            found.map_or_else(|| default_feed(&attribute.name), |(_, feed)| feed.clone());
        let index =
            slices.iter().zip(&layout.streams).position(|known| known == (&slice, &stream)).unwrap_or_else(|| {
                slices.push(slice);
                layout.streams.push(stream);
                slices.len() - 1
            });
        layout.inputs.push(Input {
            location: attribute.location as u8,
            stream: index as u8,
            offset,
            data_type,
            components,
        });
    }
    Arc::new(Supply { layout, slices })
}

impl Graphics {
    /// The program that would draw a texture of that kind now.
    pub(in crate::graphics) fn program(&self, main: Option<TextureKind>) -> Arc<Program> {
        match &self.state.shader {
            Some(shader) => shader.program(),
            None => default_program(main == Some(TextureKind::Array), self.gamma_correct).clone(),
        }
    }

    pub(in crate::graphics) fn check_shader_takes(&self, texture: &Texture) -> Result<()> {
        let kind = texture.info().description.kind;
        let (wanted, is_depth) = match &self.state.shader {
            None => (if kind == TextureKind::Array { kind } else { TextureKind::D2 }, false),
            Some(shader) => match shader.main_texture() {
                Some(main) => main,
                None => return Ok(()),
            },
        };
        ensure!(
            kind == wanted,
            "Texture's type ({}) must match the type of the shader's main texture type ({}).",
            kind.name(),
            wanted.name()
        );
        check_sampled_as(texture, is_depth)
    }

    /// Turns the frame's last tiles into vertices, and draws those.
    pub(in crate::graphics) fn draw_as_corners(&mut self, tiles: Range<u32>, own: Option<Own>, builtins: u32) {
        let frame = &mut self.recorder.frame;
        let first = frame.corners.len() as u32;
        frame.corners.extend(frame.tiles.drain(tiles.start as usize..).map(Tile::to_corners));
        let range = first * 6..frame.corners.len() as u32 * 6;
        self.batch.skip_to(tiles.start as usize);
        let program = self.program(own.as_ref().map(|own| own.binding.texture.description.kind));
        self.corner_supply.take_if(|(id, _)| *id != program.id);
        let (_, supply) =
            self.corner_supply.get_or_insert_with(|| (program.id, supply(&program, &corner_feeds(&Slice::Corners))));
        let vertices = Vertices { supply: supply.clone(), indices: Indices::Quads, range, instances: 1 };
        self.draw_vertices(program, vertices, own, self.raster(), builtins);
    }

    pub(in crate::graphics) fn draw_vertices(
        &mut self,
        program: Arc<Program>,
        vertices: Vertices,
        own: Option<Own>,
        raster: (Raster, u8),
        builtins: u32,
    ) {
        let textures = self.program_textures(&program, own, &raster.0);
        let uniforms = self.state.shader.as_ref().map_or(0, |shader| shader.add_uniforms(&mut self.recorder));
        let Vertices { supply, indices, range, instances } = vertices;
        let draw = ProgramDraw { program: ProgramRef(program), uniforms, textures, supply, indices, instances };
        self.record(raster, builtins, Geometry::Program(draw), range);
    }

    /// What each of the program's texture slots holds.
    fn program_textures(&mut self, program: &Program, main: Option<Own>, raster: &Raster) -> SmallVec<[Binding; 2]> {
        let mut textures = SmallVec::new();
        let mut uniforms: SmallVec<[_; 4]> = program.textures.iter().collect();
        uniforms.sort_by_key(|uniform| uniform.slot);
        for uniform in uniforms {
            for slot in uniform.slot..uniform.slot + uniform.count {
                let sent = match uniform.is_main {
                    true => main.clone(),
                    false => {
                        self.state.shader.as_ref().and_then(|shader| shader.texture(slot)).map(|sent| self.own(&sent))
                    }
                };
                // Before 11, a sampler read the texture being drawn until it was sent another.
                let shares_main = self.api < Api::V11 && uniform.kind == TextureKind::D2 && !uniform.is_depth;
                let sent = sent.or_else(|| main.as_ref().filter(|_| shares_main).cloned());
                if let Some((shader, sent)) = self.state.shader.as_ref().zip(sent.as_ref()) {
                    shader.set_sharpness(uniform, slot - uniform.slot, sent.sharpness);
                }
                let mut binding = sent.map_or_else(
                    || self.placeholders.get(uniform.kind, uniform.is_depth, &mut self.recorder),
                    |sent| sent.binding,
                );
                // The mode may have changed since the texture was sent.
                binding.sampler.compare =
                    uniform.is_depth.then(|| binding.sampler.compare.unwrap_or(Compare::LessEqual));
                binding.texture = self.readable_now(binding.texture, raster);
                textures.push(binding);
            }
        }
        textures
    }

    /// Games leave a canvas in a uniform while they draw to it. The shader then reads a copy.
    fn readable_now(&mut self, texture: Arc<GpuTexture>, raster: &Raster) -> Arc<GpuTexture> {
        let depth_stencil = self.destination.depth_stencil.as_ref().filter(|_| self.needs_depth_stencil(raster));
        if !self.destination.colors.iter().chain(depth_stencil).any(|plane| plane.texture == texture) {
            return texture;
        }
        let copy = self.placeholders.copy_of(&texture);
        self.recorder.add_step(Step::Copy { from: texture, to: copy.clone() });
        copy
    }
}
