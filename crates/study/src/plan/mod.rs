//! Plans: one picture of the board that beats every defence. docs/plans.md explains them.
//!
//! `finding` looks for one plan, and `simplifying` shortens it. Where there is none, `building` joins moves and plans into a
//! strategy. Nothing is returned until `checking` has followed it through every defence.

mod arena;
mod booklet;
mod building;
mod checking;
mod diagram;
mod draft;
mod error;
mod finding;
#[cfg(feature = "serde")]
mod json;
mod simplifying;
mod strategy;
#[cfg(all(test, feature = "serde"))]
mod tests;
mod turns;
mod words;

use std::collections::HashSet;
use std::time::Duration;

use arena::Arena;
use building::Builder;
use draft::{Draft, Entry};
pub use error::PlanError;
use finding::Finder;
use quatre_board::{Game, Outcome, Player};
use quatre_engine::Solver;
use quatre_platform::Instant;
use quatre_solver::{Budget, Goal, Stopped};
pub use strategy::Strategy;
use turns::{Aim, first_turns};

/// The steps that each search for a plan gets in the first round.
const FIRST_STEPS: u32 = 400;
/// The first position gets this many times the steps of the others, since one plan there is the whole answer.
const ROOT_SHARE: u32 = 48;

/// The settings of a search for a strategy.
///
/// ```
/// use quatre::study::Planner;
/// use quatre::{Budget, Player, Solver};
///
/// let strategy = Planner::default().plan(&Solver::new(), &"45555444214577".parse()?, &Budget::new())?;
/// assert_eq!((strategy.player(), strategy.wins(), strategy.entries()), (Player::Red, true, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Planner {
    /// The player whose strategy is wanted. By default it is the winner or, in a drawn position, the player to move.
    pub player: Option<Player>,
    /// The time after which the smallest strategy so far is checked and returned. The search ends sooner if one plan is enough.
    pub time: Duration,
    /// A strategy for the same position, from which the search goes on.
    pub earlier: Option<Strategy>,
}

impl Default for Planner {
    fn default() -> Planner {
        Planner { player: None, time: Planner::DEFAULT_TIME, earlier: None }
    }
}

impl Planner {
    /// The default time of a search.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(5);

    /// Finds a strategy from the end of `game`, on one thread. If `budget` runs out, the search ends as it does when its time
    /// is up. The check that follows has no limit, and ends early only if the budget's stop is raised.
    pub fn plan(
        &self,
        solver: &Solver,
        game: &Game,
        budget: &Budget,
    ) -> Result<Strategy, PlanError> {
        let (began, position) = (Instant::now(), game.position());
        let until = |share: f64| {
            let time = Duration::try_from_secs_f64(self.time.as_secs_f64() * share).ok();
            budget.part(u64::MAX, time.and_then(|time| began.checked_add(time))).aside()
        };
        let (exact, whole) = (solver.on(position.size()), until(1.0));
        position.outcome().map_or(Ok(()), |_| Err(PlanError::GameOver))?;
        let game = match game.start().plies() {
            0 => game.clone(),
            _ => Game::reaching(&position).ok_or(PlanError::NotFound)?,
        };
        let bounds = exact.narrow(&position, Goal::Result, &whole);
        let player = self.player.or(self.earlier.as_ref().map(Strategy::player));
        let aim = match bounds
            .sign()
            .map(|_| bounds.lower.outcome(&position))
            .ok_or(PlanError::NotFound)?
        {
            Outcome::Draw => Aim { player: player.unwrap_or(position.mover()), must_win: false },
            Outcome::Win(winner) if player == Some(winner.opponent()) => {
                return Err(PlanError::Lost(winner.opponent()));
            }
            Outcome::Win(player) => Aim { player, must_win: true },
        };
        let finder = Finder {
            arena: Arena::new(&exact, aim),
            rng: fastrand::Rng::with_seed(self.earlier.as_ref().map_or(0, Strategy::entries) as u64),
        };
        let mut builder = Builder::new(finder, &exact, aim);
        if let Some(Strategy { draft, .. }) = &self.earlier {
            (draft.game.position() == position && draft.aim == aim)
                .then_some(())
                .ok_or(PlanError::Unrelated)?;
            resume(&mut builder, draft, &whole).map_err(|Stopped| PlanError::NotFound)?;
        }
        // Once there is a whole strategy, the last quarter of the time is kept for simplifying its plans.
        let (draft, effort) =
            self.search(&mut builder, &game, aim, [&whole, &until(0.75), &until(0.4)]);
        let draft = simplified(&mut builder.finder, &draft.ok_or(PlanError::NotFound)?, |share| {
            until(0.75 + 0.2 * share)
        });
        Strategy::checked(draft, effort, &budget.unlimited())
    }

