//! Builds a whole strategy as quickly as it can, and then shrinks it for as long as there is time.
//!
//! Shrinking goes in passes. Each pass imagines at random which searches for a plan would succeed, works out the smallest strategy
//! that would then exist, and runs the searches which that strategy needs. So effort goes where a plan would save entries.

use std::collections::HashSet;

use quatre_board::{Game, Position};
use quatre_platform::Draws;
use quatre_solver::{Budget, ExactSolver, Score, Stopped};

use super::choices::{Choices, Id, Turn};
use super::diagram::Diagram;
use super::draft::{Draft, Entry};
use super::finding::Finder;
use super::turns::{Aim, first_turns, turns};

/// The steps of the first search for a position's plan. Each later search has as many as all before it.
pub const FIRST_STEPS: u64 = 400;
/// A position that is only being compared with others gets this many times fewer steps.
const GLANCE: u64 = 4;
/// The share of the effort that a turn deserves for each entry that its plan would save, if no plan has come near to holding.
const SHARE: f64 = 0.002;
/// The number of plans of similar positions that are tried on a new one.
const SEEDS: usize = 24;

pub struct Builder<'a> {
    pub finder: Finder<'a>,
    solver: &'a ExactSolver,
    aim: Aim,
    game: &'a Game,
    choices: Choices,
    /// The first turns of the strategy.
    roots: Vec<Id>,
    /// Every plan that holds, with its position, in both mirror images.
    library: Vec<(Position, Diagram)>,
    /// The steps that all searches for plans have had.
    steps: u64,
}

