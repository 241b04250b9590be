//! `quatre match`, with engines that are shell scripts.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

use serde_json::Value;

use crate::harness::{QUATRE, complaint, eventually, output, run, start};

/// Writes an engine that runs `on_go` for each `go`. The engine starts two child processes, one in a session of its own, and
/// writes all three process ids to the file `pids`.
fn script(folder: &tempfile::TempDir, on_go: &str) -> String {
    let [path, pids] =
        ["engine.sh", "pids"].map(|name| folder.path().join(name).display().to_string());
    let cases = format!("uci) echo uciok;; isready) echo readyok;; go) {on_go};;");
    let text = format!(
        "sleep 600 >/dev/null & echo $$ $! >> {pids}\nsetsid sleep 600 >/dev/null 2>&1 & echo $! >> {pids}\nwhile read word rest; do case $word in {cases} esac; done"
    );
    fs::write(&path, text).unwrap();
    format!("'sh {path}'")
}

fn assert_no_survivor(folder: &tempfile::TempDir) {
    let is_gone = |pid: &str| {
        fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z "))
    };
    eventually(|| {
        fs::read_to_string(folder.path().join("pids")).unwrap().split_whitespace().all(is_gone)
    });
}

fn records(folder: &tempfile::TempDir) -> Vec<Value> {
    let text = fs::read_to_string(folder.path().join("games")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_misdeed_loses_its_game_and_the_match_goes_on() {
    let cases = [
        ("exit 3", "--depth 1", "crash"),
        ("sleep 600", "--depth 1 --timeout 2000", "hang"),
        ("sleep 600", "--depth 1:1 --tc 2:0.1", "flag"),
        ("yes info string flood", "--depth 1:1 --movetime 2:100", "flag"),
        ("yes readyok", "--depth 1:1 --movetime 2:100", "flag"),
        ("cat /dev/zero", "--depth 1:1 --movetime 2:100", "flag"),
        ("echo bestmove 8", "--depth 1", "illegal-move"),
        ("echo bestmove 44", "--depth 1", "illegal-move"),
        ("echo response p1win; echo bestmove \"(none)\"", "--depth 1", "illegal-move"),
    ];
    for (on_go, limits, reason) in cases {
        let folder = tempfile::tempdir().unwrap();
        let (engine, out) = (script(&folder, on_go), folder.path().join("games"));
        let text = output(
            &format!("match {QUATRE} {engine} --games 2 {limits} --out {}", out.display()),
            "",
        );
        assert!(
            text.contains("+2 =0 -0 in 2 games") && text.contains("engine: forfeits 2 by"),
            "{text}"
        );
        let found: Vec<_> =
            records(&folder).iter().map(|r| format!("{} {}", r["result"], r["reason"])).collect();
        assert_eq!(
            found,
            [format!("\"1-0\" \"{reason}\""), format!("\"0-1\" \"{reason}\"")],
            "{on_go}"
        );
        assert_no_survivor(&folder);
    }
}

#[test]
fn a_second_move_for_one_go_is_not_played() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, out) =
        (script(&folder, "echo bestmove 1; echo bestmove 7"), folder.path().join("games"));
    output(
        &format!("match {engine} {engine} --games 1 --plies 0 --depth 1 --out {}", out.display()),
        "",
    );
    let record = &records(&folder)[0];
    assert!(
        record["moves"] == "111111"
            && record["detail"].as_str().unwrap().contains("column 1 is full"),
        "{record}"
    );
}

#[test]
fn an_interrupted_match_keeps_its_games_and_leaves_no_child() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, out) = (script(&folder, "echo bestmove 1"), folder.path().join("games"));
    let running = start(&format!(
        "match {engine} {engine} --games 99999 --concurrency 2 --depth 1 --out {}",
        out.display()
    ));
    running.until("game");
    Command::new("sh").arg("-c").arg(format!("kill -INT {}", running.child.id())).status().unwrap();
    let finished = running.finish();
    assert!(
        finished.err.contains("interrupted")
            && finished.out.contains(&format!(" in {} games", records(&folder).len()))
    );
    assert_no_survivor(&folder);
}

