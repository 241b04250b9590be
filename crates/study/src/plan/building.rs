//! Builds a strategy in rounds. Each round looks twice as long for plans, and chooses each move by the entries that it leads to.

use std::collections::{HashMap, HashSet};

use quatre_board::{Column, Game, Position};
use quatre_solver::{Budget, ExactSolver, Score, Stopped};

use super::diagram::Diagram;
use super::draft::{Draft, Entry};
use super::finding::{Attempt, Finder};
use super::turns::{Aim, first_turns, turns};

/// A position that is only being compared with others gets this many times fewer steps.
const GLANCE: u32 = 4;
/// The number of plans of similar positions that are tried on a new one.
const SEEDS: usize = 24;

/// What is known of a position in which the player is to move. It is for the mirror image that the position's key describes.
#[derive(Default)]
struct Knowledge {
    /// The plan that came nearest to holding.
    nearest: Option<Attempt>,
    /// The most steps that one search for a plan has had.
    steps: u32,
    /// The moves that keep the aim, each with the keys of the positions after its replies.
    moves: Vec<(Column, Vec<u128>)>,
}

pub struct Builder<'a> {
    pub finder: Finder<'a>,
    solver: &'a ExactSolver,
    aim: Aim,
    known: HashMap<u128, Knowledge>,
    /// Every plan that holds, with its position, in both mirror images.
    library: Vec<(Position, Diagram)>,
}

/// For each position that was asked about, the number of entries of its smallest whole strategy, counted as a tree.
type Sizes = HashMap<u128, Option<u64>>;

