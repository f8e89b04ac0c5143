//! Collision shapes.

use std::marker::PhantomData;
use std::rc::{Rc, Weak};

use anyhow::{Result, bail, ensure};
use glam::Vec2;

use super::native::{Raw, ReturnedVec2, SLOP, box2d_methods};
use super::polygon::{Polygon, PolygonShape};
use super::{Fixture, MassData, Part, Pose};
use crate::named::{Named, named_enum};

const MAX_CHAIN_VERTICES: usize = 1 << 20;

named_enum! {
    /// In the order of `b2Shape::Type`.
    pub enum ShapeKind("shape type") { Circle = "circle", Edge = "edge", Polygon = "polygon", Chain = "chain" }
}

/// An end of an edge or chain. A neighbouring vertex there keeps bodies from catching on it.
#[derive(Clone, Copy)]
pub enum End {
    Previous,
    Next,
}

unsafe extern "C" {
    safe fn CircleShape_new() -> Raw;
    safe fn EdgeShape_new() -> Raw;
    safe fn PolygonShape_new() -> Raw;
    safe fn ChainShape_new() -> Raw;
    fn Shape_drop_virtual(shape: Raw);
    fn ChainShape_create_chain(shape: Raw, vertices: *const Vec2, count: i32);
    fn ChainShape_get_child_edge(shape: Raw, edge: Raw, index: i32);
}

/// A Box2D shape that belongs to a [`Shape`] or to a fixture.
#[derive(Clone, Copy)]
pub struct ShapeRef<'a>(Raw, PhantomData<&'a ()>);

box2d_methods! { ShapeRef<'_>, ShapeRef::raw;
    fn type_index() -> i32 = Shape_get_type;
    fn radius() -> f32 = Shape_get_radius;
    pub fn child_count() -> i32 = Shape_get_child_count_virtual;
    pub fn contains(pose: &Pose, point: &Vec2) -> bool = Shape_test_point_virtual;
    fn fill_mass_data(data: &mut MassData, density: f32) = Shape_compute_mass_virtual;
}

box2d_methods! { ShapeRef<'_>, |shape: &ShapeRef| shape.raw_of(ShapeKind::Circle);
    fn centre() -> ReturnedVec2 = CircleShape_get_pos;
    fn set_centre(centre: Vec2) = CircleShape_set_pos;
    fn set_radius(radius: f32) = Shape_set_radius;
}

box2d_methods! { ShapeRef<'_>, |shape: &ShapeRef| shape.raw_of(ShapeKind::Edge);
    fn set_ends(from: &Vec2, to: &Vec2) = EdgeShape_set;
    fn edge_start() -> ReturnedVec2 = EdgeShape_get_v1;
    fn edge_end() -> ReturnedVec2 = EdgeShape_get_v2;
    fn edge_previous(vertex: &mut Vec2) -> bool = EdgeShape_get_v0;
    fn edge_next(vertex: &mut Vec2) -> bool = EdgeShape_get_v3;
    fn set_edge_previous(vertex: Option<&Vec2>) = EdgeShape_set_v0;
    fn set_edge_next(vertex: Option<&Vec2>) = EdgeShape_set_v3;
}

box2d_methods! { ShapeRef<'_>, |shape: &ShapeRef| shape.raw_of(ShapeKind::Chain);
    fn chain_start() -> Raw = ChainShape_get_vertices_const;
    fn chain_length() -> i32 = ChainShape_get_vertex_count;
    fn chain_previous(vertex: &mut Vec2) -> bool = ChainShape_get_prev_vertex;
    fn chain_next(vertex: &mut Vec2) -> bool = ChainShape_get_next_vertex;
    fn set_chain_previous(vertex: Option<&Vec2>) = ChainShape_set_prev_vertex;
    fn set_chain_next(vertex: Option<&Vec2>) = ChainShape_set_next_vertex;
}

box2d_methods! { ShapeRef<'_>, |shape: &ShapeRef| shape.raw_of(ShapeKind::Polygon);
    fn is_convex() -> bool = PolygonShape_validate;
}

impl<'a> ShapeRef<'a> {
    /// # Safety
    /// `raw` must be a Box2D shape that lives for `'a`.
    pub unsafe fn new(raw: Raw) -> Self {
        Self(raw, PhantomData)
    }

    pub fn raw(&self) -> Result<Raw> {
        Ok(self.0)
    }

    fn raw_of(self, kind: ShapeKind) -> Result<Raw> {
        let found = self.kind()?;
        ensure!(found == kind, "This needs a shape of type '{}', got '{}'", kind.name(), found.name());
        Ok(self.0)
    }

