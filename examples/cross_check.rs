//! Compares the solver with a plain search that knows no rules, on every size and line length.
//!
//! `cargo run --release --config profile.release.package.quatre.opt-level=3 --example cross_check -- 1000000`
//!
//! Without that `--config`, this file is not optimised, and the run takes about twenty times as long.
//!
//! The positions have 10 to 24 empty cells and are rich in threats. The plain search shares no code
//! with the solver: it has its own cells, its own test for a line, and no bitboard. A position that it cannot
//! settle in [`MOST_POSITIONS`] is replaced, and not counted.

use std::process::ExitCode;

use quatre::{Column, Position, Size, Solver};
use quatre_platform::Pool;
use rustc_hash::FxHashMap;

/// The number of test positions that are checked in a row on one board size. Their games share their first moves.
const RUN: usize = 50;
/// The most positions that the plain search stores before it gives up on a test position.
const MOST_POSITIONS: usize = 10_000;
/// The distance between neighbouring columns in `Plain::cells`, which leaves a border around any board.
const STRIDE: usize = 18;

/// A plain board with its own search, for checking the solver. A cell holds 0 if it is empty, or 1 or 2 for a player's stone.
struct Plain {
    size: Size,
    cells: [u8; STRIDE * STRIDE],
    heights: Vec<usize>,
    empty: i32,
    /// The first player's stones and all stones, a bit for each cell.
    key: (u128, u128),
    bounds: FxHashMap<(u128, u128), (i32, i32)>,
    /// The killer move for each number of empty cells: the column that last caused a cutoff.
    killers: [usize; 128],
}

impl Plain {
    fn new(size: Size) -> Plain {
        let (heights, empty) = (vec![0; size.width()], size.cells() as i32);
        Plain {
            size,
            cells: [0; STRIDE * STRIDE],
            heights,
            empty,
            key: (0, 0),
            bounds: FxHashMap::default(),
            killers: [0; 128],
        }
    }

    fn mover(&self) -> u8 {
        1 + (self.size.cells() as i32 - self.empty) as u8 % 2
    }

    /// Tells whether a stone of `player` in column `x` and row `y` would complete a line.
    fn wins(&self, player: u8, x: usize, y: usize) -> bool {
        let at = (x + 1) * STRIDE + y + 1;
        y < self.size.height()
            && [1, STRIDE - 1, STRIDE, STRIDE + 1].into_iter().any(|step| {
                let after = (1..).take_while(|n| self.cells[at + n * step] == player).count();
                after + 1 + (1..).take_while(|n| self.cells[at - n * step] == player).count()
                    >= self.size.connect()
            })
    }

    fn toggle(&mut self, player: u8, x: usize, y: usize) {
        let bit = 1 << (x * self.size.height() + y);
        self.cells[(x + 1) * STRIDE + y + 1] ^= player;
        self.key = (self.key.0 ^ if player == 1 { bit } else { 0 }, self.key.1 ^ bit);
    }

    fn play(&mut self, x: usize) {
        self.toggle(self.mover(), x, self.heights[x]);
        (self.heights[x], self.empty) = (self.heights[x] + 1, self.empty - 1);
    }

    fn undo(&mut self, x: usize) {
        (self.heights[x], self.empty) = (self.heights[x] - 1, self.empty + 1);
        self.toggle(self.mover(), x, self.heights[x]);
    }

    fn columns(&self) -> impl Iterator<Item = usize> {
        (0..self.size.width()).filter(|&x| self.heights[x] < self.size.height())
    }

    fn can_win(&self) -> bool {
        self.columns().any(|x| self.wins(self.mover(), x, self.heights[x]))
    }

    fn threats(&self) -> usize {
        let cells =
            self.columns().flat_map(|x| (self.heights[x]..self.size.height()).map(move |y| (x, y)));
        cells.filter(|&(x, y)| self.wins(1, x, y) || self.wins(2, x, y)).count()
    }

    /// Tells whether the mover scores at least `beta`. Returns `None` if the search grows too large.
    fn reaches(&mut self, beta: i32) -> Option<bool> {
        if self.empty == 0 || self.can_win() {
            return Some((self.empty + 1) / 2 >= beta);
        }
        let (key, widest) = (self.key, (-self.empty / 2, (self.empty - 1) / 2));
        let (lower, upper) = self.bounds.get(&key).copied().unwrap_or(widest);
        if lower >= beta || upper < beta {
            return Some(lower >= beta);
        }
        (self.bounds.len() < MOST_POSITIONS).then_some(())?;
        let (width, killer) = (self.size.width(), self.killers[self.empty as usize]);
        for x in (killer..width).chain(0..killer) {
            if self.heights[x] < self.size.height() {
                self.play(x);
                let answers = self.reaches(1 - beta);
                self.undo(x);
                if !answers? {
                    self.killers[self.empty as usize] = x;
                    self.bounds.insert(key, (beta, upper));
                    return Some(true);
                }
            }
        }
        self.bounds.insert(key, (lower, beta - 1));
        Some(false)
    }

