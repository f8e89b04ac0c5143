//! The console of `--watch`: its keys, its prompt and its panel. `lua/tools/console` runs what is typed.

mod editor;
mod history;
mod keys;
mod notice;
mod panel;
mod prompt;
mod scrollback;

use std::time::Duration;

use anyhow::Result;

use super::clip;
use super::in_game::Lasting;
use crate::api::event::{self, with_devices};
use crate::api::graphics::overlay::{self, Cover};
use crate::api::graphics::with_graphics;
use crate::api::window::with_window;
use crate::api::{filesystem, system};
use crate::host::input::Input;
use crate::host::time::Instant;
use crate::script::{Call, Function, Table};
use history::History;
use keys::{CLIP_KEY, CONSOLE_KEY, Keys};
pub use notice::Notice;
use prompt::{Prompt, Task};
use scrollback::Tone;

/// A game that has shown no picture for this long is waiting for an event, so the console shows itself.
const IDLE: Duration = Duration::from_millis(100);
const REDRAW_INTERVAL: Duration = Duration::from_millis(30);

#[derive(Default)]
pub struct Console {
    has_started: bool,
    keys: Keys,
    prompt: Prompt,
    notice: Notice,
    /// Whether the window was last given the panel or a notice, and when.
    was_shown: bool,
    last_picture: Option<Instant>,
    is_redrawing: bool,
}

/// `body` must not run Lua code, which may print.
fn with_console<R>(body: impl FnOnce(&mut Console) -> R) -> R {
    body(&mut Lasting::current().console.borrow_mut())
}

fn with_prompt<R>(body: impl FnOnce(&mut Prompt) -> R) -> Result<R> {
    Ok(with_console(|console| body(&mut console.prompt)))
}

pub fn start(native: Table) -> Result<()> {
    let files = filesystem::files()?;
    with_console(|console| {
        if !std::mem::replace(&mut console.has_started, true) {
            let ([console_key, clip_key], seconds) =
                ([CONSOLE_KEY, CLIP_KEY].map(str::to_uppercase), clip::RECENT_SECONDS);
            eprintln!("{console_key} opens a Lua console, and {clip_key} saves the last {seconds} seconds as a GIF.");
            console.prompt.history = History::of_game(files.source());
        }
        console.keys.forget_window();
    });
    event::intercept(intercept);
    overlay::set_cover(Cover {
        is_shown: || with_console(Console::note_picture),
        draw: |pen| with_console(|console| console.draw(pen)),
    });
    let own = native.value().call().new_table()?;
    own.set("mainScript", filesystem::main_script())?;
    own.function("nextTask", |_| {
        Ok(match with_prompt(|prompt| prompt.work(|| system::clipboard_text().unwrap_or_default()))? {
            Some(Task::Run(code)) => (Some("run"), Some(code)),
            Some(Task::Complete(before)) => (Some("complete"), Some(before)),
            None => (None, None),
        })
    });
    own.function("accept", |_| with_prompt(Prompt::accept));
    own.function("insert", |call| {
        let text: String = call.get(1)?;
        with_prompt(|prompt| prompt.editor.insert(&text))
    });
    own.function("write", |call| {
        let (tone, text): (Tone, &[u8]) = (call.get(1)?, call.get(2)?);
        with_prompt(|prompt| prompt.scrollback.write(tone, text))
    });
    own.function("showNotice", |call| call.get(1).map(|text| with_console(|console| console.notice.show(text))));
    own.function("keepingTargets", keeping_targets);
    own.function("redrawIfIdle", |_| {
        redraw_if_idle();
        Ok(())
    });
    native.set("console", own.value())
}

fn intercept(inputs: &mut Vec<Input>) -> Result<()> {
    // Nobody can type at a prompt that cannot be seen.
    if !with_graphics(|graphics| graphics.screen.mode().is_some()).unwrap_or(false) {
        with_console(|console| console.keys.forget_window());
        return Ok(());
    }
    let (held, wants_text) =
        with_devices(|devices| (devices.keyboard.held().collect::<Vec<_>>(), devices.keyboard.text_input))?;
    with_console(|Console { keys, prompt, notice, .. }| {
        if keys.sort(inputs, held, &mut prompt.strokes) {
            clip::save_recent(notice);
        }
        keys.text_input_change(wants_text)
            .map_or(Ok(()), |is_on| with_window(|window| window.set_text_input(is_on, None)))
    })
}

/// Calls a function, and takes back a `setCanvas` or `push` that it leaves open, which would fail the next frame.
fn keeping_targets(call: &Call) -> Result<()> {
    let before = with_graphics(|graphics| (graphics.state.stack_depth(), graphics.state.settings().targets.clone()));
    let outcome = call.get::<Function>(1)?.run(());
    let Ok((depth, targets)) = before else { return outcome };
    with_graphics(|graphics| {
        while graphics.state.stack_depth() > depth && graphics.pop().is_ok() {}
        graphics.set_targets(targets)
    })??;
    outcome
}

fn redraw_if_idle() {
    let is_due = with_console(|console| {
        let wait = if console.is_redrawing { REDRAW_INTERVAL } else { IDLE };
        (console.was_shown || console.is_shown()) && console.last_picture.is_none_or(|last| last.elapsed() >= wait)
    });
    // The game's own next picture meets any failure again.
    if is_due && overlay::present().is_ok() {
        with_console(|console| console.is_redrawing = true);
    }
}

impl Console {
    fn is_shown(&self) -> bool {
        self.keys.is_open() || self.notice.text().is_some()
    }

    /// Returns whether there is anything to draw over it.
    fn note_picture(&mut self) -> bool {
        (self.was_shown, self.last_picture, self.is_redrawing) = (self.is_shown(), Some(Instant::now()), false);
        self.was_shown
    }

    fn draw(&mut self, pen: &mut overlay::Pen) -> Result<()> {
        let top = if self.keys.is_open() { panel::draw(pen, &mut self.prompt)? } else { 0.0 };
        self.notice.text().map_or(Ok(()), |text| panel::draw_notice(pen, &text, top))
    }
}
