//! What a lemma is about: a position, less what does not matter.

use crate::grid::{Cells, Grid, Lines, by_direction};

/// A game between the prover and the opponent.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub empty: Cells,
    /// The prover's.
    pub stones: Cells,
    /// The lines with which the opponent cannot win.
    pub dead: Lines,
    pub prover_moves: bool,
    /// If not, a draw will do.
    pub must_win: bool,
}

impl Game {
    /// Whether it is a game on this grid.
    pub fn is_valid(&self, grid: &Grid) -> bool {
        grid.can_be_empty(self.empty) && self.stones & (self.empty | !grid.cells) == 0
    }

    /// The lowest empty cell of each column.
    pub fn playable(&self) -> Cells {
        self.empty & !(self.empty << 1)
    }

    /// The lines that have an empty cell, and are not dead.
    pub fn open_lines(&self, grid: &Grid) -> Lines {
        let unfinished = grid.through(self.empty);
        by_direction(|direction| unfinished[direction] & !self.dead[direction])
    }

    pub fn provers_threats(&self, grid: &Grid) -> Cells {
        grid.completing(grid.lines, self.stones) & self.empty
    }

    pub fn opponents_threats(&self, grid: &Grid) -> Cells {
        let alive = by_direction(|direction| grid.lines[direction] & !self.dead[direction]);
        grid.completing(alive, !self.empty) & self.empty
    }

    /// The game after its mover fills the playable `cell`, and does not win by it.
    pub fn after(&self, grid: &Grid, cell: Cells) -> Game {
        let mut next = Game { empty: self.empty ^ cell, prover_moves: !self.prover_moves, ..*self };
        if self.prover_moves {
            let killed = grid.through(cell);
            next.stones |= cell;
            next.dead = by_direction(|direction| self.dead[direction] | killed[direction]);
        }
        next
    }

    /// The same game, less the dead lines that have no empty cell, which nobody can complete.
    pub fn trimmed(&self, grid: &Grid) -> Game {
        let unfinished = grid.through(self.empty);
        Game {
            dead: by_direction(|direction| self.dead[direction] & unfinished[direction]),
            ..*self
        }
    }

    /// Whether `other` holds if this one does.
    pub fn covers(&self, other: &Game) -> bool {
        (self.empty, self.prover_moves) == (other.empty, other.prover_moves)
            && self.stones & !other.stones == 0
            && (0..4).all(|direction| self.dead[direction] & !other.dead[direction] == 0)
            && (self.must_win || !other.must_win)
    }

    pub fn mirror(&self, grid: &Grid) -> Game {
        let (empty, stones) = (grid.mirror(self.empty), grid.mirror(self.stones));
        Game { empty, stones, dead: grid.mirror_lines(self.dead), ..*self }
    }
}

/// Takes the `stopped` lines out of `lines`.
pub fn strike(lines: &mut Lines, stopped: Lines) {
    *lines = by_direction(|direction| lines[direction] & !stopped[direction]);
}
