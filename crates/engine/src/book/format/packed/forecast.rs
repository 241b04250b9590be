//! A forecast of a position's score from its patterns, and the short codes that follow from the forecast.
//!
//! A pattern, such as the stones of two neighbouring columns, picks a row of the section's table, which has a weight for each
//! score. The rows of all patterns are added up, and 16 more in a sum makes its score twice as likely. The table is fitted to the
//! section's own scores and stored with them. A poor forecast makes the book larger, but never wrong.

use quatre_board::{Board, Geometry, Position, Runtime, each, lines};

use super::Earlier;
use super::equations::{Code, scaled, stirred};
use super::quick::Glance;

/// The number of weights in a row, which is the most scores that a packed section can tell apart.
pub const ROW: usize = 32;
/// The most patterns that a position has. A board of 64 bits has at most 12 columns, and each gives up to four.
const MOST_PATTERNS: usize = 4 * 12 + 2;
/// The most that one position moves a weight, at the start of the fit. The step then shrinks to nothing.
const FIRST_STEP: f32 = 1.0;

/// Returns the number of rows for a section of `count` positions. More rows shorten the codes, but take room themselves.
pub fn rows_for(count: usize) -> usize {
    2 * count.isqrt() + 1
}

/// The rows that the patterns of one position pick.
pub struct Patterns {
    rows: [u32; MOST_PATTERNS],
    len: usize,
}

impl Patterns {
    /// Finds the patterns of a position, for a table of `rows` rows.
    pub fn of(glance: &Glance, rows: usize, earlier: Option<Earlier<'_>>) -> Patterns {
        let (g, state, is_turned) =
            (glance.board.geometry, glance.settled.state, glance.settled.turned != 0);
        let mut patterns = Patterns { rows: [0; _], len: 0 };
        let mut add = |kind: usize, value: u64| {
            let pattern = value << 8 | (kind as u64) << 1 | u64::from(is_turned);
            patterns.rows[patterns.len] = scaled(stirred(pattern), rows) as u32;
            patterns.len += 1;
        };
        let (empty, width, stride) = (state.empty(g), g.size().width(), g.stride());
        let key = Board { geometry: g, mover: state.mover, follower: state.follower }.key();
        let sides = [(state.mover, state.mover_threats), (state.follower, state.follower_threats)];
        let chances = sides.map(|(stones, threats)| chances(g, stones, empty & !threats));
        let mut threatened = 0;
        for column in 0..width {
            let of =
                |cells: u64, column: usize| cells >> (column as u32 * stride) & ((1 << stride) - 1);
            let (from_edge, playable) = (column.min(width - 1 - column), lines::playable(g, empty));
            let threats =
                of(state.mover_threats, column) | of(state.follower_threats, column) << stride;
            threatened |= threats;
            // A playable cell is never a threat here, so it can share the bits of the mover's threats.
            let facts = threats | of(playable, column);
            add(8 + from_edge, facts << stride | of(chances[0], column));
            add(16 + from_edge, facts << stride | of(chances[1], column));
            if column + 1 < width {
                let [outer, inner] = if 2 * column + 1 < width {
                    [column, column + 1]
                } else {
                    [column + 1, column]
                };
                add(24 + outer.min(width - 1 - outer), of(key, outer) << stride | of(key, inner));
            }
        }
        add(0, threatened);
        if let Some(earlier) = earlier {
            grandparents(&glance.board, earlier, add);
        }
        patterns
    }

    fn rows(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.len].iter().map(|&row| row as usize)
    }
}

/// Returns the `free` cells of the horizontal and diagonal lines that have two or more of `stones` in their first four cells,
/// and otherwise only free cells.
fn chances(g: Runtime<u64>, stones: u64, free: u64) -> u64 {
    lines::across(g).into_iter().fold(0, |cells, step| {
        let (either, both) = (stones | stones >> step, stones & stones >> step);
        let two = both | both >> (2 * step) | either & either >> (2 * step);
        cells | lines::cells_of(g, lines::within(g, stones | free, step) & two, step) & free
    })
}