    pub fn kind(self) -> Result<ShapeKind> {
        Ok(ShapeKind::VARIANTS[self.type_index()? as usize].1)
    }

    fn polygon(self) -> Result<&'a Polygon> {
        // SAFETY: the shape is a polygon, and those never change.
        Ok(unsafe { &(*self.raw_of(ShapeKind::Polygon)?.cast::<PolygonShape>()).polygon })
    }

    fn chain(self) -> Result<&'a [Vec2]> {
        // SAFETY: a chain owns that many vertices, and they never change.
        Ok(unsafe { std::slice::from_raw_parts(self.chain_start()?.cast(), self.chain_length()? as usize) })
    }

    /// Only a chain looks at the child. One past its last edge is the way back to its start.
    pub fn check_child(self, child: i32) -> Result<()> {
        if self.kind()? == ShapeKind::Chain { check_index(child, self.chain_length()?) } else { Ok(()) }
    }

    pub fn mass_data(self, density: f32) -> Result<MassData> {
        ensure!(
            self.kind()? != ShapeKind::Polygon || self.polygon()?.has_area(),
            "A rectangle needs a positive width and height to have a mass"
        );
        let mut data = MassData::default();
        self.fill_mass_data(&mut data, density).map(|()| data)
    }

    fn neighbour(self, end: End) -> Result<Option<Vec2>> {
        let mut vertex = Vec2::ZERO;
        let is_set = match (self.kind()?, end) {
            (ShapeKind::Edge, End::Previous) => self.edge_previous(&mut vertex),
            (ShapeKind::Edge, End::Next) => self.edge_next(&mut vertex),
            (_, End::Previous) => self.chain_previous(&mut vertex),
            (_, End::Next) => self.chain_next(&mut vertex),
        };
        Ok(is_set?.then_some(vertex))
    }

    fn set_neighbour(self, end: End, vertex: Option<Vec2>) -> Result<()> {
        match (self.kind()?, end) {
            (ShapeKind::Edge, End::Previous) => self.set_edge_previous(vertex.as_ref()),
            (ShapeKind::Edge, End::Next) => self.set_edge_next(vertex.as_ref()),
            (_, End::Previous) => self.set_chain_previous(vertex.as_ref()),
            (_, End::Next) => self.set_chain_next(vertex.as_ref()),
        }
    }
}

pub fn check_index(index: i32, count: i32) -> Result<()> {
    ensure!(
        (0..count).contains(&index),
        "Index {} is out of bounds: it must be from 1 to {count}",
        i64::from(index) + 1
    );
    Ok(())
}

pub struct Shape {
    raw: Raw,
    kind: ShapeKind,
    /// The fixture that this is a copy of, and that changes go to as well.
    fixture: Weak<Fixture>,
}

impl Shape {
    fn blank(kind: ShapeKind) -> Self {
        let raw = match kind {
            ShapeKind::Circle => CircleShape_new(),
            ShapeKind::Edge => EdgeShape_new(),
            ShapeKind::Polygon => PolygonShape_new(),
            ShapeKind::Chain => ChainShape_new(),
        };
        Self { raw, kind, fixture: Weak::new() }
    }

    pub fn circle(centre: Vec2, radius: f32) -> Result<Self> {
        let shape = Self::blank(ShapeKind::Circle);
        shape.set_centre(centre)?;
        shape.set_radius(radius).map(|()| shape)
    }

    pub fn edge(from: Vec2, to: Vec2) -> Result<Self> {
        let shape = Self::blank(ShapeKind::Edge);
        shape.borrow().set_ends(&from, &to).map(|()| shape)
    }

    pub fn polygon(points: &[Vec2]) -> Result<Self> {
        Polygon::around(points).map(Self::from_polygon)
    }

    pub fn rectangle(size: Vec2, pose: Pose) -> Self {
        Self::from_polygon(Polygon::rectangle(size, pose))
    }

    fn from_polygon(polygon: Polygon) -> Self {
        let shape = Self::blank(ShapeKind::Polygon);
        // SAFETY: the shape is a new polygon, which nothing else refers to.
        unsafe { (*shape.raw.cast::<PolygonShape>()).polygon = polygon };
        shape
    }

