//! The inputs that both ordering networks get for a child position: counts of threats and lines, by row parity and by height.

use quatre_board::{Bits, Geometry, lines, unrolled};

use crate::isa::{Lanes, Numbers};
use crate::rules::forced::Settled;
use crate::rules::horizon::MOST_MOVES;
use crate::rules::proofs::{FollowUp, frozen_cells};
use crate::rules::relevance::{Prospects, Relevance};

const PER_PLAYER: usize = 16;
/// The number of the move-ordering networks' inputs that describe the move, `beta` and the board, rather than one player.
const SHARED: usize = 16;
/// The number of network inputs, at the end of the list, that describe whether a player can win in the moves that are left.
const OF_HORIZON: usize = 4;
const FEATURES: usize = SHARED + 2 * PER_PLAYER + OF_HORIZON;
/// The number of 32-bit words that a child's features take, at one byte for each feature.
pub const GROUPS: usize = FEATURES / 4;

/// The left shift that scales each input of the move-ordering networks, so that all inputs have about the same spread.
const SHIFTS: [u32; FEATURES] = [
    3, 2, 3, 2, 0, 2, 1, 2, 1, 2, 1, 2, 2, 2, 4, 2, //
    3, 3, 3, 1, 1, 1, 2, 2, 2, 2, 2, 2, 1, 3, 2, 2, //
    3, 3, 3, 1, 1, 1, 2, 2, 2, 2, 2, 2, 1, 3, 2, 2, //
    4, 3, 5, 3,
];

#[derive(Clone, Copy, Debug)]
pub struct Inputs {
    pub groups: [u32; GROUPS],
    /// The index of the network's set of weights, out of eight, for this child position. Bit 2 says that the parent's mover plays
    /// for a win, bit 1 that the opponent is to move in the child, and bit 0 that the child has an odd number of empty cells.
    pub set: usize,
}

/// The network inputs of all children of a node. Each row holds four features, and has a slot for each child.
pub struct Features<G: Geometry> {
    rows: [G::Slots<u64>; GROUPS],
    /// Masks that measure how central a move is: the columns at least one, two and three from the edge, and the middle ones.
    bands: [G::Word; 4],
}

impl<G: Geometry> Features<G> {
    pub fn new(g: G) -> Self {
        let width = g.size().width();
        let band = |margin: usize| {
            let inner =
                g.size().columns().filter(|c| c.index().min(width - 1 - c.index()) >= margin);
            inner.fold(G::Word::default(), |band, column| band | g.column(column))
        };
        Features { rows: [Default::default(); GROUPS], bands: [1, 2, 3, (width - 1) / 2].map(band) }
    }

    /// Returns the features of the child in `slot`, whose parent must score at least `beta`.
    #[inline(always)]
    pub fn of(&self, slot: usize, is_opponents: bool, beta: i32) -> Inputs {
        let mut groups = [0; GROUPS];
        for (group, row) in groups.iter_mut().zip(&self.rows) {
            *group = row[slot] as u32;
        }
        Inputs {
            groups,
            set: usize::from(beta > 0) << 2
                | usize::from(is_opponents) << 1
                | groups[1] as usize & 1,
        }
    }

    /// Computes and stores the features of one vector of children, the first of which is in slot `at`.
    #[inline(always)]
    pub fn measure<V: Lanes<Word = G::Word>>(
        &mut self,
        g: G,
        at: usize,
        played: V,
        beta: i32,
        settled: &Settled<V>,
        relevance: &Relevance<V>,
    ) {
        let (state, mover, follower) = (&settled.state, &relevance.mover, &relevance.follower);
        let (empty, even, follow_up) = (state.empty(g), V::splat(g.even()), FollowUp::of(g, state));
        let (left, playable, size) = (follow_up.lines_left(g), lines::playable(g, empty), g.size());
        let mut centrality = V::Numbers::empty();
        for band in self.bands {
            centrality = centrality.minus((played & V::splat(band)).some().low());
        }
        let is_any = |cells: V| cells.some().low() & Numbers::number(1);
        let shared = [
            centrality,
            lines::above(g, played).counts(),
            is_any(played & even).plus(is_any(playable & g.up(played, 1)) << 1),
            Numbers::number(if beta > 0 { beta - 1 } else { -beta }.min(31)),
            empty.counts(),
            settled.moves.counts(),
            relevance.dead.counts(),
            (playable & even).counts(),
            (left[0] | left[3]).counts().plus((left[1] | left[2]).counts()),
            follow_up.by_threats,
            frozen_cells(g, mover.threats | follower.threats).counts(),
            (playable & V::splat(g.bottom())).counts(),
            // A larger board is presented as the largest one that the networks were trained on.
            Numbers::number(size.width().min(13) as i32),
            Numbers::number(size.height().min(9) as i32),
            Numbers::number(size.connect() as i32 - 4),
            follow_up.applies & Numbers::number(4),
        ];
        self.put(0, at, shared);
        self.put(SHARED, at, player(g, state.mover, mover, follower.threats, empty));
        self.put(
            SHARED + PER_PLAYER,
            at,
            player(g, state.follower, follower, mover.threats, empty),
        );
    }

