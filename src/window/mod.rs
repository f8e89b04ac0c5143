//! The game's window. A headless game has one too, on an imaginary display.

pub mod dialog;
mod on_desktop;

use std::time::Duration;

use anyhow::{Result, ensure};
use glam::{DVec2, IVec2, UVec2};

use crate::host::input::Input;
use crate::host::screen::ScreenMode;
use crate::host::window::{Display, FullscreenKind, Mode, Native, Picture, Pointer, Style};
use crate::host::{Host, time};

/// The longest side of a window, in points.
const MAX_SIDE: u32 = 16384;

#[derive(Default)]
pub struct Window {
    host: Host,
    /// `None` while the window is closed, and on a host that has no windows.
    native: Option<Native>,
    open: bool,
    mode: Mode,
    /// The size and position to go back to from fullscreen.
    windowed: (UVec2, Option<IVec2>),
    minimized: bool,
    maximized: bool,
    style: Style,
    /// The size that the game last heard of or asked for.
    announced_size: UVec2,
    announced_visible: bool,
    screen_changed: bool,
}

impl Window {
    pub fn new(host: Host) -> Self {
        Self { host, ..Self::default() }
    }

    pub fn is_open(&self) -> bool {
        self.open
    }

    pub fn is_minimized(&self) -> bool {
        self.minimized
    }