    pub fn chain(vertices: &[Vec2]) -> Result<Self> {
        let count = vertices.len();
        ensure!(
            (2..=MAX_CHAIN_VERTICES).contains(&count),
            "A chain needs 2 to {MAX_CHAIN_VERTICES} vertices, got {count}"
        );
        if let Some(index) = vertices.windows(2).position(|edge| edge[0].distance_squared(edge[1]) <= SLOP * SLOP) {
            bail!(
                "Vertex {} of the chain is too close to the next one: they must be over {SLOP} metres apart. \
                 A loop closes itself, so do not repeat its first vertex.",
                index + 1
            );
        }
        let shape = Self::blank(ShapeKind::Chain);
        // SAFETY: the shape is a new chain, and Box2D copies the vertices.
        unsafe { ChainShape_create_chain(shape.raw, vertices.as_ptr(), count as i32) };
        Ok(shape)
    }

    pub fn closed_chain(vertices: &[Vec2]) -> Result<Self> {
        let &[first, second, .., last] = vertices else {
            bail!("A looping chain needs at least 3 vertices, got {}", vertices.len())
        };
        let shape = Self::chain(&[vertices, &[first]].concat())?;
        shape.set_neighbour(End::Previous, Some(last))?;
        shape.set_neighbour(End::Next, Some(second)).map(|()| shape)
    }

    pub(super) fn mirror(original: ShapeRef, fixture: &Rc<Fixture>) -> Result<Self> {
        let mut shape = match original.kind()? {
            ShapeKind::Circle => Self::circle(original.centre()?, original.radius()?)?,
            ShapeKind::Edge => Self::edge(original.edge_start()?, original.edge_end()?)?,
            ShapeKind::Polygon => Self::from_polygon(*original.polygon()?),
            ShapeKind::Chain => Self::chain(original.chain()?)?,
        };
        if matches!(shape.kind, ShapeKind::Edge | ShapeKind::Chain) {
            [End::Previous, End::Next]
                .into_iter()
                .try_for_each(|end| shape.set_neighbour(end, original.neighbour(end)?))?;
        }
        shape.fixture = Rc::downgrade(fixture);
        Ok(shape)
    }

    pub(super) fn borrow(&self) -> ShapeRef<'_> {
        // SAFETY: `self` owns the shape.
        unsafe { ShapeRef::new(self.raw) }
    }

    fn change(&self, change: impl Fn(ShapeRef) -> Result<()>) -> Result<()> {
        change(self.borrow())?;
        let fixture = self.fixture.upgrade().filter(|fixture| !fixture.is_destroyed());
        fixture.map_or(Ok(()), |fixture| fixture.with_shape(change))
    }

    pub fn kind(&self) -> ShapeKind {
        self.kind
    }

    pub fn child_count(&self) -> Result<i32> {
        self.borrow().child_count()
    }

    pub fn radius(&self) -> Result<f32> {
        self.borrow().radius()
    }

    pub fn set_radius(&self, radius: f32) -> Result<()> {
        self.change(|shape| shape.set_radius(radius))
    }

    pub fn centre(&self) -> Result<Vec2> {
        self.borrow().centre()
    }

    pub fn set_centre(&self, centre: Vec2) -> Result<()> {
        self.change(|shape| shape.set_centre(centre))
    }

    pub fn neighbour(&self, end: End) -> Result<Option<Vec2>> {
        self.borrow().neighbour(end)
    }

    pub fn set_neighbour(&self, end: End, vertex: Option<Vec2>) -> Result<()> {
        self.change(|shape| shape.set_neighbour(end, vertex))
    }

    pub fn ends(&self) -> Result<[Vec2; 2]> {
        Ok([self.borrow().edge_start()?, self.borrow().edge_end()?])
    }

    /// The vertices of a polygon or a chain.
    pub fn vertices(&self) -> Result<&[Vec2]> {
        if self.kind == ShapeKind::Chain { self.borrow().chain() } else { Ok(self.borrow().polygon()?.vertices()) }
    }

    pub fn vertex(&self, index: i32) -> Result<Vec2> {
        let vertices = self.vertices()?;
        check_index(index, vertices.len() as i32).map(|()| vertices[index as usize])
    }

    pub fn is_convex(&self) -> Result<bool> {
        self.borrow().is_convex()
    }

    pub fn child_edge(&self, index: i32) -> Result<Self> {
        let (chain, edge) = (self.borrow().raw_of(ShapeKind::Chain)?, Self::blank(ShapeKind::Edge));
        check_index(index, self.child_count()?)?;
        // SAFETY: both shapes are live and of the right types, and the chain has that edge.
        unsafe { ChainShape_get_child_edge(chain, edge.raw, index) };
        Ok(edge)
    }

    pub fn mass_data(&self, density: f32) -> Result<MassData> {
        self.borrow().mass_data(density)
    }
}

impl Drop for Shape {
    fn drop(&mut self) {
        // SAFETY: `self` owns the shape; fixtures have copies.
        unsafe { Shape_drop_virtual(self.raw) };
    }
}
