//! Certificates against the checker, and whatever the checker accepts against brute force.

use std::collections::HashSet;

use quatre_board::notation::fen;
use quatre_board::testing::{BruteForce, random_game, size};
use quatre_board::{Player, Position, Size};
use quatre_solver::certificate::{Assignment, Claim, Failure, Item};
use quatre_solver::ordering::{Ordering, Thresholds};
use quatre_solver::technique::Clause::*;
use quatre_solver::technique::OMITTED;
use quatre_solver::terms::{Budget, Goal};
use quatre_solver::{ExactSolver, Score};

/// Makes a solver with the trained thresholds or, if `is_eager`, one that splits every node that it can.
fn solver(size: Size, is_eager: bool) -> ExactSolver {
    let eager = Thresholds {
        split_cost: i32::MIN,
        split_odds: i32::MAX,
        part_cells: 1,
        ..Ordering::trained().thresholds
    };
    let mut solver = ExactSolver::new(size, 1).unwrap();
    if is_eager {
        solver.set_ordering(Box::leak(Box::new(Ordering::with(eager))));
    }
    solver
}

/// Returns the item which claims that the mover of `position` wins, draws or loses, for a `sign` of 1, 0 or -1.
fn item(position: Position, sign: i32) -> Item {
    let prover = if sign > 0 { position.mover() } else { position.mover().opponent() };
    if sign == 0 {
        Item::Draw(position)
    } else {
        Item::Claim(Claim { position, prover, must_win: true })
    }
}

fn certificate(solver: &ExactSolver, items: &[Item]) -> Result<Vec<u8>, Failure> {
    let (mut bytes, given) = (Vec::new(), &HashSet::new());
    let assignment =
        Assignment { items, given, megabytes: 1, out: &mut bytes, progress: &mut |_| () };
    solver.certify(assignment, &Budget::new()).map(|_| bytes)
}

/// Runs the checker, and returns the claims that it prints and whether it accepts the whole certificate.
fn checked(certificate: &[u8]) -> (Vec<String>, Result<(), String>) {
    let (mut claims, settings) =
        (Vec::new(), quatre_check::Settings { megabytes: 4, ..Default::default() });
    let result = quatre_check::check(certificate, &settings, |claim| {
        claims.push(claim.to_owned());
        Ok(())
    });
    (claims, result.map(drop))
}

fn is_true(claim: &str, brute: &mut BruteForce) -> bool {
    let ((board, rest), connect) =
        (claim.split_once(", ").unwrap(), if claim.contains("connect 5") { 5 } else { 4 });
    let (text, result) = rest.split_once(": ").unwrap();
    let position = fen::parse(text, connect, quatre_board::Player::Red).unwrap();
    assert_eq!(
        board,
        format!("{}x{} connect {connect}", position.size().width(), position.size().height())
    );
    let for_first = brute.score(&position) * if position.mover() == Player::Red { 1 } else { -1 };
    match result {
        "the first player wins" => for_first > 0,
        "the second player wins" => for_first < 0,
        "the first player does not lose" => for_first >= 0,
        "the second player does not lose" => for_first <= 0,
        _ => result == "a draw" && for_first == 0,
    }
}

fn endgame(size: Size, empty: usize, rng: &mut fastrand::Rng) -> Position {
    random_game(size, size.cells() - rng.usize(empty - 4..=empty), rng.u8(..16) > 0, rng).position()
}

#[test]
fn every_true_result_is_certified_and_no_false_one() {
    let fours =
        [(4, 4), (5, 5), (7, 6), (8, 4), (13, 4), (8, 7), (9, 6), (8, 8), (9, 7), (16, 7), (5, 14)];
    let (mut rng, mut seen) = (fastrand::Rng::with_seed(1), HashSet::new());
    for size in fours.map(|(w, h)| size(w, h, 4)).into_iter().chain([size(7, 6, 5), size(10, 7, 5)])
    {
        let solvers = [false, true].map(|is_eager| solver(size, is_eager));
        for solver in solvers.iter().cycle().take(40) {
            let (position, mut brute) = (endgame(size, 14, &mut rng), BruteForce::default());
            let sign = brute.score(&position).signum();
            let (claims, result) = checked(&certificate(solver, &[item(position, sign)]).unwrap());
            assert_eq!(result, Ok(()), "\n{position}");
            assert!(
                claims.len() == 1
                    && claims[0].contains(&fen::write(&position))
                    && is_true(&claims[0], &mut brute)
            );
            let wrong = certificate(solver, &[item(position, (sign + 2) % 3 - 1)]);
            assert!(matches!(wrong, Err(Failure::Unproven)), "\n{position}");
            seen.insert((size.connect(), sign));
        }
    }
    assert_eq!(seen.len(), 6);
}

