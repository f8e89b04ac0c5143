//! A pair of fixtures whose bounding boxes overlap.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use anyhow::{Context, Result};
use glam::Vec2;
use rustc_hash::FxHashMap;

use super::native::{Raw, box2d_methods};
use super::{Fixture, Part, World, part};

unsafe extern "C" {
    fn Contact_get_fixture_a(contact: Raw) -> Raw;
    fn Contact_get_fixture_b(contact: Raw) -> Raw;
    fn Contact_get_child_index_a(contact: Raw) -> i32;
    fn Contact_get_child_index_b(contact: Raw) -> i32;
    fn Contact_is_touching(contact: Raw) -> bool;
    fn Fixture_get_body(fixture: Raw) -> Raw;
}

/// The two Box2D fixtures, and which child of each.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key([Raw; 2], [i32; 2]);

impl Key {
    /// # Safety
    /// `contact` must be a live Box2D contact.
    unsafe fn of(contact: Raw) -> Self {
        // SAFETY: the caller vouches for `contact`.
        unsafe {
            let fixtures = [Contact_get_fixture_a(contact), Contact_get_fixture_b(contact)];
            Self(fixtures, [Contact_get_child_index_a(contact), Contact_get_child_index_b(contact)])
        }
    }
}

/// # Safety
/// `contact` must be a live Box2D contact.
pub unsafe fn touches_between(contact: Raw, [a, b]: [Raw; 2]) -> bool {
    // SAFETY: the caller vouches for `contact`, and a contact's fixtures are live.
    unsafe {
        Contact_is_touching(contact) && [[a, b], [b, a]].contains(&Key::of(contact).0.map(|raw| Fixture_get_body(raw)))
    }
}

/// The contacts that the game holds, so that each keeps one identity.
#[derive(Default)]
pub struct Contacts(RefCell<FxHashMap<Key, Weak<Contact>>>);

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Current,
    Ending,
    Ended,
}

/// Box2D frees a contact that is not touching without notice, so this keeps no pointer to one and
/// looks it up on each use.
pub struct Contact {
    key: Key,
    fixtures: [Rc<Fixture>; 2],
    world: Weak<World>,
    stage: Cell<Stage>,
}

/// `b2Manifold`, of which only the last field is needed.
#[repr(C)]
struct Manifold {
    other_fields: [std::mem::MaybeUninit<u32>; 15],
    point_count: i32,
}

/// `b2WorldManifold`.
#[repr(C)]
#[derive(Default)]
struct WorldManifold {
    normal: Vec2,
    points: [Vec2; 2],
    separations: [f32; 2],
}

box2d_methods! { Contact, Contact::raw;
    pub fn is_touching() -> bool = Contact_is_touching;
    pub fn is_enabled() -> bool = Contact_is_enabled;
    pub fn friction() -> f32 = Contact_get_friction;
    pub fn set_friction(friction: f32) = Contact_set_friction;
    pub fn reset_friction() = Contact_reset_friction;
    pub fn restitution() -> f32 = Contact_get_restitution;
    pub fn set_restitution(restitution: f32) = Contact_set_restitution;
    pub fn reset_restitution() = Contact_reset_restitution;
    pub fn tangent_speed() -> f32 = Contact_get_tangent_speed;
    pub fn set_tangent_speed(speed: f32) = Contact_set_tangent_speed;
    fn manifold() -> Raw = Contact_get_manifold;
    fn fill_world_manifold(manifold: &mut WorldManifold) = Contact_get_world_manifold;
}

impl Contact {
    /// # Safety
    /// `raw` must be a live Box2D contact of `world`.
    pub(super) unsafe fn known(world: &World, raw: Raw) -> Option<Rc<Self>> {
        // SAFETY: the caller vouches for `raw`.
        let contact = world.known_contacts.0.borrow().get(&unsafe { Key::of(raw) })?.upgrade()?;
        // Box2D reuses the addresses of destroyed fixtures.
        contact.fixtures.iter().all(|fixture| !fixture.is_destroyed()).then_some(contact)
    }

    /// # Safety
    /// `raw` must be a live Box2D contact of `world`.
    pub(super) unsafe fn find(world: &Rc<World>, raw: Raw) -> Rc<Self> {
        // SAFETY: the caller vouches for `raw`, and a contact's fixtures are live.
        unsafe {
            Self::known(world, raw).unwrap_or_else(|| {
                let key = Key::of(raw);
                let fixtures = key.0.map(|fixture| part::find(fixture));
                let contact =
                    Rc::new(Self { key, fixtures, world: Rc::downgrade(world), stage: Stage::Current.into() });
                world.known_contacts.0.borrow_mut().insert(key, Rc::downgrade(&contact));
                contact
            })
        }
    }

    fn look_up(&self) -> Option<Raw> {
        if self.stage.get() == Stage::Ended {
            return None;
        }
        let [a, b] = self.fixtures.each_ref().map(|fixture| fixture.body().ok());
        let (a, b) = (a?, b?);
        // SAFETY: nothing changes the lists meanwhile. The contact is in both, so searching them
        // side by side takes as long as the shorter one.
        unsafe {
            let candidates = a.raw_contacts().ok()?.zip(b.raw_contacts().ok()?);
            candidates.flat_map(<[Raw; 2]>::from).find(|&raw| Key::of(raw) == self.key)
        }
    }

    fn raw(&self) -> Result<Raw> {
        self.look_up().context("Attempt to use destroyed contact.")
    }

    pub fn is_destroyed(&self) -> bool {
        self.look_up().is_none()
    }

    /// Whether the contact is there and its end has not been reported yet.
    pub(super) fn start_ending(&self) -> bool {
        !self.is_destroyed() && self.stage.replace(Stage::Ending) == Stage::Current
    }

    pub(super) fn retire(&self) {
        self.stage.set(Stage::Ended);
        let Some(world) = self.world.upgrade() else { return };
        let mut known = world.known_contacts.0.borrow_mut();
        if known.get(&self.key).is_some_and(|contact| std::ptr::eq(contact.as_ptr(), self)) {
            known.remove(&self.key);
        }
    }

    pub fn fixtures(&self) -> Result<[Rc<Fixture>; 2]> {
        self.raw().map(|_| self.fixtures.clone())
    }

    pub fn children(&self) -> Result<[i32; 2]> {
        self.raw().map(|_| self.key.1)
    }

    /// Lasts until the next step.
    pub fn set_enabled(&self, is_enabled: bool) -> Result<()> {
        #[repr(C)]
        struct Head {
            vtable: Raw,
            flags: u32,
        }
        const ENABLED: u32 = 4;
        // SAFETY: a live `b2Contact` starts as `Head` does. No C function sets this flag.
        let flags = unsafe { &mut (*self.raw()?.cast::<Head>()).flags };
        *flags = if is_enabled { *flags | ENABLED } else { *flags & !ENABLED };
        Ok(())
    }

    /// Points from the first fixture to the second. Zero if they do not push on each other.
    pub fn normal(&self) -> Result<Vec2> {
        Ok(self.world_manifold()?.normal)
    }

    pub fn points(&self) -> Result<impl Iterator<Item = Vec2> + use<>> {
        // SAFETY: the manifold is part of a live contact.
        let count = unsafe { (*self.manifold()?.cast::<Manifold>()).point_count };
        Ok(self.world_manifold()?.points.into_iter().take(count as usize))
    }

    fn world_manifold(&self) -> Result<WorldManifold> {
        let mut manifold = WorldManifold::default();
        self.fill_world_manifold(&mut manifold).map(|()| manifold)
    }
}

impl Drop for Contact {
    fn drop(&mut self) {
        self.retire();
    }
}
