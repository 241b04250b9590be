//! Positions in which exactly one move wins, or saves the game.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use quatre_board::{Column, Game, Position, Size};
use quatre_engine::{Engine, Level, Limits, Solver};
use quatre_solver::{Budget, Goal, Score};

use super::explanation::{Motif, reasoned};
use super::games::{SOLVED_CELLS, by_minmax, dice, next_move};

/// The share of random moves in the games from which puzzles are taken.
const SLIPS: f64 = 0.15;
/// A puzzle has at least this many stones, and leaves at least as many cells empty.
const MARGIN: usize = 6;
/// Positions with a win in one are so common that only one in this many is considered as a puzzle.
const WIN_IN_ONE_ODDS: u32 = 6;
/// The search for puzzles gives up after this many games in a row bring none.
const PATIENCE: usize = 5000;
/// Puzzles come from generated games. Each move of those gets the node limit of a puzzle divided by this, after which Min-Max
/// picks it.
const MOVES_PER_PUZZLE: u64 = 20;

/// A position in which exactly one move wins, or exactly one move saves the draw.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// The game whose last position is the puzzle.
    pub game: Game,
    /// The only move that keeps the win or the draw.
    pub solution: Column,
    /// Whether the solution wins, rather than draws.
    pub is_win: bool,
    /// The lowest playing level that always finds the solution. It is at least 3, since levels 1 and 2 make random mistakes.
    pub grade: Level,
    /// The kind of reason why the solution works, such as a double threat.
    pub motif: Motif,
}

/// An iterator of puzzles from plausible random games, which ends when no new ones turn up or the budget is spent.
///
/// ```
/// use quatre::study::Puzzles;
/// use quatre::{Budget, Size, Solver};
///
/// let (solver, budget) = (Solver::new(), Budget::new());
/// let puzzle = Puzzles::new(&solver, Size::STANDARD, 1, &budget).next().unwrap();
/// assert!(solver.solve(&puzzle.game.position().play(puzzle.solution)?).value() <= 0);
/// # Ok::<(), quatre::IllegalMove>(())
/// ```
pub struct Puzzles<'a> {
    solver: &'a Solver,
    budget: &'a Budget,
    size: Size,
    seed: u64,
    games: u64,
    seen: HashSet<u128>,
    judge: Engine,
    /// The node limit for one puzzle. A position that needs more nodes is skipped.
    #[doc(hidden)]
    pub most_nodes: u64,
}

impl<'a> Puzzles<'a> {
    /// The range of the numbers that a puzzle's grade can have.
    pub const GRADES: RangeInclusive<usize> = 3..=Level::PERFECT.number();

