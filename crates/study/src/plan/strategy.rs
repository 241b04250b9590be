//! A strategy that has been checked.

use quatre_board::{Game, Player, Position};
use quatre_solver::Budget;

use super::checking::{Usage, check};
use super::draft::{Draft, Entry};
use super::error::PlanError;

/// A way to win a position, or to hold its draw, against every defence: a few moves to remember, and a plan at the end of each
/// line. A value of this type has always been checked, without the solver.
#[derive(Clone, Debug)]
pub struct Strategy {
    pub(super) draft: Draft,
    /// What the plan of each entry needed when it was checked.
    pub(super) usages: Vec<Usage>,
    /// The steps that all runs of the search have had for each entry. A later run takes them as its random seed.
    pub(super) effort: u64,
}

impl Strategy {
    /// Follows `draft` through every defence, and drops the entries that none reaches.
    pub(super) fn checked(
        mut draft: Draft,
        effort: u64,
        budget: &Budget,
    ) -> Result<Strategy, PlanError> {
        let usages = check(&draft, budget)?;
        let mut reached = usages.iter().map(Option::is_some);
        draft.entries.retain(|_| reached.next() == Some(true));
        Ok(Strategy { draft, usages: usages.into_iter().flatten().collect(), effort })
    }

    /// Returns the position from which the strategy holds.
    pub fn position(&self) -> Position {
        self.draft.game.position()
    }

    /// Returns the player whose strategy it is.
    pub fn player(&self) -> Player {
        self.position().first().after((!self.draft.aim.is_first).into())
    }

    /// Tells whether the strategy wins. Otherwise it gets at least a draw.
    pub fn wins(&self) -> bool {
        self.draft.aim.must_win
    }

    /// Returns the number of positions for which the player must remember a move or a plan.
    pub fn entries(&self) -> usize {
        self.draft.entries.len()
    }

    /// Returns the number of rules of the strategy's longest plan.
    pub fn rules(&self) -> usize {
        let rules = |(line, entry): &(Game, Entry)| match *entry {
            Entry::Move(_) => 0,
            Entry::Plan(at) => self.draft.diagrams[at].rules(&line.position()).len(),
        };
        self.draft.entries.iter().map(rules).max().unwrap_or(0)
    }
}