/// Adds the patterns that describe the scores of the positions two moves before `board`.
fn grandparents(
    board: &Board<Runtime<u64>>,
    earlier: Earlier<'_>,
    mut add: impl FnMut(usize, u64),
) {
    // Scores are counted from 64 here, and a range is its lowest score times 128 plus its highest.
    let (Board { geometry, mover, follower }, none) = (*board, [127, 0]);
    let widened = |[low, high]: [u64; 2], score: u64| [low.min(score), high.max(score)];
    let tops = |stones: u64| stones & !(stones >> 1);
    let (mut all, mut sum, mut count) = (none, 0, 0);
    for last in each(tops(mover | follower) & follower) {
        let mut range = none;
        for before in each(tops(mover | follower ^ last) & mover) {
            let board = Board {
                geometry: Runtime::new(geometry.size()),
                mover: (mover ^ before).into(),
                follower: (follower ^ last).into(),
            };
            if let Some(score) =
                earlier(&Position::from_board(board)).map(|score| (score.value() + 64) as u64)
            {
                (range, all) = (widened(range, score), widened(all, score));
                (sum, count) = (sum + score.clamp(58, 70), count + 1);
            }
        }
        add(1, range[0] << 7 | range[1]);
    }
    add(2, all[0] << 7 | all[1]);
    add(3, (2 * sum / count.max(1)) << 3 | count.min(6));
}

/// A table of pattern weights, each a signed byte.
pub struct Weights<'a>(pub &'a [[u8; ROW]]);

impl Weights<'_> {
    /// Ranks the first `scores` scores for a position with these `patterns`.
    pub fn forecast(&self, patterns: &Patterns, scores: usize) -> Forecast {
        let mut sums = [0_i16; ROW];
        for row in patterns.rows() {
            let weights: [i8; ROW] = bytemuck::cast(self.0[row]);
            sums = std::array::from_fn(|score| sums[score] + i16::from(weights[score]));
        }
        let most = sums[..scores].iter().copied().max().unwrap_or(0);
        let mut ranked: [u32; ROW] =
            std::array::from_fn(|score| ((most - sums[score]) as u32) << 5 | score as u32);
        ranked[..scores].sort_unstable();
        Forecast { ranked, scores }
    }
}

/// Returns the relative chance of a score whose sum is `deficit` below the greatest. It halves with every 16, down to 1.
fn chance(deficit: u32) -> u32 {
    ((32 - deficit % 16) << 16 >> (deficit / 16).min(31)).max(1)
}

/// The scores of a section, counted from the lowest, in the order of how likely they are for one position.
pub struct Forecast {
    /// Each score in the low five bits, with its deficit above them.
    ranked: [u32; ROW],
    scores: usize,
}

impl Forecast {
    /// Finds a score by Fano's code. The ranked scores are cut into two groups that are about equally likely, until one is left.
    /// `is_later` says whether the score is in the second group, which begins at the rank that it is given.
    pub fn decode(&self, mut is_later: impl FnMut(usize) -> bool) -> usize {
        let chances = self.ranked.map(|rank| chance(rank >> 5));
        let (mut first, mut end, mut total) =
            (0, self.scores, chances[..self.scores].iter().sum::<u32>());
        while end - first > 1 {
            let (mut cut, mut before) = (first + 1, chances[first]);
            while cut + 1 < end && 2 * before + chances[cut] < total {
                (cut, before) = (cut + 1, before + chances[cut]);
            }
            (first, end, total) =
                if is_later(cut) { (cut, end, total - before) } else { (first, cut, before) };
        }
        self.ranked[first] as usize % ROW
    }

    pub fn encode(&self, score: usize) -> Code {
        let (rank, mut code) =
            (self.ranked.iter().position(|&rank| rank as usize % ROW == score), Code::default());
        self.decode(|cut| code.push(rank >= Some(cut)));
        code
    }
}

/// Fits a table of `rows` rows by logistic regression, in one pass over `cases` in a random order. Each case is a position's
/// patterns and its score, or `None` if the position needs no code. The arithmetic gives the same weights on every machine.
pub fn fit(
    rows: usize,
    scores: usize,
    cases: impl ExactSizeIterator<Item = Option<(Patterns, usize)>>,
) -> Vec<[u8; ROW]> {
    let (mut weights, count) = (vec![[0_f32; ROW]; rows], cases.len() as f32);
    for (done, case) in cases.enumerate() {
        let Some((patterns, score)) = case else { continue };
        let mut sums = [0.0; ROW];
        for row in patterns.rows() {
            sums.iter_mut().zip(&weights[row]).for_each(|(sum, weight)| *sum += weight);
        }
        let most = sums[..scores].iter().copied().fold(f32::MIN, f32::max);
        let mut errors = sums.map(|sum| chance((most - sum) as u32) as f32);
        errors[scores..].fill(0.0);
        let total: f32 = errors.iter().sum();
        errors[score] -= total;
        let step = FIRST_STEP * (1.0 - done as f32 / count) / total;
        for row in patterns.rows() {
            for (weight, error) in weights[row].iter_mut().zip(errors) {
                *weight = (*weight - step * error).clamp(-127.0, 127.0);
            }
        }
    }
    weights.iter().map(|row| row.map(|weight| weight.round() as i8 as u8)).collect()
}
