//! `--record` and `--replay`. Recording through a real window is in `window`.

use std::fs;

use crate::common::{Outcome, Sandbox, repository};

const CONF: &str = "function love.conf(t) t.window.width, t.window.height = 40, 20 end";

/// Prints and draws all that differs between two ordinary plays.
const RESTLESS: &str = r#"
local source, frames = love.audio.newSource(love.sound.newSoundData(441, 44100, 16, 1)), 0
math.randomseed(os.time() + os.clock() * 1e6)
print(arg[2], (love.filesystem.read("slots/1")), love.math.getRandomSeed())
function love.update(dt)
  frames = frames + 1
  source:play()
  local due = love.timer.getTime() + 0.002
  while love.timer.getTime() < due do end
  print(dt, love.timer.getTime(), math.random(), source:tell(), collectgarbage("count"))
  love.filesystem.write("slots/1", "frame " .. frames)
end
function love.draw() love.graphics.points(math.random(40), love.math.random(20)) end
"#;

fn game(main: &str) -> Sandbox {
    Sandbox::new(&[("conf.lua", CONF), ("main.lua", main)])
}

/// A game that runs `action` in its fifth frame.
fn fifth_frame(action: &str) -> String {
    format!("local n = 0 function love.draw() n = n + 1 print(n) io.stdout:flush() if n == 5 then {action} end end")
}

fn record(sandbox: &Sandbox, rest: &[&str]) -> Outcome {
    sandbox.run(&[&["--headless", "--record", "play.rec"], rest].concat())
}

fn replay(sandbox: &Sandbox, rest: &[&str]) -> Outcome {
    sandbox.run(&[&["--headless", "--replay", "play.rec"], rest].concat())
}

#[test]
fn a_replay_repeats_time_seeds_sound_arguments_and_saves() {
    let sandbox = game(RESTLESS);
    sandbox.write("love/game/slots/1", "old save");
    let played = record(&sandbox, &["--frames", "20", "--screenshot", "played.png", "game", "hard mode"]).success();
    assert!(played.starts_with("hard mode\told save\t"), "{played}");

    sandbox.write("love/game/slots/1", "new save");
    fs::rename(sandbox.path("game"), sandbox.path("renamed")).unwrap();
    fs::create_dir(sandbox.path("tmp")).unwrap();
    let options = ["--headless", "--replay", "play.rec", "--screenshot", "replayed.png", "renamed"];
    assert_eq!(Outcome::of(sandbox.command().args(options).env("TMPDIR", sandbox.path("tmp"))).success(), played);
    assert_eq!(fs::read(sandbox.path("played.png")).unwrap(), fs::read(sandbox.path("replayed.png")).unwrap());
    assert_eq!(fs::read_to_string(sandbox.path("love/game/slots/1")).unwrap(), "new save");
    assert!(!sandbox.path("love/renamed").exists() && sandbox.path("tmp").read_dir().unwrap().next().is_none());

    let part = replay(&sandbox, &["--frames", "7", "renamed"]).success();
    assert!(played.starts_with(&part) && part.lines().count() == 8, "{part}");
}

#[test]
fn own_loops_restarts_and_the_virtual_clock_are_replayed() {
    let main = "function love.run()
          for frame = 1, 3 do love.event.pump() print(love.timer.step(), love.math.random()) love.graphics.present() end
          if love.filesystem.getInfo('restarted') then os.exit(0) end
          love.filesystem.write('restarted', '')
          return 'restart'
        end";
    for options in [&["game"][..], &["--deterministic", "game"]] {
        let sandbox = game(main);
        let played = record(&sandbox, options).success();
        assert_eq!((played.lines().count(), replay(&sandbox, &["game"]).success()), (6, played));
    }
}

#[test]
fn a_game_for_an_old_version_is_replayed_as_one() {
    let sandbox =
        game("function love.draw() love.graphics.point(love.math.random(40), 1) print(love.math.random()) end");
    let played = record(&sandbox, &["--love-version", "0.9", "--frames", "3", "game"]).success();
    assert_eq!((played.lines().count(), replay(&sandbox, &["game"]).success()), (3, played));
    sandbox.write("game/main.lua", "function love.draw() print(love._version) end");
    assert!(replay(&sandbox, &["game"]).stdout.starts_with("0.9."));
}

#[test]
fn a_recording_survives_an_error_and_a_crash() {
    let sandbox = game(&fifth_frame("error('the bug')"));
    record(&sandbox, &["game"]).fails_with("the bug");
    let replayed = replay(&sandbox, &["game"]);
    assert!(!replayed.stderr.contains("departs"), "{replayed:#?}");
    replayed.fails_with("the bug");

    let sandbox = game(&fifth_frame("require('ffi').cdef('void _exit(int)') require('ffi').C._exit(9)"));
    for outcome in [record(&sandbox, &["game"]), replay(&sandbox, &["game"])] {
        assert_eq!((outcome.code, &*outcome.stdout), (Some(9), "1\n2\n3\n4\n5\n"));
    }
}

