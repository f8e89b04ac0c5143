//! Drops calls that would change nothing. wgpu sets its state anew for every pass and draw, and in a browser each call
//! goes through JavaScript to another process.
//!
//! Emscripten never gives a deleted object's number to another, so deleting one leaves nothing here wrong.

use std::cell::Cell;
use std::ffi::c_void;

use super::switches;

/// Parts of one function's state that are this far apart push each other out.
const PARTS: usize = 256;

/// A part, and its values.
type Setting = Option<(u32, [u32; 4])>;

thread_local! {
    static KNOWN: [[Cell<Setting>; PARTS]; FUNCTIONS] = const { [const { [const { Cell::new(None) }; PARTS] }; FUNCTIONS] };
    static UNIT: Cell<u32> = const { Cell::new(0) };
    /// The texture that is known to be bound to that unit.
    static TEXTURE: Cell<Option<u32>> = const { Cell::new(None) };
    static DRAW_FRAMEBUFFER: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Copy)]
enum Function {
    Program,
    Buffer,
    BufferRange,
    Texture,
    FirstLevel,
    LastLevel,
    Divisor,
    Attachment,
    DrawBuffers,
    ColorMask,
    DepthMask,
    StencilMask,
    BlendEquation,
    BlendFactors,
    FrontFace,
    DepthRange,
    Viewport,
    Scissor,
}

const FUNCTIONS: usize = Function::Scissor as usize + 1;

/// Notes the values, and returns whether they differ from those before.
#[inline(always)]
fn is_new<const N: usize>(function: Function, part: u32, values: [u32; N]) -> bool {
    let setting = Some((part, std::array::from_fn(|index| values.get(index).copied().unwrap_or(0))));
    KNOWN.with(|known| known[function as usize][part as usize % PARTS].replace(setting)) != setting
}

/// All that is relied on is that an attachment of the framebuffer for drawing is empty.
fn attaches_anew(target: u32, attachment: u32, object: u32) -> bool {
    let is_half = matches!(attachment, glow::DEPTH_ATTACHMENT | glow::STENCIL_ATTACHMENT);
    let part = if is_half { glow::DEPTH_STENCIL_ATTACHMENT } else { attachment };
    let empties = target == glow::DRAW_FRAMEBUFFER && object == 0 && !is_half;
    is_new(Function::Attachment, part, [DRAW_FRAMEBUFFER.get(), empties.into()]) || !empties
}

fn masks_stencil_anew(face: u32, mask: u32) -> bool {
    let sets = |side| (face == side || face == glow::FRONT_AND_BACK) && is_new(Function::StencilMask, side, [mask]);
    sets(glow::FRONT) | sets(glow::BACK)
}

/// Each function calls OpenGL's of its name if its body gives true. On the web, an argument has 32 bits.
macro_rules! filters {
    (@type) => { u32 };
    (@type $type:ty) => { $type };
    ($($name:ident($($argument:ident $(: $type:ty)?),*) $is_needed:block)*) => {
        mod real {
            unsafe extern "C" {
                $(pub fn $name($($argument: filters!(@type $($type)?)),*);)*
            }
        }

        pub fn find(name: &str) -> Option<*const c_void> {
            $(if name == stringify!($name) {
                unsafe extern "C" fn filter($($argument: filters!(@type $($type)?)),*) {
                    if $is_needed {
                        // SAFETY: the caller has called that function.
                        unsafe { real::$name($($argument),*) }
                    }
                }
                return Some(filter as *const _);
            })*
            None
        }
    };
}

