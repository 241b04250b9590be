//! Finds the simplest reason for a result, or a line of best play that leads to a position with such a reason.

use std::collections::HashSet;
use std::fmt;

use quatre_board::{Column, Geometry, Outcome, Position};
use quatre_solver::{Budget, ExactSolver, Goal, Score};

use super::follow_up::FollowUp;
use super::tactics::{self, Trap};

/// To reach a position that is easy to explain, several best lines are followed for this many plies, and only one after that.
const WIDE_PLIES: usize = 8;
/// The most best lines that are followed at once to reach a position that is easy to explain. `WIDE_NODES` limits their nodes.
const WIDTH: usize = 40;
const WIDE_NODES: u64 = 60_000;

/// A game that is won within this many plies is not explained by a strategy that takes longer.
pub const NEAR_PLIES: usize = 10;

/// A reason why a position has its result. Every reason is checked move by move, without the solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    WinInOne(Column),
    /// A sequence in which all the loser's moves are forced, and the threats at its end, which the loser cannot stop.
    Chain(Vec<Column>, Trap),
    /// A follow-up strategy. If it belongs to the player to move, the column is the move that sets it up.
    Strategy(Option<Column>, FollowUp),
    /// The game is over.
    Over,
}

/// A kind of reason for a position's result, such as a double threat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Motif {
    /// The player to move can complete a line at once.
    WinInOne,
    /// The winner makes two threats at once, side by side or one on top of the other.
    DoubleThreat,
    /// Every move of the loser is just below a threat, and so allows a win.
    NoSafeMove,
    /// The winner makes a series of moves that each leave the loser only one answer.
    ForcedMoves,
    /// A player secures the result by answering each move in the same column.
    FollowUp,
    /// No simple reason applies yet. Best play leads to a position where one does, or to the end of the game.
    BestLine,
}

impl Reason {
    /// Finds the simplest reason why `position` ends in `outcome`. If the exact `score` shows a quick win, a slower strategy is
    /// not accepted as the reason.
    pub fn find(position: &Position, outcome: Outcome, score: Option<Score>) -> Option<Reason> {
        let reason = Reason::simplest(position, outcome)?;
        let plies =
            score.filter(|&score| score != Score::DRAW).map(|score| score.plies_to_end(position));
        let (Reason::Strategy(first, plan), Some(plies @ ..=NEAR_PLIES)) = (&reason, plies) else {
            return Some(reason);
        };
        let start = position.after(first.as_slice()).expect("the move is legal").board();
        (first.iter().len() + plan.longest_game(&start).len() + 2 <= plies).then_some(reason)
    }

    fn simplest(position: &Position, outcome: Outcome) -> Option<Reason> {
        let (board, mover_wins) = (position.board(), outcome == Outcome::Win(position.mover()));
        if let Some(actual) = position.outcome() {
            return (actual == outcome).then_some(Reason::Over);
        }
        if board.winning_cells() != 0 {
            return mover_wins
                .then(|| Reason::WinInOne(board.geometry.column_of(board.winning_cells())));
        }
        let is_win = outcome != Outcome::Draw;
        let chain =
            || tactics::chain(&board, mover_wins).map(|(moves, trap)| Reason::Chain(moves, trap));
        let movers = || {
            position.children().find_map(|(column, child)| {
                Some(Reason::Strategy(Some(column), FollowUp::find(&child.board(), is_win)?))
            })
        };
        let followers = || FollowUp::find(&board, is_win).map(|plan| Reason::Strategy(None, plan));
        match (is_win, mover_wins) {
            (false, _) => movers().or_else(followers),
            (true, true) => chain().or_else(movers),
            (true, false) => chain().or_else(followers),
        }
    }

    /// Follows best play from `position`, whose exact score is `score`, until a reason applies, and returns the moves and the
    /// reason. If the budget ends first, the moves so far are returned without a reason.
    pub fn ahead(
        exact: &ExactSolver,
        position: &Position,
        mut score: Score,
        budget: &Budget,
    ) -> (Vec<Column>, Option<Reason>) {
        let (outcome, start) = (score.outcome(position), budget.nodes());
        let mut lines = vec![(Vec::new(), *position)];
        loop {
            let (mut longer, mut seen) = (Vec::new(), HashSet::new());
            for (line, at) in &lines {
                let is_wide = line.len() < WIDE_PLIES
                    && longer.len() < WIDTH
                    && budget.nodes() - start < WIDE_NODES;
                let moves = match is_wide {
                    true => exact.best_moves(at, score, Goal::Exact, budget).unwrap_or_default(),
                    false if longer.is_empty() => {
                        exact.best_move(at, score, budget).into_iter().collect()
                    }
                    false => break,
                };
                for (column, child) in at
                    .children()
                    .filter(|(column, child)| moves.contains(column) && seen.insert(child.key()))
                {
                    let line = [&line[..], &[column]].concat();
                    match Reason::find(&child, outcome, Some(-score)) {
                        Some(reason) => return (line, Some(reason)),
                        None => longer.push((line, child)),
                    }
                }
            }
            if longer.is_empty() {
                return (lines.swap_remove(0).0, None);
            }
            (lines, score) = (longer, -score);
        }
    }

    /// Returns the moves that this explanation plays out: the winning move, the forced sequence, or a strategy's first move.
    pub fn moves(&self) -> &[Column] {
        match self {
            Reason::WinInOne(column) => std::slice::from_ref(column),
            Reason::Chain(moves, _) => moves,
            Reason::Strategy(first, _) => first.as_slice(),
            Reason::Over => &[],
        }
    }

    pub fn motif(&self) -> Motif {
        match self {
            Reason::WinInOne(_) => Motif::WinInOne,
            Reason::Chain(moves, _) if moves.len() > 1 => Motif::ForcedMoves,
            Reason::Chain(_, Trap::NoSafeMove(_)) => Motif::NoSafeMove,
            Reason::Chain(..) => Motif::DoubleThreat,
            Reason::Strategy(..) => Motif::FollowUp,
            Reason::Over => Motif::BestLine,
        }
    }
}

impl Motif {
    /// Every motif with its name in JSON and on the command line, the simplest first.
    pub const NAMES: &[(&str, Motif)] = &[
        ("win-in-one", Motif::WinInOne),
        ("double-threat", Motif::DoubleThreat),
        ("no-safe-move", Motif::NoSafeMove),
        ("forced-moves", Motif::ForcedMoves),
        ("follow-up", Motif::FollowUp),
        ("best-line", Motif::BestLine),
    ];
}

impl fmt::Display for Motif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Motif::NAMES[*self as usize].0)
    }
}
