//! Guessing how much work a search has left, from what it has spent on each move of the line that it is in.
//!
//! Where all moves of a position must be refuted, the hardest come first, and the later ones reuse their work. So the n-th move is
//! taken to cost one n-th of the first. That alone is erratic, so the guess is its geometric mean with the guess that knows
//! nothing: that as much work is left as is done. `scripts/time_left.py` measures how often the result is right.

use std::collections::HashMap;

use quatre_board::{Column, Size};

/// A stay in a line is recorded only if it took this many nodes, and one in this many of all nodes. That keeps the record small.
const LEAST_STAY: u64 = 4096;
/// A new guess is made whenever the work has grown by one part in this many.
const GUESSES: u64 = 50;
/// The running mean of the guesses rests mostly on this many of the latest.
const MEMORY: f64 = 8.0;

/// One move on the way from the root to the position that is being searched.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// The number of stones on the board before the move.
    pub plies: usize,
    pub column: Column,
    /// The moves that the position is expected to need after this one. There are none if this move is expected to decide it.
    pub waiting: u32,
    /// The nodes that the search had visited when it entered the move.
    pub nodes: u64,
}

/// The line that a search is in, and the nodes that it has spent in each costly line, over all its restarts.
#[derive(Debug, Default)]
pub struct Trail {
    /// A hash of the question that is being asked.
    root: u64,
    /// The moves of the present line, each with a hash of the line up to it.
    line: Vec<(Step, u64)>,
    spent: HashMap<u64, u64>,
    /// The nodes of the earlier searches, and of the present one.
    earlier: u64,
    nodes: u64,
    /// The total of nodes at which the next guess is made.
    due: u64,
    /// The running mean of the logarithm of the work left, in units of the work done.
    mean: f64,
}

fn hash(line: u64, column: usize) -> u64 {
    (line.rotate_left(23) ^ (column as u64 + 1)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

impl Trail {
    /// Notes that a search begins. Searches with the same hash of their `question` add to each other's record.
    pub fn begin(&mut self, question: u64) {
        self.leave(0);
        (self.root, self.earlier, self.nodes) = (question, self.total(), 0);
    }

    /// Notes that the search enters a move, which replaces any noted move at the same depth or deeper.
    pub fn step(&mut self, step: Step) {
        self.nodes = step.nodes;
        self.leave(step.plies);
        let before = self.line.last().map_or(self.root, |&(_, line)| line);
        self.line.push((step, hash(before, step.column.index())));
        if self.total() > self.due + LEAST_STAY {
            self.due = self.total() + self.total() / GUESSES;
            let left = (self.nodes_left() / self.total() as f64).max(1.0 / GUESSES as f64);
            self.mean += (left.ln() - self.mean) / MEMORY;
        }
    }

    /// Returns the likely work that is left, in units of the work that is done, once there is a guess.
    pub fn left(&self) -> Option<f64> {
        (self.due > 0).then(|| (self.mean / 2.0).exp())
    }

    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.line.iter().map(|&(step, _)| step)
    }

    /// Adds up what each position of the line still needs, beginning with the deepest.
    fn nodes_left(&self) -> f64 {
        let harmonic = |moves: usize| (1..=moves).map(|n| 1.0 / n as f64).sum::<f64>();
        self.line.iter().enumerate().rev().fold(0.0, |left, (at, &(step, own))| {
            let before = at.checked_sub(1).map_or(self.root, |at| self.line[at].1);
            let lines = (0..Size::MAX_SIDE).map(|column| hash(before, column));
            let spent = lines.clone().filter_map(|line| self.spent.get(&line)).sum::<u64>()
                + self.nodes.saturating_sub(step.nodes);
            let tried = lines.filter(|line| *line == own || self.spent.contains_key(line)).count();
            let growth = harmonic(tried + step.waiting as usize) / harmonic(tried);
            left + (spent as f64 + left) * (growth - 1.0)
        })
    }

    fn total(&self) -> u64 {
        self.earlier + self.nodes
    }

    fn leave(&mut self, plies: usize) {
        while let Some((step, line)) = self.line.pop_if(|(step, _)| step.plies >= plies) {
            let stay = self.nodes.saturating_sub(step.nodes);
            if stay > LEAST_STAY.max(self.total() / LEAST_STAY) {
                *self.spent.entry(line).or_default() += stay;
            }
        }
    }
}
