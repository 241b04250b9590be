//! Positions and games as other programs write them, and as quatre does.

use crate::harness::{complaint, output, run};

fn form(name: &str) -> String {
    format!("{}/tests/forms/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn fen(arguments: &str, input: &str) -> String {
    output(&format!("convert --format fen {arguments}"), input)
}

#[test]
fn each_file_is_read_as_its_one_position() {
    let special = [
        ("board-numpy.txt", "", "44531276"),
        ("observation-of-waiting-player.json", "", "445"),
        ("table-two-begins.tsv", "--first 2", "4453"),
        ("moves-score-nodes-time.txt", "--input scored", "44"),
        ("moves-and-columns.txt", "--input scored", "4453"),
        ("game-from-fen.pgn", "", "4455326"),
        ("game-one-tag.pgn", "", "4455326"),
        ("episode.json", "", "4455326"),
    ];
    let refused = [
        ("mixed-digits-and-letters-10x4.txt", "--size 10x4", "digits and letters"),
        ("compressed.data.gz", "", "not text"),
        ("table-two-begins.tsv", "", "--first"),
    ];
    for (name, flags, cause) in refused {
        let finished = run(&format!("solve {flags} '{}'", form(name)), "");
        assert!(
            finished.out.is_empty()
                && finished.err.lines().count() == 1
                && finished.err.contains(cause),
            "{finished:?}"
        );
    }
    for file in std::fs::read_dir(form("")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let (_, flags, moves) =
            special.into_iter().find(|case| case.0 == name).unwrap_or(("", "", "4453"));
        if name != "wild" && refused[..2].iter().all(|case| case.0 != name) {
            assert_eq!(fen(&format!("{flags} '{}'", form(&name)), ""), fen(moves, ""), "{name}");
            assert_eq!(
                fen(flags, &std::fs::read_to_string(form(&name)).unwrap()),
                fen(moves, ""),
                "{name}"
            );
        }
    }
    for game in ["game-from-fen.pgn", "game-one-tag.pgn", "episode.json"] {
        assert!(
            output(&format!("review '{}'", form(game)), "").contains(": red has won"),
            "{game}"
        );
    }
    let board = form("board-framed.txt");
    assert_eq!(output(&format!("tree --depth 1 '{board}'"), ""), output("tree --depth 1 4453", ""));
    assert!(
        output(&format!("play --two-players '{board}'"), "")
            .contains(&format!("Moves: {}", fen("4453", "")))
    );
}

#[test]
fn all_that_quatre_writes_is_read_back() {
    let games = "4453\n12\n445566\n";
    let positions = fen("", games);
    for format in [
        "moves", "a-g", "cells", "drops", "fen", "fairy", "grid", "diagram", "uci", "kaggle", "pgn",
    ] {
        let text = output(&format!("convert --format {format}"), games);
        assert_eq!(fen("", &text), positions, "{text}");
        assert_eq!(fen("", &output("convert", &text)), positions, "{text}");
    }
    assert_eq!(output("convert --to 0-6 4453", ""), "3342\n");
    for flags in ["", "--format csv", "--format csv --all", "--format jsonl --all", "--keep"] {
        assert_eq!(fen("", &output(&format!("solve {flags}"), games)), positions, "{flags}");
    }
    for flags in ["--all", "--format pons"] {
        assert_eq!(
            fen("--input scored", &output(&format!("solve {flags}"), games)),
            positions,
            "{flags}"
        );
    }
    assert_eq!(
        fen("", &output("", "position moves 4453\nd\n")).lines().next(),
        positions.lines().next()
    );
}

#[test]
fn it_stands_in_for_ponss_solver() {
    let finished = run("solve --format pons", "\n4444444\n4455\n");
    let lines: Vec<Vec<&str>> =
        finished.out.lines().map(|line| line.split(' ').collect()).collect();
    assert_eq!(
        (&lines[0][..2], &lines[1][..], &lines[2][..2], lines[2].len()),
        (&["", "1"][..], &[""][..], &["4455", "18"][..], 4)
    );
    assert_eq!(output("solve --format pons --all", "444444\n"), "444444 -1 0 1 -1000 1 0 -1\n");
}

#[test]
fn other_fields_are_kept_as_text_and_rows_stay_in_line() {
    let finished = run("solve --keep", "id,moves,score\n=1+1,4455,x\nb,48,y\n");
    let rows: Vec<&str> = finished.out.lines().collect();
    assert_eq!(
        rows[..2],
        [
            "position,score,outcome,winner,plies_to_end,best_moves,error,id,input_score,fen",
            "4455,18,win,red,3,3 6,,'=1+1,x,7/7/7/7/3yy2/3rr2 r"
        ]
    );
    assert!(
        rows[2].starts_with(",,,,,,")
            && rows[2].contains("no column 8")
            && rows[2].ends_with(",b,y,")
            && finished.code == Some(1)
    );
    assert!(
        output("solve --keep --format jsonl", r#"{"moves":"4455","tags":[1]}"#)
            .ends_with(",\"tags\":[1]}\n")
    );
    let zero = "solve --all --format csv --notation 0-6 3344";
    assert!(output(zero, "").contains("best_moves,move_0,"));
    assert!(output("solve --all --format csv --name-moves 44", "").contains("best_moves,move_1,"));
}

#[test]
fn errors_are_listed_up_to_twenty() {
    let errors = complaint("solve --input moves", format!("4455\n{}", "48\n".repeat(99)));
    assert!(errors.lines().count() == 21 && errors.contains("99 of 100"), "{errors}");
    assert_eq!(complaint("solve", "lorem ipsum\n".repeat(5000)).lines().count(), 1);
}

#[test]
fn a_table_of_cells_is_read_by_their_names_and_no_row_is_lost() {
    let table = std::fs::read_to_string(form("table-signed-decimals.csv")).unwrap();
    let rows: Vec<Vec<&str>> = table.lines().map(|line| line.split(',').collect()).collect();
    let reversed: Vec<String> = rows
        .iter()
        .map(|row| row.iter().rev().copied().collect::<Vec<_>>().join(";").replace('.', ","))
        .collect();
    assert_eq!(fen("", &format!("```csv\n{}\n```", reversed.join("\n"))), fen("4453", ""));
    for bad in ["-,".repeat(42), format!("#N/A,{}", rows[1][1..].join(","))] {
        assert!(
            complaint("solve", format!("{}\n{bad}\n", table.trim_end())).contains("line 3"),
            "{bad}"
        );
    }
}

#[test]
fn forms_from_public_projects_give_their_scores_or_one_error() {
    type Scores = Result<&'static [i32], &'static str>;
    let cases: [(&str, &str, Scores); 24] = [
        ("board-then-mover.txt", "", Ok(&[-2])),
        ("board-then-mover-two-began.txt", "", Ok(&[-2])),
        ("size-then-board.txt", "", Ok(&[12])),
        ("game-states-its-size.json", "", Ok(&[12])),
        ("table-states-its-size.csv", "", Ok(&[12])),
        ("long-quoted-field.csv", "", Ok(&[-2, 18])),
        ("no-header.tsv", "--column 2", Ok(&[-2, 18])),
        ("board-nested-deeper.json", "--column game.state.board", Ok(&[-2])),
        ("board-in-a-string.json", "", Ok(&[-2])),
        ("opening-with-operations.epd", "", Ok(&[-2])),
        ("columns-from-zero.txt", "", Err("--notation 0-6")),
        ("columns-from-zero.txt", "--notation 0-6", Ok(&[-2, 18, 0])),
        ("one-move-a-record.json", "", Err("each record is one move")),
        ("one-move-a-row.csv", "", Err("each record is one move")),
        ("log-where-o-began.txt", "", Ok(&[2, -2])),
        ("moves-with-colours.json", "", Err("'D_Red' is not a move")),
        ("board-short-codes.txt", "", Ok(&[-2])),
        ("mover-is-always-one.csv", "--mover 1", Ok(&[-1, 2, -2])),
        ("cells-table-keep.csv", "", Ok(&[-2, 18])),
        ("lists-of-boards-by-kind.json", "--column easy", Ok(&[18, -2])),
        ("lists-of-boards-by-kind.json", "--column HARD", Ok(&[1])),
        ("cells-as-objects.json", "--column grid.cells", Err("cannot be objects")),
        ("bot-log-with-search-lines.txt", "", Err("a log")),
        ("table.arff", "", Err("ARFF")),
    ];
    for (name, flags, expected) in cases {
        let path = form(&format!("wild/{name}"));
        let text = std::fs::read_to_string(&path).unwrap();
        let utf16: Vec<u8> = format!("\u{feff}{}", text.replace('\n', "\r\n"))
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        for finished in
            [run(&format!("solve {flags} '{path}'"), ""), run(&format!("solve {flags}"), utf16)]
        {
            let scores: Vec<i32> = finished
                .out
                .lines()
                .map(|line| line.rsplit(' ').next().unwrap().parse().unwrap())
                .collect();
            let holds = match expected {
                Ok(expected) => scores == expected && finished.code == Some(0),
                Err(cause) => {
                    scores.is_empty()
                        && finished.err.lines().count() == 1
                        && finished.err.contains(cause)
                }
            };
            assert!(holds, "{name}: {finished:?}");
        }
    }
    let (quatre, openings) = (crate::harness::QUATRE, form("wild/opening-with-operations.epd"));
    output(&format!("match {quatre} {quatre} --games 1 --depth 1 --openings '{openings}'"), "");
}

#[test]
fn the_fields_beside_a_table_of_cells_are_kept() {
    let table = output(&format!("solve --keep '{}'", form("wild/cells-table-keep.csv")), "");
    let rows: Vec<&str> = table.lines().collect();
    assert!(rows[0].ends_with(",result,game,fen") && rows[1].contains(",loss,7,"), "{table}");
    let cells = std::fs::read_to_string(form("wild/cells-table-keep.csv")).unwrap();
    assert!(complaint("solve", format!("{cells}Total{}14\n", ",".repeat(43))).contains("totals"));
    assert_eq!(output("convert", "fen,position\n7/7/7/7/7/3r3 y,4\n"), "4\n");
}

#[test]
fn the_mover_can_be_named_in_any_symbols() {
    // A number that is always to move is a code, and no colour.
    for (mover, waiter) in [("1", "2"), ("2", "1"), ("-1", "1"), ("x", "o")] {
        let board = format!("{}{waiter},0,0,{mover}", "0,".repeat(38));
        assert_eq!(fen(&format!("--mover {mover}"), &board), fen("74", ""), "{board}");
        let first = if waiter == "o" { "--first yellow 47" } else { "47" };
        assert_eq!(fen(&format!("--mover {waiter}"), &board), fen(first, ""), "{board}");
    }
}

#[test]
fn a_flag_that_cannot_be_obeyed_is_refused() {
    let cases = [
        ("solve --mover 1 000000000000000000000000000000000000001000", "stones do not allow"),
        ("solve --first y '7/7/7/7/3y3/3r3 r'", "contradicts"),
        ("convert --column moves 4453", "--column"),
        ("solve --name-moves 4453", "--name-moves"),
        ("solve --first 9 4453", "list of moves"),
        ("solve --mover 1 4453 startpos", "list of moves"),
        ("move --first a 4453", "list of moves"),
        ("review --mover 1 tests/stored/v1.swap.jsonl", "list of moves"),
        ("dataset --count 1 --split", "--from"),
        ("dataset --count 1 --column moves", "--from"),
        ("dataset --count 1 --json --name-moves", "--name-moves"),
        ("dataset --count 1 --format npz --notation a-g", "--notation"),
    ];
    for (command, cause) in cases {
        assert!(complaint(command, "").contains(cause), "{command}");
    }
}

#[test]
fn a_symbol_may_be_named_where_boards_and_moves_are_mixed() {
    let (file, board) = (tempfile::NamedTempFile::new().unwrap(), "0".repeat(38) + "2000");
    std::fs::write(&file, format!("4455\n{board}\n")).unwrap();
    for sources in [format!("'{}'", file.path().display()), format!("4455 {board}")] {
        assert_eq!(
            output(&format!("solve --first 2 {sources}"), ""),
            "7/7/7/7/7/7 y moves 4455 18\n7/7/7/7/7/3y3 r -1\n"
        );
    }
}

#[test]
fn a_table_is_read_back_after_its_moves_were_rounded() {
    let answers = "position,move\n4265675126346232332545455,4\n";
    for command in ["solve --keep", "solve --format csv", "grade --format csv", "puzzles --count 3"]
    {
        let table = output(command, answers);
        assert!(table.lines().next().unwrap().ends_with(",fen"), "{table}");
        let moves = table.split([',', '\n']).find(|cell| cell.len() > 17 && !cell.contains('/'));
        let (moves, boards) = (moves.unwrap(), output("convert --format fen", &table));
        let number: f64 = moves.parse().unwrap();
        for rounded in [format!("{number:.5E}").replace('E', "E+"), number.to_string()] {
            assert_eq!(output("convert --format fen", table.replace(moves, &rounded)), boards);
        }
    }
}
