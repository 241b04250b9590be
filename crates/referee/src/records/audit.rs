//! What a judge has said of a game's moves.

use quatre_board::Position;

/// One player's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Tally {
    /// The moves whose scores before and after are known.
    pub judged: u64,
    /// Those that kept the exact score.
    pub perfect: u64,
    /// Those that kept the result.
    pub keeping: u64,
}

/// A game as the solver sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Audit {
    /// The exact score of the opening from red's side, if the solver got that far.
    pub opening_for_red: Option<i32>,
    /// Red's moves, and yellow's.
    pub moves: [Tally; 2],
    /// The last move that worsened its player's result, counting the stones on the board.
    pub thrown_on: Option<usize>,
    /// The same moves of red and of yellow, in each of the three [phases](phase).
    #[serde(default)]
    pub phases: [[Tally; 3]; 2],
}

/// The names of the phases of a game.
pub const PHASES: [&str; 3] = ["opening", "middle", "end"];

/// The index of a position's phase, by how many thirds of its board are full.
pub fn phase(position: &Position) -> usize {
    (3 * position.plies() / position.size().cells()).min(2)
}

impl Tally {
    /// The percentages of perfect and of result-keeping moves. They are rounded down, so that 100 means all.
    pub fn percentages(self) -> Option<[f64; 2]> {
        let share =
            |count: u64| (u128::from(count) * 10_000 / u128::from(self.judged)) as f64 / 100.0;
        (self.judged > 0).then(|| [share(self.perfect), share(self.keeping)])
    }

    /// That of one move.
    pub fn of_move(is_perfect: bool, keeps: bool) -> Tally {
        Tally { judged: 1, perfect: is_perfect.into(), keeping: keeps.into() }
    }
}

/// The two percentages, or a dash.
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
