//! Reads loose uniforms from a block of cells, and combined samplers from separate textures and samplers.

use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use rustc_hash::FxHashMap;
use spirv::{Dim, ImageFormat, ImageOperands, Op, StorageClass};

use super::layout::{BUILT_IN_CELLS, Block, Layout};
use super::reader::{Instruction, Module, Variable};
use super::types::{Id, Sampler, Shape, Type};
use super::writer::Writer;
use crate::graphics::shader::{Scalar, TextureKind};

/// A number that is the sum of its two parts. What is known now is kept out of the code, which drivers compile sooner.
#[derive(Clone, Copy, Default)]
struct Offset {
    fixed: u32,
    computed: Option<Id>,
}

impl Offset {
    fn known(fixed: u32) -> Self {
        Self { fixed, computed: None }
    }

    fn add(&mut self, value: Id, writer: &mut Writer) {
        self.computed = Some(sum(self.computed, value, writer));
    }

    fn value(self, writer: &mut Writer) -> Id {
        sum(self.computed, writer.int(self.fixed), writer)
    }
}

/// What stands in for a pointer to a uniform, and for a sampler.
#[derive(Clone)]
pub struct Address {
    block: Block,
    ty: Rc<Type>,
    cell: Offset,
    /// Where in the cell it starts.
    component: Offset,
    /// If the type holds a sampler, every cell that this can turn out to be.
    pub candidates: Vec<u32>,
}

impl Address {
    /// A sampler, or a value that holds some, which the callers pass as its cell.
    pub fn parameter(id: Id, ty: Rc<Type>, mut candidates: Vec<u32>) -> Self {
        candidates.sort_unstable();
        candidates.dedup();
        let cell = Offset { fixed: 0, computed: Some(id) };
        Self { block: Block::Game, ty, cell, component: Offset::default(), candidates }
    }

    pub fn is_sampler(&self) -> bool {
        matches!(self.ty.shape, Shape::Sampler(_))
    }

    pub fn cell(&self, writer: &mut Writer) -> Id {
        self.cell.value(writer)
    }

    fn select_packed(&mut self, element: Rc<Type>, width: u32, index: Id, writer: &mut Writer) {
        let [width, two, three] = [width, 2, 3].map(|number| writer.int(number));
        let index = writer.compute(Op::Bitcast, Scalar::Int, 1, &[index]);
        let words = writer.compute(Op::IMul, Scalar::Int, 1, &[index, width]);
        self.cell.add(writer.compute(Op::ShiftRightArithmetic, Scalar::Int, 1, &[words, two]), writer);
        self.component.add(writer.compute(Op::BitwiseAnd, Scalar::Int, 1, &[words, three]), writer);
        self.ty = element;
    }

    /// Steps to the element at a known place in a matrix or an array.
    fn select_known(&mut self, element: Rc<Type>, index: u32) {
        let Some(width) = self.ty.shape.packed_width() else {
            let cells = index * element.cells;
            return self.advance(element, cells);
        };
        self.component.fixed = index * width % 4;
        self.advance(element, index * width / 4);
    }

    fn advance(&mut self, part: Rc<Type>, cells: u32) {
        self.cell.fixed += cells;
        self.candidates.iter_mut().for_each(|candidate| *candidate += cells);
        self.ty = part;
    }

    /// Steps into the member, element, column or component that the value `index` selects.
    pub fn select(&mut self, index: Id, module: &Module, writer: &mut Writer) -> Result<()> {
        match (&self.ty.clone().shape, module.number(index)) {
            (Shape::Vector(part, count), known) => {
                match known {
                    Some(index) => self.component.fixed += index.min(count - 1),
                    None => self.component.add(writer.compute(Op::Bitcast, Scalar::Int, 1, &[index]), writer),
                }
                self.ty = part.clone();
            }
            (shape @ Shape::Array(element, _), None) if let Some(width) = shape.packed_width() => {
                self.select_packed(element.clone(), width, index, writer);
            }
            (Shape::Struct(members), member) => {
                let (before, rest) = members.split_at(member.context("a member is not constant")? as usize);
                self.advance(rest[0].1.clone(), before.iter().map(|(_, ty)| ty.cells).sum());
            }
            (Shape::Matrix(part, count) | Shape::Array(part, count), Some(index)) => {
                self.select_known(part.clone(), index.min(count - 1));
            }
            (Shape::Matrix(part, count) | Shape::Array(part, count), None) => {
                let (index, stride) = (writer.compute(Op::Bitcast, Scalar::Int, 1, &[index]), writer.int(part.cells));
                self.cell.add(writer.compute(Op::IMul, Scalar::Int, 1, &[index, stride]), writer);
                let elements = |&first: &u32| (0..*count).map(move |index| first + index * part.cells);
                self.candidates = self.candidates.iter().filter(|_| part.has_sampler).flat_map(elements).collect();
                self.ty = part.clone();
            }
            (Shape::Scalar(_) | Shape::Sampler(_), _) => {}
        }
        Ok(())
    }
}