    /// Plays on until `empty` cells are left, never allowing a win in one, and returns whether it got there. It seeks threats
    /// near the end but avoids them before, since a large board would otherwise never fill.
    fn fill(&mut self, empty: i32, moves: &mut Vec<usize>, rng: &mut fastrand::Rng) -> bool {
        for dead_ends in 1..2000_usize {
            while self.empty > empty {
                let (mut options, seeks) =
                    (self.columns().collect::<Vec<_>>(), self.empty < 34 && dead_ends < 20);
                rng.shuffle(&mut options);
                let judged = options.into_iter().filter_map(|x| {
                    self.play(x);
                    let threats = (!self.can_win()).then(|| self.threats() as i32);
                    self.undo(x);
                    Some((x, threats?))
                });
                let best = judged
                    .take(if seeks { 2 } else { 4 })
                    .max_by_key(|&(_, n)| if seeks { n } else { -n });
                let Some((x, _)) = best else { break };
                self.play(x);
                moves.push(x);
            }
            if self.empty == empty {
                return true;
            }
            let back = rng.usize(1..=4 << dead_ends.trailing_zeros().min(5)).min(moves.len());
            moves.split_off(moves.len() - back).into_iter().rev().for_each(|x| self.undo(x));
        }
        false
    }
}

/// Checks [`RUN`] positions on one board. Returns their total of threats, and the positions that the solver scored wrongly.
fn check(solver: &Solver, size: Size, seed: u64) -> (usize, Vec<Position>) {
    let (mut rng, mut plain, mut moves) =
        (fastrand::Rng::with_seed(seed), Plain::new(size), Vec::new());
    let (mut checked, mut threats, mut wrong) = (0, 0, Vec::new());
    while checked < RUN {
        // The plain search takes exponentially longer with more cells, so those are rarer.
        let empty =
            (0..3).map(|_| rng.i32(10..=24)).min().unwrap_or(10).min(size.cells() as i32 - 4);
        while plain.empty < (empty + 10).min(size.cells() as i32) {
            moves.pop().inspect(|&x| plain.undo(x));
        }
        if !plain.fill(empty, &mut moves, &mut rng) || (plain.threats() == 0 && size.cells() > 30) {
            // A start that leads nowhere is given up now and then.
            moves
                .drain(if rng.u8(..8) == 0 { 0 } else { moves.len() }..)
                .rev()
                .for_each(|x| plain.undo(x));
            continue;
        }
        let play = |position: Position, &x: &usize| {
            position.play(Column::from_index(x as u8)).expect("it is legal")
        };
        let position = moves.iter().fold(Position::new(size), play);
        let score = solver.solve(&position).value();
        plain.bounds.clear();
        if let Some(answers) = plain.reaches(score).zip(plain.reaches(score + 1)) {
            wrong.extend((answers != (true, false)).then_some(position));
            (checked, threats) = (checked + 1, threats + plain.threats());
        }
    }
    (threats, wrong)
}

fn main() -> ExitCode {
    let count = std::env::args().nth(1).map_or(10_000, |count| count.parse().expect("a count"));
    ExitCode::from(u8::from(wrong_of(count) > 0))
}

#[test]
fn a_short_run_agrees() {
    assert_eq!(wrong_of(2000), 0);
}

/// Checks `count` positions, and returns how many were wrong.
fn wrong_of(count: usize) -> usize {
    let sides = (4..=16).flat_map(|width| (4..=16).map(move |height| (width, height)));
    let sizes: Vec<Size> =
        sides.flat_map(|(w, h)| [4, 5].map(|connect| Size::new(w, h, connect))).flatten().collect();
    // A stride that shares no factor with the number of sizes spreads a short run over all kinds of board.
    let runs = sizes.iter().cycle().step_by(37).zip(0..count.div_ceil(RUN) as u64);
    let (mut checked, mut threats, mut wrong) = (0, 0, 0);
    let solver = || Solver::with_table(2).expect("there is memory");
    let pool = Pool::new(std::thread::available_parallelism().map_or(1, usize::from));
    let Ok(()) = pool.run(
        runs,
        solver,
        |solver, (&size, seed)| check(solver, size, seed),
        |result| {
            if let Some((seen, positions)) = result {
                positions.iter().for_each(|position| {
                    println!("wrong on {}: {}", position.size(), position.fen())
                });
                (checked, threats, wrong) =
                    (checked + RUN, threats + seen, wrong + positions.len());
            }
            Ok::<_, std::convert::Infallible>(())
        },
    );
    let (sizes, mean) = (sizes.len().min(checked / RUN), threats as f64 / checked as f64);
    println!("{checked} positions on {sizes} boards, with {mean:.1} threats each: {wrong} wrong");
    wrong
}
