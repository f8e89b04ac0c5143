//! Geometric questions: what a point, box or ray meets, and how far apart two fixtures are.

use std::rc::Rc;

use anyhow::{Result, ensure};
use glam::Vec2;

use super::native::Raw;
use super::shape::ShapeRef;
use super::{Fixture, Part, Pose, Shape, ShapeKind, World, part};

/// `b2RayCastInput`.
#[repr(C)]
pub struct Ray {
    pub from: Vec2,
    pub to: Vec2,
    pub max_fraction: f32,
}

/// `b2RayCastOutput`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct RayHit {
    pub normal: Vec2,
    pub fraction: f32,
}

/// `b2DistanceProxy`. It may point into itself, so it is filled in where it is used.
#[repr(C)]
#[derive(Default)]
struct DistanceProxy {
    buffer: [Vec2; 2],
    vertices: Raw,
    count: i32,
    radius: f32,
}

/// `b2DistanceInput`.
#[repr(C)]
struct DistanceInput {
    proxies: [DistanceProxy; 2],
    poses: [Pose; 2],
    uses_radii: bool,
}

/// `b2DistanceOutput`.
#[repr(C)]
#[derive(Default)]
struct DistanceOutput {
    points: [Vec2; 2],
    distance: f32,
    iterations: i32,
}

/// `b2SimplexCache`.
#[repr(C)]
#[derive(Default)]
struct SimplexCache {
    metric: f32,
    count: u16,
    indices: [u8; 6],
}

type OnRayHit = unsafe extern "C" fn(Raw, Raw, &Vec2, &Vec2, f32) -> f32;

unsafe extern "C" {
    fn Shape_ray_cast_virtual(shape: Raw, hit: &mut RayHit, ray: &Ray, pose: &Pose, child: i32) -> bool;
    fn Shape_compute_aabb_virtual(shape: Raw, corners: &mut [Vec2; 2], pose: &Pose, child: i32);
    fn DistanceProxy_set(proxy: *mut DistanceProxy, shape: Raw, child: i32);
    fn distance(output: &mut DistanceOutput, cache: &mut SimplexCache, input: *const DistanceInput);
    safe fn QueryCallbackLink_alloc() -> Raw;
    fn QueryCallbackLink_bind(link: Raw, found: Raw, report: unsafe extern "C" fn(Raw, Raw) -> bool);
    fn QueryCallbackLink_as_base(link: Raw) -> Raw;
    fn QueryCallbackLink_drop(link: Raw);
    fn World_query_aabb(world: Raw, callback: Raw, corners: &[Vec2; 2]);
    safe fn RayCastCallbackLink_alloc() -> Raw;
    fn RayCastCallbackLink_bind(link: Raw, found: Raw, report: OnRayHit);
    fn RayCastCallbackLink_as_base(link: Raw) -> Raw;
    fn RayCastCallbackLink_drop(link: Raw);
    fn World_ray_cast(world: Raw, callback: Raw, from: &Vec2, to: &Vec2);
}

fn ray_cast(shape: ShapeRef, ray: &Ray, pose: Pose, child: i32) -> Result<Option<RayHit>> {
    shape.check_child(child)?;
    let mut hit = RayHit::default();
    // SAFETY: the shape is live and has that child.
    Ok(unsafe { Shape_ray_cast_virtual(shape.raw()?, &mut hit, ray, &pose, child) }.then_some(hit))
}

impl Shape {
    pub fn contains(&self, pose: Pose, point: Vec2) -> Result<bool> {
        self.borrow().contains(&pose, &point)
    }

    pub fn ray_cast(&self, ray: &Ray, pose: Pose, child: i32) -> Result<Option<RayHit>> {
        ray_cast(self.borrow(), ray, pose, child)
    }

    pub fn bounding_box(&self, pose: Pose, child: i32) -> Result<[Vec2; 2]> {
        self.borrow().check_child(child)?;
        let mut corners = [Vec2::ZERO; 2];
        // SAFETY: the shape is live and has that child.
        unsafe { Shape_compute_aabb_virtual(self.borrow().raw()?, &mut corners, &pose, child) };
        Ok(corners)
    }
}