filters! {
    glEnable(capability) { !switches::want_capability(capability, true) }
    glDisable(capability) { !switches::want_capability(capability, false) }
    glEnableVertexAttribArray(index) { switches::want_attribute(index, true); false }
    glDisableVertexAttribArray(index) { switches::want_attribute(index, false); false }
    glBindSampler(unit, sampler) { switches::want_sampler(unit, sampler); false }
    glDrawArrays(mode, first, count) { switches::settle_all(); true }
    glDrawArraysInstanced(mode, first, count, instances) { switches::settle_all(); true }
    glDrawElementsInstanced(mode, count, kind, offset, instances) { switches::settle_all(); true }
    glClear(mask) { switches::settle_scissor(); true }
    glClearBufferfv(buffer, index, value) { switches::settle_scissor(); true }
    glClearBufferiv(buffer, index, value) { switches::settle_scissor(); true }
    glClearBufferuiv(buffer, index, value) { switches::settle_scissor(); true }
    glBlitFramebuffer(x0, y0, x1, y1, to_x0, to_y0, to_x1, to_y1, mask, filter) { switches::settle_scissor(); true }

    // wgpu sets a program before it uses one.
    glUseProgram(program) { program != 0 && is_new(Function::Program, 0, [program]) }
    glFrontFace(face) { is_new(Function::FrontFace, 0, [face]) }
    glDepthRangef(near: f32, far: f32) { is_new(Function::DepthRange, 0, [near.to_bits(), far.to_bits()]) }
    glViewport(x, y, width, height) { is_new(Function::Viewport, 0, [x, y, width, height]) }
    glScissor(x, y, width, height) { is_new(Function::Scissor, 0, [x, y, width, height]) }
    glColorMask(red, green, blue, alpha) { is_new(Function::ColorMask, 0, [red, green, blue, alpha]) }
    glDepthMask(mask) { is_new(Function::DepthMask, 0, [mask]) }
    glStencilMask(mask) { masks_stencil_anew(glow::FRONT_AND_BACK, mask) }
    glStencilMaskSeparate(face, mask) { masks_stencil_anew(face, mask) }
    glBlendEquation(mode) { is_new(Function::BlendEquation, 0, [mode, mode]) }
    glBlendEquationSeparate(color, alpha) { is_new(Function::BlendEquation, 0, [color, alpha]) }
    glBlendFunc(from, to) { is_new(Function::BlendFactors, 0, [from, to, from, to]) }
    glBlendFuncSeparate(from, to, from_alpha, to_alpha) {
        is_new(Function::BlendFactors, 0, [from, to, from_alpha, to_alpha])
    }
    glVertexAttribDivisor(index, divisor) { is_new(Function::Divisor, index, [divisor]) }
    glBindBufferRange(target, index, buffer, offset, size) {
        is_new(Function::BufferRange, index, [target, buffer, offset, size])
    }
    // Binding a range sets the other targets too.
    glBindBuffer(target, buffer) {
        !matches!(target, glow::ARRAY_BUFFER | glow::ELEMENT_ARRAY_BUFFER) || is_new(Function::Buffer, target, [buffer])
    }
    // A new device brings a new one, which holds some of this state.
    glBindVertexArray(array) {
        KNOWN.with(|known| known.as_flattened().iter().for_each(|setting| setting.set(None)));
        switches::forget_attributes();
        true
    }
    glActiveTexture(unit) {
        TEXTURE.set(None);
        UNIT.replace(unit) != unit
    }
    glBindTexture(target, texture) {
        TEXTURE.set(Some(texture));
        is_new(Function::Texture, UNIT.get(), [target, texture])
    }
    glTexParameteri(target, name, value) {
        match (name, TEXTURE.get()) {
            (glow::TEXTURE_BASE_LEVEL, Some(texture)) => is_new(Function::FirstLevel, texture, [value]),
            (glow::TEXTURE_MAX_LEVEL, Some(texture)) => is_new(Function::LastLevel, texture, [value]),
            _ => true,
        }
    }
    glBindFramebuffer(target, framebuffer) {
        match target {
            // wgpu unbinds both before each pass, and binds each before it uses it.
            glow::FRAMEBUFFER if framebuffer == 0 => false,
            glow::READ_FRAMEBUFFER => true,
            _ => DRAW_FRAMEBUFFER.replace(framebuffer) != framebuffer || target == glow::FRAMEBUFFER,
        }
    }
    // wgpu's lists are runs of attachments.
    glDrawBuffers(count, list: *const u32) {
        // SAFETY: the list has `count` items.
        let first = if count == 0 { 0 } else { unsafe { *list } };
        is_new(Function::DrawBuffers, 0, [DRAW_FRAMEBUFFER.get(), count, first])
    }
    glFramebufferTexture2D(target, attachment, kind, texture, level) { attaches_anew(target, attachment, texture) }
    glFramebufferTextureLayer(target, attachment, texture, level, layer) { attaches_anew(target, attachment, texture) }
    glFramebufferRenderbuffer(target, attachment, kind, buffer) { attaches_anew(target, attachment, buffer) }
}