#[test]
fn perfect_play_is_seen_as_such_in_any_dialect_and_notation() {
    let dialects = "--protocol 1:ugi --notation 1:cells --option 1:Notation=cells --notation 2:0-6 --option 2:Notation=0-6";
    let text = output(
        &format!(
            "match {QUATRE} {QUATRE} {dialects} --option 2:Level=2 --nodes 99999999 --games 10 --size 6x5"
        ),
        "",
    );
    assert!(
        text.contains(
            "moves 100.00% were perfect and 100.00% kept the result; games below the opening's result: 0\n"
        ),
        "{text}"
    );
    assert!(
        text.matches("forfeits 0").count() == 2
            && text.matches("100.00%").count() == 2
            && text.contains("thrown away on move")
    );
}

#[test]
fn a_sequential_test_stops_the_match_either_way() {
    for (levels, verdict) in [([6, 1], "H1 accepted"), ([1, 6], "H0 accepted")] {
        let levels = format!("--option 1:Level={} --option 2:Level={}", levels[0], levels[1]);
        let text = output(
            &format!(
                "match {QUATRE} {QUATRE} {levels} --nodes 999999 --games 9999 --sprt 0,50 --no-audit"
            ),
            "",
        );
        assert!(text.contains(verdict) && text.lines().count() < 200, "{text}");
    }
}

#[test]
fn a_mistyped_command_is_an_error() {
    assert!(
        complaint(&format!("match {QUATRE} ./no-such-engine"), "")
            .contains("cannot start ./no-such-engine")
    );
}

#[test]
fn an_undeclared_option_stops_the_match_unless_it_is_forced() {
    let command = format!("match {QUATRE} {QUATRE} --games 1 --depth 1 --option 2:Levle=4");
    let finished = run(&command, "");
    assert!(
        finished.out.is_empty() && finished.err.contains("quatre-2 declares no option 'Levle'"),
        "{finished:?}"
    );
    let finished = run(&format!("{command} --force-options"), "");
    assert!(
        finished.code == Some(0) && finished.err.contains("unknown option 'Levle'"),
        "{finished:?}"
    );
}

#[test]
fn a_forfeit_shows_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, out) = (
        script(&folder, "echo thinking; echo Traceback >&2; echo KeyError >&2; exit 3"),
        folder.path().join("games"),
    );
    let finished =
        run(&format!("match {QUATRE} {engine} --games 1 --depth 1 --out {}", out.display()), "");
    assert!(
        finished.out.contains("ended before bestmove, exit status: 3, after \"KeyError\""),
        "{finished:?}"
    );
    assert!(
        finished.err.contains("> go depth 1\n    < thinking\n    ! Traceback\n    ! KeyError\n"),
        "{finished:?}"
    );
    assert!(
        output(&format!("review {}", out.display()), "")
            .contains("Lost by forfeit: crash: ended before")
    );
    let engine = script(&folder, "sleep 600");
    assert!(
        output(&format!("match {QUATRE} {engine} --games 1 --depth 1:1"), "")
            .contains("--movetime")
    );
}

#[test]
fn the_referees_own_failure_is_no_forfeit() {
    let command = format!(
        "ulimit -n 64; exec {QUATRE} match {QUATRE} {QUATRE} --concurrency 20 --movetime 200 --margin 60000 --size 9x8 --no-audit"
    );
    let finished = Command::new("sh").args(["-c", &command]).output().unwrap();
    let [out, err] =
        [finished.stdout, finished.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(
        finished.status.code() == Some(1)
            && err.contains("the referee failed")
            && !out.contains("crash")
            && !out.contains("Elo"),
        "{out}{err}"
    );
}
