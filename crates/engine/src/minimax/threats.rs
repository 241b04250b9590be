//! The threats evaluation: open lines, and threats by their parity.
//!
//! When the board fills up in turn, one player gets the top row and every second row below it, and
//! the other gets the rest. A threat on a player's *own* rows wins that race; one on the other rows
//! seldom does. The weights come from `training/src/threats.rs`: a hundred points multiply the odds
//! of the exact result by e.

use quatre_board::{Bits, Board, Geometry, Player, Position, Word, lines};

/// The names of the threats evaluation's terms. A *chance* is an empty cell of a line that lacks two stones.
pub const TERMS: [&str; 14] = [
    "playable threats",
    "threats on own rows",
    "threats on other rows",
    "columns won on own rows",
    "any such column",
    "columns won on other rows",
    "two such columns",
    "stacked threats",
    "chances on own rows",
    "chances on other rows",
    "chances next to a threat or chance",
    "begun lines",
    "open lines",
    "open lines on own rows",
];

/// One player's count for each of the [`TERMS`].
pub type Terms = [i32; TERMS.len()];

/// The points for each pattern in [`TERMS`]. The outer index is 1 if the mover would get the top row when the board fills up. The
/// inner index is 0 for the mover's patterns, and 1 for the opponent's.
const WEIGHTS: [[Terms; 2]; 2] = [
    [
        [718, 78, -16, -8, 221, 104, 0, 23, 29, 15, 7, 8, -3, 26],
        [197, 3, 44, 139, 17, 42, 292, 45, 4, 21, 19, 16, -6, 7],
    ],
    [
        [727, 13, 43, 127, 23, 64, 252, 30, 13, 34, 10, 15, -4, 11],
        [187, 68, -23, -2, 200, 84, 30, 36, 19, 1, 22, 11, -7, 18],
    ],
];

/// Returns the index of the set of weights that applies, and the term counts of the mover and of the opponent.
pub fn terms(position: &Position) -> (usize, [Terms; 2]) {
    both(&position.board())
}

/// Returns the count and the points of each of `player`'s terms.
pub fn detail(position: &Position, player: Player) -> impl Iterator<Item = (i32, i32)> {
    let ((set, terms), side) = (terms(position), usize::from(player != position.mover()));
    terms[side].into_iter().zip(WEIGHTS[set][side]).map(|(count, weight)| (count, count * weight))
}

/// Returns the mover's points minus the opponent's.
#[inline]
pub(super) fn evaluate<G: Geometry>(board: &Board<G>) -> i32 {
    let (set, terms) = both(board);
    let points =
        |side: usize| terms[side].iter().zip(WEIGHTS[set][side]).map(|(a, b)| a * b).sum::<i32>();
    points(0) - points(1)
}

#[inline]
fn both<G: Geometry>(board: &Board<G>) -> (usize, [Terms; 2]) {
    let (g, empty) = (board.geometry, board.empty());
    let has_top = empty.count() % 2 == 1;
    let rows = if has_top { g.even() } else { !g.even() };
    let ours = lines::threats(g, board.mover, empty);
    let theirs = lines::threats(g, board.follower, empty);
    let mover = player(g, board.mover, empty, rows, [ours, theirs]);
    (has_top.into(), [mover, player(g, board.follower, empty, !rows, [theirs, ours])])
}

#[inline]
fn player<G: Geometry>(
    g: G,
    stones: G::Word,
    empty: G::Word,
    own_rows: G::Word,
    [threats, their_threats]: [G::Word; 2],
) -> Terms {
    let playable = lines::playable(g, empty);
    // A cell just above the opponent's threat is lost before it is reached.
    let useful = empty & !playable & !((their_threats & !playable) << 1);
    let lasting = threats & useful;
    let lowest = lasting & !lines::above(g, (threats | their_threats) & !playable);

    let (mut chances, mut begun, mut open, mut on_own) = (G::Word::empty(), 0, 0, 0);
    for step in lines::across(g) {
        let starts = lines::within(g, stones | (empty & !threats), step);
        // The starts of the lines with at least one, two and three stones.
        let mut at_least = [G::Word::ZERO; 3];
        for cell in 0..g.size().connect() as u32 {
            let here = starts & (stones >> (cell * step));
            let [one, two, three] = at_least;
            at_least = [one | here, two | (one & here), three | (two & here)];
        }
        chances = chances | lines::cells_of(g, at_least[g.size().connect() - 3], step);
        begun += at_least[g.size().connect() - 4].count();
        open += starts.count();
        on_own += (at_least[0] & !lines::through(g, empty & !own_rows & !playable, step)).count();
    }
    let chances = chances & useful;
    let near = chances | lasting;
    let (won, other) = ((lowest & own_rows).count(), (lowest & !own_rows).count());
    [
        (threats & playable).count(),
        (lasting & own_rows).count(),
        (lasting & !own_rows).count(),
        won,
        won.min(1),
        other,
        u32::from(other >= 2),
        (lasting & (threats >> 1)).count(),
        (chances & own_rows).count(),
        (chances & !own_rows).count(),
        (near & (near << 1)).count(),
        begun,
        open,
        on_own,
    ]
    .map(|count| count as i32)
}
