use std::time::Duration;

use quatre_board::testing::{BruteForce, random_game, size};
use quatre_board::{Column, Game, Notation, Outcome, Player, Position, Size};
use quatre_engine::Solver;
use quatre_solver::{Budget, Score};
use rustc_hash::FxHashSet;
use serde_json::{Value, json};

use super::diagram::Diagram;
use super::draft::Draft;
use super::{PlanError, Planner, Strategy};

fn planned(game: &Game, player: Option<Player>) -> Result<Strategy, PlanError> {
    let planner = Planner { player, time: Duration::MAX, earlier: None };
    planner.plan(&Solver::with_table(4).unwrap(), game, &Budget::new().with_nodes(300_000))
}

/// Plays a strategy's JSON against every defence, cell by cell, with none of the bitboards that the real checker uses.
fn holds(
    json: &Value,
    position: Position,
    rows: Option<Vec<String>>,
    seen: &mut FxHashSet<(Position, Option<Vec<String>>)>,
) -> bool {
    let player = if json["player"] == "red" { Player::Red } else { Player::Yellow };
    if let Some(outcome) = position.outcome() {
        return outcome == Outcome::Win(player)
            || outcome == Outcome::Draw && json["goal"] == "draw";
    } else if !seen.insert((position, rows.clone())) {
        return true;
    } else if position.mover() != player {
        return position.children().all(|(_, child)| holds(json, child, rows.clone(), seen));
    } else if position.children().any(|(_, child)| child.outcome() == Some(Outcome::Win(player))) {
        return true;
    }
    let play = |at: Position, column, rows, seen: &mut _| {
        at.play(column).is_ok_and(|child| holds(json, child, rows, seen))
    };
    let Some(rows) = rows else {
        let entry = |at: Position| {
            let mut branches = json["branches"].as_object().unwrap().iter();
            let is_it = |moves: &String| {
                Game::parse(moves, at.size(), Notation::FromOne)
                    .map_or(at.plies() == 0, |game| game.position() == at)
            };
            Some((at, branches.rfind(|(moves, _)| is_it(moves))?.1))
        };
        return match entry(position).or(entry(position.mirror())) {
            Some((at, Value::String(word))) => {
                play(at, Column::from_index(word.parse::<u8>().unwrap() - 1), None, seen)
            }
            Some((at, index)) => holds(
                json,
                at,
                serde_json::from_value(json["diagrams"][index.as_u64().unwrap() as usize].clone())
                    .ok(),
                seen,
            ),
            None => false,
        };
    };
    let open: Vec<Column> =
        position.size().columns().filter(|&column| position.play(column).is_ok()).collect();
    let is_threat = |column: Column| {
        let (x, y, length) =
            (column.index() as i32, position.height(column) as i32, position.size().connect());
        let is_theirs = |x: i32, y: i32| {
            x >= 0
                && y >= 0
                && position.stone(Column::from_index(x as u8), y as usize)
                    == Some(player.opponent())
        };
        let run = |dx: i32, dy: i32| {
            (1..).take_while(|step| is_theirs(x + step * dx, y + step * dy)).count()
        };
        [(1, 0), (0, 1), (1, 1), (1, -1)]
            .iter()
            .any(|&(dx, dy)| 1 + run(dx, dy) + run(-dx, -dy) >= length)
    };
    let digit =
        |column: Column| rows[rows.len() - 1 - position.height(column)].as_bytes()[column.index()];
    let unique = open
        .iter()
        .copied()
        .filter(|&own| open.iter().filter(|&&other| digit(other) == digit(own)).count() == 1);
    let choice = open
        .iter()
        .copied()
        .find(|&column| is_threat(column))
        .or(unique.min_by_key(|&column| digit(column)));
    choice.is_some_and(|column| play(position, column, Some(rows.clone()), seen))
}

#[test]
fn a_strategy_has_the_result_of_brute_force_and_beats_every_defence() {
    let (mut rng, mut kinds) = (fastrand::Rng::with_seed(1), FxHashSet::default());
    for board in [size(7, 6, 4), size(5, 4, 4), size(9, 7, 4), size(10, 4, 4), size(6, 5, 5)] {
        let mut brute = BruteForce::default();
        for round in 0..10 {
            let game = random_game(board, board.cells() - 13 - round % 2, true, &mut rng);
            let (position, strategy) = (game.position(), planned(&game, None).unwrap());
            let outcome = Score::new(brute.score(&position)).outcome(&position);
            assert_eq!(
                outcome,
                if strategy.wins() { Outcome::Win(strategy.player()) } else { Outcome::Draw }
            );
            let json = strategy.to_json(Notation::FromOne);
            assert!(holds(&json, position, None, &mut Default::default()), "{json}");
            assert_eq!(
                Strategy::from_json(json, &Budget::new()).unwrap().entries(),
                strategy.entries()
            );
            kinds.insert((strategy.wins(), strategy.player() == position.mover()));
        }
    }
    assert_eq!(kinds.len(), 3);
}

