//! Drops calls that would change nothing. wgpu sets its state anew for every pass and draw, and in a browser each call
//! goes through JavaScript to another process.
//!
//! Emscripten never gives a deleted object's number to another, so deleting one leaves nothing here wrong.

use std::cell::{Cell, RefCell};
use std::ffi::c_void;

use rustc_hash::FxHashMap;

/// The first and the last mipmap level of this many textures are remembered.
const TEXTURES: u32 = 256;

thread_local! {
    /// By the function, and by the part of the state that it sets.
    static KNOWN: RefCell<FxHashMap<(Function, u32), [u32; 4]>> = RefCell::default();
    static UNIT: Cell<u32> = const { Cell::new(0) };
    /// The texture that is known to be bound to that unit.
    static TEXTURE: Cell<Option<u32>> = const { Cell::new(None) };
    static DRAW_FRAMEBUFFER: Cell<u32> = const { Cell::new(0) };
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Function {
    Switch,
    Program,
    Buffer,
    BufferRange,
    Sampler,
    Texture,
    FirstLevel,
    LastLevel,
    Divisor,
    Attachment,
    FrontFace,
    Viewport,
    Scissor,
}

/// Notes the values, and returns whether they differ from those before.
fn is_new<const N: usize>(function: Function, part: u32, values: [u32; N]) -> bool {
    let values = std::array::from_fn(|index| values.get(index).copied().unwrap_or(0));
    KNOWN.with_borrow_mut(|known| known.insert((function, part), values)) != Some(values)
}

/// All that is relied on is that a colour attachment of the framebuffer for drawing is empty.
fn attaches_anew(target: u32, attachment: u32, object: u32) -> bool {
    let framebuffer = if target == glow::DRAW_FRAMEBUFFER { DRAW_FRAMEBUFFER.get() } else { u32::MAX };
    let is_color = (glow::COLOR_ATTACHMENT0..=glow::COLOR_ATTACHMENT15).contains(&attachment);
    is_new(Function::Attachment, attachment, [framebuffer, object])
        || object != 0
        || !is_color
        || framebuffer == u32::MAX
}

/// Each function calls OpenGL's of its name if its body gives true.
macro_rules! filters {
    ($($name:ident($($argument:ident),*) $is_needed:block)*) => {
        mod real {
            unsafe extern "C" {
                $(pub fn $name($($argument: u32),*);)*
            }
        }

        pub fn find(name: &str) -> Option<*const c_void> {
            $(if name == stringify!($name) {
                unsafe extern "C" fn filter($($argument: u32),*) {
                    if $is_needed {
                        // SAFETY: the caller has called that function. On the web, each of its arguments has 32 bits.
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
    glEnable(switch) { is_new(Function::Switch, switch, [1]) }
    glDisable(switch) { is_new(Function::Switch, switch, [0]) }
    glUseProgram(program) { is_new(Function::Program, 0, [program]) }
    glFrontFace(face) { is_new(Function::FrontFace, 0, [face]) }
    glViewport(x, y, width, height) { is_new(Function::Viewport, 0, [x, y, width, height]) }
    glScissor(x, y, width, height) { is_new(Function::Scissor, 0, [x, y, width, height]) }
    glBindSampler(unit, sampler) { is_new(Function::Sampler, unit, [sampler]) }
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
        KNOWN.take();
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
            (glow::TEXTURE_BASE_LEVEL, Some(texture)) => is_new(Function::FirstLevel, texture % TEXTURES, [texture, value]),
            (glow::TEXTURE_MAX_LEVEL, Some(texture)) => is_new(Function::LastLevel, texture % TEXTURES, [texture, value]),
            _ => true,
        }
    }
    glBindFramebuffer(target, framebuffer) {
        if target != glow::READ_FRAMEBUFFER {
            DRAW_FRAMEBUFFER.set(framebuffer);
        }
        true
    }
    glFramebufferTexture2D(target, attachment, kind, texture, level) { attaches_anew(target, attachment, texture) }
    glFramebufferTextureLayer(target, attachment, texture, level, layer) { attaches_anew(target, attachment, texture) }
    glFramebufferRenderbuffer(target, attachment, kind, buffer) { attaches_anew(target, attachment, buffer) }
}