    pub fn is_maximized(&self) -> bool {
        self.maximized
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn style(&self) -> &Style {
        &self.style
    }

    /// The main display comes first.
    pub fn displays(&self) -> Result<Vec<Display>> {
        self.native.as_ref().map_or_else(|| self.host.displays(), |native| Ok(native.displays()))
    }

    /// Widest first. Empty if there is no such display.
    pub fn fullscreen_sizes(&self, index: usize) -> Result<Vec<UVec2>> {
        let Some(display) = self.displays()?.into_iter().nth(index) else { return Ok(Vec::new()) };
        Ok(display.fullscreen_sizes(self.host.video_sizes(index)?))
    }

    /// The display nearest to `index` in number, and that number.
    fn display(&self, index: usize) -> Result<(usize, Display)> {
        let found = self.displays()?.into_iter().enumerate().take(index.saturating_add(1)).next_back();
        // A desktop lists none while its monitors are switched off.
        Ok(found.unwrap_or((0, Display::imaginary())))
    }

    /// Opens the window or changes it. A side of 0 asks for the size of the desktop. With `is_echoed`, the game
    /// hears of a new size even though it has asked for it.
    pub fn set_mode(&mut self, mut mode: Mode, is_echoed: bool) -> Result<()> {
        let longest = mode.size.max(mode.min_size).max_element();
        ensure!(longest <= MAX_SIDE, "A window's side cannot be {longest}; the limit is {MAX_SIDE}");
        if mode.size.min_element() == 0 {
            mode.size = self.display(mode.display)?.1.size;
        }
        mode.min_size = mode.min_size.max(UVec2::ONE);
        mode.size = mode.size.max(mode.min_size);
        self.show(mode)?;
        self.windowed = (mode.size, mode.position);
        if !is_echoed {
            self.announced_size = mode.size;
        }
        Ok(())
    }

    /// Returns false if no window is open.
    pub fn set_fullscreen(&mut self, fullscreen: bool, fullscreen_kind: FullscreenKind) -> Result<bool> {
        if self.open && (fullscreen || self.mode.fullscreen) {
            self.remember_windowed();
            let (size, position) = self.windowed;
            self.show(Mode { fullscreen, fullscreen_kind, size, position, ..self.mode })?;
        } else if self.open {
            self.mode.fullscreen_kind = fullscreen_kind;
        }
        Ok(self.open)
    }

    fn remember_windowed(&mut self) {
        if !self.mode.fullscreen && !self.maximized {
            self.windowed = (self.mode.size, self.mode.position);
        }
    }

    fn show(&mut self, mode: Mode) -> Result<()> {
        let (index, display) = self.display(mode.display)?;
        let mode = Mode { display: index, ..mode };
        let size = match (mode.fullscreen, mode.fullscreen_kind) {
            (false, _) => mode.size,
            (true, FullscreenKind::Desktop) => display.size,
            (true, FullscreenKind::Exclusive) => display.exclusive_size(mode.size, self.host.video_sizes(index)?),
        };
        match &mut self.native {
            Some(native) => native.change(&mode, &display, &self.style),
            None => self.native = self.host.open_window(&mode, &display, &self.style)?,
        }
        self.mode = Mode { size, position: display.position_for(&mode), ..mode };
        (self.open, self.maximized) = (true, false);
        self.measure();
        Ok(())
    }

    /// Takes over what the system has made of the window.
    fn measure(&mut self) {
        self.screen_changed = true;
        if let Some(native) = &mut self.native {
            native.measure(&mut self.mode);
            self.maximized = native.is_maximized();
        }
    }

    pub fn close(&mut self) {
        (self.native, self.open, self.screen_changed) = (None, false, true);
        (self.minimized, self.maximized, self.announced_visible) = (false, false, false);
    }

    pub fn set_vsync(&mut self, vsync: i32) {
        (self.mode.vsync, self.screen_changed) = (vsync, true);
    }

    pub fn set_position(&mut self, position: IVec2, display: usize) -> Result<()> {
        if self.open && !self.mode.fullscreen {
            let (index, display) = self.display(display)?;
            (self.mode.position, self.mode.display) = (Some(position), index);
            self.native.iter().for_each(|native| native.move_to(position, &display));
            self.measure();
        }
        Ok(())
    }

    pub fn set_minimized(&mut self, minimized: bool) {
        match &self.native {
            Some(native) => native.set_minimized(minimized),
            None => self.minimized = minimized && self.open,
        }
    }

    pub fn set_maximized(&mut self, maximized: bool) {
        if !self.open || !self.mode.resizable || self.mode.fullscreen || maximized == self.maximized {
            return;
        }
        self.remember_windowed();
        match &self.native {
            Some(native) => native.set_maximized(maximized),
            None => self.mode.size = if maximized { Display::imaginary().size } else { self.windowed.0 },
        }
        self.maximized = maximized;
        self.measure();
    }

    pub fn request_attention(&self, continuous: bool) {
        self.native.iter().for_each(|native| native.request_attention(continuous));
    }

    pub fn set_title(&mut self, title: &str) {
        // The system takes a C string.
        let title = title.split('\0').next().unwrap_or_default();
        if title != self.style.title {
            self.style.title = title.into();
            self.native.iter().for_each(|native| native.set_title(title));
        }
    }

    pub fn set_icon(&mut self, icon: Picture) {
        self.native.iter().for_each(|native| native.set_icon(&icon));
        self.style.icon = Some(icon);
    }

    pub fn set_display_may_sleep(&mut self, may_sleep: bool) {
        self.style.display_may_sleep = may_sleep;
    }

    pub fn set_text_input(&mut self, enabled: bool, area: Option<[DVec2; 2]>) {
        (self.style.no_text_input, self.style.text_area) = (!enabled, area.or(self.style.text_area));
        self.native.iter().for_each(|native| native.set_text_input(&self.style, self.size()));
    }

    pub fn change_pointer(&mut self, change: impl FnOnce(&mut Pointer)) {
        let before = self.style.pointer.clone();
        change(&mut self.style.pointer);
        // Games set the cursor every frame, and each change is a round trip to the system.
        if self.style.pointer != before {
            self.native.iter().for_each(|native| native.set_pointer(&self.style.pointer));
        }
        if before.relative && !self.style.pointer.relative {
            let size = self.size();
            self.native.iter_mut().for_each(|native| native.bring_back_pointer(size));
        }
    }

    /// Moves the mouse as near to `position` as the window reaches, and returns where that is.
    pub fn move_mouse(&mut self, position: DVec2) -> DVec2 {
        let size = self.size();
        let position = position.floor().max(DVec2::ZERO).min(size.as_dvec2() - 1.0);
        self.native.iter_mut().for_each(|native| native.move_mouse(position, size));
        position
    }

    /// Pixels drawn for each point.
    pub fn native_dpi_scale(&self) -> f64 {
        self.native.as_ref().filter(|_| self.mode.high_dpi).map_or(1.0, Native::pixels_per_point)
    }

    /// Pixels drawn for each of the game's units.
    pub fn dpi_scale(&self) -> f64 {
        if self.mode.use_dpi_scale { self.native_dpi_scale() } else { 1.0 }
    }

    fn pixel_size(&self) -> UVec2 {
        (self.mode.size.as_dvec2() * self.native_dpi_scale()).round().as_uvec2()
    }

    /// The size in the game's units.
    pub fn size(&self) -> UVec2 {
        if self.mode.use_dpi_scale { self.mode.size } else { self.pixel_size() }
    }

    pub fn screen(&self) -> Option<ScreenMode> {
        self.open.then(|| ScreenMode {
            window: self.native.as_ref().map(Native::handle),
            size: self.size().into(),
            pixel_size: self.pixel_size().into(),
            surface_size: self.native.as_ref().map_or(self.pixel_size(), Native::surface_size).into(),
            vsync: self.mode.vsync,
            msaa: self.mode.msaa,
            stencil: self.mode.stencil,
            depth: self.mode.depth > 0,
        })
    }

    /// Whether [`Window::screen`] may have changed since the last call.
    pub fn take_screen_change(&mut self) -> bool {
        std::mem::take(&mut self.screen_changed)
    }

    /// Adds what has happened to the window. Each [`Input::Resized`] and [`Input::Visible`] must
    /// come back through [`Window::follow`].
    pub fn poll(&mut self, inputs: &mut Vec<Input>) {
        if !self.open {
            return;
        }
        let size = self.size();
        if let Some(native) = &mut self.native {
            let has_moved = native.poll(&self.style, size, inputs);
            // winit panics when it is asked about a window that is gone.
            if native.is_destroyed() {
                self.close();
                return inputs.push(Input::Quit);
            }
            self.minimized = native.is_minimized();
            if has_moved {
                self.measure();
            }
        }
        if self.announced_visible == self.minimized {
            let visible = !self.minimized;
            inputs.push(Input::Visible(visible));
            if self.native.is_none() {
                inputs.extend([Input::Focus(visible), Input::MouseFocus(visible)]);
            }
        }
        if self.announced_size != self.mode.size {
            inputs.push(Input::Resized(self.mode.size));
        }
    }

    /// Makes the window agree with an input, wherever that came from.
    pub fn follow(&mut self, input: &Input) {
        match *input {
            Input::Visible(visible) => (self.minimized, self.announced_visible) = (!visible, visible),
            Input::Resized(size) => {
                self.mode.size = size.clamp(UVec2::ONE, UVec2::splat(MAX_SIDE));
                (self.announced_size, self.screen_changed) = (self.mode.size, true);
            }
            _ => {}
        }
    }

    /// Has the game draw at this size, whatever the system has made of the window.
    pub fn assume_size(&mut self, size: UVec2) {
        let size = size.clamp(UVec2::ONE, UVec2::splat(MAX_SIDE));
        self.screen_changed |= std::mem::replace(&mut self.mode.size, size) != size;
    }

    /// Leaves the player to another window until `is_done`, without looking hung to the system.
    pub fn stand_by(&self, is_done: &mut dyn FnMut() -> bool) {
        self.lend_pointer(true);
        while !is_done() {
            self.idle();
            time::sleep(Duration::from_millis(20));
        }
        self.lend_pointer(false);
    }

    /// While it is lent to other windows, the pointer is visible and free, whatever the game has asked for.
    pub fn lend_pointer(&self, is_lent: bool) {
        let free = Pointer::default();
        self.native.iter().for_each(|native| native.set_pointer(if is_lent { &free } else { &self.style.pointer }));
    }

    /// Answers the system, for a game that is not looking at its events.
    pub fn idle(&self) {
        self.native.iter().for_each(Native::ignore_presses);
    }
}
