//! The whole solver against brute force and published results.

use quatre_board::testing::{BruteForce, all_scores, random_game, size};
use quatre_board::{Outcome, Player, Position, Size};
use quatre_solver::layout::Layout;
use quatre_solver::technique::Technique;
use quatre_solver::terms::{Budget, Goal, Stopped};
use quatre_solver::{ExactSolver, InstructionSet};

fn solver(size: Size) -> ExactSolver {
    ExactSolver::new(size, 1).unwrap()
}

#[test]
fn every_position_of_small_boards_scores_as_by_brute_force() {
    for size in [size(4, 4, 4), size(5, 4, 4)] {
        let solver = solver(size);
        for (position, score) in all_scores(size) {
            assert_eq!(solver.solve(&position).unwrap().0.value(), score, "\n{position}");
        }
    }
}

#[test]
fn seeded_positions_score_as_by_brute_force_with_the_same_nodes_on_every_cpu() {
    let fours = [(7, 6), (7, 5), (5, 7), (8, 7), (9, 5), (10, 6), (16, 4), (4, 16), (9, 7), (8, 8)]
        .map(|(w, h)| size(w, h, 4));
    let fives =
        [(7, 6), (5, 5), (8, 7), (9, 6), (11, 5), (16, 7), (8, 15)].map(|(w, h)| size(w, h, 5));
    for size in fours.into_iter().chain(fives) {
        let (mut rng, mut brute) = (fastrand::Rng::with_seed(7), BruteForce::default());
        let positions: Vec<Position> = (0..25)
            .map(|_| random_game(size, size.cells() - rng.usize(8..=12), true, &mut rng).position())
            .collect();
        let runs = InstructionSet::available().map(|cpu| {
            let mut solver = solver(size);
            solver.set_cpu(cpu);
            positions.iter().map(|position| solver.solve(position).unwrap()).collect::<Vec<_>>()
        });
        let runs: Vec<_> = runs.collect();
        assert!(runs.iter().all(|run| *run == runs[0]), "{size}");
        for (position, (score, _)) in positions.iter().zip(&runs[0]) {
            assert_eq!(score.value(), brute.score(position), "{size}\n{position}");
            let result = solver(size).narrow(position, Goal::Result, &Budget::default());
            assert_eq!(result.sign(), Some(score.value().signum()));
        }
    }
}

/// Some techniques of move ordering act only in searches too long for brute force, so searches are compared with each other.
#[test]
fn the_order_changes_no_score_and_is_the_same_on_every_cpu() {
    for (size, plies) in
        [(Size::STANDARD, 10), (size(8, 7, 4), 24), (size(9, 7, 4), 30), (size(10, 7, 4), 38)]
    {
        let mut rng = fastrand::Rng::with_seed(8);
        let is_long = |position: &Position| {
            let budget = Budget::new().with_nodes(100_000);
            solver(size).score(position, &budget).is_ok() && budget.nodes() > 25_000
        };
        let games = std::iter::repeat_with(|| random_game(size, plies, true, &mut rng).position());
        let positions: Vec<_> = games.filter(is_long).take(2).collect();
        let run = |cpu| {
            let mut solver = solver(size);
            solver.set_cpu(cpu);
            positions
                .iter()
                .map(|position| solver.solve(position).unwrap())
                .unzip::<_, _, Vec<_>, Vec<_>>()
        };
        let fastest = run(InstructionSet::fastest());
        for cpu in InstructionSet::available().skip(1) {
            // Off 7x6, the fallback packs the table differently, and so loses other entries.
            let (found, is_general) = (run(cpu), Layout::new(size, cpu).is_general);
            assert!(found.0 == fastest.0 && (is_general || found.1 == fastest.1), "{size}");
        }
        let small_only = Technique::LargeNetwork.without(|| run(InstructionSet::fastest()));
        assert!(small_only.0 == fastest.0 && small_only.1 != fastest.1, "{size}");
        let patient = Technique::BackOut.without(|| run(InstructionSet::fastest()));
        assert!(patient.0 == fastest.0 && patient.1 != fastest.1, "{size}");
    }
}

