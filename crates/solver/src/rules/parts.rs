//! Splitting a position into two smaller games.
//!
//! The columns are shared out between two *parts*, and the follower answers each move in the part where
//! it was made. Each line of the mover's that needs cells of both is given to one of them. There the
//! mover is credited with its cells on the other side (`+`). Nobody has the other cells outside a part.
//!
//! ```text
//!   . . . | . . .        . . .              . . .
//!   . . o | . . .        . . o              . . .       One of the crossing lines, and
//!   . . . | . . .        . . .              . . .       what each part sees of it.
//!   . o x | . . .        . o x + + +      x . . .
//! ```
//!
//! **Claim.** The mover cannot win if the follower, in each part, either wins, or draws and has the last
//! move there. If either part is won, so is the game. A part that the follower loses says nothing.
//!
//! **Argument.** The follower keeps a strategy for each part, and plays its answer to each move.
//!
//! 1. *There is always an answer.* Each part is on the mover's turn whenever the whole is. A drawn part has an
//!    even number of cells, so the mover never takes its last. In a won part the follower's line comes before
//!    the part is full. Parts are whole columns, so a move is legal in its part just when it is in the whole.
//! 2. *The mover's lines are seen.* Take the first line that the mover completes. It is open now, or its empty
//!    cell is a threat, since no other line can be the first (see `relevance`). So it was given to one part, where
//!    the mover has all its cells outside by credit, and its cells inside in fact. The mover has then completed
//!    a line in that part, at that move or an earlier one, which the part's strategy does not allow.
//! 3. *The follower's lines are real.* In a part the follower has only stones that are on the board. So a line
//!    there is a line of the game, which ends at once with the follower's win.
//!
//! By 2 the mover never wins. If a part is won, the game cannot fill the board without that part being played
//! out, so by 3 the follower wins. The order of moves between the parts is lost, so nothing follows about when.

use std::cmp::Reverse;

use quatre_board::{Board, Geometry, Word, lines, unrolled};

use super::carrying::carried;
use super::forced::State;
use super::node::Node;
use super::reason::Reason;
use super::relevance::Relevance;
use crate::isa::Vectored;
use crate::technique::Clause;

/// Tells whether the search may split boards of this geometry in two, and take advice on them. Neither pays on 7x6.
pub const fn has_parts<G: Geometry>() -> bool {
    !crate::IS_COMPACT && !G::IS_STANDARD
}

/// A position that is to be split into two smaller games, each on some of its columns.
pub struct Whole<G: Geometry> {
    board: Board<G>,
    empty: G::Word,
    relevance: Relevance<G::Word>,
}

/// A successful split of a position into two smaller games, in neither of which the player to move can win.
#[derive(Clone, Copy, Debug)]
pub struct Split<W> {
    /// All cells of the columns that belong to the smaller part.
    pub small: W,
    /// Whether the player who has just moved wins, rather than draws, in the smaller part and in the larger part.
    pub is_won: [bool; 2],
}

/// A smaller game that is split off a position. It is played on some of the columns, with the same player to move.
pub struct Part<G: Geometry> {
    pub g: G,
    pub node: Node<G::Word>,
    /// The number of empty cells in the part, before any forced move.
    pub cells: u32,
    /// The stones of the part, before any forced move.
    board: Board<G>,
}

impl<G: Geometry<Word: Vectored>> Part<G> {
    pub fn start(&self) -> State<G::Word> {
        State::new(self.g, self.board.mover, self.board.follower)
    }

    /// Converts the `reason` for the mover's upper bound after the part's forced moves into a reason that holds before them.
    pub fn carried(&self, reason: Reason<G::Word>) -> Reason<G::Word> {
        carried(self.g, (self.start(), false), &self.node, reason)
    }
}

impl<G: Geometry<Word: Vectored>> Whole<G> {
    #[inline(always)]
    pub fn new(g: G, node: &Node<G::Word>) -> Self {
        let state = &node.state;
        Whole {
            board: Board { geometry: g, mover: state.mover, follower: state.follower },
            empty: state.empty(g),
            relevance: Relevance::of(g, state),
        }
    }

    /// Lists the ways to cut the board in two, most balanced first, each as the columns of its smaller part. That part must have
    /// at least `least` empty cells in columns that still matter.
    #[inline(always)]
    pub fn splits(&self, least: u32) -> impl Iterator<Item = G::Word> + use<G> {
        let (g, dead) = (self.board.geometry, self.relevance.dead);
        let (live, mut spare) = (self.empty ^ dead, G::Word::ZERO);
        // A dead column can be in either part, so one that is odd goes where it makes the smaller part even.
        let odd = dead & lines::playable(g, self.empty) & g.even();
        if odd != G::Word::ZERO {
            spare = g.column(g.column_of(odd));
        }
        let (mut left, mut right) = (G::Word::ZERO, g.full() & !lines::columns_without(g, live));
        let (mut splits, mut count) = (G::Slots::<(u32, G::Word)>::default(), 0);
        while right != G::Word::ZERO {
            let column = g.column(g.column_of(right));
            (left, right) = (left | column, right & !column);
            let small = if (left & live).count() <= (right & live).count() { left } else { right };
            let size = (small & live).count();
            let small = if size % 2 == 1 { small | spare } else { small };
            // Two odd parts must both be won, which is too rare to try.
            let are_odd = (small & self.empty).count() & (!small & self.empty).count() & 1 == 1;
            splits[count] = (size, small);
            count += usize::from(size >= least.max(1) && !are_odd);
        }
        splits.as_mut()[..count].sort_by_key(|&(size, _)| Reverse(size));
        (0..count).map(move |index| splits[index].1)
    }

