//! `Shape` and its four kinds.

use std::rc::Rc;

use anyhow::{Result, bail, ensure};
use glam::Vec2;

use super::body::mass_in_pixels;
use super::units::{LENGTH, PLAIN, pixels};
use crate::api::math::points;
use crate::physics::{End, FrozenShape, Pose, Ray, RayHit, Shape, ShapeKind};
use crate::script::{Call, Class, Handle, IntoLua, Kind, Many, Module, OBJECT, Object, Pushed, Recipe, Table};

static SHAPE: Class = Class { name: "Shape", parent: Some(&OBJECT), methods };
static CIRCLE: Class = Class { name: "CircleShape", parent: Some(&SHAPE), methods: circle_methods };
static EDGE: Class = Class { name: "EdgeShape", parent: Some(&SHAPE), methods: edge_methods };
static POLYGON: Class = Class { name: "PolygonShape", parent: Some(&SHAPE), methods: polygon_methods };
static CHAIN: Class = Class { name: "ChainShape", parent: Some(&SHAPE), methods: chain_methods };

pub static CLASSES: [&Class; 5] = [&SHAPE, &CIRCLE, &EDGE, &POLYGON, &CHAIN];

impl Object for Shape {
    fn base_class() -> &'static Class {
        &SHAPE
    }

    fn subclass(&self) -> Option<&'static Class> {
        Some(match self.kind() {
            ShapeKind::Circle => &CIRCLE,
            ShapeKind::Edge => &EDGE,
            ShapeKind::Polygon => &POLYGON,
            ShapeKind::Chain => &CHAIN,
        })
    }

    fn recipe(&self) -> Option<Recipe> {
        let frozen = FrozenShape::of(self);
        Some(Box::new(move || Ok(Handle::local(Rc::new(frozen.thaw())))))
    }

    fn native_size(&self) -> usize {
        if self.kind() == ShapeKind::Chain {
            self.vertices().map_or(0, |vertices| vertices.len() * size_of::<Vec2>())
        } else {
            0
        }
    }
}

pub fn add_constructors(module: &Module) {
    module.function("newCircleShape", |call| match call.len() {
        1 => Ok(Rc::new(Shape::circle(Vec2::ZERO, LENGTH.get(call, 1)?))),
        3 => Ok(Rc::new(Shape::circle(LENGTH.vector(call, 1)?, LENGTH.get(call, 3)?))),
        _ => bail!("Incorrect number of parameters: expected (radius) or (x, y, radius)"),
    });
    module.function("newRectangleShape", |call| {
        let (size, pose) = match call.len() {
            2 => (LENGTH.vector(call, 1)?, Pose::new(Vec2::ZERO, 0.0)),
            4 | 5 => (LENGTH.vector(call, 3)?, Pose::new(LENGTH.vector(call, 1)?, PLAIN.opt(call, 5, 0.0)?)),
            _ => bail!("Incorrect number of parameters: expected (width, height) or (x, y, width, height, angle)"),
        };
        Ok(Rc::new(Shape::rectangle(size, pose)))
    });
    module.function("newEdgeShape", |call| Ok(Rc::new(Shape::edge(LENGTH.vector(call, 1)?, LENGTH.vector(call, 3)?))));
    module.function("newPolygonShape", |call| Shape::polygon(&vertices(call, 1)?).map(Rc::new));
    module.function("newChainShape", |call| {
        let build = if call.get(1)? { Shape::closed_chain } else { Shape::chain };
        build(&vertices(call, 2)?).map(Rc::new)
    });
}

fn vertices(call: &Call, first: usize) -> Result<Vec<Vec2>> {
    let is_table = call.arg(first).kind() == Kind::Table;
    let count = if is_table { call.get::<Table>(first)?.len() } else { call.rest(first).len() };
    ensure!(count % 2 == 0, "Number of vertex components must be a multiple of two.");
    let accept = |index, number| LENGTH.accept(number, call.arg(if is_table { first } else { first + index }));
    let checked =
        |(index, point): (usize, Vec2)| Ok(Vec2::new(accept(2 * index, point.x)?, accept(2 * index + 1, point.y)?));
    points(call, first)?.into_iter().enumerate().map(checked).collect()
}

