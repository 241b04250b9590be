//! The status line that `quatre solve` shows on a terminal, or its occasional lines of progress without one.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar};
use quatre::{Notation, Progress};

use crate::cli::common::complain;
use crate::cli::progress;

/// Nothing is shown for work that is quicker than this.
const DELAY: Duration = Duration::from_millis(400);

/// A status line on standard error, which is cleared whenever an answer is printed to the same screen.
pub struct Monitor {
    bar: Option<ProgressBar>,
    /// The earliest time at which the status line may be drawn again.
    due: Instant,
    /// The time of the last update.
    updated: Instant,
    /// The time spent searching, without the waits for input, and the amount of it at which a line is due if no bar is drawn.
    busy: Duration,
    line_due: Duration,
    shares_screen: bool,
    nodes: u64,
    notation: Notation,
}

impl Monitor {
    pub fn new(notation: Notation) -> Monitor {
        let start = Instant::now();
        Monitor {
            bar: None,
            due: start + DELAY,
            updated: start,
            busy: Duration::ZERO,
            line_due: progress::FIRST_WAIT,
            shares_screen: io::stdout().is_terminal(),
            nodes: 0,
            notation,
        }
    }

    /// Shows how many positions are `done`, and the `progress` of the search that the next answer waits for.
    pub fn update(&mut self, done: u64, nodes: u64, progress: Option<Progress>) {
        if Instant::now() < self.due {
            return;
        }
        self.due = Instant::now() + DELAY / 4;
        let step = std::mem::replace(&mut self.updated, Instant::now()).elapsed();
        // If no node was searched since the last update, the command is only waiting for input.
        if std::mem::replace(&mut self.nodes, nodes) == nodes {
            return self.clear();
        }
        self.busy += step;
        let rate = nodes as f64 / self.busy.as_secs_f64() / 1e6;
        let bounds = progress.map_or(String::new(), |found| {
            format!(", {}", progress::of_search(&found, self.notation))
        });
        let bar = self.bar.get_or_insert_with(progress::spinner);
        bar.set_message(format!(
            "{} solved, {} nodes, {rate:.1} M/s{bounds}",
            HumanCount(done),
            HumanCount(nodes)
        ));
        bar.tick();
        if bar.is_hidden() && self.busy >= self.line_due {
            complain(format_args!("solving for {} s, {}", self.busy.as_secs(), bar.message()));
            self.line_due = progress::next_line(self.busy);
        }
    }

    /// Clears the status line before an answer is printed, if both go to the same screen.
    pub fn before_output(&mut self) {
        if self.shares_screen {
            self.clear();
            self.due = Instant::now() + DELAY;
        }
    }

    pub fn clear(&mut self) {
        self.bar.take().inspect(ProgressBar::finish_and_clear);
    }
}
