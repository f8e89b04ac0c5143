//! `--clip`.

use std::io::Cursor;
use std::path::Path;
use std::time::Duration;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, RgbaImage};

use crate::common::{Outcome, Sandbox};

const RED: [u8; 4] = [255, 0, 0, 255];
pub const BLUE: [u8; 4] = [0, 0, 255, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];

/// Each picture, with its milliseconds.
pub struct Clip(pub Vec<(u128, RgbaImage)>);

impl Clip {
    #[track_caller]
    pub fn at(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap();
        assert_eq!(bytes.last(), Some(&b';'), "the trailer");
        let frames = GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames().map(Result::unwrap);
        Self(frames.map(|frame| (Duration::from(frame.delay()).as_millis(), frame.into_buffer())).collect())
    }

    /// Each colour that a pixel has in turn, with its milliseconds.
    pub fn colors_at(&self, x: u32, y: u32) -> Vec<([u8; 4], u128)> {
        let runs = self.0.chunk_by(|one, next| one.1[(x, y)] == next.1[(x, y)]);
        runs.map(|run| (run[0].1[(x, y)].0, run.iter().map(|(length, _)| length).sum())).collect()
    }

    fn length(&self) -> u128 {
        self.0.iter().map(|(length, _)| length).sum()
    }
}

/// Its screen is red until `update` changes `color`, and a dot moves along the top.
fn game(update: &str) -> Sandbox {
    let main = format!(
        "local frame, color = 0, {{ 1, 0, 0 }}
        function love.update() frame = frame + 1 {update} end
        function love.draw() love.graphics.clear(color) love.graphics.rectangle('fill', frame % 64, 0, 1, 1) end"
    );
    let conf = "function love.conf(t) t.version, t.window.width, t.window.height = '11.5', 64, 32 end";
    Sandbox::new(&[("conf.lua", conf), ("main.lua", &main)])
}

fn record(sandbox: &Sandbox, options: &str) -> (Outcome, Clip) {
    let mut command = sandbox.command();
    let outcome =
        Outcome::of(command.args(["--headless", "--clip", "내 clip.gif"]).args(options.split(' ')).arg("game"));
    assert!(sandbox.path("내 clip.gif").exists(), "{outcome:#?}");
    (outcome, Clip::at(&sandbox.path("내 clip.gif")))
}

#[test]
fn a_clip_has_the_games_speed_and_no_delay_that_browsers_stretch() {
    let sandbox = game("if frame == 61 then color = { 0, 0, 1 } end");
    let (outcome, clip) = record(&sandbox, "--deterministic --frames 181 --stats");
    outcome.success();
    assert_eq!(clip.colors_at(60, 20), [(RED, 1000), (BLUE, 2020)], "without the panel of --stats");
    assert!(clip.0.len() == 91 && clip.0.iter().all(|(length, _)| (20..=40).contains(length)));
}

#[test]
fn a_clip_ends_on_the_last_frame_and_is_the_same_from_a_replay_and_without_threads() {
    let sandbox = game("");
    let (_, live) = record(&sandbox, "--deterministic --frames 30 --record play.rec --screenshot shot.png");
    assert!(live.length() == 500 && live.0.last().unwrap().1 == image::open(sandbox.path("shot.png")).unwrap().into());
    let mut command = sandbox.command();
    command.env("RUNTIME_NO_THREADS", "1").args("--headless --replay play.rec --clip again.gif game".split(' '));
    Outcome::of(&mut command).success();
    assert!(Clip::at(&sandbox.path("again.gif")).0 == live.0);
}

#[test]
fn a_frame_that_stays_for_long_is_never_left_out() {
    for blue in [11, 12] {
        let update = format!(
            "color = frame == {blue} and {{ 0, 0, 1 }} or {{ 1, 0, 0 }}
            if frame == {blue} + 1 then love.timer.sleep(3) end"
        );
        let colors = record(&game(&update), "--deterministic --frames 30").1.colors_at(9, 9);
        assert!(matches!(colors[..], [(RED, _), (BLUE, 3000..=3030), (RED, _)]), "{colors:?}");
    }
}

#[test]
fn a_clip_is_whole_however_the_game_ends() {
    let in_thread = "love.thread.newThread('os.exit(4)\\n'):start() while true do love.event.pump() end";
    for (end, code) in [("love.event.quit()", 0), ("error('oops')", 1), ("os.exit(3)", 3), (in_thread, 4)] {
        let (outcome, clip) = record(&game(&format!("if frame == 31 then {end} end")), "--deterministic");
        assert!(outcome.code == Some(code) && (400..=540).contains(&clip.length()), "{end}: {}", clip.length());
    }
}

#[test]
#[cfg(unix)]
fn a_clip_is_whole_after_ctrl_c() {
    let sandbox = game("if frame == 31 then print('playing') io.stdout:flush() end");
    let process = crate::common::Process::start(sandbox.command().args("--headless --clip out.gif game".split(' ')));
    process.line();
    process.signal("INT");
    process.finish().success();
    assert_eq!(Clip::at(&sandbox.path("out.gif")).colors_at(9, 9)[0].0, RED);
}

#[test]
fn a_clip_goes_on_through_a_restart_and_keeps_its_size() {
    let sandbox = game(
        "if frame == 1 and love.filesystem.getInfo('again') then color = { 0, 0, 1 } love.window.setMode(200, 200) end
        if frame == 60 then love.filesystem.write('again', '') love.event.quit('restart') end",
    );
    let (_, clip) = record(&sandbox, "--deterministic --frames 90");
    assert_eq!(clip.colors_at(32, 16), [(RED, 1000), (BLUE, 500)]);
    assert_eq!(clip.colors_at(10, 16), [(RED, 1000), (BLACK, 500)]);
}

#[test]
fn a_clip_is_left_out_of_a_packed_game() {
    let sandbox = game("");
    sandbox.run(&["--headless", "--frames", "1", "--clip", "game/out.gif", "game"]).success();
    sandbox.run(&["pack", "game", "-o", "game.love"]).success();
    let archive = zip::ZipArchive::new(std::fs::File::open(sandbox.path("game.love")).unwrap()).unwrap();
    assert!(archive.index_for_name("main.lua").is_some() && archive.index_for_name("out.gif").is_none());
}

#[test]
fn a_game_that_shows_nothing_leaves_an_older_clip_alone() {
    let sandbox = game("");
    let (_, old) = record(&sandbox, "--frames 1");
    sandbox.write("game/main.lua", "function love.run() end");
    let (outcome, kept) = record(&sandbox, "--deterministic");
    outcome.fails_with("there is no picture");
    assert!(kept.0 == old.0);
}