#[test]
fn the_first_frame_that_departs_is_named() {
    let sandbox = game(&fifth_frame(""));
    record(&sandbox, &["--frames", "8", "game"]).success();
    for (action, how) in [
        ("love.graphics.circle('fill', 1, 2, 3)", "it draws something else"),
        ("love.math.random()", "it draws something else, or its random numbers differ"),
        ("os.exit(0)", "it quits, where it had not"),
        ("error()", "it fails with an error, where it had not"),
    ] {
        sandbox.write("game/main.lua", fifth_frame(action));
        replay(&sandbox, &["game"]).fails_with(&format!("departs from the recording 'play.rec' in frame 5: {how}"));
    }
    record(&sandbox, &["game"]);
    sandbox.write("game/main.lua", fifth_frame(""));
    replay(&sandbox, &["game"]).fails_with("in frame 5: it goes on, where it had failed with an error");
}

#[test]
fn recordings_of_each_format_still_replay() {
    let folder = repository().join("tests/recordings");
    for (name, game, code) in [("version-1", "game", 3), ("order-1", "order", 0), ("order-2", "order", 0)] {
        let sandbox = Sandbox::new(&[]);
        let mut command = sandbox.command();
        command.args(["--headless", "--replay"]).args([folder.join(format!("{name}.rec")), folder.join(game)]);
        let outcome = Outcome::of(&mut command);
        let printed = fs::read_to_string(folder.join(format!("{name}.txt"))).unwrap();
        assert_eq!((outcome.code, outcome.stdout), (Some(code), printed), "{name}: {}", outcome.stderr);
    }
}

const SCENERY: &str = "local g = love.graphics
    local function solid(red)
      local pixels = love.image.newImageData(9, 9)
      pixels:mapPixel(function() return red, 0, 1, 1 end)
      return pixels
    end
    local a, b, image = g.newCanvas(9, 9), g.newCanvas(9, 9), g.newImage(solid(1))
    local quad, particles, batch = g.newQuad(0, 0, 9, 9, 9, 9), g.newParticleSystem(image), g.newSpriteBatch(image)
    local shader = g.newShader('uniform float k; vec4 effect(vec4 c, Image t, vec2 u, vec2 p) { return c * k; }')
    local function paint(canvas, red) g.setCanvas(canvas) g.clear(red, 1, 0) g.setCanvas() end";

/// Whether the replay passes when the `@` in the body of `love.draw` has become something else.
fn passes_after_change(draw: &str, [before, after]: [&str; 2]) -> bool {
    let main = |part| format!("{SCENERY} function love.draw() {} end", draw.replace('@', part));
    let sandbox = game(&main(before));
    record(&sandbox, &["--frames", "2", "game"]).success();
    sandbox.write("game/main.lua", main(after));
    let outcome = replay(&sandbox, &["game"]);
    assert!(outcome.code == Some(0) || outcome.stderr.contains("it draws something else"), "{outcome:#?}");
    outcome.code == Some(0)
}

#[test]
fn a_replay_with_another_picture_fails() {
    for (draw, change) in [
        ("g.draw(g.newImage(solid(@)))", ["0", "1"]),
        ("image:replacePixels(solid(@)) g.draw(batch)", ["0", "1"]),
        ("solid(@):encode('png', 'a.png') g.draw(g.newImage('a.png'))", ["0", "1"]),
        ("g.draw(g.newImage(solid(1), { dpiscale = @ }))", ["1", "2"]),
        ("quad:setViewport(0, 0, @, 9) g.draw(image, quad)", ["3", "9"]),
        ("g.draw(image, love.math.newTransform(@, 0))", ["0", "9"]),
        ("g.setBackgroundColor(@, 0, 0)", ["0", "1"]),
        ("for _, x in ipairs({ @ }) do g.setColor(x, 0, 1) g.circle('fill', x, 0, 9) end", ["0, 1", "1, 0"]),
        ("g.setNewFont(@) g.print('a')", ["9", "20"]),
        ("g.getFont():setLineHeight(@) g.print('a\\nb')", ["1", "0.5"]),
        ("g.setBlendMode('@') g.draw(image)", ["alpha", "subtract"]),
        ("g.setShader(shader) shader:send('k', @) g.draw(image)", ["1", "0.5"]),
        ("paint(a, 0) paint(b, 1) g.draw(@)", ["a", "b"]),
        ("a:renderTo(function() g.clear(1, 0, 0) end) b:renderTo(g.clear) g.draw(@)", ["a", "b"]),
        ("paint(a, 1) local p = a:newImageData() p:setPixel(0, 0, @, 0, 0) g.draw(g.newImage(p))", ["0", "1"]),
        ("g.draw(g.newMesh({ { 0, 0 }, { 9, 0 }, { 0, @ } }))", ["5", "9"]),
        ("particles:setSizes(@) g.draw(particles:clone())", ["1", "2"]),
        ("g.setWireframe(@) g.draw(image)", ["false", "true"]),
    ] {
        assert!(!passes_after_change(draw, change), "{draw}");
    }
}

