//! The settings that drawing depends on, and the stack that saves them.

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::compat::Api;
use crate::font::Rasterizer;
use crate::graphics::gpu::{Raster, Stencil};
use crate::graphics::*;
use crate::named::Named;

const MAX_STACK_DEPTH: usize = 128;
/// Enough to make the darkest byte white.
const MAX_GAIN: f32 = 256.0;
const DEFAULT_FONT_SIZE: i32 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Filter {
    pub min: FilterMode,
    pub mag: FilterMode,
    pub anisotropy: f32,
}

#[derive(Clone)]
pub struct State {
    pub color: Color,
    pub(in crate::graphics) color_bytes: [u8; 4],
    pub style: Style,
    pub output: Output,
    pub(in crate::graphics) font: Option<Rc<Font>>,
    pub shader: Option<Rc<Shader>>,
    pub targets: Targets,
}

/// The settings that can change in the middle of a batch.
#[derive(Clone, Copy)]
pub struct Style {
    pub background: Color,
    pub line_width: f32,
    pub line_style: LineStyle,
    pub line_join: LineJoin,
    pub default_filter: Filter,
    /// The mode and the sharpness.
    pub default_mipmap_filter: (MipmapFilter, f32),
    pub cull: CullMode,
    pub winding: Winding,
}

/// The settings that all of a batch shares.
#[derive(Clone, Copy, PartialEq)]
pub struct Output {
    pub blend: (BlendMode, BlendAlpha),
    pub color_mask: [bool; 4],
    pub scissor: Option<Rect>,
    pub stencil_test: (Compare, i32),
    /// The test, and whether depth is written.
    pub depth: (Compare, bool),
    pub wireframe: bool,
    pub point_size: f32,
    /// Multiplies the colour, which 0.10 did not limit to white.
    pub gain: Color,
}

impl Default for State {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            color_bytes: [255; 4],
            style: Style {
                background: Color::BLACK,
                line_width: 1.0,
                line_style: LineStyle::Smooth,
                line_join: LineJoin::Miter,
                default_filter: Filter { min: FilterMode::Linear, mag: FilterMode::Linear, anisotropy: 1.0 },
                default_mipmap_filter: (MipmapFilter::Linear, 0.0),
                cull: CullMode::None,
                winding: Winding::CounterClockwise,
            },
            output: Output {
                blend: (BlendMode::Alpha, BlendAlpha::Multiply),
                color_mask: [true; 4],
                scissor: None,
                stencil_test: (Compare::Always, 0),
                depth: (Compare::Always, false),
                wireframe: false,
                point_size: 1.0,
                gain: Color::WHITE,
            },
            font: None,
            shader: None,
            targets: Targets::default(),
        }
    }
}

impl Rect {
    pub fn intersection(self, other: Self) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let right = self.x.saturating_add(self.width).min(other.x.saturating_add(other.width));
        let bottom = self.y.saturating_add(self.height).min(other.y.saturating_add(other.height));
        Self { x, y, width: right.saturating_sub(x).max(0), height: bottom.saturating_sub(y).max(0) }
    }
}

impl Graphics {
    #[inline]
    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn style(&mut self) -> &mut Style {
        &mut self.state.style
    }

    #[inline]
    pub fn set_color(&mut self, color: Color) {
        if self.api == Api::V0_10 {
            let gain = Color(color.0.max(Color::WHITE.0).min(glam::Vec4::splat(MAX_GAIN)));
            if gain != self.state.output.gain {
                self.change_output(|output| output.gain = gain);
            }
        }
        let color = color.clamped();
        (self.state.color, self.state.color_bytes) = (color, color.to_bytes());
    }

    pub fn change_output(&mut self, change: impl FnOnce(&mut Output)) {
        let (old, mut new) = (self.state.output, self.state.output);
        change(&mut new);
        if new == old {
            return;
        }
        self.close_batch(match () {
            () if new.blend != old.blend => Break::BlendMode,
            () if new.scissor != old.scissor => Break::Scissor,
            () if new.stencil_test != old.stencil_test => Break::Stencil,
            () => Break::State,
        });
        self.state.output = new;
    }

    pub fn set_blend_mode(&mut self, mode: BlendMode, alpha: BlendAlpha) -> Result<()> {
        let ignores_alpha = matches!(mode, BlendMode::Multiply | BlendMode::Lighten | BlendMode::Darken);
        ensure!(
            alpha == BlendAlpha::Premultiplied || !ignores_alpha,
            "The '{}' blend mode must be used with premultiplied alpha.",
            mode.name()
        );
        self.change_output(|output| output.blend = (mode, alpha));
        Ok(())
    }

