//! Each stated reason is played out from its JSON alone, against every defence.

use std::collections::{BTreeMap, HashSet};

use quatre_board::Player;
use quatre_board::testing::{BruteForce, random_game, size};
use quatre_board::{Cell, Notation, Size};

use super::*;

fn wins(position: &Position) -> Option<Position> {
    position
        .children()
        .map(|(_, child)| child)
        .find(|child| matches!(child.outcome(), Some(Outcome::Win(_))))
}

/// Adds to `ends` every outcome that can result if the follower uses follow-up, but answers a cell of `pairs` on its partner.
fn follow(
    position: Position,
    pairs: &[[String; 2]],
    seen: &mut HashSet<Position>,
    ends: &mut HashSet<Outcome>,
) {
    ends.extend(position.outcome());
    for (column, child) in
        position.children().filter(|(_, child)| seen.insert(*child)).collect::<Vec<_>>()
    {
        let cell = Cell { column, row: position.height(column) }.to_string();
        let partner = pairs
            .iter()
            .find_map(|pair| Some(&pair[1 - pair.iter().position(|own| *own == cell)?]));
        let answer =
            || partner.map_or(column, |cell| Notation::Cells.read_move(cell, &child).unwrap());
        match child.outcome() {
            Some(outcome) => drop(ends.insert(outcome)),
            None => follow(
                wins(&child).unwrap_or_else(|| child.play(answer()).unwrap()),
                pairs,
                seen,
                ends,
            ),
        }
    }
}

/// Checks the `cause` in an explanation's `json`: once its moves are played from `end`, every move must let `winner` win on one
/// of the listed cells, and those cells must complete the listed lines.
#[cfg(feature = "serde")]
fn check_cause(json: &serde_json::Value, start: &Position, end: &Position, winner: Player) {
    let cells = |names: &serde_json::Value| -> Vec<(u8, usize)> {
        let place =
            |name: &str| (name.as_bytes()[0] - b'a', name[1..].parse::<usize>().unwrap() - 1);
        names.as_array().into_iter().flatten().map(|name| place(name.as_str().unwrap())).collect()
    };
    let Some(moves) = json["cause"]["moves"].as_array() else { return };
    let end = &moves.iter().fold(*end, |at, word| {
        at.play(Notation::Letters.read_move(word.as_str().unwrap(), &at).unwrap()).unwrap()
    });
    let wins_on = |at: &Position, (column, row): (u8, usize)| {
        let column = Column::from_index(column);
        at.height(column) == row && at.play(column).unwrap().outcome() == Some(Outcome::Win(winner))
    };
    let winning = cells(&json["cause"]["cells"]);
    assert!(end.children().all(|(_, child)| winning.iter().any(|&cell| wins_on(&child, cell))));
    let stone = |at: &Position, (column, row)| at.stone(Column::from_index(column), row);
    assert!(cells(&json["mattering"]).into_iter().all(|cell| stone(start, cell) == Some(winner)));
    let mut empty = HashSet::new();
    for line in json["cause"]["lines"].as_array().into_iter().flatten().map(cells) {
        let step =
            |pair: &[(u8, usize)]| (pair[1].0 - pair[0].0, pair[1].1.wrapping_sub(pair[0].1));
        let steps: HashSet<_> = line.windows(2).map(step).collect();
        assert!(line.len() == start.size().connect() && steps.len() == 1, "{json}");
        assert!(line.iter().all(|&cell| stone(end, cell) != Some(winner.opponent())), "{json}");
        empty.extend(line.into_iter().filter(|&cell| stone(end, cell).is_none()));
    }
    assert_eq!(empty, winning.into_iter().collect(), "{json}");
}

