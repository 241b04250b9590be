//! What the search holds of one position: estimates and proofs of each move, and which to try next.

use quatre_board::{Column, Size};
use quatre_solver::Bounds;

use super::network::Opinion;
use crate::values::Chances;

/// The weight of exploration: how much a move's high prior and few visits count beside its value.
pub const EXPLORATION: f32 = 1.0;
/// A node's chance of a draw is a moving average over about this many visits.
const DRAW_MEMORY: u32 = 32;

/// The playing search's view of a position for its mover: an estimated value, and the bounds that are proven.
#[derive(Clone, Copy, Debug)]
pub struct Assessment {
    /// The mover's chance of a win minus their chance of a loss.
    pub value: f32,
    /// The chance of a draw.
    pub draw: f32,
    /// How many visits the estimate rests on.
    pub visits: u32,
    /// The proven bounds on the position's score.
    pub bounds: Bounds,
}

impl Assessment {
    /// Creates an assessment whose estimates are clamped to what `bounds` prove.
    pub fn new(value: f32, draw: f32, visits: u32, bounds: Bounds) -> Assessment {
        let [least, most] = [bounds.lower, bounds.upper].map(|score| score.value().signum() as f32);
        match least == most {
            true => Assessment { value: least, draw: 1.0 - least.abs(), visits: u32::MAX, bounds },
            false => Assessment { value: value.clamp(least, most), draw, visits, bounds },
        }
    }

    /// Creates an assessment from proven `bounds` alone.
    pub fn of(bounds: Bounds) -> Assessment {
        Assessment::new(0.0, 0.0, 0, bounds)
    }

    /// Converts the estimates to chances, which are never certain.
    pub fn chances(self) -> Chances {
        Chances::searched(self.value, self.draw)
    }

    /// Returns the assessment from the opponent's side if `flip` is true, and otherwise unchanged.
    pub fn flipped(self, flip: bool) -> Assessment {
        Assessment {
            value: if flip { -self.value } else { self.value },
            bounds: self.bounds.flipped(flip),
            ..self
        }
    }
}

/// One move of a node, with its estimated value, its visits and its proven bounds.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge {
    pub value: f32,
    pub visits: u32,
    /// The square root of the move's prior probability, in 255ths.
    prior: u8,
    column: u8,
    bounds: [i8; 2],
}

impl Edge {
    pub fn column(&self) -> Column {
        Column::from_index(self.column)
    }

    pub fn bounds(&self) -> Bounds {
        unpacked(self.bounds)
    }

    /// Tells whether the move is proven useless: it loses, or it draws at best while another move is proven to draw.
    fn is_futile(&self, best_lower: i8) -> bool {
        self.bounds[1] < 0 || (self.bounds[1] == 0 && best_lower >= 0)
    }
}

/// The estimates of one position without its proofs, as they are saved for a later run.
#[derive(Debug)]
pub struct Sketch {
    pub draw: f32,
    /// The value and the visits of each column.
    pub moves: [(f32, u32); Size::MAX_SIDE],
}

impl Sketch {
    /// Returns the total visits of all moves.
    pub fn visits(&self) -> u32 {
        self.moves.iter().fold(0, |sum, &(_, visits)| sum.saturating_add(visits))
    }
}

/// One position of the playing search, with the moves that are worth searching.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Node {
    pub visits: u32,
    /// The value that the network gave the position, before any search.
    first: f32,
    value: f32,
    draw: f32,
    bounds: [i8; 2],
    count: u8,
    /// The number of the last search that visited this node.
    pub search: u8,
    edges: [Edge; Size::MAX_SIDE],
}

impl Node {
    /// Creates a node with one visit from the network's `opinion`. `least` is the lower bound on the score of each move.
    pub fn new(
        opinion: &Opinion,
        moves: impl Iterator<Item = Column>,
        bounds: Bounds,
        least: i32,
    ) -> Node {
        let (mut edges, mut priors, mut count) = ([Edge::default(); _], [0.0; Size::MAX_SIDE], 0);
        for column in moves {
            let [prior, value] = opinion.moves[column.index()];
            let (column, bounds) =
                (column.index() as u8, [least as i8, bounds.upper.value() as i8]);
            edges[count] = Edge { value, visits: 0, prior: 0, column, bounds };
            priors[count] = (prior.clamp(-40.0, 40.0) / 2.0).exp();
            count += 1;
        }
        let scale = 255.0 / priors[..count].iter().map(|root| root * root).sum::<f32>().sqrt();
        for (edge, root) in edges[..count].iter_mut().zip(priors) {
            edge.prior = (root * scale).max(10.0) as u8;
        }
        let Opinion { value, draw, .. } = *opinion;
        Node {
            visits: 1,
            first: value,
            value,
            draw,
            bounds: packed(bounds),
            count: count as u8,
            search: 0,
            edges,
        }
    }

