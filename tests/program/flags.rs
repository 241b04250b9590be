//! Every command with every flag that it shares with others. Each flag is obeyed or refused.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::process::Command;

use crate::harness::{QUATRE, complaint, output};

/// A flag is tested on every command that has it, if at least this many commands do.
const SHARED: usize = 5;
const MOVES: &str = "2233\n";
const BOARD: &str = ". . . . .\n. . . . .\n. b . . .\n. a a b .\n";

/// Returns the values to try for `flag`, and any special input. One of the values must change what the program does.
fn trial(flag: &str) -> (&'static [&'static str], Option<&'static str>) {
    match flag {
        "--size" => (&["4x4"], Some("5\n")),
        "--connect" => (&["5"], None),
        "--notation" => (&["0-6"], Some("5\n")),
        "--input" => (&["fen"], None),
        "--column" => (&["b"], Some("a,b,move\n2233,1,4\n")),
        "--first" | "--mover" => (&["a", "b", "z"], Some(BOARD)),
        "--lang" => (&["fr"], None),
        "--json" | "--no-book" => (&[""], None),
        "--format" => (&["json", "fen"], None),
        "--book" => (&["input"], None),
        "--hash" | "--threads" | "--depth" => (&["3"], None),
        "--time" => (&["0.000001"], Some("1\n")),
        "--nodes" => (&["1"], Some("1\n")),
        "--seed" => (&["1", "2", "3", "4"], Some("1\n")),
        "--shard" => (&["2/3"], None),
        "--out" => (&["other"], None),
        _ => panic!("{flag} is shared now, so say how to try it"),
    }
}

/// Returns the arguments and the standard input for a quick run of `command`, in a folder with the files `input` and `proof`.
fn usual(command: &str) -> (&'static str, &'static str) {
    match command {
        "" => ("", "position moves 2233\nd\nanalyze\n"),
        "play" => ("input", "explain\n1\n"),
        "serve" => ("--port TAKEN", ""),
        "solve" | "convert" | "review" | "coach" | "explain" | "tree" | "move" | "grade" => {
            ("input", "")
        }
        "plan" => ("input --time 1", ""),
        "dataset" => ("--count 3 --plies 2-6", ""),
        "puzzles" => ("--count 2", ""),
        "openings" => ("--count 2 --plies 12", ""),
        "prove" => ("2 --out new", ""),
        "certify" | "book verify" | "book info" => ("proof", ""),
        "book merge" | "book strip" => ("proof --out new", ""),
        "book pack" => ("STORED/v1.book --out new", ""),
        "book build" => ("--depth 2 --out new", ""),
        "match" => ("QUATRE QUATRE --games 2 --depth 1 --out games --log log", ""),
        "check" => ("QUATRE --depth 1 --log log", ""),
        "rate" => ("QUATRE --depth 1 --positions 3 --games 0 --out answers", ""),
        "standings" => ("STORED/v1.games.jsonl", ""),
        "bench" => ("", ""),
        _ => panic!("{command} is new, so say how to run it"),
    }
}

/// Adds `command` and its subcommands to `found`, each with the flags that its help lists.
fn survey(command: &str, found: &mut BTreeMap<String, BTreeSet<String>>) {
    let (help, mut flags, mut heading) =
        (output(&format!("{command} -h"), ""), BTreeSet::new(), "");
    for line in help.lines() {
        let word = line.split_whitespace().next().unwrap_or_default();
        match line.len() - line.trim_start().len() {
            0 => heading = line,
            6 if word.starts_with("--") => _ = flags.insert(word.to_owned()),
            2 if !heading.starts_with("Example")
                && word != "help"
                && word.chars().all(char::is_lowercase) =>
            {
                survey(format!("{command} {word}").trim(), found)
            }
            _ => (),
        }
    }
    found.insert(command.to_owned(), flags);
}

/// Runs the program in a folder with `files`, and returns all that shows: its status, output, errors, settings and files.
fn traces(arguments: &str, typed: &str, files: [(&str, &[u8]); 2]) -> BTreeSet<String> {
    let (folder, keys) = (tempfile::tempdir().unwrap(), tempfile::NamedTempFile::new().unwrap());
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    fs::write(&keys, typed).unwrap();
    let stored = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/stored");
    let words = arguments.split_whitespace();
    let words = words.map(|word| word.replace("QUATRE", QUATRE).replace("STORED", stored));
    let mut command = Command::new(QUATRE);
    command.args(words).current_dir(&folder).env("RUST_LOG", "quatre::cli::common=debug");
    let done = command.stdin(keys.reopen().unwrap()).output().unwrap();
    let (mut names, mut bytes) = (BTreeSet::new(), done.stdout);
    for file in fs::read_dir(&folder).unwrap().flatten().filter(|file| file.file_name() != "input")
    {
        names.insert(file.file_name());
        bytes.extend(fs::read(file.path()).unwrap().iter().chain(b"\n"));
    }
    let said = String::from_utf8_lossy(&done.stderr);
    let said = said.lines().filter(|line| line.contains("setting:") || line.starts_with("error"));
    let text = String::from_utf8_lossy(&bytes);
    let ending = format!("{} {names:?} {:?}", done.status, said.collect::<Vec<_>>());
    // A line of an engine's log begins with its time.
    let lines = text.lines().map(|line| line.find(['<', '>']).map_or(line, |at| &line[at..]));
    lines.map(str::to_owned).chain([ending]).collect()
}

