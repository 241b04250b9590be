//! A claim is what a certificate proves in the end: the result of a real position.

use crate::game::Game;
use crate::grid::{Cells, Grid};
use crate::{Refusal, require};

/// A goal to prove, as two flags: whether it is the first player's goal, and whether that player must win rather than draw.
type Aim = (bool, bool);

/// Each result that a claim can state, with the goals that must be proven for it. A draw needs both players not to lose.
const RESULTS: [(&str, &[Aim]); 5] = [
    ("the first player wins", &[(true, true)]),
    ("the second player wins", &[(false, true)]),
    ("the first player does not lose", &[(true, false)]),
    ("the second player does not lose", &[(false, false)]),
    ("a draw", &[(true, false), (false, false)]),
];

/// The statement that a position has a certain result, such as "the first player wins".
pub struct Claim {
    first: Cells,
    second: Cells,
    words: &'static str,
    aims: &'static [Aim],
}

impl Claim {
    pub fn new(grid: &Grid, first: Cells, second: Cells, result: u8) -> Result<Claim, Refusal> {
        let known = RESULTS.get(usize::from(result).wrapping_sub(1));
        let &(words, aims) = known.ok_or("there is no such result")?;
        let is_position = first & second == 0
            && grid.can_be_empty(grid.cells ^ (first | second))
            && first.count_ones().wrapping_sub(second.count_ones()) <= 1
            && [grid.within(first), grid.within(second)] == [[0; 4]; 2];
        require(is_position, "a claim is of no position, or of one that has been won")?;
        Ok(Claim { first, second, words, aims })
    }

    fn first_moves(&self) -> bool {
        self.first.count_ones() == self.second.count_ones()
    }

    /// Returns the goals that must be proven for the claim: one `Game` for each player if it claims a draw, and otherwise one.
    pub fn games(&self, grid: &Grid) -> Vec<Game> {
        let game = |&(is_first, must_win): &Aim| {
            let stones = if is_first { self.first } else { self.second };
            let empty = grid.cells ^ (self.first | self.second);
            let prover_moves = is_first == self.first_moves();
            Game { empty, stones, dead: grid.through(stones), prover_moves, must_win }
        };
        self.aims.iter().map(game).collect()
    }

    pub fn mirror(&self, grid: &Grid) -> Claim {
        Claim { first: grid.mirror(self.first), second: grid.mirror(self.second), ..*self }
    }

    /// Returns the line that is printed for the claim, such as `6x4 connect 4, 6/6/6/6 r: the second player wins`.
    pub fn text(&self, grid: &Grid) -> String {
        let Grid { width, height, connect, .. } = *grid;
        let row = |row: u32| {
            let letter = |column: u32| match 1 << (column * (height + 1) + row) {
                cell if cell & self.first != 0 => 'r',
                cell if cell & self.second != 0 => 'y',
                _ => '.',
            };
            let letters: String = (0..width).map(letter).collect();
            // A run of empty cells is written as its length.
            (1..=width as usize)
                .rev()
                .fold(letters, |text, run| text.replace(&".".repeat(run), &run.to_string()))
        };
        let rows = (0..height).rev().map(row).collect::<Vec<_>>().join("/");
        let mover = if self.first_moves() { 'r' } else { 'y' };
        format!("{width}x{height} connect {connect}, {rows} {mover}: {}", self.words)
    }
}