    /// Builds the game on the `small` columns and the game on the rest. Returns `None` if the mover wins either one at once.
    pub fn parts(&self, small: G::Word) -> Option<[Part<G>; 2]> {
        let Board { geometry: g, follower, .. } = self.board;
        let columns = [small, g.full() & !small];
        let movers = self.credited(columns);
        let part = |side: usize| {
            let (g, mover, empty) =
                (g.narrowed(columns[side])?, movers[side], self.empty & columns[side]);
            let wins =
                lines::any_within(g, mover) | lines::threats(g, mover, lines::playable(g, empty));
            let board = Board { geometry: g, mover, follower };
            (wins == G::Word::ZERO).then(|| Part {
                g,
                node: Node::root(&board),
                cells: empty.count(),
                board,
            })
        };
        Some([part(0)?, part(1)?])
    }

    /// Joins the reasons why the mover fails in each of two `parts` into a reason for the whole position.
    ///
    /// A part's strategy stops each line that has an empty cell there and that its reason does not call dead, whoever has the
    /// cells outside. A line that neither part stops is of one of two kinds. Either it is dead in fact, and the joined reason
    /// says so. Or it was given to no part because it cannot be completed first. It then passes through or above a threat of the
    /// mover, which a part does stop, or above threats of the follower that make cells unreachable, which the joined reason
    /// keeps.
    pub fn reason(&self, parts: [(&Part<G>, Reason<G::Word>); 2]) -> Reason<G::Word> {
        let Board { geometry: g, mover, follower } = self.board;
        let mut reason = Reason::whole(g, &State::new(g, mover, follower), !G::Word::ZERO);
        reason.stones =
            Clause::PartsStones.keep(parts[0].1.stones | parts[1].1.stones, G::Word::ZERO);
        reason.takes = parts[0].1.takes | parts[1].1.takes;
        for (part, Reason { dead, .. }) in parts {
            for ((lines, dead), step) in reason.dead.iter_mut().zip(dead).zip(lines::directions(g))
            {
                let stopped = lines::through(g, self.empty & part.g.full(), step) & !dead;
                *lines = Clause::PartsLines.keep(*lines & !stopped, G::Word::ZERO);
            }
        }
        let (own, theirs) = (self.relevance.follower.threats, self.relevance.mover.threats);
        let stacked = own & g.up(own, 1);
        reason
            .with_threats(g, follower, (own & theirs) | stacked | (stacked >> 1))
            .trimmed(g, self.empty)
    }

    /// Returns the stones that the mover gets in each of the two parts with these `columns`. A line that crosses the split is
    /// assigned to one part, in which the mover is also given all of that line's cells outside the part.
    fn credited(&self, columns: [G::Word; 2]) -> [G::Word; 2] {
        let (Board { geometry: g, mover, .. }, prospects) = (self.board, &self.relevance.mover);
        let empty = columns.map(|columns| self.empty & columns);
        let claimed = self.empty & g.even() & !lines::playable(g, self.empty);
        let mut stones = columns.map(|columns| mover & columns);
        unrolled!((open, step) in prospects.open.into_iter().zip(lines::across(g)) => {
            let needs = empty.map(|empty| lines::through(g, empty, step));
            // A line goes where following up stops it, or else where it lacks more cells.
            let stopped = empty.map(|empty| lines::through(g, empty & claimed, step));
            let [small, large] = empty.map(|empty| lines::with_at_least(g, empty, step));
            let lacks_more = (small[1] & !large[1]) | (small[2] & !large[2]);
            let to_small = (stopped[0] & !stopped[1]) | (lacks_more & !(stopped[0] ^ stopped[1]));
            let crossing = Clause::CrossingLines.keep(open & needs[0] & needs[1], G::Word::ZERO);
            let given = [
                (open & !needs[1]) | (crossing & to_small),
                (open & !needs[0]) | (crossing & !to_small),
            ];
            let of_threats = lines::within(g, mover | prospects.threats, step);
            for side in 0..2 {
                let starts = given[side] | (of_threats & needs[side]);
                stones[side] = stones[side] | (lines::cells_of(g, starts, step) & !empty[side]);
            }
        });
        stones
    }
}
