//! An X server of the test's own, and a game on it that reports its events and answers questions.

use std::process::Command;

use crate::common::{Outcome, Process, Sandbox, wait_until};

pub const SCREEN: &str = "1024 768";

pub struct Desktop {
    game: Option<Process>,
    _manager: Option<Process>,
    _server: Process,
    pub display: String,
    pub sandbox: Sandbox,
    backend: &'static str,
}

impl Desktop {
    /// A server with no window manager.
    pub fn bare() -> Self {
        Self::serve(&[])
    }

    /// Like a server on another machine. OpenGL in software then presents as it does on a GPU.
    pub fn without_shared_memory() -> Self {
        Self::serve(&["-extension", "MIT-SHM"])
    }

    fn serve(options: &[&str]) -> Self {
        let screen = format!("{}x24", SCREEN.replace(' ', "x"));
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", &screen]).args(options);
        let server = Process::start(&mut server);
        let number = server.find_line("its display", |_| true);
        let sandbox = Sandbox::new(&[("main.lua", include_str!("reporter.lua"))]);
        Self { game: None, _manager: None, _server: server, display: format!(":{number}"), sandbox, backend: "vulkan" }
    }

    pub fn managed() -> Self {
        Self::bare().with_manager()
    }

    fn with_manager(mut self) -> Self {
        self._manager = Some(Process::start(self.command("openbox").args(["--startup", "touch managed"])));
        wait_until("openbox", || self.sandbox.path("managed").exists());
        self
    }

    pub fn on_each_backend() -> impl Iterator<Item = Self> {
        let kinds = [("vulkan", Self::bare as fn() -> Self), ("gl", Self::bare), ("gl", Self::without_shared_memory)];
        kinds.into_iter().map(|(backend, start)| Self { backend, ..start().with_manager() })
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.sandbox.path("")).env("HOME", self.sandbox.path(""));
        command.env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8");
        command
    }

    #[track_caller]
    pub fn run(&self, script: &str) -> String {
        Outcome::of(self.command("sh").args(["-c", script])).success().trim().into()
    }

    /// Runs a shell command, in which `$W` is the game's window.
    #[track_caller]
    pub fn shell(&self, script: &str) -> String {
        self.run(&format!("W=$(xdotool search --sync --name '^Reporter'); {script}"))
    }

    #[track_caller]
    pub fn xdotool(&self, arguments: &str) -> String {
        self.shell(&format!("xdotool {arguments}"))
    }

    /// Plays the game to its end.
    pub fn run_game(&self) -> Outcome {
        let mut command = self.sandbox.command();
        command.env("DISPLAY", &self.display).env("WGPU_BACKEND", self.backend).env_remove("XDG_RUNTIME_DIR");
        Outcome::of(command.arg("game"))
    }

    /// Starts the game in a 320x240 window, changed by `conf`, and waits until it has the focus.
    pub fn play(self, conf: &str) -> Self {
        self.play_with(&[], conf)
    }

    /// Like [`Self::play`], with options for the runtime.
    pub fn play_with(self, options: &[&str], conf: &str) -> Self {
        self.configure(conf);
        let mut command = self.sandbox.command();
        command.args(options).arg("game");
        self.start(command)
    }

    /// Like [`Self::play`], with the game packed into an executable.
    pub fn play_packed(self, conf: &str) -> Self {
        self.configure(conf);
        self.sandbox.run(&["pack", "game", "-o", "packed"]).success();
        let command = self.sandbox.program(self.sandbox.path("packed"));
        self.start(command)
    }

    fn configure(&self, conf: &str) {
        let window = "t.window.title, t.window.width, t.window.height = 'Reporter', 320, 240";
        self.sandbox
            .write("game/conf.lua", format!("function love.conf(t) t.modules.audio = false {window} {conf} end"));
    }

    fn start(mut self, command: Command) -> Self {
        self.launch(command);
        self.skip_to("focus true");
        self
    }

    /// Starts any game on this desktop.
    pub fn launch(&mut self, command: Command) {
        self.launch_by(Process::start, command);
    }

    pub fn launch_by(&mut self, start: fn(&mut Command) -> Process, mut command: Command) {
        command.env("DISPLAY", &self.display).env("LC_ALL", "C.UTF-8").env("PATH", self.sandbox.path("bin"));
        command.env("WGPU_BACKEND", self.backend);
        self.game = Some(start(&mut command));
    }

    fn game(&self) -> &Process {
        self.game.as_ref().unwrap()
    }

    /// The lines that the game prints, up to the first that starts with `start`.
    #[track_caller]
    pub fn skip_to(&self, start: &str) -> Vec<String> {
        let mut seen = Vec::new();
        self.game().find_line(&format!("'{start}'"), |line| {
            seen.push(line.to_owned());
            line.starts_with(start)
        });
        seen
    }

    /// Checks the game's next events of the kinds that `events` has.
    #[track_caller]
    pub fn expect(&self, events: &[&str]) {
        let kind = |line: &str| line.split(' ').next().unwrap().to_owned();
        let is_watched = |line: &str| events.iter().any(|event| kind(event) == kind(line));
        for &event in events {
            assert_eq!(self.game().find_line(&format!("'{event}'"), is_watched), event, "among {events:?}");
        }
    }

    /// Has the game run `code` in its next frame.
    pub fn tell(&self, code: &str) {
        self.sandbox.write("draft", code);
        std::fs::rename(self.sandbox.path("draft"), self.sandbox.path("order")).unwrap();
    }

    #[track_caller]
    pub fn answer(&self) -> String {
        self.skip_to("answer").pop().unwrap()["answer".len()..].trim().into()
    }

    /// The values of Lua expressions.
    #[track_caller]
    pub fn ask(&self, expressions: &str) -> String {
        self.tell(&format!("return {expressions}"));
        self.answer()
    }

    pub fn signal(&self, name: &str) {
        self.game().signal(name);
    }

    pub fn has_ended(&mut self) -> bool {
        self.game.as_mut().unwrap().has_ended()
    }

    pub fn exit_code(mut self) -> Option<i32> {
        self.wait_for_exit()
    }

    pub fn wait_for_exit(&mut self) -> Option<i32> {
        self.game.as_mut().unwrap().exit_code()
    }
}
