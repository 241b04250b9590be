//! The playing search as the adviser of costly questions.

use std::io;
use std::sync::OnceLock;

use quatre_board::{Position, Size};
use quatre_solver::rules::forced::State;
use quatre_solver::{Advice, Adviser, Bounds, Budget, ExactSolver, Known};

use super::graph::Graph;
use super::memory::Memory;
use super::network::Network;
use super::node::{Edge, Node};
use super::playout::{Playouts, Run};

/// The size of the transposition table for the short endgame solves that end playouts.
const ENDGAME_MEGABYTES: usize = 4;
/// The number of playouts between two checks of the budget.
const STRETCH: u32 = 64;

/// The playing search as the source of the move order in costly questions.
///
/// It keeps one graph for whether red wins, and one for whether yellow does. In a shared graph, all the drawing moves of a player
/// who cannot win would look alike, though the one that comes nearest to a win is the easiest to prove.
struct PlayingAdviser {
    network: &'static Network,
    /// The graph for the question whether red wins, and the graph for whether yellow does.
    graphs: [Graph; 2],
    memories: OnceLock<[Memory; 2]>,
    solver: ExactSolver,
}

/// Creates a solver with a table of `megabytes`, whose costly questions get the playing search's advice.
pub fn advised_solver(size: Size, megabytes: usize) -> io::Result<ExactSolver> {
    let solver = ExactSolver::new(size, megabytes)?;
    Ok(if quatre_solver::IS_SMALL { solver } else { advised_by(Network::advising(), solver) })
}

/// Lets a playing search with this `network` advise `solver`.
pub fn advised_by(network: &'static Network, solver: ExactSolver) -> ExactSolver {
    solver.with_adviser(Box::new(move |size, megabytes| {
        let graphs = [(); 2].map(|()| Graph::beside(megabytes / 2));
        let solver = ExactSolver::new(size, ENDGAME_MEGABYTES).ok()?;
        Some(Box::new(PlayingAdviser { network, graphs, memories: OnceLock::new(), solver }))
    }))
}

impl PlayingAdviser {
    fn graph(&self, (position, beta): (&Position, i32)) -> (&Graph, &Memory) {
        let index = (position.plies() + usize::from(beta <= 0)) % 2;
        (&self.graphs[index], &self.memories()[index])
    }

    fn memories(&self) -> &[Memory; 2] {
        self.memories.get_or_init(Default::default)
    }
}

impl Adviser for PlayingAdviser {
    fn advice(
        &self,
        question @ (position, beta): (&Position, i32),
        visits: u32,
        known: Known<'_>,
        budget: &Budget,
    ) -> Option<Advice> {
        let ((graph, memory), solver, board) =
            (self.graph(question), &self.solver, position.board());
        let known = &|below: &Position| {
            let beta = if below.mover() == position.mover() { beta } else { 1 - beta };
            known(below)
                .answer(beta)
                .map_or(Bounds::UNKNOWN, |value| Bounds::of_answer(beta, value))
        };
        let (g, key, network) = (board.geometry, board.key(), self.network);
        let playouts =
            Playouts { g, graph, network, solver, known: Some(known), memory: Some(memory) };
        // One visit is enough to restore the estimates that an earlier run saved.
        let visits = visits.max(memory.of(key).is_some().into());
        // Other threads add to the same count, so it is read again after each stretch of playouts.
        for _ in 0..visits.div_ceil(STRETCH) {
            let done = graph.with(key, |node| node.assessment().visits).unwrap_or(0);
            if done >= visits || budget.grant().is_err() {
                break;
            }
            let (state, count) =
                (State::new(g, board.mover, board.follower), STRETCH.min(visits - done));
            playouts.run(state, Run { count, visits: u32::MAX }, budget);
            budget.record(count.into());
        }
        graph.with(key, |node| advice(node))
    }

    fn learn(&self, question: (&Position, i32), bounds: Bounds) {
        self.graph(question).0.with(question.0.board().key(), |node| node.prove(bounds));
    }

    fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        for (graph, memory) in self.graphs.iter().zip(self.memories()) {
            memory.write(graph, self.solver.size().width(), &mut bytes);
        }
        bytes
    }

    fn restore(&self, mut bytes: &[u8]) {
        let width = self.solver.size().width();
        self.memories.get_or_init(|| [(); 2].map(|()| Memory::read(&mut bytes, width)));
    }
}

fn advice(node: &Node) -> Advice {
    let mut values = [-1.0; Size::MAX_SIDE];
    for edge @ &Edge { value, visits, .. } in node.edges() {
        // Half a standard error is subtracted, so that a move with few visits does not come first by luck.
        let error = ((1.0 - value * value) / (1.0 + visits as f32)).max(0.0).sqrt();
        values[edge.column().index()] = (value - error / 2.0).max(-1.0);
    }
    Advice { visits: node.visits, draw: node.assessment().draw, values }
}