/// The blocks, textures and samplers of one stage.
pub struct Resources<'a> {
    layout: &'a mut Layout,
    blocks: [Id; 2],
    /// The texture and sampler variables of each slot.
    slots: FxHashMap<u32, [Id; 2]>,
}

impl<'a> Resources<'a> {
    pub fn new(layout: &'a mut Layout, writer: &mut Writer) -> Self {
        Self { layout, blocks: [writer.new_id(), writer.new_id()], slots: FxHashMap::default() }
    }

    /// Declares the blocks, now that their sizes are known.
    pub fn finish(self, writer: &mut Writer) {
        for (block, cells) in [(Block::BuiltIn, BUILT_IN_CELLS), (Block::Game, self.layout.cell_count())] {
            writer.declare_block(self.blocks[block as usize], cells);
            writer.bind(self.blocks[block as usize], 0, block as u32);
        }
    }

    pub fn address(&mut self, variable: &Variable) -> Result<Address> {
        let (block, fixed) = self.layout.place(variable)?;
        let (cell, component) = (Offset::known(fixed), Offset::default());
        Ok(Address { block, ty: variable.ty.clone(), cell, component, candidates: vec![fixed] })
    }

    pub fn load(&self, address: &Address, writer: &mut Writer) -> Result<Id> {
        let ty = &address.ty;
        ensure!(!ty.has_sampler, "a value that holds textures cannot be copied");
        if !matches!(ty.shape, Shape::Scalar(_) | Shape::Vector(..)) {
            let (mut cells, mut parts) = (0, Vec::new());
            for (index, part) in (0..).zip(ty.parts()) {
                let mut next = address.clone();
                match ty.shape {
                    Shape::Struct(_) => next.advance(part.clone(), cells),
                    _ => next.select_known(part.clone(), index),
                }
                parts.push(self.load(&next, writer)?);
                cells += part.cells;
            }
            return Ok(writer.value(Op::CompositeConstruct, ty.id, &parts));
        }
        let cell = self.load_cell(address.block, address.cell(writer), writer);

        let scalars = ty.scalars();
        let (scalar, count) = (scalars[0], scalars.len() as u32);
        let bits_type = writer.numeric(Scalar::Uint, count);
        let Offset { fixed: first, computed } = address.component;
        let bits = match (computed, count) {
            (None, 1) => writer.value(Op::CompositeExtract, bits_type, &[cell, first]),
            (None, 4) => cell,
            (None, _) => {
                let operands: Vec<_> = [cell, cell].into_iter().chain(first..first + count).collect();
                writer.value(Op::VectorShuffle, bits_type, &operands)
            }
            (Some(_), _) => {
                let extract = |fixed| {
                    let at = Offset { fixed, computed }.value(writer);
                    writer.compute(Op::VectorExtractDynamic, Scalar::Uint, 1, &[cell, at])
                };
                let parts: Vec<_> = (first..first + count).map(extract).collect();
                if count == 1 { parts[0] } else { writer.value(Op::CompositeConstruct, bits_type, &parts) }
            }
        };
        Ok(match scalar {
            Scalar::Uint => bits,
            Scalar::Bool => {
                let zero = writer.zero(bits_type);
                writer.compute(Op::INotEqual, scalar, count, &[bits, zero])
            }
            _ => writer.compute(Op::Bitcast, scalar, count, &[bits]),
        })
    }

    fn load_cell(&self, block: Block, cell: Id, writer: &mut Writer) -> Id {
        let (cell_type, member) = (writer.numeric(Scalar::Uint, 4), writer.int(0));
        let pointer_type = writer.pointer(StorageClass::Uniform, cell_type);
        let pointer = writer.value(Op::AccessChain, pointer_type, &[self.blocks[block as usize], member, cell]);
        writer.value(Op::Load, cell_type, &[pointer])
    }

    /// wgpu's samplers have no level bias, so it is added to the operands: image, coordinates, mask and the rest.
    fn add_bias(&self, cell: u32, operands: &mut Vec<u32>, writer: &mut Writer) {
        operands.resize(operands.len().max(3), 0);
        if operands[2] & ImageOperands::GRAD.bits() != 0 {
            return;
        }
        let cell = self.load_cell(Block::Game, writer.int(cell), writer);
        let bits = writer.compute(Op::CompositeExtract, Scalar::Uint, 1, &[cell, 0]);
        let bias = writer.compute(Op::Bitcast, Scalar::Float, 1, &[bits]);
        if operands[2] & (ImageOperands::BIAS | ImageOperands::LOD).bits() != 0 {
            operands[3] = writer.compute(Op::FAdd, Scalar::Float, 1, &[operands[3], bias]);
        } else {
            operands[2] |= ImageOperands::BIAS.bits();
            operands.insert(3, bias);
        }
    }

