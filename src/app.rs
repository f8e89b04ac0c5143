//! Plays a game: one Lua state and one set of services for each run, until it quits for good.

use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};

use anyhow::Result;

use crate::api::{self, choice};
use crate::cli::Options;
use crate::compat::History;
use crate::host::message_box;
use crate::host::signals;
use crate::script::{Bytes, Call, Function, Kind, State, Table, Value};
use crate::services::{self, Run};
use crate::tools::{play_outputs, session};

enum Ending {
    Exit(u8),
    Restart,
    OtherApi(choice::Restart),
}

pub fn play(options: &Options) -> Result<ExitCode> {
    let mut options = options.clone();
    session::start(&mut options)?;
    play_until_exit(options).inspect_err(|_| session::abandon())
}

fn play_until_exit(mut options: Options) -> Result<ExitCode> {
    loop {
        let run = Run::new(options.clone());
        let mut state = State::new(run.main_context())?;
        let ending = state.enter(boot).and_then(|()| {
            loop {
                if let Some(ending) = state.resume(conclude) {
                    break ending;
                }
            }
        });
        state.enter(|_| run.stop());
        drop(state);
        match ending? {
            Ending::Exit(code) => return Ok(code.into()),
            // An edit may have changed which API the game needs.
            Ending::Restart if options.watch => options.api_history = History::default(),
            Ending::Restart => options.api_history.news = None,
            Ending::OtherApi(restart) => {
                restart.journal.undo();
                options.api_history = restart.history;
            }
        }
        drop(run);
        signals::repeat_unanswered();
        crate::memory::release_freed();
    }
}

fn boot(call: &Call) -> Result<()> {
    api::install(call)?;
    let require: Function = call.globals()?.get("require")?;
    call.set_main_body(require.call("love.boot")?, host(call)?)
}

fn conclude(result: Result<Value>) -> Result<Ending> {
    if let Some(restart) = choice::take_restart() {
        api::filesystem::files()?.note_interruption();
        return Ok(Ending::OtherApi(restart));
    }
    let result = result?;
    Ok(match result.kind() {
        Kind::String if result.get::<&[u8]>()? == b"restart" => Ending::Restart,
        // Only the low byte of an exit code reaches the parent process.
        Kind::Number => Ending::Exit(result.get::<i32>()? as u8),
        _ => Ending::Exit(0),
    })
}

/// What `lua/boot` needs from the executable and games must not see.
fn host(call: &Call) -> Result<Table<'_>> {
    let options = &services::run().options;
    let host = call.new_table()?;
    let arguments = options.game_and_arguments.iter().map(|argument| Bytes(argument.as_encoded_bytes()));
    host.set("arguments", arguments.collect::<Vec<_>>())?;
    host.set("program", std::env::args_os().next().map(|name| Bytes(name.into_encoded_bytes())))?;
    host.set("isPacked", options.is_packed)?;
    host.set("unattended", options.is_unattended())?;
    host.set("isMessageBox", message_box::is_this_process())?;
    host.set("hasSession", session::is_active())?;
    host.set("frameLimit", options.frames.map(u64::from))?;
    host.function("countFrame", |_| {
        // The count goes on across restarts.
        static FRAMES: AtomicU64 = AtomicU64::new(0);
        Ok(FRAMES.fetch_add(1, Ordering::Relaxed) + 1)
    });
    host.function("saveScreenshot", |_| play_outputs::save_screenshot());
    host.function("chooseDefaultIdentity", |call| api::filesystem::choose_default_identity(call.get(1)?));
    host.function("confirmIdentity", |call| api::filesystem::confirm_identity(call.arg(1).is_truthy()));
    host.function("stopServices", |_| {
        services::run().stop();
        Ok(())
    });
    host.function("isDeviceLost", |_| Ok(api::graphics::is_device_lost()));
    host.function("locateGame", |call| api::filesystem::locate_game(call.get(1)?));
    host.function("prepareOutputs", |_| play_outputs::prepare());
    host.function("startTools", |call| call.returns(crate::tools::in_game::start(call)?));
    Ok(host)
}