    pub fn edges(&self) -> &[Edge] {
        &self.edges[..self.count.into()]
    }

    pub fn assessment(&self) -> Assessment {
        Assessment::new(self.value, self.draw, self.visits, unpacked(self.bounds))
    }

    /// Tells whether the position's result is proven.
    pub fn is_decided(&self) -> bool {
        self.bounds[0].signum() == self.bounds[1].signum()
    }

    /// Returns the index of the move to try next, among the moves that are not proven useless.
    pub fn most_urgent(&self, exploration: f32) -> Option<usize> {
        self.most_urgent_of(exploration, |edge| !edge.is_futile(self.bounds[0]))
    }

    /// Returns the index of the move to try next, among those for which `is_open` holds. It favours a good value, a high prior
    /// and few visits.
    pub fn most_urgent_of(
        &self,
        exploration: f32,
        is_open: impl Fn(&Edge) -> bool,
    ) -> Option<usize> {
        let growth = 1.0 + (self.visits >> 10).checked_ilog2().unwrap_or(0) as f32 / 5.0;
        let scale = exploration * growth * (self.visits as f32).sqrt() / (255.0 * 255.0);
        let (mut best, mut most) = (None, f32::MIN);
        for (index, edge) in self.edges().iter().enumerate() {
            let urgency =
                edge.value + scale * f32::from(edge.prior).powi(2) / (1.0 + edge.visits as f32);
            if urgency > most && is_open(edge) {
                (best, most) = (Some(index), urgency);
            }
        }
        best
    }

    /// Counts `visits` of a move before their results are known (a virtual visit), so that other threads try other moves.
    pub fn begin(&mut self, index: usize, visits: u32) -> Edge {
        self.visits = self.visits.saturating_add(visits);
        self.edges[index].visits = self.edges[index].visits.saturating_add(visits);
        self.edges[index]
    }

    /// Updates the move at `index` with the result of a visit, and then the node's own value and bounds.
    pub fn learn(&mut self, index: usize, found: Assessment) {
        let edge = &mut self.edges[index];
        // A position that was pruned and met again has fewer visits than the move that leads to it, so it counts for less.
        let share = (found.visits as f32 / edge.visits.max(1) as f32).min(1.0);
        let bounds = narrowed(edge.bounds(), found.bounds);
        edge.value =
            Assessment::new(edge.value + share * (found.value - edge.value), 0.0, 0, bounds).value;
        edge.bounds = packed(bounds);
        self.draw += (found.draw - self.draw) / self.visits.min(DRAW_MEMORY) as f32;
        self.sum_up();
    }

    /// Returns the node's estimates for saving. A move that is proven useless is saved as unvisited, so that it is proven again.
    pub fn sketch(&self) -> Sketch {
        let mut sketch = Sketch { draw: self.draw, moves: Default::default() };
        for edge in self.edges() {
            let visits = if edge.is_futile(self.bounds[0]) { 0 } else { edge.visits };
            sketch.moves[edge.column().index()] = (edge.value, visits);
        }
        sketch
    }

    /// Replaces the network's estimates with those that an earlier run saved.
    pub fn recall(&mut self, sketch: &Sketch) {
        for edge in &mut self.edges[..self.count.into()] {
            (edge.value, edge.visits) = sketch.moves[edge.column().index()];
            self.visits = self.visits.saturating_add(edge.visits);
        }
        self.draw = sketch.draw;
        self.sum_up();
    }

    /// Derives the node's value and bounds from those of its moves.
    fn sum_up(&mut self) {
        let (mut sum, mut weight, mut best) = (self.first, 1.0, [i8::MIN; 2]);
        for edge in self.edges() {
            best = [best[0].max(edge.bounds[0]), best[1].max(edge.bounds[1])];
            let visits = if edge.is_futile(self.bounds[0]) { 0.0 } else { edge.visits as f32 };
            (sum, weight) = (sum + visits * edge.value, weight + visits);
        }
        self.value = sum / weight;
        self.prove(unpacked(best));
    }

    /// Narrows the node's bounds by newly proven `bounds`.
    pub fn prove(&mut self, bounds: Bounds) {
        self.bounds = packed(narrowed(unpacked(self.bounds), bounds));
    }
}

/// Returns the range in which both bounds hold. Only a false book makes them exclude each other, and the solver reports that.
pub fn narrowed(old: Bounds, new: Bounds) -> Bounds {
    old.and(new).unwrap_or(old)
}

fn packed(bounds: Bounds) -> [i8; 2] {
    [bounds.lower.value() as i8, bounds.upper.value() as i8]
}

fn unpacked([lower, upper]: [i8; 2]) -> Bounds {
    Bounds::between(lower.into(), upper.into())
}
