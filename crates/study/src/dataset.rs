//! Labelled positions from seeded games, for training and testing.

use std::borrow::Borrow;
use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};
use std::convert::Infallible;
use std::ops::RangeInclusive;

use quatre_board::{Game, Position, Size};
use quatre_engine::book::Shard;
use quatre_engine::{Label, Request, Solver};
use quatre_platform::{Draws, Pool};
use quatre_solver::{Budget, Goal, Score};

use super::games::{dice, next_move, scramble};
use super::split::{Sides, is_for_testing};

/// The most games that are played before checking again which plies still need positions.
const ROUND: usize = 512;
/// Positions with a given number of stones are no longer sought once this many games in a row bring too few new ones.
const PATIENCE: usize = 2048;
/// The most empty cells in a default data set on boards other than 7x6. Without a book, more take seconds per position to solve.
const QUICK_CELLS: usize = 30;
/// The most times that a game which ends too soon is taken back a few moves and played on, since few games fill the board. It is
/// taken back only within the last `RETRIED_CELLS` cells, where good moves are cheap to find.
const RETRIES: usize = 24;
const RETRIED_CELLS: usize = 22;
/// The most half-played games that are kept, so that later games can start from them and reach late positions sooner.
const STEMS: usize = 1 << 15;
/// A split data set leaves out positions with fewer stones than this, since both training and test games pass through them.
const SHARED_PLIES: usize = 4;

/// The settings that say which positions a data set is to hold.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Recipe {
    /// The size of the board.
    pub size: Size,
    /// The number of positions, in all shards together.
    pub count: usize,
    /// The numbers of stones that the positions may have. Each number gets an equal share, if it has enough positions.
    pub plies: RangeInclusive<usize>,
    /// The share of random moves in the games, from 0 to 1. The other moves keep the result.
    pub slips: f64,
    /// Whether to take only positions in which some move worsens the result.
    pub only_choices: bool,
    /// Whether to take positions with a win in one move.
    pub wins_in_one: bool,
    /// The share of the positions that are marked for testing, if the set is split. No training position of any split set is one
    /// move from a test position, and within one set no game has rows on both sides.
    pub test: Option<f64>,
    /// Whether the labels need exact scores, or only the result (win, draw or loss).
    pub goal: Goal,
    /// The random seed of the games from which the positions are taken.
    pub seed: u64,
    /// The part of the data set to make, when several runs share the work. No position is in two parts.
    pub shard: Shard,
}

impl Recipe {
    /// Creates a recipe for `count` positions from games in which a quarter of the moves are random. On 7x6 the positions have
    /// any number of stones. On other boards they have few enough empty cells to be solved quickly.
    pub fn new(size: Size, count: usize) -> Recipe {
        let least =
            if size == Size::STANDARD { 0 } else { size.cells().saturating_sub(QUICK_CELLS) };
        Recipe {
            size,
            count,
            plies: least..=size.cells() - 2,
            slips: 0.25,
            only_choices: false,
            wins_in_one: true,
            test: None,
            goal: Goal::Exact,
            seed: 0,
            shard: Shard::WHOLE,
        }
    }

    /// Labels the last positions of your own unfinished `games`, each of which comes with whether it is for testing. Of the
    /// recipe, only `goal`, `only_choices` and `wins_in_one` apply.
    pub fn samples_of<'a>(
        self,
        games: &'a [(Game, bool)],
        solver: &'a Solver,
        budget: &'a Budget,
    ) -> impl Iterator<Item = Sample> + 'a {
        let label = move |games: &[(Game, bool)]| {
            let positions: Vec<Position> = games.iter().map(|(game, _)| game.position()).collect();
            let labels =
                games.iter().cloned().zip(solver.label_all(&positions, self.request(), budget));
            labels
                .filter(|((game, _), label)| self.allows(&game.position()) && self.takes(label))
                .map(|((game, is_test), label)| Sample { game, label, is_test })
                .collect::<Vec<_>>()
        };
        games.chunks(ROUND).take_while(|_| budget.renewed().grant().is_ok()).flat_map(label)
    }

    fn request(&self) -> Request {
        Request::new(self.goal).columns(true).best_moves(true)
    }

    fn allows(&self, position: &Position) -> bool {
        self.wins_in_one || Score::at_sight(position).is_none()
    }

    fn takes(&self, label: &Label) -> bool {
        label.is_complete && (has_choice(label) || !self.only_choices)
    }
}

/// Tells whether some move worsens the result of the position that has this `label`.
pub fn has_choice(label: &Label) -> bool {
    label.columns.iter().flatten().any(|bounds| bounds.sign() != label.bounds.sign())
}

/// One position of a data set.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sample {
    /// The game whose last position is the sample.
    pub game: Game,
    /// The position's score, the score of each column, and the best moves.
    pub label: Label,
    /// Whether the sample is for testing, rather than for training.
    pub is_test: bool,
}

