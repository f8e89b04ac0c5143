//! Telling the game about contacts.

use std::cell::Cell;
use std::ptr::null_mut;
use std::rc::Rc;

use glam::Vec2;

use super::native::Raw;
use super::{Contact, Fixture, World, part};

#[derive(Clone, Copy)]
pub enum Event {
    Begin,
    End,
    PreSolve,
    PostSolve,
    /// Two fixtures are about to get a contact, and the game may refuse it.
    Filter,
}

/// The events that the game has a callback for. The others cost next to nothing.
#[derive(Default)]
pub struct Subscriptions([Cell<bool>; 5]);

impl Subscriptions {
    pub fn set(&self, event: Event, is_wanted: bool) {
        self.0[event as usize].set(is_wanted);
    }

    fn has(&self, event: Event) -> bool {
        self.0[event as usize].get()
    }
}

/// The game's side of a world. It is called from C++, so it must not panic.
pub trait Listener {
    /// `impulses` has the normal and tangent impulse at each point, for [`Event::PostSolve`].
    fn contact(&self, event: Event, contact: &Rc<Contact>, impulses: &[Vec2]);

    fn should_collide(&self, fixtures: [Rc<Fixture>; 2]) -> bool;

    /// The part with this [`super::Part::id`] is gone.
    fn destroyed(&self, id: usize);
}

/// Reports the end of those `contacts` that touch, just before a change removes them.
pub fn report_ending(world: &World, mut contacts: Vec<Rc<Contact>>, listener: &dyn Listener) {
    contacts.retain(|contact| contact.is_touching().unwrap_or(false));
    for contact in &contacts {
        if world.subscriptions.has(Event::End) && contact.start_ending() {
            listener.contact(Event::End, contact, &[]);
        }
    }
    contacts.iter().for_each(|contact| contact.retire());
}

/// `b2ContactImpulse`.
#[repr(C)]
struct Impulses {
    normal: [f32; 2],
    tangent: [f32; 2],
    count: i32,
}

type OnContact = unsafe extern "C" fn(Raw, Raw);

// A link is a C++ object that forwards its virtual calls to C functions.
unsafe extern "C" {
    safe fn ContactListenerLink_alloc() -> Raw;
    fn ContactListenerLink_bind(
        link: Raw,
        reporter: Raw,
        begin: OnContact,
        end: OnContact,
        pre_solve: unsafe extern "C" fn(Raw, Raw, Raw),
        post_solve: unsafe extern "C" fn(Raw, Raw, &Impulses),
    );
    fn ContactListenerLink_as_base(link: Raw) -> Raw;
    fn ContactListenerLink_drop(link: Raw);
    safe fn ContactFilterLink_alloc() -> Raw;
    fn ContactFilterLink_bind(link: Raw, reporter: Raw, should_collide: unsafe extern "C" fn(Raw, Raw, Raw) -> bool);
    fn ContactFilterLink_as_base(link: Raw) -> Raw;
    fn ContactFilterLink_drop(link: Raw);
    fn World_set_contact_listener(world: Raw, listener: Raw);
    fn World_set_contact_filter(world: Raw, filter: Raw);
}

struct Reporter<'a> {
    world: &'a Rc<World>,
    listener: &'a dyn Listener,
}

/// Has Box2D report to `listener` while `step` runs, and to no one afterwards.
///
/// # Safety
/// `raw` must be the Box2D object of `world`, which must stay locked.
pub unsafe fn report_during(world: &Rc<World>, raw: Raw, listener: &dyn Listener, step: impl FnOnce()) {
    let reporter = Reporter { world, listener };
    let address = &raw const reporter as Raw;
    let (contacts, filter) = (ContactListenerLink_alloc(), ContactFilterLink_alloc());
    // SAFETY: the links and `reporter` outlive their time in the world.
    unsafe {
        ContactListenerLink_bind(contacts, address, begin, end, pre_solve, post_solve);
        ContactFilterLink_bind(filter, address, should_collide);
        World_set_contact_listener(raw, ContactListenerLink_as_base(contacts));
        World_set_contact_filter(raw, ContactFilterLink_as_base(filter));
        step();
        World_set_contact_listener(raw, null_mut());
        World_set_contact_filter(raw, null_mut());
        ContactListenerLink_drop(contacts);
        ContactFilterLink_drop(filter);
    }
}

/// # Safety
/// `reporter` is the address that [`report_during`] bound, and `contact` is live in its world.
#[inline]
unsafe fn report(reporter: Raw, event: Event, contact: Raw, impulses: &[Vec2]) {
    // SAFETY: the caller vouches for both pointers.
    unsafe {
        let Reporter { world, listener } = *reporter.cast();
        if world.subscriptions.has(event) {
            listener.contact(event, &Contact::find(world, contact), impulses);
        }
    }
}

unsafe extern "C" fn begin(reporter: Raw, contact: Raw) {
    // SAFETY: Box2D passes the bound reporter and a live contact.
    unsafe { report(reporter, Event::Begin, contact, &[]) }
}

unsafe extern "C" fn end(reporter: Raw, contact: Raw) {
    // SAFETY: Box2D passes the bound reporter and a live contact.
    unsafe {
        report(reporter, Event::End, contact, &[]);
        if let Some(contact) = Contact::known((*reporter.cast::<Reporter>()).world, contact) {
            contact.retire();
        }
    }
}

unsafe extern "C" fn pre_solve(reporter: Raw, contact: Raw, _old_manifold: Raw) {
    // SAFETY: Box2D passes the bound reporter and a live contact.
    unsafe { report(reporter, Event::PreSolve, contact, &[]) }
}

unsafe extern "C" fn post_solve(reporter: Raw, contact: Raw, impulses: &Impulses) {
    // Box2D leaves the entries past `count` uninitialised.
    let at = |point| Vec2::new(impulses.normal[point], impulses.tangent[point]);
    let points: &[Vec2] = if impulses.count == 1 { &[at(0)] } else { &[at(0), at(1)] };
    // SAFETY: Box2D passes the bound reporter and a live contact.
    unsafe { report(reporter, Event::PostSolve, contact, points) }
}

unsafe extern "C" fn should_collide(reporter: Raw, a: Raw, b: Raw) -> bool {
    // SAFETY: Box2D passes the bound reporter and two live fixtures.
    let (Reporter { world, listener }, a, b) =
        unsafe { (reporter.cast::<Reporter>().read(), part::find(a), part::find(b)) };
    let (Ok(first), Ok(second)) = (Fixture::filter(&a), Fixture::filter(&b)) else { return false };
    if first.group != 0 && first.group == second.group {
        return first.group > 0;
    }
    first.mask & second.categories != 0
        && second.mask & first.categories != 0
        && (!world.subscriptions.has(Event::Filter) || listener.should_collide([a, b]))
}
