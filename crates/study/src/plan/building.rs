//! Builds a whole strategy as quickly as it can, and then shrinks it for as long as there is time.
//!
//! Shrinking goes in passes, which have two halves. The first looks for plans where the current strategy has a move to remember.
//! The second imagines at random which searches for a plan would succeed, works out the smallest strategy that would then exist,
//! and runs the searches which that strategy needs. So other moves are tried too, and effort goes where a plan would save entries.

use std::collections::HashSet;

use quatre_board::Game;
use quatre_solver::{Budget, ExactSolver, Score, Stopped};

use super::choices::{Choices, Id, Turn};
use super::draft::{Draft, Entry};
use super::finding::{Attempt, Finder};
use super::library::Library;
use super::turns::{Aim, first_turns, turns};

/// The steps of the first search for the plan of a position that the strategy needs.
pub const FIRST_STEPS: u64 = 400;
/// The steps of the first search in a position that is only being compared with others.
const GLANCE: u64 = 120;
/// Each further search multiplies the steps that a position has had by this.
const GROWTH: u64 = 3;
/// The share of the effort that a turn deserves for each entry that its plan would save, if no plan has come near to holding.
const SHARE: f64 = 0.0003;
/// A plan that would save more entries than this deserves no more effort, since such plans are rare.
const MOST_SAVED: f64 = 30.0;
/// A turn of an imagined strategy gets this share of the effort that one of the current strategy gets. A brief look at many other
/// moves saves more entries than a long look at few.
const EXPLORED: f64 = 0.125;
/// An imagined strategy takes all turns whose moves are still unknown to be easier than they look, by up to this factor. Otherwise
/// a move whose replies look hard at first would never be tried.
const MOST_HOPE: f64 = 55.0;

/// What a turn does in an imagined strategy.
#[derive(Clone, Copy)]
enum Wish {
    Plan,
    /// The turn plays the move with this index.
    Move(usize),
    /// The turn plays a move, but its moves have not been listed yet.
    AnyMove,
}

