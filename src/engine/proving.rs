//! The best move within a limit: the solver and an estimator take turns, and each turn is twice as long.
//!
//! The estimator tells the solver which move to try first, and has a move ready if time runs out. The
//! solver strikes out the moves that it proves worse.

use crate::platform::{Instant, watched};

use super::clock::Deadlines;
use super::estimator::Estimator;
use super::report::{Report, Reporter};
use super::root_proofs::{Candidate, RootProofs};
use super::traps;
use crate::board::{Column, Position};
use crate::search::{Bounds, Budget, Line, Score, Stopped, Value};
use crate::solver::expected_nodes;

const FIRST_TURN: u64 = 512;
/// A turn of more nodes than this may take a second, and reports while it runs.
const LONG_TURN: u64 = 1 << 21;
/// The estimator's work for each node of the solver's, while a proof is too far off.
const HOPELESS_RATIO: u64 = 48;
/// A proof is too far off while it is expected to take this many turns of the present length.
const HOPELESS_TURNS: f64 = 200.0;

/// With a proof in the book, the solver comes first up to turns of this length: the strategy may rely on it.
const PAST_PROOF: u64 = 1 << 19;
/// What the solver may spend on the rest of a line whose value is proven.
const LINE_NODES: u64 = 1000;
/// What it may spend if that finds no reply to a drawing move.
const REPLY_NODES: u64 = 20_000;

/// One such search.
pub struct ProvingSearch<'a> {
    pub position: Position,
    pub proofs: RootProofs<'a>,
    pub estimate: Estimator<'a>,
    /// How many lines to find.
    pub lines: usize,
    pub traps: bool,
    /// Whether time or nodes end the search.
    pub is_limited: bool,
    /// The search ends once no move can reach this score.
    pub mate: Option<Score>,
    pub deadlines: Deadlines,
    pub reporter: Reporter<'a>,
}

