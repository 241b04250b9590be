//! A ply with many entries: no keys, only a few bits for every way to colour each shape.
//!
//! A *shape* is a set of occupied cells. A *colouring* of it has one bit for each of those cells, set for the mover's stones. The
//! file lists the shapes. Each has a run of score codes, one for every colouring with the right number of stones, in ascending
//! order.

use std::collections::BTreeSet;

use quatre_board::{Board, Geometry, Position, Runtime, Size};
use quatre_solver::Score;

use super::numbers::{self, Numbers};
use super::scores::Scores;

/// The most stones for which a book can use the dense form, which stores scores in a fixed order instead of with their keys.
pub const MAX_PLY: usize = 24;

const BINOMIALS: [[u32; MAX_PLY + 1]; MAX_PLY + 1] = {
    let mut table = [[0; MAX_PLY + 1]; MAX_PLY + 1];
    let mut n = 0;
    while n <= MAX_PLY {
        table[n][0] = 1;
        let mut k = 1;
        while k <= n {
            table[n][k] = table[n - 1][k - 1] + table[n - 1][k];
            k += 1;
        }
        n += 1;
    }
    table
};

/// The layout of a book's scores for one number of stones, stored without keys. Code 0 is no entry, 1 is `lowest`, and so on.
#[derive(Clone, Copy, Debug)]
pub struct Dense {
    pub size: Size,
    pub ply: usize,
    pub shapes: usize,
    pub lowest: i32,
    pub highest: i32,
}

impl Dense {
    fn colourings(self) -> usize {
        BINOMIALS[self.ply][self.ply / 2] as usize
    }

    fn bits(self) -> usize {
        (self.highest - self.lowest + 1).ilog2() as usize + 1
    }

    /// Returns the bytes that this ply's scores take in the file. A spare byte at the end lets each be read by a two-byte load.
    pub fn length(self) -> usize {
        let bits = self.shapes as u64 * (self.colourings() * self.bits()) as u64;
        let bytes = self.shapes as u64 * numbers::width(self.size) as u64 + bits.div_ceil(8) + 1;
        bytes.try_into().unwrap_or(usize::MAX)
    }

    /// Appends one ply's `scores` to `out`. `shapes` must be their distinct sets of occupied cells, as [`shapes`] returns them.
    pub fn write(self, shapes: &[u128], scores: &Scores, out: &mut Vec<u8>) {
        let end = out.len() + self.length();
        numbers::write(self.size, shapes.iter().copied(), out);
        let start = out.len();
        out.resize(end, 0);
        for (&key, score) in scores {
            let (shape, mover) = oriented(&Position::from_key(self.size, key));
            let run = shapes.binary_search(&shape).expect("every shape is listed");
            let bit = (run * self.colourings() + rank(shape, mover)) * self.bits();
            let code = ((score.value() - self.lowest + 1) as u16) << (bit % 8);
            out[start + bit / 8] |= code as u8;
            out[start + bit / 8 + 1] |= (code >> 8) as u8;
        }
    }

    pub fn score(self, bytes: &[u8], position: &Position) -> Option<Score> {
        let (shapes, codes) = Numbers::split(self.size, self.shapes, bytes);
        let (shape, mover) = oriented(position);
        self.decode(codes, shapes.find(shape)? * self.colourings() + rank(shape, mover))
    }

    pub fn entries(self, bytes: &[u8]) -> impl Iterator<Item = (Position, Score)> {
        let (shapes, codes) = Numbers::split(self.size, self.shapes, bytes);
        shapes.iter().enumerate().flat_map(move |(run, shape)| {
            (0..self.colourings()).filter_map(move |rank| {
                let score = self.decode(codes, run * self.colourings() + rank)?;
                let mover = unrank(shape, rank);
                let geometry = Runtime::new(self.size);
                Some((
                    Position::from_board(Board { geometry, mover, follower: shape ^ mover }),
                    score,
                ))
            })
        })
    }

    fn decode(self, codes: &[u8], index: usize) -> Option<Score> {
        let bit = index * self.bits();
        let pair = u16::from_le_bytes([codes[bit / 8], codes[bit / 8 + 1]]);
        let value = i32::from(pair >> (bit % 8) & ((1 << self.bits()) - 1)) - 1 + self.lowest;
        (self.lowest..=self.highest).contains(&value).then(|| Score::new(value))
    }
}

/// Returns each distinct set of occupied cells among the positions of `scores`, in ascending order.
pub fn shapes(size: Size, scores: &Scores) -> Vec<u128> {
    let mut shapes = BTreeSet::new();
    shapes.extend(scores.keys().map(|&key| oriented(&Position::from_key(size, key)).0));
    shapes.into_iter().collect()
}

/// Returns the occupied cells and the mover's stones, of the position or its mirror image, whichever pair is smaller.
fn oriented(position: &Position) -> (u128, u128) {
    let Board { geometry: g, mover, follower } = position.board();
    (mover | follower, mover).min((g.mirror(mover | follower), g.mirror(mover)))
}

/// Returns the index of the bitboard `mover` among all ways to place that many stones on the cells of the bitboard `shape`.
fn rank(shape: u128, mut mover: u128) -> usize {
    let ranks = (1..=mover.count_ones() as usize).map(|nth| {
        let before = (shape & !mover & (mover - 1)).count_ones() as usize;
        mover &= mover - 1;
        BINOMIALS[before][nth] as usize
    });
    ranks.sum()
}

/// Returns the mover's stones on the cells of `shape` from their index. This is the inverse of [`rank`].
fn unrank(mut shape: u128, mut rank: usize) -> u128 {
    let (mut mover, mut left) = (0, shape.count_ones() as usize / 2);
    while left > 0 {
        let cell = 1 << shape.ilog2();
        shape ^= cell;
        if let Some(rest) = rank.checked_sub(BINOMIALS[shape.count_ones() as usize][left] as usize)
        {
            (mover, rank, left) = (mover | cell, rest, left - 1);
        }
    }
    mover
}
