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
fn seeds_and_the_order_of_pairs_repeat() {
    let main = "math.randomseed()
        print(love.math.getRandomSeed(), math.random(), love.math.random(), require('socket').gettime())
        local names = { 'one', [2.5] = 'half', d = 1, c = 1, b = 1, a = 1, [true] = 1 }
        for key in pairs(names) do io.write(tostring(key), ' ') names.c = nil end
        names.e, names.a = 1, nil
        for key in pairs(names) do io.write(tostring(key), ' ') end";
    let output = play(main, "1");
    assert!(output.starts_with("1704110400\t") && output.ends_with("1 2.5 a b d true 1 2.5 b d e true "), "{output}");
    assert_eq!(output, play(main, "1"));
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
