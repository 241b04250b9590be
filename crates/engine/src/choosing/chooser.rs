//! Choosing a move: which search runs for the given settings and limits.

use quatre_board::{Column, Position};
use quatre_platform::{Draws, Instant};
use quatre_solver::{Budget, Goal, Score, Stop};

use super::clock::Deadlines;
use super::estimator::Estimator;
use super::level::Level;
use super::limits::Limits;
use super::lines::ProvingSearch;
use super::lookahead::look_ahead;
use super::report::{Report, Reporter};
use super::root_proofs::RootProofs;
use super::settings::Settings;
use super::swap;
use crate::minimax::{Deepener, Evaluation};
use crate::scoring::Solver;

/// The parts of an engine that one search needs. It borrows them, so that many games can share one solver.
pub struct Chooser<'a> {
    pub solver: &'a Solver,
    pub settings: &'a Settings,
    pub rng: &'a mut fastrand::Rng,
}

impl Chooser<'_> {
    /// Searches for the best move within `limits`. Returns `None` if there is no move to make.
    pub fn search(
        self,
        position: &Position,
        limits: &Limits,
        stop: &Stop,
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        // The position is mixed in. Otherwise a host that gives one seed with every request would always get the same random numbers.
        let seed = self.rng.u64(..) ^ (position.key() % 0xffff_ffff_ffff_ffc5) as u64;
        self.rng.seed(seed);
        let lines = self.settings.lines;
        match position.plies() {
            0 if self.settings.swap => {
                let every =
                    self.best_lines(position, position.size().width(), (limits, stop), &mut |_| ());
                every.map(swap::opening).inspect(|report| progress(report))
            }
            1 if self.settings.swap => {
                self.best_lines(position, lines, (limits, stop), progress).map(swap::reply)
            }
            _ => self.best_lines(position, lines, (limits, stop), progress),
        }
    }

    fn best_lines(
        mut self,
        position: &Position,
        lines: usize,
        (limits, stop): (&Limits, &Stop),
        progress: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let start = Instant::now();
        let mut moves = self.root_moves(position, limits)?;
        let Settings { overhead, traps, level, elo, variety, .. } = *self.settings;
        let level = elo.map_or(level, |elo| Level::drawn(elo, self.rng));
        let (lines, deadlines) = (lines.max(1), Deadlines::new(start, limits, position, overhead));
        let budget = &Budget::new()
            .with_threads(self.settings.threads)
            .with_stop(stop)
            .with_nodes(limits.nodes.unwrap_or(u64::MAX));
        let reporter = Reporter {
            start,
            position: *position,
            adds_reply: limits.depth.is_none(),
            source: None,
            budget,
            progress,
        };
        let (mut is_random, mut noise) = (false, 0);
        let (depth, usual) = match (limits.depth, level.handicap()) {
            (Some(depth), _) => (Some(depth), Evaluation::Classic),
            (None, Some(handicap)) => {
                if self.rng.u32(..100) < handicap.random_percent {
                    is_random = moves.len() > 1;
                    moves = self.rng.pick(moves).into_iter().collect();
                }
                noise = if variety { handicap.noise } else { 0 };
                (Some(handicap.depth), handicap.evaluation)
            }
            (None, None) => (None, Evaluation::Network),
        };
        let evaluation = self.settings.evaluation_or(usual);
        let bonus =
            |&column: &Column| (column, if noise > 0 { self.rng.i32(0..=noise) } else { 0 });
        let bonuses: Vec<_> = moves.iter().map(bonus).collect();
        let min_max = || Deepener::with_bonuses(position, evaluation, &bonuses, lines, budget);
        if let Some(depth) = depth {
            let depth = limits.mate.map_or(depth, |plies| plies.min(depth));
            return Some(look_ahead(min_max(), depth, deadlines.soft, is_random, reporter));
        }
        let exact = self.solver.on(position.size());
        let estimator = match evaluation {
            Evaluation::Network => self.solver.explorer(&exact, position, &moves, lines).into(),
            _ => Estimator::MinMax(min_max()),
        };
        let (position, proofs) = (*position, RootProofs::new(&exact, position, &moves));
        let mate = limits.mate.map(|plies| Score::win_within(plies, &position));
        Some(
            ProvingSearch {
                position,
                proofs,
                estimator,
                lines,
                traps,
                whole_lines: self.settings.whole_lines,
                is_limited: deadlines.soft.is_some() || limits.nodes.is_some(),
                mate,
                deadlines,
                reporter: Reporter { source: exact.source(&position, Goal::Result), ..reporter },
            }
            .run(),
        )
    }

    /// Returns the moves to choose from. Of two moves with equal values, the earlier in this list is played.
    fn root_moves(&mut self, position: &Position, limits: &Limits) -> Option<Vec<Column>> {
        let mut moves: Vec<Column> = position.children().map(|(column, _)| column).collect();
        moves.retain(|column| limits.moves.as_ref().is_none_or(|only| only.contains(column)));
        if self.settings.variety {
            self.rng.mix(&mut moves);
        }
        Some(moves).filter(|moves| !moves.is_empty())
    }
}
