//! Tournaments, their files and their standings.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::harness::{QUATRE, complaint, output, run, start};

fn records(path: &str) -> Vec<Value> {
    fs::read_to_string(path).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

fn paths<const N: usize>(folder: &tempfile::TempDir, names: [&str; N]) -> [String; N] {
    names.map(|name| folder.path().join(name).display().to_string())
}

fn three() -> String {
    let own =
        (1..=3).map(|n| format!("{QUATRE} --name {n}:L{} --option {n}:Level={} ", n + 2, n + 2));
    format!("match {} --nodes 99999 --no-audit", own.collect::<String>())
}

#[test]
fn repeated_games_prove_nothing() {
    let command = format!(
        "match {QUATRE} {QUATRE} --option 1:Level=4 --option 2:Level=3 --plies 0 --nodes 99999 --no-audit"
    );
    let finished = run(&format!("{command} --games 40 --sprt 0,10"), "");
    assert!(
        finished.out.contains("distinct games: 2, distinct pairs: 1")
            && finished.out.contains("undecided"),
        "{finished:?}"
    );
    assert!(
        finished.out.contains("Elo +inf, from -")
            && finished.err.contains("only 2 of the 40 games"),
        "{finished:?}"
    );
    assert!(complaint(&format!("{command} --sprt 0,10"), "").contains("only repeat their games"));
}

#[test]
fn a_killed_tournament_goes_on_with_each_game_once() {
    let folder = tempfile::tempdir().unwrap();
    let [out, pgn, log] = paths(&folder, ["out", "pgn", "log"]);
    let command = format!(
        "{} --games 41 --concurrency 2 --out {out} --pgn {pgn} --log {log} --resume",
        three()
    );
    for _ in 0..3 {
        let mut running = start(&command);
        running.until("game");
        running.child.kill().unwrap();
        running.child.wait().unwrap();
    }
    assert!(output(&command, "").contains("123 games"));
    let games = records(&out);
    assert_eq!(
        (
            games.len(),
            games.iter().map(|game| game["game"].as_u64()).collect::<BTreeSet<_>>().len()
        ),
        (123, 123)
    );
    let ends = |file: &str| output(&format!("convert --format fen {file}"), "");
    assert_eq!(ends(&pgn), ends(&out));
    assert!(fs::read_to_string(&log).unwrap().contains(" 120 L5 < bestmove"));
    for (change, cause) in [
        ("--option 2:Level=9", "other engines"),
        ("--depth 3", "other clocks"),
        ("--seed 1", "other boards or openings"),
        ("--gauntlet", "other numbers"),
    ] {
        assert!(complaint(&format!("{command} {change}"), "").contains(cause), "{change}");
    }
    assert_eq!(records(&out), games);
}

#[test]
fn shards_and_a_file_of_settings_play_the_same_games() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, one, two, config] = paths(&folder, ["whole", "one", "two", "match.toml"]);
    output(&format!("{} --gauntlet --games 6 --out {whole}", three()), "");
    let engines = (3..=5).map(|n| {
        format!(
            "[[engine]]\r\ncommand = '{QUATRE}'\r\nname = 'L{n}'\r\noptions = {{ Level = {n} }}\r\n"
        )
    });
    fs::write(
        &config,
        format!(
            "\u{feff}Gauntlet = true\ngames = 99\nno_audit = true\nnodes = 99999\n{}",
            engines.collect::<String>()
        ),
    )
    .unwrap();
    for (shard, out) in [(1, &one), (2, &two)] {
        output(&format!("match --config {config} --games 6 --shard {shard}/2 --out {out}"), "");
    }
    let games = |files: &[&String]| {
        files
            .iter()
            .flat_map(|file| records(file))
            .map(|r| ["game", "red", "yellow", "moves", "settings"].map(|key| r[key].to_string()))
            .collect::<BTreeSet<_>>()
    };
    assert!(games(&[&whole]).len() == 12 && games(&[&whole]) == games(&[&one, &two]));
    let standings: Value =
        output(&format!("standings --format json {one} {two}"), "").parse().unwrap();
    let first = standings["engines"]
        .as_array()
        .unwrap()
        .iter()
        .find(|engine| engine["engine"] == "L3")
        .unwrap();
    let has_won = |r: &&Value| {
        (r["red"] == "L3" && r["result"] == "1-0") || (r["yellow"] == "L3" && r["result"] == "0-1")
    };
    assert_eq!(first["wins"], records(&whole).iter().filter(has_won).count());
    let ratings = |files: &str| {
        output(&format!("standings --format csv {files}"), "")
            .lines()
            .map(|row| row.split(',').take(4).collect())
            .collect::<Vec<String>>()
    };
    assert_eq!(ratings(&whole), ratings(&format!("{whole} {whole}")));
    fs::write(&config, "gmaes = 3").unwrap();
    assert!(complaint(&format!("match --config {config}"), "").contains("gmaes"));
}

#[test]
fn balanced_openings_are_draws_and_a_review_knows_the_players() {
    let folder = tempfile::tempdir().unwrap();
    let [out] = paths(&folder, ["out"]);
    output(
        &format!(
            "match {QUATRE} {QUATRE} --name 1:=best --name 2:weak --option 2:Level=1 --nodes 99999999 --balanced --games 4 --out {out}"
        ),
        "",
    );
    assert!(records(&out).iter().all(|game| game["audit"]["opening_for_red"] == 0));
    let review = output(&format!("review --game 2 {out}"), "");
    assert!(
        review.starts_with("Number 2: weak (red) - =best (yellow), 0-1.")
            && !review.contains("\n   8  yellow")
            && review.contains("\n   9  red"),
        "{review}"
    );
    assert!(
        output(&format!("review --summary --engine weak --result loss {out}"), "")
            .starts_with("Games: 4.\n=best: +4 =0 -0")
    );
    assert!(
        complaint(&format!("review --engine weak --result win {out}"), "")
            .contains("none of the 4 games")
    );
    assert!(output(&format!("standings --format csv {out}"), "").contains("\n'=best,"));
    assert!(output(&format!("standings {out}"), "").contains("100.0 / 100.0"));
}

#[test]
fn a_level_is_rated_as_itself() {
    let rating: Value = output(
        &format!(
            "rate {QUATRE} --option Level=3 --nodes 99999 --positions 34 --games 60 --format json"
        ),
        "",
    )
    .parse()
    .unwrap();
    assert!(
        (2..=4).contains(&rating["level"].as_u64().unwrap())
            && rating["phases"]["all"]["positions"] == 34,
        "{rating}"
    );
    let mistake = &rating["mistakes"][0];
    let score = |moves: String| {
        output("solve", moves).split(' ').nth(1).unwrap().trim().parse::<i64>().unwrap()
    };
    let [position, played] = ["position", "played"].map(|key| mistake[key].as_str().unwrap());
    assert_eq!(
        (score(position.to_owned()), -score(format!("{position}{played}"))),
        (mistake["best_score"].as_i64().unwrap(), mistake["score"].as_i64().unwrap())
    );
}
