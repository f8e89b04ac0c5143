//! `--watch` with `--replay`.

use crate::common::{Process, Sandbox};

const CONF: &str = "function love.conf(t) t.window.width, t.window.height = 40, 20 end";

/// It counts its starts in a save, restarts itself once, and says what it has at its tenth frame after that.
const MAIN: &str = r#"
io.stdout:setvbuf("no")
local starts, frame, sum = (love.filesystem.read("starts") or 0) + 1, 0, 0
love.filesystem.write("starts", starts)
function love.update(dt)
  frame, sum = frame + 1, sum + dt + love.math.random()
  if starts == 1 and frame == 5 then love.event.quit("restart") end
  if frame == 10 then print("old", starts, sum) end
  if frame == 12 then ENDING end
end
function love.draw() love.graphics.clear(0, 1, 0) end"#;

/// Returns what the recorded play has printed.
fn record(sandbox: &Sandbox, options: &[&str]) -> String {
    let played = sandbox.run(&[&["--headless", "--record", "play.rec"], options, &["game"]].concat());
    played.stdout.trim_end().into()
}

fn rehearse(sandbox: &Sandbox, options: &[&str]) -> Process {
    let words = [&["--headless", "--watch", "--replay", "play.rec", "--screenshot", "shot.png"], options, &["game"]];
    Process::merged(sandbox.command().args(words.concat()))
}

fn next_line(game: &Process, start: &str) -> String {
    game.find_line(start, |line| line.starts_with(start))
}

#[test]
fn each_save_plays_the_recording_again_with_the_new_code() {
    for (ending, recording, replay, frames) in [
        ("", &["--frames", "40"][..], &["--frames", "15"][..], 15),
        ("", &["--frames", "20", "--deterministic"], &[], 20),
        ("love.event.quit()", &[], &[], 17),
        ("os.exit(0)", &[], &[], 16),
    ] {
        let main = MAIN.replace("ENDING", ending);
        let sandbox = Sandbox::new(&[("conf.lua", CONF), ("main.lua", &main)]);
        let (played, game) = (record(&sandbox, recording), rehearse(&sandbox, replay));
        let notice = format!("Replayed to frame {frames}. A save or F5 plays it again.");
        assert_eq!([next_line(&game, "old"), next_line(&game, "Replayed")], [&*played, &notice]);
        for (word, color, pixel) in [("new", "1, 0, 0", [255, 0, 0]), ("newer", "0, 0, 1", [0, 0, 255])] {
            sandbox.write("game/main.lua", main.replace("old", word).replace("0, 1, 0", color));
            assert_eq!(next_line(&game, &format!("{word}\t")), played.replace("old", word), "{ending}");
            assert_eq!(next_line(&game, "Replayed"), notice);
            assert_eq!(image::open(sandbox.path("shot.png")).unwrap().into_rgb8().get_pixel(0, 0).0, pixel);
        }
    }
}

#[test]
fn a_recorded_error_waits_for_its_fix() {
    let sandbox = Sandbox::new(&[("conf.lua", CONF), ("main.lua", &MAIN.replace("ENDING", "error('the bug')"))]);
    let (played, game) = (record(&sandbox, &[]), rehearse(&sandbox, &[]));
    assert!(next_line(&game, "Error").ends_with("the bug"));
    sandbox.write("game/main.lua", MAIN.replace("ENDING", "= mistake"));
    game.find_line("the mistake", |line| line.contains("unexpected symbol"));
    sandbox.write("game/main.lua", MAIN.replace("ENDING", "print('mended')"));
    assert_eq!([next_line(&game, "old"), next_line(&game, "mended")], [&*played, "mended"]);
    assert!(next_line(&game, "Replayed").starts_with("Replayed to frame 17."));
}