    pub fn set_color_mask(&mut self, mask: [bool; 4]) {
        if self.hides_color {
            self.close_batch(Break::State);
            self.hides_color = false;
        }
        self.change_output(|output| output.color_mask = mask);
    }

    pub(in crate::graphics) fn color_mask(&self) -> [bool; 4] {
        if self.hides_color { [false; 4] } else { self.state.output.color_mask }
    }

    pub fn set_shader(&mut self, shader: Option<Rc<Shader>>) {
        if shader.as_ref().map(Rc::as_ptr) != self.state.shader.as_ref().map(Rc::as_ptr) {
            self.close_batch(Break::Shader);
            self.stats.shader_switches += 1;
            self.state.shader = shader;
        }
    }

    pub fn set_font(&mut self, font: Rc<Font>) {
        self.state.font = Some(font);
    }

    #[inline]
    pub fn font(&mut self) -> Result<Rc<Font>> {
        if let Some(font) = self.state.font.as_ref().or(self.default_font.as_ref()) {
            return Ok(font.clone());
        }
        let font = self.new_font(Arc::new(Rasterizer::default_font(DEFAULT_FONT_SIZE, self.dpi_scale())?))?;
        Ok(self.default_font.insert(Rc::new(font)).clone())
    }

    /// Makes drawing change the stencil buffer and no colour, until [`Self::end_stencil`].
    pub fn begin_stencil(&mut self, action: StencilAction, value: i32) -> Result<()> {
        ensure!(
            self.destination.has_stencil,
            if self.destination.is_screen {
                "The window must have stenciling enabled to draw to the main screen's stencil buffer."
            } else {
                "Drawing to the stencil buffer with a Canvas active requires either stencil=true or a custom stencil-type \
                 Canvas to be used, in setCanvas."
            }
        );
        self.close_batch(Break::Stencil);
        (self.stencil_write, self.hides_color) = (Some((action, value.clamp(0, 255) as u8)), true);
        Ok(())
    }

    pub fn end_stencil(&mut self) {
        if self.stencil_write.is_some() {
            self.close_batch(Break::Stencil);
            (self.stencil_write, self.hides_color) = (None, false);
        }
    }

    pub fn stack_depth(&self) -> usize {
        self.stack.len()
    }

    #[inline]
    pub fn push(&mut self, kind: StackKind) -> Result<()> {
        ensure!(self.stack.len() < MAX_STACK_DEPTH, "Maximum stack depth reached (more pushes than pops?)");
        if kind == StackKind::All {
            self.saved_states.push(self.state.clone());
        }
        self.stack.push((self.placement.clone(), kind == StackKind::All));
        Ok(())
    }

    #[inline]
    pub fn pop(&mut self) -> Result<()> {
        let (placement, has_state) =
            self.stack.pop().context("Minimum stack depth reached (more pops than pushes?)")?;
        self.set_placement(placement);
        if has_state && let Some(state) = self.saved_states.pop() {
            self.restore(state);
        }
        Ok(())
    }

    pub fn reset(&mut self) {
        self.end_stencil();
        self.restore(State::default());
        self.origin();
    }

    /// Runs `draw` with the default settings, and then brings back the present ones.
    pub fn with_default_state<R>(&mut self, draw: impl FnOnce(&mut Self) -> R) -> R {
        let (state, placement) = (self.state.clone(), self.placement.clone());
        self.reset();
        let result = draw(self);
        self.restore(state);
        self.set_placement(placement);
        result
    }

    pub(in crate::graphics) fn restore(&mut self, state: State) {
        self.change_output(|output| *output = state.output);
        self.set_shader(state.shader.clone());
        self.switch_targets(state.targets.clone());
        self.state = state;
    }

    /// The state for the GPU, without what the targets have no buffer for, and the stencil value.
    pub(in crate::graphics) fn raster(&self) -> (Raster, u8) {
        let (Output { blend, stencil_test, depth, wireframe, .. }, target) = (self.state.output, &self.destination);
        let (stencil, value) = match self.stencil_write {
            _ if !target.has_stencil => (Raster::PLAIN.stencil, 0),
            Some((action, value)) => (Stencil::Write(action), value),
            None => (Stencil::Test(stencil_test.0), stencil_test.1.clamp(0, 255) as u8),
        };
        let (depth_test, depth_write) = if target.has_depth { depth } else { (Compare::Always, false) };
        let mut color_mask = self.color_mask();
        color_mask[3] &= !target.is_opaque;
        let wireframe = wireframe && self.capabilities().is_ok_and(|capabilities| capabilities.wireframe);
        let sums_alpha = self.api == Api::V0_9;
        let raster = Raster { front_is_clockwise: target.is_screen, ..Raster::PLAIN };
        (Raster { blend, sums_alpha, color_mask, stencil, depth_test, depth_write, wireframe, ..raster }, value)
    }
}