/// The arguments `x1, y1, x2, y2, maxFraction` of a method.
pub fn ray(call: &Call) -> Result<Ray> {
    let [from, to] = LENGTH.two_vectors(call, 2)?;
    Ok(Ray { from, to, max_fraction: PLAIN.or_infinite().get(call, 6)? })
}

/// The normal and the fraction, or no values at all.
pub fn hit_values(hit: Option<RayHit>) -> impl IntoLua {
    Many(hit.map(|hit| (hit.normal, hit.fraction)))
}

/// An optional index from 1, as one from 0.
pub fn child(call: &Call, position: usize) -> Result<i32> {
    Ok(call.opt(position, 1i32)?.saturating_sub(1))
}

fn pose(call: &Call, first: usize) -> Result<Pose> {
    Ok(Pose::new(LENGTH.vector(call, first)?, PLAIN.get(call, first + 2)?))
}

fn methods(class: &Table) -> Result<()> {
    class.method("getType", |this: &Shape, _| Ok(this.kind()));
    LENGTH.getter(class, "Radius", Shape::radius);
    class.method("getChildCount", |this: &Shape, _| this.child_count());
    class.method("testPoint", |this: &Shape, call| this.contains(pose(call, 2)?, LENGTH.to_metres(call.many(5)?)));
    class.method("rayCast", |this: &Shape, call| {
        this.ray_cast(&ray(call)?, pose(call, 7)?, child(call, 10)?).map(hit_values)
    });
    class.method("computeAABB", |this: &Shape, call| this.bounding_box(pose(call, 2)?, child(call, 5)?).map(pixels));
    class.method("computeMass", |this: &Shape, call| this.mass_data(PLAIN.get(call, 2)?).map(mass_in_pixels));
    Ok(())
}

fn circle_methods(class: &Table) -> Result<()> {
    LENGTH.property(class, "Radius", Shape::radius, Shape::set_radius);
    LENGTH.vector_property(class, "Point", Shape::centre, |this, &centre| this.set_centre(centre));
    Ok(())
}

fn edge_methods(class: &Table) -> Result<()> {
    class.method("getPoints", |this: &Shape, _| this.ends().map(pixels));
    add_neighbours(class);
    Ok(())
}

fn polygon_methods(class: &Table) -> Result<()> {
    class.method("getPoints", get_points);
    class.method("validate", |this: &Shape, _| this.is_convex());
    Ok(())
}

fn chain_methods(class: &Table) -> Result<()> {
    let index = |call: &Call| call.get::<i32>(2).map(|index| index.saturating_sub(1));
    class.method("getPoints", get_points);
    class.method("getPoint", move |this: &Shape, call| Ok(LENGTH.to_pixels(this.vertex(index(call)?)?)));
    class.method("getVertexCount", |this: &Shape, _| Ok(this.vertices()?.len()));
    class.method("getChildEdge", move |this: &Shape, call| this.child_edge(index(call)?).map(Rc::new));
    add_neighbours(class);
    Ok(())
}

fn get_points(shape: &Shape, call: &Call) -> Result<Pushed> {
    call.returns(Many(shape.vertices()?.map(|vertex| LENGTH.to_pixels(vertex))))
}

fn add_neighbours(class: &Table) {
    fn get(shape: &Shape, end: End) -> Result<Many<Option<Vec2>>> {
        Ok(Many(shape.neighbour(end)?.map(|vertex| LENGTH.to_pixels(vertex))))
    }
    fn set(shape: &Shape, end: End, call: &Call) -> Result<()> {
        shape.set_neighbour(end, if call.arg(2).is_nil() { None } else { Some(LENGTH.vector(call, 2)?) })
    }
    class.method("getPreviousVertex", |this, _| get(this, End::Previous));
    class.method("getNextVertex", |this, _| get(this, End::Next));
    class.method("setPreviousVertex", |this, call| set(this, End::Previous, call));
    class.method("setNextVertex", |this, call| set(this, End::Next, call));
}
