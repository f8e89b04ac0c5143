//! A game that runs under `--watch` while a test edits it and asks it questions.

use std::io::{BufRead, BufReader};
use std::process::Child;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::common::Sandbox;

const PATIENCE: Duration = Duration::from_secs(120);

/// Whenever the game looks for events, this prints the value of the expression in the file `question`.
const ANSWERER: &str = r#"
io.stdout:setvbuf("line")
function love.conf(t) t.window.width, t.window.height = 400, 300 SETTINGS end
local pump = require("love.event").pump
function love.event.pump()
  local file = io.open("question")
  if file then
    local code = file:read("*a")
    file:close()
    os.remove("question")
    local function show(ok, ...)
      local texts = {}
      for index = 1, select('#', ...) do texts[index] = tostring((select(index, ...))) end
      print("answer: " .. table.concat(texts, " "))
    end
    show(pcall(assert(loadstring("return " .. code))))
  end
  pump()
end"#;

pub struct Session {
    pub sandbox: Sandbox,
    child: Child,
    lines: Receiver<String>,
    transcript: String,
}

pub fn conf(settings: &str) -> String {
    ANSWERER.replace("SETTINGS", settings)
}

impl Session {
    /// A game without graphics, once it is running.
    pub fn plain(files: &[(&str, &str)]) -> Self {
        Self::start(Sandbox::new(files), "t.modules.graphics = false")
    }

    pub fn start(sandbox: Sandbox, settings: &str) -> Self {
        sandbox.write("game/conf.lua", conf(settings));
        let (output, input) = std::io::pipe().unwrap();
        let child = (sandbox.command().args(["--headless", "--watch", "--screenshot", "shot.png", "game"]))
            .stdout(input.try_clone().unwrap())
            .stderr(input)
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let mut lines = BufReader::new(output).split(b'\n').map_while(Result::ok);
            lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
        });
        let mut session = Self { sandbox, child, lines, transcript: String::new() };
        session.ask("nil");
        session
    }

    /// Waits for a line of output with `text` in it, and returns the rest of that line.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        while let Ok(line) = self.lines.recv_timeout(PATIENCE) {
            self.transcript += &format!("{line}\n");
            match line.split_once(text) {
                Some((_, rest)) => return rest.into(),
                None => assert!(!line.starts_with("Error"), "waited for '{text}' in:\n{}", self.transcript),
            }
        }
        panic!("'{text}' did not come after:\n{}", self.transcript);
    }

    /// The values of a Lua expression, separated by spaces.
    #[track_caller]
    pub fn ask(&mut self, expression: &str) -> String {
        self.put("question", expression);
        self.wait_for("answer: ")
    }

    /// Saves by renaming, as many editors do.
    pub fn put(&self, path: &str, content: impl AsRef<[u8]>) {
        self.sandbox.write("draft", content);
        std::fs::rename(self.sandbox.path("draft"), self.sandbox.path(path)).unwrap();
    }

    /// Saves one of the game's files with some of its text replaced.
    #[track_caller]
    pub fn change(&self, name: &str, replacements: &[(&str, &str)]) {
        let mut text = std::fs::read_to_string(self.sandbox.path(&format!("game/{name}"))).unwrap();
        for (old, new) in replacements {
            assert!(text.contains(old), "{name} has no '{old}'");
            text = text.replacen(old, new, 1);
        }
        self.put(&format!("game/{name}"), text);
    }

    /// Like [`Self::change`], and waits for the reload.
    #[track_caller]
    pub fn edit(&mut self, name: &str, replacements: &[(&str, &str)]) {
        self.change(name, replacements);
        self.wait_for(&format!("Reloaded {name}"));
    }

    #[track_caller]
    pub fn save(&mut self, name: &str, content: impl AsRef<[u8]>) {
        self.put(&format!("game/{name}"), content);
        self.wait_for(&format!("Reloaded {name}"));
    }

    /// Ends the game two frames from now, and returns its exit code and last picture.
    pub fn quit(mut self) -> (Option<i32>, image::RgbImage) {
        self.ask("nil");
        self.ask("nil");
        self.ask("love.event.quit()");
        (self.child.wait().unwrap().code(), image::open(self.sandbox.path("shot.png")).unwrap().into_rgb8())
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}
