//! Bots from Kaggle and CodinGame, the swap rule, and `quatre rate`.
#![cfg(unix)]

use std::fs;

use serde_json::Value;

use crate::harness::{QUATRE, complaint, eventually, output, run, start};

/// A bot for CodinGame that answers `steal` where it may swap, and else plays the first free column. It ends if the turns do not add up.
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
    let command =
        format!("rate {bot} --protocol codingame --games 4 --json --out {}", out.display());
    let (first, kept) = (output(&command, ""), fs::read_to_string(&out).unwrap());
    assert!(first.parse::<Value>().unwrap()["forfeits"] == 0 && kept.contains(r#""move":"swap""#));
    // Its first game is cut off after two answers, and so begins again.
    fs::write(&out, kept.split_inclusive('\n').take(2).collect::<String>()).unwrap();
    assert_eq!(output(&command, ""), first);
}

/// An engine whose answer follows from the position alone, and is nonsense one time in ten. It notes each question.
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
    assert!(
        complaint(&format!("{command} --seed 1"), "")
            .contains("another engine, limit, board or seed")
    );
}

#[test]
fn stored_answers_are_not_asked_for_again() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("answers");
    fs::copy("tests/stored/v1.answers.jsonl", &out).unwrap();
    let engine = "'sh -c \"while read word; do echo readyok; done\"'";
    let command = format!(
        "rate {engine} --protocol none --timeout 2s --positions 3 --games 0 --json --out {}",
        out.display()
    );
    let report: Value = output(&command, "").parse().unwrap();
    assert!(report["failed"] == 1.0 && lines(&out).len() == 3, "{report}");
}

#[test]
#[ignore = "needs Python"]
fn a_submission_is_loaded_and_called_as_kaggle_does_it() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name).display().to_string()
    };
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
    assert!(check(&at("a.py", "def agent(obs, conf): return '3'")).contains("Kaggle refuses '3'"));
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
