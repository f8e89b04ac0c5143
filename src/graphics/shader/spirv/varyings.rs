//! Packs the values that go from the vertex to the pixel stage into four-component vectors.

use std::rc::Rc;

use anyhow::{Result, ensure};
use spirv::{Decoration, Op, StorageClass};

use super::reader::{Module, Variable};
use super::types::{Id, Shape, Type};
use super::writer::Writer;
use crate::graphics::shader::Scalar;

/// As many as OpenGL drivers have. A device may allow fewer.
const MAX_VECTORS: usize = 32;

#[derive(Clone, Copy, PartialEq)]
enum Interpolation {
    Smooth,
    Centroid,
    Flat,
}

impl Interpolation {
    fn scalar(self) -> Scalar {
        if self == Self::Flat { Scalar::Uint } else { Scalar::Float }
    }
}

/// The place of one number.
struct Lane {
    scalar: Scalar,
    location: usize,
    component: u32,
    /// OpenGL ES lacks `noperspective`. Multiplying by w before interpolation and dividing after it does the same.
    is_linear: bool,
}

struct Varying {
    name: String,
    pixel_variable: Id,
    ty: Rc<Type>,
    lanes: Vec<Lane>,
}

#[derive(Default)]
pub struct Varyings {
    list: Vec<Varying>,
    /// How each location is interpolated, and how many of its components are taken.
    vectors: Vec<(Interpolation, u32)>,
}

impl Varyings {
    /// Adds an input of the pixel stage. Of an array, only the elements before `reach` are read.
    pub fn add(&mut self, module: &Module, variable: &Variable, reach: u32) -> Result<()> {
        let Variable { id, name, ty, .. } = variable;
        let members = match ty.shape {
            Shape::Struct(_) => ty.parts(),
            Shape::Array(ref element, count) => vec![element; count.min(reach) as usize],
            _ => vec![ty],
        };
        let mut lanes = Vec::new();
        for (index, member) in (0..).zip(members) {
            let has =
                |what| module.decoration(*id, None, what).or(module.decoration(ty.id, Some(index), what)).is_some();
            for scalar in member.scalars() {
                let interpolation = if scalar != Scalar::Float || has(Decoration::Flat) {
                    Interpolation::Flat
                } else if has(Decoration::Centroid) {
                    Interpolation::Centroid
                } else {
                    Interpolation::Smooth
                };
                let (location, component) = self.reserve(interpolation);
                ensure!(location < MAX_VECTORS, "with '{name}', the varyings fill more than {MAX_VECTORS} vec4s");
                lanes.push(Lane { scalar, location, component, is_linear: has(Decoration::NoPerspective) });
            }
        }
        self.list.push(Varying { name: name.clone(), pixel_variable: *id, ty: ty.clone(), lanes });
        Ok(())
    }

    pub fn vector_count(&self) -> usize {
        self.vectors.len()
    }

    fn reserve(&mut self, interpolation: Interpolation) -> (usize, u32) {
        let open = self.vectors.iter().position(|&(kind, taken)| kind == interpolation && taken < 4);
        let location = open.unwrap_or_else(|| {
            self.vectors.push((interpolation, 0));
            self.vectors.len() - 1
        });
        self.vectors[location].1 += 1;
        (location, self.vectors[location].1 - 1)
    }

    fn declare(&self, location: usize, class: StorageClass, writer: &mut Writer) -> Id {
        let interpolation = self.vectors[location].0;
        let ty = writer.numeric(interpolation.scalar(), 4);
        let variable = writer.port(class, ty, Decoration::Location, location as u32);
        match interpolation {
            Interpolation::Smooth => {}
            Interpolation::Centroid => writer.decorate(variable, Decoration::Centroid, &[]),
            Interpolation::Flat => writer.decorate(variable, Decoration::Flat, &[]),
        }
        variable
    }

    /// The names that the vertex stage does not declare. They are zero.
    pub fn missing_from<'a>(&'a self, vertex: &'a Module) -> impl Iterator<Item = &'a str> {
        self.list.iter().map(|varying| &*varying.name).filter(|name| output(vertex, name).is_none())
    }

    /// Ends the vertex stage, whose position has the fourth component `w`.
    pub fn send(&self, module: &Module, w: Id, writer: &mut Writer) -> Result<()> {
        let mut vectors: Vec<_> = self.vectors.iter().map(|(kind, _)| [writer.constant(kind.scalar(), 0); 4]).collect();
        for Varying { name, ty, lanes, .. } in &self.list {
            let Some(source) = output(module, name) else { continue };
            ensure!(source.ty.matches(ty), "varying '{name}' is declared with two different types");
            let (value, mut scalars) = (writer.value(Op::Load, source.ty.id, &[source.id]), Vec::new());
            writer.split(value, &source.ty, &mut scalars);
            for (lane, value) in lanes.iter().zip(scalars) {
                let carried = self.vectors[lane.location].0.scalar();
                vectors[lane.location][lane.component as usize] = match lane {
                    _ if lane.scalar != carried => writer.compute(Op::Bitcast, carried, 1, &[value]),
                    Lane { is_linear: true, .. } => writer.compute(Op::FMul, carried, 1, &[value, w]),
                    _ => value,
                };
            }
        }
        for (location, components) in vectors.iter().enumerate() {
            let output = self.declare(location, StorageClass::Output, writer);
            let value = writer.compute(Op::CompositeConstruct, self.vectors[location].0.scalar(), 4, components);
            writer.emit(Op::Store, &[output, value]);
        }
        Ok(())
    }

    /// Starts the pixel stage, in which `inverse_w` is `gl_FragCoord.w`.
    pub fn receive(&self, inverse_w: Id, writer: &mut Writer) {
        let mut vectors = Vec::new();
        for (location, (interpolation, _)) in self.vectors.iter().enumerate() {
            let input = self.declare(location, StorageClass::Input, writer);
            vectors.push(writer.compute(Op::Load, interpolation.scalar(), 4, &[input]));
        }
        for Varying { pixel_variable, ty, lanes, .. } in &self.list {
            let unpack = |lane: &Lane| {
                let carried = self.vectors[lane.location].0.scalar();
                let value = writer.compute(Op::CompositeExtract, carried, 1, &[vectors[lane.location], lane.component]);
                match lane {
                    _ if lane.scalar != carried => writer.compute(Op::Bitcast, lane.scalar, 1, &[value]),
                    Lane { is_linear: true, .. } => writer.compute(Op::FMul, carried, 1, &[value, inverse_w]),
                    _ => value,
                }
            };
            let scalars: Vec<_> = lanes.iter().map(unpack).collect();
            let value = writer.join(ty, &mut scalars.into_iter());
            writer.emit(Op::Store, &[*pixel_variable, value]);
        }
    }
}

fn output<'a>(module: &'a Module, name: &str) -> Option<&'a Variable> {
    module.variables.iter().find(|variable| variable.class == StorageClass::Output && variable.name == name)
}
