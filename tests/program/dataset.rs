//! `quatre dataset`.

use std::collections::HashSet;
use std::io::Read;

use quatre::Position;
use serde_json::Value;

use crate::harness::{complaint, output};

fn rows(flags: &str) -> Vec<Value> {
    output(&format!("dataset --format jsonl {flags}"), "")
        .lines()
        .map(|line| line.parse().unwrap())
        .collect()
}

fn position(row: &Value) -> Position {
    row["position"].as_str().unwrap().parse().unwrap()
}

#[test]
fn positions_are_distinct_even_and_labelled_as_solve_does() {
    let flags = "--count 120 --plies 20-29 --choices --no-wins-in-one --seed 3";
    let all = rows(&format!("{flags} --threads 1"));
    assert_eq!(all, rows(&format!("{flags} --threads 3")));
    let text = output(&format!("dataset {flags}"), "");
    assert_eq!(output("solve --all --format csv", &text), text);
    for ply in 20..30 {
        assert_eq!(all.iter().filter(|row| position(row).plies() == ply).count(), 12);
    }
    for row in &all {
        let signs: HashSet<i64> = row["columns"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_i64)
            .map(i64::signum)
            .collect();
        assert!(signs.len() > 1 && row["plies_to_end"] != 1, "{row}");
    }
}

#[test]
fn shards_share_no_position_and_a_split_follows_the_position() {
    let part = |shard: usize, seed: usize| {
        rows(&format!(
            "--count 400 --plies 5 --slips 1 --test 0.25 --seed {seed} --shard {shard}/2"
        ))
    };
    let all = [part(1, 1), part(2, 2)].concat();
    let fens: HashSet<String> =
        all.iter().map(position).map(|p| p.fen().min(p.mirror().fen())).collect();
    assert_eq!(fens.len(), 400);
    assert!((70..130).contains(&all.iter().filter(|row| row["split"] == "test").count()));
    let other = part(1, 9);
    let twins: Vec<_> = all
        .iter()
        .flat_map(|a| {
            other
                .iter()
                .filter(|b| position(a).key() == position(b).key())
                .map(move |b| a["split"] == b["split"])
        })
        .collect();
    assert!(twins.len() > 30 && twins.iter().all(|&is_same| is_same));
    // One stone has four places, mirror images aside.
    assert!(
        complaint("dataset --count 5 --plies 1 --slips 1", "").contains("only 4 could be found")
    );
}

#[test]
fn the_arrays_hold_what_the_rows_do() {
    let (folder, flags) = (tempfile::tempdir().unwrap(), "--size 5x4 --count 30 --plies 10-14");
    let (path, rows) = (folder.path().join("a.npz"), rows(flags));
    output(&format!("dataset {flags} --out {}", path.display()), "");
    // A streaming reader sees only the header before each array, which must therefore have its length.
    let (mut stream, mut arrays) = (std::fs::File::open(&path).unwrap(), 0);
    while let Some(entry) = zip::read::read_zipfile_from_stream(&mut stream).unwrap() {
        arrays += usize::from(entry.size() > 128);
    }
    assert_eq!(arrays, 16);
    let mut zip = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let mut array = |name: &str, shape: &str| {
        let mut bytes = Vec::new();
        zip.by_name(&format!("{name}.npy")).unwrap().read_to_end(&mut bytes).unwrap();
        assert!(String::from_utf8_lossy(&bytes[..128]).contains(shape));
        bytes[128..].iter().map(|&byte| i64::from(byte as i8)).collect::<Vec<_>>()
    };
    let columns: Vec<_> =
        rows.iter().flat_map(|row| row["columns"].as_array().unwrap()).map(Value::as_i64).collect();
    assert_eq!(
        array("columns", "(30,5,)"),
        columns.iter().map(|score| score.unwrap_or(-128)).collect::<Vec<_>>()
    );
    assert_eq!(
        array("legal", "(30,5,)"),
        columns.iter().map(|score| i64::from(score.is_some())).collect::<Vec<_>>()
    );
    let first =
        Position::parse(rows[0]["position"].as_str().unwrap(), quatre::Size::new(5, 4, 4).unwrap())
            .unwrap();
    assert_eq!(
        array("boards", "(30,4,5,)")[..20],
        first.cells().map(|stone| stone.map_or(0, |player| player as i64 + 1)).collect::<Vec<_>>()
    );
}