#[test]
fn no_shared_flag_is_silently_ignored() {
    let mut commands = BTreeMap::new();
    survey("", &mut commands);
    let (taken, folder) =
        (std::net::TcpListener::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let (port, proof) = (taken.local_addr().unwrap().port(), folder.path().join("proof"));
    output(&format!("prove --size 5x5 --threshold 100 --out {}", proof.display()), "");
    let (proof, mut ignored) = (fs::read(proof).unwrap(), Vec::new());
    // Each command that has --count means something else by it.
    let is_shared = |flag: &&String| {
        *flag != "--count" && commands.values().filter(|own| own.contains(*flag)).count() >= SHARED
    };
    assert!(commands.contains_key("book info") && is_shared(&&"--lang".to_owned()));
    for (command, flags) in &commands {
        let mut known = BTreeMap::new();
        for flag in flags.iter().filter(is_shared) {
            let ((values, input), (rest, typed)) = (trial(flag), usual(command));
            let input = input.unwrap_or(MOVES).to_owned();
            let (rest, input) = match (command.as_str(), flag.as_str()) {
                // A whole run takes long, and a test of the search already reads its JSON.
                ("bench", "--json" | "--format") => continue,
                // These show only in the memory that is used, or in the scores that are sampled.
                ("prove" | "book build" | "book strip" | "book verify", "--hash") => continue,
                ("book verify", "--seed") => continue,
                // This one needs the checker, and has a test of its own.
                ("certify", "--threads") => continue,
                // A shard is a part of the jobs, which shows in a node count that one thread repeats exactly.
                ("prove", "--shard") => {
                    ("--jobs STORED/v1.jobs --out new --threads 1 --json", input)
                }
                ("convert", "--connect") => (rest, "12121213\n".to_owned()),
                ("move", "--time" | "--lang") => ("input --json", input),
                ("move", "--seed") => ("input --level 1", input),
                ("play", "--seed") => ("input --level 1 --first computer --seed 0", input),
                ("grade", _) if input.lines().count() == 1 => {
                    (rest, format!("moves,move\n{},4\n", input.trim()))
                }
                ("dataset", "--input" | "--column" | "--first" | "--mover") => {
                    ("--from input", input)
                }
                ("match", "--input" | "--column" | "--first" | "--mover") => {
                    ("QUATRE QUATRE --games 2 --depth 1 --openings input --out games", input)
                }
                _ => (rest, input),
            };
            let size = if flags.contains("--size") && !rest.contains("--jobs") {
                "--size 5x4"
            } else {
                ""
            };
            let base = format!("{command} {rest} {size}").replace("TAKEN", &port.to_string());
            let run = |arguments: &str| {
                traces(arguments, typed, [("input", input.as_bytes()), ("proof", &proof)])
            };
            // Output that differs between two equal runs, such as a time, does not show that the flag had an effect.
            let steady =
                known.entry((rest, input.clone())).or_insert_with(|| &run(&base) & &run(&base));
            let mut words: Vec<&str> = base.split_whitespace().collect();
            words.iter().position(|word| word == flag).map(|at| words.drain(at..at + 2));
            let shows = |value: &&str| {
                !steady.is_subset(&run(&format!("{} {flag} {value}", words.join(" "))))
            };
            if !values.iter().any(shows) {
                ignored.push(format!("{command} {flag}"));
            }
        }
    }
    assert!(ignored.is_empty(), "{ignored:#?}");
}

#[test]
fn a_match_refuses_a_book_that_it_would_not_use() {
    let play = format!("match {QUATRE} {QUATRE} --games 1 --depth 1 --no-audit");
    for flag in ["--no-book", "--book tests/stored/v1.book"] {
        assert!(complaint(&format!("{play} {flag}"), "").contains("no effect with --no-audit"));
    }
    output(&format!("{play} --book tests/stored/v1.book --balanced --plies 2"), "");
}
