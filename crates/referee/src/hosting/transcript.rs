//! Records the lines sent to and from an engine: the last few to explain a forfeit, and all of them in the log file.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use quatre_platform::text::printable;
use quatre_platform::{Kind, StoredFile, begins_with};

/// How many of the latest protocol lines are kept, and also how many lines of standard error.
const KEPT: usize = 8;
const MAX_OPTIONS: usize = 1000;
/// How many of a process's `info string error` lines are shown to the user as warnings.
const MAX_COMPLAINTS: usize = 3;

/// The stream that a line went through. Its value is the mark that stands before the line in a log.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(u8)]
pub enum Stream {
    Sent = b'>',
    Output = b'<',
    Error = b'!',
}

/// A log file of every line sent to or from any engine.
pub struct Log {
    start: Instant,
    /// The open file, or the error of the first write that failed.
    file: Mutex<io::Result<File>>,
}

impl Log {
    /// Opens the log at `path` for appending. A file that holds anything but a log is refused.
    pub fn open(path: &Path) -> io::Result<Log> {
        const TITLE: &[u8] =
            b"# quatre: seconds, game, engine, and > sent, < received or ! standard error\n";
        const LOG: Kind = Kind {
            name: "a log",
            recognises: |file| begins_with(file, &TITLE[..9]),
            may_stream: true,
        };
        // Matches may share a log, so the file is locked only while the title is written.
        let is_held = |claim: &io::Result<_>| {
            claim.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock)
        };
        let mut claim = StoredFile::claim(path, LOG);
        for _ in 0..100 {
            if is_held(&claim) {
                std::thread::sleep(std::time::Duration::from_millis(10));
                claim = StoredFile::claim(path, LOG);
            }
        }
        let (claim, start) = (claim?, Instant::now());
        let mut file = claim.append()?;
        file.write_all(TITLE)?;
        Ok(Log { start, file: Mutex::new(Ok(file)) })
    }

    /// Returns an error message if a write to the log has failed.
    pub fn failure(&self) -> Option<String> {
        lock(&self.file).as_ref().err().map(|error| format!("cannot write the log: {error}"))
    }

    fn write(&self, line: std::fmt::Arguments<'_>) {
        let mut file = lock(&self.file);
        let line = format!("{:.6} {}\n", self.start.elapsed().as_secs_f64(), printable(line));
        if let Ok(Err(error)) = file.as_mut().map(|file| file.write_all(line.as_bytes())) {
            *file = Err(error);
        }
    }
}

/// The latest lines of one engine process, and the options that it has declared.
pub struct Transcript {
    name: String,
    log: Option<Arc<Log>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    game: usize,
    exchange: VecDeque<(Stream, String)>,
    errors: VecDeque<(Stream, String)>,
    options: Vec<String>,
    profile: String,
    complaints: usize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Transcript {
    pub fn new(name: &str, log: Option<Arc<Log>>, game: usize) -> Transcript {
        let state = Mutex::new(State { game, ..State::default() });
        Transcript { name: name.to_owned(), log, state }
    }

    pub fn set_game(&self, game: usize) {
        lock(&self.state).game = game;
    }

    pub fn add(&self, stream: Stream, line: String) {
        let (mut state, name, mark) = (lock(&self.state), &self.name, stream as u8 as char);
        self.log
            .iter()
            .for_each(|log| log.write(format_args!("{} {name} {mark} {line}", state.game)));
        log::debug!("{mark} {}", printable(&line));
        let takes_option = stream == Stream::Output && state.options.len() < MAX_OPTIONS;
        if takes_option && let Some(option) = line.strip_prefix("option name ") {
            state.options.push(option.split(" type ").next().unwrap_or(option).trim().to_owned());
        }
        if let Some(profile) = line.strip_prefix("profile ").filter(|_| stream == Stream::Output) {
            return state.profile = profile.to_owned();
        }
        // A refused value would otherwise spoil a whole match unseen.
        if line.starts_with("info string error") && state.complaints < MAX_COMPLAINTS {
            state.complaints += 1;
            log::warn!("{name} says {line:.200?}");
        }
        let lines = if stream == Stream::Error { &mut state.errors } else { &mut state.exchange };
        // Of a run of `info` lines, the last is enough.
        let is_figures = |line: &str| line.starts_with("info ") && !line.starts_with("info string");
        if is_figures(&line) && lines.back().is_some_and(|(_, last)| is_figures(last)) {
            lines.pop_back();
        }
        lines.drain(..lines.len().saturating_sub(KEPT - 1));
        lines.push_back((stream, line));
    }

    /// Returns the names of the options that the engine has declared.
    pub fn options(&self) -> Vec<String> {
        lock(&self.state).options.clone()
    }

    /// Returns the JSON in which `kaggle.py` last reported whether the submission keeps state, and which files it read.
    pub fn profile(&self) -> String {
        lock(&self.state).profile.clone()
    }

    /// Returns the last line of standard error that is not blank.
    pub fn last_error(&self) -> Option<String> {
        let state = lock(&self.state);
        let (_, line) = state.errors.iter().rfind(|(_, line)| !line.trim().is_empty())?;
        Some(format!("{line:.200}"))
    }

    /// Returns the latest protocol lines and then the latest lines of standard error, each after its mark (`>`, `<` or `!`).
    pub fn last_lines(&self) -> Vec<String> {
        let state = lock(&self.state);
        let lines = state.exchange.iter().chain(&state.errors);
        lines
            .map(|(stream, line)| printable(format_args!("{} {line:.300}", *stream as u8 as char)))
            .collect()
    }
}
