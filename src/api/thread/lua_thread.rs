//! `Thread`: a script that runs in a Lua state of its own.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::pauses::{self, Waiting};
use super::{Threads, note, stop_if_outlived, threads};
use crate::api::data::{Held, Variant};
use crate::api::filesystem::{compile, file_data, files};
use crate::api::{self, event};
use crate::context::{Context, Id};
use crate::filesystem::FileData;
use crate::host::process;
use crate::script::{self, Call, Chunk, Class, Kind, Many, OBJECT, Object, SharedObject, State, Step, Table, Value};
use crate::services;
use crate::thread::{Activity, Phase, Worker};

/// As in LÖVE, a string is code and not a file name if it is this long or has several lines.
const LONGEST_FILE_NAME: usize = 1023;

/// How long a thread runs at a time, where threads take turns.
const TURN: Duration = Duration::from_millis(1);

pub static THREAD: Class = Class { name: "Thread", parent: Some(&OBJECT), methods };

pub struct Thread {
    script: Arc<FileData>,
    worker: Arc<Worker>,
}

impl Object for Thread {
    fn base_class() -> &'static Class {
        &THREAD
    }

    fn native_size(&self) -> usize {
        self.script.buffer.len()
    }
}

pub fn new_thread(call: &Call) -> Result<Arc<Thread>> {
    let text = if call.arg(1).kind() == Kind::String { call.get::<&[u8]>(1)? } else { &[] };
    let is_code = text.len() > LONGEST_FILE_NAME || text.contains(&b'\n');
    let script = if is_code { FileData::shared("string", text.to_vec()) } else { file_data(call.arg(1))? };
    Ok(Arc::new(Thread { worker: Arc::new(Worker::new(&script.name)), script }))
}

fn methods(class: &Table) -> Result<()> {
    class.function("start", start);
    class.method("wait", wait);
    class.method("isRunning", |thread: &Thread, call| {
        let is_running = thread.worker.is_running();
        is_running.then(|| pauses::note_poll(call));
        Ok(is_running)
    });
    class.method("getError", |thread: &Thread, _| Ok(thread.worker.error()));
    Ok(())
}

fn start(call: &Call) -> Result<bool> {
    let thread: Arc<Thread> = call.get(1)?;
    let arguments =
        call.rest(2).map(|argument| argument.get().map(|Held(copy)| copy)).collect::<Result<Vec<Variant>>>()?;
    let (threads, run, script) = (services::shared::<Threads>()?, services::run(), thread.script.clone());
    let load = move |context| {
        let mut state = State::new(run.adopt(context))?;
        state.enter(|call| load_script(call, &script, arguments))?;
        Ok(move || take_turn(&mut state))
    };
    let (run, object) = (services::run(), SharedObject::new(thread.clone()));
    let report = move |error: &str| run.adopt(Context::new(Id::unique())).enter(|| report(object.clone(), error));
    threads.start(&thread.worker, script::states_take_turns(), load, report)
}

fn wait(thread: &Thread, call: &Call) -> Result<()> {
    let (waiting, pauses) = (Waiting::begin_or_resume(f64::INFINITY), pauses::should_pause(call));
    if !thread.worker.wait(pauses)? {
        ensure!(pauses, "Thread:wait would wait for ever, since {}.", pauses::DEADLOCK);
        stop_if_outlived(call)?;
        waiting.pause(call);
    }
    Ok(())
}

fn load_script(call: &Call, script: &FileData, arguments: Vec<Variant>) -> Result<()> {
    api::install(call)?;
    let main = compile(call, &script.name, &script.buffer.read())?;
    let body = Chunk("boot/thread.lua").load(call)?.call((host(call)?, main, Many(arguments)))?;
    call.set_main_body(body, script::Nil)
}

/// Returns whether the script needs another turn.
fn take_turn(state: &mut State) -> Result<bool> {
    let outcome = match state.resume(TURN, |result: Result<Value>| result.map(drop)) {
        Step::Paused | Step::Yielded => return Ok(true),
        Step::Ended(outcome) => outcome,
    };
    state.enter(|call| match outcome {
        Err(_) if call.is_abandoned() => Ok(false),
        Err(error) => files().map(|files| files.note_interruption()).and(Err(error)),
        Ok(()) => files().map(|files| files.note_rest()).and(Ok(false)),
    })
}

/// What `lua/boot/thread.lua` needs.
fn host(call: &Call) -> Result<Table<'_>> {
    let host = call.new_table()?;
    host.function("check", super::check_may_write);
    host.function("began", |call| note(call, Activity::Began(&String::from_utf8_lossy(call.get(1)?))));
    host.function("wrote", |call| note(call, Activity::Saved));
    host.function("exit", exit);
    Ok(host)
}

/// `os.exit`, with the main thread still running.
fn exit(call: &Call) -> Result<()> {
    let code = if call.arg(1).kind() == Kind::Boolean { (!call.arg(1).is_truthy()).into() } else { call.opt(1, 0)? };
    stop_if_outlived(call)?;
    threads()?.let_finish();
    files()?.finish(services::run().main_thread);
    services::run().parts.events.iter().for_each(|events| events.close());
    process::flush_c_streams();
    process::exit_at_once(code)
}

/// Tells `love.threaderror`, or stderr when no event can reach it.
fn report(thread: SharedObject, error: &str) {
    let is_playing = threads().is_ok_and(|threads| threads.phase() == Phase::Playing);
    if !is_playing || event::push("threaderror", [thread.into(), error.into()]).is_err() {
        eprintln!("Thread error: {error}");
    }
}
