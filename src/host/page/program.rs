//! The loop of a page. `web/host/loop.js` calls in at each refresh that the game waits for, and whenever it is asked to.

use std::cell::RefCell;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::tell;
use crate::host::program::{Program, Rest, take_rest};
use crate::host::{crash, process, turns};

/// How long the game's threads run before the page has control again. A frame can be this much late.
const THREADS_TIME: Duration = Duration::from_millis(2);
/// How long a game that asks for no rest runs before that.
const GAME_TIME: Duration = Duration::from_millis(15);

struct Running {
    step: Box<dyn FnMut() -> Result<Option<u8>>>,
    rest: Option<Rest>,
}

thread_local!(static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) });

/// Returns at once. The page gets the exit code later.
pub fn run(program: impl Program + 'static) -> Result<u8> {
    let mut program = Some(program);
    let step = move || {
        let outcome = program.as_mut().map_or(Ok(None), Program::step);
        program.take_if(|_| !matches!(outcome, Ok(None))).into_iter().for_each(Program::finish);
        outcome
    };
    RUNNING.set(Some(Running { step: Box::new(step), rest: None }));
    Ok(0)
}

/// Returns the milliseconds until the next call that is due without a refresh, which may be infinite. `is_urgent` cuts
/// a sleep short, for a page that is closing.
#[unsafe(no_mangle)]
extern "C-unwind" fn advance_game(is_refresh: bool, is_urgent: bool) -> f64 {
    let Some(mut running) = RUNNING.take() else { return f64::INFINITY };
    running.rest.take_if(|_| is_urgent);
    let code = match crash::catch_fatal_panic(|| running.advance(is_refresh)) {
        Some(Ok(Progress::Due(due))) => {
            RUNNING.set(Some(running));
            let wait = |due: Instant| due.saturating_duration_since(Instant::now()).as_secs_f64() * 1000.0;
            return due.map_or(f64::INFINITY, wait);
        }
        Some(Ok(Progress::Ended(code))) => code,
        Some(Err(error)) => {
            crash::note_fatal(&format!("{error:#}"));
            1
        }
        None => 1,
    };
    process::flush_c_streams();
    tell("noteEnd", [code]);
    f64::INFINITY
}

enum Progress {
    Due(Option<Instant>),
    Ended(u8),
}

impl Running {
    fn advance(&mut self, is_refresh: bool) -> Result<Progress> {
        // Threads wait until the browser has the new picture.
        let threads_due = if is_refresh { None } else { run_threads() };
        let start = Instant::now();
        self.rest.take_if(|rest| if let Rest::Until(end) = *rest { end <= start } else { is_refresh });
        let has_turn = self.rest.is_none();
        while self.rest.is_none() && start.elapsed() < GAME_TIME {
            if let Some(code) = (self.step)()? {
                return Ok(Progress::Ended(code));
            }
            self.rest = take_rest();
            if self.rest == Some(Rest::Refresh) {
                super::request_refresh();
            }
        }
        let threads_due = if has_turn && turns::are_any() { Some(start) } else { threads_due };
        let game_due = match self.rest {
            Some(Rest::Refresh) => None,
            Some(Rest::Until(end)) => Some(end),
            None => Some(start),
        };
        Ok(Progress::Due(turns::earlier(threads_due, game_due)))
    }
}

/// Returns when they need their next turn.
fn run_threads() -> Option<Instant> {
    let limit = Instant::now() + THREADS_TIME;
    loop {
        let (due, now) = (turns::round(Some(limit)), Instant::now());
        if now >= limit || due.is_none_or(|due| due > now) {
            return due;
        }
    }
}
