//! Static proofs: bounds on a score that take no search.
//!
//! The rules are Victor Allis's (*A Knowledge-based Approach of Connect-Four*, 1988), arranged for
//! bitboards. A cell is *even* when an even number of cells lie above it, which on an even height
//! is his even row. Counted so, every rule holds on every size and for both lengths of line, unless
//! it says otherwise. In the diagrams `x` is to move and `o` is the follower.

use quatre_board::{Bits, Geometry, lines};

use super::forced::State;
use super::relevance::Prospects;
use crate::isa::{Lanes, Numbers};
use crate::technique::Technique;

/// The mask of the lanes in which a player can win only once the opponent runs out of moves.
///
/// ```text
///   # . #       The opponent, `o`, stays out of each `m`, the cell under a threat, and blocks
///   O . X       what must be blocked. `x` cannot play under `O`, so gets no `#` there. If `x` has
///   m . m       no other open line but vertical ones, and none of those nor a threat ends on an
///   x . o       `m`, no block is ever an `m`. So `o` holds until only frozen cells are left.
/// ```
#[inline(always)]
pub fn must_wait<G: Geometry, B: Bits<Word = G::Word>>(
    g: G,
    own: &Prospects<B>,
    their_threats: B,
) -> B {
    if !Technique::MustWait.is_on() {
        return B::empty();
    }
    let barred = their_threats | lines::above(g, their_threats);
    let tops = own.open[3] << (g.size().connect() as u32 - 1);
    let mut chances = (own.threats | tops) & ((own.threats | their_threats) >> 1) & !barred;
    for (&starts, step) in own.open.iter().zip(lines::across(g)) {
        chances = chances | (starts & !lines::through(g, barred, step));
    }
    chances.none()
}

/// Follow-up, which Allis calls claimeven.
///
/// The follower answers a move with the cell above it, and so *claims* each `c`. A playable even
/// cell is *loose* (`l`), and is answered with another loose cell: with an even number of cells to
/// play, they come in pairs. The mover is credited with all cells that are not claimed. If those
/// hold no line the mover cannot win, and if the claimed cells complete a line the follower does.
///
/// ```text
///   c c c c
///   . . . .
///   c l c l
///   . x . o
/// ```
#[derive(Clone, Copy)]
pub struct FollowUp<V: Lanes> {
    /// The mask of the lanes in which the follower has an answer to every move.
    pub applies: V::Numbers,
    /// What the follower's claimed threats are worth, if it holds.
    pub by_threats: V::Numbers,
    claimed: V,
    loose: V,
    credited: V,
}

impl<V: Lanes> FollowUp<V> {
    /// Shares out the cells.
    #[inline(always)]
    pub fn of<G: Geometry<Word = V::Word>>(g: G, state: &State<V>) -> Self {
        let empty = state.empty(g);
        let playable = lines::playable(empty);
        let (odd_columns, applies) = odd_threats(g, state.follower_threats, empty);
        let answers = V::splat(g.even()) ^ odd_columns;
        let claimed = empty & answers & !playable;
        let frozen = frozen_cells(g, state.follower_threats & claimed);
        FollowUp {
            applies: if Technique::FollowUp.is_on() { applies } else { Bits::empty() },
            by_threats: if Technique::Distance.is_on() {
                frozen.counts() >> 1
            } else {
                Bits::empty()
            },
            claimed,
            loose: playable & answers,
            credited: state.mover | (empty & !claimed & !(frozen & (frozen << 1))),
        }
    }

    /// The starts of the lines in the mover's cells, by direction.
    #[inline(always)]
    pub fn lines_left<G: Geometry<Word = V::Word>>(&self, g: G) -> [V; 4] {
        let mut left = [V::empty(); 4];
        for (starts, step) in left.iter_mut().zip(lines::directions(g)) {
            *starts = lines::within(g, self.credited, step);
        }
        left
    }

    /// The mask of the lanes in which the mover cannot win, and the follower's least score there.
    #[inline(always)]
    pub fn prove<G: Geometry<Word = V::Word>>(
        &self,
        g: G,
        follower: V,
    ) -> (V::Numbers, V::Numbers) {
        let (mut left, secured) = (self.lines_left(g), follower | self.claimed);
        if Technique::Aftereven.is_on() && g.size().connect() == 4 {
            aftereven(g, follower, secured, &mut left);
        }
        if Technique::Baseinverse.is_on() {
            baseinverse(g, self.loose, &mut left);
        }
        let holds = self.applies & (left[0] | left[1] | left[2] | left[3]).none().low();
        let by_line = lines::any_within(g, secured).some().low() & Numbers::number(1);
        (holds, by_line.less(self.by_threats).select(self.by_threats, by_line))
    }
}

