//! A transposition table of one fixed size, shared by all threads.
//!
//! A position's bucket is chosen by its column heights alone, so the bucket is known early and holds every entry that could
//! answer. Heights that occur often keep only seven entries. More room for them would save up to an eighth of a batch's nodes,
//! but looking through it would cost more than that.

use std::io;

use quatre_board::Geometry;
use quatre_platform::Zeroed;

use super::bucket::{Bucket, Line, Query, WAYS};
use super::entry::{self, LABELLED, Label, MOST_WORK, Words};
use crate::isa::{Lanes, Numbers, Vectored};
use crate::layout::Layout;
use crate::rules::finding::Finding;
use crate::rules::forced::State;
use crate::terms::{Bounds, Contradiction, INFINITY};
use crate::with_layout;

const LINES_PER_MB: usize = (1 << 20) / size_of::<Line>();
/// When a table entry must be evicted, all that took fewer nodes than this count as equally cheap, and so are replaced in turn. A
/// recent entry is of more use than a slightly costlier one.
const CHEAP_NODES: u64 = 1 << 8;

/// The memory of a transposition table. Entries do not record the board size, so it must be cleared when the size changes.
#[derive(Debug)]
pub struct Table(Zeroed<Line>);

impl Table {
    pub fn new(megabytes: usize) -> io::Result<Table> {
        Zeroed::new(megabytes.max(1).saturating_mul(LINES_PER_MB)).map(Table)
    }

    /// Makes an empty table that has at least this many `buckets`, whatever the board size.
    pub fn with_buckets(buckets: usize) -> io::Result<Table> {
        Zeroed::new(buckets * entry::MOST_WORDS).map(Table)
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    pub fn megabytes(&self) -> usize {
        self.0.get().len() / LINES_PER_MB
    }

    /// Makes the operating system provide the pages of the megabyte with this index. The table must still be empty.
    pub fn touch(&self, megabyte: usize) {
        let lines = &self.0.get()[megabyte * LINES_PER_MB..][..LINES_PER_MB];
        lines.iter().step_by(4096 / size_of::<Line>()).for_each(Line::touch);
    }

    /// Copies into this table the entries that `other` holds in the megabyte with this index.
    pub fn absorb(&self, other: &Table, megabyte: usize, layout: Layout) {
        let (from, to) = (other.on(layout), self.on(layout));
        let [start, end] = [megabyte, megabyte + 1].map(|at| at * from.buckets / other.megabytes());
        with_layout!(layout, g => (start..end).for_each(|index| to.absorb(g, from, index)));
    }

    /// Returns a view of the table for the board `layout`, which decides how long an entry is.
    pub fn on(&self, layout: Layout) -> Access<'_> {
        let lines = self.0.get();
        Access { lines, buckets: lines.len() / with_layout!(layout, g => entry::length(g)) }
    }
}

/// A view of the transposition table for one board size, through which entries are looked up and stored.
#[derive(Clone, Copy)]
pub struct Access<'a> {
    lines: &'a [Line],
    buckets: usize,
}

/// The index of the bucket that holds a position's entries.
#[derive(Clone, Copy, Debug, Default)]
pub struct Place(usize);

