//! Work that is ended from outside, and engines that end at a line.

use std::fs;
use std::process::{Command, Stdio};

use crate::harness::{QUATRE, eventually, output, start};

fn signal(name: &str, process: impl ToString) -> bool {
    Command::new("kill")
        .args(["-s", name, &process.to_string()])
        .stderr(Stdio::null())
        .status()
        .unwrap()
        .success()
}

/// Writes an engine that runs `first`, writes its process id to the file `pids`, and never moves.
fn thinker(folder: &tempfile::TempDir, first: &str) -> String {
    let (path, pids) = (folder.path().join("engine"), folder.path().join("pids"));
    let text = format!(
        "while read -r line; do case $line in isready) echo readyok;; go*) {first} >> {};; esac; done",
        pids.display()
    );
    fs::write(&path, text).unwrap();
    format!("'sh {}'", path.display())
}

fn first_pid(folder: &tempfile::TempDir) -> String {
    let read = || fs::read_to_string(folder.path().join("pids")).unwrap_or_default();
    eventually(|| read().ends_with('\n'));
    read().lines().next().unwrap().to_owned()
}

#[test]
fn long_work_shows_progress_and_ends_at_a_signal() {
    let runs = ["move --time 999", "review --nodes 999999999999 a", "openings --result draw"];
    let runs = runs.map(|run| start(&format!("{run} --size 16x7 --threads 1")));
    for running in runs {
        assert!(running.remark().contains(" for "));
        assert!(signal("TERM", running.child.id()));
        assert_eq!(running.wait().code, None);
    }
}

#[test]
fn a_game_whose_engine_is_ended_with_the_job_is_not_lost() {
    let folder = tempfile::tempdir().unwrap();
    let (engine, out) = (thinker(&folder, "echo $$"), folder.path().join("out"));
    let running =
        start(&format!("match {engine} {engine} --movetime 99999 --out {}", out.display()));
    assert!(signal("TERM", first_pid(&folder)) && signal("TERM", running.child.id()));
    assert!(running.wait().err.contains("interrupted"));
    assert_eq!(fs::read_to_string(out).unwrap(), "");
}

#[test]
fn a_killed_referee_leaves_no_child_of_an_engine() {
    let folder = tempfile::tempdir().unwrap();
    let engine = thinker(&folder, "sleep 999 & echo $!");
    let mut running = start(&format!("match {engine} {engine} --movetime 99999"));
    let pid = first_pid(&folder);
    running.child.kill().unwrap();
    let is_zombie =
        || fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z"));
    eventually(|| !signal("0", &pid) || is_zombie());
}

#[test]
fn a_match_under_nohup_outlives_a_hang_up() {
    let folder = tempfile::tempdir().unwrap();
    let engine = thinker(&folder, "echo $$").replace('\'', "");
    let mut command = Command::new("nohup");
    command.args([QUATRE, "match", &engine, &engine, "--games", "1", "--movetime", "1000"]);
    let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    first_pid(&folder);
    assert!(signal("HUP", child.id()));
    let done = child.wait_with_output().unwrap();
    // The game is played to its end. No engine ever moved in it, which makes the status 1.
    assert!(
        done.status.code() == Some(1) && String::from_utf8_lossy(&done.stdout).contains("(flag")
    );
}

#[test]
fn an_engine_that_exits_at_uci_is_greeted_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("engine");
    fs::write(
        &path,
        format!("read -r line; [ \"$line\" = ugi ] || exit 1; (echo ugi; cat) | {QUATRE}"),
    )
    .unwrap();
    let text = output(&format!("match 'sh {}' {QUATRE} --games 2 --depth 2", path.display()), "");
    assert_eq!(text.matches("forfeits 0").count(), 2, "{text}");
}

#[test]
fn a_move_has_two_words_under_ugi() {
    let best = |hello: &str| {
        let text = output("", format!("{hello}\nsetoption name Ponder value true\ngo depth 3\n"));
        text.lines().last().unwrap().split(' ').count()
    };
    assert_eq!(["uci", "ugi"].map(best), [4, 2]);
}

#[test]
fn solve_check_and_rate_show_progress_but_a_wait_for_input_does_not() {
    let (mut idle, silent) = (start("solve --stats"), "'sleep 99' --protocol none --timeout 99s");
    idle.send("4455");
    let solve = start("solve --size 16x7 --threads 1 --stats startpos");
    for running in ["check", "rate"].map(|command| start(&format!("{command} {silent}"))) {
        assert!(running.remark().contains(" for "));
    }
    assert!(solve.remark().starts_with("solving for ") && signal("INT", solve.child.id()));
    assert!(solve.wait().err.lines().last().unwrap().starts_with("positions "));
    assert!(!idle.finish().err.contains("solving"));
}