    /// Runs rounds of doubling effort, and returns the smallest draft, and the effort of the last whole round. Until there
    /// is a draft, the search for one single plan has only the budget `early`, and the rest has `whole`. Then all has `later`.
    fn search(
        &self,
        builder: &mut Builder<'_>,
        game: &Game,
        aim: Aim,
        [whole, later, early]: [&Budget; 3],
    ) -> (Option<Draft>, u32) {
        let (mut best, mut effort) = (
            self.earlier.as_ref().map(|earlier| earlier.draft.clone()),
            self.earlier.as_ref().map_or(0, |earlier| earlier.effort),
        );
        let (position, lines) = (game.position(), first_turns(game, aim));
        let mut nearest = Vec::new();
        while best.as_ref().and_then(Draft::single_plan).is_none() {
            let steps = effort.saturating_mul(2).max(FIRST_STEPS);
            let (at_root, budget) = if best.is_none() { (early, whole) } else { (later, later) };
            let mut round = || {
                match builder.finder.find(
                    &position,
                    &nearest,
                    steps.saturating_mul(ROOT_SHARE),
                    at_root,
                ) {
                    Ok((diagram, 0.0)) => return Ok(Some(diagram)),
                    Ok((diagram, _)) => nearest = vec![diagram],
                    Err(Stopped) => _ = budget.grant()?,
                }
                let mut done = HashSet::new();
                lines.iter().try_for_each(|line| {
                    builder.improve(line.position().key(), steps, &mut done, budget)
                })?;
                Ok(None)
            };
            let found: Result<_, Stopped> = round();
            let drafts = builder.draft(game).into_iter().chain(best);
            best = drafts.min_by_key(|draft| draft.entries.len());
            match found {
                Ok(None) => effort = steps,
                Ok(Some(diagram)) => {
                    // Each reply is listed even if it mirrors another, so that all entries can share the one diagram.
                    let entries = lines.iter().map(|line| (line.clone(), Entry::Plan(0))).collect();
                    best =
                        Some(Draft { game: game.clone(), aim, entries, diagrams: vec![diagram] });
                }
                Err(Stopped) => break,
            }
        }
        (best, effort)
    }
}

/// Tells `builder` the plans and the moves of an earlier strategy.
fn resume(builder: &mut Builder<'_>, draft: &Draft, budget: &Budget) -> Result<(), Stopped> {
    draft.entries.iter().try_for_each(|(line, entry)| match *entry {
        Entry::Move(_) => builder.moves(line.position().key(), budget).map(drop),
        Entry::Plan(at) => {
            builder.learn(&line.position(), draft.diagrams[at]);
            Ok(())
        }
    })
}

/// Returns `draft` with fewer rules in each plan. `until` gives a budget that ends when the given share of this work's time has passed.
fn simplified(finder: &mut Finder<'_>, draft: &Draft, until: impl Fn(f64) -> Budget) -> Draft {
    let mut simple = Draft { entries: Vec::new(), diagrams: Vec::new(), ..draft.clone() };
    if let Some(diagram) = draft.single_plan() {
        let diagram = finder.simplified(&draft.game.position(), diagram, &until(1.0));
        return Draft { diagrams: vec![diagram], ..draft.clone() };
    }
    for (done, (line, entry)) in draft.entries.iter().enumerate() {
        let budget = until((done + 1) as f64 / draft.entries.len() as f64);
        match *entry {
            Entry::Move(_) => simple.entries.push((line.clone(), *entry)),
            Entry::Plan(at) => simple.add_plan(
                line.clone(),
                finder.simplified(&line.position(), draft.diagrams[at], &budget),
            ),
        }
    }
    simple
}
