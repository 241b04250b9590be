//! Tests against stored transcripts, in which `> ` marks what the host sends. `BLESS=1 cargo test transcripts` rewrites them.

use std::fs;

use crate::harness::{output, start};

/// An unknown command that is sent after each real one, so that its error message marks the end of the real one's answer.
const MARK: &str = "end-of-answer";

/// Sends the commands in `transcript` to the program, and returns the new transcript.
fn replay(transcript: &str) -> String {
    let commands: Vec<&str> =
        transcript.lines().filter_map(|line| line.strip_prefix("> ")).collect();
    let text = output(
        "",
        commands.iter().map(|command| format!("{command}\n{MARK}\n")).collect::<String>(),
    );
    let mut lines = text.lines();
    let exchange = |command| {
        let answer = lines.by_ref().take_while(|line| !line.contains(MARK)).map(masked);
        format!("> {command}\n{}", answer.collect::<String>())
    };
    commands.into_iter().map(exchange).collect()
}

fn masked(line: &str) -> String {
    let mut words: Vec<&str> = line.split(' ').collect();
    for at in 1..words.len() {
        if words[0] == "info" && ["time", "nps"].contains(&words[at - 1]) {
            words[at] = "*";
        }
    }
    words.join(" ") + "\n"
}

pub fn compare(path: &std::path::Path, expected: impl Fn(&str) -> String) {
    let stored = fs::read_to_string(path).unwrap();
    match std::env::var_os("BLESS") {
        Some(_) => fs::write(path, expected(&stored)).unwrap(),
        None => assert_eq!(expected(&stored), stored, "{}", path.display()),
    }
}

#[test]
fn the_golden_files_hold() {
    let paths: Vec<_> =
        fs::read_dir("tests/transcripts").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(paths.len() >= 5);
    paths.iter().for_each(|path| compare(path, replay));
}

/// Each file in tests/hosts is a real host's exchange with one engine during a game, without the searches' reports and the
/// handshake's lists. Its first line has the engine's command-line arguments.
#[test]
fn the_hosts_get_the_answers_that_they_got() {
    for host in ["cutegames", "cutergames", "variantfishtest"] {
        let text = fs::read_to_string(format!("tests/hosts/{host}.txt")).unwrap();
        let mut lines = text.lines();
        let mut engine = start(&lines.next().unwrap()[1..]);
        for line in lines {
            match line.strip_prefix("> ") {
                Some(command) => engine.send(command),
                // Which of two equal moves is found in time may vary.
                None if line.starts_with("bestmove") => {
                    assert!(!engine.until("bestmove").concat().contains("error"))
                }
                None => assert!(!engine.until(line).concat().contains("error"), "{host}: {line}"),
            }
        }
        assert_eq!(engine.finish().code, Some(0));
    }
}

/// In the manual, a `session` block is a transcript, and a `console` block has `$ quatre ...` lines with their output.
#[test]
fn the_examples_in_the_manual_hold() {
    let console = |block: &str| {
        let commands = block.lines().filter_map(|line| line.strip_prefix("$ quatre "));
        commands
            .map(|arguments| format!("$ quatre {arguments}\n{}", output(arguments, "")))
            .collect::<String>()
    };
    let pages = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.chain(["protocol.md".into(), "README.md".into()]);
    for page in pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")) {
        compare(&page, |text| {
            let blocks = text.split("```").map(|block| match block.split_once('\n') {
                Some(("session", transcript)) => format!("session\n{}", replay(transcript)),
                Some(("console", commands)) => format!("console\n{}", console(commands)),
                _ => block.to_owned(),
            });
            blocks.collect::<Vec<_>>().join("```")
        });
    }
    assert!(fs::read_to_string("protocol.md").unwrap().contains("```session"));
}
