use std::collections::HashSet;

use super::notation::{Notation, fen};
use super::testing::{all_positions, random_game, run_length, size};
use super::*;

fn sizes() -> [Size; 10] {
    [
        Size::STANDARD,
        size(4, 4, 4),
        size(8, 7, 4),
        size(12, 9, 4),
        size(9, 12, 5),
        size(10, 6, 5),
        size(4, 16, 4),
        size(16, 7, 4),
        size(13, 4, 4),
        size(7, 16, 5),
    ]
}

#[test]
fn a_win_is_what_a_scan_of_the_grid_finds() {
    let mut rng = fastrand::Rng::with_seed(1);
    for size in sizes().repeat(60) {
        let mut position = Position::new(size);
        while let Some((_, child)) = rng.choice(position.children().collect::<Vec<_>>()) {
            let (player, wins) = (position.mover(), position.board().winning_cells());
            let cells = (0..size.width() as i32)
                .flat_map(|x| (0..size.height() as i32).map(move |y| (x, y)));
            let mut runs = cells.flat_map(|at| {
                [(1, 0), (0, 1), (1, 1), (1, -1)].map(|step| run_length(&child, player, at, step))
            });
            let has_won = runs.any(|length| length >= size.connect());
            assert_eq!(child.outcome() == Some(Outcome::Win(player)), has_won, "\n{child}");
            assert_eq!(wins & child.board().follower != 0, has_won, "\n{child}");
            position = child;
        }
    }
}

#[test]
fn every_notation_reads_what_it_writes() {
    let mut rng = fastrand::Rng::with_seed(2);
    for size in sizes().repeat(100) {
        let game = random_game(size, rng.usize(..size.cells() * 2 / 3), false, &mut rng);
        for &(_, notation) in Notation::NAMES {
            assert_eq!(Game::parse(&game.write(notation), size, notation).as_ref(), Ok(&game));
        }
        assert_eq!(
            Game::reaching(&game.position()).map(|found| found.position()),
            Some(game.position())
        );
        assert_eq!(game.to_string().parse().as_ref(), Ok(&game));
        assert_eq!(
            Position::parse(&game.position().to_string(), Size::new(4, 4, size.connect()).unwrap()),
            Ok(game.position())
        );
        #[cfg(feature = "serde")]
        {
            let value = (game.clone(), game.position(), size);
            assert_eq!(
                serde_json::from_str(&serde_json::to_string(&value).unwrap()).ok(),
                Some(value)
            );
        }
        for text in [fen::write(&game.position()), fen::write_fairy(&game.position())] {
            assert_eq!(
                fen::parse(&text, size.connect(), Player::Red),
                Ok(game.position()),
                "{text}"
            );
        }
    }
}

#[test]
fn one_position_in_each_spelling() {
    let position: Position = "4453".parse().unwrap();
    let fens = [
        "7/7/7/7/3y3/2yrr2 r",
        "7/7/7/7/3O3/2OXX2 1 3",
        "7/7/7/7/3p3/2pPP2[PPPppp] w - - 0 3",
        "7/7/7/7/3y3/2yrr2",
        "cfour 6 7 4 7/7/7/7/3O3/2OXX2 x 3",
    ];
    for text in [
        "4 4,5;3",
        "DdEc",
        "d1d2 e1 c1",
        "1. d1 d2 2.e1 c1",
        "P@d1 P@d2 P@e1 P@c1",
        "startpos moves 4453",
    ]
    .iter()
    .chain(&fens)
    {
        assert_eq!(text.parse(), Ok(position), "{text}");
    }
    assert_eq!(
        Game::parse("3342", Size::STANDARD, Notation::FromZero).unwrap().position(),
        position
    );
}

#[test]
fn errors_name_their_cause() {
    let cases = [
        ("4444444", "move 7: column 4 is full"),
        ("12121213", "move 8: the game is over: red has won"),
        ("48", "move 2: no column 8"),
        ("40", "move 2: no column 0"),
        ("dh", "move 2: no column 'h'"),
        ("d1 d3", "lands on row 2"),
        ("44. 5", "turn 1 is due"),
        ("1.234", "store moves as text"),
        ("4.4455E+10", "store moves as text"),
        ("4453a", "digits and letters are mixed"),
        ("a1a", "digits and letters are mixed"),
        ("4-4", "'-4' is not a move"),
        ("7/7/7/7/3r3/7 y", "floats"),
        ("7/7/7/7/7/rr5 y", "red has 2 stones and yellow 0"),
        ("7/7/7/7/7/r6 r", "yellow is to move"),
        ("7/7/7/7/r6/y6 r", "no order"),
        ("7/7/7/7/yyy4/rrrr1y1 r", "red has a line"),
        ("7/7/7/7/7/6 r", "row 6 has 6 cells"),
        ("cfour 7 6 4 7/7/7/7/7/7 x 1", "7 rows of 6 cells"),
        ("17/17/17/17 r", "not supported"),
    ];
    for (text, cause) in cases {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
    let wide = |text| Position::parse(text, size(12, 6, 4));
    assert_eq!(wide("11,1,1,12 453"), wide("kaaldec"));
    assert!(wide("4113").unwrap_err().to_string().contains("may hold column 11"));
}

#[test]
fn a_setup_is_accepted_exactly_when_a_game_reaches_it() {
    let size = size(4, 4, 4);
    let reachable: HashSet<Position> = all_positions(size).into_iter().collect();
    // John Tromp's count of the positions of 4x4.
    assert_eq!(reachable.len(), 161_029);
    let mut accepted = HashSet::new();
    for code in 0..31_usize.pow(4) {
        // Each column is its stones' colours under a bit that marks its height.
        let column = |x: usize| code / 31_usize.pow(x as u32) % 31 + 1;
        let stone = |x, y: usize| (column(x) >> y > 1).then(|| Player::Red.after(column(x) >> y));
        accepted.extend(Setup::new(size, stone).validate(None));
    }
    // A board with as many stones of each colour is taken to be begun by red.
    let odd = reachable.iter().filter(|position| position.plies() % 2 == 1);
    let by_yellow = odd.map(|position| position.with_first(Player::Yellow));
    assert!(accepted == by_yellow.chain(reachable.iter().copied()).collect());
}

#[test]
fn packed_digits_are_taken_exactly_when_each_move_is_legal() {
    let (mut rng, mut taken) = (fastrand::Rng::with_seed(3), 0);
    for _ in 0..20_000 {
        let mut digits: String = (0..rng.usize(1..26)).map(|_| rng.char('1'..='7')).collect();
        digits.extend(rng.choice(*b"444444408:a ").map(char::from));
        let mut moves = digits.bytes().map(|digit| Column::from_index(digit.wrapping_sub(b'1')));
        let expected =
            moves.try_fold(Position::default(), |position, column| position.play(column).ok());
        let mut game = Game::default();
        let found = Notation::FromOne.read_packed(&digits, &mut game).then(|| game.position());
        assert_eq!(found, expected, "{digits}");
        taken += usize::from(found.is_some());
    }
    assert!((5000..15_000).contains(&taken));
}
