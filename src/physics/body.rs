//! A rigid body.

use std::rc::Rc;

use anyhow::Result;
use glam::Vec2;

use super::events::report_ending;
use super::native::{Raw, ReturnedVec2, box2d_methods, edges, list};
use super::part::{self, Link};
use super::world::destroy_remaining;
use super::{Contact, Fixture, Joint, Listener, Part, Pose, World, contact};
use crate::named::{Named, named_enum};

named_enum! {
    /// In the order of `b2BodyType`.
    pub enum BodyType("Body type") { Static = "static", Kinematic = "kinematic", Dynamic = "dynamic" }
}

/// `b2BodyDef`.
#[repr(C)]
#[derive(Default)]
struct Definition {
    body_type: i32,
    position: Vec2,
    angle: f32,
    linear_velocity: Vec2,
    angular_velocity: f32,
    linear_damping: f32,
    angular_damping: f32,
    may_sleep: bool,
    is_awake: bool,
    has_fixed_rotation: bool,
    is_bullet: bool,
    is_active: bool,
    user_data: Raw,
    gravity_scale: f32,
}

unsafe extern "C" {
    fn World_create_body(world: Raw, definition: &Definition) -> Raw;
    fn World_destroy_body(world: Raw, body: Raw);
    fn Body_get_user_data(body: Raw) -> Raw;
    fn Body_set_user_data(body: Raw, data: Raw);
    fn Fixture_get_next(fixture: Raw) -> Raw;
}

/// # Safety
/// `world` must be a live Box2D world that is not stepping.
pub unsafe fn create_static(world: Raw, position: Vec2) -> Raw {
    let definition = Definition {
        position,
        may_sleep: true,
        is_awake: true,
        is_active: true,
        gravity_scale: 1.0,
        ..Definition::default()
    };
    // SAFETY: the caller vouches for `world`.
    unsafe { World_create_body(world, &definition) }
}

pub struct Body(Link);

box2d_methods! { Body, part::raw;
    pub fn pose() -> *const Pose = Body_get_transform;
    pub fn angle() -> f32 = Body_get_angle;
    pub fn world_centre() -> *const Vec2 = Body_get_world_center;
    pub fn local_centre() -> *const Vec2 = Body_get_local_center;
    pub fn velocity() -> *const Vec2 = Body_get_linear_velocity;
    pub fn set_velocity(velocity: &Vec2) = Body_set_linear_velocity;
    pub fn velocity_at(point: &Vec2) -> ReturnedVec2 = Body_get_linear_velocity_from_world_point;
    pub fn angular_velocity() -> f32 = Body_get_angular_velocity;
    pub fn set_angular_velocity(velocity: f32) = Body_set_angular_velocity;
    pub fn linear_damping() -> f32 = Body_get_linear_damping;
    pub fn set_linear_damping(damping: f32) = Body_set_linear_damping;
    pub fn angular_damping() -> f32 = Body_get_angular_damping;
    pub fn set_angular_damping(damping: f32) = Body_set_angular_damping;
    pub fn gravity_scale() -> f32 = Body_get_gravity_scale;
    pub fn set_gravity_scale(scale: f32) = Body_set_gravity_scale;
    pub fn apply_force(force: &Vec2, point: &Vec2, wake: bool) = Body_apply_force;
    pub fn apply_torque(torque: f32, wake: bool) = Body_apply_torque;
    pub fn apply_impulse(impulse: &Vec2, point: &Vec2, wake: bool) = Body_apply_linear_impulse;
    pub fn apply_angular_impulse(impulse: f32, wake: bool) = Body_apply_angular_impulse;
    pub fn is_bullet() -> bool = Body_is_bullet;
    pub fn set_bullet(is_bullet: bool) = Body_set_bullet;
    pub fn is_awake() -> bool = Body_is_awake;
    pub fn set_awake(is_awake: bool) = Body_set_awake;
    pub fn is_sleeping_allowed() -> bool = Body_is_sleeping_allowed;
    pub fn set_sleeping_allowed(allowed: bool) = Body_set_sleeping_allowed;
    pub fn is_active() -> bool = Body_is_active;
    fn set_active_unchecked(is_active: bool) = Body_set_active;
    fn type_index() -> i32 = Body_get_type;
    fn set_type_index(index: i32) = Body_set_type;
    fn set_transform(position: &Vec2, angle: f32) = Body_set_transform;
    fn first_fixture() -> Raw = Body_get_fixture_list;
    fn first_joint_edge() -> Raw = Body_get_joint_list;
    fn first_contact_edge() -> Raw = Body_get_contact_list;
}

