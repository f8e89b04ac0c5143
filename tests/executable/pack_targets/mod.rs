//! `runtime pack --target`. The players are tiny programs, which `players/make` builds.

mod failures;
mod libraries;
mod macos;
mod serve;
mod web;
mod windows;

use std::collections::BTreeMap;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::io::{Cursor, Read};
use std::ops::Deref;
use std::path::PathBuf;
use std::process::Command;

use image::{Rgba, RgbaImage};
use tempfile::TempDir;

use crate::common::{Outcome, Sandbox};

pub const WINDOWS: &[u8] = include_bytes!("players/windows.exe");
/// Universal: for Intel, and then for Apple silicon.
const MACOS: &[u8] = include_bytes!("players/macos");
const LINUX: &[u8] = include_bytes!("players/linux");
const VERSION: &str = env!("CARGO_PKG_VERSION");

const RED: Rgba<u8> = Rgba([255, 0, 0, 255]);
/// Each of its signs means something to XML, to a shell or to a file system.
const AWKWARD_TITLE: &str = "../달 🌙 </string> & \"$(x)\": 100%";

/// A game, and the tool in a folder of its own with the three players.
struct Studio {
    sandbox: Sandbox,
    tool: TempDir,
}

impl Deref for Studio {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Studio {
    /// `conf` is the body of `love.conf`.
    fn new(conf: &str) -> Self {
        let sandbox = Sandbox::new(&[("main.lua", "print('played') love.event.quit()")]);
        let studio = Self { sandbox, tool: TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap() };
        // A copy could still be open in a process that another test is starting, and so be refused.
        fs::hard_link(env!("CARGO_BIN_EXE_runtime"), studio.executable()).unwrap();
        fs::create_dir(studio.player("")).unwrap();
        for (name, program) in [("windows.exe", WINDOWS), ("macos", MACOS), ("linux", LINUX)] {
            fs::write(studio.player(name), of_version(program, VERSION)).unwrap();
        }
        studio.configure(conf);
        studio.draw("icon.png", RED);
        studio
    }

    fn configure(&self, conf: &str) {
        let quiet = "t.modules.window, t.modules.graphics, t.modules.audio = false, false, false";
        self.write("game/conf.lua", format!("\u{feff}function love.conf(t)\r\n{quiet} {conf}\r\nend"));
    }

    fn draw(&self, name: &str, color: Rgba<u8>) {
        RgbaImage::from_pixel(20, 20, color).save(self.path("game").join(name)).unwrap();
    }

    fn executable(&self) -> PathBuf {
        self.tool.path().join(format!("runtime{EXE_SUFFIX}"))
    }

    fn player(&self, name: &str) -> PathBuf {
        self.tool.path().join("players").join(name)
    }

    fn packing(&self, target: &str, output: &str) -> Command {
        let mut command = self.program(self.executable());
        command.args(["pack", "game", "--target", target, "-o", output]);
        command
    }

