//! Bots from Kaggle and CodinGame, the swap rule, and `quatre rate`.
#![cfg(unix)]

use std::fs;

use serde_json::Value;

use crate::harness::{QUATRE, complaint, eventually, output, run, start};

/// Writes a CodinGame bot that answers `steal` where it may take over the first stone, and otherwise plays the first free column.
/// Returns its command. The bot exits if it is sent a wrong turn number.
fn codingame(folder: &tempfile::TempDir, steal: &str) -> String {
    let path = folder.path().join(format!("cg{steal}.sh"));
    let script = format!(
        "read own other; due=$own
        while read turn; do
            [ $turn = $due ] || exit 1; due=$((due + 2))
            for row in 1 2 3 4 5 6 7; do read row; done
            read count; read first; last=$first
            while [ $count -gt 1 ]; do read last; count=$((count - 1)); done
            read previous
            if [ $last = -2 ]; then echo {steal} thanks; else echo $first; fi
        done"
    );
    fs::write(&path, script).unwrap();
    format!("'sh {}'", path.display())
}

fn lines(path: &std::path::Path) -> Vec<Value> {
    fs::read_to_string(path).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn a_swap_changes_the_colours_and_is_kept_in_the_record() {
    let folder = tempfile::tempdir().unwrap();
    let ([thief, plain], out) =
        (["Steal", "8"].map(|word| codingame(&folder, word)), folder.path().join("games"));
    let flags = format!(
        "--protocol codingame --name 1:thief --name 2:plain --games 2 --margin 9s --no-audit --out {}",
        out.display()
    );
    let text = output(&format!("match {thief} {plain} {flags}"), "");
    assert!(
        text.matches("forfeits 0").count() == 2 && text.contains("distinct pairs: 1"),
        "{text}"
    );
    let records = lines(&out);
    let facts = |record: &Value| {
        format!(
            "{} {} {} {}",
            record["width"],
            record["red"],
            record["swapped"],
            &record["moves"].as_str().unwrap()[..2]
        )
    };
    assert_eq!(
        records.iter().map(facts).collect::<Vec<_>>(),
        [r#"9 "thief" false 19"#, r#"9 "thief" true 11"#]
    );
    assert!(
        complaint(&format!("match {thief} {plain} {flags} --plies 2"), "")
            .contains("from the empty board")
    );
    assert!(
        output(&format!("check {thief} --protocol codingame --margin 9s"), "")
            .ends_with("passed 3 of 3 cases\n")
    );
    let failed =
        run(&format!("check {} --protocol codingame --margin 9s", codingame(&folder, "9")), "").out;
    assert!(
        failed.contains("FAIL  a game as the second player: move '9'")
            && failed.contains("passed 2 of 3"),
        "{failed}"
    );
}

#[test]
fn quatre_opens_and_swaps_by_the_scores() {
    // On 7x6, the columns score -2 -1 0 1 0 -1 -2.
    assert_eq!(output("move --swap", ""), "3\n");
    let replies =
        ["4", "3", "1"].map(|first| output(&format!("move --swap {first}"), "") == "swap\n");
    assert_eq!(replies, [true, false, false]);
    let session =
        output("", "setoption name Swap value true\nposition moves 4\ngo\nposition moves 444\ngo");
    assert!(
        session.matches("bestmove swap").count() == 1 && session.ends_with("bestmove 4\n"),
        "{session}"
    );

    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("games");
    output(
        &format!(
            "match {QUATRE} {QUATRE} --swap --depth 1:2 --nodes 2:999999 --games 1 --out {}",
            out.display()
        ),
        "",
    );
    let record = &lines(&out)[0];
    assert!(
        record["moves"].as_str().unwrap().starts_with(['3', '4', '5'])
            && record["swapped"].is_boolean(),
        "{record}"
    );
    let review = output("review tests/stored/v1.swap.jsonl", "");
    assert!(
        review.contains(
            "Under the swap rule, the first stone won, and the second player was right to take it."
        ),
        "{review}"
    );
}

#[test]
fn quatre_is_a_bot_for_codingame() {
    let bot = format!("'{QUATRE} --protocol codingame'");
    let turn = format!("0 1\r\n2\r\n{}....1....\r\n1\r\n4\r\n-2\r\n", ".........\r\n".repeat(6));
    assert!((0..9).contains(&output("--protocol codingame", turn).trim().parse().unwrap()));
    assert!(complaint("--protocol codingame", "uci\n").contains("expected the ids"));
    let small = bot.replace("codingame", "codingame --size 5x4");
    assert!(
        output(&format!("check {small} --protocol codingame --size 5x4 --margin 9s"), "")
            .ends_with("passed 3 of 3 cases\n")
    );
}

#[test]
fn a_bot_for_codingame_is_rated_on_its_own_games() {
    let folder = tempfile::tempdir().unwrap();
    let (bot, out) = (codingame(&folder, "steal"), folder.path().join("answers"));
    let command = format!(
        "rate {bot} --protocol codingame --timeout 9s --games 4 --json --out {}",
        out.display()
    );
    let (first, kept) = (output(&command, ""), fs::read_to_string(&out).unwrap());
    assert!(first.parse::<Value>().unwrap()["forfeits"] == 0 && kept.contains(r#""move":"swap""#));
    // The bot's first game is cut off after two answers, so that game begins again.
    fs::write(&out, kept.split_inclusive('\n').take(2).collect::<String>()).unwrap();
    assert_eq!(output(&command, ""), first);
}

/// An engine whose answer follows from the position alone, and is nonsense one time in ten. It logs each question.
fn unreliable(folder: &tempfile::TempDir) -> String {
    let [path, asked] =
        ["bot.sh", "asked"].map(|name| folder.path().join(name).display().to_string());
    let go = format!(
        "sum=$(echo $game | cksum | cut -d' ' -f1); echo $game >> {asked}; case $((sum % 30)) in 0) exit;; 1|2) echo bestmove banana;; *) echo bestmove $((sum % 7 + 1));; esac"
    );
    let cases = format!(
        "uci) echo uciok;; isready) echo readyok;; position) game=$rest;; go) {go};; quit) exit;;"
    );
    fs::write(&path, format!("while read word rest; do case $word in {cases} esac; done")).unwrap();
    format!("'sh {path}'")
}

#[test]
fn a_killed_rating_gives_the_same_report_and_asks_nothing_twice() {
    let folder = tempfile::tempdir().unwrap();
    let [out, asked] = ["answers", "asked"].map(|name| folder.path().join(name));
    let command =
        format!("rate {} --size 6x5 --positions 120 --games 12 --json", unreliable(&folder));
    let count =
        |path: &std::path::Path| fs::read_to_string(path).map_or(0, |text| text.lines().count());
    let (whole, questions) = (output(&format!("{command} --concurrency 3"), ""), count(&asked));
    let report: Value = whole.parse().unwrap();
    assert!(
        report["phases"]["all"]["positions"] == 120 && report["failed"].as_f64() > Some(5.0),
        "{report}"
    );

    fs::remove_file(&asked).unwrap();
    let command = format!("{command} --out {}", out.display());
    for answers in [40, 125] {
        let mut running = start(&command);
        eventually(|| count(&out) >= answers);
        running.child.kill().unwrap();
        running.wait();
    }
    assert_eq!(output(&command, ""), whole);
    // Only the question that is open at a kill has no answer to keep.
    assert!((questions..=questions + 2).contains(&count(&asked)) && count(&out) == questions);

    let graded: Value =
        output(&format!("grade --size 6x5 --json {}", out.display()), "").parse().unwrap();
    for key in ["phases", "random", "failed", "kinds", "mistakes"] {
        assert_eq!(graded[key], report[key], "{key}");
    }
    assert!(complaint(&format!("{command} --seed 1"), "").contains("another --seed"));
}

#[test]
fn stored_answers_are_not_asked_for_again() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("answers");
    fs::write(&out, fs::read("tests/stored/v1.answers.jsonl").unwrap()).unwrap();
    let engine = "'sh -c \"while read word; do echo readyok; done\"'";
    let command = format!(
        "rate {engine} --protocol none --timeout 2s --positions 3 --games 0 --json --out {}",
        out.display()
    );
    let report: Value = output(&command, "").parse().unwrap();
    assert!(report["failed"] == 1.0 && lines(&out).len() == 3, "{report}");
    assert!(complaint(&format!("{command} --notation 0-6"), "").contains("an earlier quatre"));
    for version in [1, 2] {
        let graded = output(&format!("grade --json tests/stored/v{version}.answers.jsonl"), "");
        assert_eq!(graded.parse::<Value>().unwrap()["phases"]["all"]["positions"], 3);
    }
}

/// Writes an engine that does `on_go` for each `go`, and returns its path.
fn script(folder: &tempfile::TempDir, on_go: &str) -> String {
    let cases = format!("uci) echo uciok;; isready) echo readyok;; go) {on_go};; quit) exit;;");
    file(folder, "bot.sh", &format!("while read word rest; do case $word in {cases} esac; done"))
}

fn file(folder: &tempfile::TempDir, name: &str, text: &str) -> String {
    fs::write(folder.path().join(name), text).unwrap();
    folder.path().join(name).display().to_string()
}

#[test]
fn answers_and_games_are_taken_up_only_for_the_same_bot() {
    let folder = tempfile::tempdir().unwrap();
    let bot = script(&folder, "echo bestmove 2");
    let rate = format!("rate 'sh {bot}' --size 5x4 --positions 3 --games 0 --out {bot}.answers");
    let play =
        format!("match 'sh {bot}' 'sh {bot}' --depth 1 --games 2 --no-audit --out {bot}.games");
    let resume = format!("{play} --resume");
    for command in [&rate, &resume] {
        script(&folder, "echo bestmove 2");
        output(command, "");
        for flag in ["--notation 0-6", "--protocol uci"] {
            let refusal = complaint(&format!("{command} {flag}"), "");
            assert!(refusal.contains(flag.split(' ').next().unwrap()), "{refusal}");
        }
        assert!(run(command, "").err.contains(" before"));
        script(&folder, "echo bestmove 3");
        let refusal = complaint(command, "");
        assert!(refusal.contains("other files") && refusal.contains("bot.sh"), "{refusal}");
    }
    // The last games in the file are now those of the new bot, but the first are not.
    output(&play, "");
    assert!(complaint(&resume, "").contains("game 1 in"));
}

#[test]
fn a_late_answer_is_asked_for_again_under_a_longer_timeout() {
    let folder = tempfile::tempdir().unwrap();
    let bot = script(&folder, "sleep 0.6; echo bestmove 1");
    let rate = |timeout: &str| {
        let flags = format!("--positions 1 --games 0 --timeout {timeout} --out {bot}.answers");
        run(&format!("rate 'sh {bot}' {flags}"), "")
    };
    let late = rate("500");
    assert!(late.code == Some(1) && late.err.contains("no legal answer"), "{late:?}");
    assert_eq!(rate("20s").code, Some(0));
    let answers = lines(format!("{bot}.answers").as_ref());
    assert!(answers.len() == 1 && answers[0]["move"] == "1", "{answers:?}");
    assert!(rate("10s").err.contains("a longer --timeout"));
}

#[test]
fn a_rating_has_the_clock_of_the_site() {
    let folder = tempfile::tempdir().unwrap();
    let bot = codingame(&folder, "steal");
    let path = folder.path().join("cgsteal.sh");
    let slow =
        fs::read_to_string(&path).unwrap().replace("read previous", "read previous; sleep 0.3");
    fs::write(&path, slow).unwrap();
    let rated = run(&format!("rate {bot} --protocol codingame --games 2"), "");
    assert!(rated.code == Some(1) && rated.err.contains("forfeited every game"), "{rated:?}");
    let report = rated.out;
    assert!(report.contains("too late: 2; the first: sent no move"), "{report}");
    assert!(report.contains("it lost 2 of them by a failed answer"), "{report}");
    assert!(
        complaint(&format!("rate {bot} --protocol codingame --games 0"), "")
            .contains("nothing to judge")
    );
}

#[test]
fn a_run_says_when_it_did_less_than_was_asked() {
    let rated = run(&format!("rate {QUATRE} --size 4x4 --depth 1 --positions 1 --games 1000"), "");
    assert!(rated.err.contains("only 164 of the 1000 games"), "{rated:?}");
    let folder = tempfile::tempdir().unwrap();
    let bot = script(&folder, "echo bestmove 9");
    let play = format!("match 'sh {bot}' 'sh {bot}' --games 2 --depth 1 --no-audit");
    assert!(complaint(&play, "").contains("no engine made a legal move"));
    assert!(complaint(&format!("{play} --shard 2/2"), "").contains("no game was played"));
}

#[test]
fn no_flag_is_ignored_and_no_input_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let (empty, play) = (file(&folder, "empty", ""), format!("match {QUATRE} {QUATRE}"));
    for (command, cause) in [
        (format!("rate {QUATRE} --tc 1+1"), "--tc"),
        (format!("check {QUATRE} --force-options"), "needs an --option"),
        (format!("check {QUATRE} --protocol codingame --timeout 1s"), "--margin"),
        (format!("{play} --protocol 2:codingame --depth 2:3"), "no --depth"),
        (format!("{play} --protocol codingame --notation a-g"), "--notation"),
        (format!("{play} --depth 1 --margin 1s"), "no engine has a clock"),
        (format!("{play} --protocol codingame --timeout 1s"), "--margin"),
        (format!("{play} --column 2"), "need --openings"),
        (format!("{play} --swap --seed 2"), "--seed"),
        (format!("{play} --openings {empty} --out {empty}"), "is also read"),
        (format!("{play} --config {empty} --pgn {empty}"), "is also read"),
        (format!("rate 'sh {empty}' --out {empty}"), "is also read"),
        (format!("check 'sh {empty}' --log {empty}"), "is also read"),
    ] {
        assert!(complaint(&command, "").contains(cause), "{command}");
    }
    assert_eq!(fs::read(&empty).unwrap(), b"");
}

#[test]
fn a_rating_on_a_large_board_ends_at_a_signal() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("answers");
    let running = start(&format!("rate {QUATRE} --size 16x7 --games 0 --out {}", out.display()));
    eventually(|| out.exists());
    std::process::Command::new("sh")
        .args(["-c", &format!("kill {}", running.child.id())])
        .status()
        .unwrap();
    assert!(running.wait().err.contains("interrupted"));
}

#[test]
fn a_win_in_one_is_judged_in_a_game_that_is_too_short_to_solve() {
    let folder = tempfile::tempdir().unwrap();
    let flags = "--protocol codingame --timeout 9s --games 2 --positions 5 --json";
    let report: Value =
        output(&format!("rate {} {flags}", codingame(&folder, "0")), "").parse().unwrap();
    // The bot fills the columns from the left, and so never blocks.
    let kind = &report["kinds"][0];
    assert!(kind["kind"] == "allowed-win-in-one" && report["at_sight"] != 0, "{report}");
}

#[test]
#[ignore = "needs Python"]
fn a_submission_may_rely_on_its_own_first_stone() {
    let folder = tempfile::tempdir().unwrap();
    let body = "if obs.step < 2: return 3\n    assert obs.mark in obs.board[3::7]";
    let bot =
        file(&folder, "bot.py", &format!("def agent(obs):\n    {body}\n    return {FIRST_FREE}"));
    let play = format!("match {QUATRE} {bot} --protocol 2:kaggle --depth 1:1 --games 6 --no-audit");
    assert!(output(&play, "").contains("bot: forfeits 0"));
    assert!(!output(&format!("{play} --plies 4"), "").contains("bot: forfeits 0"));

    let out = folder.path().join("answers");
    let rate = format!(
        "rate --protocol kaggle {bot} --games 6 --positions 20 --json --out {}",
        out.display()
    );
    let first = output(&rate, "");
    let (report, rows): (Value, _) = (first.parse().unwrap(), lines(&out));
    assert!(report["forfeits"] == 0 && report["own_games"] == true, "{report}");
    assert!(rows.iter().all(|row| row["failed"].is_null()) && output(&rate, "") == first);
    let end = |game: usize| rows.iter().rfind(|row| row["rated_game"] == game).unwrap();
    assert!(
        (1..=6)
            .map(|game| end(game)["position"].to_string())
            .collect::<std::collections::HashSet<_>>()
            .len()
            > 4
    );

    file(&folder, "bot.py", "def agent(obs):\n    assert obs.step < 2\n    return 3");
    let rated = run(&format!("rate --protocol kaggle {bot} --games 2 --positions 1"), "");
    assert!(rated.code == Some(1) && rated.out.contains("crash: 2; the first: "), "{rated:?}");
}

const FIRST_FREE: &str = "next(c for c in range(7) if obs.board[c] == 0)";

#[test]
#[ignore = "needs Python"]
fn only_a_submission_without_state_is_dropped_into_a_game() {
    let folder = tempfile::tempdir().unwrap();
    // Each bot with state fails unless it has seen every turn of its game.
    let counts = |list: &str| format!("{list}.append(1); assert len({list}) == obs.step // 2 + 1");
    file(&folder, "helper.py", "turns = []");
    for (top, body, has_state) in [
        ("turns = []", counts("turns"), true),
        ("import helper", counts("helper.turns"), true),
        ("import sys; sys.turns = []", counts("sys.turns"), true),
        ("import copy, random", "obs = copy.deepcopy(obs); random.random()".to_owned(), false),
        ("import argparse; argparse.ArgumentParser().parse_args()", "pass".to_owned(), false),
    ] {
        let code = format!("{top}\ndef agent(obs):\n    {body}\n    return {FIRST_FREE}");
        let bot = file(&folder, "bot.py", &code);
        let rated =
            output(&format!("rate --protocol kaggle {bot} --positions 5 --games 2 --json"), "");
        let report: Value = rated.parse().unwrap();
        assert!(report["forfeits"] == 0 && report["own_games"] == has_state, "{top}: {report}");
        output(&format!("check --protocol kaggle {bot}"), "");
        let play =
            format!("match {QUATRE} {bot} --protocol 2:kaggle --depth 1 --games 2 --no-audit");
        assert!(output(&play, "").contains("bot: forfeits 0"), "{top}");
    }
}

#[test]
#[ignore = "needs Python"]
fn a_submission_of_several_files_is_known_by_all_of_them() {
    let folder = tempfile::tempdir().unwrap();
    let helper = format!(
        "import os\nopen(os.path.dirname(__file__) + '/da' + str('ta')).read()\ndef pick(obs): return {FIRST_FREE}"
    );
    file(&folder, "helper.py", &helper);
    file(&folder, "data", "1");
    let main = file(&folder, "main.py", "import helper\ndef agent(obs): return helper.pick(obs)");
    file(&folder, "lazy.py", "def agent(obs):\n    import helper\n    return helper.pick(obs)");
    let inside = |line: &str| {
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", line]).current_dir(&folder).output().unwrap().status.success()
    };
    assert!(!inside(&format!("{QUATRE} check --protocol kaggle lazy.py")));
    assert!(inside("tar czf all.tar.gz main.py helper.py data"));
    let rate = |bot: &str| {
        format!("rate --protocol kaggle {bot} --positions 2 --games 0 --out {bot}.answers")
    };
    let archive = rate(&main.replace("main.py", "all.tar.gz"));
    assert_eq!(output(&archive, ""), output(&archive, ""));
    output(&rate(&main), "");
    file(&folder, "data", "2");
    assert!(complaint(&rate(&main), "").contains("other files"));
    let flags = format!("--protocol kaggle --games 2 --no-audit --resume --out {main}.games");
    output(&format!("match {main} {main} {flags}"), "");
    file(&folder, "data", "3");
    assert!(complaint(&format!("match {main} {main} {flags}"), "").contains("other files"));
}

#[test]
#[ignore = "needs Python"]
fn loading_a_submission_takes_its_overage_and_not_the_timeout() {
    let folder = tempfile::tempdir().unwrap();
    let body =
        format!("assert (obs.remainingOverageTime < 60) == (obs.step > 1); return {FIRST_FREE}");
    let bot =
        file(&folder, "bot.py", &format!("import time; time.sleep(2.1)\ndef agent(obs): {body}"));
    let rated = output(&format!("rate --protocol kaggle {bot} --positions 1 --games 1 --json"), "");
    assert_eq!(rated.parse::<Value>().unwrap()["forfeits"], 0);
}

#[test]
#[ignore = "needs Python"]
fn a_submission_is_loaded_and_called_as_kaggle_does_it() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str, text: &str| file(&folder, name, text);
    at("helper.py", "def free(board): return board.index(0)");
    let code = "import os\nfrom helper import free\nseen = []\ndef agent(obs, conf): return 9\ndef last(obs):
        print('bestmove 9'); os.write(1, b'noise\\n'); seen.append(obs.step)
        assert obs['mark'] == 1 + obs.step % 2 and seen == sorted(set(seen)) and obs.remainingOverageTime > 50
        return free(obs.board)";
    let (file, log) = (at("submission.py", code), folder.path().join("log"));
    let text = output(
        &format!(
            "match {QUATRE} {file} --protocol 2:kaggle --depth 1:2 --games 4 --no-audit --log {}",
            log.display()
        ),
        "",
    );
    assert!(
        text.contains("submission: forfeits 0")
            && fs::read_to_string(log).unwrap().contains("submission ! noise"),
        "{text}"
    );
    let check = |file: &str| run(&format!("check --protocol kaggle {file}"), "").out;
    assert!(check(&file).ends_with("passed 4 of 4 cases\n"));
    assert!(check(&at("a.py", "def agent(obs, conf): return '3'")).contains("return a plain int"));
    assert!(check(&at("b.py", "import nowhere")).contains("FAIL  loading"));
    assert!(
        check(&at("c.py", "def agent(obs, conf): return conf.inarow - 1"))
            .contains("FAIL  full columns")
    );
}