impl Fixture {
    pub fn kind(&self) -> Result<ShapeKind> {
        self.with_shape(|shape| shape.kind())
    }

    pub fn contains(&self, point: Vec2) -> Result<bool> {
        self.with_shape(|shape| shape.contains(&self.body()?.pose()?, &point))
    }

    pub fn ray_cast(&self, ray: &Ray, child: i32) -> Result<Option<RayHit>> {
        self.with_shape(|shape| ray_cast(shape, ray, self.body()?.pose()?, child))
    }

    /// The gap to `other`, and the nearest point of each. Of a chain, only the first edge counts.
    pub fn distance(&self, other: &Self) -> Result<(f32, [Vec2; 2])> {
        let poses = [self.body()?.pose()?, other.body()?.pose()?];
        let shapes = [self.with_shape(|shape| shape.raw())?, other.with_shape(|shape| shape.raw())?];
        let mut input = DistanceInput { proxies: Default::default(), poses, uses_radii: true };
        let (input, mut output) = (&raw mut input, DistanceOutput::default());
        // SAFETY: the shapes are live, each has a child 0, and `input` stays where it is.
        unsafe {
            DistanceProxy_set(&raw mut (*input).proxies[0], shapes[0], 0);
            DistanceProxy_set(&raw mut (*input).proxies[1], shapes[1], 0);
            distance(&mut output, &mut SimplexCache::default(), input);
        }
        Ok((output.distance, output.points))
    }
}

// Both searches finish in Box2D before the first visit, so that a visit may change the world.
impl World {
    /// Visits the fixtures whose bounding boxes overlap a box, while `visit` returns true.
    pub fn query(&self, corners: [Vec2; 2], mut visit: impl FnMut(Rc<Fixture>) -> Result<bool>) -> Result<()> {
        type Found = Vec<Rc<Fixture>>;
        unsafe extern "C" fn collect(found: Raw, fixture: Raw) -> bool {
            // SAFETY: Box2D passes the bound list and a live fixture.
            unsafe { (*found.cast::<Found>()).push(part::find(fixture)) };
            true
        }
        let (world, mut found) = (self.raw()?, Found::new());
        // SAFETY: the world is live, and the link and the list outlive the search.
        unsafe {
            let link = QueryCallbackLink_alloc();
            QueryCallbackLink_bind(link, (&raw mut found).cast(), collect);
            World_query_aabb(world, QueryCallbackLink_as_base(link), &corners);
            QueryCallbackLink_drop(link);
        }
        for fixture in found {
            if !fixture.is_destroyed() && !visit(fixture)? {
                break;
            }
        }
        Ok(())
    }

    /// Visits the fixtures on a line, in no particular order, with the point where it hits them.
    /// `visit` returns the fraction of the line to go on with: 0 stops, and less changes nothing.
    pub fn ray_cast(
        &self,
        from: Vec2,
        to: Vec2,
        mut visit: impl FnMut(Rc<Fixture>, Vec2, RayHit) -> Result<f32>,
    ) -> Result<()> {
        type Found = Vec<(Rc<Fixture>, Vec2, RayHit)>;
        unsafe extern "C" fn collect(found: Raw, fixture: Raw, point: &Vec2, normal: &Vec2, fraction: f32) -> f32 {
            // SAFETY: Box2D passes the bound list and a live fixture.
            unsafe {
                (*found.cast::<Found>()).push((part::find(fixture), *point, RayHit { normal: *normal, fraction }))
            };
            1.0
        }
        let (world, mut found) = (self.raw()?, Found::new());
        ensure!(from.distance_squared(to) > 0.0, "A ray needs a length: its start and end are the same point");
        // SAFETY: the world is live, and the link and the list outlive the search.
        unsafe {
            let link = RayCastCallbackLink_alloc();
            RayCastCallbackLink_bind(link, (&raw mut found).cast(), collect);
            World_ray_cast(world, RayCastCallbackLink_as_base(link), &from, &to);
            RayCastCallbackLink_drop(link);
        }
        let mut reach = 1.0;
        for (fixture, point, hit) in found {
            if hit.fraction <= reach && !fixture.is_destroyed() {
                match visit(fixture, point, hit)? {
                    0.0 => break,
                    fraction if fraction > 0.0 => reach = fraction,
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