#[test]
#[cfg(feature = "serde")]
fn every_reason_gets_its_result_against_every_defence() {
    let (mut rng, mut brute, solver) =
        (fastrand::Rng::with_seed(17), BruteForce::default(), Solver::with_table(4).unwrap());
    let mut kinds = BTreeMap::<String, usize>::new();
    for size in [Size::STANDARD, size(6, 5, 4), size(9, 6, 4), size(7, 6, 5), size(9, 7, 4)] {
        for _ in 0..120 {
            let start =
                random_game(size, size.cells() - rng.usize(6..16), rng.u8(..8) > 0, &mut rng)
                    .position();
            let json =
                explain(&solver, &start, None, &Budget::new()).unwrap().to_json(Notation::Letters);
            let (score, reason, mut at) = (brute.score(&start), &json["reason"], start);
            let outcome = quatre_solver::Score::new(score).outcome(&start);
            assert_eq!((&json["score"], &json["result"]), (&score.into(), &outcome.word().into()));
            let play = |at: Position, word: &serde_json::Value| {
                at.play(Notation::Letters.read_move(word.as_str().unwrap(), &at).unwrap()).unwrap()
            };
            let keeping: Vec<_> = start
                .children()
                .filter(|(_, child)| -brute.score(child).signum() == score.signum())
                .map(|(column, _)| Notation::Letters.spell(&start, column))
                .collect();
            let has_choice = score >= 0 && start.children().count() > 1 && wins(&start).is_none();
            let only = keeping.first().filter(|_| has_choice && keeping.len() == 1);
            assert_eq!(json["only"].as_str(), only.map(String::as_str), "{start}");
            for word in json["line"].as_array().unwrap() {
                assert_eq!(
                    brute.score(&at),
                    -brute.score(&play(at, word)),
                    "not best play\n{start}"
                );
                at = play(at, word);
            }
            let Some(kind) = reason["kind"].as_str() else {
                assert_eq!(at.outcome(), Some(outcome));
                continue;
            };
            let owner: Player = serde_json::from_value(reason["player"].clone()).unwrap();
            assert!([Outcome::Win(owner), Outcome::Draw].contains(&outcome));
            for word in reason["moves"].as_array().unwrap() {
                let next = play(at, word);
                assert!(
                    at.mover() == owner
                        || at.children().all(|(_, other)| other == next || wins(&other).is_some()),
                    "not forced\n{start}"
                );
                at = next;
            }
            check_cause(&json, &start, &at, owner);
            let mut ends = HashSet::new();
            if kind == "follow-up" {
                let pairs: Vec<[String; 2]> =
                    serde_json::from_value(reason["pairs"].clone()).unwrap();
                follow(at, &pairs, &mut HashSet::new(), &mut ends);
            } else {
                ends.extend(at.outcome().into_iter().chain(
                    at.children().map(|(_, child)| wins(&child).unwrap().outcome().unwrap()),
                ));
            }
            assert!(
                ends.contains(&outcome)
                    && ends.iter().all(|&end| end == outcome || end == Outcome::Win(owner)),
                "{json}"
            );
            *kinds.entry(format!("{kind} {}", outcome == Outcome::Draw)).or_default() += 1;
        }
    }
    assert!(kinds.len() == 6 && kinds.values().all(|&count| count >= 3), "{kinds:?}");
}

#[test]
fn a_quick_win_is_not_put_down_to_a_slow_strategy() {
    let explanation =
        explain(&Solver::new(), &"437133565346443117".parse().unwrap(), None, &Budget::new());
    let text = explanation.unwrap().sentences(Notation::FromOne).join(" ");
    assert!(
        text.starts_with("Red can win in 3 moves. With best play") && !text.contains("runs out"),
        "{text}"
    );
}

#[test]
fn an_oversight_is_named_only_where_it_could_be_avoided() {
    let of = |moves: &str, column: u8| {
        Oversight::of(&moves.parse().unwrap(), Column::from_index(column - 1))
    };
    assert_eq!(of("431313", 7), Some(Oversight::AllowsWinInOne));
    assert_eq!(of("431313", 3), None);
    assert_eq!(of("121212", 2), Some(Oversight::MissesWinInOne));
    assert_eq!(of("445", 5), Some(Oversight::WalksIntoDoubleThreat));
    assert_eq!(of("44553", 1), None);
}

#[test]
fn without_a_solution_only_a_reason_that_proves_itself_is_given() {
    let say = |moves: &str| {
        let position = Position::parse(moves, size(9, 8, 4)).unwrap();
        explain(&Solver::new(), &position, None, &Budget::new().with_nodes(0)).unwrap()
    };
    assert_eq!(say("5566").outcome, Some(Outcome::Win(Player::Red)));
    assert!(say("55").outcome.is_none() && !say("55").is_complete());
}

#[test]
fn the_diagram_shows_each_threat_that_the_text_promises() {
    let (solver, mut rng) = (Solver::new(), fastrand::Rng::with_seed(3));
    let seeded =
        std::iter::repeat_with(|| random_game(Size::STANDARD, 22, true, &mut rng).position());
    let named = ["4344447535115", "44444467665365"].map(|moves| moves.parse::<Position>().unwrap());
    for position in named.into_iter().chain(seeded.take(60)) {
        let explanation = explain(&solver, &position, None, &Budget::new()).unwrap();
        let Some(cause) = &explanation.cause else { continue };
        if explanation.plan().is_some() {
            // The picture is the plan's, so the text must promise no threat.
            assert!(!explanation.sentences(Notation::FromOne).concat().contains("threat"));
            continue;
        }
        let diagram = explanation.diagram(Notation::FromOne);
        let own = if cause.winner == Player::Red { "[X]" } else { "[O]" };
        for Cell { column, row } in Cell::all(position.board().geometry, cause.trap.cells()) {
            let line =
                diagram.lines().find(|line| line.starts_with(&format!(" {} ", row + 1))).unwrap();
            // The board on which the reason applies is the last on its line.
            let start = if diagram.contains("then") { 33 } else { 8 } + 3 * column.index();
            assert!([own, "[*]"].contains(&&line[start..start + 3]), "{diagram}");
        }
    }
}

#[test]
fn the_stones_that_matter_are_not_listed_if_they_are_nearly_all() {
    let explanation =
        explain(&Solver::new(), &"4455".parse().unwrap(), None, &Budget::new()).unwrap();
    assert_eq!(explanation.mattering.count_ones(), 2);
    assert!(!explanation.diagram(Notation::FromOne).contains("matter"));
}
