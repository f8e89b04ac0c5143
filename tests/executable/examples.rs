//! Every example passes its tests, and the Lua in the kit's manual and the tutorial runs.

use std::fs;
use std::path::Path;

use crate::common::{Outcome, Sandbox, repository};

/// The files that the manual's examples name, beyond those in `manual`, and where each comes from.
const MANUAL_ASSETS: &[(&str, &str)] = &[
    ("images/coin.png", "examples/hello/star.png"),
    ("images/hero.png", "examples/platformer/images/hero.png"),
    ("images/tiles.png", "examples/platformer/images/tiles.png"),
    ("music/meadow.ogg", "examples/platformer/music/meadow.ogg"),
    ("sounds/jump.ogg", "examples/platformer/sounds/jump.ogg"),
    ("fonts/symbols.ttf", "assets/Vera.ttf"),
];

fn lua_blocks(page: &Path) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap();
    text.split("```lua").skip(1).map(|rest| rest.split_once("```").unwrap().0.to_owned()).collect()
}

/// Runs the example's own `tests`.
fn check(example: &str) {
    let (sandbox, folder) = (Sandbox::new(&[]), repository().join("examples").join(example.trim_start_matches("r#")));
    assert!(folder.join("tests/pictures").is_dir(), "{example} has no stored picture");
    Outcome::of(sandbox.command().args(["test", "--timeout", "600"]).arg(folder)).success();
}

macro_rules! examples {
    ($($name:ident),*) => {
        const EXAMPLES: &[&str] = &[$(stringify!($name)),*];
        $(#[test]
        fn $name() {
            check(stringify!($name));
        })*
    };
}
examples!(bunnymark, chess, flowers, hello, r#loop, missiles, modules, orchard, physics, platformer, shaders, stardust);

#[test]
fn no_example_is_left_out() {
    let entries = repository().join("examples").read_dir().unwrap().map(|entry| entry.unwrap().path());
    assert_eq!(entries.filter(|path| path.is_dir()).count(), EXAMPLES.len());
}

#[test]
fn the_manuals_examples_run() {
    let entries = |folder: &Path| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let own = repository().join("tests/executable/manual");
    for page in entries(&repository().join("docs/kit")).chain([repository().join("docs/kit.md")]) {
        let sandbox = Sandbox::new(&[]);
        for (name, source) in MANUAL_ASSETS {
            sandbox.write(&format!("game/{name}"), fs::read(repository().join(source)).unwrap());
        }
        for file in entries(&own).flat_map(|folder| entries(&folder)) {
            let name = file.strip_prefix(&own).unwrap().display();
            sandbox.write(&format!("game/{name}"), fs::read(&file).unwrap());
        }
        let frame = "if love.update then love.update(0.1) end if love.draw then love.draw() end";
        let blocks: String = lua_blocks(&page).iter().map(|block| format!("do {block} {frame} end\n")).collect();
        assert!(!blocks.is_empty(), "{} shows no code", page.display());
        sandbox.write("game/main.lua", format!("local kit = require('kit')\n{blocks}"));
        let outcome = sandbox.run(&["--headless", "--frames", "1", "game"]);
        assert_eq!(outcome.code, Some(0), "{}: {outcome:#?}", page.display());
    }
}

/// Follows the steps as a reader does. A function that a step replaces is defined again, which has the same effect.
#[test]
fn each_step_of_the_tutorial_runs_and_the_last_is_the_whole_game() {
    const START: &str = "-- Start the game";
    let (sandbox, blocks) = (Sandbox::new(&[]), lua_blocks(&repository().join("docs/tutorial.md")));
    let [hello, ship, additions @ .., whole] = &blocks[..] else { panic!("the tutorial has too few steps") };
    let mut steps = vec![hello.clone(), ship.clone()];
    for addition in additions {
        steps.push(steps.last().unwrap().replace(START, &format!("{addition}{START}")));
    }
    let last = steps.pop().unwrap();
    for step in steps {
        sandbox.write("game/main.lua", step);
        sandbox.run(&["--headless", "--deterministic", "--frames", "45", "game"]).success();
    }
    sandbox.write("game/tests/play.lua", include_str!("tutorial.lua"));
    for (main, arguments) in [(&last, &["test", "game", "--update"][..]), (whole, &["test", "game"])] {
        sandbox.write("game/main.lua", main);
        sandbox.run(arguments).success();
    }
}
