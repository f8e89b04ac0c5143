//! What becomes of a game's threads when it fails, quits or restarts.

use crate::common::{Outcome, Sandbox};

const CONF: &str = "function love.conf(t) t.modules = { event = true, thread = true, timer = true } end";

fn play(main: &str, worker: &str) -> Outcome {
    Sandbox::new(&[("conf.lua", CONF), ("main.lua", main), ("worker.lua", worker)]).run(&["--headless", "game"])
}

/// Restarts while the worker is in `wait`, then waits for the worker's state to be closed.
fn restart_during(wait: &str) {
    let main = "
        local fs = love.filesystem
        if not fs.getInfo('started') then
          fs.write('started', '')
          love.thread.newThread('worker.lua'):start()
          love.thread.getChannel('ready'):demand()
          love.thread.getChannel('stale'):push(1)
          return love.event.quit('restart')
        end
        assert(love.thread.getChannel('stale'):getCount() == 0)
        for _ = 1, 3000 do
          if fs.getInfo('closed') then return love.event.quit() end
          love.timer.sleep(0.01)
        end
        error('the worker is still running')";
    let worker = format!(
        "watch = newproxy(true)
        getmetatable(watch).__gc = function() love.filesystem.write('closed', '') end
        local jobs, timer = love.thread.getChannel('jobs'), require('love.timer')
        love.thread.getChannel('ready'):push(true)
        while true do {wait} end"
    );
    let outcome = play(main, &worker);
    assert!(outcome.code == Some(0) && !outcome.stderr.contains("rror"), "{wait}: {outcome:#?}");
}

#[test]
fn a_restart_ends_waiting_threads() {
    for wait in [
        "jobs:demand()",
        "jobs:supply(1)",
        "jobs:pop()",
        "jobs:push(1) jobs:clear()",
        "timer.sleep(0.01)",
        "pcall(jobs.demand, jobs, 5)",
        "coroutine.resume(coroutine.create(function() jobs:performAtomic(jobs.demand) end))",
    ] {
        restart_during(wait);
    }
}

#[test]
fn a_game_quits_while_a_thread_is_stuck() {
    let main = "love.thread.newThread('worker.lua'):start() love.thread.getChannel(1):demand() love.event.quit(3)";
    let worker = "local channel = love.thread.getChannel(1) channel:push(1) while true do end";
    assert_eq!(play(main, worker).code, Some(3));
}

#[test]
fn a_thread_error_reaches_the_callback() {
    let start = "love.thread.newThread('worker.lua'):start()";
    play(start, "error('broken')").fails_with("worker.lua:1: broken");
    let handled =
        format!("function love.threaderror(thread, text) print(thread:type(), text) love.event.quit() end {start}");
    assert!(play(&handled, "error('broken')").success().starts_with("Thread\tworker.lua:1: broken\nstack traceback"));
}
