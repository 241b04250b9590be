//! Explains why a position is won, drawn or lost. docs/play.md lists the kinds of reason.

mod cause;
mod diagram;
mod follow_up;
#[cfg(feature = "serde")]
mod json;
mod marks;
mod mattering;
mod reason;
mod tactics;
#[cfg(test)]
mod tests;
mod words;

use cause::Cause;
#[cfg(feature = "records")]
pub use json::threats;
use marks::Marks;
use quatre_board::{Column, IllegalMove, Outcome, Position};
use quatre_engine::Solver;
use quatre_solver::{Bounds, Budget, Goal};
use quatre_wording::Wording;
pub use reason::Motif;
use reason::Reason;
pub use tactics::Oversight;
#[cfg(feature = "records")]
pub(super) use tactics::{makes_double_threat, trap, wins_in_two};

use crate::Plan;

/// The result of a position, and the simplest true reason for it that was found.
#[derive(Clone, Debug)]
pub struct Explanation {
    played: Option<Played>,
    position: Position,
    bounds: Bounds,
    outcome: Option<Outcome>,
    /// The moves of best play from the position to one whose result has a simple explanation, such as a double threat.
    line: Vec<Column>,
    reason: Option<Reason>,
    cause: Option<Cause>,
    /// A plan that beats every defence, which is shown in place of a long `line`.
    plan: Option<Plan>,
    /// The move that keeps the mover's win or draw, if exactly one of several legal moves does.
    only: Option<Column>,
    /// The bitboard of the winner's stones that the win depends on.
    mattering: u128,
}

/// The move that the user asked to have explained, with the result before it and the moves that would keep that result.
#[derive(Clone, Debug)]
struct Played {
    from: Position,
    column: Column,
    before: Option<Outcome>,
    keeping: Vec<Column>,
    oversight: Option<Oversight>,
}

/// Explains the result of `position` or, if a `played` move is given, what that move does and allows.
///
/// ```
/// use quatre::study::{Motif, explain};
/// use quatre::{Budget, Notation, Solver};
///
/// let explanation = explain(&Solver::new(), &"4455".parse()?, None, &Budget::new())?;
/// assert_eq!(explanation.motif(), Motif::DoubleThreat);
/// assert_eq!(explanation.sentences(Notation::FromOne)[0], "Red can win in 2 moves.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(
    solver: &Solver,
    position: &Position,
    played: Option<Column>,
    budget: &Budget,
) -> Result<Explanation, IllegalMove> {
    let mut found = reasoned(solver, position, played, budget)?;
    let position = found.position;
    let reason = found.reason.as_ref().filter(|_| found.outcome != Some(Outcome::Draw));
    found.cause = reason.and_then(|reason| Cause::of(&found.at_end(), reason));
    if let Some(cause) = &found.cause {
        let own = cause.all_cells() & position.stones(cause.winner);
        found.mattering = own | mattering::stones(&position, &found.line, cause.winner, budget);
    }
    let has_choice = position.children().count() > 1 && found.motif() != Motif::WinInOne;
    if has_choice && found.bounds.sign() >= Some(0) {
        let exact = solver.on(position.size());
        let keeping = exact.best_moves(&position, found.bounds.lower, Goal::Result, budget);
        found.only = keeping.ok().filter(|moves| moves.len() == 1).map(|moves| moves[0]);
    }
    let is_far = found
        .bounds
        .exact()
        .is_some_and(|score| score.plies_to_end(&position) > reason::NEAR_PLIES);
    if let Some(outcome) = found.outcome.filter(|_| is_far && !found.line.is_empty()) {
        let (player, must_win) = if let Outcome::Win(winner) = outcome {
            (winner, true)
        } else {
            (position.mover(), false)
        };
        found.plan = Plan::quick(&solver.on(position.size()), &position, player, must_win, budget);
    }
    Ok(found)
}

