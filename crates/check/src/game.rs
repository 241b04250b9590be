//! The subject of a lemma: a position, without the details that do not matter to its proof.

use crate::grid::{Cells, Grid, Lines, by_direction};

/// A position and a goal for one player, the *prover*. The game *holds* if the prover can reach the goal against any defence.
#[derive(Clone, Copy, Debug)]
pub struct Game {
    pub empty: Cells,
    /// The stones of the prover, the player whose win or draw is being shown.
    pub stones: Cells,
    /// The lines with which the opponent cannot win.
    pub dead: Lines,
    pub prover_moves: bool,
    /// Whether the goal is a win. If false, a draw is enough.
    pub must_win: bool,
}

impl Game {
    /// Tells whether the empty cells are possible on `grid`, and all stones lie on filled cells of it.
    pub fn is_valid(&self, grid: &Grid) -> bool {
        grid.can_be_empty(self.empty) && self.stones & (self.empty | !grid.cells) == 0
    }

    pub fn playable(&self) -> Cells {
        self.empty & !(self.empty << 1)
    }

    /// Returns the lines that the opponent could still complete: each has an empty cell and is not dead.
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

    /// Returns the game after the player to move fills the playable `cell`. The move must not win.
    pub fn after(&self, grid: &Grid, cell: Cells) -> Game {
        let mut next = Game { empty: self.empty ^ cell, prover_moves: !self.prover_moves, ..*self };
        if self.prover_moves {
            let killed = grid.through(cell);
            next.stones |= cell;
            next.dead = by_direction(|direction| self.dead[direction] | killed[direction]);
        }
        next
    }

    /// Returns the game without the dead lines that have no empty cell, since nobody can complete those anyway.
    pub fn trimmed(&self, grid: &Grid) -> Game {
        let unfinished = grid.through(self.empty);
        Game {
            dead: by_direction(|direction| self.dead[direction] & unfinished[direction]),
            ..*self
        }
    }

    /// Tells whether a proof of this game's goal also proves that of `other`, which is then at least as good for the prover.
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
