//! `Canvas`, and choosing what is drawn to.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::arguments::{index, number_setting, optional_index, settings};
use super::texture::{TEXTURE, reported_msaa};
use super::{state, with_graphics};
use crate::graphics::shader::TextureKind;
use crate::graphics::{CanvasSettings, MipmapMode, Target, Targets, Texture};
use crate::image::PixelFormat;
use crate::named::named_enum;
use crate::script::{Call, Class, Function, Kind, Many, Module, Nil, Pushed, Table, Value};

pub static CANVAS: Class = Class { name: "Canvas", parent: Some(&TEXTURE), methods };

named_enum! {
    enum Setting("canvas setting name") {
        Mipmaps = "mipmaps",
        Format = "format",
        Type = "type",
        DpiScale = "dpiscale",
        Msaa = "msaa",
        Readable = "readable",
    }
}

/// More than any device can draw to at once.
const MAX_TARGETS: usize = 64;

pub fn add_functions(module: &Module) {
    module.function("newCanvas", new_canvas);
    module.function("setCanvas", |call| set_targets(targets(call)?));
    module.function("getCanvas", get_canvas);
}

fn methods(class: &Table) -> Result<()> {
    class.function("getMSAA", |call| Ok(reported_msaa(canvas(call.arg(1))?.info().description.samples)));
    class.function("getMipmapMode", |call| Ok(canvas(call.arg(1))?.info().mipmaps));
    class.function("generateMipmaps", |call| {
        let canvas = canvas(call.arg(1))?;
        with_graphics(|graphics| graphics.change_pixels(|recorder| canvas.generate_mipmaps(recorder)))?
    });
    class.function("newImageData", |call| {
        let canvas = canvas(call.arg(1))?;
        let (slice, level) = (if is_flat(&canvas) { 0 } else { index(call.arg(2))? }, optional_index(call.arg(3))?);
        let rect = (!call.arg(4).is_nil()).then(|| call.many(4)).transpose()?;
        with_graphics(|graphics| graphics.read_canvas(&canvas, slice, level, rect))?.map(Arc::new)
    });
    class.function("renderTo", |call| {
        let canvas = canvas(call.arg(1))?;
        let (slice, draw) =
            if is_flat(&canvas) { (0, call.get::<Function>(2)?) } else { (index(call.arg(2))?, call.get(3)?) };
        let before = state::read(|state| state.targets.clone())?;
        set_targets(Targets { colors: [Target { canvas, slice, level: 0 }].into(), ..Targets::default() })?;
        let result = draw.run(());
        set_targets(before).and(result)
    });
    Ok(())
}

fn canvas(value: Value) -> Result<Rc<Texture>> {
    let texture: Option<Rc<Texture>> = value.is::<Texture>().then(|| value.get()).transpose()?;
    texture.filter(|texture| texture.is_canvas).ok_or_else(|| value.type_error(CANVAS.name))
}

fn is_flat(canvas: &Texture) -> bool {
    canvas.kind() == TextureKind::D2
}

/// What a target's table calls its slice.
fn slice_field(canvas: &Texture) -> Option<&'static str> {
    match canvas.kind() {
        TextureKind::D2 => None,
        TextureKind::Cube => Some("face"),
        TextureKind::Array | TextureKind::Volume => Some("layer"),
    }
}

fn new_canvas(call: &Call) -> Result<Rc<Texture>> {
    let ([width, height], dpi_scale) = with_graphics(|graphics| {
        (graphics.screen.mode().map_or([1; 2], |mode| mode.size), graphics.screen.dpi_scale())
    })?;
    let layers: Option<i32> = (call.arg(3).kind() == Kind::Number).then(|| call.get(3)).transpose()?;
    let table =
        settings::<Setting>(call.arg(if layers.is_some() { 4 } else { 3 }))?.map_or_else(|| call.new_table(), Ok)?;
    let settings = CanvasSettings {
        size: [call.opt(1, width as i32)?, call.opt(2, height as i32)?],
        layers: layers.unwrap_or(1),
        kind: table.field::<Option<_>>("type")?.unwrap_or(if layers.is_some() {
            TextureKind::Array
        } else {
            TextureKind::D2
        }),
        format: table.field::<Option<_>>("format")?.unwrap_or(PixelFormat::Normal),
        msaa: number_setting(table, "msaa")?.unwrap_or(0),
        dpi_scale: number_setting(table, "dpiscale")?.unwrap_or(dpi_scale),
        readable: table.field("readable")?,
        mipmaps: table.field::<Option<_>>("mipmaps")?.unwrap_or(MipmapMode::None),
    };
    with_graphics(|graphics| graphics.new_canvas(&settings))?.map(Rc::new)
}

