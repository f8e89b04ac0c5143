//! `Thread`: a script that runs in a Lua state of its own.

use std::sync::Arc;

use anyhow::Result;

use super::{Threads, note, stop_if_outlived, threads};
use crate::api::data::{Held, Variant};
use crate::api::filesystem::{compile, file_data, files};
use crate::api::{self, event};
use crate::context::{Context, Id};
use crate::filesystem::FileData;
use crate::host::process;
use crate::script::{Call, Chunk, Class, Kind, Many, OBJECT, Object, SharedObject, State, Table};
use crate::services;
use crate::thread::{Activity, Phase, Worker};

/// As in LÖVE, a string is code and not a file name if it is this long or has several lines.
const LONGEST_FILE_NAME: usize = 1023;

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
    class.method("wait", |thread: &Thread, _| thread.worker.wait());
    class.method("isRunning", |thread: &Thread, _| Ok(thread.worker.is_running()));
    class.method("getError", |thread: &Thread, _| Ok(thread.worker.error()));
    Ok(())
}

fn start(call: &Call) -> Result<bool> {
    let thread: Arc<Thread> = call.get(1)?;
    let arguments =
        call.rest(2).map(|argument| argument.get().map(|Held(copy)| copy)).collect::<Result<Vec<Variant>>>()?;
    let (threads, run, script) = (services::shared::<Threads>()?, services::run(), thread.script.clone());
    let body = move |context| State::new(run.adopt(context))?.enter(|call| run_script(call, &script, arguments));
    let (run, object) = (services::run(), SharedObject::new(thread.clone()));
    let report = move |error: &str| run.adopt(Context::new(Id::unique())).enter(|| report(object, error));
    threads.start(&thread.worker, body, report)
}

fn run_script(call: &Call, script: &FileData, arguments: Vec<Variant>) -> Result<()> {
    api::install(call)?;
    let main = compile(call, &script.name, &script.buffer.read())?;
    match Chunk("boot/thread.lua").load(call)?.run((host(call)?, main, Many(arguments))) {
        Err(_) if call.is_abandoned() => Ok(()),
        Err(error) => files().map(|files| files.note_interruption()).and(Err(error)),
        Ok(()) => files().map(|files| files.note_rest()),
    }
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
