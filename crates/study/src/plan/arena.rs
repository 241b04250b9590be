//! The positions that a plan may lead to, linked by their moves, so that trying one more plan needs no hashing and no solver.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::ops::Range;

use quatre_board::{Bits, Board, Geometry, Position, Runtime, Stones, Word, each};
use quatre_solver::rules::forced::State;
use quatre_solver::rules::relevance::{self, Relevance};
use quatre_solver::{Budget, ExactSolver, Score, Stopped};
use rustc_hash::FxBuildHasher;

use super::diagram::Diagram;
use super::turns::Aim;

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
    /// The move keeps the aim, and no walk has gone on from it yet.
    Good,
    /// The move keeps the aim. The positions in which the plan must choose next are this range of `Arena::next`.
    Followed(u32, u16),
}

/// A position in which a plan names no move that keeps the aim, with the weight of that fault.
pub type Fault = (Spot, f64);

/// How many times its usual weight a fault has, for the positions in which one search has been stuck.
#[derive(Default)]
pub struct Stress(HashMap<Spot, f64, FxBuildHasher>);

impl Stress {
    pub fn at(&self, spot: Spot) -> f64 {
        self.0.get(&spot).copied().unwrap_or(1.0)
    }

    pub fn multiply(&mut self, spot: Spot, factor: f64) {
        *self.0.entry(spot).or_insert(1.0) *= factor;
    }
}

pub struct Arena<'a> {
    solver: &'a ExactSolver,
    aim: Aim,
    room: usize,
    /// The positions by a hash of what can still matter in them, so that those which differ only in other stones are walked
    /// once. A clash of two hashes is very unlikely, and could only give a plan that the check refuses.
    index: HashMap<u64, Spot, FxBuildHasher>,
    boards: Vec<[u128; 2]>,
    /// For each position, its playable cells and the number of the last walk that came there.
    visits: Vec<(u128, u64)>,
    /// The moves of all positions, with one place for each column.
    edges: Vec<Edge>,
    next: Vec<Spot>,
    walks: u64,
    /// The positions of the move that a walk has come to, and the good moves that the plan makes in them.
    front: (Vec<Spot>, Vec<(Spot, u128)>),
    /// The faults that the last walk found.
    pub faults: Vec<Fault>,
}

impl<'a> Arena<'a> {
    pub fn new(solver: &'a ExactSolver, aim: Aim) -> Arena<'a> {
        let (boards, visits, edges, next, faults) = Default::default();
        let (index, front) = Default::default();
        Arena {
            solver,
            aim,
            room: ROOM,
            index,
            boards,
            visits,
            edges,
            next,
            walks: 0,
            front,
            faults,
        }
    }

    /// Gives the arena `times` the usual room, so that a long search asks the solver less often about the same position.
    #[must_use]
    pub fn enlarged(self, times: usize) -> Arena<'a> {
        Arena { room: times * ROOM, ..self }
    }