#[inline(always)]
pub fn hash<W: Vectored>(cells: W) -> u64 {
    let mixed = cells.low().wrapping_add(cells.high().wrapping_mul(0xc2b2_ae3d_27d4_eb4f));
    let mixed = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (mixed ^ (mixed >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

impl<'a> Access<'a> {
    pub fn capacity(self) -> u64 {
        (WAYS * self.buckets) as u64
    }

    /// Returns the bucket of the positions whose column heights are given by `skyline`.
    #[inline(always)]
    pub fn place<W: Vectored>(self, skyline: W) -> Place {
        Place(((u128::from(hash(skyline)) * self.buckets as u128) >> 64) as usize)
    }

    #[inline(always)]
    fn bucket<G: Geometry>(self, g: G, Place(index): Place) -> Bucket<'a> {
        Bucket(&self.lines[index * entry::length(g)..][..entry::length(g)])
    }

    #[inline(always)]
    pub fn prefetch<G: Geometry>(self, g: G, place: Place) {
        self.bucket(g, place).prefetch();
    }

    /// Looks in the bucket at `place` for an entry that says whether the mover reaches `beta`. The position is given by its
    /// column heights in `skyline`, and by `holding`, which returns each player's stones and blocked lines, packed like an entry.
    #[inline(always)]
    pub fn find<G: Geometry<Word: Vectored>, N: Numbers>(
        self,
        g: G,
        (place, skyline): (Place, G::Word),
        holding: impl Fn(usize, usize) -> u64,
        beta: i32,
    ) -> Option<Finding<G::Word>> {
        let entry = self.search::<G, N>(g, (place, skyline), holding, [beta, 1 - beta])?;
        Some(entry::answer(g, &entry, skyline))
    }

    #[inline(always)]
    fn search<G: Geometry<Word: Vectored>, N: Numbers>(
        self,
        g: G,
        (place, skyline): (Place, G::Word),
        holding: impl Fn(usize, usize) -> u64,
        least: [i32; 2],
    ) -> Option<Words<u64>> {
        let (skyline, is_wide) =
            (entry::pack_skyline(g, skyline), size_of::<G::Word>() > 8 || G::IS_PACKED);
        self.bucket(g, place).find::<N>(&Query { skyline, is_wide, holding, least })
    }

    /// Looks for an entry that says whether the mover of `state` reaches `beta`, and compares entries in vectors of type `N`.
    #[inline(always)]
    pub fn probe_with<G: Geometry<Word: Vectored>, N: Numbers>(
        self,
        g: G,
        state: &State<G::Word>,
        beta: i32,
    ) -> Option<Finding<G::Word>> {
        let (skyline, holdings) = (entry::skyline(g, state.empty(g)), entry::holdings(g, state));
        self.find::<G, N>(
            g,
            (self.place(skyline), skyline),
            #[inline(always)]
            |player, word| holdings[player][word],
            beta,
        )
    }

    /// Looks for an entry that says whether the mover of `state` reaches `beta`. It uses no vectors, so it suits rare lookups.
    #[inline(never)]
    pub fn probe<G: Geometry<Word: Vectored>>(
        self,
        g: G,
        state: &State<G::Word>,
        beta: i32,
    ) -> Option<Finding<G::Word>> {
        self.probe_with::<G, u64>(g, state, beta)
    }

    /// Returns the tightest bounds that the table has for `state`. An end is infinite if no entry gives it.
    pub fn bounds<G: Geometry<Word: Vectored>>(
        self,
        g: G,
        state: &State<G::Word>,
    ) -> Result<Bounds, Contradiction> {
        let (skyline, holdings) = (entry::skyline(g, state.empty(g)), entry::holdings(g, state));
        let (holding, mut least) =
            (|player: usize, word: usize| holdings[player][word], [1 - INFINITY; 2]);
        while let Some(entry) =
            self.search::<G, u64>(g, (self.place(skyline), skyline), holding, least)
        {
            let label = Label(entry[LABELLED]);
            least[usize::from(label.is_followers() != 0)] = label.bound() as i32 + 1;
        }
        Bounds::between(least[0] - 1, INFINITY).and(Bounds::between(-INFINITY, 1 - least[1]))
    }

    /// Stores `answer`, a `beta` with the bound and reason found in `nodes` nodes, under the position's `empty` cells.
    #[inline(always)]
    pub fn store<G: Geometry<Word: Vectored>, N: Numbers>(
        self,
        g: G,
        empty: G::Word,
        answer: (i32, &Finding<G::Word>),
        nodes: u64,
    ) {
        let (skyline, work) = (entry::skyline(g, empty), u64::from((nodes | CHEAP_NODES).ilog2()));
        let words = entry::new(g, skyline, answer, work.min(MOST_WORK));
        self.bucket(g, self.place(skyline)).put::<N>(&words, g.up(empty, 1).low());
    }

    /// Stores a bound as [`store`](Self::store) does, but for the mirror image of the position.
    #[inline(never)]
    pub fn store_image<G: Geometry<Word: Vectored>>(
        self,
        g: G,
        empty: G::Word,
        (beta, answer): (i32, &Finding<G::Word>),
        nodes: u64,
    ) {
        let image = Finding {
            reason: answer.reason.mirror(g),
            passive: g.mirror(answer.passive),
            ..*answer
        };
        self.store::<G, u64>(g, g.mirror(empty), (beta, &image), nodes);
    }

    fn absorb<G: Geometry<Word: Vectored>>(self, g: G, from: Access<'_>, index: usize) {
        for words in from.bucket(g, Place(index)).entries() {
            let empty = entry::empty_cells(g, &words);
            self.bucket(g, self.place(entry::skyline(g, empty)))
                .put::<u64>(&words, g.up(empty, 1).low());
        }
    }

    /// Lists all entries, each as its empty cells, whether it favours the player who has just moved, and its bound and reason.
    #[cfg(feature = "testing")]
    pub fn entries<G: Geometry<Word: Vectored>>(
        self,
        g: G,
    ) -> Vec<(G::Word, bool, Finding<G::Word>)> {
        let whole = |words: Words<u64>| {
            let empty = entry::empty_cells(g, &words);
            (
                empty,
                Label(words[LABELLED]).is_followers() != 0,
                entry::answer(g, &words, entry::skyline(g, empty)),
            )
        };
        (0..self.buckets)
            .flat_map(|index| self.bucket(g, Place(index)).entries())
            .map(whole)
            .collect()
    }
}
