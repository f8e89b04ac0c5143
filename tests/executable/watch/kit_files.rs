//! The kit's levels, sheets and texts follow their files, and its scene restarts alone.

use std::fs;

use super::session::Session;
use crate::common::{Sandbox, repository};

const MAIN: &str = "kit = require 'kit'
Fox, Play, entered = kit.Actor:extend(), kit.Scene:extend(), 0
function Play:enter()
  entered = entered + 1
  level = self:add(kit.Level({ file = self.file, solid = 'walls', actors = { Fox = Fox, Owl = kit.Actor } }))
  fox = self:all(Fox)[1]
  owl = fox:add(kit.Animation({ sheet = 'things', clip = 'owl' }))
end
kit.Stage():run(Play({ file = 'meadow' }))";

/// Removes the first tile of the walls.
const NO_CORNER: (&str, &str) = ("\"csv\">\n5,", "\"csv\">\n0,");

fn game() -> Session {
    let sandbox = Sandbox::new(&[("main.lua", MAIN), ("words/en.json", r#"{ "hello": "Hello" }"#)]);
    let images = ["images/things.json", "images/things.png", "images/tiles.png"];
    for name in images.into_iter().chain(["levels/meadow.tmx", "levels/pond.tmx", "levels/orchard.tsx"]) {
        sandbox.write(&format!("game/{name}"), fs::read(repository().join("examples/orchard").join(name)).unwrap());
    }
    Session::start(sandbox, "")
}

#[test]
fn a_level_and_its_tileset_change_in_place() {
    let mut game = game();
    assert_eq!(game.ask("level.map:isSolid(1, 1), rawset(fox, 'x', 5).x"), "true 5");
    game.edit("levels/meadow.tmx", &[NO_CORNER, ("\"Owl\" x=\"128\"", "\"Owl\" x=\"0\"")]);
    assert_eq!(game.ask("level.map:isSolid(1, 1), fox.x, level:find('Owl').actor.x, entered"), "false 5 8 1");
    game.edit("levels/orchard.tsx", &[("value=\"3\"", "value=\"7\"")]);
    assert_eq!(game.ask("level:getCosts('cost')(26, 9), entered"), "7 1");
    // The game holds nothing of this one, and will read it afresh.
    game.ask("kit.Level({ file = 'pond' }) and collectgarbage()");
    game.edit("levels/pond.tmx", &[NO_CORNER]);
    assert_eq!(game.ask("fox.x"), "5");
}

#[test]
fn a_broken_level_is_reported_until_what_it_lacks_is_there() {
    let mut game = game();
    game.ask("rawset(fox, 'x', 5)");
    game.change("levels/meadow.tmx", &[("orchard.tsx", "winter.tsx")]);
    assert!(game.wait_for("Error: ").starts_with("levels/meadow.tmx"));
    assert_eq!(game.ask("level.map:isSolid(1, 1)"), "true");
    game.put("game/levels/winter.tsx", game.sandbox.read("game/levels/orchard.tsx").replace("e=\"3", "e=\"9"));
    game.wait_for("Reloaded levels/meadow.tmx");
    assert_eq!(game.ask("level:getCosts('cost')(26, 9), fox.x"), "9 5");
}

#[test]
fn sheets_and_texts_follow() {
    let mut game = game();
    assert_eq!(game.ask("kit.words.get('hello'), owl.frame >= 7, rawset(fox, 'x', 5).x"), "Hello true 5");
    game.edit("images/things.json", &[("\"from\": 6, \"to\": 7", "\"from\": 1, \"to\": 1")]);
    game.edit("words/en.json", &[("Hello", "Howdy")]);
    game.ask("nil");
    assert_eq!(game.ask("kit.words.get('hello'), owl.frame, fox.x"), "Howdy 2 5");
}

#[test]
fn the_scene_restarts_alone() {
    let mut game = game();
    game.ask("rawset(fox, 'x', 5)");
    game.change("main.lua", &[("entered + 1", "entered + 10")]);
    assert!(game.wait_for("warning: ").ends_with("and Shift+F5 the scene."));
    game.ask("love.event.push('keypressed', 'lshift'), love.event.push('keypressed', 'f5')");
    assert_eq!(game.ask("entered, fox.x, kit.Stage.current.scene.file"), "11 88 meadow");
}