fn set_targets(targets: Targets) -> Result<()> {
    with_graphics(|graphics| graphics.set_targets(targets))?
}

fn targets(call: &Call) -> Result<Targets> {
    let mut targets = Targets::default();
    match call.arg(1).kind() {
        Kind::None | Kind::Nil => return Ok(targets),
        Kind::Table => return targets_in_table(call.get(1)?),
        _ => {}
    }
    let mut arguments = call.rest(1).take(2 * MAX_TARGETS).peekable();
    while let Some(value) = arguments.next() {
        let canvas = canvas(value)?;
        if !is_flat(&canvas) {
            ensure!(targets.colors.is_empty(), "This variant of setCanvas only supports 2D texture types.");
            targets.colors.push(Target { canvas, slice: index(call.arg(2))?, level: optional_index(call.arg(3))? });
            break;
        }
        let level = arguments.next_if(|next| next.kind() == Kind::Number).map_or(Ok(0), index)?;
        targets.colors.push(Target { canvas, slice: 0, level });
    }
    Ok(targets)
}

fn targets_in_table(table: Table) -> Result<Targets> {
    let colors =
        (1..=table.len().min(MAX_TARGETS)).map(|position| target(table.at(position)?)).collect::<Result<_>>()?;
    let (given, flag) =
        (table.field::<Value>("depthstencil")?, |name| anyhow::Ok(table.field::<Value>(name)?.is_truthy()));
    let depth_stencil = (!given.is_nil() && given.kind() != Kind::Boolean).then(|| target(given)).transpose()?;
    let scratch = |name| anyhow::Ok(depth_stencil.is_none() && table.len() > 0 && (given.is_truthy() || flag(name)?));
    Ok(Targets { scratch_depth: scratch("depth")?, scratch_stencil: scratch("stencil")?, colors, depth_stencil })
}

/// A 2D Canvas, or a table with a Canvas and where in it to draw.
fn target(value: Value) -> Result<Target> {
    if value.kind() != Kind::Table {
        let canvas = canvas(value)?;
        ensure!(is_flat(&canvas), "Non-2D canvases must use the table-of-tables variant of setCanvas.");
        return Ok(Target { canvas, slice: 0, level: 0 });
    }
    let table: Table = value.get()?;
    let canvas = canvas(table.at(1)?)?;
    let slice = slice_field(&canvas).map_or(Ok(1), |name| table.field::<i32>(name))?.saturating_sub(1);
    Ok(Target { canvas, slice, level: optional_index(table.field("mipmap")?)? })
}

fn get_canvas(call: &Call) -> Result<Pushed> {
    let targets = state::read(|state| state.targets.clone())?;
    if targets.colors.is_empty() {
        return call.returns(Nil);
    }
    if targets.depth_stencil.is_none() && targets.all().all(|target| target.level == 0 && is_flat(&target.canvas)) {
        return call.returns(Many(targets.colors.into_iter().map(|target| target.canvas)));
    }
    let describe = |target: &Target| {
        let table = call.new_table()?;
        table.set(1, target.canvas.clone())?;
        slice_field(&target.canvas).map_or(Ok(()), |name| table.set(name, target.slice + 1))?;
        table.set("mipmap", target.level + 1).map(|()| table)
    };
    let result: Table = call.create(targets.colors.iter().map(describe).collect::<Result<Vec<_>>>()?)?.get()?;
    result.set("depthstencil", targets.depth_stencil.as_ref().map(describe).transpose()?)?;
    call.returns(result)
}
