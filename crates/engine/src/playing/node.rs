//! What the search holds of one position: estimates and proofs of each move, and which to try next.

use quatre_board::{Column, Size};
use quatre_solver::Bounds;

use super::network::Opinion;
use crate::values::Chances;

/// How much a move's promise and its few visits count beside its value.
pub const CURIOSITY: f32 = 1.0;
/// The chance of a draw is the mean over about this many of the last visits.
const DRAW_MEMORY: u32 = 32;

/// What a visit learns of a position, for its mover.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    /// The chance of a win less that of a loss.
    pub value: f32,
    /// The chance of a draw.
    pub draw: f32,
    /// How many visits the estimate rests on.
    pub visits: u32,
    /// What is proven.
    pub bounds: Bounds,
}

impl Finding {
    /// These estimates, held to what `bounds` prove.
    pub fn new(value: f32, draw: f32, visits: u32, bounds: Bounds) -> Finding {
        let [least, most] = [bounds.lower, bounds.upper].map(|score| score.value().signum() as f32);
        match least == most {
            true => Finding { value: least, draw: 1.0 - least.abs(), visits: u32::MAX, bounds },
            false => Finding { value: value.clamp(least, most), draw, visits, bounds },
        }
    }

    /// No estimate but what `bounds` prove.
    pub fn of(bounds: Bounds) -> Finding {
        Finding::new(0.0, 0.0, 0, bounds)
    }

    /// The estimates as chances, which are never certain.
    pub fn chances(self) -> Chances {
        Chances::searched(self.value, self.draw)
    }

    /// The same from the other player's side, if `flip`.
    pub fn flipped(self, flip: bool) -> Finding {
        Finding {
            value: if flip { -self.value } else { self.value },
            bounds: self.bounds.flipped(flip),
            ..self
        }
    }
}

/// One move.
#[derive(Clone, Copy, Debug, Default)]
pub struct Edge {
    pub value: f32,
    pub visits: u32,
    /// The root of its share of the promise, in 255ths.
    promise: u8,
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

    /// Whether it is proven that nothing is gained by it: it loses, or at best draws where another move does.
    fn is_futile(&self, best_lower: i8) -> bool {
        self.bounds[1] < 0 || (self.bounds[1] == 0 && best_lower >= 0)
    }
}

/// The estimates of one position.
#[derive(Debug)]
pub struct Sketch {
    pub draw: f32,
    /// The value and the visits of each column.
    pub moves: [(f32, u32); Size::MAX_SIDE],
}

impl Sketch {
    /// Those of all its moves.
    pub fn visits(&self) -> u32 {
        self.moves.iter().fold(0, |sum, &(_, visits)| sum.saturating_add(visits))
    }
}

/// One position, and the moves that are worth a look.
#[derive(Clone, Debug)]
#[repr(C)]
pub struct Node {
    pub visits: u32,
    /// The network's own value.
    first: f32,
    value: f32,
    draw: f32,
    bounds: [i8; 2],
    count: u8,
    /// The number of the last search that came here.
    pub search: u8,
    edges: [Edge; Size::MAX_SIDE],
}

impl Node {
    /// A position that has had one visit. Each of its `moves` may score as little as `least`.
    pub fn new(
        opinion: &Opinion,
        moves: impl Iterator<Item = Column>,
        bounds: Bounds,
        least: i32,
    ) -> Node {
        let (mut edges, mut promises, mut count) = ([Edge::default(); _], [0.0; Size::MAX_SIDE], 0);
        for column in moves {
            let [promise, value] = opinion.moves[column.index()];
            let (column, bounds) =
                (column.index() as u8, [least as i8, bounds.upper.value() as i8]);
            edges[count] = Edge { value, visits: 0, promise: 0, column, bounds };
            promises[count] = (promise.clamp(-40.0, 40.0) / 2.0).exp();
            count += 1;
        }
        let scale = 255.0 / promises[..count].iter().map(|root| root * root).sum::<f32>().sqrt();
        for (edge, root) in edges[..count].iter_mut().zip(promises) {
            edge.promise = (root * scale).max(10.0) as u8;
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

    pub fn finding(&self) -> Finding {
        Finding::new(self.value, self.draw, self.visits, unpacked(self.bounds))
    }

    /// Whether its result is proven.
    pub fn is_decided(&self) -> bool {
        self.bounds[0].signum() == self.bounds[1].signum()
    }

    /// The move to try, of those that are neither decided nor futile.
    pub fn most_urgent(&self, curiosity: f32) -> Option<usize> {
        self.most_urgent_of(curiosity, |edge| !edge.is_futile(self.bounds[0]))
    }

    /// The move to try, of those that `is_open`. One with a good value, much promise and few visits is urgent.
    pub fn most_urgent_of(&self, curiosity: f32, is_open: impl Fn(&Edge) -> bool) -> Option<usize> {
        let growth = 1.0 + (self.visits >> 10).checked_ilog2().unwrap_or(0) as f32 / 5.0;
        let scale = curiosity * growth * (self.visits as f32).sqrt() / (255.0 * 255.0);
        let (mut best, mut most) = (None, f32::MIN);
        for (index, edge) in self.edges().iter().enumerate() {
            let urgency =
                edge.value + scale * f32::from(edge.promise).powi(2) / (1.0 + edge.visits as f32);
            if urgency > most && is_open(edge) {
                (best, most) = (Some(index), urgency);
            }
        }
        best
    }

    /// Counts `visits` of a move before their result is in, which sends other threads elsewhere.
    pub fn begin(&mut self, index: usize, visits: u32) -> Edge {
        self.visits = self.visits.saturating_add(visits);
        self.edges[index].visits = self.edges[index].visits.saturating_add(visits);
        self.edges[index]
    }

    /// Takes in what was found of a move.
    pub fn learn(&mut self, index: usize, found: Finding) {
        let edge = &mut self.edges[index];
        // A position that was forgotten and met again knows less than the move that leads to it.
        let share = (found.visits as f32 / edge.visits.max(1) as f32).min(1.0);
        let bounds = narrowed(edge.bounds(), found.bounds);
        edge.value =
            Finding::new(edge.value + share * (found.value - edge.value), 0.0, 0, bounds).value;
        edge.bounds = packed(bounds);
        self.draw += (found.draw - self.draw) / self.visits.min(DRAW_MEMORY) as f32;
        self.sum_up();
    }

    /// Its estimates, without its proofs. A futile move is left unvisited, to be found futile again.
    pub fn sketch(&self) -> Sketch {
        let mut sketch = Sketch { draw: self.draw, moves: Default::default() };
        for edge in self.edges() {
            let visits = if edge.is_futile(self.bounds[0]) { 0 } else { edge.visits };
            sketch.moves[edge.column().index()] = (edge.value, visits);
        }
        sketch
    }

    /// Takes such estimates in place of the network's.
    pub fn recall(&mut self, sketch: &Sketch) {
        for edge in &mut self.edges[..self.count.into()] {
            (edge.value, edge.visits) = sketch.moves[edge.column().index()];
            self.visits = self.visits.saturating_add(edge.visits);
        }
        self.draw = sketch.draw;
        self.sum_up();
    }

    /// Derives its value and its bounds from those of its moves.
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

    /// Adds a proof.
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
