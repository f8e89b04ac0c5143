//! Winding the threads down when a game ends: soon if they have nothing to do, and not in the middle of a save.
//!
//! The main thread asks in rounds whether all are idle. One that is idle may yet get work from another, so they end together.

use std::cell::RefCell;
use std::collections::HashSet;
use std::time::Duration;

use super::{Channel, Threads};
use crate::context::Slot;
use crate::host::time::Instant;

/// How long threads may go on without writing anything. They may be working out a save, or be stuck.
const PATIENCE: Duration = Duration::from_secs(3);
/// How long they may go on at all.
const LIMIT: Duration = Duration::from_secs(20);
/// How long they get to unwind.
const UNWINDING: Duration = Duration::from_millis(250);
const ROUND: Duration = Duration::from_millis(5);
/// A thread that finds a channel empty this soon after some work is only asking whether to go on with it.
const PAUSE: Duration = Duration::from_millis(500);
const PAUSE_IN_FILE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub enum Phase {
    #[default]
    Playing,
    /// The game has ended, and threads finish their work.
    Finishing,
    /// All had nothing left to do, and must stop.
    Idle,
    /// They must stop, whatever they are doing.
    Cut,
    /// The time for their finalisers is over too.
    Over,
}

pub enum Activity<'a> {
    Received,
    /// It starts to write the file of this name anew.
    Began(&'a str),
    /// It has written part of a file.
    Wrote,
    /// What it has written is whole.
    Saved,
}

/// Why a channel has left a thread with nothing to do.
#[derive(Clone, Copy, PartialEq)]
pub enum Wait {
    /// It looks again later.
    Polling,
    /// It does nothing until a message comes.
    ForMessage,
    /// It does nothing until its message is read.
    ForReader,
}

#[derive(Default)]
pub(super) struct Census {
    round: u64,
    /// How many threads have been idle in this round.
    idle: usize,
    was_busy: bool,
    last_write: Option<Instant>,
}

struct Work {
    last: Instant,
    is_in_file: bool,
    /// The files begun since the game ended and the thread last got a message.
    begun: HashSet<String>,
    /// Whether it has begun one of those again, as an endless autosave does.
    is_repeating: bool,
    idle_in_round: u64,
}

/// Filled in a game's threads, and not in the main one.
static WORK: Slot<RefCell<Work>> = Slot::new();

pub(super) fn begin_work() {
    let (last, begun) = (Instant::now(), HashSet::new());
    WORK.fill(|| Work { last, is_in_file: false, begun, is_repeating: false, idle_in_round: 0 }.into());
}

/// Whether the caller is one of a game's threads, and not the main one.
pub fn is_worker() -> bool {
    WORK.if_filled(|_| ()).is_some()
}

impl<T: Clone + Send> Threads<T> {
    /// Notes what the calling thread does, and returns the phase.
    pub fn note(&self, activity: Activity) -> Phase {
        let (now, mut status) = (Instant::now(), self.status.lock());
        WORK.if_filled(|work| {
            let work = &mut *work.borrow_mut();
            work.last = now;
            if let Activity::Wrote | Activity::Saved = activity {
                work.is_in_file = matches!(activity, Activity::Wrote);
            }
            if status.phase != Phase::Finishing {
                return;
            }
            status.census.was_busy = true;
            match activity {
                Activity::Received => (work.begun, work.is_repeating) = (HashSet::new(), false),
                Activity::Began(name) => work.is_repeating |= !work.begun.insert(name.into()),
                Activity::Wrote | Activity::Saved if !work.is_repeating => status.census.last_write = Some(now),
                Activity::Wrote | Activity::Saved => {}
            }
        });
        status.phase
    }

    /// Notes that the calling thread has found nothing to do, and returns the phase.
    pub fn note_waiting(&self, wait: Wait) -> Phase {
        let mut status = self.status.lock();
        if status.phase == Phase::Finishing {
            WORK.if_filled(|work| {
                let mut work = work.borrow_mut();
                let is_idle = match wait {
                    Wait::Polling => work.last.elapsed() >= if work.is_in_file { PAUSE_IN_FILE } else { PAUSE },
                    Wait::ForMessage => true,
                    Wait::ForReader => !work.is_in_file,
                };
                if is_idle && work.idle_in_round != status.census.round {
                    work.idle_in_round = status.census.round;
                    status.census.idle += 1;
                }
            });
        }
        status.phase
    }

    /// Sleeps, but no longer than threads may run.
    pub fn sleep(&self, deadline: Option<Instant>) {
        let mut status = self.status.lock();
        self.phase_changed.wait_while(&mut status, deadline, |status| status.phase <= Phase::Finishing);
    }

    /// Waits until the threads, other than the calling one, have ended or are idle, or patience runs out. Returns which.
    pub fn let_finish(&self) -> Phase {
        let (started, own, mut calm_rounds) = (Instant::now(), usize::from(is_worker()), 0);
        let mut status = self.status.lock();
        if status.phase > Phase::Finishing {
            return status.phase;
        }
        status.phase = Phase::Finishing;
        // A message that is sent in one round is received in the next.
        while status.running > own && calm_rounds < 2 {
            let quiet_since = status.census.last_write.unwrap_or(started);
            if started.elapsed() >= LIMIT || quiet_since.elapsed() >= PATIENCE {
                return Phase::Cut;
            }
            let is_calm = status.census.idle + own >= status.running && !status.census.was_busy;
            if is_calm || status.census.was_busy || status.census.round == 0 {
                calm_rounds = if is_calm { calm_rounds + 1 } else { 0 };
                status.census = Census { round: status.census.round + 1, idle: 0, was_busy: false, ..status.census };
            }
            drop(status);
            self.for_each_channel(Channel::wake);
            status = self.status.lock();
            if status.running > own && calm_rounds < 2 {
                self.thread_ended.wait(&mut status, Some(Instant::now() + ROUND));
            }
        }
        Phase::Idle
    }

    /// Lets the threads finish, and then stops them. One that is stuck is left behind.
    pub fn stop(&self) {
        let phase = self.let_finish();
        self.status.lock().phase = phase;
        self.phase_changed.notify_all();
        self.for_each_channel(Channel::wake);
        let mut status = self.status.lock();
        self.thread_ended.wait_while(&mut status, Some(Instant::now() + UNWINDING), |status| status.running > 0);
        status.phase = Phase::Over;
        drop(status);
        // A channel that holds itself would otherwise outlive a restart.
        self.for_each_channel(Channel::discard_all);
    }
}
