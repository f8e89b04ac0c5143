//! Child processes. Tests start every one here, so that none is waited for without end or outlives its test.

use std::io::{PipeReader, Read};
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

use super::Outcome;

// Only a failing test waits this long, even on a busy machine.
const FOR_A_STEP: Duration = Duration::from_secs(120);
const FOR_A_RUN: Duration = Duration::from_secs(300);

/// Keeps a process that prints in an endless loop from filling the memory.
const MOST_BYTES: u64 = 256 << 20;
const SHOWN_BYTES: usize = 8000;

/// Is killed when dropped, and then shows its output if the test is failing.
pub struct Process {
    child: Child,
    name: String,
    output: Arc<(Mutex<Output>, Condvar)>,
}

#[derive(Default)]
struct Output {
    /// Standard output and standard error.
    streams: [Vec<u8>; 2],
    open_streams: usize,
    /// How much of the standard output has been returned as lines.
    taken: usize,
}

#[track_caller]
pub fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + FOR_A_STEP;
    while !is_done() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

impl Process {
    pub fn start(command: &mut Command) -> Self {
        let [(stdout, to_stdout), (stderr, to_stderr)] = [(); 2].map(|()| std::io::pipe().unwrap());
        Self::spawn(command.stdin(Stdio::null()).stdout(to_stdout).stderr(to_stderr), vec![stdout, stderr])
    }

    /// Like [`Self::start`], with errors among the standard output in the order of their printing.
    pub fn merged(command: &mut Command) -> Self {
        Self::merged_with_input(command, Stdio::null())
    }

    pub fn merged_with_input(command: &mut Command, input: impl Into<Stdio>) -> Self {
        let (both, to_both) = std::io::pipe().unwrap();
        Self::spawn(command.stdin(input).stdout(to_both.try_clone().unwrap()).stderr(to_both), vec![both])
    }

    fn spawn(command: &mut Command, pipes: Vec<PipeReader>) -> Self {
        let name = format!("{:?} {:?}", command.get_program(), command.get_args().collect::<Vec<_>>());
        let child = command.spawn().unwrap_or_else(|error| panic!("cannot start {name}: {error}"));
        // The command's own ends of the pipes would keep them open.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let output = Arc::new((Mutex::new(Output { open_streams: pipes.len(), ..Output::default() }), Condvar::new()));
        for (stream, pipe) in pipes.into_iter().enumerate() {
            let shared = output.clone();
            std::thread::spawn(move || {
                let ((output, changed), mut pipe, mut chunk) = (&*shared, pipe.take(MOST_BYTES), [0; 8192]);
                while let Ok(count @ 1..) = pipe.read(&mut chunk) {
                    output.lock().streams[stream].extend(&chunk[..count]);
                    changed.notify_all();
                }
                output.lock().open_streams -= 1;
                changed.notify_all();
            });
        }
        Self { child, name, output }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    #[track_caller]
    pub fn signal(&self, name: &str) {
        Outcome::of(Command::new("sh").args(["-c", &format!("kill -{name} {}", self.id())])).success();
    }

    /// The next line of standard output, or `None` after the last.
    #[track_caller]
    pub fn line(&self) -> Option<String> {
        self.line_before(Instant::now() + FOR_A_STEP, "a line")
    }

    /// Reads lines until `is_last` accepts one, and returns that. All of them share one deadline.
    #[track_caller]
    pub fn find_line(&self, what: &str, mut is_last: impl FnMut(&str) -> bool) -> String {
        let deadline = Instant::now() + FOR_A_STEP;
        while let Some(line) = self.line_before(deadline, what) {
            if is_last(&line) {
                return line;
            }
        }
        panic!("{} ended before {what}", self.name);
    }

    #[track_caller]
    fn line_before(&self, deadline: Instant, what: &str) -> Option<String> {
        let (mut output, changed) = (self.output.0.lock(), &self.output.1);
        loop {
            assert!(Instant::now() < deadline, "gave up waiting for {what} from {}", self.name);
            let rest = &output.streams[0][output.taken..];
            let line = rest.split_inclusive(|&byte| byte == b'\n').next();
            if output.open_streams == 0 || line.is_some_and(|line| line.ends_with(b"\n")) {
                let (text, length) = line.map(|line| (text(line), line.len()))?;
                output.taken += length;
                return Some(text.trim_end_matches(['\r', '\n']).into());
            }
            changed.wait_until(&mut output, deadline);
        }
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Waits for the process, though not for any that it has started.
    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        wait_until(&format!("the end of {}", self.name), || self.has_ended());
        self.child.wait().unwrap().code()
    }

    /// Waits for the process and for the end of its output.
    #[track_caller]
    pub fn finish(self) -> Outcome {
        self.finish_within(FOR_A_RUN)
    }

    #[track_caller]
    pub fn finish_within(mut self, limit: Duration) -> Outcome {
        let [stdout, stderr] = {
            let (mut output, changed) = (self.output.0.lock(), &self.output.1);
            changed.wait_while_for(&mut output, |output| output.open_streams > 0, limit);
            assert!(output.open_streams == 0, "{} did not end within {limit:?}", self.name);
            output.streams.each_ref().map(|bytes| text(bytes))
        };
        Outcome { code: self.exit_code(), stdout, stderr }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
        if std::thread::panicking() {
            let tail = |bytes: &Vec<u8>| text(&bytes[bytes.len().saturating_sub(SHOWN_BYTES)..]);
            let [stdout, stderr] = self.output.0.lock().streams.each_ref().map(tail);
            eprintln!("The last output of {}:\n{stdout}{stderr}", self.name);
        }
    }
}

fn text(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(bytes);
    // There, as in LÖVE, C's streams end a line with two bytes.
    if cfg!(windows) { text.replace("\r\n", "\n") } else { text.into_owned() }
}
