//! Every stored reason against brute force, in the positions that it covers.
//!
//! A wrong reason gives a right score where it was found, and a wrong one somewhere else. So the reasons are
//! tested themselves, by a search that knows nothing of the solver's rules.

use quatre_board::testing::{random_game, size};
use quatre_board::{Geometry, Size, Word, lines, with_fixed_geometry};
use quatre_solver::isa::Vectored;
use quatre_solver::ordering::{Ordering, Thresholds};
use quatre_solver::rules::finding::Finding;
use quatre_solver::technique::Clause::{self, *};
use quatre_solver::technique::OMITTED;
use quatre_solver::terms::{Budget, Contradiction};
use quatre_solver::{ExactSolver, Score};
use rustc_hash::FxHashMap as HashMap;

/// The board sizes on which tests make the static rules unsound on purpose, to show that the brute-force check notices.
const SABOTAGED: [(usize, usize); 4] = [(8, 4), (5, 5), (7, 6), (13, 4)];

/// The rest of a game, for checking a table entry by brute force. Player 0 is the prover, whose lower bound the entry states.
struct Game {
    /// For each player, the empty cells of each line that they could complete.
    lines: [Vec<u128>; 2],
    /// The playable cells that the prover may not take, because the table entry under test says that it needs none of them.
    shunned: u128,
    /// The score that the entry guarantees to player 0.
    bound: i32,
    /// The bottom row, which tells where a column begins if the geometry has no spare bits.
    bottom: u128,
    known: HashMap<[u128; 2], bool>,
}

fn each(mut cells: u128) -> impl Iterator<Item = u128> {
    std::iter::from_fn(move || {
        let first = cells & cells.wrapping_neg();
        cells ^= first;
        (first != 0).then_some(first)
    })
}

fn playable(empty: u128, bottom: u128) -> u128 {
    empty & (!(empty << 1) | bottom)
}

impl Game {
    /// Tells whether the prover can score at least `bound`, given the `empty` cells and those each player has `taken`.
    fn holds(&mut self, empty: u128, taken: [u128; 2], mover: usize) -> bool {
        let soonest = (empty.count_ones() as i32 + 1) / 2;
        if empty == 0 || self.bound <= -soonest || self.bound > soonest {
            return self.bound <= 0;
        }
        let moves = playable(empty, self.bottom) & !if mover == 0 { self.shunned } else { 0 };
        let wins =
            |cell: u128| self.lines[mover].iter().any(|line| line & !(taken[mover] | cell) == 0);
        if each(moves).any(wins) {
            return mover == 0;
        }
        if let Some(&known) = self.known.get(&taken) {
            return known;
        }
        let is_good = each(moves).any(|cell| {
            let mut next = taken;
            next[mover] |= cell;
            self.holds(empty ^ cell, next, 1 - mover) == (mover == 0)
        });
        self.known.insert(taken, is_good == (mover == 0));
        is_good == (mover == 0)
    }
}

/// Checks a table entry by brute force: in the worst position that its reason allows, and in some random better ones.
fn holds<G: Geometry>(
    g: G,
    (empty, is_followers, answer): (G::Word, bool, Finding<G::Word>),
    rng: &mut fastrand::Rng,
) -> bool {
    let (empty, reason, bottom) = (empty.widen(), answer.reason, g.bottom().widen());
    let (mut alive, mut dead) = (Vec::new(), Vec::new());
    for (step, starts) in lines::directions(g).into_iter().zip(reason.dead) {
        for start in each(lines::within(g, g.full(), step).widen()) {
            let line = lines::cells_of(g, G::Word::truncate(start), step).widen();
            if line & empty != 0 {
                if starts.widen() & start == 0 { &mut alive } else { &mut dead }.push(line);
            }
        }
    }
    let bound = if is_followers { -answer.value } else { answer.value };
    let is_held = |own: u128, theirs: &[u128]| {
        let ours = alive.iter().chain(&dead).filter(|&line| line & !(own | empty) == 0);
        let theirs = theirs.iter().filter(|&line| line & own == 0);
        let lines =
            [ours.map(|line| line & empty).collect(), theirs.map(|line| line & empty).collect()];
        let shunned = if bound >= 0 { playable(empty, bottom) & !reason.takes.widen() } else { 0 };
        Game { lines, shunned, bound, bottom, known: HashMap::default() }.holds(
            empty,
            [0; 2],
            is_followers.into(),
        )
    };
    let colouring = |_| {
        let blocker = |line: &u128| rng.choice(each(line & !empty).collect::<Vec<_>>()).unwrap();
        dead.iter().map(blocker).fold(reason.stones.widen(), |own, cell| own | cell)
    };
    is_held(reason.stones.widen(), &alive) && (0..2).map(colouring).all(|own| is_held(own, &alive))
}