impl<'a> Builder<'a> {
    pub fn new(
        finder: Finder<'a>,
        solver: &'a ExactSolver,
        aim: Aim,
        game: &'a Game,
    ) -> Builder<'a> {
        let mut choices = Choices::default();
        let roots =
            first_turns(game, aim).iter().map(|line| choices.id(&line.position())).collect();
        Builder { finder, solver, aim, game, choices, roots, library: Vec::new(), steps: 0 }
    }

    /// Takes over the plans and the moves of an earlier strategy, whose search had `effort` steps for each entry.
    pub fn resume(&mut self, draft: &Draft, effort: u64, budget: &Budget) -> Result<(), Stopped> {
        for (line, entry) in &draft.entries {
            let id = self.choices.id(&line.position());
            match *entry {
                Entry::Move(_) => self.expand(id, budget)?,
                Entry::Plan(at) => self.learn(&line.position(), draft.diagrams[at]),
            }
            self.steps += effort;
        }
        Ok(())
    }

    /// Notes that `diagram` holds in `position`, in which the player is to move.
    fn learn(&mut self, position: &Position, diagram: Diagram) {
        let (id, images) = (
            self.choices.id(position),
            [(*position, diagram), (position.mirror(), diagram.mirror(position.size()))],
        );
        let turn = &mut self.choices.turns[id];
        turn.nearest = Some((
            images[usize::from(turn.position.board().key() != position.board().key())].1,
            0.0,
        ));
        self.library.extend(images);
    }

    /// Returns the number of entries of the smallest whole strategy that is known, if there is one.
    pub fn entries(&mut self) -> Option<usize> {
        self.choices.choose(&self.roots)
    }

    /// Returns the steps that the search has had for each of so many `entries`.
    pub fn effort(&self, entries: usize) -> u64 {
        self.steps / entries.max(1) as u64
    }

    /// Makes the strategy whole, or shrinks it by one pass if it has so many `entries`.
    pub fn improve(&mut self, entries: Option<usize>, budget: &Budget) -> Result<(), Stopped> {
        match entries {
            Some(entries) => budget.grant().and_then(|_| self.shrink(entries, budget)),
            None => self.roots.clone().into_iter().try_for_each(|id| self.complete(id, budget)),
        }
    }

    /// Gives a turn a whole strategy. Each move is chosen by a glance at how near its replies come to having plans.
    fn complete(&mut self, id: Id, budget: &Budget) -> Result<(), Stopped> {
        if self.choices.turns[id].is_whole() || self.attempt(id, FIRST_STEPS, budget)? {
            return Ok(());
        }
        self.expand(id, budget)?;
        let (moves, mut best) = (self.choices.turns[id].moves.clone(), (f64::INFINITY, 0));
        for (at, (_, next)) in moves.iter().enumerate().filter(|_| moves.len() > 1) {
            let mut guess = 0.0;
            for &child in next {
                if guess < best.0 {
                    let has_plan = self.attempt(child, FIRST_STEPS / GLANCE, budget)?;
                    guess += if has_plan {
                        1.0
                    } else {
                        4.0 + 60.0 * distance(&self.choices.turns[child])
                    };
                }
            }
            best = if guess < best.0 { (guess, at) } else { best };
        }
        let next = &moves.get(best.1).ok_or_else(|| budget.end())?.1;
        next.iter().try_for_each(|&child| self.complete(child, budget))?;
        self.choices.turns[id].chosen = Some(best.1);
        Ok(())
    }

    /// Runs one pass on a strategy of so many `entries`.
    fn shrink(&mut self, entries: usize, budget: &Budget) -> Result<(), Stopped> {
        let (effort, count) = (self.effort(entries) as f64, self.choices.turns.len());
        // For each turn: its likely entries, its entries if this pass is lucky, and the move that it then plays if it has no plan.
        let (mut likely, mut lucky, mut moves) =
            (vec![1.0; count], vec![1.0; count], vec![None; count]);
        let (order, rng) = (self.choices.backwards(), &mut self.finder.rng);
        let turns = &self.choices.turns;
        for ply in order
            .chunk_by(|&one, &other| turns[one].position.plies() == turns[other].position.plies())
        {
            let (known, fresh): (Vec<Id>, Vec<Id>) = ply
                .iter()
                .partition(|&&id| turns[id].plan().is_some() || !turns[id].moves.is_empty());
            for &id in &known {
                let cheapest =
                    |costs| self.choices.cheapest(id, costs).filter(|_| turns[id].plan().is_none());
                let (Some((_, usual)), Some((at, least))) = (cheapest(&likely), cheapest(&lucky))
                else {
                    continue;
                };
                let is_lucky = rng.f64() < luck(&turns[id], usual - 1.0, effort);
                (likely[id], lucky[id], moves[id]) =
                    if is_lucky { (usual, 1.0, None) } else { (usual, least, Some(at)) };
            }
            // A turn that nobody has looked at is taken to be like another one with as many stones.
            let mean = known.iter().map(|&id| likely[id]).sum::<f64>() / known.len().max(1) as f64;
            for id in fresh {
                (likely[id], lucky[id]) =
                    (mean.max(1.0), rng.pick(&known).map_or(1.0, |&other| likely[other]));
            }
        }
        let (mut waiting, mut seen) = (self.roots.clone(), HashSet::new());
        // A pass that happens to run no search still raises the effort, so that the next one is luckier.
        self.steps += entries as u64;
        budget.record(count as u64);
        while let Some(id) = waiting.pop() {
            let turn = &self.choices.turns[id];
            match moves[id] {
                _ if !seen.insert(id) => (),
                Some(at) => waiting.extend(&turn.moves[at].1),
                None => {
                    if !self.attempt(id, (2 * turn.steps).max(FIRST_STEPS), budget)? {
                        self.expand(id, budget)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// Looks for a plan until the turn has had so many `steps` in all. Tells whether it has a plan.
    fn attempt(&mut self, id: Id, steps: u64, budget: &Budget) -> Result<bool, Stopped> {
        let turn = &self.choices.turns[id];
        let (position, more) = (turn.position, steps.saturating_sub(turn.steps));
        if turn.plan().is_none() && more > 0 {
            let seeds: Vec<Diagram> =
                self.seeds(&position).chain(turn.nearest.map(|nearest| nearest.0)).collect();
            let found =
                self.finder.find(&position, &seeds, more.try_into().unwrap_or(u32::MAX), budget)?;
            let turn = &mut self.choices.turns[id];
            (turn.steps, turn.nearest, self.steps) = (steps, Some(found), self.steps + more);
            if found.1 == 0.0 {
                self.learn(&position, found.0);
            }
        }
        Ok(self.choices.turns[id].plan().is_some())
    }

    /// Lists the plans of the positions that are most like `position`, stretched to it: each first takes the stones that the player
    /// has there and lacks here.
    fn seeds(&self, position: &Position) -> impl Iterator<Item = Diagram> {
        let board = position.board();
        let differences = |(other, _): &(Position, Diagram)| {
            ((board.mover ^ other.board().mover) | (board.follower ^ other.board().follower))
                .count_ones()
        };
        let mut similar: Vec<(u32, usize)> =
            self.library.iter().map(differences).zip(0..).collect();
        if similar.len() > SEEDS {
            similar.select_nth_unstable(SEEDS);
        }
        similar.into_iter().take(SEEDS).map(move |(_, at)| {
            let (other, diagram) = self.library[at];
            diagram.with(other.board().mover & board.empty(), 0)
        })
    }

    /// Finds the moves of a turn that keep the aim, each with the turns that the player must then be ready for.
    fn expand(&mut self, id: Id, budget: &Budget) -> Result<(), Stopped> {
        let (&Turn { position, ref moves, .. }, least) =
            (&self.choices.turns[id], Score::new(self.aim.must_win.into()));
        if moves.is_empty() {
            let (mut moves, mut seen) = (Vec::new(), HashSet::new());
            for (column, child) in position.children().filter(|(_, child)| seen.insert(child.key()))
            {
                if self.solver.move_reaches(&child, least, budget)? {
                    let mut next: Vec<Id> =
                        turns(&child).map(|(_, next)| self.choices.id(&next)).collect();
                    next.sort_unstable();
                    next.dedup();
                    moves.push((column, next));
                }
            }
            self.choices.turns[id].moves = moves;
        }
        Ok(())
    }

    /// Writes down the smallest whole strategy that is known, if there is one.
    pub fn draft(&mut self) -> Option<Draft> {
        self.entries()?;
        let mut draft = Draft {
            game: self.game.clone(),
            aim: self.aim,
            entries: Vec::new(),
            diagrams: Vec::new(),
        };
        let (mut waiting, mut seen) = (first_turns(self.game, self.aim), HashSet::new());
        waiting.reverse();
        while let Some(line) = waiting.pop() {
            let (position, size) = (line.position(), line.size());
            let turn = self.choices.get(&position)?;
            let is_mirrored = turn.position.board().key() != position.board().key();
            if !seen.insert(position.key()) {
                continue;
            } else if let Some(diagram) = turn.plan() {
                draft.add_plan(line, if is_mirrored { diagram.mirror(size) } else { diagram });
                continue;
            }
            let column = turn.moves[turn.chosen?].0;
            let column = if is_mirrored { size.mirror(column) } else { column };
            let mut after = line.clone();
            after.play(column).ok()?;
            waiting.extend(first_turns(&after, self.aim).into_iter().rev());
            draft.entries.push((line, Entry::Move(column)));
        }
        Some(draft)
    }
}

/// Tells how far a turn's best plan is from holding, from 0 to 1.
fn distance(turn: &Turn) -> f64 {
    turn.nearest.map_or(1.0, |nearest| nearest.1.min(1.0).powf(0.4))
}

/// Returns the chance that a pass searches for the plan of `turn`, which would `save` so many entries. It grows with the `effort`,
/// which is the steps so far for each entry, and falls with the steps that this turn has already had in vain.
fn luck(turn: &Turn, save: f64, effort: f64) -> f64 {
    let deserved = effort * save * SHARE / distance(turn).powf(1.5).max(0.01);
    (deserved / turn.steps.max(1) as f64).powi(2).min(0.5)
}