    /// Creates an iterator of puzzles on a board of `size`. The same `seed` gives the same puzzles.
    pub fn new(solver: &'a Solver, size: Size, seed: u64, budget: &'a Budget) -> Puzzles<'a> {
        let judge = Engine::with_table(1).expect("the system has a megabyte");
        let seen = HashSet::new();
        Puzzles { solver, budget, size, seed, games: 0, seen, judge, most_nodes: u64::MAX }
    }

    /// Plays the next random game, and returns its first puzzle at or after a randomly chosen ply.
    fn play(&mut self) -> Option<Puzzle> {
        let (mut rng, mut game, cells) =
            (dice(self.seed, self.games), Game::new(Position::new(self.size)), self.size.cells());
        self.games += 1;
        let solved = if self.size == Size::STANDARD { cells } else { SOLVED_CELLS };
        let least = cells.saturating_sub(solved).max(MARGIN);
        let from = rng.u32(least as u32..=(cells - MARGIN) as u32) as usize;
        while game.moves().len() <= cells - MARGIN {
            let position = game.position();
            let is_wanted = position.plies() >= from
                && (Score::at_sight(&position).is_none() || rng.u32(..WIN_IN_ONE_ODDS) == 0);
            let budget = self.budget.part(self.most_nodes, None);
            if is_wanted
                && let Some(puzzle) = self.posed(&game, &budget)
                && self.seen.insert(position.key())
            {
                return Some(puzzle);
            }
            let budget = self.budget.part(self.most_nodes / MOVES_PER_PUZZLE, None);
            let column =
                next_move(self.solver, &position, SLIPS, &mut rng, &budget).or_else(|| {
                    let is_hard = budget.grant().is_err() && self.budget.grant().is_ok();
                    let all: Vec<Column> = position.children().map(|(column, _)| column).collect();
                    by_minmax(&position, &all).filter(|_| is_hard)
                });
            game.play(column?).ok()?;
        }
        None
    }

    /// Returns the puzzle in the last position of `game`, if that position makes a puzzle.
    #[doc(hidden)]
    pub fn posed(&mut self, game: &Game, budget: &Budget) -> Option<Puzzle> {
        let position = game.position();
        let (solution, is_win) = self.solution(&position, budget)?;
        let explanation = reasoned(self.solver, &position, None, budget).ok()?;
        explanation.is_complete().then(|| Puzzle {
            game: game.clone(),
            solution,
            is_win,
            grade: self.grade(&position, solution),
            motif: explanation.motif(),
        })
    }

    /// Returns the only move that keeps a win or a draw, and whether it wins. A forced block of a win in one is too easy to
    /// count.
    fn solution(&self, position: &Position, budget: &Budget) -> Option<(Column, bool)> {
        let safe = position.children().filter(|(_, child)| Score::at_sight(child).is_none());
        (safe.count() > 1 || Score::at_sight(position).is_some()).then_some(())?;
        let exact = self.solver.on(self.size);
        let result = Score::new(
            exact.narrow(position, Goal::Result, budget).sign().filter(|&sign| sign >= 0)?,
        );
        match exact.best_moves(position, result, Goal::Result, budget).ok()?[..] {
            [only] if position.children().count() > 1 => Some((only, result > Score::DRAW)),
            _ => None,
        }
    }

    fn grade(&mut self, position: &Position, solution: Column) -> Level {
        let mut finds = |&level: &Level| {
            self.judge.settings().level = level;
            self.judge
                .search(position, &Limits::new())
                .is_some_and(|report| report.best_move() == solution)
        };
        Self::GRADES
            .map(Level::new)
            .find(|level| *level == Level::PERFECT || finds(level))
            .unwrap_or(Level::PERFECT)
    }
}

impl Iterator for Puzzles<'_> {
    type Item = Puzzle;

    fn next(&mut self) -> Option<Puzzle> {
        (0..PATIENCE).map_while(|_| self.budget.grant().ok().map(|_| self.play())).flatten().next()
    }
}

#[cfg(feature = "serde")]
impl Puzzle {
    /// Returns the puzzle as a JSON object.
    pub fn to_json(&self, notation: quatre_board::Notation) -> serde_json::Value {
        crate::wire::json(self.problem(notation))
    }

    #[doc(hidden)]
    pub fn problem(&self, notation: quatre_board::Notation) -> crate::wire::Problem {
        let position = self.game.position();
        crate::wire::Problem {
            position: self.game.write(notation),
            mover: position.mover().into(),
            solution: notation.spell(&position, self.solution),
            goal: if self.is_win { crate::wire::Fate::Win } else { crate::wire::Fate::Draw },
            grade: self.grade.number(),
            reason: self.motif.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use quatre_board::testing::{BruteForce, size};

    use super::*;

    #[test]
    fn brute_force_finds_the_one_solution() {
        let (solver, budget, mut brute) = (Solver::new(), Budget::new(), BruteForce::default());
        for size in [size(5, 4, 4), size(6, 5, 4), size(8, 5, 4)] {
            let late = Puzzles::new(&solver, size, 3, &budget)
                .filter(|puzzle| puzzle.game.moves().len() + 15 >= size.cells());
            let puzzles: Vec<Puzzle> = late.take(12).collect();
            assert_eq!(puzzles.len(), 12);
            for Puzzle { game, solution, is_win, .. } in puzzles {
                let keeping = game
                    .position()
                    .children()
                    .map(|(column, child)| (column, -brute.score(&child).signum()));
                let keeping: Vec<_> =
                    keeping.filter(|&(_, sign)| sign >= i32::from(is_win)).collect();
                assert_eq!(keeping, [(solution, i32::from(is_win))], "{game}");
            }
        }
    }
}
