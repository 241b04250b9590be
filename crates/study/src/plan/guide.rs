//! What a player is told to do in one position: a move, and the plan that it comes from if there is one.

use std::time::Duration;

use quatre_board::{Column, Game, Position};
use quatre_engine::Solver;
use quatre_solver::{Budget, Goal};

use super::draft::{Draft, Entry};
use super::single::Plan;
use super::{Planner, built_in};

/// The longest that the search for a plan may take.
const TIME: Duration = Duration::from_millis(1200);

/// The move to play in a position, and the plan to follow from there if one is known.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guide {
    /// A move that keeps the result. In a lost position it holds out the longest.
    pub column: Column,
    /// The plan that names the move.
    pub plan: Option<Plan>,
}

impl Guide {
    /// Finds the guide for the player to move. An `earlier` plan is kept for as long as it holds, and the built-in strategy comes
    /// next. Returns `None` if the game is over, or if the budget ends first.
    ///
    /// ```
    /// use quatre::study::Guide;
    /// use quatre::{Budget, Solver};
    ///
    /// let guide = Guide::find(&Solver::new(), &"".parse()?, None, &Budget::new()).expect("there is no limit");
    /// assert_eq!(guide.column.to_string(), "4");
    /// # Ok::<(), quatre::ParseError>(())
    /// ```
    pub fn find(
        solver: &Solver,
        game: &Game,
        earlier: Option<&Plan>,
        budget: &Budget,
    ) -> Option<Guide> {
        let position = game.position();
        position.outcome().is_none().then_some(())?;
        let planned = |plan: Plan| Some(Guide { column: plan.choice()?, plan: Some(plan) });
        let of = |draft: &Draft| match draft.entry(&position)? {
            (Entry::Move(column), _) => Some(Guide { column, plan: None }),
            (_, diagram) => planned(Plan::checked(game, draft.aim.must_win, diagram?, budget)?),
        };
        let searched = || {
            let planner = Planner { player: Some(position.mover()), time: TIME, earlier: None };
            of(&planner.plan(solver, game, budget).ok()?.draft)
        };
        let kept = earlier.and_then(|plan| plan.moved_to(game, budget)).and_then(planned);
        kept.or_else(|| of(built_in::draft()?))
            .or_else(searched)
            .or_else(|| best(solver, &position, budget))
    }
}

fn best(solver: &Solver, position: &Position, budget: &Budget) -> Option<Guide> {
    let exact = solver.on(position.size());
    let score = exact.narrow(position, Goal::Exact, budget).exact()?;
    Some(Guide { column: exact.best_move(position, score, budget)?, plan: None })
}
