//! `quatre solve`, `openings` and `bench`. The score of 4455 is published.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::harness::{QUATRE, complaint, output, run, start};

const FEN: &str = "7/7/7/7/3yy2/3rr2 r";

#[test]
fn every_spelling_of_moves_gives_the_same_line() {
    let lines = [
        "4455",
        "4455 18",
        "4455,-3",
        "4455\t0",
        " 4 4 5 5 ",
        "4,4,5,5",
        "4;4;5;5;;",
        "DDEE",
        "ddee 18",
        "d1 d2 e1 e2",
    ];
    let more = [
        "1. d1 d2 2. e1 e2",
        "1. d1 d2 2. e1 e2 1-0",
        "4 4 5 5  1/2-1/2",
        "4455,0-1",
        "4455 18 *",
        "[\"4\", \"4\", \"5\", \"5\"]",
        "\"4455\"",
        "4455 # a trap",
        "4,4,5,5 18",
        "{\"position\":\"4455\",\"score\":0}",
    ];
    for line in lines.into_iter().chain(more) {
        let finished = run("solve", line);
        assert_eq!((finished.out.as_str(), finished.err.as_str()), ("4455 18\n", ""), "{line}");
    }
    assert_eq!(output("solve --notation 0-6 3344", ""), "3344 18\n");
    assert_eq!(output("solve --input moves", "44 55"), "4455 18\n");
    assert_eq!(output("solve --input scored", "4455 1 27 4"), "4455 18\n");
}

#[test]
fn every_spelling_of_a_board_gives_the_same_line() {
    let grid = format!("{}...oo.....xx..", ".".repeat(28));
    let row = format!("{}{}{}win", "b,".repeat(18), "x,o,b,b,b,b,".repeat(2), "b,".repeat(12));
    let marks: Vec<_> = grid.chars().map(|c| ".xo".find(c).unwrap()).collect();
    let observation = format!("{{\"board\": {marks:?}, \"mark\": 1, \"step\": 4}}");
    for line in [
        FEN,
        &grid,
        &grid.to_uppercase(),
        &row,
        &row.replace(',', ";"),
        &observation,
        &format!("{marks:?}"),
    ] {
        assert_eq!(output("solve", line), format!("{FEN} 18\n"), "{line}");
    }
    let marked = output("solve", observation.replace("\"mark\": 1", "\"mark\": 2"));
    assert_eq!(marked, format!("{FEN} 18\n"));
    // Only `o` can have moved first on this board.
    let swapped = grid.replace("...oo.....xx..", "...xx.....oo..");
    assert_eq!(output("solve", &swapped), "7/7/7/7/3rr2/3yy2 y 18\n");
    assert!(complaint("solve --first x", &swapped).contains("do not allow"));
    assert_eq!(output("solve", format!("{row},note\n{row}")), format!("{FEN} 18\n").repeat(2));
    assert!(complaint("solve", &grid[1..]).contains("41 cells"));
}

#[test]
fn the_dress_of_a_file_changes_no_result() {
    let files = [
        "\u{feff}4455\r\n\r\nstartpos\r\n",
        "# two positions\n4455\n,,\n  \nSTARTPOS",
        "My positions, March 2026\n4455\rstartpos\r",
        "moves score\n4455 18\nstartpos 1\n",
        "Moves\n4455 18\nstartpos\n",
        "id,Moves,note\n1,4455,\"a, \"\"b\"\"\nc\"\n,,\n2,startpos,\n",
        "Exported games;;\n\nid;position\n1;\"4,4,5,5\"\n2;startpos\n",
        "id\tmoves\n1\t4 4 5 5\n2\tstartpos\n",
    ];
    for file in files {
        assert_eq!(output("solve", file), "4455 18\nstartpos 1\n", "{file}");
    }
    assert_eq!(output("solve --column seq", "n,seq\n1,4455\n"), "4455 18\n");
}

#[test]
fn what_is_ambiguous_is_not_guessed() {
    assert!(complaint("solve", "n,seq\n1,4\n").contains("--column"));
    assert!(complaint("solve", "moves,fen\n4,\n").contains("--column"));
    assert!(complaint("solve --column x", "moves,n\n4,1\n").contains("no header has a column 'x'"));
    assert!(complaint("solve", "4455 1 2").contains("--input"));
    assert!(complaint("solve", "44 55").contains("--input"));
    assert!(complaint("solve", "3340").contains("no column 0"));
    for line in ["4\nmoves", "4\n1.", "moves,n\n4,1\nmoves,n"] {
        assert!(complaint("solve", line).contains("has no move"), "{line}");
    }
    assert!(complaint("solve", "game,played\n1,4").contains("--column"));
    assert!(complaint("solve --notation 0-6", "3333333").contains("column 3 is full"));
    let five = r#"{"board":[],"configuration":{"rows":5,"columns":6,"inarow":5}}"#;
    assert_eq!(output("solve", five), "cfour 5 6 5 6/6/6/6/6 r 0\n");
    assert!(complaint("solve", "hello").contains("line 1"));
    assert!(complaint("solve", "4 4 1-0\n1 2\n").contains("--input scored"));
}

