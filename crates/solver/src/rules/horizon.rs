//! The horizon rule, which proves that a player cannot win within a few moves.
//!
//! Half the work of an exact score goes into showing that a win comes *no sooner*. The *defender* shows it by following up, as in
//! [`proofs`](super::proofs), which puts a price on each of the *attacker's* cells: the moves that the attacker must make in its
//! column. A line whose prices add up to more than the moves that are left does not count.
//!
//! ```text
//!   . . . 3
//!   3 . 2 .       The third column is *loose*: the attacker who takes its playable cell is answered in another loose
//!   . 2 . 2       column. All other moves are answered on top. The diagonal from `x` is open, but takes
//!   2 . 1 .       seven moves.
//!   . 1 1 1
//!   1 o x o
//! ```
//!
//! The defender runs out of answers only when the attacker takes the top cell of a *flipped* column, in which the
//! defender has the odd cells. So only columns too tall to fill in time are flipped, and as many as leave the loose ones
//! in pairs. A defender who is to move needs one more, and begins by taking it. All of this depends on the skyline alone.
//! The lines that count must be dead, and they are the whole reason.

use quatre_board::{Bits, Geometry, lines, unrolled};

use super::forced::State;
use super::reason::{Reason, filled};
use crate::isa::{Lanes, Numbers};
use crate::technique::{Clause, Technique};

/// The horizon rule is tried only if a win must come within this many moves. It seldom helps beyond, and its adder stops at 7.
pub const MOST_MOVES: i32 = 6;

/// The lines that the player who needs a win could complete in the moves that are left, if no stone on the board blocked them.
pub struct Horizon<V: Lanes> {
    /// A mask of the SIMD lanes in which the horizon rule applies, because the defending player has an answer to every move.
    pub applies: V::Numbers,
    lines: [V; 4],
}

impl<V: Lanes> Horizon<V> {
    /// Finds the lines that an attacker could complete within `moves`. The mask `defends` is set where the defender is to move.
    #[inline(always)]
    pub fn of<G: Geometry<Word = V::Word>>(
        g: G,
        empty: V,
        moves: i32,
        defends: V::Numbers,
    ) -> Self {
        let playable = lines::playable(g, empty);
        let (flipped, applies) = flipped(g, playable, moves, defends);
        let answers = V::splat(g.even() ^ g.full()) ^ lines::columns_without(g, flipped);
        let credited = (empty & !answers) | playable;
        // A price has two bits. All above 3 count as 3.
        let cheapest = credited & (playable | g.up(playable, 1));
        let price = [credited & (cheapest | !g.up(cheapest, 2)), credited ^ cheapest];
        let mut found = [V::empty(); 4];
        unrolled!((starts, step) in found.iter_mut().zip(lines::directions(g)) => {
            *starts = lines::within(g, credited | filled(g, empty), step)
                & lines::through(g, empty, step);
            if step != lines::UP {
                *starts = *starts & !exceeds(price, step, Clause::WholeHorizon.keep(moves, moves / 2));
            }
        });
        Horizon {
            applies: if Technique::Horizon.is_on() { applies } else { Bits::empty() },
            lines: found,
        }
    }

    /// Returns the first cell of each line that the attacker could complete in time and that no stone blocks yet.
    #[inline(always)]
    pub fn lines_left<G: Geometry<Word = V::Word>>(
        &self,
        g: G,
        state: &State<V>,
        defends: V::Numbers,
    ) -> V {
        let blockers = filled(g, state.empty(g)) & !state.sides(V::mask(defends)).0;
        let mut left = V::empty();
        unrolled!((&starts, step) in self.lines.iter().zip(lines::directions(g)) => {
            left = left | (starts & !lines::through(g, blockers, step));
        });
        left
    }

    /// Returns the reason why the attacker cannot win in time: all lines that could be completed soon enough are blocked.
    #[inline(always)]
    pub fn reason(&self, empty: V) -> Reason<V> {
        let dead = Clause::HorizonLines.keep(self.lines, [V::empty(); 4]);
        Reason { stones: V::empty(), dead, takes: Clause::TakesAny.keep(empty, V::empty()) }
    }
}

/// Chooses the columns in which the horizon rule's defender takes the odd cells rather than the even ones, called *flipped*.
/// Returns their playable cells, and a mask of the SIMD lanes in which the defender then has an answer to every move. That needs
/// the *loose* columns, whose first move is answered in another column, to come in pairs.
///
/// A column with an odd number of empty cells is loose unless it is flipped, and one with an even number only if it is. It takes
/// `moves` to fill one of `2 * moves - 1` cells. With two fewer, a pair of loose cells gives the one answer that is missing.
#[inline(always)]
fn flipped<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    playable: V,
    moves: i32,
    defends: V::Numbers,
) -> (V, V::Numbers) {
    let odd = playable & V::splat(g.even());
    let tall = odd & with_room(g, 2 * moves - 1);
    let loose = odd ^ tall;
    let is_wrong = V::mask((loose.counts() & Numbers::number(1)).some() ^ defends);
    let nearly = loose & with_room(g, 2 * moves - 3) & loose.without_first().without_first().some();
    // A defender who must begin in the column leaves it one cell shorter, at no cost to the attacker.
    let is_alone = V::mask(defends) & loose.none();
    let any = playable & is_alone.select(with_room(g, 2 * moves - 1), with_room(g, 2 * moves - 2));
    let one_more = nearly.some().select(nearly, any).first();
    (tall ^ (one_more & is_wrong), (!is_wrong | one_more.some()).low())
}

/// Returns the rows that have room for at least `cells` stones, counting the row itself and those above it.
#[inline(always)]
fn with_room<G: Geometry, B: Bits<Word = G::Word>>(g: G, cells: i32) -> B {
    let rows = (g.size().height() as i32 + 1 - cells.max(1)).max(0);
    B::splat(g.lowest_rows(rows as u32))
}

/// Returns the first cell of each line in the direction `step` whose first four cells take more than `moves` to get. The moves
/// that each cell takes are a two-bit number in the bitboards `ones` and `twos`, and a bit-sliced adder sums all lines at once.
#[inline(always)]
fn exceeds<V: Lanes>([ones, twos]: [V; 2], step: u32, moves: i32) -> V {
    let (ones, carry) = add_next(ones, step, V::empty());
    let (twos, fours) = add_next(twos, step, carry);
    let (ones, carry) = add_next(ones, 2 * step, V::empty());
    let (twos, carry) = add_next(twos, 2 * step, carry);
    let (fours, eights) = add_next(fours, 2 * step, carry);
    let mut more = V::empty();
    for (place, digit) in [ones, twos, fours].into_iter().enumerate() {
        more = if moves >> place & 1 == 1 { digit & more } else { digit | more };
    }
    more | eights
}

/// A full adder on bitboards: adds `carry`, each bit of `digit` and the bit `step` places above it. Returns the sums and carries.
#[inline(always)]
fn add_next<B: Bits>(digit: B, step: u32, carry: B) -> (B, B) {
    let next = digit >> step;
    (digit ^ next ^ carry, (digit & next) | (carry & (digit ^ next)))
}
