//! A shape attached to a body.

use std::cell::OnceCell;
use std::rc::Rc;

use anyhow::{Result, ensure};
use glam::Vec2;

use super::events::report_ending;
use super::native::{Raw, box2d_methods};
use super::part::{self, Link};
use super::shape::ShapeRef;
use super::{Body, Listener, MassData, Part, Shape};

/// `b2Filter`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Filter {
    pub categories: u16,
    /// The categories that the fixture collides with.
    pub mask: u16,
    /// Fixtures of one positive group always collide, and those of one negative group never do.
    pub group: i16,
}

unsafe extern "C" {
    fn Body_create_fast_fixture(body: Raw, shape: Raw, density: f32) -> Raw;
    fn Body_destroy_fixture(body: Raw, fixture: Raw);
    fn Fixture_get_user_data(fixture: Raw) -> Raw;
    fn Fixture_set_user_data(fixture: Raw, data: Raw);
    fn Fixture_get_aabb(fixture: Raw, child: i32) -> *const [Vec2; 2];
}

pub struct Fixture {
    link: Link,
    shape: OnceCell<Rc<Shape>>,
}

box2d_methods! { Fixture, part::raw;
    pub fn friction() -> f32 = Fixture_get_friction;
    pub fn set_friction(friction: f32) = Fixture_set_friction;
    pub fn restitution() -> f32 = Fixture_get_restitution;
    pub fn set_restitution(restitution: f32) = Fixture_set_restitution;
    pub fn is_sensor() -> bool = Fixture_is_sensor;
    pub fn set_sensor(is_sensor: bool) = Fixture_set_sensor;
    pub fn filter() -> *const Filter = Fixture_get_filter_data;
    pub fn set_filter(filter: &Filter) = Fixture_set_filter_data;
    pub fn density() -> f32 = Fixture_get_density;
    fn set_density_unchecked(density: f32) = Fixture_set_density;
    fn raw_body() -> Raw = Fixture_get_body;
    fn raw_shape() -> Raw = Fixture_get_shape;
}

impl Fixture {
    /// Attaches a copy of `shape`.
    pub fn new(body: &Body, shape: &Shape, density: f32) -> Result<Rc<Self>> {
        let world = body.world()?;
        world.unlocked("create a Fixture")?;
        if density != 0.0 && body.is_dynamic()? {
            body.check_fixture_masses(Some(shape.mass_data(density)?), body.has_fixed_rotation()?)?;
        }
        // SAFETY: the body and the shape are live, and the world is not stepping.
        let raw = unsafe { Body_create_fast_fixture(part::raw(body)?, shape.borrow().raw()?, density) };
        Ok(part::register(Self { link: Link::new(&world, raw), shape: OnceCell::new() }))
    }

    pub fn body(&self) -> Result<Rc<Body>> {
        // SAFETY: the body of a live fixture is live, and is never the ground.
        Ok(unsafe { part::find(self.raw_body()?) })
    }

    /// Lends Box2D's own shape to `read`, which must not destroy the fixture.
    pub(super) fn with_shape<R>(&self, read: impl FnOnce(ShapeRef) -> Result<R>) -> Result<R> {
        // SAFETY: a fixture's shape lives as long as the fixture.
        read(unsafe { ShapeRef::new(self.raw_shape()?) })
    }

    /// The fixture's shape. Changing it changes the fixture, and it stays usable afterwards.
    pub fn shape(self: &Rc<Self>) -> Result<Rc<Shape>> {
        self.with_shape(|original| match self.shape.get() {
            Some(shape) => Ok(shape.clone()),
            None => Shape::mirror(original, self).map(|shape| self.shape.get_or_init(|| Rc::new(shape)).clone()),
        })
    }

    pub fn set_density(&self, density: f32) -> Result<()> {
        ensure!(density >= 0.0, "The density of a Fixture cannot be negative, got {density}");
        self.set_density_unchecked(density)
    }

    pub fn mass_data(&self) -> Result<MassData> {
        self.with_shape(|shape| shape.mass_data(self.density()?))
    }

    /// What the fixture adds to its body's mass. Without density, its shape does not matter.
    pub(super) fn weight(&self) -> Result<MassData> {
        if self.density()? == 0.0 { Ok(MassData::default()) } else { self.mass_data() }
    }

    /// The lower and upper corner of a box around one child's path in the last step.
    pub fn bounding_box(&self, child: i32) -> Result<[Vec2; 2]> {
        ensure!(self.body()?.is_active()?, "A Fixture has no bounding box while its Body is inactive");
        self.with_shape(|shape| super::shape::check_index(child, shape.child_count()?))?;
        // SAFETY: the fixture of an active body has a box for each child.
        Ok(unsafe { *Fixture_get_aabb(part::raw(self)?, child) })
    }
}

impl Part for Fixture {
    const NAME: &str = "fixture";
    const GET_USER_DATA: unsafe extern "C" fn(Raw) -> Raw = Fixture_get_user_data;
    const SET_USER_DATA: unsafe extern "C" fn(Raw, Raw) = Fixture_set_user_data;

    fn link(&self) -> &Link {
        &self.link
    }

    fn destroy(self: &Rc<Self>, listener: &dyn Listener) -> Result<()> {
        let (world, body) = (self.world()?, self.body()?);
        if world.is_locked() {
            world.doomed.borrow_mut().fixtures.push(self.clone());
            return Ok(());
        }
        if self.link.is_leaving.replace(true) {
            return Ok(());
        }
        let mut contacts = body.contacts()?;
        contacts.retain(|contact| contact.fixtures().is_ok_and(|pair| pair.iter().any(|one| Rc::ptr_eq(one, self))));
        report_ending(&world, contacts, listener);
        if self.is_destroyed() {
            return Ok(());
        }
        // SAFETY: both are live, the world is not stepping, and the fixture is retired next.
        unsafe { Body_destroy_fixture(part::raw(&*body)?, part::raw(&**self)?) };
        part::retire(self);
        body.repair_inertia()?;
        listener.destroyed(self.id());
        Ok(())
    }
}
