//! Progress that is shown even while one piece of work takes long.

use std::time::Duration;

use crossbeam_channel::{RecvTimeoutError, Sender};
use indicatif::ProgressBar;

use super::common::complain;
use super::progress;

/// Without a terminal, the first line of progress comes after this long. Each wait is then twice the one before.
const FIRST_LINE: Duration = Duration::from_secs(3);

/// A count of finished work, shown as a bar on a terminal, and otherwise as a line now and then.
pub struct Meter {
    bar: ProgressBar,
    /// Dropping this sender ends the thread that writes the lines.
    _alive: Sender<()>,
}

impl Meter {
    /// Starts to show how many of `total` `things` are done.
    pub fn new(total: usize, things: &'static str) -> Meter {
        let (bar, (_alive, ended)) = (progress::counter(things), crossbeam_channel::bounded(0));
        bar.set_length(total as u64);
        let (shown, mut wait) = (bar.clone(), FIRST_LINE);
        std::thread::spawn(move || {
            let is_log = shown.is_hidden();
            while ended.recv_timeout(if is_log { wait } else { Duration::from_millis(500) })
                == Err(RecvTimeoutError::Timeout)
            {
                let seconds = shown.elapsed().as_secs();
                match is_log {
                    true => complain(format_args!(
                        "{}/{total} {things} after {seconds} s",
                        shown.position()
                    )),
                    false => shown.set_message(format!("after {seconds} s")),
                }
                wait = progress::LOG_INTERVAL.min(2 * wait);
            }
        });
        Meter { bar, _alive }
    }

    /// Counts one more piece of work as done.
    pub fn add_one(&self) {
        self.bar.inc(1);
    }

    /// How many pieces of work are done.
    pub fn done(&self) -> usize {
        self.bar.position() as usize
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
