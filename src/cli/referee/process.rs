//! A child process that cannot block the referee, flood it, or outlive it.

use std::io::{self, BufReader, Write};
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use crossbeam_channel::{Receiver, RecvTimeoutError, Sender, bounded, unbounded};

use process_wrap::std::{ChildWrapper, CommandWrap};
use quatre::Stop;
use quatre::protocol::{self, Reply};
use quatre::text::{Lines, printable};

/// How often a wait looks at the stop signal.
const GLANCE: Duration = Duration::from_millis(20);
/// How many of an engine's errors are passed on.
const MAX_COMPLAINTS: usize = 3;
/// How long a process gets to leave by itself.
const FAREWELL: Duration = Duration::from_millis(200);

/// Why no reply came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    /// The process closed its output.
    Ended,
    /// The deadline passed.
    Late,
    /// The match was stopped.
    Stopped,
}

/// A running engine. Dropping it kills the engine and all that it started.
pub struct Process {
    child: Box<dyn ChildWrapper>,
    input: Sender<String>,
    /// Each with the time at which it was read.
    replies: Receiver<(Reply, Instant)>,
}

impl Process {
    /// Starts `program`. On Linux it also dies with the calling thread.
    pub fn spawn(program: &str, arguments: &[String]) -> io::Result<Process> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = isolated(command).spawn()?;
        let (mut stdin, stdout) =
            child.stdin().take().zip(child.stdout().take()).expect("both are piped");
        let ((input, to_write), (read, replies)) = (unbounded::<String>(), bounded(64));
        let process = Process { child, input, replies };
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        let (name, mut complaints) = (printable(program), 0..MAX_COMPLAINTS);
        thread::Builder::new().spawn(move || {
            let lines = Lines::new(BufReader::new(stdout)).map_while(Result::ok).flatten();
            // A refused option would otherwise spoil a whole match unseen.
            let lines = lines.inspect(|line| {
                if line.starts_with("info string error") && complaints.next().is_some() {
                    log::warn!("{name} says {line:.200?}");
                }
            });
            let mut replies = lines
                .inspect(|line| log::debug!("< {}", printable(line)))
                .filter_map(|line| Reply::parse(&line));
            replies.try_for_each(|reply| read.send((reply, Instant::now())))
        })?;
        Ok(process)
    }

    /// Sends a line. A process that has ended is noticed by the next wait.
    pub fn send(&self, command: &protocol::Command) {
        log::debug!("> {command}");
        drop(self.input.send(format!("{command}\n")));
    }

    /// The first reply that `wanted` makes something of, and when it came.
    pub fn wait<T>(
        &self,
        deadline: Instant,
        stop: &Stop,
        mut wanted: impl FnMut(Reply) -> Option<T>,
    ) -> Result<(T, Instant), Silence> {
        while !stop.is_raised() {
            match self.replies.recv_deadline(deadline.min(Instant::now() + GLANCE)) {
                Ok((_, time)) if time > deadline => return Err(Silence::Late),
                Ok((reply, time)) => match wanted(reply) {
                    Some(found) => return Ok((found, time)),
                    None => continue,
                },
                Err(RecvTimeoutError::Disconnected) => return Err(Silence::Ended),
                Err(RecvTimeoutError::Timeout) if Instant::now() >= deadline => {
                    return Err(Silence::Late);
                }
                Err(RecvTimeoutError::Timeout) => (),
            }
        }
        Err(Silence::Stopped)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(&protocol::Command::Stop);
        self.send(&protocol::Command::Quit);
        let _ = self.wait(Instant::now() + FAREWELL, &Stop::new(), |_| None::<()>);
        let _ = self.child.kill();
    }
}

/// Gives the child a process group or a job of its own, so that its children are killed with it.
fn isolated(command: Command) -> CommandWrap {
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Signal, set_parent_process_death_signal};
        let hook = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
        // SAFETY: between fork and exec the hook makes one system call, and allocates nothing.
        unsafe { std::os::unix::process::CommandExt::pre_exec(command.command_mut(), hook) };
    }
    command
}
