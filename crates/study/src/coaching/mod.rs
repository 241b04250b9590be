//! Finds the mistakes that a player keeps making, and sets exercises for them. docs/coach.md describes the coach.

mod drill;
mod logbook;
mod practice;
mod report;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};

pub use drill::Drill;
pub use logbook::{Logbook, logbook_in};
pub use practice::{Practised, defence, practise};
use quatre_board::{Column, Game, Player, Position, Size, each, lines};
use quatre_engine::Solver;
use quatre_solver::{Budget, ExactSolver, Goal};

use super::mistakes::Mistake;

/// The node limit for finding which moves keep a position's result. From the first position that needs more back to the start of
/// the game, only simple tactical mistakes are counted.
const NODES: u64 = 2_000_000;
/// The number of plies at the start of a game that the coach treats as the opening.
const OPENING: usize = 8;

/// How often a kind of mistake was made.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    made: u64,
    /// The number of positions in which this kind of mistake was possible.
    chances: u64,
    /// How often an overlooked win in one lay in a row, in a diagonal and in a column.
    directions: [u64; 3],
}

/// An opening position, with how often the player reached it, the moves that keep the result, and the wrong moves played.
#[derive(Clone, Debug)]
struct OpeningPosition {
    game: Game,
    reached: u64,
    keeping: Vec<Column>,
    /// The wrong moves that the player made in this position, one for each time.
    slips: Vec<Column>,
}

/// A coach that collects one player's mistakes over many games.
///
/// ```
/// use quatre::study::{Coach, Mistake};
/// use quatre::{Budget, Player, Solver};
///
/// let (solver, mut coach) = (Solver::new(), Coach::default());
/// for game in ["4141414", "3131313"] {
///     coach.add(&solver, &game.parse()?, &[Player::Yellow], 0, &Budget::new());
/// }
/// assert_eq!(coach.habits()[0], Mistake::AllowedWinInOne);
/// # Ok::<(), quatre::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Coach {
    games: u64,
    /// The number of the player's moves that were too hard to solve.
    unsolved: u64,
    kinds: [Tally; Mistake::ALL.len()],
    openings: HashMap<(Size, u128), OpeningPosition>,
    drills: Vec<Drill>,
    drilled: HashSet<Position>,
}

/// Returns the moves that keep the result of `position`, if they are found within `budget`.
fn keeping(exact: &ExactSolver, position: &Position, budget: &Budget) -> Option<Vec<Column>> {
    let bounds = exact.narrow(position, Goal::Result, budget);
    bounds.sign()?;
    exact.best_moves(position, bounds.lower, Goal::Result, budget).ok()
}

/// Returns the direction of the line that the player to move can complete at once: 0 for a row, 1 for a diagonal, 2 for a column.
fn direction(position: &Position) -> Option<usize> {
    let board = position.board();
    let (g, cell) = (board.geometry, each(board.winning_cells()).next()?);
    let is_won = |step| lines::within(g, board.mover | cell, step) != 0;
    let ([flat, rising, falling], all) = (lines::across(g), lines::directions(g));
    match all.into_iter().find(|&step| is_won(step))? {
        step if step == flat => Some(0),
        step if step == rising || step == falling => Some(1),
        _ => Some(2),
    }
}

impl Coach {
    /// Judges the moves that `players` made in `game`, apart from the first `opening` moves, which the players were given.
    pub fn add(
        &mut self,
        solver: &Solver,
        game: &Game,
        players: &[Player],
        opening: usize,
        budget: &Budget,
    ) {
        let (exact, mut before, mut is_solved) = (solver.on(game.size()), game.clone(), true);
        self.games += 1;
        while before.moves().len() > opening
            && let Some(played) = before.undo()
        {
            if players.contains(&before.position().mover()) {
                let found = is_solved
                    .then(|| keeping(&exact, &before.position(), &budget.part(NODES, None)))
                    .flatten();
                is_solved = found.is_some();
                self.unsolved += u64::from(!is_solved);
                self.add_move(&before, played, found);
            }
        }
    }

    fn add_move(&mut self, game: &Game, played: Column, keeping: Option<Vec<Column>>) {
        let position = game.position();
        let mistake = |column| match &keeping {
            Some(moves) if !moves.contains(&column) => Mistake::of(&position, column, false),
            _ => Mistake::quick(&position, column),
        };
        let all: Vec<_> =
            position.children().map(|(column, _)| (column, mistake(column))).collect();
        for (tally, kind) in self.kinds.iter_mut().zip(Mistake::ALL) {
            tally.chances += u64::from(all.iter().any(|&(_, own)| own == Some(kind)));
        }
        if let Some(kind) = mistake(played) {
            let (tally, after) = (&mut self.kinds[kind as usize], position.play(played).ok());
            tally.made += 1;
            let overlooked = direction(&position).or(after.as_ref().and_then(direction));
            overlooked.into_iter().for_each(|index| tally.directions[index] += 1);
            let mut answers: Vec<Column> =
                all.iter().filter(|own| own.1.is_none()).map(|own| own.0).collect();
            answers.sort();
            if !answers.is_empty() && self.drilled.insert(position) {
                self.drills.push(Drill::new(game.clone(), kind, answers));
            }
        }
        if let Some(keeping) = keeping.filter(|_| position.plies() < OPENING) {
            let is_slip = !keeping.contains(&played);
            let new =
                OpeningPosition { game: game.clone(), reached: 0, keeping, slips: Vec::new() };
            let known = self.openings.entry((position.size(), position.key())).or_insert(new);
            let is_same = known.game.position().with_first(position.first()) == position;
            let image = position.size().mirror(played);
            known.reached += 1;
            known.slips.extend(is_slip.then_some(if is_same { played } else { image }));
        }
    }

    /// Returns the kinds of mistake that the player made, starting with the kind that is made most often when it is possible.
    /// [`Mistake::Other`] comes last, since it names nothing that a player can look out for.
    pub fn habits(&self) -> Vec<Mistake> {
        // Rank by the lower end of Wilson's 95% confidence interval, so that one mistake in one chance does not come first.
        let least = |kind: &Mistake| {
            let Tally { made, chances, .. } = self.kinds[*kind as usize];
            let (made, n, z) = (made as f64, chances as f64, 1.96_f64);
            (made + z * z / 2.0 - z * (made * (n - made) / n + z * z / 4.0).sqrt()) / (n + z * z)
        };
        let mut kinds: Vec<_> =
            Mistake::ALL.into_iter().filter(|&kind| self.kinds[kind as usize].made > 0).collect();
        kinds.sort_by(|a, b| least(b).total_cmp(&least(a)));
        kinds.sort_by_key(|&kind| kind == Mistake::Other);
        kinds
    }
}