pub struct Builder<'a> {
    pub finder: Finder<'a>,
    solver: &'a ExactSolver,
    aim: Aim,
    game: &'a Game,
    choices: Choices,
    /// The first turns of the strategy.
    roots: Vec<Id>,
    library: Library,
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
        Builder { finder, solver, aim, game, choices, roots, library: Library::default(), steps: 0 }
    }

    /// Takes over the plans and the moves of an earlier strategy. The effort begins low again, since nothing is known of the other
    /// moves, and a brief look at them comes first.
    pub fn resume(&mut self, draft: &Draft, budget: &Budget) -> Result<(), Stopped> {
        for (line, entry) in &draft.entries {
            let id = self.choices.id(&line.position());
            match *entry {
                Entry::Move(_) => self.expand(id, budget)?,
                Entry::Plan(at) => {
                    let plan = self.choices.turns[id].turned(&line.position(), draft.diagrams[at]);
                    self.learn(id, (plan, 0.0));
                }
            }
        }
        Ok(())
    }

    /// Notes the plan that has come nearest to holding in a turn.
    fn learn(&mut self, id: Id, nearest: Attempt) {
        if self.choices.turns[id].nearest.is_none() {
            self.library.add(id, &self.choices.turns[id].position);
        }
        self.choices.note(id, nearest);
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
            Some(entries) => {
                budget.grant()?;
                // A pass that happens to run no search still raises the effort, so that the next one runs more.
                self.steps += entries as u64;
                budget.record(self.choices.turns.len() as u64);
                self.replace_moves(self.effort(entries) as f64, budget)?;
                self.explore(self.effort(entries) as f64 * EXPLORED, budget)
            }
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
                    let has_plan = self.attempt(child, GLANCE, budget)?;
                    guess += if has_plan { 1.0 } else { self.choices.turns[child].guess(1.0) };
                }
            }
            best = if guess < best.0 { (guess, at) } else { best };
        }
        let next = &moves.get(best.1).ok_or_else(|| budget.end())?.1;
        next.iter().try_for_each(|&child| self.complete(child, budget))?;
        self.choices.turns[id].chosen = Some(best.1);
        Ok(())
    }

    /// Looks for plans where the current strategy has a move, from the end of the game backwards.
    fn replace_moves(&mut self, effort: f64, budget: &Budget) -> Result<(), Stopped> {
        for id in self.choices.backwards() {
            if self.choices.turns[id].uses > 0 {
                let saving = self.choices.saving(id) as f64;
                let turn = &self.choices.turns[id];
                if deserved(turn, saving, effort) > turn.steps as f64 {
                    self.attempt(id, (GROWTH * turn.steps).max(FIRST_STEPS), budget)?;
                }
            }
        }
        Ok(())
    }

    /// Imagines a lucky strategy, and takes one step towards it in each of its lines.
    fn explore(&mut self, effort: f64, budget: &Budget) -> Result<(), Stopped> {
        let wishes = self.wishes(effort);
        let (mut waiting, mut seen) = (self.roots.clone(), HashSet::new());
        while let Some(id) = waiting.pop() {
            let turn = &self.choices.turns[id];
            match wishes[id] {
                _ if !seen.insert(id) => (),
                Wish::Plan => _ = self.attempt(id, (GROWTH * turn.steps).max(GLANCE), budget)?,
                Wish::Move(at) => waiting.extend(&turn.moves[at].1),
                Wish::AnyMove => self.expand(id, budget)?,
            }
        }
        Ok(())
    }

    /// Draws at random which turns get a plan, and returns what each turn then does in the smallest strategy. A turn that nobody
    /// has looked at always gets one.
    fn wishes(&mut self, effort: f64) -> Vec<Wish> {
        let (count, rng) = (self.choices.turns.len(), &mut self.finder.rng);
        // For each turn: its likely entries, and its entries with this draw's luck.
        let (mut likely, mut lucky) = (vec![1.0; count], vec![1.0; count]);
        let (mut wishes, hope) = (vec![Wish::Plan; count], MOST_HOPE.powf(-rng.f64()));
        for id in self.choices.backwards() {
            let turn = &self.choices.turns[id];
            if turn.plan().is_some() || turn.steps == 0 && turn.moves.is_empty() {
                continue;
            }
            likely[id] =
                self.choices.cheapest(id, &likely).map_or(turn.guess(1.0), |usual| usual.1);
            if rng.f64() >= luck(turn, likely[id] - 1.0, effort) {
                (wishes[id], lucky[id]) = match self.choices.cheapest(id, &lucky) {
                    Some((at, least)) => (Wish::Move(at), least),
                    None => (Wish::AnyMove, turn.guess(hope) * (2.0 * rng.f64() - 1.0).exp()),
                };
            }
        }
        wishes
    }

    /// Looks for a plan until the turn has had so many `steps` in all. Tells whether it has a plan.
    fn attempt(&mut self, id: Id, steps: u64, budget: &Budget) -> Result<bool, Stopped> {
        let turn = &self.choices.turns[id];
        let (position, more) = (turn.position, steps.saturating_sub(turn.steps));
        if turn.plan().is_none() && more > 0 {
            let seeds = self.library.seeds(&position, &self.choices.turns);
            let found =
                self.finder.find(&position, &seeds, more.try_into().unwrap_or(u32::MAX), budget)?;
            (self.choices.turns[id].steps, self.steps) = (steps, self.steps + more);
            self.learn(id, found);
        }
        Ok(self.choices.turns[id].plan().is_some())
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
            if !seen.insert(position.key()) {
                continue;
            } else if let Some(diagram) = turn.plan() {
                draft.add_plan(line, turn.turned(&position, diagram));
                continue;
            }
            let column = turn.moves[turn.chosen?].0;
            let column = if turn.mirrors(&position) { size.mirror(column) } else { column };
            let mut after = line.clone();
            after.play(column).ok()?;
            waiting.extend(first_turns(&after, self.aim).into_iter().rev());
            draft.entries.push((line, Entry::Move(column)));
        }
        Some(draft)
    }
}

/// Returns the steps that the search for the plan of `turn` deserves, if the plan would `save` so many entries. They grow with the
/// `effort`, which is the steps so far for each entry, and are more where a plan has nearly held.
fn deserved(turn: &Turn, save: f64, effort: f64) -> f64 {
    effort * save.min(MOST_SAVED) * SHARE / turn.distance().powf(1.5).max(0.01)
}

/// Returns the chance that an imagined strategy has a plan for `turn`. It falls once the turn has had the steps that it deserves.
fn luck(turn: &Turn, save: f64, effort: f64) -> f64 {
    let at_best = 1.0 / (1.0 + (5.0 * turn.distance()).powi(2));
    (deserved(turn, save, effort) / turn.steps.max(1) as f64).powi(2).min(at_best)
}
