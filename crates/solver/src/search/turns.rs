//! How a question that proves costly gets advice, and why bad advice cannot hold it up for long.
//!
//! Every question begins as a plain search, so an easy one pays nothing. If that does not finish, the search goes on in turns of
//! doubling length, with [advice](super::advising) and history weights. All turns share the table, so little work is repeated.

use quatre_board::{Position, Size};

use super::adviser::MOST_VISITS;
use super::exact_solver::{ExactSolver, Help};
use crate::rules::node::settled;
use crate::terms::{Bounds, Budget, Goal, Score, Stopped};

/// The most cells and columns of a small board. There the plain search is about as good as the advised one, unless it takes very long.
const SMALL_CELLS: usize = 40;
const SMALL_WIDTH: usize = 8;
/// The adviser guesses the winner with one playout for this many nodes of the next turn.
const NODES_PER_VISIT: u64 = 32;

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
        // On 7x6, and with longer lines, advice costs more than it saves.
        let pays = size != Size::STANDARD && size.connect() <= 4;
        if crate::IS_SMALL || self.new_adviser.is_none() || !pays {
            return self.search(position, beta, Help::Book, budget);
        }
        let ask = |beta, help, nodes| self.search(position, beta, help, &budget.part(nodes, None));
        let is_small = size.cells() <= SMALL_CELLS && size.width() <= SMALL_WIDTH;
        let [plain_share, other_share] =
            [thresholds.plain_share, thresholds.other_share].map(|share| share as u64);
        let first = match goal {
            _ if is_small || !(0..=1).contains(&beta.value()) => thresholds.late_turn,
            Goal::Exact => thresholds.exact_turn,
            Goal::Result => thresholds.first_turn,
        } as u64;
        let (mut found, mut turn) = (ask(beta, Help::Book, first), first.max(1));
        while found.is_err() && budget.grant().is_ok() {
            turn = turn.saturating_mul(2);
            let (mut looks_drawn, other_turn) =
                (false, looks_lost.is_some().then_some(turn / other_share));
            if let Some(looks_lost) = looks_lost.as_deref_mut() {
                let visits = (turn / NODES_PER_VISIT).min(MOST_VISITS) as u32;
                (*looks_lost, looks_drawn) = self.outlook(position, *looks_lost, visits, budget);
                beta = Score::new((!*looks_lost).into());
            }
            // A draw needs both questions answered. That the other player cannot win is then the easier one, and advice seldom
            // helps to show it.
            let ([main, other], [help, fallback]) = match looks_drawn {
                true => ([-beta.below(), beta], [Help::Book, Help::All]),
                false => ([beta, -beta.below()], [Help::All, Help::Book]),
            };
            let turns = [(main, help, turn), (main, fallback, turn / plain_share)];
            for (beta, help, nodes) in
                turns.into_iter().chain(other_turn.map(|nodes| (other, Help::All, nodes)))
            {
                found =
                    found.or_else(|Stopped| budget.grant().and_then(|_| ask(beta, help, nodes)));
            }
        }
        found
    }

    /// Guesses again whether the mover loses, by the adviser's view after `visits` playouts. Returns that guess, and whether a draw
    /// looks likelier still. `looks_lost` is the guess so far, which stands if there is no advice.
    pub fn outlook(
        &self,
        position: &Position,
        looks_lost: bool,
        visits: u32,
        budget: &Budget,
    ) -> (bool, bool) {
        let outlook = || {
            let ((settled, flip), adviser) =
                (settled(position)?, self.learning().adviser.as_ref()?);
            let question = (&settled, i32::from(looks_lost == flip));
            let advice = adviser.advice(question, visits, &|at| self.known(at), budget)?;
            let best = advice.values.into_iter().fold(-1.0, f32::max);
            Some((if flip { best > 0.0 } else { best < 0.0 }, advice.draw > 0.5))
        };
        outlook().unwrap_or((looks_lost, false))
    }
}
