//! `quatre plan`, and the same answers through the protocol.

use std::fs;

use serde_json::Value;

use crate::harness::{complaint, output, run};

const STORED: &str = "tests/stored/v1.strategy.json";

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn the_protocol_and_the_command_plan_alike() {
    let plan = json(&output("plan 44444432655552222 --json", ""));
    let answer = output("", "position moves 44444432655552222\nplan json\n");
    // The protocol keeps only the position, so its JSON may list the moves in another order.
    let answer = json(answer.strip_prefix("plan ").unwrap());
    assert_eq!((&answer["diagrams"], &answer["text"]), (&plan["diagrams"], &plan["text"]));
    assert_eq!((&plan["player"], &plan["goal"]), (&"yellow".into(), &"win".into()));
    assert!(output("", "position moves 4455\nplan\n").ends_with("plan red win entries 1\n"));
    assert!(output("", "plan now\neval\n").ends_with("takes only json\neval 0\n"));
    assert!(output("plan 4455 --lang fr", "").starts_with("Rouge gagne avec ce plan"));
    assert!(complaint("plan 4455 --player yellow", "").contains("yellow loses this position"));
}

#[test]
fn a_check_says_where_a_strategy_fails() {
    let (folder, good) = (tempfile::tempdir().unwrap(), json(&fs::read_to_string(STORED).unwrap()));
    let (path, mut bad) = (folder.path().join("both.json"), good.clone());
    bad["branches"].as_object_mut().unwrap().remove("1");
    fs::write(&path, format!("{good:#}\r\n\r\n{bad}\n")).unwrap();
    let entries = good["branches"].as_object().unwrap().len();
    let done = run(&format!("plan --check {}", path.display()), "");
    let expected = format!(
        "holds, entries {entries}\nthe strategy fails after 1: the strategy has no entry\n"
    );
    assert_eq!((done.out, done.code), (expected, Some(1)));
    bad["version"] = 2.into();
    fs::write(&path, bad.to_string()).unwrap();
    assert!(
        complaint(&format!("plan --check {}", path.display()), "").contains("needs a newer quatre")
    );
    let booklet = output(&format!("plan --check {STORED} --format html"), "");
    assert_eq!(booklet.matches("<table>").count(), entries);
}

#[test]
fn a_second_run_goes_on_from_the_file_and_never_makes_it_larger() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("plan.json");
    fs::copy(STORED, &path).unwrap();
    let entries =
        || json(&fs::read_to_string(&path).unwrap())["branches"].as_object().unwrap().len();
    let (before, out) = (entries(), path.display());
    output(&format!("plan --size 6x4 --time 1 --out {out}"), "");
    assert!(entries() <= before && output(&format!("plan --check {out}"), "").starts_with("holds"));
    assert!(complaint(&format!("plan --size 6x4 3 --out {out}"), "").contains("another position"));
    assert!(complaint("plan 4455 --out Cargo.toml", "").contains("not a strategy"));
}