impl<'a> Builder<'a> {
    pub fn new(finder: Finder<'a>, solver: &'a ExactSolver, aim: Aim) -> Builder<'a> {
        Builder { finder, solver, aim, known: HashMap::new(), library: Vec::new() }
    }

    fn position(&self, key: u128) -> Position {
        Position::from_key(self.solver.size(), key)
    }

    /// Notes that `diagram` holds in `position`, in which the player is to move.
    pub fn learn(&mut self, position: &Position, diagram: Diagram) {
        let images = [(*position, diagram), (position.mirror(), diagram.mirror(position.size()))];
        let own = images[usize::from(self.position(position.key()) != *position)].1;
        self.known.entry(position.key()).or_default().nearest = Some((own, 0.0));
        self.library.extend(images);
    }

    fn plan(&self, key: u128) -> Option<Diagram> {
        self.known.get(&key)?.nearest.filter(|nearest| nearest.1 == 0.0).map(|nearest| nearest.0)
    }

    /// Makes sure that the position has a whole strategy, and tries to shrink it with `steps` steps for each plan. `done` has the
    /// positions that this round has already improved.
    pub fn improve(
        &mut self,
        key: u128,
        steps: u32,
        done: &mut HashSet<u128>,
        budget: &Budget,
    ) -> Result<(), Stopped> {
        if !done.insert(key) || self.attempt(key, steps, budget)? {
            return Ok(());
        }
        let moves = self.moves(key, budget)?.to_vec();
        let mut best = (f64::INFINITY, &[][..]);
        for (_, children) in &moves {
            let mut guess = 0.0;
            for &child in children {
                if guess < best.0 && moves.len() > 1 {
                    self.attempt(child, steps / GLANCE, budget)?;
                    guess += self.guess(child);
                }
            }
            best = if guess < best.0 { (guess, children) } else { best };
        }
        best.1.iter().try_for_each(|&child| self.improve(child, steps, done, budget))
    }

    /// Guesses how many entries a position's strategy will have. The further its best plan is from holding, the more it needs.
    fn guess(&self, key: u128) -> f64 {
        let weight =
            self.known.get(&key).and_then(|known| known.nearest).map_or(1.0, |nearest| nearest.1);
        let whole = self.size(key, &mut Sizes::new()).map(|size| size as f64);
        whole.unwrap_or(4.0 + 60.0 * weight.min(1.0).powf(0.4))
    }

    /// Looks for a plan, unless an earlier search had as many `steps`. Tells whether the position has a plan.
    fn attempt(&mut self, key: u128, steps: u32, budget: &Budget) -> Result<bool, Stopped> {
        let (position, known) = (self.position(key), self.known.entry(key).or_default());
        let (nearest, spent) = (known.nearest, known.steps);
        if self.plan(key).is_none() && spent < steps {
            let distance = |other: &Position| {
                let [one, other] = [&position, other].map(Position::board);
                ((one.mover ^ other.mover) | (one.follower ^ other.follower)).count_ones()
            };
            let mut similar: Vec<_> = self.library.iter().collect();
            similar.sort_by_cached_key(|(other, _)| distance(other));
            let seeds = similar
                .iter()
                .take(SEEDS)
                .map(|seed| seed.1)
                .chain(nearest.map(|nearest| nearest.0));
            let found = self.finder.find(&position, &seeds.collect::<Vec<_>>(), steps, budget)?;
            let known = self.known.entry(key).or_default();
            (known.steps, known.nearest) = (steps, Some(found));
            if found.1 == 0.0 {
                self.learn(&position, found.0);
            }
        }
        Ok(self.plan(key).is_some())
    }

    /// Returns the moves that keep the aim, each with the positions that the player must then be ready for.
    pub fn moves(&mut self, key: u128, budget: &Budget) -> Result<&[(Column, Vec<u128>)], Stopped> {
        let (position, least) = (self.position(key), Score::new(self.aim.must_win.into()));
        let known = self.known.entry(key).or_default();
        if known.moves.is_empty() {
            let (mut moves, mut seen) = (Vec::new(), HashSet::new());
            for (column, child) in position.children().filter(|(_, child)| seen.insert(child.key()))
            {
                if self.solver.move_reaches(&child, least, budget)? {
                    let mut keys: Vec<u128> = turns(&child).map(|(_, next)| next.key()).collect();
                    keys.sort_unstable();
                    keys.dedup();
                    moves.push((column, keys));
                }
            }
            known.moves = moves;
        }
        Ok(&known.moves)
    }

    /// Returns the entries of the smallest whole strategy that is known for a position, counted as a tree.
    fn size(&self, key: u128, sizes: &mut Sizes) -> Option<u64> {
        if self.plan(key).is_some() {
            return Some(1);
        } else if !sizes.contains_key(&key) {
            let size = self.best_move(key, sizes).map(|(size, _)| size);
            sizes.insert(key, size);
        }
        sizes[&key]
    }

    fn best_move(&self, key: u128, sizes: &mut Sizes) -> Option<(u64, Column)> {
        let size = |(column, children): &(Column, Vec<u128>)| {
            Some((
                1 + children.iter().map(|&child| self.size(child, sizes)).sum::<Option<u64>>()?,
                *column,
            ))
        };
        self.known.get(&key)?.moves.iter().filter_map(size).min_by_key(|&(size, _)| size)
    }

    /// Writes down the smallest whole strategy that is known from the end of `game`, if there is one.
    pub fn draft(&self, game: &Game) -> Option<Draft> {
        let mut draft =
            Draft { game: game.clone(), aim: self.aim, entries: Vec::new(), diagrams: Vec::new() };
        let (mut sizes, mut seen) = (Sizes::new(), HashSet::new());
        let mut waiting: Vec<Game> = first_turns(game, self.aim);
        waiting.reverse();
        while let Some(line) = waiting.pop() {
            let (position, size) = (line.position(), line.size());
            let is_mirrored = self.position(position.key()) != position;
            if !seen.insert(position.key()) {
                continue;
            } else if let Some(diagram) = self.plan(position.key()) {
                draft.add_plan(line, if is_mirrored { diagram.mirror(size) } else { diagram });
                continue;
            }
            let index = self.best_move(position.key(), &mut sizes)?.1.index();
            let column = Column::from_index(if is_mirrored {
                size.width() - 1 - index
            } else {
                index
            } as u8);
            let mut after = line.clone();
            after.play(column).ok()?;
            waiting.extend(first_turns(&after, self.aim).into_iter().rev());
            draft.entries.push((line, Entry::Move(column)));
        }
        Some(draft)
    }
}