#[test]
fn a_bad_line_costs_only_itself() {
    let finished = run(
        "solve --stats",
        [&b"44x3\n4455\n4444444\n\xff\n1212121\n"[..], &[b'4'; 99_999], b"\nstartpos"].concat(),
    );
    assert_eq!((finished.out.as_str(), finished.code), ("4455 18\nstartpos 1\n", Some(1)));
    let expected = [
        "line 1: move 3",
        "line 3: move 7: column 4 is full",
        "line 4: the line is not",
        "line 5: the game is over",
        "line 6: the line is longer",
    ];
    let lines: Vec<&str> = finished.err.lines().collect();
    assert!(
        lines.len() == 7 && lines.iter().zip(expected).all(|(line, cause)| line.contains(cause)),
        "{lines:?}"
    );
    assert!(lines[6].starts_with("positions 2 nodes 0 seconds "));
    assert!(complaint("solve missing.txt", "").contains("missing.txt: "));
    assert!(complaint("solve 1.d1,d3", "").contains("move 2: 'd3' is not playable"));
    assert!(complaint("solve", "44551-0").contains("line 1: move 6"));
}

#[test]
fn the_formats_say_what_is_published() {
    assert_eq!(output("solve --all startpos", ""), "startpos -2 -1 0 1 0 -1 -2\n");
    assert_eq!(output("solve --all --weak startpos", ""), "startpos -1 -1 0 1 0 -1 -1\n");
    assert_eq!(output("solve --weak --no-book 4455 44455554221", ""), "4455 1\n44455554221 -1\n");
    assert_eq!(output("solve --all 444444", "").split(' ').nth(4), Some("-"));
    let csv = output("solve --format csv startpos 4455", "");
    assert_eq!(
        csv,
        "position,score,outcome,winner,plies_to_end,best_moves,fen\nstartpos,1,win,red,41,4,7/7/7/7/7/7 r\n4455,18,win,red,3,3 6,7/7/7/7/3yy2/3rr2 r\n"
    );
    let json = output("solve --format jsonl --all startpos", "");
    let fields = r#""score":1,"outcome":"win","winner":"red","plies_to_end":41,"best_moves":["4"],"columns":[-2,-1,0,1,0,-1,-2]"#;
    assert_eq!(json, format!("{{\"position\":\"startpos\",{fields}}}\n"));
    assert_eq!(output("solve", csv) + &output("solve", json), "startpos 1\n4455 18\nstartpos 1\n");
}

#[test]
fn threads_keep_the_order_and_the_scores_even_across_sizes() {
    let sets = [
        "--plies 22 --count 5000",
        "--size 5x4 --format fen",
        "--plies 14 --count 30",
        "--size 6x5 --plies 9 --format fen",
    ];
    let input = sets.map(|set| output(&format!("openings {set}"), "")).concat();
    let alone = output("solve --threads 1", &input);
    assert!(
        alone.lines().zip(input.lines()).filter(|(answer, line)| answer.starts_with(line)).count()
            == 5070
    );
    assert_eq!(output("solve --threads 3 --hash 1", &input), alone);
}

#[test]
fn it_can_be_driven_through_a_pipe_which_may_close() {
    let mut solver = start("solve");
    for (line, answer) in [("4", "4 -1"), ("4455", "4455 18")] {
        solver.send(line);
        assert_eq!(solver.until(""), [answer]);
    }
    let mut command = Command::new(QUATRE);
    let mut child = command
        .arg("solve")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout = None;
    child.stdin.as_mut().unwrap().write_all(b"4455\n").unwrap();
    let finished = child.wait_with_output().unwrap();
    assert!(finished.status.success() && finished.stderr.is_empty());
}

#[test]
fn openings_are_distinct_and_have_their_result() {
    // Of the first moves, 4 wins, 3 and 5 draw, and the others lose.
    assert_eq!(output("openings --plies 1 --count 1 --result red", ""), "4\n");
    let finished = run("openings --plies 1 --count 2 --result draw", "");
    assert!(["3\n", "5\n"].contains(&finished.out.as_str()) && finished.err.contains("only 1"));
    let draws =
        output("solve", output("openings --plies 6 --count 200 --result draw --format fen", ""));
    let distinct: std::collections::HashSet<_> =
        draws.lines().filter(|line| line.ends_with(" r 0")).collect();
    assert_eq!(distinct.len(), 200);
}

#[test]
fn other_boards_are_refused_past_the_limits() {
    assert_eq!(output("solve --size 6x4 startpos", ""), "startpos -1\n");
    assert!(complaint("solve --size 12x10 startpos", "").contains("at most 128"));
    assert!(complaint("--connect 6", "").contains("4 or 5"));
}

/// The expected node count is only a signature of the search: if the count changes, the search has changed.
#[test]
fn the_bench_count_is_the_signature_on_every_cpu_path() {
    let first = output("bench", "");
    let names = first.lines().next().unwrap().split_once(", of ").unwrap().1.split(", ").skip(1);
    for text in names.map(|name| output(&format!("bench --cpu {name}"), "")).chain([first.clone()])
    {
        assert!(text.lines().last().unwrap().starts_with("3033587 nodes "), "{text}");
    }
}

#[test]
fn the_board_may_come_before_the_command() {
    assert_eq!(output("--size 6x5 solve 334423", ""), "334423 12\n");
}

#[test]
fn whatever_prints_a_result_takes_json() {
    let commands = [
        "solve 4453",
        "explain 445566",
        "review 4455667",
        "tree --depth 1",
        "puzzles --count 1",
        "openings --count 1",
        "dataset --count 1",
        "convert 4453",
        "book info books/8x5.book",
        "book verify books/proofs/4x4.proof",
    ];
    for command in commands {
        let printed = output(&format!("{command} --json"), "");
        assert!(
            serde_json::from_str::<serde_json::Value>(&printed).unwrap().is_object(),
            "{command}"
        );
        assert_eq!(printed, output(&format!("{command} --format json"), ""), "{command}");
    }
}
