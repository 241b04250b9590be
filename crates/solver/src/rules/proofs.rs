//! Static proofs: bounds on a score that take no search.
//!
//! The rules are Victor Allis's (*A Knowledge-based Approach of Connect-Four*, 1988), arranged for
//! bitboards. A cell is *even* when an even number of cells lie above it, which on an even height
//! is his even row. Counted so, every rule holds on every size and for both lengths of line, unless
//! it says otherwise. Each gives its [reason](super::reason): the lines that its strategy does not stop and that
//! are blocked already, and the stones of the lines that it wins with. In the diagrams `x` is to move and `o` is the follower.

use quatre_board::{Bits, Geometry, lines, unrolled};

use super::forced::State;
use super::reason::{Reason, blocked, filled};
use super::relevance::{Prospects, unreachable};
use crate::isa::{Lanes, Numbers};
use crate::technique::{Clause, Technique};

/// Returns the reason for a bound that follows from counting the empty cells. In the lanes of the mask `is_followers` the bound
/// favours the follower, who has just moved, and elsewhere the mover.
///
/// The follower's reason says that the mover cannot win at once and, if no move is safe, which threats forbid them all. The
/// mover's reason says that the follower cannot win at once after the first safe move, and is empty if there is no safe move.
#[inline(always)]
pub fn counting_reason<G: Geometry, B: Bits<Word = G::Word>>(
    g: G,
    (state, moves): (&State<B>, B),
    is_followers: B,
) -> Reason<B> {
    let (played, is_stuck) = (moves.first() & !is_followers, moves.none());
    let takes = Clause::TakesAny.keep(state.empty(g) & !is_stuck, B::empty());
    Reason { takes, ..Reason::no_win_in_one(g, state.empty(g) ^ played) }
        .with_threats(g, state.follower, Reason::forbidding(g, state) & is_stuck)
        .before(g, played)
        .only(is_followers | !is_stuck)
}

/// Applies the static rule MustWait. Returns a mask of the SIMD lanes in which the player with the lines `own` can be blocked
/// until the opponent has no moves left but those under threats.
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
    let mut chances = (own.threats | tops) & g.down(own.threats | their_threats, 1) & !barred;
    unrolled!((&starts, step) in own.open.iter().zip(lines::across(g)) => {
        let starts = if step == g.stride() { starts } else { Clause::WaitingDiagonals.keep(starts, B::empty()) };
        chances = chances | (starts & !lines::through(g, barred, step));
    });
    chances.none()
}

/// Returns the reason for a bound from the static rule [`must_wait`], by which the prover's opponent can win only late or never.
///
/// The reason keeps the prover's lowest threat in each column. The opponent never gets that cell or one above it, so lines
/// through those cells do not matter. All other dead lines are kept, so that the opponent gains no line to win with.
#[inline(always)]
pub fn waiting_reason<G: Geometry, B: Bits<Word = G::Word>>(
    g: G,
    state: &State<B>,
    is_followers: B,
) -> Reason<B> {
    let ((own, theirs), empty) = (state.sides(is_followers), state.empty(g));
    let threats = is_followers.select(state.follower_threats, state.mover_threats);
    let threats = lowest(g, threats & !unreachable(g, state));
    let usable = filled(g, threats | lines::above(g, threats));
    let dead = Clause::WaitingLines.keep(blocked(g, usable, (theirs, empty)), [B::empty(); 4]);
    let threats = Clause::WaitingThreats.keep(threats, B::empty());
    let takes = Clause::TakesAny.keep(empty, B::empty());
    Reason { stones: B::empty(), dead, takes }.with_threats(g, own, threats)
}

#[inline(always)]
fn lowest<G: Geometry, B: Bits<Word = G::Word>>(g: G, cells: B) -> B {
    cells & !lines::above(g, cells)
}

/// The follow-up strategy, which Allis calls claimeven. It is played by the *follower*, the player who is not to move.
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
    /// A mask of the SIMD lanes in which the follow-up strategy can be used, because it has an answer to every move.
    pub applies: V::Numbers,
    /// The score that the follower's threats on claimed cells guarantee, if the follow-up strategy stops all the mover's lines.
    pub by_threats: V::Numbers,
    claimed: V,
    loose: V,
    credited: V,
    /// The follower's threats that the follow-up strategy depends on.
    threats: V,
}

