//! Other languages, through loaders that work as those of Fennel, Teal and MoonScript do.

use super::session::Session;

/// The language has `fn` for `function`, and `$NAME` for the contents of the file NAME.macro.
const COMPILER: &str = r#"
function read(path) local file = io.open('game/' .. path) return file and file:read('*a') end
function compile(text, path)
  if text:find('??', 1, true) then error(path .. ':1: Compile error', 0) end
  return (text:gsub('fn', 'function'):gsub('%$(%a+)', function(name) return read(name .. '.macro') end))
end
function eval(text, path) local chunk = assert(loadstring(compile(text, path), '@' .. path)) return chunk() end
"#;

const IN_LOADER: &str = "local path = name .. '.x'
  return read(path) and function() return eval(read(path), path) end";

const IN_SEARCHER: &str = "local path = name .. '.x'
  local text = love.filesystem.read(path)
  return text and load(compile(text, path), '@' .. path, 't')";

const WITH_CACHE: &str = "local path = name .. '.x'
  local text = read(path)
  if not text then return end
  state.loaded[path] = state.loaded[path] or compile(text, path)
  return loadstring(state.loaded[path], '@' .. path)";

const PLAY: &str = "local count = 0 fn bump() count = count + 1 return count, $step end";

fn game(searcher: &str, start: &str, play: &str) -> Session {
    let main = format!(
        "{COMPILER} local state = {{ loaded = {{}} }}
        table.insert(package.loaders, 2, function(name) {searcher} end) {start}"
    );
    Session::plain(&[("main.lua", &main), ("play.x", play), ("step.macro", "'old'")])
}

#[test]
fn a_save_is_compiled_by_the_game_and_keeps_its_state() {
    let (required, evaluated) = ("require 'play'", "eval(read('play.x'), 'play.x')");
    for (searcher, start) in [(IN_LOADER, required), (IN_SEARCHER, required), (WITH_CACHE, required), ("", evaluated)] {
        let mut game = game(searcher, start, PLAY);
        assert_eq!(game.ask("bump()"), "1 old");
        game.change("play.x", &[("+ 1", "+ ??")]);
        game.wait_for("Error: play.x:1: Compile error");
        assert_eq!(game.ask("bump()"), "2 old");
        game.change("play.x", &[("??", "10")]);
        game.wait_for("Reloaded ");
        assert_eq!(game.ask("bump()"), "12 old");
        assert!(game.restart_by("game/step.macro", "'new'").contains("step.macro has changed"));
        assert_eq!(game.ask("bump()"), "10 new");
    }
}

#[test]
fn a_file_that_has_never_compiled_is_tried_again() {
    let start = "function love.update() if wanted then require 'play' print('got', bump()) wanted = nil end end";
    let mut game = game(IN_SEARCHER, start, "??");
    game.ask("rawset(_G, 'wanted', true) and nil");
    game.wait_for("Error: play.x:1: Compile error");
    game.put("game/play.x", PLAY);
    game.wait_for("got\t1\told");
}

#[test]
fn numbered_temporaries_may_get_other_numbers() {
    let play = "local fn _1_() return 'a' end local fn _2_() return 'b' end
        local _3_ = 0 t = { a = _1_, b = _2_, n = _3_ } held = { t.b }";
    let mut game = game(IN_SEARCHER, "require 'play'", play);
    game.ask("rawset(t, 'n', 5) and rawset(_G, 'kept', t.b) and nil");
    let edited = "local fn _1_() return 'c' end local fn _2_() return 'a' end local fn _3_() return 'B' end
        local _4_ = 0 t = { c = _1_, a = _2_, b = _3_, n = _4_ } held = { t.b }";
    game.save("play.x", edited);
    assert_eq!(game.ask("t.a(), t.b(), t.c(), t.n, kept()"), "a B c 5 B");
}
