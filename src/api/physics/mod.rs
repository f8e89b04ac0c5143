//! `love.physics`.

mod body;
mod callbacks;
mod contact;
mod fixture;
mod joint;
mod new_joint;
mod part;
mod shape;
mod units;
mod world;

use anyhow::Result;

use crate::script::Module;

pub fn open(module: &Module) -> Result<()> {
    module.classes(&[&world::WORLD, &body::BODY, &fixture::FIXTURE, &contact::CONTACT])?;
    module.classes(&shape::CLASSES)?;
    joint::add_classes(module)?;
    module.function("newWorld", world::new);
    module.function("newBody", body::new);
    module.function("newFixture", fixture::new);
    module.function("getDistance", fixture::distance);
    shape::add_constructors(module);
    new_joint::add_constructors(module);
    units::open(module)
}