#[test]
#[ignore = "needs Python"]
fn the_commands_of_the_bots_page_run() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("examples/submission.py", folder.path().join("submission.py")).unwrap();
    let page = fs::read_to_string("docs/bots.md").unwrap();
    let blocks = page.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let script: String = blocks.filter(|block| !block.contains("./bot")).collect();
    let bin = std::path::Path::new(QUATRE).parent().unwrap().display();
    let script = format!("set -e; PATH={bin}:$PATH\n{script}");
    let done = std::process::Command::new("bash")
        .args(["-c", &script])
        .current_dir(&folder)
        .output()
        .unwrap();
    let text = String::from_utf8(done.stdout).unwrap();
    assert!(done.status.success(), "{text}{}", String::from_utf8_lossy(&done.stderr));
    let shown = page.split("```").find_map(|block| block.strip_prefix("text\n")).unwrap();
    assert!(text.contains(shown) && text.contains("that both have"), "{text}");
}

#[test]
fn a_strength_between_the_levels_lies_between_them() {
    let deeper = |elo: u32| {
        let options = format!(
            "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value {elo}\n"
        );
        output("", options + &"position moves 11223\ngo\n".repeat(200))
            .matches("info depth 2 ")
            .count()
    };
    // Level 1 looks one ply ahead, and level 2, which is 269 above it, two.
    assert_eq!([deeper(0), deeper(269)], [0, 200]);
    assert!((30..70).contains(&deeper(67)));
}
