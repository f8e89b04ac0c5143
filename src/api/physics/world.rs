//! `World`.

use std::rc::Rc;

use anyhow::{Context, Result};

use super::callbacks::{self, listening};
use super::part::renamed_method;
use super::units::{LENGTH, PLAIN, switch};
use crate::physics::{Event, World};
use crate::script::{Call, Class, Function, OBJECT, Object, Store, Table, Value};

pub static WORLD: Class = Class { name: "World", parent: Some(&OBJECT), methods };

const CONTACT_EVENTS: [Event; 4] = [Event::Begin, Event::End, Event::PreSolve, Event::PostSolve];
const DEFAULT_ITERATIONS: [i32; 2] = [8, 3];

impl Object for World {
    fn base_class() -> &'static Class {
        &WORLD
    }

    fn native_size(&self) -> usize {
        Self::SIZE
    }

    fn store(&self) -> Store {
        Store::Own
    }
}

pub fn new(call: &Call) -> Result<Rc<World>> {
    let world = World::new(LENGTH.opt_vector(call, 1)?);
    world.set_sleeping_allowed(call.flag(3, true)).map(|()| world)
}

fn methods(class: &Table) -> Result<()> {
    class.function("update", |call| {
        let (world, seconds) = (call.get::<Rc<World>>(1)?, PLAIN.get(call, 2)?);
        let iterations = if call.arg(3).is_nil() { DEFAULT_ITERATIONS } else { call.many(3)? };
        listening(call, |listener| world.step(seconds, iterations, listener))
    });
    class.method("setCallbacks", |this, call| {
        let functions: [Option<Function>; 4] = call.many(2)?;
        CONTACT_EVENTS
            .into_iter()
            .zip(functions)
            .try_for_each(|(event, function)| callbacks::set(this, call, event, function))
    });
    class.method("getCallbacks", |this: &World, call| {
        this.check_alive()?;
        let [begin, end, pre_solve, post_solve] = CONTACT_EVENTS.map(|event| callbacks::get(call, event));
        call.returns([begin?, end?, pre_solve?, post_solve?])
    });
    class.method("setContactFilter", |this, call| callbacks::set(this, call, Event::Filter, call.get(2)?));
    class.method("getContactFilter", |this: &World, call| {
        this.check_alive()?;
        Ok(callbacks::get(call, Event::Filter)?.slot())
    });
    LENGTH.vector_property(class, "Gravity", World::gravity, World::set_gravity);
    switch(class, "SleepingAllowed", World::is_sleeping_allowed, World::set_sleeping_allowed);
    class.method("translateOrigin", |this: &World, call| this.translate_origin(LENGTH.vector(call, 2)?));
    class.method("isLocked", |this: &World, _| this.check_alive().map(|()| this.is_locked()));
    class.method("getBodyCount", |this: &World, _| this.body_count());
    class.method("getJointCount", |this: &World, _| this.joint_count());
    class.method("getContactCount", |this: &World, _| this.contact_count());
    renamed_method!(class, "World", "getBodyList" => "getBodies", |this: &Rc<World>| this.bodies());
    renamed_method!(class, "World", "getJointList" => "getJoints", |this: &Rc<World>| this.joints());
    renamed_method!(class, "World", "getContactList" => "getContacts", World::contacts);
    class.method("queryBoundingBox", query);
    class.method("rayCast", ray_cast);
    class.method("destroy", |this: &World, call| listening(call, |listener| this.destroy(listener)));
    class.method("isDestroyed", |this: &World, _| Ok(this.is_destroyed()));
    Ok(())
}

/// The argument after the World and two points.
const VISITOR: usize = 6;

fn query(world: &World, call: &Call) -> Result<()> {
    let corners = LENGTH.or_infinite().two_vectors(call, 2)?;
    call.get::<Function>(VISITOR)?;
    world.query(corners, |fixture| {
        call.scope(|call| Ok(call.get::<Function>(VISITOR)?.call::<Value>(fixture)?.is_truthy()))
    })
}

fn ray_cast(world: &World, call: &Call) -> Result<()> {
    let [from, to] = LENGTH.two_vectors(call, 2)?;
    call.get::<Function>(VISITOR)?;
    world.ray_cast(from, to, |fixture, point, hit| {
        call.scope(|call| {
            let arguments = (fixture, LENGTH.to_pixels(point), hit.normal, hit.fraction);
            call.get::<Function>(VISITOR)?.call::<Value>(arguments)?.get().ok().context(
                "Raycast callback didn't return a number! Return 1 to go on, 0 to stop, -1 to ignore the Fixture, \
                 or the fraction to look only for nearer ones.",
            )
        })
    })
}
