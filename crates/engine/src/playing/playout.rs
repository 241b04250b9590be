//! One playout: down the most urgent moves to a new position, and back up with what it is worth.

use quatre_board::{Board, Column, Geometry, Position, Runtime, Word, each};
use quatre_solver::isa::Vectored;
use quatre_solver::rules::forced::{self, Settled, State};
use quatre_solver::rules::static_bounds;
use quatre_solver::{Budget, ExactSolver, Goal, Known, expected_nodes};

use super::graph::Graph;
use super::memory::Memory;
use super::network::Network;
use super::node::{Assessment, EXPLORATION, Node, narrowed};

/// Each time a node's visits double, the solver tries it if a proof is expected to take at most this many nodes per visit.
const WORTH_SOLVING: f64 = 16.0;
/// The solver's node limit for a position in a playout, per visit that the position has had.
const SOLVER_NODES: u64 = 8;
/// A move gets one more playout in a row for this many visits that it has had, since so few hardly change its value.
const VISITS_PER_RUN: u32 = 4;

/// The graph, network and solver that the playouts of one search share.
#[derive(Clone, Copy)]
pub struct Playouts<'a, G = Runtime<u128>> {
    pub g: G,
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
    /// Follow the move with this index and column.
    Descend(usize, Column, Run),
}

/// Playouts in a row, all of which begin with the same move.
#[derive(Clone, Copy)]
pub struct Run {
    pub count: u32,
    /// The visits of that move, including these playouts.
    pub visits: u32,
}

impl<'a> Playouts<'a> {
    /// Makes a `run` of playouts from `state`, in the narrowest bitboards that the board fits.
    pub fn run(&self, state: State<u128>, run: Run, budget: &Budget) -> Assessment {
        let size = self.g.size();
        match size.cells() + size.width() {
            _ if quatre_solver::IS_SMALL || size.connect() != 4 => self.visit(state, run, budget),
            ..=64 => self.on(Runtime::<u64, 4>::new(size)).visit(state.truncated(), run, budget),
            _ => self.on(Runtime::<u128, 4>::new(size)).visit(state, run, budget),
        }
    }

    fn on<G>(&self, g: G) -> Playouts<'a, G> {
        let Playouts { graph, network, solver, known, memory, .. } = *self;
        Playouts { g, graph, network, solver, known, memory }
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
}

impl<G: Geometry<Word: Vectored>> Playouts<'_, G> {
    /// Makes a `run` of playouts from `state`, after its forced moves.
    fn visit(&self, state: State<G::Word>, mut run: Run, budget: &Budget) -> Assessment {
        let settled = forced::settle(self.g, state, !G::Word::ZERO);
        let (state, key) = (settled.state, self.board(&settled.state).key().widen());
        let mut next = self.graph.with(key, |node| self.step(node, &state, &mut run));
        let found = loop {
            next = match next {
                None => match self.expand(&settled, key) {
                    found if run.count <= 1 || found.bounds.sign().is_some() => break found,
                    _ => {
                        run.count -= 1;
                        self.graph.with(key, |node| self.step(node, &state, &mut run))
                    }
                },
                Some(Step::Return(found)) => break found,
                Some(Step::Solve(visits)) => {
                    let part = budget.part(SOLVER_NODES * u64::from(visits), None).aside();
                    let bounds = self.solver.narrow(&self.position(&state), Goal::Result, &part);
                    let next = self.graph.with(key, |node| {
                        node.prove(bounds);
                        self.step(node, &state, &mut run)
                    });
                    next.or(Some(Step::Return(Assessment::of(bounds))))
                }
                Some(Step::Descend(index, column, below)) => {
                    let found = self.visit(self.after(&state, column), below, budget);
                    self.graph.with(key, |node| {
                        node.learn(index, found.flipped(true));
                        self.step(node, &state, &mut run)
                    })
                }
            }
        };
        found.flipped(settled.turned != 0)
    }

    /// Chooses what the next playouts of `run` do at `node`, and takes them off the run.
    #[inline(always)]
    fn step(&self, node: &mut Node, state: &State<G::Word>, run: &mut Run) -> Step {
        // Through transpositions, a position may already have more visits than the move that led here.
        let left = run.count.min(run.visits.saturating_sub(node.visits));
        if node.is_decided() || left == 0 {
            return Step::Return(node.assessment());
        }
        let is_due = node.visits.is_power_of_two()
            && node.visits > 1
            && expected_nodes(state.empty(self.g).count() as usize)
                <= WORTH_SOLVING * f64::from(node.visits);
        let Some(index) = node.most_urgent(EXPLORATION).filter(|_| !is_due) else {
            (node.visits, run.count) = (node.visits.saturating_add(1), left - 1);
            return Step::Solve(node.visits);
        };
        let until_due = (u32::MAX >> node.visits.leading_zeros()) - node.visits + 1;
        let count = left.min(until_due).min(1 + node.edges()[index].visits / VISITS_PER_RUN);
        let edge = node.begin(index, count);
        run.count = left - count;
        Step::Descend(index, edge.column(), Run { count, visits: edge.visits })
    }

    /// Makes the first visit to a position. Static rules may prove it; otherwise the network estimates it.
    fn expand(&self, settled: &Settled<G::Word>, key: u128) -> Assessment {
        let (Settled { state, moves, .. }, mut bounds) =
            (settled, static_bounds::all(self.g, settled));
        if let Some(known) = self.known.filter(|_| bounds.sign().is_none()) {
            bounds = narrowed(bounds, known(&self.position(state)));
        }
        if bounds.sign().is_some() {
            return Assessment::of(bounds);
        }
        let opinion = self.network.opinion(self.solver.cpu(), self.g, state, *moves);
        let columns = each(*moves).map(|cell| self.g.column_of(cell));
        let least = -(state.empty(self.g).count() as i32) / 2;
        let mut node = Node::new(&opinion, columns, bounds, least);
        if let Some(sketch) = self.memory.and_then(|memory| memory.of(key)) {
            node.recall(sketch);
        }
        let found = node.assessment();
        self.graph.insert(key, node);
        found
    }

    fn after(&self, state: &State<G::Word>, column: Column) -> State<G::Word> {
        state.after(self.g, self.board(state).playable() & self.g.column(column))
    }

    fn board(&self, state: &State<G::Word>) -> Board<G> {
        Board { geometry: self.g, mover: state.mover, follower: state.follower }
    }

    fn position(&self, state: &State<G::Word>) -> Position {
        let [mover, follower] = [state.mover, state.follower].map(Word::widen);
        Position::from_board(Board { geometry: Runtime::new(self.g.size()), mover, follower })
    }
}
