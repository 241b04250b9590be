use quatre_board::testing::{BruteForce, endgames, random_game, size};
use quatre_board::{Column, Position};
use quatre_solver::{Budget, ExactSolver, Goal, InstructionSet, Score};

use super::explorer::Move;
use super::*;
use crate::values::Chances;

fn columns(position: &Position) -> Vec<Column> {
    position.children().map(|(column, _)| column).collect()
}

/// The graph is as small as can be, so that nodes are forgotten on the way.
#[test]
fn every_bound_holds_and_enough_playouts_prove_every_result() {
    let (mut brute, graph) = (BruteForce::default(), Graph::new(0));
    for (index, position) in endgames(11, 400).iter().enumerate() {
        let (solver, moves) = (ExactSolver::new(position.size(), 1).unwrap(), columns(position));
        graph.clear();
        let search = Explorer::new(position, &moves, 1, (Network::trained(), &graph, &solver));
        for count in [0, 1, 10, 100, 1_000_000] {
            let is_open = search.explore(count, &moves, &Budget::new().with_threads(1 + index % 3));
            for Move { column, found, .. } in search.moves() {
                let score = -brute.score(&position.play(column).unwrap());
                let (lower, upper) = (found.bounds.lower.value(), found.bounds.upper.value());
                assert!(lower <= score && score <= upper, "{column:?} {found:?}\n{position}");
                assert!(count < 1000 || (!is_open && found.bounds.sign().is_some()));
            }
        }
        let best = position.play(search.moves()[0].column).unwrap();
        assert_eq!(-brute.score(&best).signum(), brute.score(position).signum());
    }
}

#[test]
fn bounds_hold_in_the_middle_of_large_games_when_the_graph_overflows() {
    let (mut rng, graph, mut proven) = (fastrand::Rng::with_seed(5), Graph::new(0), 0);
    for board in [size(9, 7, 4), size(8, 8, 4), size(9, 6, 5), size(16, 4, 4)] {
        let [solver, judge] = [(); 2].map(|()| ExactSolver::new(board, 4).unwrap());
        graph.clear();
        for _ in 0..12 {
            let position = random_game(board, board.cells() - 30, true, &mut rng).position();
            if position.outcome().is_some() || board.cells() - position.plies() > 32 {
                continue;
            }
            let (moves, parts) = (columns(&position), (Network::trained(), &graph, &solver));
            let search = Explorer::new(&position, &moves, 1, parts);
            search.explore(3000, &moves, &Budget::new().with_threads(2));
            for Move { column, found, .. } in search.moves() {
                let score = -judge.solve(&position.play(column).unwrap()).unwrap().0;
                assert!(found.bounds.lower <= score && score <= found.bounds.upper, "{position}");
                proven +=
                    usize::from(found.bounds.sign().is_some() && score.plies_to_end(&position) > 4);
            }
        }
    }
    assert!(proven > 10, "{proven}");
}

#[test]
fn what_was_learned_is_kept_for_the_next_move() {
    let position = Position::new(size(9, 7, 4));
    let (solver, graph) = (ExactSolver::new(position.size(), 1).unwrap(), Graph::new(16 << 20));
    let parts = (Network::trained(), &graph, &solver);
    let search = Explorer::new(&position, &columns(&position), 1, parts);
    search.explore(4000, &columns(&position), &Budget::new());
    let Move { column, visits, .. } = search.moves()[0];
    let next = position.play(column).unwrap();
    let kept = || {
        Explorer::new(&next, &columns(&next), 1, parts)
            .moves()
            .iter()
            .map(|m| m.visits)
            .sum::<u32>()
    };
    assert!(kept() >= visits - 1 && visits > 400);
    graph.clear();
    assert_eq!(kept(), 0);
}

/// By John Tromp's table, the second player wins on 6x8.
#[test]
fn a_costly_question_gets_advice_which_saves_nodes_though_playouts_count() {
    let (board, budget) = (size(6, 8, 4), Budget::new());
    let ask = |solver: ExactSolver, budget| solver.test(&Position::new(board), Score::DRAW, budget);
    assert_eq!(ask(advised_solver(board, 64).unwrap(), &budget).unwrap().sign(), Some(-1));
    let longer = Budget::new().with_nodes(budget.nodes() * 3 / 2);
    assert!(ask(ExactSolver::new(board, 64).unwrap(), &longer).is_err());
}

#[test]
fn an_easy_question_is_searched_as_if_there_were_no_adviser() {
    let (board, mut rng) = (size(9, 7, 4), fastrand::Rng::with_seed(8));
    let solvers = [advised_solver(board, 4).unwrap(), ExactSolver::new(board, 4).unwrap()];
    for _ in 0..50 {
        let position = random_game(board, 42, true, &mut rng).position();
        assert_eq!(solvers[0].solve(&position), solvers[1].solve(&position));
    }
}

#[test]
fn an_adviser_keeps_to_the_budget() {
    let (position, budget) = (Position::new(size(9, 7, 4)), Budget::new().with_nodes(3000));
    let solver = advised_solver(position.size(), 4).unwrap();
    let _ = solver.prospects(&position, Score::new(1), u32::MAX, &budget);
    assert!((3000..4000).contains(&budget.nodes()), "{}", budget.nodes());
}

