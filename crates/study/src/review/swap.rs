//! The first move and its answer, under the swap rule.

use quatre_board::{Player, Position};
use quatre_solver::{Budget, ExactSolver, Goal};

use quatre_wording::Wording;
use quatre_wording::say;

/// The nodes for the result of each first move.
const NODES: u64 = 200_000;

/// What is proven of the first stone, and what the second player did.
#[derive(Clone, Copy, Debug)]
pub struct Swap {
    is_taken: bool,
    /// 1 if the stone wins for its owner, 0 or -1.
    result: Option<i32>,
    /// Whether some first move draws.
    could_be_level: bool,
}

impl Swap {
    /// That of the position after the `first` stone.
    pub fn new(exact: &ExactSolver, first: &Position, is_taken: bool, budget: &Budget) -> Swap {
        let result = |position: &Position| {
            Some(-exact.narrow(position, Goal::Result, &budget.part(NODES, None)).sign()?)
        };
        let is_level = |(_, other): (_, Position)| exact.known(&other).sign() == Some(0);
        let could_be_level = Position::new(first.size()).children().any(is_level);
        Swap { is_taken, result: result(first), could_be_level }
    }

    fn is_right(&self) -> bool {
        self.result.is_some_and(|result| result == 0 || (result > 0) == self.is_taken)
    }

    /// Whether `player` kept the result by the opening or the choice, if it is known to have been at stake.
    pub fn was_sound(&self, player: Player) -> Option<bool> {
        match (player == Player::Red) == self.is_taken {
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
