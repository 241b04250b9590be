//! Reviews a game by giving each move a verdict. docs/play.md has the rules.

mod appraisal;
mod chart;
#[cfg(feature = "serde")]
mod json;
mod judgement;
mod story;
mod swap;
mod text;

use appraisal::Appraisal;
pub use judgement::{Judgement, Verdict};
use quatre_board::{Column, Game, Player, Position};
use quatre_engine::{Chances, Solver};
use quatre_solver::Budget;
use swap::Swap;

use crate::backwards::solve_backwards;

/// The extra weight of a move in a player's accuracy, for each step (win to draw, or draw to loss) that the move could have lost.
/// A move that cannot change the result weighs 1.
const STAKE: u32 = 20;

/// The review of a game, with a verdict on each move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game that was reviewed.
    pub game: Game,
    /// The number of opening moves that the players were given. These moves are not judged.
    pub opening: usize,
    /// The number of moves after the given opening that were too hard to score exactly.
    pub unsolved: usize,
    /// For each unsolved move, its player's chances after the move. They are estimates unless one outcome is certain.
    pub estimates: Vec<Chances>,
    /// The moves that were scored exactly, in order. They follow the opening and the unsolved moves.
    pub moves: Vec<Judgement>,
    appraisals: Vec<Appraisal>,
    swap: Option<Swap>,
}

/// Reviews the moves of `game` after the first `opening` moves. Moves are scored exactly from the last one back, until one needs
/// more than `nodes` nodes. Earlier moves are judged by their results where those can be proven, and else by estimates.
pub fn review(solver: &Solver, game: &Game, opening: usize, nodes: u64, budget: &Budget) -> Review {
    let (exact, opening) = (solver.on(game.size()), opening.min(game.moves().len()));
    let positions: Vec<Position> = game.positions().skip(opening).collect();
    let played = &game.moves()[opening..];
    // Prove the results first, since one exact score may use up all the time.
    let mut results = appraisal::results(&exact, &positions, &budget.part(nodes, None));
    let judge = |(&position, &column): (&Position, &Column), budget: &Budget| {
        Judgement::new(position, column, &exact.column_scores(&position, budget).ok()?)
    };
    let steps = positions.iter().zip(played);
    let mut moves: Vec<Judgement> = solve_backwards(steps, nodes, budget, judge).collect();
    moves.reverse();
    let unsolved = played.len() - moves.len();
    if let Some(first) = moves.first() {
        results[unsolved] = Some(first.before.value().signum());
    }
    let appraisals = match unsolved {
        0 => Vec::new(),
        _ => appraisal::appraisals(&exact, &positions[..=unsolved], played, &results[..=unsolved]),
    };
    let estimates = appraisals.iter().map(|appraisal| appraisal.after).collect();
    Review { game: game.clone(), opening, unsolved, estimates, moves, appraisals, swap: None }
}

/// Reviews a game that began on the empty board under the swap rule, which lets the second player take over the first stone.
/// `is_taken` tells whether that player did. The other arguments are those of [`review`].
pub fn review_with_swap(
    solver: &Solver,
    game: &Game,
    is_taken: bool,
    nodes: u64,
    budget: &Budget,
) -> Review {
    let first = game.positions().nth(1);
    let swap = first.map(|first| Swap::new(&solver.on(game.size()), &first, is_taken, budget));
    Review { swap, ..review(solver, game, 1, nodes, budget) }
}

impl Review {
    /// Returns the accuracy of `player` from 0 to 1: a weighted share of good moves, among the moves where the choice mattered.
    pub(crate) fn accuracy(&self, player: Player) -> Option<f64> {
        let solved =
            self.moves.iter().filter(|judged| judged.worst < judged.before).map(|judged| {
                let steps = judged.before.value().signum().abs_diff(judged.worst.value().signum());
                (judged.position.mover(), judged.verdict, steps)
            });
        let appraised = self.appraisals.iter();
        let appraised =
            appraised.map(|own| (own.position.mover(), own.verdict(), own.has_stake().into()));
        let swap = self.swap.and_then(|swap| swap.was_sound(player));
        let swap = swap
            .map(|is_sound| (player, if is_sound { Verdict::Best } else { Verdict::Blunder }, 1));
        let (mut kept, mut all) = (0, 0);
        for (mover, verdict, steps) in solved.chain(appraised).chain(swap) {
            if mover == player && verdict != Verdict::Forced {
                all += 1 + STAKE * steps;
                kept += u32::from(matches!(verdict, Verdict::Best | Verdict::Good));
                kept += u32::from(!verdict.is_costly()) * STAKE * steps;
            }
        }
        (all > 0).then(|| f64::from(kept) / f64::from(all))
    }

    /// Returns the last exactly scored move that changed the game's result under perfect play.
    pub fn turning_point(&self) -> Option<&Judgement> {
        self.moves.iter().rfind(|judgement| judgement.changes_result())
    }

    /// Returns the last unsolved move that is proven to change the result, if all unsolved moves after it are proven to keep it.
    fn earlier_turning_point(&self) -> Option<&Appraisal> {
        let mut proven = self.appraisals.iter().rev().take_while(|own| own.is_proven());
        proven.find(|own| own.verdict().is_costly())
    }
}
