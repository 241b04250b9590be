//! Seeded positions in every dress and orientation.

use quatre_board::testing::{random_game, size};
use quatre_board::{Player, Position, Size};

use super::*;

const SYMBOLS: [[&str; 3]; 11] = [
    [".", "x", "o"],
    ["-", "X", "O"],
    ["_", "R", "Y"],
    ["b", "x", "o"],
    ["0", "1", "2"],
    ["0", "1", "-1"],
    ["0.0", "1.0", "-1.0"],
    ["-1", "0", "1"],
    ["⚫", "🔴", "🔵"],
    ["⚪", "🔴", "🟡"],
    [".", "#", "@"],
];

/// Lists the cells' symbols by rows (`orientation` 0 or 1) or by columns (2 or 3). An odd orientation starts at the bottom.
fn runs(position: &Position, orientation: usize, symbols: [&str; 3]) -> Vec<Vec<String>> {
    let cells: Vec<String> = position
        .cells()
        .map(|cell| symbols[cell.map_or(0, |player: Player| 1 + player as usize)].to_owned())
        .collect();
    let mut rows: Vec<Vec<String>> =
        cells.chunks(position.size().width()).map(<[_]>::to_vec).collect();
    if orientation % 2 == 1 {
        rows.reverse();
    }
    if orientation < 2 {
        rows
    } else {
        (0..rows[0].len()).map(|x| rows.iter().map(|row| row[x].clone()).collect()).collect()
    }
}

fn dresses(runs: &[Vec<String>]) -> Vec<String> {
    let each = |between: &str, around: [&str; 2]| {
        runs.iter()
            .map(|run| format!("{}{}{}", around[0], run.join(between), around[1]))
            .collect::<Vec<_>>()
    };
    let (flat, rule) = (runs.concat(), format!("+{}\n", "---+".repeat(runs[0].len())));
    let names: Vec<String> = (0..flat.len()).map(|n| format!("cell_{n}")).collect();
    let mut dresses = vec![
        each(" ", ["", "\n"]).concat(),
        each(",", ["", "\r\n"]).concat(),
        format!("[{}]", each(" ", ["[", "]"]).join("\n ")),
        format!("array([{}], dtype=int8)", each(", ", ["[", "]"]).join(",\n       ")),
        rule.clone() + &each(" | ", ["| ", &format!(" |\n{rule}")]).concat(),
        flat.join(","),
        format!("{runs:?}"),
        format!("{{\n \"id\": 7,\n \"Grid\": {runs:#?}\n}}"),
        format!(",{},label\n17,{},win", names.join(","), flat.join(",")),
    ];
    if flat.iter().all(|cell| cell.chars().count() == 1) {
        dresses.extend([
            flat.concat(),
            each("", ["", "\n"]).concat(),
            each("", ["|", "|\n"]).concat(),
            each("", ["", ""]).join(" "),
        ]);
    }
    dresses
}

#[test]
fn a_board_is_read_as_itself_or_called_ambiguous() {
    let (mut rng, mut read, mut all) = (fastrand::Rng::with_seed(1), 0, 0);
    for size in [Size::STANDARD, Size::STANDARD, size(6, 6, 4), size(10, 5, 4)].repeat(12) {
        let plies = if rng.bool() { rng.usize(1..6) } else { rng.usize(..size.cells() - 2) };
        let position = random_game(size, plies, false, &mut rng).position();
        for (orientation, symbols) in
            (0..4).flat_map(|orientation| SYMBOLS.map(|symbols| (orientation, symbols)))
        {
            // A line that begins with # is a comment.
            for text in dresses(&runs(&position, orientation, symbols))
                .into_iter()
                .filter(|text| !text.contains('#') || text.starts_with('{'))
            {
                let items = |reading: Reading| {
                    Reader::new(text.as_bytes(), reading).map(|(_, item)| item).collect::<Vec<_>>()
                };
                match &items(Reading { size, ..Reading::default() })[..] {
                    [Item::Game(game, _)] if game.position() == position => read += 1,
                    [Item::Error(doubt, _)]
                        if doubt.contains(" --") && !doubt.contains("--size") => {}
                    other => panic!("{other:?} for\n{text}"),
                }
                let form =
                    [Form::RowsDown, Form::RowsUp, Form::ColumnsDown, Form::ColumnsUp][orientation];
                let told = items(Reading {
                    size,
                    form,
                    first: Some(symbols[1].to_owned()),
                    ..Reading::default()
                });
                assert!(
                    matches!(&told[..], [Item::Game(game, _)] if game.position() == position),
                    "{told:?} for\n{text}"
                );
                all += 1;
            }
        }
    }
    assert!(read * 10 > all * 8, "{read} of {all}");
}

#[test]
fn no_part_of_a_damaged_board_is_answered() {
    let rows = ["0000000", "0000000", "0000000", "0002000", "1221121", "2112212"];
    for spaced in [false, true] {
        let rows = rows.map(|row| {
            if spaced { row.chars().map(|c| format!("{c} ")).collect() } else { row.to_owned() }
        });
        for index in 0..6 {
            let changed = |row: &str| {
                rows.iter()
                    .enumerate()
                    .map(|(at, old)| if at == index { row } else { old })
                    .filter(|row| !row.is_empty())
                    .collect::<Vec<_>>()
                    .join("\n")
            };
            let row = &rows[index];
            for text in [
                changed(""),
                changed(&row[1..]),
                changed(&format!("{row}1")),
                changed(&format!("{row}\n{row}")),
            ] {
                let items: Vec<_> = Reader::new(text.as_bytes(), Reading::default()).collect();
                assert!(
                    items.iter().all(|(_, item)| matches!(item, Item::Error(..))),
                    "{items:?} for\n{text}"
                );
            }
        }
    }
}

