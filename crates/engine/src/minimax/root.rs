//! Iterative deepening: the root's moves, searched one ply deeper each time.

use std::cmp::Reverse;

use quatre_board::{Column, Geometry, Position, with_geometry};
use quatre_solver::{Budget, Meter, Stopped};

use super::alphabeta::AlphaBeta;
use super::memory::Memory;
use super::{Evaluation, Worth};
use crate::values::Line;

#[derive(Clone, Debug)]
struct RootMove {
    /// The move's place in the order that breaks ties.
    tie: usize,
    /// The move's value if it is one of the best moves that were asked for, and otherwise an upper bound.
    worth: Worth,
    /// The move's value plus any points that the caller added to vary the play. The moves are sorted by this.
    rank: Worth,
    /// The move, followed by the best replies.
    line: Vec<Column>,
}

/// A Min-Max search that can be taken deeper.
pub struct Deepener {
    position: Position,
    evaluation: Evaluation,
    memory: Memory,
    /// The moves in the order that breaks ties, each with a random bonus in points that is added to its value to vary the play.
    ties: Vec<(Column, i32)>,
    /// The moves as the last completed depth found them, the best first.
    moves: Vec<RootMove>,
    lines: usize,
    depth: usize,
}

impl Deepener {
    /// Starts a search for the best `lines` among the legal `moves`, and searches one ply. A tie goes to the earlier move.
    pub fn new(
        position: &Position,
        evaluation: Evaluation,
        moves: &[Column],
        lines: usize,
        budget: &Budget,
    ) -> Deepener {
        let moves: Vec<_> = moves.iter().map(|&column| (column, 0)).collect();
        Deepener::with_bonuses(position, evaluation, &moves, lines, budget)
    }

    /// Starts a search like [`new`](Self::new), in which each move has a bonus in points that counts when moves are ranked.
    pub fn with_bonuses(
        position: &Position,
        evaluation: Evaluation,
        moves: &[(Column, i32)],
        lines: usize,
        budget: &Budget,
    ) -> Deepener {
        let (memory, ties) = (Memory::new(), moves.to_vec());
        let mut deepener = Deepener {
            position: *position,
            evaluation,
            memory,
            ties,
            moves: Vec::new(),
            lines,
            depth: 0,
        };
        let first = Budget::default();
        deepener
            .deepen_among(&first, &moves.iter().map(|&(column, _)| column).collect::<Vec<_>>())
            .expect("nothing stops the first ply");
        budget.record(first.nodes());
        deepener
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// Tells whether the search is deep enough to see every game to its end.
    pub fn is_complete(&self) -> bool {
        self.depth >= self.position.size().cells() - self.position.plies()
    }

    /// Returns the moves, the best first.
    pub fn order(&self) -> impl Iterator<Item = Column> {
        self.moves.iter().map(|root_move| root_move.line[0])
    }

    /// Returns the line of every move, the best first. Past the requested number of lines, the values are only upper bounds.
    pub fn all_lines(&self) -> impl Iterator<Item = Line> {
        let line = |m: &RootMove| Line::new(m.worth.value(&self.position), m.line.clone());
        self.moves.iter().map(line)
    }

    pub fn lines(&self) -> Vec<Line> {
        self.all_lines().take(self.lines).collect()
    }

    /// Searches one ply deeper. If the search is stopped, the results of the last depth are kept.
    pub fn deepen(&mut self, budget: &Budget) -> Result<(), Stopped> {
        self.deepen_among(budget, &self.order().collect::<Vec<_>>())
    }

    /// Searches only `moves` one ply deeper, in the given order. They must be among the moves that the search began with.
    pub fn deepen_among(&mut self, budget: &Budget, moves: &[Column]) -> Result<(), Stopped> {
        self.moves = with_geometry!(self.position.size(), g => self.search(g, budget, moves))?;
        self.depth += 1;
        Ok(())
    }

    fn search<G: Geometry>(
        &mut self,
        g: G,
        budget: &Budget,
        moves: &[Column],
    ) -> Result<Vec<RootMove>, Stopped> {
        budget.grant()?;
        self.memory.grow(self.depth);
        let (board, meter) = (self.position.board().convert(g), Meter::new(budget));
        let mut search = AlphaBeta { evaluation: self.evaluation, memory: &mut self.memory, meter };
        let mut done: Vec<RootMove> = Vec::new();
        for &column in moves {
            let tie = self.ties.iter().take_while(|&&(earlier, _)| earlier != column).count();
            let bonus = self.ties[tie].1;
            let child = board.with(board.landing(column).expect("the move is legal"));
            // What this move must exceed to be among the best lines.
            let alpha =
                done.get(self.lines - 1).map_or(-Worth::INFINITY, |last| match tie < last.tie {
                    true => last.rank.plus(-bonus).below(),
                    false => last.rank.plus(-bonus),
                });
            let worth = match child.is_won() {
                true => search.meter.tick().map(|()| Worth::win_with(child.plies()))?,
                false => -search.search(&child, self.depth, -Worth::INFINITY, -alpha)?,
            };
            let line = [vec![column], search.line(child, self.depth)].concat();
            let rank = worth.plus(bonus);
            let place = done
                .partition_point(|other| (Reverse(other.rank), other.tie) < (Reverse(rank), tie));
            done.insert(place, RootMove { tie, worth, rank, line });
        }
        Ok(done)
    }
}
