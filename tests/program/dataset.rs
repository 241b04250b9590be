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
