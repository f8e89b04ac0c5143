//! `--deterministic`.

use crate::common::Sandbox;

const NO_WINDOW: &str = "function love.conf(t) t.window, t.modules.graphics = false, false end";

fn play(main: &str, frames: &str) -> String {
    let sandbox = Sandbox::new(&[("conf.lua", NO_WINDOW), ("main.lua", main)]);
    sandbox.run(&["--headless", "--deterministic", "--frames", frames, "game"]).success()
}

#[test]
fn a_minute_passes_in_steps_of_a_sixtieth() {
    let main = "function love.update(dt) assert(dt == 1 / 60 and love.timer.getFPS() == 60) end
        function love.quit() print(love.timer.getTime(), math.floor(os.clock()), os.date('!%F %T')) end";
    assert_eq!(play(main, "3600"), "60\t60\t2024-01-01 12:01:00\n");
}

#[test]
fn seeds_repeat() {
    let main = "math.randomseed()
        print(love.math.getRandomSeed(), math.random(), love.math.random(), require('socket').gettime())";
    let output = play(main, "1");
    assert!(output.starts_with("1704110400\t"), "{output}");
    assert_eq!(output, play(main, "1"));
}

/// Recordings depend on this order.
#[test]
fn keys_have_one_order() {
    let main = "local names = { 'one', d = 'd', c = 'c', b = 'b', a = 'a', [2.5] = 'half', [true] = 'true' }
        names[{}], names.c = 'table', nil
        names[print] = 'function'
        names[love.data.newByteData(1)] = 'object'
        for _, name in pairs(names) do io.write(name, ' ') end
        print(names[next(names, 1)])";
    assert_eq!(play(main, "1"), "one object true table d b function half a object\n");
}

#[test]
fn the_order_of_keys_depends_neither_on_the_compiler_nor_on_the_collector() {
    let play = |setup| play(&format!("{setup}\n{}", include_str!("churn.lua")), "1");
    let expected = play("");
    for setup in ["jit.off()", "jit.opt.start('hotloop=2', 'hotexit=2')", "collectgarbage('setpause', 10)"] {
        assert_eq!(play(setup), expected, "{setup}");
    }
}

#[test]
fn addresses_repeat() {
    let main = "local first, named = {}, setmetatable({}, { __tostring = function() return 'tile: 0x1f' end })
        assert(tostring(first) == tostring(first) and tostring(first) ~= tostring({}))
        print(named, nil, first, love.run, coroutine.create(print), love.data.newByteData(1))";
    let output = play(main, "1");
    assert!(output.starts_with("tile: 0x1f\tnil\ttable: 0x7f") && output.contains("\tByteData: 0x7f"), "{output}");
    assert_eq!(output, play(main, "1"));
}

#[test]
fn objects_still_work_as_keys() {
    let main = "local set, weak = {}, setmetatable({}, { __mode = 'k' })
        for _, key in ipairs({ {}, set }) do set[key], weak[key] = true, true set[key] = nil end
        collectgarbage() collectgarbage()
        print(next(weak) == set, next(weak, set))
        local class = {}
        local buffer = require('string.buffer').new({ metatable = { {}, class } })
        print(getmetatable(buffer:encode(setmetatable({}, class)):decode()) == class)
        set[class] = true
        require('table.clear')(set)
        set[weak] = 1
        print(set[class], set[weak])";
    assert_eq!(play(main, "1"), "true\tnil\ntrue\nnil\t1\n");
}

#[test]
fn loops_that_wait_for_the_clock_end() {
    let main = "local function wait(pause)
          local due = love.timer.getTime() + 0.5
          while love.timer.getTime() < due do pause() end
        end
        wait(function() end) wait(function() love.timer.sleep(0.001) end) love.timer.sleep(1000)
        print(math.floor(love.timer.getTime()))";
    assert_eq!(play(main, "1"), "1001\n");
}

#[test]
fn sound_follows_the_frames_and_sleeps() {
    let main = "local source, frames = love.audio.newSource(love.sound.newSoundData(44100, 44100, 16, 1)), 0
        source:play()
        function love.update()
          if frames == 30 then print(('%.2f'):format(source:tell())) end
          if frames == 59 or frames == 61 then print(source:isPlaying()) end
          frames = frames + 1
        end
        function love.quit()
          source:play()
          while source:isPlaying() do love.timer.sleep(0.001) end
        end";
    assert_eq!(play(main, "62"), "0.50\ntrue\nfalse\n");
}
