//! One single plan that has been checked, as explanations and practice games show it.

use quatre_board::{Column, Game, Geometry, Player, Position, lines};
use quatre_solver::{Budget, ExactSolver};
use quatre_wording::Wording;

use super::arena::Arena;
use super::diagram::Diagram;
use super::draft::Draft;
use super::finding::Finder;
use super::strategy::Strategy;
use super::turns::Aim;
use super::words::{picture, rules};

/// The nodes that a quick search has to find a plan, and then to simplify it. Together they take about a third of a second.
const QUICK_NODES: [u64; 2] = [300_000, 100_000];

/// One picture with a few rules, which wins a position or holds its draw against every defence.
#[derive(Clone, Debug)]
pub struct Plan {
    strategy: Strategy,
    pub(super) diagram: Diagram,
}

impl Plan {
    /// Follows `diagram` through every defence, for the player to move at the end of `game`.
    pub(super) fn checked(
        game: &Game,
        must_win: bool,
        diagram: Diagram,
        budget: &Budget,
    ) -> Option<Plan> {
        Plan::checked_for(
            game,
            Aim::new(game.position().mover(), &game.position(), must_win),
            diagram,
            budget,
        )
    }

    fn checked_for(game: &Game, aim: Aim, diagram: Diagram, budget: &Budget) -> Option<Plan> {
        let strategy =
            Strategy::checked(Draft::single(game, aim, diagram), 0, &budget.unlimited()).ok()?;
        Some(Plan { strategy, diagram })
    }

    /// Looks briefly for a plan of `player`. The search counts nodes and not time, so that it always gives the same plan.
    pub(crate) fn quick(
        exact: &ExactSolver,
        position: &Position,
        player: Player,
        must_win: bool,
        budget: &Budget,
    ) -> Option<Plan> {
        // So few stones seldom have a plan that is found quickly.
        (!quatre_solver::IS_SMALL && 5 * position.plies() >= position.size().cells() - 2)
            .then_some(())?;
        let (aim, part) =
            (Aim::new(player, position, must_win), |nodes| budget.part(nodes, None).aside());
        let mut finder = Finder { arena: Arena::new(exact, aim), rng: fastrand::Rng::with_seed(0) };
        let (diagram, _) = finder.find(position, &[], u32::MAX, &part(QUICK_NODES[0])).ok()?;
        Plan::checked_for(
            &Game::new(*position),
            aim,
            finder.simplified(position, diagram, &part(QUICK_NODES[1])),
            budget,
        )
    }

    /// Returns the same plan for the end of `game`, if it holds there too.
    pub(super) fn moved_to(&self, game: &Game, budget: &Budget) -> Option<Plan> {
        (game.size() == self.position().size())
            .then(|| Plan::checked(game, self.wins(), self.diagram, budget))?
    }

    /// Returns the position from which the plan holds.
    pub fn position(&self) -> Position {
        self.strategy.position()
    }

    /// Returns the player whose plan it is.
    pub fn player(&self) -> Player {
        self.strategy.player()
    }

    /// Tells whether the plan wins. Otherwise it gets at least a draw.
    pub fn wins(&self) -> bool {
        self.strategy.wins()
    }

    /// Returns the move that the plan names in its position.
    pub(super) fn choice(&self) -> Option<Column> {
        let board = self.position().board();
        let block = lines::threats(board.geometry, board.follower, board.playable());
        let cells = [board.winning_cells(), block, self.diagram.choice(board.playable())];
        cells
            .into_iter()
            .find(|&cells| cells != 0)
            .map(|cells| board.geometry.column_of(cells & cells.wrapping_neg()))
    }

    /// Draws the board with the plan's digits, as text.
    pub fn picture(&self, wording: impl Into<Wording>) -> String {
        picture(&self.diagram, &self.position(), wording.into())
    }

    /// Says what the plan achieves, and then its rules, with one or two sentences in each item.
    pub fn sentences(&self, wording: impl Into<Wording>) -> Vec<String> {
        let w = wording.into();
        [
            self.strategy.introduction(w, true),
            rules(&self.diagram, &self.position(), &self.strategy.usages, self.wins(), w),
        ]
        .concat()
    }
}
