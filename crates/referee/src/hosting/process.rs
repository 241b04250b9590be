//! A child process that cannot block the referee, flood it, or outlive it.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, bounded};
use quatre_platform::Stop;
use quatre_platform::text::{Lines, decoded};

use super::messages::Reply;
use super::process_group::ProcessGroup;
use super::transcript::{Stream, Transcript};

/// How often a wait for a reply checks the stop signal.
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long a process gets to exit by itself.
pub const EXIT_TIMEOUT: Duration = Duration::from_millis(200);

/// Why no reply came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoReply {
    /// The process closed its output.
    Ended,
    /// The deadline passed.
    Late,
    /// The match was stopped.
    Stopped,
}

/// A function that writes text to the process's standard input, and never blocks.
type Input = Box<dyn FnMut(String) + Send>;

/// An engine's process and its pipes. Dropping it kills the engine and every process that the engine started.
pub struct EngineProcess {
    group: ProcessGroup,
    input: Option<Input>,
    /// The engine's replies, each with the time at which it was read.
    replies: Receiver<(Reply, Instant)>,
    error_reader: Option<JoinHandle<()>>,
    pub transcript: Arc<Transcript>,
    /// Whether the engine is sent `quit` before it is killed.
    pub knows_quit: bool,
}

fn lines(stream: impl Read + Send) -> impl Iterator<Item = String> {
    Lines::new(decoded(stream))
        .map_while(Result::ok)
        .map(|line| line.unwrap_or_else(|error| format!("({error})")))
}

impl EngineProcess {
    /// Starts `program`. `parse` picks out the replies among the lines that it prints.
    pub fn spawn(
        program: &str,
        arguments: &[String],
        parse: fn(&str) -> Option<Reply>,
        transcript: Transcript,
    ) -> io::Result<EngineProcess> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut group = ProcessGroup::spawn(&mut command)?;
        let child = &mut group.head;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((stdin, stdout), stderr) = pipes.expect("all three are piped");
        let ((read, replies), transcript) = (bounded(64), Arc::new(transcript));
        let (output_log, error_log) = (Arc::clone(&transcript), Arc::clone(&transcript));
        let mut process = EngineProcess {
            group,
            input: None,
            replies,
            error_reader: None,
            transcript,
            knows_quit: true,
        };
        process.input = Some(input(stdin)?);
        thread::Builder::new().spawn(move || {
            lines(stdout).try_for_each(|line| {
                let reply = parse(&line).map(|reply| (reply, Instant::now()));
                output_log.add(Stream::Output, line);
                reply.map_or(Ok(()), |reply| read.send(reply))
            })
        })?;
        process.error_reader =
            Some(thread::Builder::new().spawn(move || {
                lines(stderr).for_each(|line| error_log.add(Stream::Error, line))
            })?);
        Ok(process)
    }

    /// Sends lines to the engine. If the process has ended, the next wait reports that.
    pub fn send(&mut self, lines: &[&dyn ToString]) {
        let (Some(input), mut text) = (&mut self.input, String::new()) else { return };
        for line in lines.iter().map(|line| line.to_string()) {
            text.extend([&line, "\n"]);
            self.transcript.add(Stream::Sent, line);
        }
        input(text);
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for a reply for which `wanted` returns a value. Returns that value, and the time at which the reply came.
    pub fn wait<T>(
        &self,
        deadline: Instant,
        stop: &Stop,
        mut wanted: impl FnMut(Reply) -> Option<T>,
    ) -> Result<(T, Instant), NoReply> {
        while !stop.is_raised() {
            match self.replies.recv_deadline(deadline.min(Instant::now() + POLL_INTERVAL)) {
                Ok((_, time)) if time > deadline => return Err(NoReply::Late),
                Ok((reply, time)) => match wanted(reply) {
                    Some(found) => return Ok((found, time)),
                    None => continue,
                },
                Err(RecvTimeoutError::Disconnected) => return Err(NoReply::Ended),
                Err(RecvTimeoutError::Timeout) if Instant::now() >= deadline => {
                    return Err(NoReply::Late);
                }
                Err(RecvTimeoutError::Timeout) => (),
            }
        }
        Err(NoReply::Stopped)
    }

    /// Waits up to `timeout` for the process to exit and for the rest of its standard error. Returns `None` if it still runs.
    pub fn exit_status(&mut self, timeout: Duration, stop: &Stop) -> Option<ExitStatus> {
        let deadline = Instant::now() + timeout;
        loop {
            let status = self.group.head.try_wait().ok().flatten();
            if Instant::now() > deadline
                || stop.is_raised()
                || status.is_some() && self.error_reader.iter().all(JoinHandle::is_finished)
            {
                return status;
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

impl Drop for EngineProcess {
    fn drop(&mut self) {
        if self.knows_quit {
            self.send(&[&"stop", &"quit"]);
            self.close_input();
            let _ = self.wait(Instant::now() + EXIT_TIMEOUT, &Stop::new(), |_| None::<()>);
        }
    }
}

/// Makes writes to `stdin` non-blocking. Text is lost if the pipe is full, which takes thousands of unread lines.
#[cfg(unix)]
fn input(mut stdin: ChildStdin) -> io::Result<Input> {
    rustix::io::ioctl_fionbio(&stdin, true)?;
    Ok(Box::new(move |text| drop(stdin.write_all(text.as_bytes()))))
}

/// Writes to `stdin` from a thread of its own, because on this platform a write to a pipe may always block.
#[cfg(not(unix))]
fn input(mut stdin: ChildStdin) -> io::Result<Input> {
    let (sender, texts) = bounded::<String>(4096);
    thread::Builder::new()
        .spawn(move || texts.iter().try_for_each(|text| stdin.write_all(text.as_bytes())))?;
    Ok(Box::new(move |text| drop(sender.try_send(text))))
}
