//! A game that runs under `--watch` while a test edits it and asks it questions.

use crate::common::{Process, Sandbox, wait_until};

/// Whenever the game looks for events, this prints the value of the expression in the file `question`.
const ANSWERER: &str = r#"
io.stdout:setvbuf("no")
function love.conf(t) local window = t.screen or t.window window.width, window.height = 400, 300 SETTINGS end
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
    // Dropped first, since Windows removes no folder that a program is in.
    game: Process,
    pub sandbox: Sandbox,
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
        let game =
            Process::merged(sandbox.command().args(["--headless", "--watch", "--screenshot", "shot.png", "game"]));
        let mut session = Self { sandbox, game };
        session.ask("nil");
        session
    }

    /// Waits for a line of output with `text` in it, and returns the rest of that line.
    #[track_caller]
    pub fn wait_for(&mut self, text: &str) -> String {
        let line = self.game.find_line(&format!("'{text}'"), |line| line.contains(text) || line.starts_with("Error"));
        let Some((_, rest)) = line.split_once(text) else { panic!("waited for '{text}', and got: {line}") };
        rest.into()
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
        // Windows refuses for the moment in which the game reads the file.
        wait_until("a save", || std::fs::rename(self.sandbox.path("draft"), self.sandbox.path(path)).is_ok());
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

    /// Saves a file anywhere in the sandbox, and returns the reason that the game gives for its restart.
    #[track_caller]
    pub fn restart_by(&mut self, path: &str, content: impl AsRef<[u8]>) -> String {
        self.put(path, content);
        self.wait_for("Restarting: ")
    }

    /// Waits until the game has dealt with all earlier saves. It must have required a `marker.lua`.
    #[track_caller]
    pub fn catch_up(&mut self) {
        for _ in 0..2 {
            self.put("game/marker.lua", self.sandbox.read("game/marker.lua") + " ");
            let line = self.game.find_line("a reload", |line| !line.starts_with("answer"));
            assert_eq!(line.trim_end(), "Reloaded marker.lua");
        }
    }

    /// Ends the game two frames from now, and returns its exit code and last picture.
    pub fn quit(mut self) -> (Option<i32>, image::RgbImage) {
        self.ask("nil");
        self.ask("nil");
        self.ask("love.event.quit()");
        (self.game.exit_code(), image::open(self.sandbox.path("shot.png")).unwrap().into_rgb8())
    }
}
