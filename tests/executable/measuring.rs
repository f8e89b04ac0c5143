//! `--stats` and `--profile`.

use crate::common::Sandbox;
use serde_json::Value;

const OWN_LOOP: &str = "function love.run()
  while true do love.event.pump() love.graphics.clear() love.update() love.draw() love.graphics.present() end
end";

#[test]
fn stats_count_the_games_draws_and_leave_its_state_alone() {
    let main = "local g = love.graphics
        function love.update() if drawn then assert(g.getScissor() == 0 and g.getColor() == 0) end end
        function love.draw()
          g.setScissor() g.setColor(0, 1, 0)
          for _, mode in ipairs({ 'add', 'alpha', 'add' }) do g.setBlendMode(mode) g.rectangle('fill', 0, 0, 800, 600) end
          assert(g.getStats().drawcalls == 3)
          g.setScissor(0, 0, 1, 1) g.scale(3)
          drawn = true
        end";
    for run in ["", &OWN_LOOP.replace("love.update()", "love.graphics.origin() love.update()")] {
        let sandbox = Sandbox::new(&[("main.lua", &format!("{main} {run}"))]);
        let outcome = sandbox.run(&["--headless", "--stats", "--frames", "3", "--screenshot", "shot.png", "game"]);
        assert!(outcome.stderr.contains("Draw calls: 3\n  blend mode: 2\n  scissor: 1\n"), "{outcome:#?}");
        assert!(outcome.stderr.contains("Lua memory: "), "{outcome:#?}");
        outcome.success();
        let picture = image::open(sandbox.path("shot.png")).unwrap().into_rgb8();
        assert_eq!([picture[(100, 100)].0, picture[(700, 500)].0], [[0, 255, 0]; 2]);
        assert!(picture[(797, 3)][1] < 50, "the panel is there");
        assert!(picture.pixels().filter(|pixel| pixel[0] > 200).count() > 100, "it has text");
    }
}

const WORK: &str = r#"World = {}
function World:think()
  local stop = os.clock() + 0.05
  while os.clock() < stop do end
end
function love.update() World:think() love.timer.sleep(0.05) end
function love.draw() end
"#;

/// Each sample's function names, joined by `>`.
fn stacks(sandbox: &Sandbox) -> Vec<String> {
    let file: Value = serde_json::from_slice(&std::fs::read(sandbox.path("out.json")).unwrap()).unwrap();
    let (frames, profile) = (&file["shared"]["frames"], &file["profiles"][0]);
    let list = |value: &Value| value.as_array().unwrap().clone();
    assert_eq!(list(&profile["samples"]).len(), list(&profile["weights"]).len());
    let name = |index: &Value| frames[index.as_u64().unwrap() as usize]["name"].as_str().unwrap();
    list(&profile["samples"]).iter().map(|stack| list(stack).iter().map(name).collect::<Vec<_>>().join(">")).collect()
}

#[test]
fn a_profile_has_lua_and_engine_time_however_the_game_ends() {
    let ending = |call: &str| format!("local n = 0 function love.draw() n = n + 1 if n == 5 then {call} end end");
    let restarting =
        "if love.filesystem.getInfo('again') then love.update = nil end love.filesystem.write('again', '')";
    for (rest, code) in [
        (String::new(), 0),
        (OWN_LOOP.into(), 0),
        (ending("os.exit(4)"), 4),
        (ending("error('no')"), 1),
        (format!("{restarting} {}", ending("love.event.quit('restart')")), 0),
    ] {
        let sandbox = Sandbox::new(&[("main.lua", &format!("{WORK}{rest}"))]);
        let outcome = sandbox.run(&["--headless", "--profile", "out.json", "--frames", "8", "game"]);
        assert!(outcome.code == Some(code) && outcome.stderr.contains("%  World:think  main.lua:2\n"), "{outcome:#?}");
        let stacks = stacks(&sandbox);
        for wanted in ["love.update>World:think", "love.update>love.timer.sleep"] {
            assert!(stacks.iter().any(|stack| stack.ends_with(wanted)), "{wanted} in {stacks:?}");
        }
    }
}

#[test]
fn profiling_keeps_errors_as_they_are() {
    let sandbox = Sandbox::new(&[("main.lua", "\nlove.graphics.setLineWidth({})")]);
    let outcome = sandbox.run(&["--headless", "--profile", "out.json", "game"]);
    outcome.fails_with("main.lua:2: bad argument #1 to 'setLineWidth'");
}

#[test]
fn a_bad_path_for_the_profile_is_refused_before_the_game_runs() {
    let sandbox = Sandbox::new(&[("main.lua", "print('ran')")]);
    for path in ["game", "missing/out.json"] {
        let outcome = sandbox.run(&["--headless", "--profile", path, "game"]);
        outcome.fails_with(&format!("Cannot write the profile to {path}"));
        assert_eq!(outcome.stdout, "");
    }
}
