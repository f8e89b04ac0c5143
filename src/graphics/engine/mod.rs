//! Holds the parts, and does what takes several of them.

mod buffers;
mod settings;

use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::Affine2;

use super::fonts::{ColoredText, Font, Wrapping};
use super::gpu::{Slice, Topology, Wishes};
use super::painter::{Break, Painter, Stats, corner_feeds, supply};
use super::recorder::Recorder;
use super::resources::{
    GraphicsBuffer, Numbers, Resources, Sampling, Sent, Shader, Texture, TextureSettings, Textures, ViewSettings,
};
use super::screen::Screen;
use super::shader::Program;
use super::shapes::{Outlines, Shapes};
use super::state::DrawState;
use super::text::Printer;
use super::values::Filter;
use crate::font::Rasterizer;
use crate::host::screen::ScreenMode;
use crate::image::ImageData;

pub use buffers::Groups;

pub struct Graphics {
    pub state: DrawState,
    resources: Resources,
    printer: Printer,
    outlines: Outlines,
    quad_indices: Option<Rc<GraphicsBuffer>>,
    pub screen: Screen,
    /// Has the device, which is dropped last.
    pub painter: Painter,
}

impl Graphics {
    pub fn new() -> Self {
        let (resources, printer, outlines, screen) = Default::default();
        Self {
            state: DrawState::new(),
            resources,
            printer,
            outlines,
            quad_indices: None,
            screen,
            painter: Painter::new(),
        }
    }

    /// Follows the window as it opens, changes or closes.
    pub fn set_screen(&mut self, mode: Option<ScreenMode>, wishes: Wishes) -> Result<()> {
        self.painter.interrupt(&self.state, Break::Flush, |recorder| {
            recorder.submit(None);
            self.screen.follow(mode, recorder.device_mut(), wishes)
        })?;
        self.state.set_screen(self.screen.destination());
        Ok(())
    }

    pub fn present(&mut self) -> Result<()> {
        self.finish_frame(true)
    }

    /// Like [`Self::present`], but the window keeps its picture.
    pub fn finish_unseen(&mut self) -> Result<()> {
        self.finish_frame(false)
    }

    fn finish_frame(&mut self, is_shown: bool) -> Result<()> {
        ensure!(self.state.settings().targets.is_screen(), "present cannot be called while a Canvas is active.");
        self.painter.present(&self.state, self.screen.presentation().filter(|_| is_shown))
    }

    pub fn screenshot(&mut self) -> Result<ImageData> {
        self.painter.interrupt(&self.state, Break::Flush, |recorder| self.screen.read(recorder))
    }

    pub fn close_batch(&mut self, reason: Break) {
        self.painter.close_batch(&self.state, reason);
    }

    /// The figures since the last `present`.
    pub fn stats(&self) -> Stats {
        Stats { alive: self.resources.census().alive(), ..self.painter.stats() }
    }

