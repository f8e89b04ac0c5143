//! Plays a game with tools laid over it.

use std::process::ExitCode;
use std::rc::Rc;

use anyhow::Result;

use super::request::Request;
use super::session::{self, SharedSession};
use super::{in_game, play_outputs, trial};
use crate::api::{self, Opener};
use crate::app::{Game, Setup};
use crate::context;
use crate::host::program;
use crate::options::Options;
use crate::script::{Call, Chunk, Table};

const NATIVE_MODULES: &[(&str, Opener)] =
    &[("runtime.session.native", session::bindings::open), ("runtime.test.native", trial::bindings::open)];

const LUA_MODULES: &[(&str, Chunk)] = &[
    ("runtime.session", Chunk("session/init.lua")),
    ("runtime.session.drawing", Chunk("session/drawing.lua")),
    ("runtime.session.format_1", Chunk("session/format_1.lua")),
    ("runtime.session.recording", Chunk("session/recording.lua")),
    ("runtime.test", Chunk("session/test/init.lua")),
    ("runtime.test.arguments", Chunk("session/test/arguments.lua")),
    ("runtime.test.carry", Chunk("session/test/carry.lua")),
    ("runtime.test.chunks", Chunk("session/test/chunks.lua")),
    ("runtime.test.compare", Chunk("session/test/compare.lua")),
    ("runtime.test.failure", Chunk("session/test/failure.lua")),
    ("runtime.test.gamepad", Chunk("session/test/gamepad.lua")),
    ("runtime.test.input", Chunk("session/test/input.lua")),
    ("runtime.test.lifecycle", Chunk("session/test/lifecycle.lua")),
    ("runtime.test.load", Chunk("session/test/load.lua")),
    ("runtime.test.lookup", Chunk("session/test/lookup.lua")),
    ("runtime.test.runner", Chunk("session/test/runner.lua")),
    ("runtime.test.survey", Chunk("session/test/survey.lua")),
    ("runtime.test.threads", Chunk("session/test/threads.lua")),
    ("runtime.test.variables", Chunk("session/test/variables.lua")),
];

pub fn play(mut options: Options, request: Request) -> Result<ExitCode> {
    (options.is_deterministic, options.is_edited) = (request.deterministic, request.watch);
    let session = SharedSession::start(&mut options, &request)?;
    let (parts, attached) = (session.as_ref().map(SharedSession::parts).unwrap_or_default(), session.clone());
    let parts = request.test.iter().fold(parts, |parts, trial| trial.adapt(parts));
    let lasting = Rc::new(in_game::Lasting::default());
    let extension = move |call: &Call, host: Table| {
        context::keep(lasting.clone());
        attach(call, host, &request, attached.as_ref())
    };
    let code = Game::start(Setup { options, parts, extension: Some(Box::new(extension)) }).and_then(program::run);
    code.map(ExitCode::from).inspect_err(|_| session.iter().for_each(SharedSession::abandon))
}

/// The tools' bindings find what they need in the context of the game's main state.
fn attach(call: &Call, host: Table, request: &Request, session: Option<&SharedSession>) -> Result<()> {
    context::keep(Rc::new(request.clone()));
    request.test.iter().for_each(|trial| context::keep(Rc::new(trial.clone())));
    session.into_iter().try_for_each(|session| session.lock().begin_run())?;
    session.into_iter().for_each(|session| context::keep(Rc::new(session.clone())));
    let preload = api::preload(call)?;
    for (name, _) in NATIVE_MODULES {
        preload.function(name, |call| api::open_native(call, NATIVE_MODULES));
    }
    for (name, _) in LUA_MODULES {
        preload.function(name, |call| api::open_lua(call, LUA_MODULES));
    }
    host.function("prepareOutputs", |_| play_outputs::prepare());
    host.function("saveScreenshot", |_| play_outputs::save_screenshot());
    host.function("startTools", |call| call.returns(in_game::start(call)?));
    host.set("hasSession", session.is_some())
}