#[test]
fn lists_of_moves_that_look_like_rows_stay_moves() {
    let lines = [
        "1234567",
        "1122112",
        "1122121",
        "1212211",
        "2112212",
        "2121122",
        "2211221",
        "1 2 3 4 5 6 7",
        "1212",
        "2121",
    ];
    let items: Vec<_> = Reader::new(lines.join("\n").as_bytes(), Reading::default())
        .map(|(_, item)| item)
        .collect();
    assert_eq!(items, lines.map(|line| Item::Game(line.parse().unwrap(), Notes::default())));
}

#[test]
fn a_numbered_list_of_positions_is_not_taken_for_one_game() {
    let games =
        |text: &str| -> Vec<String> {
            let items = Reader::new(text.as_bytes(), Reading::default());
            items
                .filter_map(|(_, item)| {
                    if let Item::Game(game, _) = item { Some(game.to_string()) } else { None }
                })
                .collect()
        };
    for list in ["1. 445\n2. 43", "1. 44\n2. 4455", "1. 4 4 5\n2. 4 3", "1. 44\n2. 53\n3. 66"] {
        assert!(games(list).is_empty(), "{list}");
    }
    for game in ["1. 4 4\n2. 5 3", "1.d1 d2\n2.e1 c1\n*", "1. 4,4\n2. 5,3 *", "1. 4453"] {
        assert_eq!(games(game), ["4453"], "{game}");
    }
}

/// Reads `text` as a file, and returns each game as its moves or FEN, and each error or warning as its message.
fn said(text: &str, reading: Reading) -> Vec<String> {
    let word = |(_, item)| match item {
        Item::Game(game, _) => game.to_string(),
        Item::Error(cause, _) | Item::Warning(cause) => cause.to_string(),
    };
    Reader::new(text.as_bytes(), reading).map(word).collect()
}

#[test]
fn what_can_be_read_in_two_ways_is_refused_with_its_flag() {
    for (text, flag) in [
        ("4 4", "--input scored"),
        ("[3,3,4,2]", "--notation 0-6"),
        ("{\"moves\": [3,3,4,2]}", "--notation 0-6"),
        ("moves\n\"[3, 3]\"", "--notation 0-6"),
        ("40", "--notation 0-6"),
        ("44\n40", "--notation 1-7"),
        ("4\n4\n5", "--input moves"),
        ("4.45E+20", "spreadsheet"),
        ("{\"size\": \"5x6\", \"moves\": \"44\"}", "--size"),
        (
            "x,b,b,b,b,b,o,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b,b",
            "--input columns-up",
        ),
        ("44\n48\n48\n48\n48\n48\n48", "--input"),
    ] {
        let found = said(text, Reading::default());
        assert!(found.len() == 1 && found[0].contains(flag), "{text}: {found:?}");
    }
}

#[test]
fn what_a_file_shows_of_itself_counts() {
    let (o_began, usual) = ("7/7/7/7/3r3/2ryy2 y", "7/7/7/7/3r3/2ryy2 r");
    let board = ".......\n.......\n.......\n.......\n...x...\n..xoo..\n";
    let cells = board.replace('\n', "");
    for (text, expected) in [
        ("[3,3,4,2]\n[0,3]".to_owned(), &["4453", "14"][..]),
        ("[[3,3],[7]]".to_owned(), &["33", "7"]),
        ("[\"44\", \"45\"]".to_owned(), &["44", "45"]),
        ("[4453, 445]".to_owned(), &["4453", "445"]),
        ("4453 -2\n1 2".to_owned(), &["4453", "1"]),
        ("1\n2\n3".to_owned(), &["1", "2", "3"]),
        ("x.org/?pos=88&size=8x7".to_owned(), &["8/8/8/8/8/8/8 r moves 88"]),
        (board.to_owned(), &[usual]),
        (format!("{board}O to move\n{board}X"), &[o_began, usual]),
        (format!("Next: o\n{board}"), &[o_began]),
        (format!("{{\"board\": \"{cells}\", \"current_player\": \"o\"}}"), &[o_began]),
        (format!("board,first\n{cells},o"), &[o_began]),
    ] {
        assert_eq!(said(&text, Reading::default()), expected, "{text}");
    }
}

/// The input never ends, so the test fails if the reader tries to read all of it before returning a record.
#[test]
fn lists_and_tables_are_read_as_streams() {
    use std::io::Read;

    struct Endless(Vec<u8>, usize);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            let count = (&self.0[self.1 % self.0.len()..]).read(buffer)?;
            self.1 += count;
            assert!(self.1 < 200 << 20);
            Ok(count)
        }
    }
    let note = "a line\n".repeat(3000);
    for (head, record, count) in [
        ("[", "{\"moves\":\"4453\"},".to_owned(), 9000),
        ("moves,note\n", format!("4453,\"{note}\"\n"), 300),
    ] {
        let items =
            Reader::new(head.as_bytes().chain(Endless(record.into_bytes(), 0)), Reading::default());
        let expected = Item::Game("4453".parse().unwrap(), Notes::default());
        assert_eq!(items.take(count).filter(|(_, item)| *item == expected).count(), count);
    }
}
