//! The positions that a plan may lead to, linked by their moves, so that trying one more plan needs no hashing and no solver.

use std::collections::HashMap;

use quatre_board::{Bits, Geometry, Position, each, lines};
use quatre_solver::rules::forced::State;
use quatre_solver::rules::relevance::{self, Relevance};
use quatre_solver::{Budget, ExactSolver, Score, Stopped};

use super::diagram::Diagram;
use super::turns::{Aim, Stones, replies};

/// The arena is emptied between two searches once it has this many positions, which take about 100 MB.
const ROOM: usize = 600_000;
/// A fault weighs this many times as much as one that comes a move later.
const DISCOUNT: f64 = 6.0;
/// A walk goes on for this many moves past its first fault, to see whether a change has made later faults.
const SIGHT: usize = 1;

/// The index of a position in which the plan must choose a move.
pub type Spot = u32;

/// What is known of one move of a position.
#[derive(Clone, Copy)]
enum Edge {
    Unknown,
    /// The move gives the aim away.
    Bad,
    /// The move keeps the aim. The positions in which the plan must choose next are this range of `Arena::next`.
    Good(u32, u16),
}

/// A position in which a plan names no move that keeps the aim, with the weight of that fault.
pub type Fault = (Spot, f64);

pub struct Arena<'a> {
    solver: &'a ExactSolver,
    aim: Aim,
    /// The positions by what can still matter in them, so that those which differ only in other stones are walked once.
    index: HashMap<[u128; 2], Spot, rustc_hash::FxBuildHasher>,
    boards: Vec<[u128; 2]>,
    /// For each position, its playable cells and the number of the last walk that came there.
    visits: Vec<(u128, u64)>,
    /// The moves of all positions, with one place for each column.
    edges: Vec<Edge>,
    next: Vec<Spot>,
    walks: u64,
    fronts: [Vec<Spot>; 2],
    /// The faults that the last walk found.
    pub faults: Vec<Fault>,
}

impl<'a> Arena<'a> {
    pub fn new(solver: &'a ExactSolver, aim: Aim) -> Arena<'a> {
        let (boards, visits, edges, next, faults) = Default::default();
        let (index, fronts) = Default::default();
        Arena { solver, aim, index, boards, visits, edges, next, walks: 0, fronts, faults }
    }

    /// Returns the first positions from `position` on in which the plan must choose. It may forget all earlier [`Spot`]s.
    pub fn roots(&mut self, position: &Position) -> Vec<Spot> {
        if self.boards.len() > ROOM {
            *self = Arena::new(self.solver, self.aim);
        }
        let start = self.next.len();
        match position.mover() == self.aim.player {
            true => self.own_turn(position.board()),
            false => self.other_turn(position.board()),
        }
        self.next.split_off(start)
    }

    pub fn board(&self, spot: Spot) -> Stones {
        let [mover, follower] = self.boards[spot as usize];
        Stones { mover, follower, ..Position::new(self.solver.size()).board() }
    }

    /// Notes `board` as a position that comes next, or plays on if the player has no choice there.
    fn own_turn(&mut self, board: Stones) {
        let playable = board.playable();
        let block = lines::threats(board.geometry, board.follower, playable);
        if playable == 0 || board.winning_cells() != 0 {
            return;
        } else if block != 0 || playable.without_first() == 0 {
            return self.other_turn(board.with(if block != 0 { block } else { playable }.first()));
        }
        let (g, state) = (board.geometry, State::new(board.geometry, board.mover, board.follower));
        let (own, theirs) = relevance::live(g, &state, &Relevance::of(g, &state));
        let spot = *self.index.entry([own | playable, theirs | playable]).or_insert_with(|| {
            self.boards.push([board.mover, board.follower]);
            self.visits.push((playable, 0));
            self.edges.extend(self.solver.size().columns().map(|_| Edge::Unknown));
            self.boards.len() as Spot - 1
        });
        self.next.push(spot);
    }

    fn other_turn(&mut self, board: Stones) {
        each(replies(&board)).for_each(|cell| self.own_turn(board.with(cell)));
    }

    /// Tells whether playing `cell` keeps the aim.
    pub fn is_good(&mut self, spot: Spot, cell: u128, budget: &Budget) -> Result<bool, Stopped> {
        Ok(matches!(self.edge(spot, cell, budget)?, Edge::Good(..)))
    }

    #[inline]
    fn edge(&mut self, spot: Spot, cell: u128, budget: &Budget) -> Result<Edge, Stopped> {
        let size = self.solver.size();
        let at =
            spot as usize * size.width() + cell.trailing_zeros() as usize / (size.height() + 1);
        if let Edge::Unknown = self.edges[at] {
            let (after, start) = (self.board(spot).with(cell), self.next.len());
            let least = Score::new(self.aim.must_win.into());
            self.edges[at] =
                match self.solver.move_reaches(&Position::from_board(after), least, budget)? {
                    false => Edge::Bad,
                    true => {
                        self.other_turn(after);
                        Edge::Good(
                            start as u32,
                            u16::try_from(self.next.len() - start).map_err(|_| Stopped)?,
                        )
                    }
                };
        }
        Ok(self.edges[at])
    }

    /// Follows `diagram` from `roots` through every defence, one move at a time, and returns the weight of its faults. That is 0
    /// if the plan holds. The walk ends early once the weight is over `limit`.
    pub fn walk(
        &mut self,
        diagram: &Diagram,
        roots: &[Spot],
        limit: f64,
        budget: &Budget,
    ) -> Result<f64, Stopped> {
        budget.grant()?;
        let [mut front, mut later] = std::mem::take(&mut self.fronts);
        let (mut total, mut weight, mut sight, mut steps) = (0.0, 1.0, SIGHT + 1, 0);
        self.walks += 1;
        self.faults.clear();
        front.extend(roots);
        while !front.is_empty() && sight > 0 && total <= limit {
            for spot in front.drain(..) {
                steps += 1;
                let cell = diagram.choice(self.visits[spot as usize].0);
                let edge = if cell == 0 { Edge::Bad } else { self.edge(spot, cell, budget)? };
                let Edge::Good(start, count) = edge else {
                    self.faults.push((spot, weight));
                    total += weight;
                    if total > limit {
                        break;
                    }
                    continue;
                };
                for &next in &self.next[start as usize..][..count.into()] {
                    if std::mem::replace(&mut self.visits[next as usize].1, self.walks)
                        != self.walks
                    {
                        later.push(next);
                    }
                }
            }
            // A plan with so many lines that they do not fit in memory counts as failing.
            total += if self.boards.len() > 3 * ROOM { f64::INFINITY } else { 0.0 };
            (weight, sight) = (weight / DISCOUNT, sight - usize::from(total > 0.0));
            std::mem::swap(&mut front, &mut later);
        }
        front.clear();
        self.fronts = [front, later];
        // Sixteen steps of a walk take about as long as one node of the solver.
        budget.record(1 + steps / 16);
        Ok(total)
    }

    pub fn column(&self, cell: u128) -> u128 {
        let g = Position::new(self.solver.size()).board().geometry;
        g.column(g.column_of(cell))
    }
}