#[test]
fn an_advised_search_shows_its_own_line() {
    let position = Position::new(size(12, 4, 4));
    let solver = advised_solver(position.size(), 16).unwrap();
    let budget = Budget::new().with_nodes(200_000).with_tracker();
    assert!(solver.test(&position, Score::DRAW, &budget).is_err());
    assert!(budget.tracker().unwrap().progress(&position, solver.known(&position)).line.len() >= 2);
}

#[test]
fn the_network_is_the_same_on_every_cpu_and_in_a_mirror() {
    let mut rng = fastrand::Rng::with_seed(6);
    for board in [size(7, 6, 4), size(9, 7, 5), size(16, 7, 4), size(7, 16, 4)] {
        let position = random_game(board, 5, true, &mut rng).position();
        let chances = Network::trained().chances(&position);
        assert_eq!(chances, Network::trained().chances(&position.mirror()));
        let node = quatre_solver::rules::node::Node::root(&position.board());
        let opinion = |cpu| {
            let opinion =
                Network::trained().opinion(cpu, position.board().geometry, &node.state, node.moves);
            (opinion.value, opinion.moves)
        };
        assert!(
            InstructionSet::available()
                .all(|cpu| opinion(cpu) == opinion(InstructionSet::fastest()))
        );
    }
}

/// The exact solver gives the true results. A wrong layout of the weights would leave about half right.
#[test]
fn the_network_alone_mostly_knows_who_wins() {
    let (mut rng, judge) =
        (fastrand::Rng::with_seed(7), ExactSolver::new(size(7, 6, 4), 8).unwrap());
    let (mut right, mut decided) = (0, 0);
    for _ in 0..300 {
        let position = random_game(judge.size(), 18, true, &mut rng).position();
        let (score, chances) =
            (judge.solve(&position).unwrap().0, Network::trained().chances(&position));
        if score.value() != 0 && chances.win.max(chances.loss) < 1000 {
            decided += 1;
            right += usize::from((score.value() > 0) == (chances.win > chances.loss));
        }
    }
    assert!(decided > 100 && right * 100 > decided * 85, "{right} of {decided}");
}

#[test]
fn estimates_add_up_and_are_never_certain() {
    for (value, draw) in
        (-20..=20).flat_map(|v| (0..=10).map(move |d| (v as f32 / 20.0, d as f32 / 10.0)))
    {
        let Chances { win, draw, loss } = Chances::estimated(value, draw);
        assert!(win + draw + loss == 1000 && win.max(draw).max(loss) < 1000);
        assert!((f32::from(win) - f32::from(loss) - 1000.0 * value).abs() <= 2.0);
    }
    assert_eq!(Chances { win: 731, draw: 0, loss: 269 }.points(), 100);
}

#[test]
fn a_search_is_surer_than_its_mean_and_never_certain() {
    for value in (1..=20).map(|step| step as f32 / 20.0) {
        let (mean, stated) = (Chances::estimated(value, 0.1), Chances::searched(value, 0.1));
        assert!((stated.win > mean.win || mean.win == 999) && stated.win < 1000, "{value}");
        assert_eq!(Chances::searched(-value, 0.1), -stated);
    }
    assert_eq!(Chances::searched(0.0, 0.5), Chances { win: 250, draw: 500, loss: 250 });
}

/// Returns the children of the empty board in the order that a long solve would try them, and the nodes spent on ordering.
fn advised(solver: &ExactSolver, visits: u32) -> (Vec<Position>, u64) {
    let (position, budget) = (Position::new(solver.size()), Budget::new());
    let prospects = solver.prospects(&position, Score::new(1), visits, &budget).unwrap();
    (prospects.iter().map(|prospect| prospect.position).collect(), budget.nodes())
}

#[test]
fn an_adviser_remembers_what_an_earlier_one_thought() {
    let [first, second, third] = [(); 3].map(|()| advised_solver(size(12, 4, 4), 4).unwrap());
    let (order, nodes) = advised(&first, 3000);
    assert!(nodes >= 3000);
    second.learning().restore(&first.learning().to_bytes());
    // The second solver never visits these positions, and must still pass their estimates on.
    third.learning().restore(&second.learning().to_bytes());
    let (remembered, nodes) = advised(&third, 0);
    assert!(remembered == order && nodes < 10);
    assert_ne!(advised(&advised_solver(size(12, 4, 4), 4).unwrap(), 0).0, order);
}

#[test]
fn damaged_memories_change_no_result() {
    let (start, mut rng) = (Position::new(size(6, 6, 4)), fastrand::Rng::with_seed(5));
    let earlier = advised_solver(start.size(), 4).unwrap();
    let blank = earlier.learning().to_bytes().len();
    advised(&earlier, 2000);
    for _ in 0..3 {
        let (mut bytes, solver) =
            (earlier.learning().to_bytes(), advised_solver(start.size(), 4).unwrap());
        let end = bytes.len();
        (0..(end - blank) / 20).for_each(|_| bytes[rng.usize(blank..end)] = rng.u8(..));
        solver.learning().restore(&bytes[..end - 9]);
        // The second player wins on 6x6, as published.
        assert_eq!(solver.narrow(&start, Goal::Result, &Budget::new()).sign(), Some(-1));
    }
}
