//! The positions that a strategy might pass through, and the choice of a move in each that leaves the fewest entries.

use std::collections::HashMap;

use quatre_board::{Column, Position};

use super::diagram::Diagram;
use super::finding::Attempt;

/// The index of a [`Turn`].
pub type Id = usize;

/// What is known of a position in which the player is to move.
pub struct Turn {
    /// The mirror image that the position's key describes.
    pub position: Position,
    /// The plan that came nearest to holding.
    pub nearest: Option<Attempt>,
    /// The steps that the searches for a plan have had in all.
    pub steps: u64,
    /// The moves that keep the aim, each with the turns after its replies. The list is empty until they are needed.
    pub moves: Vec<(Column, Vec<Id>)>,
    /// The index of the move that a whole strategy from here plays, if there is such a strategy.
    pub chosen: Option<usize>,
    /// How many entries of the current strategy lead here.
    pub uses: u32,
}

impl Turn {
    pub fn plan(&self) -> Option<Diagram> {
        self.nearest.filter(|nearest| nearest.1 == 0.0).map(|nearest| nearest.0)
    }

    /// Tells whether `position`, which has this turn's key, is the mirror image of the turn's own.
    pub fn mirrors(&self, position: &Position) -> bool {
        self.position.board().key() != position.board().key()
    }

    /// Turns a diagram for this turn into one for `position`, or the other way round.
    pub fn turned(&self, position: &Position, diagram: Diagram) -> Diagram {
        if self.mirrors(position) { diagram.mirror(position.size()) } else { diagram }
    }

    /// Tells how far the turn's best plan is from holding, from 0 to 1.
    pub fn distance(&self) -> f64 {
        self.nearest.map_or(1.0, |nearest| nearest.1.min(1.0).powf(0.4))
    }

    /// Guesses the entries of a strategy from here, if the search for a plan goes on failing. A `hope` below 1 lowers the guess.
    pub fn guess(&self, hope: f64) -> f64 {
        4.0 + hope * 500.0 * self.distance().powi(2)
    }

    /// Returns the turns that come next in the whole strategy from here.
    fn next(&self) -> &[Id] {
        self.chosen.filter(|_| self.plan().is_none()).map_or(&[], |at| &self.moves[at].1)
    }

    /// Tells whether there is a whole strategy from here.
    pub fn is_whole(&self) -> bool {
        self.chosen.is_some() || self.plan().is_some()
    }
}

#[derive(Default)]
pub struct Choices {
    pub turns: Vec<Turn>,
    index: HashMap<u128, Id>,
}

impl Choices {
    pub fn id(&mut self, position: &Position) -> Id {
        *self.index.entry(position.key()).or_insert_with(|| {
            let position = Position::from_key(position.size(), position.key());
            self.turns.push(Turn {
                position,
                nearest: None,
                steps: 0,
                moves: Vec::new(),
                chosen: None,
                uses: 0,
            });
            self.turns.len() - 1
        })
    }

    pub fn get(&self, position: &Position) -> Option<&Turn> {
        self.index.get(&position.key()).map(|&id| &self.turns[id])
    }

    /// Lists all turns, the latest in the game first, so that each comes after those that it leads to.
    pub fn backwards(&self) -> Vec<Id> {
        let mut ids: Vec<Id> = (0..self.turns.len()).collect();
        ids.sort_by_cached_key(|&id| std::cmp::Reverse(self.turns[id].position.plies()));
        ids
    }

    /// Returns the move of `id` with the least sum of `costs`, and that sum plus one. A turn that the current strategy reaches
    /// in several ways needs only one entry, so its cost is shared.
    pub fn cheapest(&self, id: Id, costs: &[f64]) -> Option<(usize, f64)> {
        let turn = &self.turns[id];
        let cost = |(at, (_, next)): (usize, &(Column, Vec<Id>))| {
            let more = u32::from(turn.uses == 0 || turn.chosen != Some(at));
            let share = |&id: &Id| costs[id] / f64::from((self.turns[id].uses + more).max(1));
            (at, 1.0 + next.iter().map(share).sum::<f64>())
        };
        turn.moves.iter().enumerate().map(cost).min_by(|one, other| one.1.total_cmp(&other.1))
    }

    /// Chooses the moves of the smallest whole strategy from `roots`, and returns its number of entries if there is one.
    pub fn choose(&mut self, roots: &[Id]) -> Option<usize> {
        let (order, mut costs) = (self.backwards(), vec![1.0; self.turns.len()]);
        let mut choices = Vec::new();
        for &id in order.iter().filter(|&&id| self.turns[id].plan().is_none()) {
            let cheapest = self.cheapest(id, &costs).filter(|cheapest| cheapest.1.is_finite());
            costs[id] = cheapest.map_or(f64::INFINITY, |cheapest| cheapest.1);
            choices.push((id, cheapest.map(|cheapest| cheapest.0)));
        }
        choices.into_iter().for_each(|(id, chosen)| self.turns[id].chosen = chosen);
        self.turns.iter_mut().for_each(|turn| turn.uses = 0);
        roots.iter().all(|&id| self.turns[id].is_whole()).then_some(())?;
        let mut entries: usize = roots.iter().map(|&id| self.count(id, 1)).sum();
        // Shared costs are only estimates. Each move is now compared with the others by the entries that it really adds.
        for &id in order.iter().chain(order.iter().rev()) {
            if self.turns[id].uses > 0 && self.turns[id].plan().is_none() {
                entries = entries - self.count_next(id, -1) + self.choose_again(id);
            }
        }
        Some(entries)
    }

    /// Returns how many entries of the current strategy a plan for `id` would make needless.
    pub fn saving(&mut self, id: Id) -> usize {
        self.count_next(id, -1);
        self.count_next(id, 1)
    }

    /// Notes the plan that has come nearest to holding in `id`. If it holds, the current strategy ends there.
    pub fn note(&mut self, id: Id, nearest: Attempt) {
        if nearest.1 == 0.0 && self.turns[id].uses > 0 {
            self.count_next(id, -1);
        }
        self.turns[id].nearest = Some(nearest);
    }

    /// Gives `id` the move that adds the fewest entries to the current strategy, adds them, and returns their number.
    fn choose_again(&mut self, id: Id) -> usize {
        let is_whole =
            |&at: &usize| self.turns[id].moves[at].1.iter().all(|&id| self.turns[id].is_whole());
        let moves: Vec<usize> = (0..self.turns[id].moves.len()).filter(is_whole).collect();
        self.turns[id].chosen = moves.into_iter().min_by_key(|&at| {
            self.turns[id].chosen = Some(at);
            self.count_next(id, 1);
            self.count_next(id, -1)
        });
        self.count_next(id, 1)
    }

    /// Adds `change`, which is 1 or -1, to the uses of `id`. Returns how many entries the strategy gains or loses by that.
    fn count(&mut self, id: Id, change: i32) -> usize {
        let before = self.turns[id].uses;
        self.turns[id].uses = before.wrapping_add_signed(change);
        if before.min(self.turns[id].uses) == 0 { 1 + self.count_next(id, change) } else { 0 }
    }

    fn count_next(&mut self, id: Id, change: i32) -> usize {
        (0..self.turns[id].next().len())
            .map(|at| self.count(self.turns[id].next()[at], change))
            .sum()
    }
}
