use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

pub const QUATRE: &str = env!("CARGO_BIN_EXE_quatre");
/// The time after which the program is taken to hang.
const PATIENCE: Duration = Duration::from_secs(120);

/// A running quatre process, with the lines of its standard output and standard error.
pub struct Running {
    pub child: Child,
    out: Receiver<String>,
    err: Receiver<String>,
}

#[derive(Debug)]
pub struct Finished {
    pub out: String,
    pub err: String,
    pub code: Option<i32>,
}

fn lines(stream: impl std::io::Read + Send + 'static) -> Receiver<String> {
    let (send, lines) = mpsc::channel();
    std::thread::spawn(move || {
        BufReader::new(stream).lines().try_for_each(|line| send.send(line.unwrap()))
    });
    lines
}

fn next(lines: &Receiver<String>) -> Option<String> {
    let line = lines.recv_timeout(PATIENCE);
    assert_ne!(line, Err(RecvTimeoutError::Timeout), "the program hangs");
    line.ok()
}

pub fn start(arguments: &str) -> Running {
    let mut command = Command::new(QUATRE);
    // A Windows path has backslashes, which are no escapes there.
    let arguments = if cfg!(windows) { arguments.replace('\\', "/") } else { arguments.to_owned() };
    command.args(shlex::split(&arguments).unwrap()).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (out, err) = (lines(child.stdout.take().unwrap()), lines(child.stderr.take().unwrap()));
    Running { child, out, err }
}

pub fn run(arguments: &str, input: impl AsRef<[u8]>) -> Finished {
    let mut running = start(arguments);
    // The program may have ended without reading.
    let _ = running.child.stdin.as_mut().unwrap().write_all(input.as_ref());
    running.finish()
}

/// Runs the program, asserts that it succeeds, and returns its standard output.
pub fn output(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let finished = run(arguments, input);
    assert_eq!(finished.code, Some(0), "{arguments}: {finished:?}");
    finished.out
}

/// Runs the program, asserts that it fails, and returns its standard error.
pub fn complaint(arguments: &str, input: impl AsRef<[u8]>) -> String {
    let finished = run(arguments, input);
    assert!(matches!(finished.code, Some(1 | 2)), "{arguments}: {finished:?}");
    finished.err
}

pub fn eventually(mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "it never came true");
        std::thread::sleep(Duration::from_millis(2));
    }
}

impl Running {
    pub fn send(&mut self, line: impl AsRef<[u8]>) {
        self.child.stdin.as_mut().unwrap().write_all(&[line.as_ref(), b"\n"].concat()).unwrap();
    }

    /// Returns the lines of output up to and including the first that starts with `prefix`.
    pub fn until(&self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(prefix)) {
            lines.push(next(&self.out).unwrap_or_else(|| panic!("no {prefix} in {lines:?}")));
        }
        lines
    }

    /// Returns the next line of standard error.
    #[cfg(unix)]
    pub fn remark(&self) -> String {
        next(&self.err).unwrap_or_default()
    }

    /// Closes the program's input, and waits for it to exit.
    pub fn finish(mut self) -> Finished {
        self.child.stdin = None;
        self.wait()
    }

    /// Waits for the program to exit, with its input still open.
    pub fn wait(mut self) -> Finished {
        let all = |lines| std::iter::from_fn(|| next(lines)).map(|line| line + "\n").collect();
        Finished {
            out: all(&self.out),
            err: all(&self.err),
            code: self.child.wait().unwrap().code(),
        }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}