#[test]
fn no_training_row_is_one_move_from_a_test_row() {
    let sets = ["--seed 1 --plies 4-9 --test 0.3", "--seed 2 --plies 5-10 --test 0.1 --shard 1/2"];
    let all = sets.map(|flags| rows(&format!("--count 2000 {flags}"))).concat();
    let keys = |split: &str, with_children: bool| -> HashSet<u128> {
        let positions = all.iter().filter(|row| row["split"] == split).map(position);
        positions
            .flat_map(|at| {
                at.children().map(|(_, child)| child).filter(move |_| with_children).chain([at])
            })
            .map(|at| at.key())
            .collect()
    };
    assert_eq!(all.iter().filter(|row| row["split"] == "test").count(), 600 + 100);
    assert!(
        keys("test", false).is_disjoint(&keys("train", true))
            && keys("train", false).is_disjoint(&keys("test", true))
    );
}

#[test]
fn no_game_has_rows_on_both_sides() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games");
    let games = rows("--count 30 --plies 30 --weak");
    let games = games.iter().map(|row| row["position"].as_str().unwrap());
    let prefixes = games.flat_map(|moves| (12..=30).map(|end| format!("{}\n", &moves[..end])));
    std::fs::write(&path, prefixes.collect::<String>()).unwrap();
    for flags in ["--count 400 --test 0.3".to_owned(), format!("--from {} --split", path.display())]
    {
        let all = rows(&format!("--weak {flags}"));
        let [test, train] = ["test", "train"].map(|side| {
            let own = all.iter().filter(|row| row["split"] == side);
            own.map(|row| row["position"].as_str().unwrap()).collect::<Vec<_>>()
        });
        assert!(!test.is_empty() && train.len() > 100, "{flags}");
        for (a, b) in test.iter().flat_map(|a| train.iter().map(move |b| (a, b))) {
            assert!(!a.starts_with(b) && !b.starts_with(a), "{a} and {b}");
        }
    }
}

#[test]
fn a_table_is_read_back_after_its_moves_were_taken_for_numbers() {
    for notation in ["1-7", "0-6"] {
        let table =
            output(&format!("dataset --count 60 --slips 1 --weak --notation {notation}"), "");
        let fens = |table: &str| output(&format!("convert --to fen --notation {notation}"), table);
        // pandas writes a float, and a spreadsheet keeps 15 digits.
        let rewrites: [fn(f64) -> String; 2] = [
            |number| format!("{number:?}"),
            |number| format!("{}", format!("{number:.14e}").parse::<f64>().unwrap()),
        ];
        for rewrite in rewrites {
            let rows = table.lines().map(|row| {
                let (moves, rest) = row.split_once(',').unwrap();
                format!("{},{rest}\n", moves.parse().map_or(moves.to_owned(), rewrite))
            });
            assert_eq!(fens(&rows.collect::<String>()), fens(&table));
        }
    }
}

#[test]
fn the_input_is_never_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let (path, table) = (folder.path().join("x.csv"), output("dataset --count 9 --plies 30", ""));
    std::fs::write(&path, &table).unwrap();
    let command = format!("dataset --from {0} --split --out {0}", path.display());
    assert!(complaint(&command, "").contains("also read"));
    assert_eq!(std::fs::read_to_string(path).unwrap(), table);
}

#[test]
#[cfg(unix)]
fn a_wide_board_stops_at_a_signal_and_says_what_is_missing() {
    for signal in ["INT", "TERM"] {
        let running = crate::harness::start("dataset --size 16x7 --count 100000");
        running.until("position,");
        let id = running.child.id().to_string();
        std::process::Command::new("kill").args(["-s", signal, &id]).status().unwrap();
        let finished = running.wait();
        assert!(
            finished.code != Some(0) && finished.err.contains("of 100000 positions"),
            "{finished:?}"
        );
    }
}
