//! A game's shader: a compiled program and the values sent to it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rustc_hash::FxHashMap;

use super::Texture;
use crate::graphics::gpu::Capabilities;
use crate::graphics::recorder::Recorder;
use crate::graphics::shader::{Program, Scalar, TextureKind, TextureUniform};
use crate::named::Named;

/// The bytes between the columns of a matrix.
const COLUMN_STRIDE: usize = 16;

pub struct Shader(RefCell<Contents>);

struct Contents {
    program: Arc<Program>,
    variables: FxHashMap<Box<[u8]>, Variable>,
    block: Vec<u8>,
    textures: Vec<Option<Rc<Texture>>>,
    /// The submission that has `block` as it is now, and where.
    added: Option<(u64, u32)>,
}

/// Something that a game can send to.
#[derive(Clone, Copy)]
pub enum Variable {
    Numbers(Numbers),
    Textures(Textures),
}

#[derive(Clone, Copy)]
pub struct Numbers {
    pub scalar: Scalar,
    pub columns: usize,
    pub rows: usize,
    pub count: usize,
    offset: usize,
    stride: usize,
}

#[derive(Clone, Copy)]
pub struct Textures {
    pub kind: TextureKind,
    pub count: usize,
    is_depth: bool,
    slot: usize,
}

impl Shader {
    pub fn new(program: Arc<Program>, capabilities: &Capabilities) -> Result<Self> {
        let slots = program.textures.iter().map(|uniform| uniform.count as usize).sum();
        for (what, used, limit) in [
            ("textures", slots, capabilities.max_textures),
            ("vertex attributes", program.attributes.len(), capabilities.max_attributes),
            ("vec4s of varyings", program.varying_vectors, capabilities.max_varying_vectors),
            ("bytes of uniforms", program.defaults.len(), capabilities.max_uniform_bytes),
        ] {
            ensure!(used <= limit, "The shader uses {used} {what}, and this system allows {limit}.");
        }
        ensure!(capabilities.primitive_id || !program.reads_primitive_id, "This system does not have gl_PrimitiveID.");
        let numbers = program.uniforms.iter().map(|uniform| {
            let [columns, rows, count] = [uniform.columns, uniform.rows, uniform.count].map(|count| count as usize);
            let numbers = Numbers {
                scalar: uniform.scalar,
                columns,
                rows,
                count,
                offset: uniform.offset,
                stride: uniform.stride,
            };
            (uniform.name.as_bytes().into(), Variable::Numbers(numbers))
        });
        // Before 11, a game could have a `MainTex` of its own, which then takes the name.
        let (main, others): (Vec<_>, Vec<_>) = program.textures.iter().partition(|uniform| uniform.is_main);
        let texture = |uniform: &TextureUniform| {
            let textures = Textures {
                kind: uniform.kind,
                count: uniform.count as usize,
                is_depth: uniform.is_depth,
                slot: uniform.slot as usize,
            };
            (uniform.name.as_bytes().into(), Variable::Textures(textures))
        };
        let variables = main.into_iter().chain(others).map(texture).chain(numbers).collect();
        let contents =
            Contents { variables, block: program.defaults.clone(), textures: vec![None; slots], added: None, program };
        Ok(Self(RefCell::new(contents)))
    }

    pub fn program(&self) -> Arc<Program> {
        self.0.borrow().program.clone()
    }

    pub fn needs_own_space(&self) -> bool {
        self.0.borrow().program.needs_own_space
    }

    pub fn variable(&self, name: &[u8]) -> Option<Variable> {
        self.0.borrow().variables.get(name).copied()
    }

    /// The kind of texture that it draws, and whether that is compared as depth.
    pub fn main_texture(&self) -> Option<(TextureKind, bool)> {
        self.0.borrow().program.textures.iter().find(|uniform| uniform.is_main).map(|main| (main.kind, main.is_depth))
    }

    pub fn texture(&self, slot: u32) -> Option<Rc<Texture>> {
        self.0.borrow().textures[slot as usize].clone()
    }

    pub fn set_sharpness(&self, uniform: &TextureUniform, element: u32, sharpness: f32) {
        let Contents { block, added, .. } = &mut *self.0.borrow_mut();
        let (stored, bias) =
            (&mut block[uniform.bias_offset + element as usize * COLUMN_STRIDE..][..4], 0.0 - sharpness);
        if *stored != bias.to_ne_bytes() {
            stored.copy_from_slice(&bias.to_ne_bytes());
            *added = None;
        }
    }

