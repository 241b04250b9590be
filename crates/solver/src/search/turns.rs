//! How a question that proves costly gets advice, and why bad advice cannot hold it up for long.
//!
//! Every question begins as a plain search, so an easy one pays nothing. If that does not finish, the search goes on in turns of
//! doubling length, with [advice](super::advising) and history weights. All turns share the table, so little work is repeated.

use quatre_board::{Position, Size};

use super::exact_solver::{ExactSolver, Help};
use crate::terms::{Bounds, Budget, Goal, Score, Stopped};

/// The most cells of a small board. There the plain search is about as good as the advised one, unless it takes very long.
const SMALL_CELLS: usize = 45;
/// An advised turn is this many times as long as the plain turn after it, which goes on in case the advice is bad.
const PLAIN_SHARE: u64 = 16;
/// While either player may win, the likelier winner gets turns that are this many times as long as the other's.
const OTHER_SHARE: u64 = 8;
/// The adviser guesses the winner with one playout for this many nodes of the next turn.
const NODES_PER_VISIT: u64 = 32;
/// The most playouts with which the adviser guesses the winner.
const MOST_VISITS: u64 = 1 << 22;

impl ExactSolver {
    /// Searches for whether the score reaches `beta`, and returns the one bound that this proves. `goal` is what the caller is after.
    ///
    /// With `looks_lost`, either player may still win, and `beta` asks about the one that is guessed to. Asking about the wrong
    /// player can cost many times as much, so the guess is made again before each turn. The bound may then be about either.
    pub(super) fn in_turns(
        &self,
        position: &Position,
        (mut beta, goal): (Score, Goal),
        mut looks_lost: Option<&mut bool>,
        budget: &Budget,
    ) -> Result<Bounds, Stopped> {
        let (size, thresholds) = (self.size(), &self.ordering.thresholds);
        if crate::IS_COMPACT || self.new_adviser.is_none() || size == Size::STANDARD {
            return self.search(position, beta, Help::Book, budget);
        }
        let ask = |beta, help, nodes| self.search(position, beta, help, &budget.part(nodes, None));
        let first = match goal {
            _ if size.cells() <= SMALL_CELLS || !(0..=1).contains(&beta.value()) => {
                thresholds.late_turn
            }
            Goal::Exact => thresholds.exact_turn,
            Goal::Result => thresholds.first_turn,
        } as u64;
        let (mut found, mut turn) = (ask(beta, Help::Book, first), first.max(1));
        while found.is_err() && budget.grant().is_ok() {
            turn = turn.saturating_mul(2);
            let mut turns = [
                (beta, Help::All, turn),
                (beta, Help::Book, turn / PLAIN_SHARE),
                (beta, Help::All, 0),
            ];
            if let Some(looks_lost) = looks_lost.as_deref_mut() {
                let visits = (turn / NODES_PER_VISIT).min(MOST_VISITS) as u32;
                let outlook = self.outlook(position, beta, visits, budget);
                *looks_lost = outlook.map_or(*looks_lost, |outlook| outlook.value < 0.0);
                beta = Score::new((!*looks_lost).into());
                turns = shares(beta, outlook.is_some_and(|outlook| outlook.draw > 0.5), turn);
            }
            for (beta, help, nodes) in turns.into_iter().filter(|turn| turn.2 > 0) {
                found =
                    found.or_else(|Stopped| budget.grant().and_then(|_| ask(beta, help, nodes)));
            }
        }
        found
    }
}

/// Shares out a `turn` between the question `beta`, about the likelier winner, and the one about the other player.
///
/// A draw needs both answered. That the other player cannot win is then the easier one, and advice seldom helps to show it.
fn shares(beta: Score, looks_drawn: bool, turn: u64) -> [(Score, Help, u64); 3] {
    let other = -beta.below();
    let [main, second] = if looks_drawn { [other, beta] } else { [beta, other] };
    let [help, fallback] =
        if looks_drawn { [Help::Book, Help::All] } else { [Help::All, Help::Book] };
    [
        (main, help, turn),
        (main, fallback, turn / PLAIN_SHARE),
        (second, Help::All, turn / OTHER_SHARE),
    ]
}