/// An iterator of the labelled positions that a [`Recipe`] asks for. No two are equal or mirror images. They are the same on any
/// number of threads, unless the budget's limits leave some out. The iterator ends early if too few positions exist.
///
/// ```
/// use quatre::study::{DataSet, Recipe};
/// use quatre::{Budget, Size, Solver};
///
/// let (solver, budget, mut recipe) = (Solver::new(), Budget::new(), Recipe::new(Size::STANDARD, 20));
/// recipe.plies = 7..=8;
/// let plies = DataSet::new(&solver, recipe, &budget).map(|sample| sample.game.moves().len());
/// assert_eq!(plies.sum::<usize>(), 10 * 7 + 10 * 8);
/// ```
#[derive(Debug)]
pub struct DataSet<S, B> {
    solver: S,
    budget: B,
    sampler: Sampler,
}

/// The state of a [`DataSet`]. It is not generic, so that its code is compiled only once.
#[derive(Debug)]
struct Sampler {
    recipe: Recipe,
    /// The positions that are still wanted for training, and for testing.
    quotas: [Quota; 2],
    games: u64,
    /// The new positions with a given number of stones that [`PATIENCE`] games must bring, or no more such positions are sought.
    least_gain: usize,
    seen: HashSet<u128>,
    sides: Sides,
    /// The stored middle games from which later games can start, for training and for testing.
    stems: [Vec<Game>; 2],
    ready: VecDeque<Sample>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Ply {
    count: usize,
    is_open: bool,
    /// The games played since it was last checked that this ply still gets new positions. `gain` counts those that they brought.
    games: usize,
    gain: usize,
}

/// The number of training or test positions that are still wanted, and how many each ply has given so far.
#[derive(Debug)]
struct Quota {
    left: usize,
    plies: Vec<Ply>,
}

impl Quota {
    /// Returns how many more positions each ply should give, so that all plies end up with counts as equal as possible.
    fn wants(&self) -> Vec<usize> {
        let lacking = |level: usize| {
            self.plies
                .iter()
                .map(move |ply| if ply.is_open { level.saturating_sub(ply.count) } else { 0 })
        };
        let (mut low, mut high) =
            (0, self.left + self.plies.iter().map(|ply| ply.count).sum::<usize>());
        while low < high {
            let level = (low + high).div_ceil(2);
            if lacking(level).fold(0, usize::saturating_add) <= self.left {
                low = level
            } else {
                high = level - 1
            }
        }
        // What does not divide evenly goes to whichever plies come first.
        lacking(if self.left == 0 || lacking(low).any(|count| count > 0) { low } else { low + 1 })
            .collect()
    }
}

impl<S: Borrow<Solver> + Sync, B: Borrow<Budget> + Sync> DataSet<S, B> {
    /// Creates the data set of `recipe`. It uses the threads of `budget`, whose time and node limits apply to each position.
    pub fn new(solver: S, recipe: Recipe, budget: B) -> Self {
        DataSet { solver, budget, sampler: Sampler::new(recipe) }
    }
}

impl Sampler {
    fn new(mut recipe: Recipe) -> Sampler {
        if recipe.test.is_some() {
            let (first, last) = recipe.plies.into_inner();
            recipe.plies = first.max(SHARED_PLIES.min(last))..=last;
        }
        let ply = |ply| Ply { is_open: recipe.plies.contains(&ply), ..Ply::default() };
        let all = recipe.shard.share(recipe.count);
        let tests = (recipe.test.unwrap_or(0.0).clamp(0.0, 1.0) * all as f64).round() as usize;
        Sampler {
            quotas: [all - tests, tests]
                .map(|left| Quota { left, plies: (0..recipe.size.cells()).map(ply).collect() }),
            recipe,
            games: 0,
            least_gain: PATIENCE / 50,
            seen: HashSet::new(),
            sides: Sides::default(),
            stems: Default::default(),
            ready: VecDeque::new(),
        }
    }

