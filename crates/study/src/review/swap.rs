//! Judges the first move and the choice to take it over, under the swap rule.

use quatre_board::{Player, Position};
use quatre_solver::{Budget, ExactSolver, Goal};
use quatre_wording::{Wording, say};

/// The node limit for proving the result of the first move.
const NODES: u64 = 200_000;

/// The first stone's proven result under the swap rule, and whether the second player took the stone over.
#[derive(Clone, Copy, Debug)]
pub struct Swap {
    /// The colour of the player who began.
    first: Player,
    is_taken: bool,
    /// The first stone's result for its owner, if proven: 1 for a win, 0 for a draw and -1 for a loss.
    result: Option<i32>,
    /// Whether some first move on this board is known to draw.
    could_be_level: bool,
}

impl Swap {
    /// Judges the swap, given the position after the `first` stone and whether the second player took it over.
    pub fn new(exact: &ExactSolver, first: &Position, is_taken: bool, budget: &Budget) -> Swap {
        let result = |position: &Position| {
            Some(-exact.narrow(position, Goal::Result, &budget.part(NODES, None)).sign()?)
        };
        let is_level = |(_, other): (_, Position)| exact.known(&other).sign() == Some(0);
        let could_be_level = Position::new(first.size()).children().any(is_level);
        Swap { first: first.first(), is_taken, result: result(first), could_be_level }
    }

    fn is_right(&self) -> bool {
        self.result.is_some_and(|result| result == 0 || (result > 0) == self.is_taken)
    }

    /// Tells whether `player` chose well in placing the first stone, or in deciding whether to take it over under the swap rule.
    /// Returns `None` unless that choice is known to have mattered.
    pub fn was_sound(&self, player: Player) -> Option<bool> {
        match (player == self.first) == self.is_taken {
            true => (self.result? != 0).then(|| self.is_right()),
            false => self.result.filter(|_| self.could_be_level).map(|result| result == 0),
        }
    }

    pub fn said(&self, w: Wording) -> String {
        let choice = if self.is_taken { say!(w, "take it") } else { say!(w, "leave it") };
        match (self.result, self.is_right()) {
            (None, _) => say!(
                w,
                "Under the swap rule, the result of the first stone is not proven, and the second player chose to {choice}.",
                choice
            ),
            (Some(0), _) => say!(
                w,
                "Under the swap rule, the first stone drew, and the second player was free to {choice}.",
                choice
            ),
            (Some(1), true) => say!(
                w,
                "Under the swap rule, the first stone won, and the second player was right to take it."
            ),
            (Some(1), false) => say!(
                w,
                "Under the swap rule, the first stone won, and the second player was wrong to leave it."
            ),
            (_, true) => say!(
                w,
                "Under the swap rule, the first stone lost, and the second player was right to leave it."
            ),
            (_, false) => say!(
                w,
                "Under the swap rule, the first stone lost, and the second player was wrong to take it."
            ),
        }
    }
}