    #[inline(always)]
    pub fn shapes(&mut self) -> Shapes<'_> {
        Shapes::new(&mut self.outlines, &mut self.painter, &self.state)
    }

    #[inline(always)]
    pub fn print(&mut self, font: &Font, text: &ColoredText, wrapping: Option<Wrapping>, local: Affine2) -> Result<()> {
        self.printer.print(&mut self.painter, &self.state, font, text, wrapping, local)
    }

    #[inline]
    pub fn font(&mut self) -> Result<Rc<Font>> {
        if let Some(font) = self.printer.font(&self.state) {
            return Ok(font.clone());
        }
        let font = self.new_default_font(self.state.differences().default_font_size)?;
        Ok(self.printer.keep_as_default(font).clone())
    }

    /// The built-in typeface, at the screen's present scale.
    pub fn new_default_font(&self, size: i32) -> Result<Font> {
        self.new_font(Arc::new(Rasterizer::default_font(size, self.screen.dpi_scale(), self.state.differences())?))
    }

    pub fn new_font(&self, rasterizer: Arc<Rasterizer>) -> Result<Font> {
        let (device, filter) = (self.painter.device(), self.state.settings().style.default_filter);
        device.capabilities()?;
        Ok(Font::new(self.resources.census(), rasterizer, filter, device.is_gamma_correct(), self.state.differences()))
    }

    pub fn set_font_filter(&mut self, font: &Font, filter: Filter) -> Result<()> {
        font.set_filter(filter);
        font.pages().iter().try_for_each(|page| self.change_sampling(page, |sampling| sampling.filter = filter))
    }

    /// Gives `font` the glyphs of `fresh`, which is of no use afterwards.
    pub fn replace_font(&mut self, font: &Font, fresh: &Font) -> Result<()> {
        self.set_font_filter(fresh, font.filter())?;
        font.replace(fresh)
    }

    /// `levels[level][slice]` holds the pixels, which nothing else may change from now on.
    pub fn new_image(&mut self, levels: Vec<Vec<ImageData>>, settings: &TextureSettings) -> Result<Texture> {
        let defaults = self.state.settings().style.default_sampling();
        self.painter.load(&self.state, |recorder| self.resources.new_image(recorder, defaults, &levels, settings))
    }

    pub fn new_blank(&mut self, settings: &TextureSettings) -> Result<Texture> {
        let defaults = self.state.settings().style.default_sampling();
        self.painter.load(&self.state, |recorder| self.resources.new_blank(recorder, defaults, settings))
    }

    pub fn new_view(&mut self, base: &Texture, settings: &ViewSettings) -> Result<Texture> {
        self.close_batch(Break::Texture);
        self.painter.load(&self.state, |recorder| self.resources.new_view(recorder, base, settings))
    }

    pub fn new_shader(&mut self, program: Arc<Program>, name: Option<String>) -> Result<Shader> {
        let shader = Shader::new(program.clone(), name, self.painter.device().capabilities()?)?;
        let supply = supply(&program, &corner_feeds(&Slice::Corners), Topology::List);
        self.load(|recorder| recorder.gpu()?.create_program(&program, supply.layout.clone()))?;
        Ok(shader)
    }

    /// Lends the recorder to make something on the GPU, and again if that ran out of memory.
    pub fn load<R>(&mut self, make: impl FnMut(&mut Recorder) -> Result<R>) -> Result<R> {
        self.painter.load(&self.state, make)
    }

    /// Lends the recorder to change or read a texture or a buffer. Earlier draws see no change.
    pub fn transfer<R>(&mut self, body: impl FnOnce(&mut Recorder) -> R) -> R {
        self.painter.interrupt(&self.state, Break::Texture, body)
    }

    /// Like [`Self::transfer`], for a texture that must not be drawn to.
    pub fn transfer_pixels<R>(
        &mut self,
        texture: &Texture,
        body: impl FnOnce(&mut Recorder) -> Result<R>,
    ) -> Result<R> {
        let is_active = self.state.settings().targets.contains(texture);
        ensure!(!is_active, "Pixels cannot be copied from or to a Canvas while that Canvas is currently active.");
        self.transfer(body)
    }

    /// Gives `texture` the pixels and the size of `fresh`, which is of no use afterwards.
    pub fn replace_texture(&mut self, texture: &Texture, fresh: &Texture) {
        self.close_batch(Break::Texture);
        texture.exchange_pictures(fresh);
    }

    pub fn change_sampling(&mut self, texture: &Texture, change: impl FnOnce(&mut Sampling)) -> Result<()> {
        let sampling = texture.changed_sampling(self.painter.device().capabilities()?, change)?;
        if sampling != texture.sampling() {
            // A batch binds its own texture at once, but a shader's other textures when it closes.
            if self.state.settings().shader.is_some() {
                self.close_batch(Break::Texture);
            }
            texture.set_sampling(sampling);
        }
        Ok(())
    }

    pub fn send_numbers(&mut self, shader: &Shader, variable: Numbers, words: &[u32]) {
        shader.send_numbers(variable, words, || self.before_change(shader));
    }

    pub fn send_textures(&mut self, shader: &Shader, variable: Textures, mut textures: Vec<Sent>) -> Result<()> {
        for sent in textures.iter_mut().filter(|_| variable.is_storage) {
            if let Sent::Texture(texture) = sent {
                *texture = self.for_storing(texture)?;
            }
        }
        shader.send_textures(variable, textures, || self.before_change(shader))
    }

    /// Gives `shader` the program of `fresh`, which is of no use afterwards.
    pub fn replace_shader(&mut self, shader: &Shader, fresh: &Shader) {
        self.before_change(shader);
        shader.replace(fresh);
    }

    fn before_change(&mut self, shader: &Shader) {
        if self.state.settings().shader.as_deref().is_some_and(|active| std::ptr::eq(active, shader)) {
            self.close_batch(Break::Uniform);
        }
    }
}
