//! A game that ends, in any way, gets to save.
#![cfg(unix)]

use std::time::Duration;

use crate::common::{Sandbox, wait_until};

const CONF: &str = "function love.conf(t)
    t.identity, t.modules = 'saves', { event = true, thread = true, timer = true }
    io.stdout:setvbuf('no')
  end";

fn game(main: &str, worker: &str) -> Sandbox {
    let worker = format!(
        "local fs, sleep, channel = love.filesystem, require('love.timer').sleep, love.thread.getChannel
        channel('ready'):push(true) {worker}"
    );
    let sandbox = Sandbox::new(&[("conf.lua", CONF), ("main.lua", main), ("worker.lua", &worker)]);
    sandbox.write("love/saves/slot", "old");
    sandbox
}

const START: &str = "love.thread.newThread('worker.lua'):start(1) love.thread.getChannel('ready'):demand()";

#[test]
fn a_thread_finishes_its_save() {
    let pieces = "local file = fs.newFile('slot', 'w')
        for letter in ('new'):gmatch('.') do file:write(letter) sleep(0.6) channel('cancel'):pop() end
        file:close()";
    let through_io = "local file = io.open(fs.getSaveDirectory() .. '/slot', 'w')
        for letter in ('new'):gmatch('.') do file:write(letter) sleep(1.2) end
        file:close()";
    let handed_on = "if ... then
          love.thread.newThread('worker.lua'):start() sleep(0.7) channel('jobs'):push('new')
        else
          while true do fs.write('slot', channel('jobs'):demand()) end
        end";
    std::thread::scope(|scope| {
        for worker in [pieces, through_io, handed_on, "sleep(1) fs.write('slot', 'new')"] {
            for ending in ["love.event.quit()", "os.exit()"] {
                scope.spawn(move || {
                    let sandbox = game(&format!("{START} {ending}"), worker);
                    sandbox.run(&["--headless", "game"]).success();
                    assert_eq!(sandbox.read("love/saves/slot"), "new", "{ending} {worker}");
                });
            }
        }
    });
}

#[test]
fn a_thread_that_never_finishes_its_save_leaves_the_old_one() {
    let sandbox = game(&format!("{START} love.event.quit()"), "fs.newFile('slot', 'w'):write('ne') sleep(999)");
    sandbox.run(&["--headless", "game"]).success();
    assert_eq!(sandbox.read("love/saves/slot"), "old");
}

#[test]
fn no_thread_writes_after_a_restart() {
    let main = format!(
        "local fs = love.filesystem
        if not fs.getInfo('restarted') then fs.write('restarted', '') {START} return love.event.quit('restart') end
        fs.write('slot', 'new') love.timer.sleep(0.5) love.event.quit()"
    );
    let writes = [
        "fs.write('slot', 'stale')",
        "local file = fs.newFile('slot', 'w') file:write('stale') file:close()",
        "local file = io.open(fs.getSaveDirectory() .. '/slot', 'w') file:write('stale') file:close()",
        "fs.remove('slot')",
    ];
    std::thread::scope(|scope| {
        for write in writes {
            // No call that the runtime knows of comes between the writes.
            let worker = format!(
                "require('ffi').cdef('int usleep(int)')
                while true do pcall(function() {write} end) require('ffi').C.usleep(50000) end"
            );
            let sandbox = game(&main, &worker);
            scope.spawn(move || {
                sandbox.run(&["--headless", "game"]).success();
                assert_eq!(sandbox.read("love/saves/slot"), "new", "{write}");
            });
        }
    });
}

#[test]
fn a_second_signal_lets_a_healthy_game_save() {
    let asks = "function love.quit() print() if not asked then asked = true return true end save() end";
    let is_slow = "function love.quit() print() love.timer.sleep(1) save() end";
    for quit in [asks, is_slow] {
        let sandbox = game(&format!("function save() love.filesystem.write('slot', 'new') end {quit} print()"), "");
        let mut child = sandbox.start("");
        child.signal("TERM");
        child.line();
        std::thread::sleep(Duration::from_millis(200));
        child.signal("INT");
        assert_eq!((child.exit_code(), &*sandbox.read("love/saves/slot")), (Some(0), "new"), "{quit}");
    }
}

#[test]
fn a_second_signal_ends_a_stuck_game() {
    for stuck in ["", "love.event.pump()"] {
        let mut child = game(&format!("print() while true do {stuck} love.timer.sleep(0.01) end"), "").start("");
        wait_until("the game to end", || {
            child.signal("INT");
            std::thread::sleep(Duration::from_millis(300));
            child.has_ended()
        });
        assert_eq!(child.exit_code(), Some(130));
    }
}

/// Such a thread holds the lock of its stream, as one that reads commands from a terminal does.
#[test]
fn os_exit_does_not_wait_for_a_thread_that_is_reading() {
    for exit in ["os.exit(7)", "love.thread.newThread('os.exit(7)\\n'):start() love.timer.sleep(60)"] {
        let main = format!(
            "log = io.open('log', 'w') log:write('kept') os.execute('mkfifo silent')
            love.thread.newThread('reader.lua'):start() love.thread.getChannel('open'):demand() love.timer.sleep(0.1) {exit}"
        );
        let reader = "local file = assert(io.open('silent', 'r+')) love.thread.getChannel('open'):push(1) file:read()";
        let sandbox = Sandbox::new(&[("main.lua", &main), ("reader.lua", reader)]);
        assert_eq!((sandbox.run(&["--headless", "game"]).code, &*sandbox.read("log")), (Some(7), "kept"));
    }
}
