use quatre_board::testing::{random_game, run_length, size};
use quatre_board::{Column, Player, Position, Size};
use quatre_solver::Budget;

use super::*;

fn positions(seed: u64, each: usize) -> Vec<Position> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let sizes = [Size::STANDARD, Size::STANDARD, size(4, 4, 4), size(6, 5, 5), size(9, 7, 4)];
    let mut game = |size: Size| {
        random_game(
            size,
            rng.usize(..size.cells() * 7 / 8),
            rng.bool() && size.cells() < 50,
            &mut rng,
        )
    };
    sizes.repeat(each).into_iter().map(|size| game(size).position()).collect()
}

/// Computes the classic points of `player` cell by cell, without bitboards.
fn scanned(position: &Position, player: Player) -> i32 {
    let (width, height) = (position.size().width() as i32, position.size().height() as i32);
    let is_playable = |x: i32, y: i32| {
        (0..width).contains(&x)
            && y < height
            && position.height(Column::from_index(x as u8)) as i32 == y
    };
    let mut points = 0;
    for (x, y) in (0..width).flat_map(|x| (0..height).map(move |y| (x, y))) {
        for (dx, dy) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let length = run_length(position, player, (x, y), (dx, dy)) as i32;
            let (plain, bonus) = match position.size().connect() as i32 - length {
                _ if run_length(position, player, (x - dx, y - dy), (dx, dy)) > 0 => (0, 0),
                ..=0 => (500, 500),
                1 => (30, 100),
                2 => (3, 10),
                _ => (0, 0),
            };
            points += plain
                + bonus
                    * i32::from(
                        is_playable(x - dx, y - dy)
                            || is_playable(x + length * dx, y + length * dy),
                    );
        }
    }
    points
}

#[test]
fn the_classic_evaluation_is_the_scan_of_the_grid() {
    assert_eq!(Evaluation::Classic.of(&"4453".parse().unwrap()), 10);
    // Children bring in finished games, with their long runs.
    for (_, position) in positions(1, 200).iter().flat_map(Position::children) {
        let expected =
            scanned(&position, position.mover()) - scanned(&position, position.mover().opponent());
        assert_eq!(Evaluation::Classic.of(&position), expected, "\n{position}");
    }
}

#[test]
fn the_threats_evaluation_knows_parity() {
    // Red has a threat on the third row, or the same shape one row higher.
    let odd: Position = "7/7/7/rrr4/yyr4/ryy3y r".parse().unwrap();
    let even: Position = "7/7/rrr4/yyr4/ryy4/yrr2yy r".parse().unwrap();
    let counts = |position| threats::terms(position).1[0][1..3].to_vec();
    assert_eq!((counts(&odd), counts(&even)), (vec![1, 0], vec![0, 1]));
    assert!(Evaluation::Threats.of(&odd) > Evaluation::Threats.of(&even));
}

#[test]
fn alpha_beta_gives_the_moves_and_values_of_plain_min_max() {
    for (index, position) in positions(2, 60).iter().enumerate() {
        let (evaluation, lines) =
            ([Evaluation::Classic, Evaluation::Threats][index % 2], 1 + index % 3);
        let moves: Vec<Column> = position.children().map(|(column, _)| column).collect();
        let mut search = Deepener::new(position, evaluation, &moves, lines, &Budget::default());
        for depth in 1..=if moves.len() > 7 { 4 } else { 12 - moves.len() } {
            let mut expected: Vec<_> = position
                .children()
                .map(|(c, child)| (c, plain::min(&child, depth - 1, evaluation)))
                .collect();
            expected.sort_by_key(|&(_, worth)| -worth);
            let expected: Vec<_> =
                expected.iter().take(lines).map(|&(c, worth)| (c, worth.value(position))).collect();
            let found: Vec<_> =
                search.lines().iter().map(|line| (line.moves[0], line.value)).collect();
            assert_eq!(found, expected, "depth {depth}\n{position}");
            assert!(
                search.lines()[0]
                    .moves
                    .iter()
                    .try_fold(*position, |p, &column| p.play(column))
                    .is_ok()
            );
            search.deepen(&Budget::default()).unwrap();
        }
    }
}

#[test]
fn the_runs_add_up_to_the_evaluation() {
    let mut rng = fastrand::Rng::with_seed(5);
    let evaluation = Evaluation::Classic.with_points("1,10,100,1000,3000,9000".parse().unwrap());
    for size in [size(7, 6, 4), size(9, 7, 5), size(16, 7, 4)].repeat(100) {
        let position = random_game(size, rng.usize(..30), false, &mut rng).position();
        let points =
            |player| evaluation.runs(&position, player).iter().map(|run| run.points).sum::<i32>();
        assert_eq!(
            points(position.mover()) - points(position.mover().opponent()),
            evaluation.of(&position)
        );
    }
}
