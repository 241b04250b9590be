use quatre_board::testing::{BruteForce, endgames, random_game, size};
use quatre_board::{Position, Size};
use quatre_solver::{Bounds, Budget, Goal, Stop};

use super::*;

#[test]
fn labels_are_true_and_in_order_under_any_limit() {
    let (positions, mut brute, mut cut) = (endgames(1, 90), BruteForce::default(), 0);
    let holds =
        |bounds: Bounds, score: i32| bounds.lower.value() <= score && score <= bounds.upper.value();
    for (index, nodes) in
        [0, 1, 3, 10, 30, 100, u64::MAX].into_iter().flat_map(|n| [n; 4]).enumerate()
    {
        let goal = [Goal::Exact, Goal::Result][index % 2];
        let request = Request::new(goal).columns(index & 2 != 0).best_moves(true);
        let budget = Budget::new().with_nodes(nodes).with_threads(1 + index % 3);
        let labels = Solver::with_table(1).unwrap().label_all(&positions, request, &budget);
        assert_eq!(
            (labels.len(), labels.iter().map(|label| label.nodes).sum()),
            (90, budget.nodes())
        );
        for (position, label) in positions.iter().zip(labels) {
            let score = brute.score(position);
            assert!(holds(label.bounds, score) && label.nodes <= nodes, "\n{position}");
            let kept = |score: i32| if goal == Goal::Exact { score } else { score.signum() };
            let mut best = Vec::new();
            for (column, child) in position.children() {
                let own = -brute.score(&child);
                assert!(!request.columns || holds(label.columns[column.index()].unwrap(), own));
                best.extend((kept(own) == kept(score)).then_some(column));
            }
            best.sort();
            assert!(label.is_complete || nodes < u64::MAX);
            assert!(!label.is_complete || (label.bounds.meets(goal) && label.best_moves == best));
            cut += usize::from(!label.is_complete);
        }
    }
    assert!(cut > 200, "{cut}");
}

#[test]
fn a_raised_stop_answers_at_once_with_bounds() {
    let stop = Stop::new();
    stop.raise();
    let (position, budget) =
        (Position::new(size(9, 8, 4)), Budget::new().with_stop(&stop).with_threads(2));
    let labels = Solver::new().label_all(&[position], Request::default(), &budget);
    assert!(!labels[0].is_complete && labels[0].bounds.sign().is_none() && budget.nodes() == 0);
}

/// The books lack the positions that are asked, so the solver can use them only deeper in its search.
#[test]
fn a_book_inside_the_search_changes_no_score() {
    let (folder, size) = (tempfile::tempdir().unwrap(), size(5, 4, 4));
    let (mut brute, mut rng, mut saved) = (BruteForce::default(), fastrand::Rng::with_seed(2), 0);
    for depth in [6, 7] {
        let mut build = crate::book::Build::new(folder.path().join(depth.to_string()), size);
        (build.shard, build.megabytes) = ("1/2".parse().unwrap(), 1);
        build.cover(depth, &mut |_, _| ()).unwrap();
        let (mut with, mut without) =
            (Solver::with_table(1).unwrap(), Solver::with_table(1).unwrap());
        with.set_book(Some(crate::book::Book::open(&build.path).unwrap()));
        for _ in 0..150 {
            let position = random_game(size, rng.usize(2..depth), true, &mut rng).position();
            let [booked, plain] = [&mut with, &mut without].map(|solver| {
                solver.clear();
                solver.label(&position, Request::default(), &Budget::new())
            });
            assert_eq!(booked.bounds.lower.value(), brute.score(&position), "\n{position}");
            saved += usize::from(0 < booked.nodes && booked.nodes < plain.nodes);
        }
    }
    assert!(saved > 50, "{saved}");
}

#[test]
#[cfg(feature = "embedded-book")]
fn the_built_in_book_changes_no_score_just_past_its_end() {
    let (with, mut without) = (Solver::new(), Solver::new());
    without.use_books(false);
    let (mut rng, mut unsearched) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..100 {
        let position = random_game(Size::STANDARD, 15, true, &mut rng).position();
        let label = with.label(&position, Request::default(), &Budget::new());
        assert_eq!(label.bounds.exact(), Some(without.solve(&position)), "\n{position}");
        unsearched += usize::from(label.source.is_some());
    }
    // The scores of its parents settle a position only now and then.
    assert!((1..100).contains(&unsearched), "{unsearched}");
}
