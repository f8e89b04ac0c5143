//! Render pipelines, each made when a draw first needs it.

use std::borrow::Cow;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use wgpu::{BlendFactor, BlendOperation, CompareFunction, ShaderSource, StencilOperation, VertexFormat};

use super::bindings::{Bindings, Slot, Slots};
use super::formats::texture_format;
use super::{Capabilities, Description, Input, Paint, Pass, Raster, Stencil, Tile, VertexLayout, builtin_shaders};
use crate::graphics::shader::{Program, TextureKind};
use crate::graphics::values::{BlendAlpha, BlendMode, Compare, CullMode, DataType, StencilAction};
use crate::image::PixelFormat;

/// What a pipeline has to know of a pass's targets.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Formats {
    /// Each format, and whether it can be blended.
    colors: SmallVec<[(wgpu::TextureFormat, bool); 1]>,
    depth_stencil: Option<wgpu::TextureFormat>,
    samples: u32,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct PipelineKey {
    pub formats: Formats,
    pub raster: Raster,
    pub slots: Slots,
    pub shader: ShaderKey,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum ShaderKey {
    Tiles { sources: u16 },
    Program { id: u64, layout: VertexLayout },
}

pub(super) struct Pipelines {
    device: wgpu::Device,
    capabilities: Capabilities,
    gamma_correct: bool,
    pipelines: FxHashMap<PipelineKey, wgpu::RenderPipeline>,
    tile_modules: FxHashMap<u16, wgpu::ShaderModule>,
    programs: FxHashMap<u64, ProgramModules>,
}

struct ProgramModules {
    program: Weak<Program>,
    vertex: wgpu::ShaderModule,
    pixel: wgpu::ShaderModule,
    depthless_pixel: Option<wgpu::ShaderModule>,
}

const TILE_ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x4, 3 => Uint16x4, 4 => Unorm8x4, 5 => Uint16x2];

