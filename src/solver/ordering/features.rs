//! What the network sees of a child: counts of threats and lines, by parity and by height.

use crate::board::{Geometry, lines};
use crate::solver::isa::Lanes;
use crate::solver::rules::forced::Settled;
use crate::solver::rules::node::Assessment;
use crate::solver::rules::relevance::Prospects;

const PER_PLAYER: usize = 16;
const SHARED: usize = 12;

/// The number of features, in groups of four.
pub const FEATURES: usize = SHARED + 2 * PER_PLAYER;

/// Each feature is a byte, shifted left by this so that all have about the same spread.
const SHIFTS: [u32; FEATURES] = [
    1, 3, 2, 3, 2, 4, 3, 1, 4, 4, 2, 0, //
    4, 4, 4, 2, 2, 2, 2, 2, 3, 3, 3, 3, 2, 4, 3, 3, //
    4, 4, 4, 2, 2, 2, 2, 2, 3, 3, 3, 3, 2, 4, 3, 3,
];

/// The features of a node's children: a row for each feature, and a slot for each child.
pub struct Features<G: Geometry> {
    rows: [G::Slots<u64>; FEATURES / 4],
    /// Three nested bands of columns about the centre.
    bands: [G::Word; 3],
}

impl<G: Geometry> Features<G> {
    /// Room for the features.
    pub fn new(g: G) -> Self {
        let width = g.size().width();
        let band = |sixths: usize| {
            let columns = g.size().columns();
            let near = columns.filter(|c| 3 * (2 * c.index()).abs_diff(width - 1) <= sixths.max(3));
            near.fold(G::Word::default(), |band, column| band | g.column(column))
        };
        Features {
            rows: [Default::default(); FEATURES / 4],
            bands: [0, width, 2 * width].map(band),
        }
    }

    /// The bytes of a child's features `4 * group` to `4 * group + 3`.
    #[inline(always)]
    pub fn group(&self, group: usize, slot: usize) -> u32 {
        self.rows[group][slot] as u32
    }

    /// The byte of one feature.
    #[inline(always)]
    pub fn get(&self, feature: usize, slot: usize) -> u8 {
        self.group(feature / 4, slot).to_le_bytes()[feature % 4]
    }

    /// Whether a child has an odd number of empty cells.
    #[inline(always)]
    pub fn is_odd(&self, slot: usize) -> bool {
        self.get(0, slot) >> SHIFTS[0] & 1 == 1
    }

    /// The order without a network: threats that must soon be answered, any threats, the centre.
    #[inline(always)]
    pub fn by_hand(&self, slot: usize, is_opponents: bool) -> i32 {
        let ours = if is_opponents { SHARED + PER_PLAYER } else { SHARED };
        let value = |feature: usize| i32::from(self.get(feature, slot) >> SHIFTS[feature]);
        let threats = 30 * (value(ours) + value(ours + 1)) + 50 * value(ours + 2);
        120 * i32::from(!is_opponents) + threats + 4 * value(3) + value(4)
    }

    /// Measures a vector of children, from slot `at`.
    #[inline(always)]
    pub fn measure<V: Lanes<Word = G::Word>>(
        &mut self,
        g: G,
        at: usize,
        played: V,
        beta: i32,
        settled: &Settled<V>,
        assessment: &Assessment<V>,
    ) {
        let (state, relevance) = (&settled.state, &assessment.relevance);
        let empty = state.empty(g);
        let (even, left) = (V::splat(g.even()), assessment.follow_up.left);
        let (mut centrality, mut band) = (V::empty(), 0);
        while band < self.bands.len() {
            centrality = centrality.minus((played & V::splat(self.bands[band])).some());
            band += 1;
        }
        let shared = [
            empty.counts(),
            assessment.moves.counts(),
            relevance.dead.counts(),
            centrality,
            lines::above(g, played).counts(),
            (played & even).counts(),
            (lines::playable(empty) & even).counts(),
            (left[0] | left[3]).counts().plus((left[1] | left[2]).counts()),
            assessment.follow_up.score,
            (lines::playable(empty) & (played << 1)).counts(),
            V::number(if beta > 0 { beta - 1 } else { -beta }),
            V::empty(),
        ];
        self.put(0, at, shared);
        let (mover, follower) = (&relevance.mover, &relevance.follower);
        self.put(SHARED, at, player(g, state.mover, mover, follower.threats, empty));
        self.put(
            SHARED + PER_PLAYER,
            at,
            player(g, state.follower, follower, mover.threats, empty),
        );
    }

    #[inline(always)]
    fn put<V: Lanes, const N: usize>(&mut self, first: usize, at: usize, values: [V; N]) {
        let mut index = 0;
        while index < N {
            let (mut group, mut byte) = (V::empty(), 0);
            while byte < 4 {
                let shift = 8 * byte as u32 + SHIFTS[first + index + byte];
                group =
                    group | if shift == 0 { values[index] } else { values[index + byte] << shift };
                byte += 1;
            }
            group.store_low(&mut self.rows[(first + index) / 4].as_mut()[at..]);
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
) -> [V; PER_PLAYER] {
    let (even, playable, open) = (V::splat(g.even()), lines::playable(empty), prospects.open);
    let threats = prospects.threats & !(their_threats << 1);
    // The open lines with two stones, and those whose empty cells have one parity.
    let (mut chances, mut twice) = (V::empty(), V::empty());
    let (mut on_odd, mut on_even) = (V::empty(), V::empty());
    for (&starts, step) in open.iter().zip(lines::across(g)) {
        let (either, both) = (stones | (stones >> step), stones & (stones >> step));
        let two = both | (both >> (2 * step)) | (either & (either >> (2 * step)));
        let cells = lines::cells_of(g, starts & two, step) & empty;
        twice = twice | (chances & cells);
        chances = chances | cells;
        on_odd = on_odd | (starts & !lines::through(g, empty & even & !playable, step));
        on_even = on_even | (starts & !lines::through(g, empty & !even, step));
    }
    let stacks = (open[3] & stones & (stones >> 1)) << 2;
    [
        (threats & !even).counts(),
        (threats & even).counts(),
        (threats & (playable << 1)).counts(),
        lines::above(g, threats).counts(),
        open[0].counts(),
        (open[1] | open[2]).counts(),
        (chances & !even).counts(),
        (chances & even).counts(),
        (chances & playable).counts(),
        (chances & (playable << 1)).counts(),
        on_odd.counts(),
        on_even.counts(),
        (prospects.live & stones).counts(),
        stacks.counts(),
        twice.counts(),
        ((chances | threats) & ((chances | threats) << 1)).counts(),
    ]
}
