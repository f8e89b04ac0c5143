//! The settings that drawing depends on.

use anyhow::{Result, ensure};

use super::arguments::{color, filter, filter_values};
use super::with_graphics;
use crate::graphics::{BlendAlpha, Compare, MipmapFilter, Output, Rect, Settings, Style};
use crate::script::{Call, Many, Module};

pub fn read<R>(field: impl FnOnce(&Settings) -> R) -> Result<R> {
    with_graphics(|graphics| field(graphics.state.settings()))
}

fn set_style<T>(value: T, field: impl FnOnce(&mut Style) -> &mut T) -> Result<()> {
    with_graphics(|graphics| *field(graphics.state.style_mut()) = value)
}

fn set_output<T>(value: T, field: impl FnOnce(&mut Output) -> &mut T) -> Result<()> {
    with_graphics(|graphics| graphics.change_output(|output| *field(output) = value))
}

pub fn add_functions(module: &Module) {
    module.function("reset", |_| with_graphics(|graphics| graphics.reset()));
    module.function("setColor", |call| {
        let color = color(call, 1)?;
        with_graphics(|graphics| graphics.set_color(color))
    });
    module.function("getColor", |_| read(|state| (state.color.0 * state.output.gain.0).to_array()));
    module.function("setBackgroundColor", |call| set_style(color(call, 1)?, |style| &mut style.background));
    module.function("getBackgroundColor", |_| read(|state| state.style.background.0.to_array()));
    module.function("setLineWidth", |call| set_style(call.get(1)?, |style| &mut style.line_width));
    module.function("getLineWidth", |_| read(|state| state.style.line_width));
    module.function("setLineStyle", |call| set_style(call.get(1)?, |style| &mut style.line_style));
    module.function("getLineStyle", |_| read(|state| state.style.line_style));
    module.function("setLineJoin", |call| set_style(call.get(1)?, |style| &mut style.line_join));
    module.function("getLineJoin", |_| read(|state| state.style.line_join));
    module.function("setMeshCullMode", |call| set_style(call.get(1)?, |style| &mut style.cull));
    module.function("getMeshCullMode", |_| read(|state| state.style.cull));
    module.function("setFrontFaceWinding", |call| set_style(call.get(1)?, |style| &mut style.winding));
    module.function("getFrontFaceWinding", |_| read(|state| state.style.winding));
    module.function("setDefaultFilter", |call| set_style(filter(call, 1)?, |style| &mut style.default_filter));
    module.function("getDefaultFilter", |_| read(|state| filter_values(state.style.default_filter)));
    module.function("setDefaultMipmapFilter", |call| {
        set_style((call.opt(1, MipmapFilter::None)?, call.opt(2, 0.0)?), |style| &mut style.default_mipmap_filter)
    });
    module.function("getDefaultMipmapFilter", |_| read(|state| state.style.default_mipmap_filter));

    module.function("setBlendMode", |call| {
        let (mode, alpha) = (call.get(1)?, call.opt(2, BlendAlpha::Multiply)?);
        with_graphics(|graphics| graphics.set_blend_mode(mode, alpha))?
    });
    module.function("getBlendMode", |_| read(|state| state.output.blend));
    module.function("setColorMask", |call| {
        let mask = if call.len() <= 1 && call.arg(1).is_nil() { [true; 4] } else { call.many(1)? };
        with_graphics(|graphics| graphics.set_color_mask(mask))
    });
    module.function("getColorMask", |_| read(|state| state.output.color_mask));
    module.function("setPointSize", |call| set_output(call.get(1)?, |output| &mut output.point_size));
    module.function("getPointSize", |_| read(|state| state.output.point_size));
    module.function("setWireframe", |call| set_output(call.get(1)?, |output| &mut output.wireframe));
    module.function("isWireframe", |_| read(|state| state.output.wireframe));
    module.function("setDepthMode", |call| {
        let mode = if call.arg(1).is_nil() && call.arg(2).is_nil() { (Compare::Always, false) } else { call.many(1)? };
        set_output(mode, |output| &mut output.depth)
    });
    module.function("getDepthMode", |_| read(|state| state.output.depth));
    module.function("setStencilTest", |call| {
        let test = if call.arg(1).is_nil() { (Compare::Always, 0) } else { call.many(1)? };
        set_output(test, |output| &mut output.stencil_test)
    });
    module.function("getStencilTest", |_| read(|state| state.output.stencil_test));

    module.function("setScissor", |call| {
        let is_off = matches!(call.len(), 0 | 4) && call.rest(1).all(|value| value.is_nil());
        set_output((!is_off).then(|| scissor(call)).transpose()?, |output| &mut output.scissor)
    });
    module.function("intersectScissor", |call| {
        let current =
            read(|state| state.output.scissor)?.unwrap_or(Rect { x: 0, y: 0, width: i32::MAX, height: i32::MAX });
        set_output(Some(scissor(call)?.intersection(current)), |output| &mut output.scissor)
    });
    module.function("getScissor", |_| {
        read(|state| Many(state.output.scissor.map(|rect| [rect.x, rect.y, rect.width, rect.height])))
    });
}

fn scissor(call: &Call) -> Result<Rect> {
    let rect: Rect = call.many(1)?;
    ensure!(rect.width >= 0 && rect.height >= 0, "Can't set scissor with negative width and/or height.");
    Ok(rect)
}