    /// The offset of its uniform block in the frame.
    pub fn add_uniforms(&self, recorder: &mut Recorder) -> u32 {
        let Contents { block, added, .. } = &mut *self.0.borrow_mut();
        added.take_if(|(submission, _)| *submission != recorder.submission());
        added.get_or_insert_with(|| (recorder.submission(), recorder.frame.add_uniforms(block))).1
    }

    /// `words` holds whole elements, each column by column. `before_change` runs unless it has those already.
    pub(in crate::graphics) fn send_numbers(&self, variable: Numbers, words: &[u32], before_change: impl FnOnce()) {
        let Numbers { columns, rows, offset, stride, .. } = variable;
        let pieces = words
            .chunks_exact(columns * rows)
            .zip((offset..).step_by(stride.max(1)))
            .flat_map(|(element, start)| element.chunks_exact(rows).zip((start..).step_by(COLUMN_STRIDE)));
        // Word by word, since `memcmp` takes longer to start than a column takes to compare.
        let is_same = |(column, start): (&[u32], usize)| {
            let block = &self.0.borrow().block;
            column.iter().zip(block[start..].as_chunks().0).all(|(word, stored)| word.to_ne_bytes() == *stored)
        };
        if pieces.clone().all(is_same) {
            return;
        }
        before_change();
        let mut contents = self.0.borrow_mut();
        pieces.for_each(|(column, start)| {
            contents.block[start..][..rows * 4].copy_from_slice(bytemuck::cast_slice(column))
        });
        contents.added = None;
    }

    pub(in crate::graphics) fn send_textures(
        &self,
        variable: Textures,
        textures: Vec<Rc<Texture>>,
        mut before_change: impl FnMut(),
    ) -> Result<()> {
        for texture in &textures {
            let (kind, wanted) = (texture.kind(), variable.kind);
            ensure!(
                kind == wanted,
                "invalid texture type for uniform: {} was given, and it takes {}",
                kind.name(),
                wanted.name()
            );
            check_sampled_as(texture, variable.is_depth)?;
        }
        for (texture, slot) in textures.into_iter().zip(variable.slot..) {
            if !self.0.borrow().textures[slot].as_ref().is_some_and(|known| Rc::ptr_eq(known, &texture)) {
                before_change();
                self.0.borrow_mut().textures[slot] = Some(texture);
            }
        }
        Ok(())
    }

    /// Takes the program of `fresh`, which is of no use afterwards. What was sent to a
    /// uniform stays, if its type is the same.
    pub(in crate::graphics) fn replace(&self, fresh: &Self) {
        self.0.swap(&fresh.0);
        let (old, new) = (fresh.0.borrow(), &mut *self.0.borrow_mut());
        for (name, &variable) in &new.variables {
            match (old.variables.get(name), variable) {
                (Some(&Variable::Numbers(from)), Variable::Numbers(to))
                    if (from.scalar, from.columns, from.rows) == (to.scalar, to.columns, to.rows) =>
                {
                    let size = (to.columns - 1) * COLUMN_STRIDE + to.rows * 4;
                    for element in 0..from.count.min(to.count) {
                        let place = from.offset + element * from.stride..from.offset + element * from.stride + size;
                        // A value that is still its initialiser's follows the new initialiser.
                        if old.block[place.clone()] != old.program.defaults[place.clone()] {
                            new.block[to.offset + element * to.stride..][..size].copy_from_slice(&old.block[place]);
                        }
                    }
                }
                (Some(&Variable::Textures(from)), Variable::Textures(to))
                    if (from.kind, from.is_depth) == (to.kind, to.is_depth) =>
                {
                    let count = from.count.min(to.count);
                    new.textures[to.slot..][..count].clone_from_slice(&old.textures[from.slot..][..count]);
                }
                _ => {}
            }
        }
    }
}

pub fn check_sampled_as(texture: &Texture, is_depth: bool) -> Result<()> {
    ensure!(texture.info().readable, "Textures with non-readable formats cannot be sampled from in a shader.");
    let is_compared = texture.sampling().compare.is_some();
    ensure!(
        is_compared || !is_depth,
        "Depth comparison samplers in shaders can only be used with depth textures which have depth comparison set."
    );
    ensure!(
        is_depth || !is_compared,
        "Depth textures which have depth comparison set can only be used with depth/shadow samplers in shaders."
    );
    Ok(())
}