/// By John Tromp's table, 5x4 is a draw, and the second player wins on 6x4.
#[test]
fn whole_games_have_strategies_for_either_player() {
    let empty = |width| Game::new(Position::new(size(width, 4, 4)));
    for (width, player, wins) in
        [(5, Player::Red, false), (5, Player::Yellow, false), (6, Player::Yellow, true)]
    {
        let strategy = planned(&empty(width), Some(player)).unwrap();
        assert_eq!((strategy.player(), strategy.wins()), (player, wins));
        assert!(holds(
            &strategy.to_json(Notation::FromOne),
            empty(width).position(),
            None,
            &mut Default::default()
        ));
    }
    assert_eq!(planned(&empty(6), Some(Player::Red)).unwrap_err(), PlanError::Lost(Player::Red));
    assert_eq!(planned(&"1212121".parse().unwrap(), None).unwrap_err(), PlanError::GameOver);
}

#[test]
fn the_checker_refuses_an_altered_strategy_exactly_when_a_defence_beats_it() {
    let stored: Value =
        serde_json::from_str(include_str!("../../../../tests/stored/v1.strategy.json")).unwrap();
    let start = Strategy::from_json(stored.clone(), &Budget::new()).unwrap().position();
    let (mut rng, mut verdicts) = (fastrand::Rng::with_seed(2), [0; 2]);
    for _ in 0..100 {
        let mut json = stored.clone();
        let branches = json["branches"].as_object_mut().unwrap();
        let moves = rng.choice(branches.keys().cloned().collect::<Vec<_>>()).unwrap();
        match rng.u32(..5) {
            0 => _ = branches.remove(&moves),
            1 => branches[&moves] = json!(rng.usize(1..=start.size().width()).to_string()),
            _ => {
                let diagrams = json["diagrams"].as_array_mut().unwrap();
                let diagram = rng.usize(..diagrams.len());
                let (row, at) = (
                    &mut diagrams[diagram][rng.usize(..start.size().height())],
                    rng.usize(..start.size().width()),
                );
                let mut digits = row.as_str().unwrap().to_owned();
                digits.replace_range(at..=at, &rng.digit(10).to_string());
                *row = json!(digits);
            }
        }
        let is_accepted = Strategy::from_json(json.clone(), &Budget::new()).is_ok();
        assert_eq!(is_accepted, holds(&json, start, None, &mut Default::default()), "{json}");
        verdicts[usize::from(is_accepted)] += 1;
    }
    assert!(verdicts[0] >= 20 && verdicts[1] >= 10, "{verdicts:?}");
}

/// An entry that is reached by two orders of moves must keep what the first visit learnt about it.
#[test]
fn each_entry_says_what_it_would_say_alone() {
    let stored = serde_json::from_str(include_str!("../../../../tests/stored/v1.strategy.json"));
    let whole = Strategy::from_json(stored.unwrap(), &Budget::new()).unwrap();
    for ((line, _), usage) in whole.draft.entries.iter().zip(&whole.usages) {
        let alone = Draft { game: line.clone(), ..whole.draft.clone() };
        let alone = Strategy::checked(alone, 0, &Budget::new()).unwrap();
        let at = alone.draft.entries.iter().position(|entry| entry.0 == *line).unwrap();
        assert_eq!(alone.usages[at], *usage, "{line}");
    }
    assert!(whole.usages.iter().any(|usage| usage.has_ties));
}

#[test]
fn a_column_of_every_second_cell_is_one_rule() {
    let (position, cell) =
        (Position::parse("11", Size::STANDARD).unwrap(), |column: u32, row: u32| {
            1_u128 << (7 * column + row)
        });
    let count = |cells: &[(u32, u32, usize)]| {
        let with = |diagram: Diagram, &(column, row, digit): &(u32, u32, usize)| {
            diagram.with(cell(column, row), digit)
        };
        cells.iter().fold(Diagram::blank(Size::STANDARD), with).rules(&position).len()
    };
    assert_eq!(count(&[(1, 1, 3), (1, 3, 3), (1, 5, 3)]), 1);
    assert_eq!(count(&[(1, 1, 3), (1, 3, 3), (1, 5, 3), (1, 0, 5)]), 2);
    assert_eq!(count(&[(1, 1, 3), (1, 3, 3), (1, 5, 4)]), 3);
    assert_eq!(count(&[(1, 1, 3), (1, 3, 3)]), 2);
    // The cells under stones do not count, whatever their digits.
    assert_eq!(count(&[(0, 0, 1), (0, 3, 3), (0, 5, 3)]), 1);
}

#[test]
#[ignore = "it follows the whole game through every defence"]
fn the_built_in_strategy_wins_the_whole_game() {
    let json = include_str!("7x6.json").parse().unwrap();
    let strategy = Strategy::from_json(json, &Budget::new()).unwrap();
    assert!(strategy.wins() && strategy.position() == Position::default());
}
