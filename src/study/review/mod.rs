//! A verdict on each move of a game. docs/play.md has the rules.

mod chart;
#[cfg(feature = "serde")]
mod json;
mod judgement;
mod text;

pub use judgement::{Judgement, Verdict};

use quatre_board::{Column, Game, Notation, Player, Position};
use quatre_solver::Budget;

use crate::playing::{Explorer, Graph, Network};
use crate::scoring::Solver;
use crate::search::Chances;

/// The search for an estimate, which takes about a millisecond, and its memory.
const PLAYOUTS: u64 = 256;
const GRAPH_BYTES: usize = 4 << 20;

/// The judged moves of a game.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The game.
    pub game: Game,
    /// How many moves at the start the players were given, which are not judged.
    pub opening: usize,
    /// How many moves after those were too hard to solve.
    pub unsolved: usize,
    /// The chances of its player after each of those, which are estimates.
    pub estimates: Vec<Chances>,
    /// The others, in order.
    pub moves: Vec<Judgement>,
}

/// Judges the moves of `game` after its `opening`, from the last, until one takes more than `nodes`.
pub fn review(solver: &Solver, game: &Game, opening: usize, nodes: u64, budget: &Budget) -> Review {
    let solver = solver.on(game.size());
    let played: Vec<(Position, &Column)> =
        game.positions().zip(game.moves()).skip(opening).collect();
    let judge = |&(position, &column): &(Position, &Column)| {
        let scores = solver.column_scores(&position, &budget.part(nodes, None)).ok()?;
        Judgement::new(position, column, &scores)
    };
    let mut moves: Vec<Judgement> = played.iter().rev().map_while(judge).collect();
    moves.reverse();
    let (unsolved, graph) = (&played[..played.len() - moves.len()], Graph::new(GRAPH_BYTES));
    let estimate = |&(position, &column): &(Position, &Column)| {
        let (after, network) =
            (position.play(column).expect("the move was played"), Network::trained());
        -match after.outcome() {
            Some(_) => network.chances(&after),
            None => Explorer::chances(&after, PLAYOUTS, (network, &graph, &solver)),
        }
    };
    // From the last, so that each search meets what the game went on to show.
    let mut estimates: Vec<Chances> = unsolved.iter().rev().map(estimate).collect();
    estimates.reverse();
    Review {
        game: game.clone(),
        opening: opening.min(game.moves().len()),
        unsolved: unsolved.len(),
        estimates,
        moves,
    }
}

impl Review {
    /// A table, a chart and a summary, for a person to read.
    pub fn to_text(&self, notation: Notation) -> String {
        text::review(&self.game, self, notation)
    }

    /// The same as one object.
    #[cfg(feature = "serde")]
    pub fn to_json(&self, notation: Notation) -> serde_json::Value {
        json::review(&self.game, self, notation)
    }

    /// The share of a player's moves that were best or good, leaving out forced ones.
    pub(crate) fn accuracy(&self, player: Player) -> Option<f64> {
        let own = self
            .moves
            .iter()
            .filter(|m| m.position.mover() == player && m.verdict != Verdict::Forced);
        let sound: Vec<bool> =
            own.map(|m| matches!(m.verdict, Verdict::Best | Verdict::Good)).collect();
        (!sound.is_empty())
            .then(|| sound.iter().filter(|&&is| is).count() as f64 / sound.len() as f64)
    }

    /// Each unsolved move: the position before it, the move, and its estimate.
    fn estimated(&self) -> impl Iterator<Item = (Position, Column, Chances)> {
        let played = self.game.positions().zip(self.game.moves()).skip(self.opening);
        played
            .zip(&self.estimates)
            .map(|((position, &column), &chances)| (position, column, chances))
    }

    /// The last move that changed the result.
    pub fn turning_point(&self) -> Option<&Judgement> {
        self.moves.iter().rfind(|judgement| judgement.changes_result())
    }
}