#[test]
fn larger_games_are_certified_though_most_lemmas_are_forgotten() {
    // Published: 7x5 is a draw, and the second player wins on 9x4.
    for (size, sign) in [(size(7, 5, 4), 0), (size(9, 4, 4), -1)] {
        let bytes =
            certificate(&ExactSolver::new(size, 16).unwrap(), &[item(Position::new(size), sign)])
                .unwrap();
        let totals = quatre_check::check(&bytes[..], &Default::default(), |_| Ok(())).unwrap();
        let slots = u32::from_le_bytes(bytes[13..17].try_into().unwrap());
        assert!(totals.claims == 1 && totals.lemmas > 2 * u64::from(slots));
    }
}

/// Corrupts a certificate, by changing one byte or by replacing a short stretch with one from the certificate `other`.
fn alter(bytes: &mut Vec<u8>, other: &[u8], rng: &mut fastrand::Rng) {
    let run = |bytes: &[u8], rng: &mut fastrand::Rng| {
        let starts: Vec<usize> =
            (17..bytes.len()).filter(|&at| b"LCEmrlips".contains(&bytes[at])).collect();
        let first = rng.usize(..starts.len().max(1));
        let at = |index: usize| starts.get(index).copied().unwrap_or(bytes.len());
        at(first)..at(first + rng.usize(0..4))
    };
    let at = rng.usize(10..bytes.len());
    match rng.u8(..4) {
        0 => bytes[at] ^= 1 << rng.u8(..8),
        1 => bytes[at] = rng.u8(..),
        _ => drop(bytes.splice(run(bytes, rng), other[run(other, rng)].iter().copied())),
    }
}

#[test]
fn whatever_is_accepted_of_an_altered_certificate_is_true() {
    let (mut rng, mut accepted, mut false_claims) = (fastrand::Rng::with_seed(2), 0, 0);
    for size in [size(4, 4, 4), size(5, 4, 4), size(6, 4, 4), size(4, 6, 4), size(6, 5, 5)] {
        let (solver, mut brute) = (solver(size, true), BruteForce::default());
        let mut certified = |_| {
            let position = endgame(size, 11, &mut rng);
            let sign = brute.score(&position).signum();
            let bytes = certificate(&solver, &[item(position, sign)]).unwrap();
            // The result is the byte after the claim's stones.
            let length = (size.width() * (size.height() + 1)).div_ceil(8);
            let stones =
                [Player::Red, Player::Yellow].map(|player| position.stones(player).to_le_bytes());
            let claim = [b"C", &stones[0][..length], &stones[1][..length]].concat();
            let result =
                bytes.windows(claim.len()).rposition(|bytes| bytes == claim).unwrap() + claim.len();
            (bytes, result)
        };
        let originals: Vec<_> = (0..100).map(&mut certified).collect();
        for (original, result) in originals.iter().cycle().take(20_000) {
            let mut bytes = original.clone();
            // Half of them claim another result, for the other changes to excuse.
            if rng.bool() {
                bytes[*result] = if bytes[*result] == 5 {
                    rng.u8(1..=2)
                } else {
                    bytes[*result] ^ [3, 5][rng.usize(..2)] & 7
                };
                false_claims += 1;
            }
            for _ in 0..rng.u8(1..=3) {
                let other =
                    if rng.bool() { original } else { &originals[rng.usize(..originals.len())].0 };
                alter(&mut bytes, other, &mut rng);
            }
            let (claims, result) = checked(&bytes);
            assert!(claims.iter().all(|claim| is_true(claim, &mut brute)), "{claims:?} {bytes:?}");
            accepted += usize::from(result.is_ok() && bytes != *original);
        }
    }
    assert!(accepted > 500 && false_claims > 40_000, "{accepted}");
}

