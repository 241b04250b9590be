//! Why a position has its result. docs/play.md has the kinds of reason.

mod diagram;
mod follow_up;
#[cfg(feature = "serde")]
mod json;
mod marks;
mod reason;
mod tactics;
#[cfg(test)]
mod tests;
mod words;

#[cfg(feature = "api")]
pub(crate) use json::threats;
pub use reason::Motif;
pub use tactics::Oversight;
pub(super) use tactics::makes_double_threat;

use quatre_board::{Column, IllegalMove, Notation, Outcome, Player, Position};
use quatre_solver::{Bounds, Budget, Goal};

use crate::scoring::Solver;
use marks::Marks;
use reason::Reason;

/// The result of a position, and the simplest true reason for it that was found.
#[derive(Clone, Debug)]
pub struct Explanation {
    played: Option<Played>,
    position: Position,
    bounds: Bounds,
    outcome: Option<Outcome>,
    /// Best play from the position to where the reason applies.
    line: Vec<Column>,
    reason: Option<Reason>,
}

/// The move that was asked about.
#[derive(Clone, Debug)]
struct Played {
    from: Position,
    column: Column,
    before: Option<Outcome>,
    keeping: Vec<Column>,
    oversight: Option<Oversight>,
}

/// Explains `position` or, if a move is `played` there, what that move does and allows.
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
    let (from, position) =
        (*position, played.map_or(Ok(*position), |column| position.play(column))?);
    let prover = solver.on(position.size());
    let outcome_of =
        |bounds: Bounds, position| bounds.sign().map(|_| bounds.lower.outcome(position));
    let bounds = prover.narrow(&position, Goal::Exact, budget);
    // A reason for a win is a proof of it, even where the solver has none.
    let wins = [Player::Red, Player::Yellow].map(Outcome::Win).to_vec();
    let mut outcomes =
        outcome_of(bounds, &position).map_or(wins, |outcome| vec![outcome]).into_iter();
    let (outcome, reason) =
        outcomes.find_map(|outcome| Some((outcome, Reason::find(&position, outcome)?))).unzip();
    let (line, reason) = match (reason, bounds.exact()) {
        (None, Some(score)) => Reason::ahead(&prover, &position, score, budget),
        (reason, _) => (Vec::new(), reason),
    };
    let played = played.map(|column| {
        let bounds = prover.narrow(&from, Goal::Result, budget);
        let keeping = bounds
            .sign()
            .and_then(|_| prover.best_moves(&from, bounds.lower, Goal::Result, budget).ok());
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
    })
}

impl Explanation {
    /// The limit that the front ends set, which no 7x6 position meets.
    pub const DEFAULT_NODES: u64 = 20_000_000;

    /// The kind of reason that applies at once, which for a draw is only one of the mover's.
    pub fn motif(&self) -> Motif {
        let is_direct = |reason: &&Reason| {
            self.line.is_empty()
                && (self.outcome != Some(Outcome::Draw) || !reason.moves().is_empty())
        };
        self.reason.as_ref().filter(is_direct).map_or(Motif::BestLine, Reason::motif)
    }

    /// Whether the result is known, and its reason was reached within the budget.
    pub fn is_complete(&self) -> bool {
        self.reason.is_some()
    }

    /// The sentences, for a person to read.
    pub fn sentences(&self, notation: Notation) -> Vec<String> {
        words::sentences(self, notation)
    }

    /// The board with its threats and, beside it, the board on which the reason shows.
    pub fn diagram(&self, notation: Notation) -> String {
        let (now, end) = (Marks::of(&self.position), self.at_end());
        match self.reason.as_ref().map(|reason| Marks::at_end(&end, reason)) {
            Some(later) if end == self.position => diagram::diagram(&later, None, notation),
            later => diagram::diagram(&now, later.as_ref(), notation),
        }
    }

    /// All of it as one object.
    #[cfg(feature = "serde")]
    pub fn to_json(&self, notation: Notation) -> serde_json::Value {
        json::explanation(self, notation)
    }

    fn after_line(&self) -> Position {
        after(self.position, &self.line)
    }

    fn at_end(&self) -> Position {
        after(self.after_line(), self.reason.as_ref().map_or(&[], Reason::moves))
    }
}

fn after(position: Position, moves: &[Column]) -> Position {
    moves
        .iter()
        .fold(position, |position, &column| position.play(column).expect("the move is legal"))
}