    /// Emits a sampling, fetching or measuring instruction for the texture at `cell`.
    pub fn read_texture(&mut self, cell: u32, instruction: Instruction, writer: &mut Writer) -> Result<Id> {
        let Instruction { op, words } = instruction;
        let (slot, sampler) = self.layout.slot(cell)?;
        let types = [image_type(sampler, writer), writer.ty(Op::TypeSampler, &[])];
        let variables = *self.slots.entry(slot).or_insert_with(|| {
            [0, 1].map(|index| {
                let variable = writer.variable(StorageClass::UniformConstant, types[index]);
                writer.bind(variable, 1, 2 * slot + index as u32);
                variable
            })
        });
        let mut operands = words[2..].to_vec();
        operands[0] = writer.value(Op::Load, types[0], &[variables[0]]);
        let has_layers = sampler.kind == TextureKind::Array;
        if op == Op::ImageQuerySizeLod && has_layers {
            // naga reads no layer count from SPIR-V. `mend` turns the query for samples into one.
            let size = writer.compute(op, Scalar::Int, 2, &operands);
            let layers = writer.compute(Op::ImageQuerySamples, Scalar::Int, 1, &operands[..1]);
            return Ok(writer.value(Op::CompositeConstruct, words[0], &[size, layers]));
        }
        if op == Op::ImageFetch
            && let [image, texel, _, level, offset] = operands[..]
        {
            operands = vec![image, shift(texel, offset, sampler.kind, writer), ImageOperands::LOD.bits(), level];
        }
        if !matches!(op, Op::ImageFetch | Op::ImageQuerySizeLod) {
            let combined = writer.ty(Op::TypeSampledImage, &[types[0]]);
            let filter = writer.value(Op::Load, types[1], &[variables[1]]);
            operands[0] = writer.value(Op::SampledImage, combined, &[operands[0], filter]);
            if sampler.is_depth && operands.get(3).is_some_and(|mask| mask & ImageOperands::BIAS.bits() != 0) {
                // wgpu compares depth without a mipmap bias.
                operands[3] &= !ImageOperands::BIAS.bits();
                operands.remove(4);
            }
            if !sampler.is_depth && op != Op::ImageGather {
                self.add_bias(cell, &mut operands, writer);
            }
            if has_layers {
                operands[1] = round_layer(operands[1], writer);
            }
        }
        Ok(writer.value(op, words[0], &operands))
    }
}

fn sum(first: Option<Id>, second: Id, writer: &mut Writer) -> Id {
    first.map_or(second, |first| writer.compute(Op::IAdd, Scalar::Int, 1, &[first, second]))
}

fn image_type(Sampler { kind, is_depth }: Sampler, writer: &mut Writer) -> Id {
    let dimension = match kind {
        TextureKind::D2 | TextureKind::Array => Dim::Dim2D,
        TextureKind::Volume => Dim::Dim3D,
        TextureKind::Cube => Dim::DimCube,
    };
    let (float, has_layers) = (writer.numeric(Scalar::Float, 1), kind == TextureKind::Array);
    let operands = [float, dimension as u32, is_depth.into(), has_layers.into(), 0, 1, ImageFormat::Unknown as u32];
    writer.ty(Op::TypeImage, &operands)
}

/// naga ignores the offset of `texelFetchOffset`.
fn shift(texel: Id, mut offset: Id, kind: TextureKind, writer: &mut Writer) -> Id {
    if kind == TextureKind::Array {
        // naga writes invalid SPIR-V for a vector that is built from a constant vector.
        let [x, y] = [0, 1].map(|at| writer.compute(Op::CompositeExtract, Scalar::Int, 1, &[offset, at]));
        let zero = writer.int(0);
        offset = writer.compute(Op::CompositeConstruct, Scalar::Int, 3, &[x, y, zero]);
    }
    writer.compute(Op::IAdd, Scalar::Int, if kind == TextureKind::D2 { 2 } else { 3 }, &[texel, offset])
}

/// OpenGL picks the nearest layer, and naga would round down.
fn round_layer(coordinates: Id, writer: &mut Writer) -> Id {
    let [x, y, layer] = [0, 1, 2].map(|at| writer.compute(Op::CompositeExtract, Scalar::Float, 1, &[coordinates, at]));
    let half = writer.float(0.5);
    let layer = writer.compute(Op::FAdd, Scalar::Float, 1, &[layer, half]);
    writer.compute(Op::CompositeConstruct, Scalar::Float, 3, &[x, y, layer])
}
