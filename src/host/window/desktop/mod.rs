//! The operating system's windows, through winit.

mod awake;
mod cursor;
mod echoes;
mod events;
mod grab;
mod handle;
mod icon;
mod keys;
#[cfg(target_os = "macos")]
mod macos;
mod native;
#[cfg(target_os = "linux")]
pub(super) mod wayland;
#[cfg(target_os = "linux")]
pub(super) mod x11;
#[cfg(target_os = "linux")]
pub(super) mod x11_pixels;

use std::any::Any;
use std::cell::{OnceCell, RefCell};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use glam::{DVec2, IVec2, UVec2};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalPosition, LogicalSize, PhysicalPosition, PhysicalSize, Position, Size};
use winit::error::EventLoopError;
use winit::event::{DeviceEvent, DeviceId, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::monitor::MonitorHandle;
use winit::platform::pump_events::{EventLoopExtPumpEvents, PumpStatus};
use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};
use winit::window::WindowId;

pub use native::Native;
pub use winit::window::CustomCursor as NativeCursor;

use super::Display;
use crate::host::thread::catch_panic;

const NO_DISPLAY: &str = "Could not reach a display.
To run without one, use: runtime --headless --frames 60 --screenshot shot.png GAME
For a window, run from a desktop session. On Debian and Ubuntu that needs the packages
libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1
The cause";

/// How long the event loop gets to come round to a task.
const TIME_FOR_A_TASK: Duration = Duration::from_secs(5);

enum SystemEvent {
    Window(WindowId, WindowEvent),
    /// Motion of the mouse itself, which goes on where the pointer has to stop.
    MouseMotion(DVec2),
    /// A button as the device numbers it.
    MouseButton {
        number: u32,
        down: bool,
    },
    /// The connection to the display has ended, or the window is gone.
    Lost,
}

struct Connection {
    event_loop: RefCell<EventLoop<()>>,
    events: RefCell<Vec<SystemEvent>>,
    /// Whether sizes follow the display's scale, as LÖVE's do on macOS and Wayland only.
    is_scaled: bool,
    is_x11: bool,
}

