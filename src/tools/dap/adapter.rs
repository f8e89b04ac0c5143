//! Answers the editor, and passes on to the game what only that can answer.

use std::collections::BTreeMap;
use std::io;
use std::process::Command;
use std::sync::mpsc::{self, SyncSender};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::breakpoints::Breakpoints;
use super::game::{Game, STREAMS};
use super::launch::Launcher;
use super::wire;
use crate::host::thread;
use crate::tools::debugger::Heard;

/// After this long without news, an unfinished line of output is shown.
const LULL: Duration = Duration::from_millis(30);
/// A game that prints faster than the editor reads has to wait.
const BACKLOG: usize = 64;
const ERROR_FILTER: &str = "uncaught";

const FOR_THE_GAME: &[&str] = &[
    "continue",
    "evaluate",
    "exceptionInfo",
    "next",
    "pause",
    "scopes",
    "setVariable",
    "source",
    "stackTrace",
    "stepIn",
    "stepOut",
    "terminate",
    "variables",
];

pub enum Arrival {
    /// `None` once the editor has gone.
    Request(Result<Option<Value>>),
    /// From one of the game's [`STREAMS`].
    Output(usize, Vec<u8>),
}

struct Adapter {
    launcher: Launcher,
    arrivals: SyncSender<Arrival>,
    last_seq: u64,
    /// The numbers of the editor's first line and first column.
    first: [u64; 2],
    breakpoints: Breakpoints,
    stops_on_error: bool,
    /// The arguments of `launch`.
    launch: Value,
    /// The game starts once it is launched and the editor has set its breakpoints.
    waiting: Option<Command>,
    is_configured: bool,
    game: Option<Game>,
    /// The requests that the game has not answered yet, by their numbers.
    unanswered: BTreeMap<i64, Value>,
}

pub fn serve(launcher: Launcher) -> Result<()> {
    let (arrivals, arrived) = mpsc::sync_channel(BACKLOG);
    let requests = arrivals.clone();
    thread::spawn("editor", move || {
        let mut input = io::stdin().lock();
        while requests.send(Arrival::Request(wire::read(&mut input))).is_ok() {}
    })?;
    let mut adapter = Adapter {
        launcher,
        arrivals,
        last_seq: 0,
        first: [1, 1],
        breakpoints: Breakpoints::default(),
        stops_on_error: true,
        launch: Value::Null,
        waiting: None,
        is_configured: false,
        game: None,
        unanswered: BTreeMap::new(),
    };
    loop {
        match arrived.recv_timeout(LULL) {
            Ok(Arrival::Request(request)) => match request? {
                Some(request) if request["command"] == "disconnect" => return adapter.disconnect(&request),
                Some(request) => adapter.take(request)?,
                None => return Ok(()),
            },
            Ok(Arrival::Output(stream, bytes)) => {
                let heard = adapter.game.as_mut().map(|game| game.hear(stream, &bytes));
                heard.into_iter().flatten().try_for_each(|heard| adapter.pass_on(stream, heard))?;
            }
            Err(_) => adapter.show_unfinished_lines()?,
        }
        if let Some(status) = adapter.game.as_mut().and_then(Game::status) {
            adapter.show_unfinished_lines()?;
            if status.code().is_none() {
                adapter.pass_on(1, Heard::Text(format!("The game crashed ({status})\n")))?;
            }
            adapter.event("exited", json!({ "exitCode": status.code().unwrap_or(1) }))?;
            adapter.end()?;
        }
    }
}

impl Adapter {
    fn send(&mut self, mut message: Value) -> Result<()> {
        self.last_seq += 1;
        message["seq"] = self.last_seq.into();
        wire::write(&mut io::stdout().lock(), &message).context("Cannot write to the editor")
    }

    fn event(&mut self, name: &str, body: Value) -> Result<()> {
        self.send(json!({ "type": "event", "event": name, "body": body }))
    }

    fn respond(&mut self, request: &Value, result: Result<Value, String>) -> Result<()> {
        let mut response = json!({
            "type": "response", "request_seq": request["seq"], "command": request["command"], "success": result.is_ok(),
        });
        match result {
            Ok(body) => response["body"] = if body.is_object() { body } else { json!({}) },
            Err(message) => (response["message"], response["body"]) = (message.into(), json!({})),
        }
        self.send(response)
    }

