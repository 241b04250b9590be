//! The progress of a batch, on a terminal.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};
use quatre::{Notation, Progress};

use crate::cli::progress;

/// Nothing is shown for work that is quicker than this.
const DELAY: Duration = Duration::from_millis(400);

/// A line that comes and goes between the answers.
pub struct Monitor {
    bar: Option<ProgressBar>,
    start: Instant,
    /// When the line may next be drawn.
    due: Instant,
    shares_screen: bool,
    nodes: u64,
    notation: Notation,
}

impl Monitor {
    pub fn new(notation: Notation) -> Monitor {
        let start = Instant::now();
        Monitor {
            bar: None,
            start,
            due: start + DELAY,
            shares_screen: io::stdout().is_terminal(),
            nodes: 0,
            notation,
        }
    }

    /// Shows that `done` positions are printed, and the `progress` of the one that is holding things up.
    pub fn update(&mut self, done: u64, nodes: u64, progress: Option<Progress>) {
        if Instant::now() < self.due {
            return;
        }
        self.due = Instant::now() + DELAY / 4;
        // With nothing new to say, the batch is waiting for its input.
        if std::mem::replace(&mut self.nodes, nodes) == nodes {
            return self.clear();
        }
        let rate = nodes as f64 / self.start.elapsed().as_secs_f64() / 1e6;
        let bounds = progress.map_or(String::new(), |found| {
            format!(", {}", progress::of_search(&found, self.notation))
        });
        let bar = self.bar.get_or_insert_with(|| progress::bar("{spinner} {wide_msg}"));
        bar.set_message(format!(
            "{} solved, {} nodes, {rate:.1} M/s{bounds}",
            HumanCount(done),
            HumanCount(nodes)
        ));
        bar.tick();
    }

    /// Makes room for an answer, if it goes to the same screen.
    pub fn before_output(&mut self) {
        if self.shares_screen {
            self.clear();
            self.due = Instant::now() + DELAY;
        }
    }

    /// Removes the line.
    pub fn clear(&mut self) {
        self.bar.take().inspect(ProgressBar::finish_and_clear);
    }
}