impl Body {
    pub fn new(world: &Rc<World>, position: Vec2, body_type: BodyType) -> Result<Rc<Self>> {
        // SAFETY: `unlocked` gives a live world that is not stepping.
        let raw = unsafe { create_static(world.unlocked("create a Body")?, position) };
        let body = part::register(Self(Link::new(world, raw)));
        body.set_type_index(body_type as i32).map(|()| body)
    }

    #[inline]
    pub fn position(&self) -> Result<Vec2> {
        self.pose().map(Pose::position)
    }

    pub fn place(&self, position: Vec2, angle: f32) -> Result<()> {
        self.world()?.unlocked("move or turn a Body")?;
        self.set_transform(&position, angle)
    }

    pub fn body_type(&self) -> Result<BodyType> {
        Ok(BodyType::VARIANTS[self.type_index()? as usize].1)
    }

    pub fn set_type(&self, body_type: BodyType, listener: &dyn Listener) -> Result<()> {
        self.world()?.unlocked("change the type of a Body")?;
        if body_type == self.body_type()? {
            return Ok(());
        }
        if body_type == BodyType::Dynamic {
            self.check_fixture_masses(None, self.has_fixed_rotation()?)?;
        }
        self.drop_contacts(listener, || self.set_type_index(body_type as i32))
    }

    pub fn set_active(&self, is_active: bool, listener: &dyn Listener) -> Result<()> {
        self.world()?.unlocked("activate or deactivate a Body")?;
        let change = || self.set_active_unchecked(is_active);
        if is_active { change() } else { self.drop_contacts(listener, change) }
    }

    /// Reports the end of the body's contacts, then makes the `change` that removes them, unless
    /// a callback has destroyed the body.
    fn drop_contacts(&self, listener: &dyn Listener, change: impl FnOnce() -> Result<()>) -> Result<()> {
        report_ending(&*self.world()?, self.contacts()?, listener);
        if self.is_destroyed() { Ok(()) } else { change() }
    }

    pub fn fixtures(&self) -> Result<Vec<Rc<Fixture>>> {
        // SAFETY: the list is the body's own, and every fixture is registered.
        Ok(unsafe { list(self.first_fixture()?, Fixture_get_next).map(|raw| part::find(raw)).collect() })
    }

    pub fn joints(&self) -> Result<Vec<Rc<Joint>>> {
        // SAFETY: the list is the body's own, and every joint is registered.
        Ok(unsafe { edges(self.first_joint_edge()?).map(|raw| part::find(raw)).collect() })
    }

    /// # Safety
    /// The world must not change while the iterator is used.
    pub(super) unsafe fn raw_contacts(&self) -> Result<impl Iterator<Item = Raw>> {
        // SAFETY: the list is the body's own, and the caller keeps it as it is.
        Ok(unsafe { edges(self.first_contact_edge()?) })
    }

    pub fn contacts(&self) -> Result<Vec<Rc<Contact>>> {
        let world = self.world()?;
        // SAFETY: finding a contact changes nothing in Box2D.
        Ok(unsafe { self.raw_contacts()?.map(|raw| Contact::find(&world, raw)).collect() })
    }

    pub fn is_touching(&self, other: &Self) -> Result<bool> {
        let bodies = [part::raw(self)?, part::raw(other)?];
        // SAFETY: the contacts are live, and are only read.
        Ok(unsafe { self.raw_contacts()?.any(|raw| contact::touches_between(raw, bodies)) })
    }
}

impl Part for Body {
    const NAME: &str = "body";
    const GET_USER_DATA: unsafe extern "C" fn(Raw) -> Raw = Body_get_user_data;
    const SET_USER_DATA: unsafe extern "C" fn(Raw, Raw) = Body_set_user_data;

    #[inline]
    fn link(&self) -> &Link {
        &self.0
    }

    fn destroy(self: &Rc<Self>, listener: &dyn Listener) -> Result<()> {
        let world = self.world()?;
        if world.is_locked() {
            world.doomed.borrow_mut().bodies.push(self.clone());
            return Ok(());
        }
        if self.0.is_leaving.replace(true) {
            return Ok(());
        }
        self.drop_contacts(listener, || {
            destroy_remaining(&self.joints()?, listener)?;
            let fixtures = self.fixtures()?;
            // SAFETY: both are live, the world is not stepping, and the parts are retired next.
            unsafe { World_destroy_body(world.raw()?, part::raw(&**self)?) };
            fixtures.iter().for_each(part::retire);
            part::retire(self);
            fixtures.iter().map(|fixture| fixture.id()).chain([self.id()]).for_each(|id| listener.destroyed(id));
            Ok(())
        })
    }
}