    fn take(&mut self, request: Value) -> Result<()> {
        // The adapter makes no requests, so there is nothing else to expect.
        let (Some(seq), Some(command)) = (request["seq"].as_i64(), request["command"].as_str()) else { return Ok(()) };
        if FOR_THE_GAME.contains(&command) && self.game.as_mut().is_some_and(|game| game.send(&request)) {
            self.unanswered.insert(seq, request);
            return Ok(());
        }
        let result = self.answer(command, &request["arguments"]).map_err(|error| format!("{error:#}"));
        let is_done = result.is_ok();
        self.respond(&request, result)?;
        match command {
            "initialize" if is_done => self.event("initialized", json!({})),
            "terminate" => self.end(),
            _ => Ok(()),
        }
    }

    fn answer(&mut self, command: &str, arguments: &Value) -> Result<Value> {
        let mut body = Value::Null;
        match command {
            "initialize" => {
                ensure!(arguments["pathFormat"] != "uri", "The debugger takes paths, not URIs");
                self.first = ["linesStartAt1", "columnsStartAt1"].map(|name| u64::from(arguments[name] != false));
                return Ok(capabilities());
            }
            "threads" => return Ok(json!({ "threads": [{ "id": 1, "name": "Game" }] })),
            "terminate" => return Ok(body),
            "launch" => {
                ensure!(self.launch.is_null(), "A game has been launched already");
                (self.waiting, self.launch) = (Some(self.launcher.command(arguments)?), arguments.clone());
            }
            "configurationDone" => self.is_configured = true,
            "setBreakpoints" => body = json!({ "breakpoints": self.breakpoints.set(arguments, self.first[0])? }),
            "setExceptionBreakpoints" => {
                self.stops_on_error = arguments["filters"].as_array().is_some_and(|filters| !filters.is_empty());
            }
            _ if FOR_THE_GAME.contains(&command) => bail!("No game is being debugged"),
            _ => bail!("The debugger has no request '{command}'"),
        }
        if let Some(command) = self.waiting.take_if(|_| self.is_configured) {
            self.game = Some(Game::start(command, self.launch["noDebug"] != true, &self.arrivals)?);
        }
        let settings = json!({ "command": "configure", "arguments": {
            "files": self.breakpoints.for_game(), "stopsOnError": self.stops_on_error,
            "stopsOnEntry": self.launch["stopOnEntry"] == true, "firstLine": self.first[0], "firstColumn": self.first[1],
        } });
        self.game.iter_mut().for_each(|game| _ = game.send(&settings));
        Ok(body)
    }

    fn pass_on(&mut self, stream: usize, heard: Heard) -> Result<()> {
        let mut message = match heard {
            Heard::Text(text) => return self.event("output", json!({ "category": STREAMS[stream], "output": text })),
            Heard::Message(message) => message,
        };
        let body = message["body"].take();
        if let Some(name) = message["event"].as_str() {
            return self.event(name, body);
        }
        let Some(request) = message["seq"].as_i64().and_then(|seq| self.unanswered.remove(&seq)) else { return Ok(()) };
        self.respond(&request, message["problem"].as_str().map_or(Ok(body), |problem| Err(problem.into())))
    }

    fn show_unfinished_lines(&mut self) -> Result<()> {
        (0..STREAMS.len()).try_for_each(|stream| {
            let rest = self.game.as_mut().and_then(|game| game.unfinished_line(stream));
            rest.map_or(Ok(()), |rest| self.pass_on(stream, rest))
        })
    }

    fn end(&mut self) -> Result<()> {
        (self.game, self.waiting) = (None, None);
        for request in std::mem::take(&mut self.unanswered).values() {
            let is_met = request["command"] == "terminate";
            self.respond(request, if is_met { Ok(Value::Null) } else { Err("The game has ended".into()) })?;
        }
        self.event("terminated", json!({}))
    }

    fn disconnect(mut self, request: &Value) -> Result<()> {
        if self.game.is_some() {
            self.end()?;
        }
        self.respond(request, Ok(Value::Null))
    }
}

fn capabilities() -> Value {
    json!({
        "supportsConfigurationDoneRequest": true,
        "supportsConditionalBreakpoints": true,
        "supportsHitConditionalBreakpoints": true,
        "supportsLogPoints": true,
        "supportsEvaluateForHovers": true,
        "supportsSetVariable": true,
        "supportsExceptionInfoRequest": true,
        "supportsTerminateRequest": true,
        "exceptionBreakpointFilters": [{ "filter": ERROR_FILTER, "label": "Uncaught errors", "default": true }],
    })
}
