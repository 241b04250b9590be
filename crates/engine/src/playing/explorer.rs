//! The root of the search: its moves, the threads, and the lines that it reports.

use std::cmp::Reverse;
use std::sync::{Mutex, MutexGuard, PoisonError};

use quatre_board::{Column, Geometry, Position, Size};
use quatre_platform::together;
use quatre_solver::rules::forced::State;
use quatre_solver::{Bounds, Budget, ExactSolver, Score};

use super::graph::Graph;
use super::network::{Network, Opinion};
use super::node::{Assessment, EXPLORATION, Edge, Node, narrowed};
use super::playout::{Playouts, Run};
use crate::values::{Chances, Line, Value};

/// The number of playouts between two checks of the budget.
const STRETCH: u64 = 16;
/// Fewer playouts than this are not worth starting threads for.
const SHARED_PLAYOUTS: u64 = 512;
/// How many times more the root favours rarely visited moves when several best moves are wanted, so that weaker ones get visits.
const FOR_SEVERAL: f32 = 10.0;

/// One move at the root of the playing search, with its estimate.
#[derive(Clone, Copy)]
pub struct Move {
    pub column: Column,
    /// The number of playouts that began with this move.
    pub visits: u32,
    /// The move's estimated value and proven bounds, for the player who makes it.
    pub found: Assessment,
}

/// The playing search of one position: a best-first search that the network guides, and that can be continued.
pub struct Explorer<'a> {
    playouts: Playouts<'a>,
    /// The position after each move, or `None` if the game is then over or can be won in one move.
    children: Vec<Option<State<u128>>>,
    root: Mutex<Node>,
    exploration: f32,
}

impl<'a> Explorer<'a> {
    /// Starts a search for the best `lines` among the legal `moves`. It reuses what `graph` already knows about them.
    pub fn new(
        position: &Position,
        moves: &[Column],
        lines: usize,
        (network, graph, solver): (&'a Network, &'a Graph, &'a ExactSolver),
    ) -> Explorer<'a> {
        graph.begin();
        let (board, most) = (position.board(), position.size().cells() as i32);
        let (g, any) = (board.geometry, Bounds::between(-most, most));
        let playouts = Playouts { g, graph, network, solver, known: None, memory: None };
        let state = State::new(g, board.mover, board.follower);
        let opinion = match board.winning_cells() == 0 && state.safe_moves(g).count_ones() > 1 {
            true => network.opinion(solver.cpu(), g, &state, board.playable()),
            false => Opinion { value: 0.0, draw: 0.0, moves: [[0.0; 2]; Size::MAX_SIDE] },
        };
        let (mut root, mut children) =
            (Node::new(&opinion, moves.iter().copied(), any, -most), Vec::new());
        for (index, &column) in moves.iter().enumerate() {
            let at_sight = Score::at_sight(&position.play(column).expect("the move is legal"));
            let child =
                at_sight.is_none().then(|| state.after(g, board.playable() & g.column(column)));
            let ended = at_sight.map(|score| Assessment::of(Bounds::exactly(score)));
            if let Some(found) = ended.or_else(|| playouts.known(child?)) {
                root.begin(index, if found.bounds.sign().is_some() { 1 } else { found.visits });
                root.learn(index, found.flipped(true));
            }
            children.push(child);
        }
        let exploration = if lines > 1 { FOR_SEVERAL * EXPLORATION } else { EXPLORATION };
        Explorer { playouts, children, root: Mutex::new(root), exploration }
    }

    /// Estimates the mover's chances in an unfinished game, by `count` playouts.
    pub fn chances(
        position: &Position,
        count: u64,
        parts: (&Network, &Graph, &ExactSolver),
    ) -> Chances {
        let moves: Vec<Column> = position.children().map(|(column, _)| column).collect();
        let explorer = Explorer::new(position, &moves, 1, parts);
        explorer.explore(count, &moves, &Budget::new());
        let best = explorer.moves()[0].found;
        let proven = explorer.root().assessment().bounds.sign();
        proven.map_or_else(|| best.chances(), Chances::certain)
    }

