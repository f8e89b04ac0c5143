//! What `runtime dap` needs from each system. `tests/debugger` has the rest, for Linux.

use std::io::{PipeWriter, Write};

use crate::common::{Process, Sandbox};

struct Editor(Process, PipeWriter);

impl Editor {
    fn ask(&self, command: &str, arguments: &str) {
        let body = format!(r#"{{"seq":1,"type":"request","command":"{command}","arguments":{{{arguments}}}}}"#);
        write!(&self.1, "Content-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    }

    /// A message ends in no line end, so each needs another after it.
    #[track_caller]
    fn expect(&self, text: &str) {
        self.0.find_line(text, |line| {
            line.contains("Content-Length").then(|| self.ask("threads", ""));
            line.contains(text)
        });
    }
}

#[test]
fn a_game_stops_at_a_breakpoint_and_in_an_endless_loop() {
    let main = "local read = io.read() or 'nothing'\nprint('한글')\nwhile true do read = 'looping' end";
    let sandbox = Sandbox::new(&[("conf.lua", "function love.conf(t) t.window = false end"), ("main.lua", main)]);
    let (input, to_input) = std::io::pipe().unwrap();
    let editor = Editor(Process::merged_with_input(sandbox.command().arg("dap"), input), to_input);
    editor.ask("initialize", "");
    editor.ask("launch", r#""program":"game","args":["--headless"]"#);
    editor.ask("setBreakpoints", &format!(r#""source":{{"path":{:?}}},"lines":[2]"#, sandbox.path("game/main.lua")));
    editor.ask("configurationDone", "");
    editor.expect(r#""reason":"breakpoint""#);
    for (command, arguments, answer) in [
        ("evaluate", r#""expression":"read""#, "nothing"),
        ("continue", "", "한글"),
        ("pause", "", r#""reason":"pause""#),
        ("stackTrace", "", r#""line":3"#),
    ] {
        editor.ask(command, arguments);
        editor.expect(answer);
    }
    editor.ask("disconnect", "");
    let Editor(adapter, _input) = editor;
    assert_eq!(adapter.finish().code, Some(0));
}