pub(super) fn module(device: &wgpu::Device, source: ShaderSource) -> wgpu::ShaderModule {
    device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, capabilities: Capabilities, gamma_correct: bool) -> Self {
        let (pipelines, tile_modules, programs) = Default::default();
        Self { device: device.clone(), capabilities, gamma_correct, pipelines, tile_modules, programs }
    }

    /// `window` is the format of a texture that takes the place of the pass's target.
    pub fn formats(&self, pass: &Pass, window: Option<wgpu::TextureFormat>) -> Formats {
        let colors = pass.colors.iter().map(|(plane, _)| plane.texture.description);
        let depth_stencil = pass.depth_stencil.as_ref().map(|plane| plane.texture.description);
        let color = |description: Description| {
            (
                window.unwrap_or_else(|| texture_format(&description)),
                self.capabilities.format(description.format).blended,
            )
        };
        Formats {
            samples: colors.clone().chain(depth_stencil).next().map_or(1, |description| description.samples),
            colors: colors.map(color).collect(),
            depth_stencil: depth_stencil.as_ref().map(texture_format),
        }
    }

    pub fn find(&self, key: &PipelineKey) -> Option<&wgpu::RenderPipeline> {
        self.pipelines.get(key)
    }

    /// `program` is the one that the key names, if it names one.
    pub fn add(
        &mut self,
        key: PipelineKey,
        program: Option<&Arc<Program>>,
        bindings: &mut Bindings,
    ) -> &wgpu::RenderPipeline {
        let pipeline = self.create(&key, program, bindings);
        self.pipelines.entry(key).or_insert(pipeline)
    }

    /// The keys of the built-in pipelines that most games need, the likeliest last.
    pub fn likely_keys(&self) -> Vec<PipelineKey> {
        const SOURCES: [u16; 5] = [0, Paint::ANY_SOURCE, Paint::ATLAS_NEAREST, Paint::OWN, Paint::ATLAS_LINEAR];
        let target = texture_format(&Description::flat([1, 1], PixelFormat::Rgba8, self.gamma_correct));
        let key = |sources| PipelineKey {
            formats: Formats { colors: [(target, true)].into(), depth_stencil: None, samples: 1 },
            raster: Raster { blend: (BlendMode::Alpha, BlendAlpha::Multiply), ..Raster::PLAIN },
            slots: Slots::from_elem(Slot::Filtered(TextureKind::D2), 2),
            shader: ShaderKey::Tiles { sources },
        };
        SOURCES.map(key).into()
    }

    fn program_modules(&mut self, program: &Arc<Program>, has_depth: bool) -> [wgpu::ShaderModule; 2] {
        if !self.programs.contains_key(&program.id) {
            self.programs.retain(|_, modules| modules.program.strong_count() > 0);
            self.pipelines.retain(
                |key, _| !matches!(key.shader, ShaderKey::Program { id, .. } if !self.programs.contains_key(&id)),
            );
        }
        let modules = self.programs.entry(program.id).or_insert_with(|| {
            let compile = |stage: &naga::Module| module(&self.device, ShaderSource::Naga(Cow::Owned(stage.clone())));
            ProgramModules {
                program: Arc::downgrade(program),
                vertex: compile(&program.vertex),
                pixel: compile(&program.pixel),
                depthless_pixel: program.depthless_pixel.as_ref().map(compile),
            }
        });
        [
            modules.vertex.clone(),
            modules.depthless_pixel.as_ref().filter(|_| !has_depth).unwrap_or(&modules.pixel).clone(),
        ]
    }

    fn create(
        &mut self,
        key: &PipelineKey,
        program: Option<&Arc<Program>>,
        bindings: &mut Bindings,
    ) -> wgpu::RenderPipeline {
        let PipelineKey { formats, raster, .. } = key;
        let ([vertex, pixel], streams, topology) = match &key.shader {
            &ShaderKey::Tiles { sources } => {
                let text = || builtin_shaders::tiles(self.gamma_correct, self.capabilities.opengl_strips, sources);
                let both = self
                    .tile_modules
                    .entry(sources)
                    .or_insert_with(|| module(&self.device, ShaderSource::Wgsl(text().into())));
                let stream = (size_of::<Tile>() as u64, true, TILE_ATTRIBUTES.to_vec());
                ([both.clone(), both.clone()], vec![stream], wgpu::PrimitiveTopology::TriangleStrip)
            }
            ShaderKey::Program { layout, .. } => {
                let has_depth = formats.depth_stencil.is_some_and(|format| format.has_depth_aspect());
                let streams = layout.streams.iter().zip(0..).map(|(stream, index)| {
                    let inputs = layout.inputs.iter().filter(|input| input.stream == index);
                    (stream.stride.into(), stream.per_instance, inputs.map(attribute).collect())
                });
                let modules = self.program_modules(program.expect("the key names a program"), has_depth);
                (modules, streams.collect(), wgpu::PrimitiveTopology::TriangleList)
            }
        };
        let buffers = streams.iter().map(|&(array_stride, per_instance, ref attributes)| {
            let step_mode = if per_instance { wgpu::VertexStepMode::Instance } else { wgpu::VertexStepMode::Vertex };
            Some(wgpu::VertexBufferLayout { array_stride, step_mode, attributes })
        });
        let outputs = program.map_or(1, |program| program.outputs);
        let targets = formats.colors.iter().zip(0..).map(|(&(format, blended), index)| {
            let channels =
                raster.color_mask.iter().rev().fold(0, |bits, &on| bits << 1 | u32::from(on && index < outputs));
            let write_mask = wgpu::ColorWrites::from_bits_truncate(channels);
            Some(wgpu::ColorTargetState {
                format,
                blend: blend_state(raster.blend, raster.sums_alpha).filter(|_| blended && channels != 0),
                write_mask,
            })
        });
        let texture_layout = bindings.texture_layout(&key.slots);
        let layout = self.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&bindings.uniform_layout), Some(&texture_layout)],
            ..Default::default()
        });
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &vertex,
                entry_point: None,
                compilation_options: Default::default(),
                buffers: &buffers.collect::<Vec<_>>(),
            },
            fragment: Some(wgpu::FragmentState {
                module: &pixel,
                entry_point: None,
                compilation_options: Default::default(),
                targets: &targets.collect::<Vec<_>>(),
            }),
            primitive: wgpu::PrimitiveState { topology, ..primitive_state(raster) },
            depth_stencil: formats.depth_stencil.map(|format| depth_stencil_state(raster, format)),
            multisample: wgpu::MultisampleState { count: formats.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

fn attribute(input: &Input) -> wgpu::VertexAttribute {
    let format = match (input.data_type, input.components) {
        (DataType::Byte, _) => VertexFormat::Unorm8x4,
        (DataType::Unorm16, 2) => VertexFormat::Unorm16x2,
        (DataType::Unorm16, _) => VertexFormat::Unorm16x4,
        (DataType::Float, 1) => VertexFormat::Float32,
        (DataType::Float, 2) => VertexFormat::Float32x2,
        (DataType::Float, 3) => VertexFormat::Float32x3,
        (DataType::Float, _) => VertexFormat::Float32x4,
    };
    wgpu::VertexAttribute { format, offset: input.offset.into(), shader_location: input.location.into() }
}

fn primitive_state(raster: &Raster) -> wgpu::PrimitiveState {
    wgpu::PrimitiveState {
        front_face: if raster.front_is_clockwise { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
        cull_mode: match raster.cull {
            CullMode::None => None,
            CullMode::Back => Some(wgpu::Face::Back),
            CullMode::Front => Some(wgpu::Face::Front),
        },
        polygon_mode: if raster.wireframe { wgpu::PolygonMode::Line } else { wgpu::PolygonMode::Fill },
        ..Default::default()
    }
}

fn blend_state((mode, alpha): (BlendMode, BlendAlpha), sums_alpha: bool) -> Option<wgpu::BlendState> {
    use BlendFactor::{Dst, One, OneMinusSrc, OneMinusSrcAlpha, SrcAlpha, Zero};
    let source = if alpha == BlendAlpha::Multiply { SrcAlpha } else { One };
    let summed = [source, if sums_alpha { source } else { Zero }];
    let (operation, [color_source, alpha_source], dst_factor) = match mode {
        BlendMode::None => return None,
        BlendMode::Alpha => (BlendOperation::Add, [source, One], OneMinusSrcAlpha),
        BlendMode::Add => (BlendOperation::Add, summed, One),
        BlendMode::Subtract => (BlendOperation::ReverseSubtract, summed, One),
        BlendMode::Multiply => (BlendOperation::Add, [Dst, Dst], Zero),
        BlendMode::Lighten => (BlendOperation::Max, [One, One], One),
        BlendMode::Darken => (BlendOperation::Min, [One, One], One),
        BlendMode::Screen => (BlendOperation::Add, [source, One], OneMinusSrc),
        BlendMode::Replace => (BlendOperation::Add, [source, One], Zero),
    };
    let component = |src_factor| wgpu::BlendComponent { src_factor, dst_factor, operation };
    Some(wgpu::BlendState { color: component(color_source), alpha: component(alpha_source) })
}

pub(super) fn compare_function(compare: Compare) -> CompareFunction {
    match compare {
        Compare::Less => CompareFunction::Less,
        Compare::LessEqual => CompareFunction::LessEqual,
        Compare::Equal => CompareFunction::Equal,
        Compare::GreaterEqual => CompareFunction::GreaterEqual,
        Compare::Greater => CompareFunction::Greater,
        Compare::NotEqual => CompareFunction::NotEqual,
        Compare::Always => CompareFunction::Always,
        Compare::Never => CompareFunction::Never,
    }
}

fn depth_stencil_state(raster: &Raster, format: wgpu::TextureFormat) -> wgpu::DepthStencilState {
    let (compare, pass_op) = match raster.stencil {
        // A GPU puts the draw's value on the left of the comparison, and LÖVE the stored one.
        Stencil::Test(compare) => (compare_function(compare.swapped()), StencilOperation::Keep),
        Stencil::Write(action) => (CompareFunction::Always, stencil_operation(action)),
    };
    let face = wgpu::StencilFaceState { compare, pass_op, ..wgpu::StencilFaceState::IGNORE };
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: format.has_depth_aspect().then_some(raster.depth_write),
        depth_compare: format.has_depth_aspect().then_some(compare_function(raster.depth_test)),
        stencil: wgpu::StencilState { front: face, back: face, read_mask: 0xff, write_mask: 0xff },
        bias: Default::default(),
    }
}

fn stencil_operation(action: StencilAction) -> StencilOperation {
    match action {
        StencilAction::Replace => StencilOperation::Replace,
        StencilAction::Increment => StencilOperation::IncrementClamp,
        StencilAction::Decrement => StencilOperation::DecrementClamp,
        StencilAction::IncrementWrap => StencilOperation::IncrementWrap,
        StencilAction::DecrementWrap => StencilOperation::DecrementWrap,
        StencilAction::Invert => StencilOperation::Invert,
    }
}