/// The connection to the display. winit allows a process only one, so it outlives restarts.
#[derive(Clone, Copy)]
pub struct Desktop(&'static Connection);

impl Desktop {
    pub fn connect() -> Result<Self> {
        thread_local!(static DESKTOP: OnceCell<Result<Desktop, String>> = const { OnceCell::new() });
        let connect = || {
            // winit starts its messages with the place in its own source.
            let cause = |error: String| error.rsplit(": ").next().unwrap_or_default().to_owned();
            // It panics where it finds no keyboard library.
            let event_loop = std::panic::catch_unwind(new_event_loop).map_err(|_| "a library is missing")?;
            let event_loop = event_loop.map_err(|error| cause(error.to_string()))?;
            let system = event_loop.display_handle().map(|handle| handle.as_raw());
            let is_scaled = matches!(system, Ok(RawDisplayHandle::AppKit(_) | RawDisplayHandle::Wayland(_)));
            let is_x11 = matches!(system, Ok(RawDisplayHandle::Xlib(_)));
            let connection =
                Connection { event_loop: event_loop.into(), events: RefCell::default(), is_scaled, is_x11 };
            Ok(Self(Box::leak(Box::new(connection))))
        };
        DESKTOP.with(|desktop| desktop.get_or_init(connect).clone()).map_err(|cause| anyhow!(cause).context(NO_DISPLAY))
    }

    pub fn displays(self) -> Result<Vec<Display>> {
        self.with_active_loop(|active| self.describe(active.available_monitors(), active.primary_monitor()))
    }

    /// The sizes of a display's video modes, as far as the system tells them.
    pub fn video_sizes(self, display: usize) -> Result<Vec<UVec2>> {
        let monitors =
            self.with_active_loop(|active| in_order(active.available_monitors(), active.primary_monitor()))?;
        let Some(monitor) = monitors.get(display) else { return Ok(Vec::new()) };
        // macOS lists the modes that have one pixel to a point, whatever its present scale.
        let scale = if cfg!(target_os = "macos") { 1.0 } else { self.pixels_per_point(monitor.scale_factor()) };
        // winit panics at a mode with no refresh rate on Windows, and at an unknown kind of pixel on macOS.
        Ok(catch_panic(|| monitor.video_modes().map(|mode| points(mode.size(), scale)).collect()).unwrap_or_default())
    }

    fn describe(self, monitors: impl Iterator<Item = MonitorHandle>, primary: Option<MonitorHandle>) -> Vec<Display> {
        let describe = |monitor: MonitorHandle| {
            let scale = self.pixels_per_point(monitor.scale_factor());
            let (size, corner) = (points(monitor.size(), scale), monitor.position());
            Display {
                name: monitor.name().unwrap_or_default(),
                corner: (DVec2::new(corner.x.into(), corner.y.into()) / scale).round().as_ivec2(),
                size,
                refresh_rate: monitor.refresh_rate_millihertz().map_or(0, |rate| rate.saturating_add(500) / 1000),
            }
        };
        in_order(monitors, primary).into_iter().map(describe).collect()
    }

    fn pixels_per_point(self, scale_factor: f64) -> f64 {
        if self.0.is_scaled { scale_factor } else { 1.0 }
    }

    fn size(self, UVec2 { x, y }: UVec2) -> Size {
        if self.0.is_scaled { LogicalSize::new(x, y).into() } else { PhysicalSize::new(x, y).into() }
    }

    /// The place on the whole desktop of a `position` on `display`.
    fn position(self, position: IVec2, display: &Display) -> Position {
        // X11 has 16 bits for a coordinate.
        let IVec2 { x, y } =
            position.saturating_add(display.corner).map(|at| at.clamp(i16::MIN.into(), i16::MAX.into()));
        if self.0.is_scaled { LogicalPosition::new(x, y).into() } else { PhysicalPosition::new(x, y).into() }
    }

    /// Runs `body` inside the event loop, the only place where winit makes windows and cursors.
    fn with_active_loop<R>(self, body: impl FnOnce(&ActiveEventLoop) -> R) -> Result<R> {
        let (mut body, mut result, mut first_miss) = (Some(body), None, None);
        // On macOS the first turn only launches the application, and any turn ends early if a window needs drawing.
        while result.is_none() {
            let mut task = |active: &ActiveEventLoop| result = result.take().or_else(|| Some(body.take()?(active)));
            let lasts = self.run(Duration::ZERO, None, &mut task);
            if !lasts || first_miss.get_or_insert_with(Instant::now).elapsed() > TIME_FOR_A_TASK {
                break;
            }
        }
        result.context("The connection to the display has ended")
    }

    /// Collects events, after waiting up to `timeout` for the first. `size` is the window's.
    fn pump(self, timeout: Duration, size: PhysicalSize<u32>) {
        self.run(timeout, Some(size).filter(|_| !self.0.is_scaled), &mut |_| {});
    }

    /// Returns whether the connection lasts.
    fn run(
        self,
        timeout: Duration,
        kept_size: Option<PhysicalSize<u32>>,
        task: &mut dyn FnMut(&ActiveEventLoop),
    ) -> bool {
        let events = &mut self.0.events.borrow_mut();
        let pump = || {
            self.0.event_loop.borrow_mut().pump_app_events(Some(timeout), &mut Collector { events, kept_size, task })
        };
        match catch_unwind(AssertUnwindSafe(pump)) {
            Ok(PumpStatus::Continue) => return true,
            Err(panic) if !tells_of_lost_window(&*panic) => resume_unwind(panic),
            Ok(PumpStatus::Exit(_)) | Err(_) => events.push(SystemEvent::Lost),
        }
        false
    }
}

/// A driver that draws to a window which has just been destroyed causes an X error. winit takes that for the failure of
/// its own next request, and panics. The game must still get to quit.
fn tells_of_lost_window(panic: &dyn Any) -> bool {
    panic
        .downcast_ref::<String>()
        .is_some_and(|text| ["BadDrawable", "BadWindow"].iter().any(|name| text.contains(name)))
}

fn new_event_loop() -> Result<EventLoop<()>, EventLoopError> {
    let mut builder = EventLoop::builder();
    // The Quit of winit's own menu ends the process without asking the game.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    // Windows then scales the window as it does LÖVE's, which would otherwise be small on a dense display.
    #[cfg(windows)]
    winit::platform::windows::EventLoopBuilderExtWindows::with_dpi_aware(&mut builder, false);
    builder.build()
}

/// The monitors in the order that games number them.
fn in_order(monitors: impl Iterator<Item = MonitorHandle>, primary: Option<MonitorHandle>) -> Vec<MonitorHandle> {
    let mut monitors: Vec<_> = monitors.collect();
    monitors.sort_by_key(|monitor| Some(monitor) != primary.as_ref());
    monitors
}

fn points(size: PhysicalSize<u32>, pixels_per_point: f64) -> UVec2 {
    (UVec2::new(size.width, size.height).as_dvec2() / pixels_per_point).round().as_uvec2()
}

struct Collector<'a> {
    events: &'a mut Vec<SystemEvent>,
    /// The size that the window keeps when it moves to a display with another scale.
    kept_size: Option<PhysicalSize<u32>>,
    task: &'a mut dyn FnMut(&ActiveEventLoop),
}

impl ApplicationHandler for Collector<'_> {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn about_to_wait(&mut self, active: &ActiveEventLoop) {
        (self.task)(active);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, window: WindowId, mut event: WindowEvent) {
        if let (WindowEvent::ScaleFactorChanged { inner_size_writer, .. }, Some(size)) = (&mut event, self.kept_size) {
            // Fails only once the event is over.
            let _ = inner_size_writer.request_inner_size(size);
        }
        self.events.push(SystemEvent::Window(window, event));
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        self.events.push(match event {
            DeviceEvent::MouseMotion { delta } => SystemEvent::MouseMotion(delta.into()),
            DeviceEvent::Button { button, state } => {
                SystemEvent::MouseButton { number: button, down: state.is_pressed() }
            }
            _ => return,
        });
    }
}