#[test]
fn a_table_that_grows_changes_no_score() {
    for (size, plies) in [(Size::STANDARD, 9), (size(10, 7, 4), 36)] {
        let (mut rng, fixed, mut growing) =
            (fastrand::Rng::with_seed(11), solver(size), ExactSolver::new(size, 130).unwrap());
        let mut nodes = 0;
        while nodes < 700_000 {
            let position = random_game(size, plies, true, &mut rng).position();
            let (score, spent) = growing.solve(&position).unwrap();
            assert_eq!(score, fixed.solve(&position).unwrap().0);
            // The bound that was proven last is in the table. A cheap earlier one may have been replaced.
            let known = growing.known(&position);
            assert!(known.lower <= score && score <= known.upper);
            assert!(known.lower == score || known.upper == score);
            nodes += spent;
        }
        let position =
            std::iter::repeat_with(|| random_game(size, plies, true, &mut rng).position())
                .find(|p| growing.solve(p).unwrap().1 > 10)
                .unwrap();
        growing.clear();
        assert!(growing.known(&position).exact().is_none());
    }
}

#[test]
fn a_table_that_grows_keeps_its_bounds() {
    for (size, plies) in [(Size::STANDARD, 14), (size(10, 7, 4), 40)] {
        let (mut rng, mut checked) = (fastrand::Rng::with_seed(12), 0);
        while checked < 10 {
            let position = random_game(size, plies, true, &mut rng).position();
            // So short a search leaves no reason to replace an entry.
            let (solver, budget) =
                (ExactSolver::new(size, 4).unwrap(), Budget::new().with_nodes(200));
            if let Ok(score) = solver.score(&position, &budget)
                && budget.nodes() > 20
            {
                solver.warm(&Budget::new()).unwrap();
                assert_eq!(solver.known(&position).exact(), Some(score));
                checked += 1;
            }
        }
    }
}

/// Each position here would be scored wrongly by a plausible but unsound variant of one of the static rules.
#[test]
fn near_misses_of_the_rules() {
    let cases = [
        "1454471611637365576336",
        "4761146526531167332331",
        "3415334474353152544255",
        "56462352452135633216112",
        "47441446327141511622266",
        "561145662365315353311251",
        "565655613655241663121133",
        "661265317132333226151372572",
        "677215613127663514265633221",
    ];
    let solver = solver(Size::STANDARD);
    let scores = cases.map(|moves| solver.solve(&moves.parse().unwrap()).unwrap().0.value());
    assert_eq!(scores, [9, 1, 0, 1, 5, 2, 3, -6, -7]);
}

/// The expected results of the empty boards come from Christophe Steininger's published table.
#[test]
fn empty_boards_end_as_published() {
    let second = Outcome::Win(Player::Yellow);
    let draws = [(4, 4), (5, 4), (7, 4), (4, 5), (5, 5), (6, 5), (4, 6), (5, 6), (4, 7), (4, 8)];
    let draws = draws.map(|(width, height)| (width, height, Outcome::Draw, width * height));
    for (width, height, outcome, last_move) in
        draws.into_iter().chain([(6, 4, second, 24), (8, 4, second, 32), (6, 6, second, 36)])
    {
        let position = Position::new(size(width, height, 4));
        let (score, _) = ExactSolver::new(position.size(), 16).unwrap().solve(&position).unwrap();
        assert_eq!((score.outcome(&position), score.plies_to_end(&position)), (outcome, last_move));
    }
}

#[test]
fn threads_and_stops_change_no_score() {
    let (mut rng, mut stops) = (fastrand::Rng::with_seed(9), 0);
    // Four megabytes, so that the small table's entries also move to the large one.
    let (alone, shared) = (solver(Size::STANDARD), ExactSolver::new(Size::STANDARD, 4).unwrap());
    for _ in 0..40 {
        let position = random_game(Size::STANDARD, 11, true, &mut rng).position();
        let cut = Budget::new().with_nodes(rng.u64(..8000)).with_threads(3);
        stops += usize::from(shared.score(&position, &cut) == Err(Stopped));
        assert_eq!(
            shared.score(&position, &Budget::default().with_threads(3)),
            Ok(alone.solve(&position).unwrap().0)
        );
    }
    assert!(stops >= 10);
}

#[test]
fn a_best_line_ends_as_the_score_says() {
    let (mut rng, solver) = (fastrand::Rng::with_seed(10), solver(Size::STANDARD));
    for _ in 0..200 {
        let position =
            random_game(Size::STANDARD, rng.usize(18..38), rng.bool(), &mut rng).position();
        let (score, _) = solver.solve(&position).unwrap();
        let line = solver.best_line(position, score, &Budget::default());
        let end = line.iter().fold(position, |position, &column| position.play(column).unwrap());
        assert_eq!(
            (end.outcome(), line.len()),
            (Some(score.outcome(&position)), score.plies_to_end(&position))
        );
    }
}
