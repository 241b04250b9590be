//! The inputs of the networks that see the board: 32 yes-or-no facts about each empty cell, in each column that still matters.

use quatre_board::{Bits, Geometry, Size, Word, lines};

use crate::isa::{Lanes, Vectored};
use crate::rules::forced::State;
use crate::rules::relevance::{Prospects, Relevance};

/// The number of empty cells that a network sees in each column, counted from the lowest.
pub const DEPTH: usize = 6;
const PER_PLAYER: usize = 14;

/// A network's view of the board: for each column, 32 one-bit facts about each of its lowest empty cells. The facts are zero
/// above the top of the board, and throughout a column that is full or in which no line can be won.
pub type Cells = [[u32; DEPTH]; Size::MAX_SIDE];

/// Computes a network's view of the board, for a position whose forced moves have been played.
#[inline(always)]
pub fn cells<G: Geometry<Word: Vectored>>(g: G, state: &State<G::Word>) -> Cells {
    let (relevance, empty) = (Relevance::of(g, state), state.empty(g));
    let live = empty ^ relevance.dead;
    let mut players = [
        player(g, state.mover, &relevance.mover, empty),
        player(g, state.follower, &relevance.follower, empty),
    ];
    // The player who would get the top row comes first, whoever is to move.
    let mover_has_top = empty.count() % 2 == 1;
    if !mover_has_top {
        players.swap(0, 1);
    }
    let shared =
        [live, g.even(), if mover_has_top { live } else { G::Word::ZERO }, !g.down(g.full(), 1)];
    let mut halves = [[0; 32]; 2];
    let mut planes = [live; 32];
    planes[..4].copy_from_slice(&shared);
    planes[4..].copy_from_slice(players.as_flattened());
    for (plane, &cells) in planes.iter().enumerate() {
        (halves[0][plane], halves[1][plane]) = ((cells & live).low(), (cells & live).high());
    }
    for half in &mut halves[..size_of::<G::Word>() / 8] {
        transpose(half);
    }

    let (mut cells, mut lowest) = (Cells::default(), lines::playable(g, live));
    while lowest != G::Word::ZERO {
        let first = lowest.first_index();
        let (column, row) = (first / g.stride(), first % g.stride());
        for (depth, cell) in cells[column as usize].iter_mut().enumerate() {
            let bit = (first as usize + depth) & 127;
            let facts = (halves[bit / 64][bit % 32] >> (bit & 32)) as u32;
            *cell = if row as usize + depth < g.size().height() { facts } else { 0 };
        }
        lowest = lowest.without_first();
    }
    cells
}

/// Returns one player's input bitboards for a neural network: the threats, and the cells of the lines that the player can still
/// complete, grouped by direction, by the number of missing stones and by row parity.
#[inline(always)]
fn player<G: Geometry>(
    g: G,
    stones: G::Word,
    prospects: &Prospects<G::Word>,
    empty: G::Word,
) -> [G::Word; PER_PLAYER] {
    let (playable, none, connect) = (lines::playable(g, empty), G::Word::ZERO, g.size().connect());
    let (mut by_direction, mut twice, mut by_parity, mut near) =
        ([[none; 3]; 2], [none; 2], [none; 2], none);
    for (direction, step) in lines::across(g).into_iter().enumerate() {
        let (open, at_least) = (prospects.open[direction], lines::with_at_least(g, stones, step));
        let (begun, close) = (open & at_least[connect - 4], open & at_least[connect - 3]);
        let covered = [open, begun, close].map(|starts| lines::cells_of(g, starts, step));
        for kind in 0..2 {
            twice[kind] = twice[kind]
                | (covered[kind + 1] & (by_direction[0][kind + 1] | by_direction[1][kind + 1]));
            let others = if kind == 0 { empty & g.even() } else { empty & !g.even() };
            by_parity[kind] = by_parity[kind]
                | lines::cells_of(g, begun & !lines::through(g, others & !playable, step), step);
        }
        for (cells, new) in by_direction[direction.min(1)].iter_mut().zip(covered) {
            *cells = *cells | new;
        }
        near = near | lines::cells_of(g, close & lines::through(g, playable, step), step);
    }
    let stack = prospects.open[3] & stones;
    let [[a, b, c], [d, e, f]] = by_direction;
    let vertical =
        [stack, stack & (stones >> 1)].map(|starts| lines::cells_of(g, starts, lines::UP));
    [
        prospects.threats,
        a,
        b,
        c,
        d,
        e,
        f,
        twice[0],
        twice[1],
        by_parity[0],
        by_parity[1],
        near,
        vertical[0],
        vertical[1],
    ]
}

/// Transposes two 32 by 32 bit matrices at once: one in the low halves of `rows`, and one in the high halves.
#[inline(always)]
fn transpose(rows: &mut [u64; 32]) {
    #[inline(always)]
    fn swap<const SPAN: usize>(rows: &mut [u64; 32]) {
        let mask = u64::MAX / ((1 << SPAN) + 1);
        for pair in 0..16 {
            let low = pair / SPAN * 2 * SPAN + pair % SPAN;
            let change = (rows[low] >> SPAN ^ rows[low + SPAN]) & mask;
            (rows[low], rows[low + SPAN]) = (rows[low] ^ change << SPAN, rows[low + SPAN] ^ change);
        }
    }
    swap::<16>(rows);
    swap::<8>(rows);
    swap::<4>(rows);
    swap::<2>(rows);
    swap::<1>(rows);
}
