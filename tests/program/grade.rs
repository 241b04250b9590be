//! `quatre grade`, and data sets for models.

use serde_json::{Value, json};

use crate::harness::{complaint, output, run};

fn report(flags: &str, input: &str) -> Value {
    output(&format!("grade --json {flags}"), input).parse().unwrap()
}

/// Five answers: a missed win in one, a missed block, an open three allowed, the winning first move, and no move at all.
const ROWS: &str = "position,move\n121212,3\n12121,3\n445,5\nstartpos,4\n44,pass\n";

#[test]
fn each_row_gets_its_verdict() {
    let table = output("grade --format csv", ROWS);
    let verdicts: Vec<String> = table
        .lines()
        .map(|row| row.split(',').skip(3).take(2).collect::<Vec<_>>().join(" "))
        .collect();
    assert_eq!(
        verdicts[1..],
        [
            "worse missed-win-in-one",
            "worse allowed-win-in-one",
            "worse walked-into-double-threat",
            "best ",
            "failed "
        ]
    );
    assert_eq!(
        report("", ROWS)["phases"]["all"],
        json!({ "positions": 5, "best": 20.0, "keeping": 20.0 })
    );
    assert_eq!(report("--weak", ROWS)["kinds"][0]["made"], 1.0);
    assert!(complaint("review", ROWS).contains("quatre grade"));
}

#[test]
fn every_form_of_an_answer_gives_the_same_report() {
    let expected = report("", "position,move\nstartpos,4\n445,5\n");
    assert!(
        expected["phases"]["all"]["best"] == 50.0
            && expected["random"]["best"].as_f64() < Some(30.0)
    );
    for form in [
        "Move;Position\r\n4.0;startpos\r\n\r\n5.0;445\r\n",
        "{\"position\":\"startpos\",\"action\":3}\n{\"position\":\"445\",\"action\":4}\n",
        "{\"position\":\"startpos\",\"policy\":[0,0,0,2,0,0,0]}\n{\"position\":\"445\",\"probs\":[0,0,0,0,1,0,0]}\n",
        "position,p0,p1,p2,p3,p4,p5,p6\nstartpos,0,0,0,1,0,0,0\n445,0,0,0,0,1,0,0\n",
        "position,probabilities\nstartpos,\"[0. 0. 0. 1. 0. 0. 0.]\"\n445,0 0 0 0 1 0 0\n",
    ] {
        assert_eq!(report("", form), expected, "{form}");
    }
    // Only the middle column of seven wins on the empty board.
    let even = report("", "{\"position\":\"startpos\",\"p\":[1,1,1,1,1,1,1]}");
    assert!(even["phases"]["all"] == even["random"] && even["random"]["best"] == 14.28);
    assert!(complaint("grade", "position,move\n44,3\n45,0\n").contains("say --notation"));
    assert!(complaint("grade", "position,policy\n44,-1 0 0 0 0 0 2\n").contains("no probability"));
    assert!(complaint("grade", "4453\n").contains("no field move"));
}

#[test]
fn two_players_are_compared_on_the_positions_that_both_have() {
    let folder = tempfile::tempdir().unwrap();
    let other = folder.path().join("other.csv");
    std::fs::write(&other, "position,move\n445,3\n121212,1\nstartpos,4\n4,4\n").unwrap();
    let against = &report(&format!("--against {}", other.display()), ROWS)["against"];
    assert!(
        against["positions"] == 3
            && against["keeping"]["difference"] == -66.7
            && against["keeping"]["high"].as_f64() > Some(0.0),
        "{against}"
    );
}

#[test]
fn a_data_set_survives_the_loss_of_its_digits() {
    let table = output("dataset --count 3 --plies 30 --weak --diagram", "");
    let scores = output("solve --weak --format jsonl", &table);
    assert!(
        table.starts_with("position,")
            && table.contains("\n1 2 3 4 5 6 7\"\n")
            && scores.lines().count() == 3
    );
    let moves: Vec<Value> =
        scores.lines().map(|row| row.parse::<Value>().unwrap()["position"].take()).collect();
    let mangled = moves
        .iter()
        .fold(table.clone(), |table, moves| table.replace(moves.as_str().unwrap(), "4.6e+29"));
    let fens = |table: &str| output("convert --to fen", table);
    assert!(mangled != table && fens(&mangled) == fens(&table));
}

#[test]
fn own_positions_lose_their_duplicates_and_get_the_split_of_every_data_set() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine");
    let made = output("dataset --count 60 --plies 26-30 --test 0.5", "");
    let positions: String =
        made.lines().skip(1).map(|row| row.split(',').next().unwrap().to_owned() + "\n").collect();
    std::fs::write(&path, format!("{positions}1212121\n{positions}")).unwrap();
    let own = run(&format!("dataset --from {} --split", path.display()), "");
    assert_eq!(own.out, made);
    assert!(own.err.contains("finished games: 1\nleft out, as duplicates and mirror images: 60\n"));
}

#[test]
fn an_episode_reads_back_as_its_game() {
    let episode = output("convert --to episode 4455667", "");
    assert_eq!(output("convert", &episode), "4455667\n");
    assert_eq!(episode.parse::<Value>().unwrap()["rewards"], json!([1, -1]));
}

#[test]
fn repeated_answers_count_as_their_mean() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("other.csv");
    let against = |own: &str, other: &str| {
        std::fs::write(&path, other).unwrap();
        report(&format!("--against {}", path.display()), own)["against"]["best"].take()
    };
    // Only 4 wins on the empty board, and only 1 wins at once after 121212.
    let mixed = "position,move\nstartpos,4\n121212,1\nstartpos,1\n121212,3\n";
    let (right, wrong) =
        ("position,move\nstartpos,4\n121212,1\n", "position,move\nstartpos,1\n121212,3\n");
    assert_eq!(against(mixed, mixed)["difference"], 0.0);
    assert_eq!(against(mixed, right)["difference"], -50.0);
    assert_eq!(against(right, wrong)["high"], 100.0);
    assert_eq!(against(wrong, right)["low"], -100.0);
}

#[test]
fn a_run_that_judged_nothing_fails() {
    assert!(complaint("grade", "position,move\n44,pass\n45,9\n").contains("every answer failed"));
    let unsolved = complaint("grade --size 9x8 --nodes 10", "position,move\nstartpos,4\n");
    assert!(unsolved.contains("no answer was judged"));
}