/// When a condition of a static rule is switched off, the solver believes false results, and the checker must refuse their
/// certificates. Certificates do not use the rules Horizon and PassivePairs, so a fault in those leaves one unfinished instead.
#[test]
fn no_unsound_rule_gets_past_the_checker() {
    let written = [
        NoWinInOne,
        Forbidding,
        WaitingLines,
        FollowUpLines,
        FollowUpThreats,
        Rows,
        WinningLine,
        PartsLines,
        PartsStones,
        EvenCells,
        ThreatIsOdd,
        FrozenFromThreat,
        RowIsBelow,
        BothOfPair,
        WaitingDiagonals,
        ThreatIsShared,
        EvenParts,
        CrossingLines,
    ];
    let unwritten = [HorizonLines, WholeHorizon, PairStone, PairAbove];
    for clause in written.into_iter().chain(unwritten) {
        let mut solvers =
            [(8, 4), (6, 5), (7, 6), (5, 7)].map(|(w, h)| solver(size(w, h, 4), true));
        let mut rng = fastrand::Rng::with_seed(3);
        OMITTED.set(Some(clause));
        let is_found_out = |round: usize| {
            let solver = &mut solvers[round % 4];
            let position = endgame(solver.size(), 18, &mut rng);
            let believed = solver.narrow(&position, Goal::Result, &Budget::new()).sign();
            let Some(sign) = believed.filter(|_| solver.check().is_ok()) else {
                solver.clear();
                return false;
            };
            match certificate(solver, &[item(position, sign)]) {
                Ok(bytes) => {
                    let (claims, result) = checked(&bytes);
                    OMITTED.set(None);
                    let judge = ExactSolver::new(solver.size(), 1).unwrap();
                    assert!(
                        claims.is_empty()
                            || judge.solve(&position).unwrap().0.value().signum() == sign,
                        "{clause:?}\n{position}"
                    );
                    OMITTED.set(Some(clause));
                    result.is_err()
                }
                Err(_) => unwritten.contains(&clause),
            }
        };
        assert!((0..6000).any(is_found_out), "{clause:?}");
    }
}

#[test]
fn a_result_rests_on_its_needed_stones_alone() {
    let (mut rng, mut free) = (fastrand::Rng::with_seed(4), 0);
    for size in [Size::STANDARD, size(6, 5, 4), size(9, 7, 4)] {
        let (solver, mut brute) = (solver(size, false), BruteForce::default());
        for _ in 0..100 {
            let position = endgame(size, 13, &mut rng);
            let (board, sign) = (position.board(), brute.score(&position).signum());
            let Some(needed) = solver
                .needed_stones(&position, Score::new((sign > 0).into()), &Budget::new())
                .filter(|_| sign != 0)
            else {
                continue;
            };
            // The loser gets all other stones. Lines that this completes do not count, so the game is played here.
            let (g, empty) = (board.geometry, board.empty());
            let stones = [needed, (board.mover | board.follower) ^ needed];
            assert_eq!(needed & !if sign > 0 { board.mover } else { board.follower }, 0);
            assert!(wins(g, stones, empty, usize::from(sign < 0)), "\n{position}");
            free += (if sign > 0 { board.mover } else { board.follower } ^ needed).count_ones();
        }
    }
    assert!(free > 300, "{free}");
}

/// Tells by brute force whether player 0 wins, counting only the lines that pass through an empty cell.
fn wins(g: quatre_board::Runtime<u128>, stones: [u128; 2], empty: u128, mover: usize) -> bool {
    let moves = quatre_board::lines::playable(g, empty);
    if empty == 0 || quatre_board::lines::threats(g, stones[mover], moves) != 0 {
        return empty != 0 && mover == 0;
    }
    let is_good = |cell: u128| {
        let mut next = stones;
        next[mover] |= cell;
        wins(g, next, empty ^ cell, 1 - mover) == (mover == 0)
    };
    quatre_board::each(moves).any(is_good) == (mover == 0)
}