/// Solves seeded endgames, and counts the entries that they leave in the table, or finds one that is wrong.
fn check(size: Size, empty: usize, games: usize) -> Result<usize, String> {
    fn on<G: Geometry<Word: Vectored>>(
        g: G,
        solver: &ExactSolver,
        rng: &mut fastrand::Rng,
    ) -> Result<usize, String> {
        let entries = solver.read_table(|table| table.entries(g));
        match entries.iter().find(|&&entry| !holds(g, entry, rng)) {
            Some(wrong) => Err(format!("{}: {wrong:x?}", g.size())),
            None => Ok(entries.len()),
        }
    }
    let eager = Thresholds {
        split_cost: i32::MIN,
        split_odds: i32::MAX,
        part_cells: 1,
        ..Ordering::trained().thresholds
    };
    let orderings = [Ordering::trained(), Box::leak(Box::new(Ordering::with(eager)))];
    let (mut rng, mut solver, mut count) =
        (fastrand::Rng::with_seed(5), ExactSolver::new(size, 1).unwrap(), 0);
    for batch in 0..games / 20 {
        solver.clear();
        solver.set_ordering(orderings[batch % 2]);
        for _ in 0..20 {
            let position =
                random_game(size, size.cells() - rng.usize(empty - 3..=empty), true, &mut rng)
                    .position();
            // Every question has reasons of its own.
            let mut questions: Vec<i32> = (-5..=6).collect();
            rng.shuffle(&mut questions);
            for beta in questions {
                let answered = solver.test(&position, Score::new(beta), &Budget::new());
                answered.map_err(|_| Contradiction.to_string())?;
            }
        }
        count += with_fixed_geometry!(size, g => on(g, &solver, &mut rng))?;
    }
    Ok(count)
}

#[test]
fn every_stored_reason_holds_wherever_it_covers() {
    let fours = [
        (7, 6),
        (4, 4),
        (5, 5),
        (4, 7),
        (8, 4),
        (13, 4),
        (8, 7),
        (9, 6),
        (8, 8),
        (9, 7),
        (10, 6),
        (7, 9),
        (4, 16),
        (16, 7),
        (5, 14),
    ];
    let fives = [(7, 6), (6, 7), (10, 7)].map(|(w, h)| size(w, h, 5));
    for size in fours.map(|(w, h)| size(w, h, 4)).into_iter().chain(fives) {
        let count = check(
            size,
            14,
            if SABOTAGED.contains(&(size.width(), size.height())) { 2000 } else { 200 },
        )
        .unwrap();
        assert!(count >= 200, "{size}: {count}");
    }
}

#[test]
fn a_reason_without_any_one_clause_is_found_out() {
    let clauses: [Clause; 20] = [
        NoWinInOne,
        Forbidding,
        ForcedReplies,
        WaitingLines,
        WaitingThreats,
        FollowUpLines,
        FollowUpThreats,
        Rows,
        WinningLine,
        HorizonLines,
        PartsLines,
        PartsStones,
        TakesMoves,
        TakesThreats,
        TakesLoose,
        TakesAny,
        PairStone,
        PairAbove,
        PairBound,
        PairOnTop,
    ];
    let boards = SABOTAGED.map(|(w, h)| size(w, h, 4));
    for clause in clauses {
        OMITTED.set(Some(clause));
        assert!(boards.iter().any(|&size| check(size, 14, 2000).is_err()), "{clause:?}");
    }
}
