//! `Quad`.

use std::rc::Rc;

use anyhow::Result;

use super::arguments::index;
use crate::graphics::{Quad, Texture};
use crate::script::{Call, Class, Module, OBJECT, Object, Table};

pub static QUAD: Class = Class { name: "Quad", parent: Some(&OBJECT), methods };

impl Object for Quad {
    fn base_class() -> &'static Class {
        &QUAD
    }
}

pub fn add_functions(module: &Module) {
    module.function("newQuad", new_quad);
}

fn new_quad(call: &Call) -> Result<Rc<Quad>> {
    let viewport = call.many(1)?;
    let has_layer = !call.arg(5).is::<Texture>() && (call.arg(6).is::<Texture>() || !call.arg(7).is_nil());
    let (layer, next) = if has_layer { (index(call.arg(5))?, 6) } else { (0, 5) };
    let texture_size = match call.arg(next).is::<Texture>() {
        true => call.arg(next).with(|texture: &Texture| texture.size().as_dvec2().to_array())?,
        false => call.many(next)?,
    };
    Ok(Rc::new(Quad::new(viewport, texture_size, layer)))
}

fn methods(class: &Table) -> Result<()> {
    class.method("setViewport", |quad: &Quad, call| {
        quad.set_viewport(call.many(2)?, if call.arg(6).is_nil() { quad.viewport().1 } else { call.many(6)? });
        Ok(())
    });
    class.method("getViewport", |quad: &Quad, _| Ok(quad.viewport().0));
    class.method("getTextureDimensions", |quad: &Quad, _| Ok(quad.viewport().1));
    class.method("setLayer", |quad: &Quad, call| index(call.arg(2)).map(|layer| quad.set_layer(layer)));
    class.method("getLayer", |quad: &Quad, _| Ok(quad.cut().layer + 1));
    Ok(())
}
