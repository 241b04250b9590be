//! The solver's judgement of the moves of a game.

use quatre_board::Position;

/// Counts of how many of one player's moves were good.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    /// The number of moves for which the solver found the score both before and after.
    pub judged: u64,
    /// The number of moves that kept the exact score.
    pub perfect: u64,
    /// The number of moves that kept the result (win, draw or loss).
    pub keeping: u64,
}

/// The solver's judgement of one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Audit {
    /// The exact score of the opening from red's side, if the solver got that far.
    pub opening_for_red: Option<i32>,
    /// The counts of red's moves and of yellow's.
    pub moves: [Tally; 2],
    /// The number of the last move that worsened its player's result. Move 1 is the first stone on the board.
    pub thrown_on: Option<usize>,
    /// The counts of red's moves and of yellow's in each of the three [phases](phase) of the game.
    #[serde(default)]
    pub phases: [[Tally; 3]; 2],
}

/// The names of the phases of a game.
pub const PHASES: [&str; 3] = ["opening", "middle", "end"];

/// Returns the index in [`PHASES`] of a position's phase, which is how many thirds of the board are full.
pub fn phase(position: &Position) -> usize {
    (3 * position.plies() / position.size().cells()).min(2)
}

impl Tally {
    /// Returns the percentages of perfect and of result-keeping moves, if any were judged. They round down, so 100 means all.
    pub fn percentages(self) -> Option<[f64; 2]> {
        let share =
            |count: u64| (u128::from(count) * 10_000 / u128::from(self.judged)) as f64 / 100.0;
        (self.judged > 0).then(|| [share(self.perfect), share(self.keeping)])
    }

    /// Returns the tally of a single move.
    pub fn of_move(is_perfect: bool, keeps: bool) -> Tally {
        Tally { judged: 1, perfect: is_perfect.into(), keeping: keeps.into() }
    }
}

/// Shows the percentages of perfect and of result-keeping moves, or a dash if no move was judged.
impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.percentages() {
            Some([perfect, keeping]) => write!(f, "{perfect:.1} / {keeping:.1}"),
            None => f.write_str("-"),
        }
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.judged += other.judged;
        self.perfect += other.perfect;
        self.keeping += other.keeping;
    }
}