impl<V: Lanes> FollowUp<V> {
    /// Works out which empty cells the follower would get by answering each move, and credits the mover with the rest.
    #[inline(always)]
    pub fn of<G: Geometry<Word = V::Word>>(g: G, state: &State<V>) -> Self {
        let empty = state.empty(g);
        let playable = lines::playable(g, empty);
        let (odd, applies) = odd_threats(g, state.follower_threats, empty);
        let answers = V::splat(g.even() ^ g.full()) ^ lines::columns_without(g, odd);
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
            credited: state.mover
                | (empty
                    & !claimed
                    & !Clause::FrozenFromThreat.keep(frozen & g.up(frozen, 1), frozen)),
            threats: lowest(g, state.follower_threats & claimed) | odd,
        }
    }

    /// Returns, for each direction, the first cells of the lines that the mover could still complete against follow-up.
    #[inline(always)]
    pub fn lines_left<G: Geometry<Word = V::Word>>(&self, g: G) -> [V; 4] {
        let mut left = [V::empty(); 4];
        unrolled!((starts, step) in left.iter_mut().zip(lines::directions(g)) => {
            *starts = lines::within(g, self.credited, step);
        });
        left
    }

    /// Returns a mask of the lanes in which follow-up stops every line of the mover. It is valid only where `applies` is set.
    #[inline(always)]
    pub fn holds<G: Geometry<Word = V::Word>>(&self, g: G, follower: V) -> V::Numbers {
        let mut left = self.lines_left(g);
        aftereven(g, follower, follower | self.claimed, &mut left);
        let pair = baseinverse(g, self.loose, &left);
        strike(g, pair, &mut left);
        (left[0] | left[1] | left[2] | left[3]).none().low()
    }

    /// Returns the follow-up strategy as pairs: the claimed cells, each answering the one below, and one pair of playable cells.
    #[inline(always)]
    pub fn pairing<G: Geometry<Word = V::Word>>(&self, g: G, follower: V) -> (V, [V; 2]) {
        let mut left = self.lines_left(g);
        aftereven(g, follower, follower | self.claimed, &mut left);
        (self.claimed, baseinverse(g, self.loose, &left))
    }

    /// Returns the least score that the follower gets where follow-up holds. A win by a line of claimed cells is counted only if
    /// a draw would not keep the mover below `beta`.
    #[inline(always)]
    pub fn score<G: Geometry<Word = V::Word>>(
        &self,
        g: G,
        follower: V,
        beta: V::Numbers,
    ) -> V::Numbers {
        let has_line = lines::any_within(g, follower | self.claimed).some().low();
        self.by_threats | (self.needs_line(beta) & has_line & Numbers::number(1))
    }

    #[inline(always)]
    fn needs_line(&self, beta: V::Numbers) -> V::Numbers {
        self.by_threats.none() & beta.less(Numbers::number(1))
    }

    /// Returns the reason for the follower's score under the follow-up strategy, in the SIMD lanes of the mask `lanes`.
    ///
    /// The strategy is the same in every position that the reason covers, with the same pair of loose cells. So the only lines
    /// that must be dead are those in the mover's cells that the strategy does not stop. The follower's rows are kept only if the
    /// rule Aftereven needs them, and then they also make the win.
    #[inline(always)]
    pub fn reason<G: Geometry<Word = V::Word>>(
        &self,
        g: G,
        (state, lanes): (&State<V>, V),
        beta: V::Numbers,
    ) -> Reason<V> {
        let (own, empty) = (state.follower, state.empty(g));
        let (secured, mut left) = (own | self.claimed, self.lines_left(g));
        let (_, pair) = self.pairing(g, own);
        strike(g, pair, &mut left);
        let mut dead = blocked(g, self.credited | filled(g, empty), (state.mover, empty));
        strike(g, pair, &mut dead);

        let (needs_rows, mut stones) = ((left[0] | left[1] | left[2]).some() & lanes, V::empty());
        if needs_rows.low().flags() != 0 {
            aftereven(g, own & needs_rows, secured & needs_rows, &mut dead);
            let rows = lines::within(g, secured & needs_rows, g.stride());
            stones = Clause::Rows.keep(lines::cells_of(g, rows, g.stride()), stones);
        }
        let mut needs_line = V::mask(self.needs_line(beta)) & lanes & !needs_rows;
        if needs_line.low().flags() != 0 {
            unrolled!(step in lines::across(g) => {
                let start = (lines::within(g, secured, step) & needs_line).first();
                stones =
                    stones | Clause::WinningLine.keep(lines::cells_of(g, start, step), V::empty());
                needs_line = needs_line & start.none();
            });
        }
        let dead = Clause::FollowUpLines.keep(dead, [V::empty(); 4]);
        let threats = Clause::FollowUpThreats.keep(self.threats, V::empty());
        let takes = Clause::TakesLoose.keep(self.loose, V::empty());
        Reason { stones: stones & own, dead, takes }.with_threats(g, own, threats).only(lanes)
    }
}

