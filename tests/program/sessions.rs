//! Sessions that have broken other engines, and the order of answers.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::harness::{QUATRE, eventually, output, start};

/// A board so large that no search on it ends by itself.
const HUGE: &str = "position fen 9/9/9/9/9/9/9/9/9 r";

/// Returns the engine's answers to `script`, which has `;` between its lines, without the searches' reports.
fn answers(script: &str) -> Vec<String> {
    quiet(output("", script.replace("; ", "\n")).lines())
}

fn quiet(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let is_report = |line: &String| {
        ["info depth", "info nodes", "info string from"].iter().any(|start| line.starts_with(start))
    };
    lines.into_iter().map(|line| line.as_ref().to_owned()).filter(|line| !is_report(line)).collect()
}

fn is_move(line: &str, columns: &str) -> bool {
    line.strip_prefix("bestmove ")
        .is_some_and(|column| column.len() == 1 && columns.contains(column))
}

#[test]
fn the_end_of_input_lets_finite_work_finish() {
    let text = output("", "go depth 9");
    let lines: Vec<&str> = text.lines().collect();
    assert!(
        lines.len() == 10 && lines[8].starts_with("info depth 9 ") && is_move(lines[9], "1234567")
    );
}

#[test]
fn the_end_of_input_ends_infinite_work() {
    assert_eq!(answers("go infinite"), ["bestmove 4"]);
    assert_eq!(answers(&format!("{HUGE}; go infinite; go infinite; eval")).len(), 3);
}

#[test]
fn isready_is_answered_during_a_search_which_goes_on() {
    for go in ["go infinite\neval", "go"] {
        let mut engine = start("");
        engine.send(format!("{HUGE}\n{go}\nisready"));
        assert_eq!(quiet(engine.until("readyok")), ["readyok"]);
        engine.send("isready");
        assert_eq!(quiet(engine.until("readyok")), ["readyok"]);
        engine.send("stop\nisready");
        assert!(quiet(engine.until("readyok"))[0].starts_with("bestmove"));
    }
}

#[test]
fn isready_follows_the_commands_that_wait() {
    assert_eq!(
        answers("position moves 121212; go depth 8; perft 1; isready"),
        ["bestmove 1", "perft 7", "readyok"]
    );
}

#[test]
fn stop_reaches_the_searches_before_it_and_none_after() {
    assert!(output("", "stop\ngo depth 6\n").contains("info depth 6 "));
    let lines =
        answers("position moves 121212; go infinite; stop; position moves 1212127; go depth 2");
    assert_eq!(lines, ["bestmove 1", "bestmove 2"]);
    let lines =
        answers(&format!("{HUGE}; go; solve; analyze; perft 30; go depth 60; stop; perft 1"));
    assert!(is_move(&lines[0], "123456789") && is_move(&lines[4], "123456789"));
    let stopped = ["solve", "analyze", "perft"]
        .map(|name| format!("info string {name} was stopped before it finished"));
    assert_eq!((&lines[1..4], &lines[5..]), (&stopped[..], &["perft 9".to_owned()][..]));
}

#[test]
fn an_infinite_search_keeps_even_a_proven_move_until_stop() {
    let mut engine = start("");
    engine.send("position moves 121212\ngo infinite");
    assert!(engine.until("info")[0].contains("score mate 1 "));
    std::thread::sleep(Duration::from_millis(100));
    engine.send("isready");
    assert_eq!(engine.until("readyok"), ["readyok"]);
    engine.send("stop");
    assert_eq!(engine.finish().out, "bestmove 1\n");
}

#[test]
fn quit_ends_the_program_with_its_input_open() {
    for go in ["go infinite", "go", "go depth 2"] {
        let mut engine = start("");
        engine.send(format!("{HUGE}\n{go}\nquit\neval"));
        let finished = engine.wait();
        let lines = quiet(finished.out.lines());
        assert!(
            finished.code == Some(0) && lines.len() == 1 && is_move(&lines[0], "123456789"),
            "{finished:?}"
        );
    }
}

#[test]
fn a_closed_output_ends_the_program() {
    let mut child =
        Command::new(QUATRE).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    writeln!(child.stdin.as_mut().unwrap(), "{HUGE}\ngo infinite").unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    eventually(|| child.try_wait().unwrap().is_some());
    assert!(child.wait().unwrap().success());
}

#[test]
fn every_limit_gives_a_legal_move() {
    assert_eq!(answers("position moves 121212; go depth 1"), ["bestmove 1"]);
    assert!(is_move(&answers(&format!("{HUGE}; go wtime -30 btime 500"))[0], "123456789"));
    let huge = "go wtime 9223372036854775807 winc 9223372036854775807 movetime 9223372036854775807 movestogo 4294967296";
    for limit in ["go nodes 1", "go nodes 0", "go movetime 0", "go depth 0", huge] {
        assert!(is_move(
            answers(&format!("position moves 444444; {limit}")).last().unwrap(),
            "123567"
        ));
    }
    let lines = answers(&format!("setoption name Hash value 512; isready; {HUGE}; go movetime 20"));
    assert!(lines[0] == "readyok" && is_move(&lines[1], "123456789"));
}

#[test]
fn an_unknown_word_is_skipped_and_a_bad_value_is_not() {
    let note = "info string go skips 'byoyomi 100', which it does not know";
    for go in ["go byoyomi 100 depth 1", "go searchmoves 1 2 byoyomi 100"] {
        assert_eq!(answers(&format!("position moves 121212; {go}")), [note, "bestmove 1"]);
    }
    assert_eq!(answers("go mate two")[1], "bestmove (none)");
    assert_eq!(answers("position moves 4455; go mate 2"), ["bestmove 3"]);
}