    /// Makes about `count` more playouts among the `wanted` moves. Returns whether there is more to find.
    pub fn explore(&self, count: u64, wanted: &[Column], budget: &Budget) -> bool {
        let (helpers, goal) = (budget.helpers(), u64::from(self.root().visits) + count);
        let work = || {
            while u64::from(self.root().visits) < goal
                && let Ok(granted) = budget.grant()
            {
                for _ in 0..granted.min(STRETCH) {
                    self.playout(wanted, budget)?;
                }
                budget.record(granted.min(STRETCH));
            }
            Some(())
        };
        let is_open =
            together(if count < SHARED_PLAYOUTS { 0 } else { helpers }, work)[0].is_some();
        is_open && goal < u64::from(u32::MAX / 2)
    }

    fn playout(&self, wanted: &[Column], budget: &Budget) -> Option<()> {
        let is_open =
            |edge: &Edge| edge.bounds().sign().is_none() && wanted.contains(&edge.column());
        let mut root = self.root();
        let unseen = root.edges().iter().position(|edge| edge.visits == 0 && is_open(edge));
        let index = unseen.or_else(|| root.most_urgent_of(self.exploration, is_open))?;
        let visits = root.begin(index, 1).visits;
        drop(root);
        let found = self.playouts.run(self.children[index]?, Run { count: 1, visits }, budget);
        self.root().learn(index, found.flipped(true));
        Some(())
    }

    /// Adds the solver's proven `bounds` on a move, if they tell something new about its result.
    pub fn learn(&self, column: Column, bounds: Bounds) {
        let mut root = self.root();
        let results =
            |bounds: Bounds| [bounds.lower, bounds.upper].map(|score| score.value().signum());
        let is_news = |edge: &Edge| {
            edge.column() == column
                && results(narrowed(edge.bounds(), bounds)) != results(edge.bounds())
        };
        if let Some(index) = root.edges().iter().position(is_news) {
            let found = Assessment::new(0.0, root.assessment().draw, 0, bounds);
            root.learn(index, found);
        }
    }

    /// Returns the moves, the best first. Among lost moves, the best is the one that had the most visits.
    pub fn moves(&self) -> Vec<Move> {
        let root = self.root().clone();
        let assess = |(edge, child): (&Edge, &Option<State<u128>>)| {
            let draw = child
                .and_then(|child| self.playouts.known(child))
                .unwrap_or(root.assessment())
                .draw;
            let found = Assessment::new(edge.value, draw, edge.visits, edge.bounds());
            Move { column: edge.column(), visits: edge.visits, found }
        };
        let mut moves: Vec<_> = root.edges().iter().zip(&self.children).map(assess).collect();
        moves.sort_by_cached_key(|Move { visits, found, .. }| {
            (((3.0 - found.value + doubt(found)) * 1e6) as u32, Reverse(*visits))
        });
        moves
    }

    /// Returns the length of the best line, in plies.
    pub fn depth(&self) -> usize {
        self.line(self.moves()[0].column).moves.len()
    }

    /// Returns the most visited line that begins with `column`, with its estimated value.
    pub fn line(&self, column: Column) -> Line {
        let index = self.root().edges().iter().position(|edge| edge.column() == column);
        let rest =
            index.and_then(|index| self.children[index]).map(|child| self.playouts.line(child));
        let Move { found, .. } =
            self.moves().into_iter().find(|m| m.column == column).expect("the move is searched");
        let (moves, chances) = ([vec![column], rest.unwrap_or_default()].concat(), found.chances());
        Line { value: Value::Points(chances.points()), moves, chances: Some(chances) }
    }

    fn root(&self) -> MutexGuard<'_, Node> {
        self.root.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Returns the penalty on a move's value when moves are ranked, which is larger the fewer visits it has. The penalty also puts a
/// proven win above every estimate, and a proven loss below.
fn doubt(found: &Assessment) -> f32 {
    match found.bounds.sign() {
        Some(sign) => -2.0 * sign as f32,
        None => 1.0 / (1.0 + found.visits as f32).sqrt(),
    }
}
