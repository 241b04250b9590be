//! Plans: one picture of the board that beats every defence. docs/plans.md explains them.
//!
//! `finding` looks for one plan, and `simplifying` shortens it. Where there is none, `building` joins moves and plans into a
//! strategy. Nothing is returned until `checking` has followed it through every defence.

mod arena;
mod booklet;
mod building;
mod built_in;
mod checking;
mod choices;
mod diagram;
mod draft;
mod error;
mod finding;
mod guide;
#[cfg(feature = "serde")]
mod json;
mod library;
#[cfg(feature = "records")]
mod repertoire;
mod simplifying;
mod single;
mod strategy;
#[cfg(all(test, feature = "serde"))]
mod tests;
mod turns;
mod words;

use std::time::Duration;

use arena::Arena;
use building::{Builder, FIRST_STEPS};
use draft::{Draft, Entry};
pub use error::PlanError;
use finding::Finder;
pub use guide::Guide;
use quatre_board::{Game, Outcome, Player, Size};
use quatre_engine::Solver;
use quatre_platform::Instant;
use quatre_solver::{Budget, Goal, Stopped};
#[cfg(feature = "records")]
pub use repertoire::Repertoire;
pub use single::Plan;
pub use strategy::Strategy;
use turns::Aim;

/// The first position gets this many times the steps of the others, since one plan there is the whole answer.
const ROOT_SHARE: u64 = 48;
/// The time that is kept for simplifying each entry. All of them together get at most a quarter of the whole time.
const SIMPLIFYING: Duration = Duration::from_millis(250);
/// A search gets the arena's usual room once for each minute of its time, but at most this often.
const MOST_ROOMS: u64 = 12;
/// The least time between two reports of a smaller strategy. Where checking one is slow, they are further apart.
const REPORTS: Duration = Duration::from_secs(60);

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
        self.plan_keeping(solver, game, budget, &mut |_| ())
    }

    /// Does what [`plan`](Self::plan) does, and passes the smallest strategy so far to `keep` every few minutes, so that a long
    /// search can be resumed after a kill.
    pub fn plan_keeping(
        &self,
        solver: &Solver,
        game: &Game,
        budget: &Budget,
        keep: &mut dyn FnMut(&Strategy),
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
            Outcome::Draw => Aim::new(player.unwrap_or(position.mover()), &position, false),
            Outcome::Win(winner) if player == Some(winner.opponent()) => {
                return Err(PlanError::Lost(winner.opponent()));
            }
            Outcome::Win(player) => Aim::new(player, &position, true),
        };
        // Each run adds to the effort, so a resumed one draws other random numbers than the last did.
        let (minutes, before) =
            (self.time.as_secs() / 60, self.earlier.as_ref().map_or(0, |earlier| earlier.effort));
        let finder = Finder {
            arena: Arena::new(&exact, aim).enlarged(minutes.clamp(1, MOST_ROOMS) as usize),
            rng: fastrand::Rng::with_seed(before),
        };
        let mut builder = Builder::new(finder, &exact, aim, &game);
        if let Some(Strategy { draft, .. }) = &self.earlier {
            (draft.game.position() == position && draft.aim == aim)
                .then_some(())
                .ok_or(PlanError::Unrelated)?;
            builder.resume(draft, &whole).map_err(|Stopped| PlanError::NotFound)?;
        }
        let is_covered = |draft: &&Draft| {
            draft.aim == aim
                && turns::first_turns(&game, aim)
                    .iter()
                    .any(|line| draft.entry(&line.position()).is_some())
        };
        if let Some(draft) =
            (position.size() == Size::STANDARD).then(built_in::draft).flatten().filter(is_covered)
        {
            builder.resume(draft, &budget.unlimited()).map_err(|Stopped| PlanError::NotFound)?;
        }
        let (mut due, mut reported) = (REPORTS, usize::MAX);
        let mut report = |builder: &mut Builder<'_>, entries: usize| {
            let now = began.elapsed();
            if now > due
                && entries < reported
                && let Some(draft) = builder.draft()
            {
                Strategy::checked(
                    draft,
                    before.saturating_add(builder.effort(entries)),
                    &budget.unlimited(),
                )
                .iter()
                .for_each(&mut *keep);
                (due, reported) = (now + REPORTS.max(40 * (began.elapsed() - now)), entries);
            }
        };
        let draft = self
            .search(&mut builder, (&game, aim), &until, &mut report)
            .ok_or(PlanError::NotFound)?;
        let (effort, spent) = (
            before.saturating_add(builder.effort(draft.entries.len())),
            began.elapsed().div_duration_f64(self.time).min(0.95),
        );
        let draft =
            simplified(&mut builder.finder, &draft, |share| until(spent + (0.95 - spent) * share));
        Strategy::checked(draft, effort, &budget.unlimited())
    }

    /// Looks for one single plan and for a small strategy by turns, and returns the smallest draft. `until` gives a budget that
    /// ends when that share of the time has passed, and `report` is told the number of entries after each pass.
    fn search(
        &self,
        builder: &mut Builder<'_>,
        (game, aim): (&Game, Aim),
        until: &dyn Fn(f64) -> Budget,
        report: &mut dyn FnMut(&mut Builder<'_>, usize),
    ) -> Option<Draft> {
        let mut nearest: Vec<_> =
            self.earlier.iter().filter_map(|earlier| earlier.draft.single_plan()).collect();
        let mut tried = 0;
        loop {
            let entries = builder.entries();
            if entries == Some(1) && aim.is_to_move(&game.position()) {
                return builder.draft();
            }
            entries.inspect(|&entries| report(builder, entries));
            let kept =
                |entries| SIMPLIFYING.mul_f64(entries as f64).div_duration_f64(self.time).min(0.2);
            let [at_root, budget] =
                entries.map_or([0.4, 1.0], |entries| [0.95 - kept(entries); 2]).map(until);
            let effort = entries.map_or(0, |entries| builder.effort(entries)).max(FIRST_STEPS);
            if effort >= 2 * tried {
                let steps = (effort * ROOT_SHARE).try_into().unwrap_or(u32::MAX);
                match builder.finder.find(&game.position(), &nearest, steps, &at_root) {
                    Ok((diagram, 0.0)) => return Some(Draft::single(game, aim, diagram)),
                    found => {
                        (nearest, tried) = (found.iter().map(|found| found.0).collect(), effort)
                    }
                }
            }
            if builder.improve(entries, &budget).is_err() {
                return builder.draft();
            }
        }
    }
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