    /// Stores the last four network inputs for a SIMD vector of child positions. They come from the `moves` that are left to win
    /// in, the number of lines that could be completed that soon (`obstacles`), and the number of `forced` moves.
    #[inline(always)]
    pub fn measure_horizon<N: Numbers>(&mut self, at: usize, moves: i32, obstacles: N, forced: N) {
        let (obstacles, one) =
            (obstacles & N::number(-i32::from(moves <= MOST_MOVES)), N::number(1));
        let values = [
            N::number(moves.min(MOST_MOVES + 1)),
            obstacles,
            (obstacles ^ one).none() & one,
            forced,
        ];
        self.put(FEATURES - OF_HORIZON, at, values);
    }

    #[inline(always)]
    fn put<N: Numbers, const COUNT: usize>(&mut self, first: usize, at: usize, values: [N; COUNT]) {
        let mut index = 0;
        while index < values.len() {
            let (mut group, mut byte) = (N::empty(), 0);
            while byte < 4 {
                group = group
                    | values[index + byte] << (8 * byte as u32 + SHIFTS[first + index + byte]);
                byte += 1;
            }
            // On a huge board a count may overflow its byte. That can only spoil the order of moves, never a score.
            (group & N::splat(0x7f7f_7f7f))
                .store(&mut self.rows[(first + index) / 4].as_mut()[at..]);
            index += 4;
        }
    }
}

#[inline(always)]
fn player<G: Geometry, V: Lanes<Word = G::Word>>(
    g: G,
    stones: V,
    prospects: &Prospects<V>,
    their_threats: V,
    empty: V,
) -> [V::Numbers; PER_PLAYER] {
    let (even, playable, open) = (V::splat(g.even()), lines::playable(g, empty), prospects.open);
    let threats = prospects.threats & !g.up(their_threats, 1);
    // The open lines with two stones, and those whose empty cells have one parity.
    let (mut chances, mut twice) = (V::empty(), V::empty());
    let (mut on_odd, mut on_even) = (V::empty(), V::empty());
    unrolled!((&starts, step) in open.iter().zip(lines::across(g)) => {
        let (either, both) = (stones | (stones >> step), stones & (stones >> step));
        let two = both | (both >> (2 * step)) | (either & (either >> (2 * step)));
        let cells = lines::cells_of(g, starts & two, step) & empty;
        twice = twice | (chances & cells);
        chances = chances | cells;
        on_odd = on_odd | (starts & !lines::through(g, empty & even & !playable, step));
        on_even = on_even | (starts & !lines::through(g, empty & !even, step));
    });
    let stacks = (open[3] & stones & (stones >> 1)) << 2;
    [
        (threats & !even).counts(),
        (threats & even).counts(),
        (threats & g.up(playable, 1)).counts(),
        lines::above(g, threats).counts(),
        open[0].counts(),
        (open[1] | open[2]).counts(),
        (chances & !even).counts(),
        (chances & even).counts(),
        (chances & playable).counts(),
        (chances & g.up(playable, 1)).counts(),
        on_odd.counts(),
        on_even.counts(),
        (prospects.live & stones).counts(),
        stacks.counts(),
        twice.counts(),
        ((chances | threats) & g.up(chances | threats, 1)).counts(),
    ]
}