/// Does the first part of [`explain`]: finds the result and its reason, but not the deciding threats, stones or only move.
pub(super) fn reasoned(
    solver: &Solver,
    position: &Position,
    played: Option<Column>,
    budget: &Budget,
) -> Result<Explanation, IllegalMove> {
    let (from, position) =
        (*position, played.map_or(Ok(*position), |column| position.play(column))?);
    let exact = solver.on(position.size());
    let outcome_of =
        |bounds: Bounds, position| bounds.sign().map(|_| bounds.lower.outcome(position));
    let bounds = exact.narrow(&position, Goal::Exact, budget);
    // A reason for a win is a proof of it, even where the solver has none.
    let wins = position.players().map(Outcome::Win).to_vec();
    let mut outcomes =
        outcome_of(bounds, &position).map_or(wins, |outcome| vec![outcome]).into_iter();
    let (outcome, reason) = outcomes
        .find_map(|outcome| Some((outcome, Reason::find(&position, outcome, bounds.exact())?)))
        .unzip();
    let (line, reason) = match (reason, bounds.exact()) {
        (None, Some(score)) => Reason::ahead(&exact, &position, score, budget),
        (reason, _) => (Vec::new(), reason),
    };
    let played = played.map(|column| {
        let bounds = exact.narrow(&from, Goal::Result, budget);
        let keeping = bounds
            .sign()
            .and_then(|_| exact.best_moves(&from, bounds.lower, Goal::Result, budget).ok());
        Played {
            from,
            column,
            before: outcome_of(bounds, &from),
            keeping: keeping.unwrap_or_default(),
            oversight: Oversight::of(&from, column),
        }
    });
    Ok(Explanation {
        played,
        position,
        bounds,
        outcome: outcome.or(outcome_of(bounds, &position)),
        line,
        reason,
        cause: None,
        plan: None,
        only: None,
        mattering: 0,
    })
}

impl Explanation {
    /// The node limit that the program and the bindings give an explanation. No 7x6 position needs that many nodes.
    pub const DEFAULT_NODES: u64 = 20_000_000;

    /// Returns the tactic or strategy that explains the result, or [`Motif::BestLine`] if one applies only after more moves. In a
    /// drawn position, only a strategy of the player to move counts.
    pub fn motif(&self) -> Motif {
        let is_direct = |reason: &&Reason| {
            self.line.is_empty()
                && (self.outcome != Some(Outcome::Draw) || !reason.moves().is_empty())
        };
        self.reason.as_ref().filter(is_direct).map_or(Motif::BestLine, Reason::motif)
    }

    /// Tells whether the position's result was found within the budget.
    pub fn is_solved(&self) -> bool {
        self.outcome.is_some()
    }

    /// Tells whether both the result and a reason for it were found within the budget.
    pub fn is_complete(&self) -> bool {
        self.reason.is_some()
    }

    /// Returns the plan that the sentences give in place of a long line of best play, if one was found.
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// Draws the board as text, with its plan or else its threats. If the reason applies only after more moves, that board is
    /// drawn beside it.
    pub fn diagram(&self, wording: impl Into<Wording>) -> String {
        if let Some(plan) = &self.plan {
            return plan.picture(wording);
        }
        let (now, end, wording) = (Marks::of(&self.position), self.at_end(), wording.into());
        let promised =
            |marks: Marks| self.cause.as_ref().map_or(marks, |cause| marks.with_threats_of(cause));
        // A list of nearly all of the winner's stones tells the reader nothing.
        let all =
            self.cause.as_ref().map_or(0, |cause| self.position.stones(cause.winner).count_ones());
        let mattering = if 4 * self.mattering.count_ones() < 3 * all { self.mattering } else { 0 };
        match self.reason.as_ref().map(|reason| promised(self.marks(reason))) {
            Some(later) if end == self.position => {
                diagram::diagram(&later, None, mattering, wording)
            }
            later => diagram::diagram(&now, later.as_ref(), mattering, wording),
        }
    }

    /// Tells whether the explained way to win is as quick as the fastest win. Returns `None` if that is not known.
    fn is_quickest(&self) -> Option<bool> {
        let to_trap =
            self.at_end().plies() + self.cause.as_ref()?.moves.len() - self.position.plies();
        Some(to_trap + 2 <= self.bounds.exact()?.plies_to_end(&self.position))
    }

    /// Returns the cells to highlight on the explanation's final board. For a follow-up strategy, a winning line is highlighted
    /// only if the game is decided by just one.
    fn marks(&self, reason: &Reason) -> Marks {
        let marks = Marks::at_end(&self.at_end(), reason);
        match (reason, self.cause.as_ref().map(|cause| &cause.lines[..])) {
            (Reason::Strategy(..), Some(&[line])) => Marks { decisive: line, ..marks },
            (Reason::Strategy(..), Some(_)) => Marks { decisive: 0, ..marks },
            _ => marks,
        }
    }

    fn after_line(&self) -> Position {
        self.position.after(&self.line).expect("the line is legal")
    }

    fn at_end(&self) -> Position {
        let moves = self.reason.as_ref().map_or(&[][..], Reason::moves);
        self.after_line().after(moves).expect("the moves are legal")
    }
}
