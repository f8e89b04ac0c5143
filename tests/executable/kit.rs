//! How a game gets the embedded kit. The kit's behaviour is in `tests/lua/suites/kit`.

use crate::common::{Outcome, Sandbox};

fn play(main: &str, own_files: &[(&str, &str)]) -> Outcome {
    let conf = "function love.conf(t) t.modules.window, t.modules.graphics, t.modules.audio = false end";
    let files = [&[("conf.lua", conf), ("main.lua", main)], own_files].concat();
    Sandbox::new(&files).run(&["--headless", "--frames", "1", "game"])
}

#[test]
fn the_kit_is_there_whole_or_by_module() {
    let main = "local Timer = require('kit.Timer') print(package.loaded.kit, require('kit').Timer == Timer)";
    assert_eq!(play(main, &[]).success(), "nil\ttrue\n");
    play("require('kit.Nothing')", &[]).fails_with("module 'kit.Nothing' not found");
}

#[test]
fn a_games_own_kit_wins() {
    for path in ["kit.lua", "kit/init.lua"] {
        assert_eq!(play("print(require('kit'))", &[(path, "return 'mine'")]).success(), "mine\n");
    }
}

#[test]
fn a_mistake_is_blamed_on_the_games_line() {
    play("\nrequire('kit').Timer():after('soon', print)", &[])
        .fails_with("main.lua:2: delay must be a number from 0 up, not 'soon'");
}