/// The columns in which the follower claims the odd cells instead, and where follow-up applies.
///
/// ```text
///   .       The game ends at the threat `O`, so the odd number of cells from `m` up are as good
///   O       as gone. One such column makes an odd number of empty cells even, and so lets the
///   m       first player follow up; without one there is no proof. Two leave an even number
///   c       even, and win for the second player. A column with a further odd threat is an
///   .       ordinary column.
/// ```
#[inline(always)]
fn odd_threats<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    threats: V,
    empty: V,
) -> (V, V::Numbers) {
    let full = V::splat(g.full());
    let is_odd = (empty.counts() & V::Numbers::number(1)).some();
    if !Technique::OddThreat.is_on() {
        return (V::empty(), !is_odd);
    }
    let odd = threats & !V::splat(g.even());
    let lowest = odd & !lines::above(g, odd);
    let second =
        if Technique::OddThreatPair.is_on() { lowest.without_first().first() } else { V::empty() };
    let chosen = V::mask(is_odd).select(lowest.first(), second.some() & (lowest.first() | second));
    (full ^ lines::columns_without(g, chosen), !is_odd | chosen.some().low())
}

/// The cells from just below the follower's claimed threats upwards.
///
/// ```text
///   #       The mover who plays `m` loses at once, so gets no `#`, and plays an `m` only when
///   #       nothing else is left. The game then ends with all of these cells empty but two,
///   O       which bounds how late it ends: the follower scores at least half their number.
///   m
/// ```
#[inline(always)]
pub fn frozen_cells<G: Geometry, B: Bits<Word = G::Word>>(g: G, claimed_threats: B) -> B {
    (claimed_threats >> 1) | lines::above(g, claimed_threats >> 1)
}

/// Strikes out the mover's lines that pass over a row of the follower's. For lines of four only.
///
/// ```text
///   x m m x       Each `c` is claimed and lies under an `m`. Before the mover has both `m`, the
///   o c c o       follower has both `c`, and the game. It is enough to pass over the outermost
///   x . . o       two `c`, since both lines are straight.
/// ```
#[inline(always)]
fn aftereven<G: Geometry, B: Bits<Word = G::Word>>(g: G, stones: B, secured: B, left: &mut [B; 4]) {
    let s = g.stride();
    let two = secured & (secured >> s);
    let (before, after_two, after_three) = (stones << s, stones >> (2 * s), stones >> (3 * s));
    // The rows whose claimed cells span two, three and four columns, by the leftmost of them.
    let spans = [
        two & ((before & ((stones << (2 * s)) | after_two)) | (after_two & after_three)),
        two & (two >> s) & (before | after_three),
        two & (two >> (2 * s)),
    ];
    let shadows = [lines::above(g, spans[0]), lines::above(g, spans[1]), lines::above(g, spans[2])];
    for (starts, step) in left.iter_mut().zip(lines::across(g)) {
        // A falling line must start high enough to be still above the row at the span's end. The
        // shift can spill into the lowest rows of the next column. That strikes out nothing: a line
        // that has `n` more cells to fall cannot be in the lowest `n` rows.
        let falls = step < s;
        let over_two = if falls { shadows[0] << 1 } else { shadows[0] };
        let over_three = if falls { shadows[1] << 2 } else { shadows[1] };
        let over_four = if falls { shadows[2] << 3 } else { shadows[2] };
        let over_three = over_three | over_two | (over_two >> step);
        *starts = *starts & !(over_four | over_three | (over_three >> step));
    }
}

/// Pairs two loose cells, and strikes out the mover's lines that need both.
///
/// ```text
///   x l l x       The follower may pair the loose cells in any way, and gets one of each pair.
///   o x o o       Only one pair is chosen, so no cell serves in two.
/// ```
#[inline(always)]
fn baseinverse<G: Geometry, B: Bits<Word = G::Word>>(g: G, loose: B, left: &mut [B; 4]) {
    let mut needed = B::empty();
    for (&starts, step) in left.iter().zip(lines::across(g)) {
        needed = needed | lines::cells_of(g, starts, step);
    }
    let (one, other) = ((loose & needed).first(), (loose & needed).without_first().first());
    for (starts, step) in left.iter_mut().zip(lines::across(g)) {
        *starts = *starts & !(lines::through(g, one, step) & lines::through(g, other, step));
    }
}
