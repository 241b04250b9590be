//! The horizon: a player cannot win within a few moves.
//!
//! Half the work of an exact score goes into showing that a win comes *no sooner*. The *defender* shows it by
//! following up, as in [`proofs`](super::proofs), which puts a price on each of the *attacker's* cells: the moves that the attacker
//! must make in its column. A line whose prices add up to more than the moves that are left does not count.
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

/// Beyond so many moves the rule is seldom of use. Its sums allow for 7.
pub const MOST_MOVES: i32 = 6;

/// The lines that the attacker could complete in time, if every stone were theirs.
pub struct Horizon<V: Lanes> {
    /// The mask of the lanes in which the defender has an answer to every move.
    pub applies: V::Numbers,
    lines: [V; 4],
}

impl<V: Lanes> Horizon<V> {
    /// That of an attacker with so many `moves`. The defender is to move in the lanes of the mask `defends`.
    #[inline(always)]
    pub fn of<G: Geometry<Word = V::Word>>(
        g: G,
        empty: V,
        moves: i32,
        defends: V::Numbers,
    ) -> Self {
        let playable = lines::playable(empty);
        let (flipped, applies) = flipped(g, playable, moves, defends);
        let answers = V::splat(g.even() ^ g.full()) ^ lines::columns_without(g, flipped);
        let credited = (empty & !answers) | playable;
        // A price has two bits. All above 3 count as 3.
        let cheapest = credited & (playable | (playable << 1));
        let price = [credited & (cheapest | !(cheapest << 2)), credited ^ cheapest];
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

    /// The starts of those lines that the attacker has not lost yet, whatever their direction.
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

    /// The defender's reason where there are none, among these `empty` cells.
    #[inline(always)]
    pub fn reason(&self, empty: V) -> Reason<V> {
        let dead = Clause::HorizonLines.keep(self.lines, [V::empty(); 4]);
        Reason { stones: V::empty(), dead, takes: Clause::TakesAny.keep(empty, V::empty()) }
    }
}

/// The playable cells of the flipped columns, and the mask of the lanes in which the loose ones then come out right.
///
/// A column with an odd number of empty cells is loose unless it is flipped, and one with an even number only if it is.
/// It takes `moves` to fill one of `2 * moves - 1` cells. With two fewer, a pair of loose cells gives the one answer that is missing.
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

/// The rows from which so many `cells` or more reach to the top.
#[inline(always)]
fn with_room<G: Geometry, B: Bits<Word = G::Word>>(g: G, cells: i32) -> B {
    let rows = (g.size().height() as i32 + 1 - cells.max(1)).max(0);
    B::splat((g.bottom() << rows as u32).minus(g.bottom()))
}

/// The starts of the lines whose first four cells cost more than `moves`, by an adder that works on every line at once.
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

/// One binary digit of the sum of each cell's number and that of the cell `step` on, and its carry.
#[inline(always)]
fn add_next<B: Bits>(digit: B, step: u32, carry: B) -> (B, B) {
    let next = digit >> step;
    (digit ^ next ^ carry, (digit & next) | (carry & (digit ^ next)))
}
