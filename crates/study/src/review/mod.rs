//! A verdict on each move of a game. docs/play.md has the rules.

mod appraisal;
mod chart;
#[cfg(feature = "serde")]
mod json;
mod judgement;
mod story;
mod swap;
mod text;

pub use judgement::{Judgement, Verdict};

use quatre_board::{Column, Game, Player, Position};
use quatre_solver::Budget;

use appraisal::Appraisal;
use quatre_engine::Chances;
use quatre_engine::Solver;
use quatre_wording::Wording;
use swap::Swap;

/// In accuracy, each step by which a move could worsen the result weighs as much as this many moves that could not.
const STAKE: u32 = 20;

/// The judged moves of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game.
    pub game: Game,
    /// How many moves at the start the players were given, which are not judged.
    pub opening: usize,
    /// How many moves after those were too hard to solve.
    pub unsolved: usize,
    /// The chances of its player after each of those, which are estimates unless one is certain.
    pub estimates: Vec<Chances>,
    /// The others, in order.
    pub moves: Vec<Judgement>,
    appraisals: Vec<Appraisal>,
    swap: Option<Swap>,
}

/// Judges the moves of `game` after its `opening`, from the last, until one takes more than `nodes`.
/// The earlier ones are judged by their results where those can be had, and else by estimates.
pub fn review(solver: &Solver, game: &Game, opening: usize, nodes: u64, budget: &Budget) -> Review {
    let (exact, opening) = (solver.on(game.size()), opening.min(game.moves().len()));
    let positions: Vec<Position> = game.positions().skip(opening).collect();
    let played = &game.moves()[opening..];
    // These come first, since an exact score may take all the time that there is.
    let mut results = appraisal::results(&exact, &positions, &budget.part(nodes, None));
    let judge = |(&position, &column): (&Position, &Column)| {
        let scores = exact.column_scores(&position, &budget.part(nodes, None)).ok()?;
        Judgement::new(position, column, &scores)
    };
    let mut moves: Vec<Judgement> = positions.iter().zip(played).rev().map_while(judge).collect();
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

/// The same for a game from the empty board under the swap rule, whose first stone `is_taken` over or not.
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
    /// A table, a chart and a summary, for a person to read.
    pub fn to_text(&self, wording: impl Into<Wording>) -> String {
        text::review(self, wording.into())
    }

    /// The same as one object.
    #[cfg(feature = "serde")]
    pub fn to_json(&self, wording: impl Into<Wording>) -> serde_json::Value {
        json::review(self, wording.into())
    }

    /// The share that a player kept of what was at stake in the moves where they had a choice that mattered.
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

    /// The last move that changed the result, among those that were solved.
    pub fn turning_point(&self) -> Option<&Judgement> {
        self.moves.iter().rfind(|judgement| judgement.changes_result())
    }

    /// The same among the others, if all after it are proven to keep the result.
    fn earlier_turning_point(&self) -> Option<&Appraisal> {
        let mut proven = self.appraisals.iter().rev().take_while(|own| own.is_proven());
        proven.find(|own| own.verdict().is_costly())
    }
}
