use quatre_board::Notation;
use quatre_engine::{Engine, Level, Limits};

use super::*;

const DAY: u64 = 86_400;

/// A coach for 40 games of `level` against level 4, in which it plays by `habit` wherever that has a move.
fn coached(level: usize, habit: impl Fn(&Position) -> Option<Column>) -> Coach {
    let (solver, mut engine, mut coach) =
        (Solver::new(), Engine::with_table(1).unwrap(), Coach::default());
    let mut rng = fastrand::Rng::with_seed(level as u64);
    for player in [Player::Red, Player::Yellow].repeat(20) {
        let mut game = Game::new(Position::default());
        while game.position().outcome().is_none() {
            let (position, is_own) = (game.position(), game.position().mover() == player);
            engine.settings().level = Level::new(if is_own { level } else { 4 });
            let column = match habit(&position).filter(|_| is_own) {
                Some(column) => column,
                None if !is_own && position.plies() < 6 => Column::from_index(rng.u8(1..6)),
                None => engine.search(&position, &Limits::new()).unwrap().best_move(),
            };
            game.play(column).unwrap();
        }
        coach.add(&solver, &game, &[player], 0, &Budget::new());
    }
    coach
}

#[test]
fn a_planted_habit_is_found() {
    let wins = |position: &Position, column| {
        position.play(column).is_ok_and(|child| child.outcome().is_some())
    };
    let can_win =
        |position: &Position| position.size().columns().any(|column| wins(position, column));
    let first = |position: &Position, wanted: &dyn Fn(Column, &Position) -> bool| {
        position.children().find(|(column, child)| wanted(*column, child)).map(|(column, _)| column)
    };

    let blind = coached(3, |at| {
        first(at, &|_, child| !can_win(at) && can_win(child) && direction(child) == Some(1))
    });
    assert_eq!(blind.habits()[0], Mistake::AllowedWinInOne);
    assert!(blind.to_text(Notation::FromOne).contains("Most of those lines were diagonal."));

    // It plays under its own threat: if the opponent then went elsewhere, it would win in that column.
    let is_under = |column, child: &Position| {
        child.children().any(|(other, next)| other != column && wins(&next, column))
    };
    let hasty = coached(5, |at| {
        first(at, &|column, child| !can_win(at) && !can_win(child) && is_under(column, child))
    });
    assert_eq!(hasty.habits()[0], Mistake::GaveUpThreat);

    let shy = coached(7, |at| (at.plies() == 0).then_some(Column::from_index(1)));
    let openings = shy.to_json(Notation::FromOne)["openings"].clone();
    assert_eq!(
        openings[0]["text"],
        "On the empty board, you went wrong in 20 of 20 games: you played 2."
    );
    assert_eq!(openings[0]["keeping"][0], "4");
    assert!(
        shy.kinds[Mistake::AllowedWinInOne as usize].made == 0
            && shy.habits()[0] != Mistake::GaveUpThreat
    );
}

/// By brute force, a quick mistake is a move that ends the game worse within four plies than another.
#[test]
fn a_quick_mistake_is_never_a_best_move() {
    fn worth(position: &Position, plies: i32) -> i32 {
        match position.outcome() {
            Some(quatre_board::Outcome::Win(_)) => -1 - plies,
            _ if plies == 0 => 0,
            _ => position.children().map(|(_, child)| -worth(&child, plies - 1)).max().unwrap_or(0),
        }
    }
    let (mut rng, mut position, mut kinds) =
        (fastrand::Rng::with_seed(1), Position::default(), HashSet::new());
    for _ in 0..600 {
        let best = worth(&position, 4);
        for (column, child) in position.children() {
            let (mistake, is_worse) = (Mistake::quick(&position, column), -worth(&child, 3) < best);
            // Only near the end can a player run out of safe moves with no double threat.
            assert!(
                mistake.is_some() == is_worse || is_worse && position.plies() > 24,
                "{position:?}"
            );
            kinds.extend(mistake);
        }
        let open = position.children().filter(|(_, child)| child.outcome().is_none());
        position = rng.choice(open.collect::<Vec<_>>()).map(|own| own.1).unwrap_or_default();
    }
    assert_eq!(kinds.len(), 4);
}

#[test]
fn a_drill_returns_at_growing_intervals_and_soon_after_a_slip() {
    let text = std::fs::read_to_string("../../tests/stored/v1.progress.json").unwrap();
    let mut logbook = Logbook::from_json(&text).unwrap();
    let later = std::fs::read_to_string("../../tests/stored/v2.progress.json").unwrap();
    let json = |text: &str| text.parse::<serde_json::Value>().unwrap();
    assert_eq!(json(&Logbook::from_json(&later).unwrap().to_json()), json(&later));
    // The later file is the earlier one with a repertoire and the page's own part.
    let mut migrated = json(&logbook.to_json());
    ["repertoire", "page"].iter().for_each(|&field| migrated[field] = json(&later)[field].take());
    assert_eq!(migrated, json(&later));
    let ([right, wrong], mut now) = ([3, 0].map(Column::from_index), 100);
    let drill = logbook.due(now).unwrap();
    assert_eq!(drill.game.write(Notation::FromOne), "41414");
    for days in [1, 3, 7, 21] {
        assert!(drill.answer(right, now) && drill.answer(right, now + 5));
        assert_eq!(drill.due, now + days * DAY);
        now = drill.due;
    }
    assert!(!drill.answer(wrong, now) && drill.answer(right, now + 5) && drill.due == now + 600);
    for (old, new, cause) in
        [(r#""logbook":1"#, r#""logbook":3"#, "newer"), ("41414", "48", "no column 8")]
    {
        assert!(Logbook::from_json(&text.replace(old, new)).unwrap_err().contains(cause));
    }
}

#[test]
fn the_defences_vary() {
    let (solver, position) = (Solver::new(), "4".parse().unwrap());
    let reply = |seed| format!("{:?}", practise(&solver, &position, seed, &Budget::new()));
    assert_eq!((0..100).map(reply).collect::<HashSet<_>>().len(), 7);
}