#[test]
fn pondering_waits_for_the_hit_and_then_keeps_its_limits() {
    let mut engine = start("");
    for position in [HUGE, "position moves 4455"] {
        for end in ["ponderhit", "stop"] {
            engine.send(format!("{position}\ngo ponder movetime 1"));
            engine.until("info depth");
            std::thread::sleep(Duration::from_millis(50));
            engine.send("isready");
            assert_eq!(quiet(engine.until("readyok")), ["readyok"]);
            engine.send(end);
            assert!(is_move(engine.until("bestmove").last().unwrap(), "123456789"));
        }
    }
    engine.send("setoption name Ponder value true\nponderhit\ngo ponder\nponderhit\ngo ponder");
    assert_eq!(quiet(engine.finish().out.lines()), ["bestmove 3 ponder 4"; 2]);
}

#[test]
fn a_level_score_has_a_line_of_two_moves_while_the_game_goes_on() {
    let text = output("", "position moves 72357626227\ngo movetime 1000");
    let line =
        text.lines().rfind(|line| line.contains(" pv ")).unwrap().split_once(" pv ").unwrap().1;
    assert!(text.contains("proven draw") && line.len() >= 3, "{text}");
}

#[test]
fn finished_and_impossible_games() {
    assert_eq!(answers("position moves 4444444"), ["info string error: move 7: column 4 is full"]);
    assert_eq!(
        output("", "position moves 1212121\ngo"),
        "info depth 0 score mate 0\nbestmove (none)\n"
    );
    let lines =
        answers("position moves 211131416572345677654327654322345677654321; solve; query result");
    assert_eq!(lines, ["solve gameover winner yellow move 42", "response p2win"]);
}

#[test]
fn a_search_leaves_the_board_alone() {
    let lines = answers("position moves 4453; d; go depth 4; d");
    assert_eq!(lines[..9], lines[10..]);
}

#[test]
fn a_line_that_is_no_text_is_refused_like_any_other() {
    for bad in [b"\xff\xfe".to_vec(), vec![b'4'; 1 << 20]] {
        let script =
            [b"go ", &bad[..], b"\neval\nposition moves ", &bad, b"\neval\nucinewgame\neval"]
                .concat();
        let text = output("", script);
        let lines: Vec<&str> =
            text.lines().map(|line| line.split(": the ").next().unwrap()).collect();
        let (error, no_position) = ("info string error", "info string error: there is no position");
        assert_eq!(lines, [error, "bestmove (none)", "eval 0", error, no_position, "eval 0"]);
    }
}

fn random_command(rng: &mut fastrand::Rng) -> Vec<u8> {
    let pick = |rng: &mut fastrand::Rng, choices: &str| {
        rng.choice(choices.split('|').collect::<Vec<_>>()).unwrap().to_owned()
    };
    let number = |rng: &mut fastrand::Rng| {
        pick(rng, "0|1|2|4|5|7|9|12|300|-5|99999999999|99999999999999999999|x|")
    };
    let moves: String = (0..rng.usize(..26)).map(|_| rng.char('1'..='7')).collect();
    let limits = "depth|nodes|movetime|wtime|btime|p1time|p2inc|movestogo|searchmoves|mate|byoyomi|ponder movetime|depth 3 nodes";
    let options = "Threads|MultiPV|Level|Seed|Width|Height|Connect|MoveOverhead|ClearHash|Nothing";
    let settings = "OwnBook value false|OwnBook value true|Traps value true|Traps value false|Variety value true|Notation value cells|\
        Notation value 1-7|Evaluation value threats|Level value 10|UCI_Variant value cfour|BookFile value none|Hash value 3";
    let mut line = match rng.u8(..20) {
        0..5 => format!("position moves {moves}"),
        5 => format!("position fen {} moves {}", pick(rng, "7/7/7/7/3y3/2yrr2 r|9/9/9/9/9|4/4/4/rr2 y|/"), number(rng)),
        6..10 => format!("go {} {}", pick(rng, limits), number(rng)),
        10 => pick(rng, "go|go infinite|solve|analyze"),
        11 => format!("setoption name {} value {}", pick(rng, options), number(rng)),
        12 => format!("setoption name {}", pick(rng, settings)),
        13 => format!("{} {}", pick(rng, "perft|moves|query"), number(rng)),
        14 => pick(rng, "stop|stop|ponderhit"),
        _ => pick(rng, "uci|ugi|ucinewgame|d|eval|eval detail|help|query result|query p1turn||position|setoption|é"),
    }
    .into_bytes();
    if rng.u8(..10) == 0 && line.len() > 3 {
        let at = rng.usize(3..line.len());
        line[at] = rng.u8(b' '..);
    }
    line
}

#[test]
fn a_hundred_thousand_random_commands_get_one_move_for_each_go() {
    let (mut rng, mut engine) = (fastrand::Rng::with_seed(1), start(""));
    engine.send("setoption name Hash value 1");
    for _ in 0..2000 {
        let commands: Vec<Vec<u8>> = (0..50).map(|_| random_command(&mut rng)).collect();
        for command in &commands {
            engine.send(command);
            if rng.u8(..12) == 0 {
                std::thread::sleep(Duration::from_micros(rng.u64(..600)));
            }
        }
        engine.send("stop\nisready");
        let moves =
            engine.until("readyok").iter().filter(|line| line.starts_with("bestmove")).count();
        assert_eq!(
            moves,
            commands.iter().filter(|line| *line == b"go" || line.starts_with(b"go ")).count()
        );
    }
    let finished = engine.finish();
    assert_eq!((finished.code, finished.out.as_str(), finished.err.as_str()), (Some(0), "", ""));
}
