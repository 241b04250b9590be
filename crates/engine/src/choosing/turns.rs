//! The best move within a limit: the solver and an estimator take turns, and each turn is twice as long.
//!
//! The estimator tells the solver which move to try first, and has a move ready if time runs out. The
//! solver strikes out the moves that it proves worse.

use quatre_board::Column;
use quatre_platform::{Instant, watched};
use quatre_solver::{Budget, Score, Stopped, expected_nodes};

use super::lines::ProvingSearch;
use super::report::Report;
use super::root_proofs::RootProofs;
use super::traps;

const FIRST_TURN: u64 = 512;
/// A run of the solver with more nodes than this may take a second, so it reports its progress meanwhile.
const LONG_TURN: u64 = 1 << 21;
/// The work spent on estimating the moves for each node of the solver, while the solver is far from finishing.
const HOPELESS_RATIO: u64 = 48;
/// The solver counts as far from finishing while it is expected to need over this many times its present node limit.
const HOPELESS_TURNS: f64 = 200.0;

/// The solver's node limit for proving a result that the book promises, if the book does not ensure that this is quick.
const HOPEFUL_NODES: u64 = 1 << 22;
/// The work spent on estimating the moves before proving a result that the book promises, so that a move is ready in any case.
const FALLBACK_WORK: u64 = 1 << 14;

impl ProvingSearch<'_> {
    /// Searches until the best lines are proven, or a limit is met.
    pub fn run(mut self) -> Report {
        // Only the proof's own moves are sure to stay within reach of the solver, so no quicker win is sought.
        let listed = self.proofs.by_proof().filter(|_| self.is_limited && self.lines == 1);
        if let Some(line) = listed.and_then(|column| self.proven(column)) {
            return self.reporter.send(self.estimator.depth(), vec![line], self.is_drawn());
        }
        let Some(mut ranked) = self.take_turns() else {
            return self.reporter.send(self.estimator.depth(), self.unfinished(), self.is_drawn());
        };
        if self.traps && self.lines == 1 && self.proofs.best().upper <= Score::DRAW {
            let part = self.part(u64::MAX, self.deadlines.soft);
            ranked[0] = traps::most_troublesome(&mut self.proofs, ranked[0], &part);
        }
        let lines = ranked.iter().filter_map(|&column| self.proven(column)).collect();
        let depth = self.claimed(ranked[0]).upper.plies_to_end(&self.position);
        self.reporter.send(depth, lines, self.is_drawn())
    }

    fn take_turns(&mut self) -> Option<Vec<Column>> {
        let (mut turn, mut estimated) = (0, 0);
        self.share_proofs();
        // Past its last entry, a proof's strategy relies on this very search.
        if let Some(promised) = self.proofs.promise() {
            self.estimate_until(FALLBACK_WORK, &mut estimated);
            let nodes = if self.proofs.has_full_proof() { u64::MAX } else { HOPEFUL_NODES };
            let likeliest = self.order()[0];
            self.spend(nodes, self.deadlines.utmost, |proofs, part| {
                proofs.prove_position(promised, likeliest, part)
            });
        }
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
            let share = match expected > HOPELESS_TURNS * turn as f64 {
                true => turn.saturating_mul(HOPELESS_RATIO),
                false => self.estimator.useful(turn),
            };
            self.share_proofs();
            self.estimate_until(share, &mut estimated);
        }
    }

    /// Runs the search that estimates the moves, until the total work that it has `done` reaches `share`.
    fn estimate_until(&mut self, share: u64, done: &mut u64) {
        while *done < share
            && let Some(work) = self.deepen()
        {
            *done += work;
        }
    }

    /// Exchanges the proven bounds on each move between the solver and the search that estimates the moves.
    fn share_proofs(&mut self) {
        for (column, bounds) in self.estimator.proofs(&self.position, self.lines) {
            self.proofs.learn(column, bounds);
        }
        for candidate in &self.proofs.candidates {
            self.estimator.learn(candidate.column, candidate.bounds);
        }
    }

    fn deadline(&self) -> Option<Instant> {
        let has_result = self.proofs.best().sign().is_some();
        if has_result || self.mate.is_some() { self.deadlines.soft } else { self.deadlines.hard }
    }

    /// Runs the solver's turn, and returns the best moves once they are proven. It proves the result first, which may use extra
    /// time, and then the exact scores, which may not.
    fn solve(&mut self, nodes: u64) -> Option<Vec<Column>> {
        let (order, count) = (self.order(), self.lines);
        if let Some(mate) = self.mate {
            self.spend(nodes, self.deadlines.soft, |proofs, part| {
                proofs.first_reaching(&order, mate, part)
            })?;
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
                (self.estimator.depth(), self.unfinished(), self.is_drawn());
            let tick = || drop(self.reporter.send(depth, lines.clone(), is_drawn));
            watched(|| work(&mut self.proofs, &part), tick)
        } else {
            work(&mut self.proofs, &part)
        };
        result.ok()
    }

    /// Runs one more step of the estimator, if that can still matter and there is time. Returns the step's work.
    fn deepen(&mut self) -> Option<u64> {
        if self.lines == 1 && self.proofs.best().lower > Score::DRAW {
            return None;
        }
        let mut wanted = self.order();
        let may_win = |column| self.proofs.get(column).bounds.upper > Score::DRAW;
        wanted
            .retain(|&column| self.lines > 1 || self.proofs.is_playable(column) || may_win(column));
        let part = self.part(u64::MAX, self.deadlines.soft);
        let work = self.estimator.deepen(&wanted, &part)?;
        self.share_proofs();
        self.reporter.send(self.estimator.depth(), self.unfinished(), self.is_drawn());
        Some(work)
    }
}