    /// Returns the first positions from `position` on in which the plan must choose. It may forget all earlier [`Spot`]s.
    pub fn roots(&mut self, position: &Position) -> Vec<Spot> {
        if self.boards.len() > self.room {
            *self = Arena { room: self.room, ..Arena::new(self.solver, self.aim) };
        }
        let start = self.next.len();
        match self.aim.is_to_move(position) {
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
    fn own_turn<G: Geometry>(&mut self, board: Board<G>) {
        let (g, playable, none) = (board.geometry, board.playable(), G::Word::ZERO);
        let state = State::new(g, board.mover, board.follower);
        let block = state.follower_threats & playable;
        if playable == none || state.mover_threats & playable != none {
            return;
        } else if block != none || playable.without_first() == none {
            return self
                .other_turn(board.with(if block != none { block } else { playable }.first()));
        }
        let (own, theirs) = relevance::live(g, &state, &Relevance::of(g, &state));
        let halves = [own, theirs].map(|cells| (cells | playable).widen().to_le_bytes());
        let spot =
            *self.index.entry(FxBuildHasher.hash_one(halves.as_flattened())).or_insert_with(|| {
                self.boards.push([board.mover.widen(), board.follower.widen()]);
                self.visits.push((playable.widen(), 0));
                self.edges.extend(g.size().columns().map(|_| Edge::Unknown));
                self.boards.len() as Spot - 1
            });
        self.next.push(spot);
    }

    fn other_turn<G: Geometry>(&mut self, board: Board<G>) {
        each(board.safe_moves()).for_each(|cell| self.own_turn(board.with(cell)));
    }

    fn place(&self, spot: Spot, cell: u128) -> usize {
        let size = self.solver.size();
        spot as usize * size.width() + (cell.trailing_zeros() / (size.height() as u32 + 1)) as usize
    }

    /// Tells whether playing `cell` keeps the aim.
    #[inline]
    pub fn is_good(&mut self, spot: Spot, cell: u128, budget: &Budget) -> Result<bool, Stopped> {
        let at = self.place(spot, cell);
        if let Edge::Unknown = self.edges[at] {
            let (after, least) = (
                Position::from_board(self.board(spot).with(cell)),
                Score::new(self.aim.must_win.into()),
            );
            self.edges[at] = if self.solver.move_reaches(&after, least, budget)? {
                Edge::Good
            } else {
                Edge::Bad
            };
        }
        Ok(!matches!(self.edges[at], Edge::Bad))
    }

    /// Returns the range of `next` with the positions in which the plan must choose after its good move `cell`.
    fn after(&mut self, spot: Spot, cell: u128) -> Result<Range<usize>, Stopped> {
        let (at, start) = (self.place(spot, cell), self.next.len());
        if let Edge::Followed(start, count) = self.edges[at] {
            return Ok(start as usize..start as usize + usize::from(count));
        }
        let (board, size) = (self.board(spot).with(cell), self.solver.size());
        // A board that fits has the same layout in 64 bits, which are several times as fast.
        if size.connect() == 4 && size.cells() + size.width() <= 64 {
            let (mover, follower) = (board.mover as u64, board.follower as u64);
            self.other_turn(Board { geometry: Runtime::<u64, 4>::new(size), mover, follower });
        } else {
            self.other_turn(board);
        }
        self.edges[at] = Edge::Followed(
            start as u32,
            u16::try_from(self.next.len() - start).map_err(|_| Stopped)?,
        );
        Ok(start..self.next.len())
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
        self.walk_under(&Stress::default(), diagram, roots, limit, budget)
    }

    /// Does what [`walk`](Self::walk) does, with each fault as heavy as `stress` makes it.
    pub fn walk_under(
        &mut self,
        stress: &Stress,
        diagram: &Diagram,
        roots: &[Spot],
        limit: f64,
        budget: &Budget,
    ) -> Result<f64, Stopped> {
        budget.grant()?;
        let (mut front, mut moves) = std::mem::take(&mut self.front);
        let (mut total, mut weight, mut sight, mut steps) = (0.0, 1.0, SIGHT + 1, 0);
        self.walks += 1;
        self.faults.clear();
        front.extend(roots);
        while !front.is_empty() {
            for spot in front.drain(..) {
                steps += 1;
                let cell = diagram.choice(self.visits[spot as usize].0);
                if cell != 0 && self.is_good(spot, cell, budget)? {
                    moves.push((spot, cell));
                    continue;
                }
                let weight = weight * stress.at(spot);
                self.faults.push((spot, weight));
                total += weight;
                if total > limit {
                    break;
                }
            }
            // A plan with so many lines that they do not fit in memory counts as failing.
            total += if self.boards.len() > self.room + 2 * ROOM { f64::INFINITY } else { 0.0 };
            (weight, sight) = (weight / DISCOUNT, sight - usize::from(total > 0.0));
            for (spot, cell) in moves.drain(..).filter(|_| sight > 0 && total <= limit) {
                for at in self.after(spot, cell)? {
                    let next = self.next[at];
                    if std::mem::replace(&mut self.visits[next as usize].1, self.walks)
                        != self.walks
                    {
                        front.push(next);
                    }
                }
            }
        }
        self.front = (front, moves);
        // Sixteen steps of a walk take about as long as one node of the solver.
        budget.record(1 + steps / 16);
        Ok(total)
    }

    pub fn column(&self, cell: u128) -> u128 {
        let g = Position::new(self.solver.size()).board().geometry;
        g.column(g.column_of(cell))
    }
}