/// Applies the rules OddThreat and OddThreatPair. Returns the follower's threats in whose columns the follower claims the odd
/// cells instead of the even ones, and a mask of the lanes in which follow-up then has an answer to every move.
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
    let is_odd = (empty.counts() & V::Numbers::number(1)).some();
    if !Technique::OddThreat.is_on() {
        return (V::empty(), !is_odd);
    }
    let lowest = lowest(g, Clause::ThreatIsOdd.keep(threats & !V::splat(g.even()), threats));
    let second =
        if Technique::OddThreatPair.is_on() { lowest.without_first().first() } else { V::empty() };
    let chosen = V::mask(is_odd).select(lowest.first(), second.some() & (lowest.first() | second));
    (chosen, Clause::EvenCells.keep(!is_odd | chosen.some().low(), !V::Numbers::empty()))
}

/// Returns the *frozen* cells, which the mover must stay out of: each column from just below one of `claimed_threats` upwards.
///
/// ```text
///   #       The mover who plays `m` loses at once, so gets no `#`, and plays an `m` only when
///   #       nothing else is left. The game then ends with all of these cells empty but two,
///   O       which bounds how late it ends: the follower scores at least half their number.
///   m
/// ```
#[inline(always)]
pub fn frozen_cells<G: Geometry, B: Bits<Word = G::Word>>(g: G, claimed_threats: B) -> B {
    let under = g.down(claimed_threats, 1);
    under | lines::above(g, under)
}

/// Removes from `left` the mover's lines that lie above a horizontal line which the follower completes first by follow-up. This
/// is Allis's rule Aftereven, and is for lines of four only.
///
/// ```text
///   x m m x       Each `c` is claimed and lies under an `m`. Before the mover has both `m`, the
///   o c c o       follower has both `c`, and the game. It is enough to pass over the outermost
///   x . . o       two `c`, since both lines are straight.
/// ```
#[inline(always)]
fn aftereven<G: Geometry, B: Bits<Word = G::Word>>(g: G, stones: B, secured: B, left: &mut [B; 4]) {
    if !Technique::Aftereven.is_on() || g.size().connect() != 4 {
        return;
    }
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
    let shadows = Clause::RowIsBelow
        .keep(shadows, [shadows[0] | (spans[0] >> 1), shadows[1], shadows[2] | (spans[2] >> 1)]);
    unrolled!((starts, step) in left.iter_mut().zip(lines::across(g)) => {
        // A falling line must start high enough to be still above the row at the span's end. The
        // shift can spill into the lowest rows of the next column. That strikes out nothing: a line
        // that has `n` more cells to fall cannot be in the lowest `n` rows.
        let falls = step < s;
        let over_two = if falls { shadows[0] << 1 } else { shadows[0] };
        let over_three = if falls { shadows[1] << 2 } else { shadows[1] };
        let over_four = if falls { shadows[2] << 3 } else { shadows[2] };
        let over_three = over_three | over_two | (over_two >> step);
        *starts = *starts & !(over_four | over_three | (over_three >> step));
    });
}

/// Applies the rule Baseinverse: pairs two playable cells as answers to each other, which stops any line that needs both.
///
/// ```text
///   x l l x       The follower may pair the loose cells in any way, and gets one of each pair.
///   o x o o       Only one pair is chosen, so no cell serves in two.
/// ```
#[inline(always)]
fn baseinverse<G: Geometry, B: Bits<Word = G::Word>>(g: G, loose: B, left: &[B; 4]) -> [B; 2] {
    let mut needed = B::empty();
    unrolled!((&starts, step) in left.iter().zip(lines::across(g)) => {
        needed = needed | lines::cells_of(g, starts, step);
    });
    let needed = if Technique::Baseinverse.is_on() { loose & needed } else { B::empty() };
    [needed.first(), needed.without_first().first()]
}

/// Removes from the mover's lines in `left` those through both `one` and `other`, since the follower gets one of the two cells.
#[inline(always)]
fn strike<G: Geometry, B: Bits<Word = G::Word>>(g: G, [one, other]: [B; 2], left: &mut [B; 4]) {
    unrolled!((starts, step) in left.iter_mut().zip(lines::across(g)) => {
        let (one, other) = (lines::through(g, one, step), lines::through(g, other, step));
        *starts = *starts & !Clause::BothOfPair.keep(one & other, one);
    });
}
