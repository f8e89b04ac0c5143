//! Runs programs on LuaJIT's own interpreter and on this one, which must print the same, also when it keeps pausing.
//!
//! `RANDOM_PROGRAMS=N` sets how many programs are generated. `LUA_COMMAND="node lua.js"` tests a build for the web.

#[allow(dead_code, reason = "only one kind of patch is needed here")]
#[path = "../../build/patch.rs"]
mod patch;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

const RANDOM_PROGRAMS: &str = "300";

static LUAJIT: LazyLock<PathBuf> = LazyLock::new(|| {
    let original = env!("ORIGINAL_LUAJIT");
    let mut hasher = DefaultHasher::new();
    fs::read(Path::new(original).join(".relver")).unwrap().hash(&mut hasher);
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("luajit-{:x}", hasher.finish()));
    let executable = folder.join("src/luajit");
    if !fs::exists(&executable).unwrap() {
        output(Command::new("cp").arg("-RpT").arg(original).arg(&folder));
        patch::apply(&folder.join("src"), patch::ROUNDING);
        let settings = ["-j2", "luajit", "BUILDMODE=static", "CCOPT=-O1", "XCFLAGS=-DLUAJIT_DISABLE_JIT"];
        output(Command::new("make").current_dir(folder.join("src")).args(settings));
    }
    executable
});

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    let last_line = stdout.lines().last().unwrap_or_default();
    assert!(output.status.success(), "{command:?}: {}, after {last_line:?}\n{stderr}", output.status);
    stdout
}

fn interpreter() -> Command {
    let Ok(words) = env::var("LUA_COMMAND") else { return Command::new(env!("CARGO_BIN_EXE_lua")) };
    let mut words = words.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
}

fn run(command: &mut Command, arguments: &[&str]) -> String {
    output(command.current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/lua")).args(arguments))
}

fn compare(arguments: &[&str]) {
    let expected = run(&mut Command::new(&*LUAJIT), arguments);
    assert!(expected.ends_with("done\n"));
    for options in [&[][..], &["--pausing"]] {
        let found = run(interpreter().args(options), arguments);
        let differences = expected.lines().zip(found.lines()).filter(|(expected, found)| expected != found);
        let report = differences.take(5).map(|(expected, found)| format!("LuaJIT: {expected}\n  here: {found}\n"));
        assert!(expected == found, "{arguments:?} {options:?}\n{}", String::from_iter(report));
    }
}

macro_rules! dialect {
    ($($name:ident)*) => {$(
        #[test]
        fn $name() {
            compare(&["dialect/init.lua", stringify!($name)]);
        }
    )*};
}

dialect!(builtins calls cdata collector coroutines hooks operators overflow);

#[test]
fn random_programs() {
    compare(&["random/init.lua", "1", &env::var("RANDOM_PROGRAMS").unwrap_or(RANDOM_PROGRAMS.into())]);
}

/// Where it must differ from LuaJIT, the program asserts for itself.
#[test]
fn own_rules() {
    assert_eq!(run(&mut interpreter(), &["own.lua"]), "done\n");
}