impl ProvingSearch<'_> {
    /// Searches until the best lines are proven, or a limit is met.
    pub fn run(mut self) -> Report {
        // A proof's strategy is within reach only along its own moves, so no quicker win is sought.
        if let Some(line) = self
            .proofs
            .by_proof()
            .filter(|_| self.is_limited && self.lines == 1)
            .and_then(|column| self.proven(column))
        {
            return self.reporter.send(self.estimate.depth(), vec![line], self.is_drawn());
        }
        let Some(mut ranked) = self.take_turns() else {
            return self.reporter.send(self.estimate.depth(), self.unfinished(), self.is_drawn());
        };
        if self.traps && self.lines == 1 && self.proofs.best().upper <= Score::DRAW {
            let part = self.part(u64::MAX, self.deadlines.soft);
            ranked[0] = traps::most_troublesome(&mut self.proofs, ranked[0], &part);
        }
        let lines = ranked.iter().filter_map(|&column| self.proven(column)).collect();
        let depth = self.claimed(ranked[0]).upper.plies_to_end(&self.position);
        self.reporter.send(depth, lines, self.is_drawn())
    }

    /// The bounds that the line of `column` speaks of. A single line speaks of the position, in which
    /// another move may be better.
    fn claimed(&self, column: Column) -> Bounds {
        if self.lines == 1 { self.proofs.best() } else { self.proofs.get(column).bounds }
    }

    fn is_drawn(&self) -> bool {
        self.proofs.best().sign() == Some(0)
    }

    fn part(&self, nodes: u64, deadline: Option<Instant>) -> Budget {
        self.reporter.budget.part(nodes, deadline)
    }

    fn take_turns(&mut self) -> Option<Vec<Column>> {
        let (mut turn, mut estimated) = (0, 0);
        loop {
            if let Some(ranked) = self.solve(turn) {
                return Some(ranked);
            }
            self.part(u64::MAX, self.deadline()).grant().ok()?;
            if turn > 0 && self.mate.is_some_and(|mate| self.proofs.best().upper < mate) {
                return None;
            }
            turn = turn.saturating_mul(2).max(FIRST_TURN);
            let expected = expected_nodes(self.position.size().cells() - self.position.plies());
            let share = match (
                self.proofs.solver.has_proof() && turn <= PAST_PROOF,
                expected > HOPELESS_TURNS * turn as f64,
            ) {
                (true, _) => turn,
                (false, true) => turn.saturating_mul(HOPELESS_RATIO),
                (false, false) => self.estimate.useful(turn),
            };
            while estimated < share
                && let Some(nodes) = self.deepen()
            {
                estimated += nodes;
            }
        }
    }

    fn deadline(&self) -> Option<Instant> {
        let best = self.proofs.best();
        if best.sign().is_some() { self.deadlines.soft } else { self.deadlines.hard }
    }

    /// The solver's turn: the result, and then the distance, which gets no extra time.
    fn solve(&mut self, nodes: u64) -> Option<Vec<Column>> {
        let (order, count) = (self.order(), self.lines);
        if let Some(mate) = self.mate {
            self.spend(nodes, self.deadlines.soft, |proofs, part| {
                proofs.first_reaching(&order, mate, part)
            })?;
        }
        // Past its proof's last entry, a strategy relies on this very search.
        if self.proofs.solver.has_proof() && self.proofs.best().sign().is_none() {
            self.spend(nodes, self.deadlines.hard, |proofs, part| proofs.prove_position(part))?;
        }
        self.spend(nodes, self.deadlines.hard, |proofs, part| proofs.prove_result(&order, part))?;
        self.spend(nodes, self.deadlines.soft, |proofs, part| proofs.rank(&order, count, part))
    }

    fn spend<R: Send>(
        &mut self,
        nodes: u64,
        deadline: Option<Instant>,
        work: impl FnOnce(&mut RootProofs<'_>, &Budget) -> Result<R, Stopped> + Send,
    ) -> Option<R> {
        let part = self.part(nodes, deadline);
        let result = if nodes > LONG_TURN {
            let (depth, lines, is_drawn) =
                (self.estimate.depth(), self.unfinished(), self.is_drawn());
            let tick = || drop(self.reporter.send(depth, lines.clone(), is_drawn));
            watched(|| work(&mut self.proofs, &part), tick)
        } else {
            work(&mut self.proofs, &part)
        };
        result.ok()
    }

    /// One more step of the estimator, if it is of use and ends in time. Returns its work.
    fn deepen(&mut self) -> Option<u64> {
        if self.lines == 1 && self.proofs.best().lower > Score::DRAW {
            return None;
        }
        let mut wanted = self.order();
        wanted.retain(|&column| self.lines > 1 || self.proofs.is_playable(column));
        let part = self.part(u64::MAX, self.deadlines.soft);
        let work = self.estimate.deepen(&wanted, &part)?;
        for (column, bounds) in self.estimate.proofs(&self.position, self.lines) {
            self.proofs.learn(column, bounds);
        }
        self.reporter.send(self.estimate.depth(), self.unfinished(), self.is_drawn());
        Some(work)
    }

    /// All moves, the likeliest best first.
    fn order(&self) -> Vec<Column> {
        let (mut order, estimated) = (self.proofs.columns(), self.estimate.order());
        order.sort_by_cached_key(|&column| estimated.iter().take_while(|&&c| c != column).count());
        order
    }

    /// The best lines, if the search ended now.
    fn unfinished(&self) -> Vec<Line> {
        let mut order = self.order();
        order.sort_by_cached_key(|&column| {
            let bounds = self.proofs.get(column).bounds;
            let flaws = [
                !self.proofs.is_playable(column),
                bounds.lower <= Score::DRAW,
                bounds.upper < Score::DRAW,
            ];
            flaws.into_iter().fold(0, |rank, flaw| 2 * rank + u32::from(flaw))
        });
        let line = |&column| {
            let line =
                self.estimate.line(column).unwrap_or(Line::new(Value::Points(0), vec![column]));
            let own = self.proofs.get(column).bounds;
            match (Value::proven(self.claimed(column), &self.position), line.value) {
                (Some(value), _) => Line::new(value, line.moves),
                // An estimate does not contradict what is proven.
                (None, Value::Points(points)) if own.lower >= Score::DRAW => {
                    let chances = line.chances.map(|chances| chances.without_loss());
                    Line { value: Value::Points(points.max(0)), chances, ..line }
                }
                (None, Value::Points(_)) => line,
                (None, _) => Line::new(Value::Points(0), line.moves),
            }
        };
        order.iter().take(self.lines).map(line).collect()
    }

    /// The line of a move whose result is proven.
    fn proven(&self, column: Column) -> Option<Line> {
        let Candidate { child, bounds, .. } = self.proofs.get(column);
        let is_in_book = self.reporter.budget.nodes() <= self.proofs.candidates.len() as u64;
        let rest = |nodes: u64| {
            let part = self.part(nodes, self.deadlines.soft).with_threads(1);
            bounds
                .exact()
                .map(|score| self.proofs.solver.best_line(child, -score, &part))
                .unwrap_or_default()
        };
        let rest = match rest(if is_in_book { 0 } else { LINE_NODES }) {
            none if none.is_empty() && bounds.sign() == Some(0) => rest(REPLY_NODES),
            rest => rest,
        };
        Some(Line::new(
            Value::proven(self.claimed(column), &self.position)?,
            [vec![column], rest].concat(),
        ))
    }
}
