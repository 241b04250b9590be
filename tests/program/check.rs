//! `quatre check`, on the sample bot and on copies of it with one fault each.
#![cfg(unix)]

use crate::harness::{QUATRE, output, run};

const BOT: &str = include_str!("../../examples/bot.py");
/// A time margin so wide that a correct engine is never late, even on a busy machine.
const LENIENT: &str = "--margin 2000 --timeout 5000";

/// Returns the cases that the sample bot fails once `old` is replaced by `new` in its source.
fn failures(old: &str, new: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bot.py");
    assert!(BOT.contains(old));
    std::fs::write(
        &path,
        BOT.replace(old, new).replace("import sys", "import sys, time\nrandom.seed(1)"),
    )
    .unwrap();
    let finished =
        run(&format!("check 'env -u PYTHONUNBUFFERED python3 {}' {LENIENT}", path.display()), "");
    let failed: Vec<String> = finished
        .out
        .lines()
        .filter_map(|line| Some(line.strip_prefix("FAIL  ")?.split(':').next()?.to_owned()))
        .collect();
    assert!(
        failed.is_empty() == (finished.code == Some(0))
            && failed.is_empty() != finished.out.contains("\n        > "),
        "{finished:?}"
    );
    failed
}

#[test]
fn quatre_passes() {
    assert!(output(&format!("check {QUATRE} {LENIENT}"), "").ends_with("passed 11 of 11 cases\n"));
}

#[test]
#[ignore = "needs Python"]
fn the_sample_bot_passes_and_each_fault_is_found() {
    assert!(BOT.lines().count() <= 20 && failures("bot", "bot").is_empty());
    let go = "case [\"go\", *_]:";
    let slow_at = |word: &str| format!("{go}\n            time.sleep(4 * ({word:?} in line))");
    let faults = [
        ("\\nuciok", "".to_owned(), "handshake"),
        (", flush=True", "".to_owned(), "handshake"),
        (" if moves.count(column) < 6", "".to_owned(), "full columns"),
        (" or [\"(none)\"]", " if len(moves) < 39 else []".to_owned(), "a finished game"),
        ("case [\"quit\"]", "case [\"stop\"]:\n            print('bestmove 4', flush=True)\n        case [\"quit\"]".to_owned(), "one answer"),
        ("case [\"quit\"]", "case [\"quit\"] | []".to_owned(), "unknown lines"),
        (go, slow_at("infinite"), "stop"),
        (go, slow_at("movetime 200"), "movetime"),
        (go, slow_at("wtime 3600000"), "clocks"),
        ("break", "pass".to_owned(), "quit"),
        ("break", "sys.exit()\ntime.sleep(9)".to_owned(), "the end of input"),
    ];
    std::thread::scope(|scope| {
        for (old, new, case) in &faults {
            scope.spawn(move || assert_eq!(failures(old, new), [*case]));
        }
    });
    assert!(failures("1234567", "0").contains(&"legal moves".to_owned()));
}
