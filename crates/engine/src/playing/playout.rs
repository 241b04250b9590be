//! One playout: down the most urgent moves to a new position, and back up with what it is worth.

use quatre_board::{Bits, Board, Column, Geometry, Position, Runtime, Word};
use quatre_solver::rules::forced::{self, State};
use quatre_solver::{Budget, ExactSolver, Goal, Known, expected_nodes, rules};

use super::graph::Graph;
use super::memory::Memory;
use super::network::Network;
use super::node::{Assessment, EXPLORATION, Node, narrowed};

/// Each time a node's visits double, the solver tries it if a proof is expected to take at most this many nodes per visit.
const WORTH_SOLVING: f64 = 16.0;
/// The solver's node limit for a position in a playout, per visit that the position has had.
const SOLVER_NODES: u64 = 8;

/// The graph, network and solver that the playouts of one search share.
#[derive(Clone, Copy)]
pub struct Playouts<'a> {
    pub g: Runtime<u128>,
    pub graph: &'a Graph,
    pub network: &'a Network,
    pub solver: &'a ExactSolver,
    /// A lookup of the bounds that the solver has proven, if these playouts serve to order its moves.
    pub known: Option<Known<'a>>,
    /// The estimates that an earlier run of the long solve saved.
    pub memory: Option<&'a Memory>,
}

/// What to do at a position that is in the graph.
enum Step {
    Return(Assessment),
    Solve(u32),
    /// Follow a move. The fields are its index, its column and its visits.
    Descend(usize, Column, u32),
}

impl Playouts<'_> {
    /// Runs one playout from `state`, after its forced moves. `visits` is the visit count of the move that led here.
    pub fn visit(&self, state: State<u128>, visits: u32, budget: &Budget) -> Assessment {
        let settled = forced::settle(self.g, state, !0);
        let (state, key) = (settled.state, self.board(&settled.state).key());
        let found = match self.graph.with(key, |node| self.step(node, &state, visits)) {
            None => self.expand(&state, key),
            Some(Step::Return(found)) => found,
            Some(Step::Solve(visits)) => {
                let part = budget.part(SOLVER_NODES * u64::from(visits), None).aside();
                let position = Position::from_board(self.board(&state));
                let bounds = self.solver.narrow(&position, Goal::Result, &part);
                self.update(key, |node| node.prove(bounds)).unwrap_or(Assessment::of(bounds))
            }
            Some(Step::Descend(index, column, visits)) => {
                let found = self.visit(self.after(&state, column), visits, budget).flipped(true);
                self.update(key, |node| node.learn(index, found))
                    .unwrap_or_else(|| self.expand(&state, key))
            }
        };
        found.flipped(settled.turned != 0)
    }

    /// Returns the graph's current assessment of `state`, if it has one.
    pub fn known(&self, state: State<u128>) -> Option<Assessment> {
        let settled = forced::settle(self.g, state, !0);
        let found = self.graph.with(self.board(&settled.state).key(), |node| node.assessment())?;
        Some(found.flipped(settled.turned != 0))
    }

    /// Returns the line of most visited moves from `state`.
    pub fn line(&self, mut state: State<u128>) -> Vec<Column> {
        let favourite = |node: &mut Node| {
            let edges = node.edges().iter().filter(|edge| edge.visits > 0);
            edges
                .max_by_key(|edge| (edge.value == 1.0, edge.value > -1.0, edge.visits))
                .map(|edge| edge.column())
        };
        let next = || {
            let moves = state.safe_moves(self.g);
            let column = match moves.count() {
                1 => self.g.column_of(moves),
                _ => self.graph.with(self.board(&state).key(), favourite)??,
            };
            state = self.after(&state, column);
            Some(column)
        };
        std::iter::from_fn(next).collect()
    }

    fn step(&self, node: &mut Node, state: &State<u128>, visits: u32) -> Step {
        // Through transpositions, a position may already have more visits than the move that led here.
        if node.is_decided() || node.visits >= visits {
            return Step::Return(node.assessment());
        }
        let is_due = node.visits.is_power_of_two()
            && node.visits > 1
            && expected_nodes(state.empty(self.g).count() as usize)
                <= WORTH_SOLVING * f64::from(node.visits);
        match node.most_urgent(EXPLORATION).filter(|_| !is_due) {
            Some(index) => {
                let edge = node.begin(index, 1);
                Step::Descend(index, edge.column(), edge.visits)
            }
            None => {
                node.visits = node.visits.saturating_add(1);
                Step::Solve(node.visits)
            }
        }
    }

    fn update(&self, key: u128, change: impl FnOnce(&mut Node)) -> Option<Assessment> {
        self.graph.with(key, |node| {
            change(node);
            node.assessment()
        })
    }

    /// Makes the first visit to `state`, which has no forced move. Static rules may prove it; otherwise the network estimates it.
    fn expand(&self, state: &State<u128>, key: u128) -> Assessment {
        let board = self.board(state);
        let root = rules::node::Node::root(&board);
        let (mut bounds, moves) = (root.bounds(self.g), root.moves);
        if let Some(known) = self.known.filter(|_| bounds.sign().is_none()) {
            bounds = narrowed(bounds, known(&Position::from_board(board)));
        }
        if bounds.sign().is_some() {
            return Assessment::of(bounds);
        }
        let opinion = self.network.opinion(self.solver.cpu(), self.g, state, moves);
        let rests = std::iter::successors(Some(moves), |rest| {
            Some(rest.without_first()).filter(|&rest| rest != 0)
        });
        let least = -(state.empty(self.g).count() as i32) / 2;
        let mut node = Node::new(&opinion, rests.map(|rest| self.g.column_of(rest)), bounds, least);
        if let Some(sketch) = self.memory.and_then(|memory| memory.of(key)) {
            node.recall(sketch);
        }
        let found = node.assessment();
        self.graph.insert(key, node);
        found
    }

    fn after(&self, state: &State<u128>, column: Column) -> State<u128> {
        state.after(self.g, self.board(state).playable() & self.g.column(column))
    }

    fn board(&self, state: &State<u128>) -> Board<Runtime<u128>> {
        Board { geometry: self.g, mover: state.mover, follower: state.follower }
    }
}