#[test]
fn a_replay_with_the_same_picture_passes() {
    for (draw, change) in [
        ("solid(1):encode('png', '@.png') g.draw(g.newImage('@.png'))", ["old", "renamed"]),
        ("@ g.draw(image)", ["", "g.newImage(solid(0)):setFilter('nearest') g.getColor()"]),
        ("g.draw(image, 1, 2@)", ["", ".00001, nil"]),
    ] {
        assert!(passes_after_change(draw, change), "{draw}");
    }
}

#[test]
fn calls_that_are_noted_behave_as_usual() {
    let sandbox = game(
        "local g, stats = love.graphics, {}
        print(g.getStats(stats) == stats, stats.drawcalls, select(3, love.window.getMode(stats)) == stats)
        print(pcall(function() g.newQuad('a') end))
        print(pcall(function() love.keyboard.getKeyFromScancode({}) end))",
    );
    let plain = sandbox.run(&["--headless", "--frames", "1", "game"]).success();
    assert!(plain.starts_with("true\t0\ttrue\n") && plain.contains("to 'newQuad'"), "{plain}");
    assert_eq!(record(&sandbox, &["--frames", "1", "game"]).success(), plain);
    assert_eq!(replay(&sandbox, &["game"]).success(), plain);
}

#[test]
fn a_bad_recording_is_refused_by_name() {
    let (sandbox, good) = (game(""), fs::read_to_string(repository().join("tests/recordings/version-1.rec")).unwrap());
    replay(&sandbox, &["game"]).fails_with("Cannot replay 'play.rec': ");
    for (content, cause) in [
        ("", "it is empty"),
        ("PK\x03\x04", "it is not a recording"),
        (&good[..good.len() / 2], "it is cut off. It is intact up to frame"),
        (&good.replacen("\"right\"", "\"left\"", 1), "it is damaged at line"),
        (&good.replacen("runtime-recording 1", "runtime-recording 3", 1), "it is from a newer runtime"),
    ] {
        sandbox.write("play.rec", content);
        replay(&sandbox, &["game"]).fails_with(&format!("Cannot replay 'play.rec': {cause}"));
    }
}

#[test]
fn a_mistake_in_the_command_replaces_no_file() {
    let sandbox = game("");
    sandbox.write("play.rec", "runtime-recording 1\n");
    record(&sandbox, &["gaem"]).fails_with("There is no game at 'gaem'");
    assert_eq!(fs::read_to_string(sandbox.path("play.rec")).unwrap(), "runtime-recording 1\n");
    let to = |path| sandbox.run(&["--headless", "--frames", "1", "--record", path, "game"]);
    to("game/conf.lua").fails_with("Cannot record to 'game/conf.lua': it exists, and is not a recording");
    assert_eq!(fs::read_to_string(sandbox.path("game/conf.lua")).unwrap(), CONF);
    to("none/play.rec").fails_with("Cannot record to 'none/play.rec'");
    to("play.rec").success();
}

#[test]
#[cfg(unix)]
fn a_recording_holds_this_games_saves_only() {
    let reads = "print((love.filesystem.read('read')), (love.filesystem.read('shared/read')))";
    for (conf, main, held) in [
        ("t.identity = 'mine'", "", "mine/read mine/shared mine/shared/read mine/unread"),
        ("", "love.filesystem.setIdentity('mine')", "mine/read mine/shared mine/shared/read mine/unread"),
        ("", "", "game/read"),
    ] {
        let conf = format!("function love.conf(t) t.modules.graphics = false {conf} end");
        let sandbox = Sandbox::new(&[("conf.lua", &conf), ("main.lua", &format!("{main} {reads}"))]);
        for name in ["game/read", "game/login.lua", "mine/read", "mine/unread", "other/read", "other/login"] {
            sandbox.write(&format!("love/{name}"), name);
        }
        std::os::unix::fs::symlink("../other", sandbox.path("love/mine/shared")).unwrap();
        let played = record(&sandbox, &["--frames", "2", "game"]).success();
        let recording = sandbox.read("play.rec");
        let saves =
            recording.lines().filter(|line| line.starts_with("save ")).map(|line| Vec::from_iter(line.split('"')));
        let names = std::collections::BTreeSet::from_iter(saves.map(|words| format!("{}/{}", words[1], words[3])));
        assert_eq!(Vec::from_iter(names).join(" "), held);
        assert_eq!(replay(&sandbox, &["game"]).success(), played);
    }
}

#[test]
fn a_replay_checks_the_text_batches_of_12() {
    let main = |word| format!("local g = love.graphics t = g.newTextBatch(g.getFont()) t:set('{word}') g.draw(t)");
    let sandbox = game(&main("one"));
    record(&sandbox, &["--love-version", "12", "--frames", "2", "game"]).success();
    replay(&sandbox, &["game"]).success();
    sandbox.write("game/main.lua", main("two"));
    replay(&sandbox, &["game"]).fails_with("it draws something else");
}

#[test]
fn each_wait_in_the_pump_of_12_is_a_frame() {
    let sandbox = game("function love.run() while true do love.event.pump(-1) print(love.timer.getTime()) end end");
    let played = record(&sandbox, &["--love-version", "12", "--frames", "3", "game"]).success();
    assert_eq!((played.lines().count(), replay(&sandbox, &["game"]).success()), (3, played));
}