    fn pack(&self, target: &str, output: &str) -> Outcome {
        Outcome::of(&mut self.packing(target, output))
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    /// Each file below a folder, hidden ones too. A folder that is empty counts as one.
    fn tree(&self, folder: &str) -> Files {
        let mut files = Files::new();
        for entry in fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            let path = format!("{folder}/{name}");
            match entry.path().is_dir().then(|| self.tree(&path)) {
                Some(inner) if inner.is_empty() => files.extend([(name, Vec::new())]),
                Some(inner) => files.extend(inner.into_iter().map(|(inner, bytes)| (format!("{name}/{inner}"), bytes))),
                None => files.extend([(name, self.bytes(&path))]),
            }
        }
        files
    }
}

type Files = BTreeMap<String, Vec<u8>>;

fn names(files: &Files) -> String {
    Vec::from_iter(files.keys().map(String::as_str)).join(", ")
}

fn of_version(program: &[u8], version: &str) -> Vec<u8> {
    [program, format!("runtime player, version {version}\0").as_bytes()].concat()
}

/// The files of a zip or of a packed executable, and the names of those that may be run.
fn unzip(bytes: &[u8]) -> (Files, Vec<String>) {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let (mut files, mut programs) = (Files::new(), Vec::new());
    for index in 0..archive.len() {
        let (mut file, mut content) = (archive.by_index(index).unwrap(), Vec::new());
        let name = String::from_utf8(file.name_raw().into()).unwrap();
        file.read_to_end(&mut content).unwrap();
        match file.unix_mode().unwrap() {
            0o040755 => continue,
            0o100755 => programs.push(name.clone()),
            mode => assert_eq!(mode, 0o100644),
        }
        files.insert(name, content);
    }
    (files, programs)
}

#[test]
fn all_writes_a_zip_for_each_system_with_the_game_and_the_notices() {
    let studio = Studio::new("t.window.title = 'Mr. Moon'");
    studio.pack("all", "new/dist").success();
    let zips = studio.tree("new/dist");
    assert_eq!(names(&zips), "Mr Moon-linux.zip, Mr Moon-macos.zip, Mr Moon-windows.zip");
    let notices = studio.run(&["licenses"]).success();
    for (system, program, game, count) in [
        ("windows", "Mr Moon.exe", "Mr Moon.exe", 2),
        ("linux", "Mr Moon", "Mr Moon", 2),
        ("macos", "Mr Moon.app/Contents/MacOS/Mr Moon", "Mr Moon.app/Contents/Resources/game.love", 7),
    ] {
        let (files, programs) = unzip(&zips[&format!("Mr Moon-{system}.zip")]);
        assert_eq!((files.len(), programs), (count, vec![program.to_owned()]));
        assert!(String::from_utf8_lossy(&files["licenses.txt"]).lines().eq(notices.lines()));
        assert!(unzip(&files[game]).0 == studio.tree("game"));
        studio.write("packed", &files[game]);
        assert_eq!(studio.run(&["packed"]).success(), "played\n");
    }
}

#[test]
fn one_target_gives_the_same_zip_or_the_program_in_it() {
    let studio = Studio::new("t.window.title = 'Moon'");
    studio.pack("all", "dist/").success();
    for (system, program) in [("windows", "Moon.exe"), ("linux", "Moon"), ("macos", "Moon.app")] {
        let name = format!("{system}/Moon-{system}.zip");
        studio.pack(system, &format!("{system}/")).success();
        studio.pack(system, system).success();
        studio.pack(system, "one.ZIP").success();
        let zip = studio.bytes(&format!("dist/Moon-{system}.zip"));
        assert!(studio.bytes(&name) == zip && studio.bytes("one.ZIP") == zip);

        fs::remove_file(studio.path(&name)).unwrap();
        studio.pack(system, &format!("{system}/{program}")).success();
        let mut files = unzip(&zip).0;
        files.remove("licenses.txt");
        assert!(studio.tree(system) == files, "{system}");
    }
}

#[test]
fn the_same_game_gives_the_same_bytes_also_when_they_lie_inside_it() {
    let [first, second] = [(); 2].map(|()| Studio::new("t.window.icon = 'icon.png'"));
    first.pack("all", "dist").success();
    second.pack("macos", "game/Old.app").success();
    for _ in 0..2 {
        second.pack("all", "game/builds/dist").success();
        assert!(second.tree("game/builds/dist") == first.tree("dist"));
    }
}

#[test]
fn a_title_stays_inside_the_folder_and_a_game_needs_none() {
    let studio = Studio::new(&format!("t.window.title = [[{AWKWARD_TITLE}]]"));
    studio.pack("linux", "dist/").success();
    assert_eq!(names(&unzip(&studio.bytes("dist/달 🌙 string x 100-linux.zip")).0), "licenses.txt, 달 🌙 string x 100");

    studio.write("game/conf.lua", "function love.conf(t) t.version, t.title = '0.8.0', 'Old' t.screen.width = 9 end");
    studio.pack("linux", "more/").success();
    fs::remove_file(studio.path("game/conf.lua")).unwrap();
    studio.pack("linux", "more/").success();
    assert_eq!(names(&studio.tree("more")), "Old-linux.zip, game-linux.zip");
}

#[test]
fn with_takes_the_place_of_one_player() {
    let studio = Studio::new("");
    fs::remove_file(studio.player("linux")).unwrap();
    studio.write("old", of_version(LINUX, "0.0.1"));
    let outcome = Outcome::of(studio.packing("all", "dist").args(["--with", "old"]));
    assert!(outcome.stderr.contains(&format!("warning: 'old' is runtime 0.0.1, and this is {VERSION}")), "{outcome:?}");
    assert!(unzip(&studio.bytes("dist/game-linux.zip")).0["game"].starts_with(&studio.bytes("old")));
    Outcome::of(studio.packing("windows", "a.exe").args(["--with", "old"]))
        .fails_with("'old' is for Linux, and --target is Windows");
}

#[test]
#[cfg(not(target_os = "macos"))]
fn this_program_is_a_player_and_stands_in_for_its_systems() {
    let (system, player) = if cfg!(windows) { ("windows", "windows.exe") } else { ("linux", "linux") };
    let (studio, output) = (Studio::new(""), format!("moon{EXE_SUFFIX}"));
    fs::remove_file(studio.player(player)).unwrap();
    let note = studio.pack(system, &output).stderr;
    assert!(note.contains("packed onto this program") && note.contains(&format!("./dev players {system}")), "{note}");
    assert_eq!(Outcome::of(&mut studio.program(studio.path(&output))).success(), "played\n");

    fs::hard_link(studio.executable(), studio.player(player)).unwrap();
    assert_eq!(studio.pack(system, &output).stderr, "");
}