    /// Plays a round of games and queues their new positions. Returns whether another round may bring more.
    fn round(&mut self, solver: &Solver, budget: &Budget) -> bool {
        let mut wants = self.quotas.each_ref().map(Quota::wants);
        let Some(most) = wants.iter().flatten().copied().max().filter(|&most| most > 0) else {
            // Reopen the plies that were closed for giving too few positions. This time they close only when they give none.
            for (at, ply) in
                self.quotas.iter_mut().flat_map(|quota| quota.plies.iter_mut().enumerate())
            {
                ply.is_open = self.recipe.plies.contains(&at);
            }
            return std::mem::replace(&mut self.least_gain, 1) > 1;
        };
        // In a split set, every other game is for testing.
        let (games, sides) = (most.clamp(8, ROUND), 1 + u64::from(self.recipe.test.is_some()));
        let (end, mut found) = (self.games + sides * games as u64, Vec::new());
        let play = |(): &mut (), index: u64| {
            self.play(solver, budget, index, index % sides == 1, &wants[(index % sides) as usize])
        };
        let collect = |samples: Option<Vec<Sample>>| {
            found.extend(samples.into_iter().flatten());
            Ok::<_, Infallible>(())
        };
        let Ok(()) = Pool::new(budget.helpers() + 1).run(self.games..end, || (), play, collect);
        self.games = end;
        for (quota, wants) in self.quotas.iter_mut().zip(&wants) {
            let wanting = quota.plies.iter_mut().zip(wants).filter(|(_, wanted)| **wanted > 0);
            wanting.for_each(|(ply, _)| ply.games += games);
        }
        if self.recipe.test.is_some() {
            // Take late positions first. An opening that both sides play is then left out, instead of barring many games.
            found.sort_by_key(|sample| Reverse(sample.game.moves().len()));
        }
        let first_ply = *self.recipe.plies.start();
        for sample in found {
            let key = sample.game.position().key();
            let (at, kind) = (sample.game.moves().len(), usize::from(sample.is_test));
            let (Quota { left, plies }, wanted) = (&mut self.quotas[kind], &mut wants[kind][at]);
            let is_wanted = *left > 0 && *wanted > 0 && !self.seen.contains(&key);
            if is_wanted && (sides == 1 || self.sides.take(&sample.game, sample.is_test, first_ply))
            {
                self.seen.insert(key);
                (*left, *wanted) = (*left - 1, *wanted - 1);
                (plies[at].count, plies[at].gain) = (plies[at].count + 1, plies[at].gain + 1);
                if at + RETRIED_CELLS == self.recipe.size.cells() && self.stems[kind].len() < STEMS
                {
                    self.stems[kind].push(sample.game.clone());
                }
                self.ready.push_back(sample);
            }
        }
        let plies = self.quotas.iter_mut().flat_map(|quota| &mut quota.plies);
        for ply in plies.filter(|ply| ply.games >= PATIENCE) {
            *ply = Ply { is_open: ply.gain >= self.least_gain, games: 0, gain: 0, ..*ply };
        }
        budget.renewed().grant().is_ok()
    }

    /// Plays game number `index`, and labels its new positions at the plies for which `wants` is above 0.
    fn play(
        &self,
        solver: &Solver,
        budget: &Budget,
        index: u64,
        is_test: bool,
        wants: &[usize],
    ) -> Vec<Sample> {
        let Some(last) = wants.iter().rposition(|&count| count > 0) else { return Vec::new() };
        let stems = &self.stems[usize::from(is_test)];
        let recipe = &self.recipe;
        let budget = || budget.renewed().with_threads(1);
        let mut rng = dice(recipe.seed, index);
        let (mut game, mut samples) = (Game::new(Position::new(recipe.size)), Vec::new());
        let (mut reached, mut retries, earliest) =
            (0, 0..RETRIES, recipe.size.cells().saturating_sub(RETRIED_CELLS));
        while budget().grant().is_ok() {
            let (position, key, ply) = (game.position(), game.position().key(), game.moves().len());
            if self.sides.bars_game(key, is_test) {
                break;
            }
            let is_wanted = ply >= reached
                && wants[ply] > 0
                && !self.sides.bars_row(key, is_test)
                && (recipe.test.is_none() || is_for_testing(&position) == Some(is_test));
            reached = reached.max(ply + 1);

            let is_new =
                is_wanted && recipe.shard.has(scramble(key) >> 32) && !self.seen.contains(&key);
            if is_new && recipe.allows(&position) {
                let label = solver.label(&position, recipe.request(), &budget());
                if recipe.takes(&label) {
                    samples.push(Sample { game: game.clone(), label, is_test });
                }
            }
            if reached > last {
                break;
            }
            // The middle of a game is the costly part, so it is not played again only for the sake of the end.
            if ply < earliest
                && !stems.is_empty()
                && wants[reached..].iter().take(earliest - ply).all(|&count| count == 0)
            {
                game = stems[rng.u32(..stems.len() as u32) as usize].clone();
                continue;
            }
            let column = next_move(solver, &position, recipe.slips, &mut rng, &budget());
            if column.is_none_or(|column| game.play(column).is_err()) {
                if ply <= earliest || retries.next().is_none() {
                    break;
                }
                (0..rng.index(1..ply - earliest + 1)).for_each(|_| _ = game.undo());
            }
        }
        samples
    }
}

impl<S: Borrow<Solver> + Sync, B: Borrow<Budget> + Sync> Iterator for DataSet<S, B> {
    type Item = Sample;

    fn next(&mut self) -> Option<Sample> {
        let sampler = &mut self.sampler;
        while sampler.ready.is_empty()
            && sampler.quotas.iter().any(|quota| quota.left > 0)
            && sampler.round(self.solver.borrow(), self.budget.borrow())
        {}
        sampler.ready.pop_front()
    }
}
