//! `quatre book`, and the files of every released format.

use std::fs;

use crate::harness::{complaint, eventually, output, run, start};

#[test]
fn a_killed_build_resumes_to_the_plain_one() {
    let folder = tempfile::tempdir().unwrap();
    let [plain, killed, journal] =
        ["plain", "killed", "killed.journal"].map(|name| folder.path().join(name));
    let build = |path: &std::path::Path| {
        format!("book build --size 6x5 --depth 6 --hash 4 --out {}", path.display())
    };
    assert!(run(&build(&plain), "").err.contains("positions"));
    let mut running = start(&build(&killed));
    eventually(|| fs::metadata(&journal).is_ok_and(|file| file.len() > 2000));
    running.child.kill().unwrap();
    running.wait();
    assert!(!killed.exists());
    output(&build(&killed), "");
    assert!(fs::read(&killed).unwrap() == fs::read(&plain).unwrap() && !journal.exists());
    assert!(output(&format!("book verify {}", killed.display()), "").ends_with(" 0 wrong\n"));
}

#[test]
fn a_book_file_answers_instead_of_the_search() {
    let nodes = |flags: &str| {
        run(&format!("solve --size 6x4 --stats startpos {flags}"), "").err.contains(" nodes 0 ")
    };
    assert_eq!(output("solve --book tests/stored/v1.book startpos", ""), "startpos -1\n");
    assert!(nodes("--book tests/stored/v1.book") && !nodes(""));
    assert!(
        complaint("solve --size 7x6 --book tests/stored/v1.book startpos", "")
            .contains("for a 6x4 board, not 7x6")
    );
    assert!(complaint("solve --book Cargo.toml startpos", "").contains("not a quatre book"));
    assert!(complaint("book build --depth 30 --out none", "").contains("the limit is"));
}

#[test]
fn the_files_of_version_1_open() {
    let folder = tempfile::tempdir().unwrap();
    let merged = folder.path().join("merged").display().to_string();
    output(&format!("book merge --out {merged} tests/stored/v1.book.journal"), "");
    // The journal has 100 positions of its last ply, from which the others follow.
    assert!(output(&format!("book info {merged}"), "").contains("  7       100 "));
    for (book, entries, size) in [("tests/stored/v1.book", 1608, "6x4"), (&merged, 159, "7x5")] {
        let text = output(&format!("book verify {book}"), "");
        assert!(
            text.starts_with(&format!("claim: {entries} exact scores on {size}\n"))
                && text.ends_with(" 0 wrong\n"),
            "{text}"
        );
    }
    let reviews = output("review --json tests/stored/v1.games.jsonl", "");
    assert_eq!(reviews.lines().filter(|line| line.contains("\"unsolved\":0")).count(), 4);
    let newer = fs::read_to_string("tests/stored/v1.games.jsonl")
        .unwrap()
        .replace("\"version\":1", "\"version\":2");
    assert!(complaint("review", newer).contains("newer quatre"));
}

#[test]
fn a_false_book_ends_a_command_with_an_error_and_no_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("false").display().to_string();
    output(&format!("book build --size 5x4 --depth 0 --out {path}"), "");
    // The book's only score is made to say that red loses to yellow's first stone. Bytes 26 and 27 are the range of its scores.
    let mut bytes = fs::read(&path).unwrap();
    bytes.truncate(bytes.len() - 4);
    for at in [26, 27, bytes.len() - 1] {
        bytes[at] = -10_i8 as u8;
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    fs::write(&path, bytes).unwrap();

    let cause = "error: two bounds contradict each other";
    for command in ["solve 3 33", "solve", "review 3", "explain 3", "move 3", "coach 33"] {
        let mut running = start(&format!("{command} --book {path}"));
        // A command that reads standard input must end although that input stays open.
        if command == "solve" {
            running.send("3");
        }
        let finished = running.wait();
        assert_eq!((finished.code, finished.out.as_str()), (Some(1), ""), "{command}");
        assert!(finished.err.contains(cause), "{command}: {finished:?}");
    }
    let mut engine = start(&format!("--book {path}"));
    engine.send("position moves 3");
    for command in ["go", "solve", "analyze"] {
        engine.send(command);
        let lines = engine.until("info string error");
        assert!(lines.last().unwrap().contains(cause), "{command}: {lines:?}");
        if command == "go" {
            assert_eq!(engine.until("bestmove"), ["bestmove (none)"]);
        }
        engine.send("isready");
        assert_eq!(engine.until("readyok"), ["readyok"], "{command}");
    }
}

#[test]
fn a_packed_book_is_written_as_version_3_was_and_has_the_same_scores() {
    let folder = tempfile::tempdir().unwrap();
    let [packed, merged] =
        ["packed", "merged"].map(|name| folder.path().join(name).display().to_string());
    output(&format!("book pack tests/stored/v1.book --out {packed}"), "");
    assert!(fs::read(packed).unwrap() == fs::read("tests/stored/v3.book").unwrap());
    assert!(output("book verify tests/stored/v3.book", "").ends_with(" 0 wrong\n"));
    // A merge writes plain scores again, and refuses two scores for one position.
    output(&format!("book merge tests/stored/v3.book --out {merged}"), "");
    assert!(fs::read(&merged).unwrap() == fs::read("tests/stored/v1.book").unwrap());
    assert!(
        complaint(&format!("book pack tests/stored/v2.book --out {merged}"), "")
            .contains("holds a proof")
    );
}

/// `BLESS=1 cargo test shallow` writes that book again.
#[test]
fn the_shallow_book_of_the_c_library_is_the_start_of_the_standard_one() {
    let shallow = quatre::book::Book::open("books/standard/7x6.book").unwrap().up_to(7).unwrap();
    if std::env::var_os("BLESS").is_some() {
        fs::write("bindings/c/small.book", shallow.bytes()).unwrap();
    }
    assert!(fs::read("bindings/c/small.book").unwrap() == shallow.bytes());
}

#[test]
fn a_killed_verification_resumes_but_only_on_the_same_book() {
    let folder = tempfile::tempdir().unwrap();
    let [proof, noted] = ["proof", "noted"].map(|name| folder.path().join(name));
    output(&format!("prove --size 7x5 --threshold 500 --out {}", proof.display()), "");
    let verify =
        |book: &str| format!("book verify {book} --threads 1 --resume {}", noted.display());
    let (own, other) = (verify(&proof.display().to_string()), verify("books/proofs/6x6.proof"));
    let running = start(&own);
    eventually(|| fs::read(&noted).is_ok_and(|text| !text.is_empty()));
    drop(running);
    let after_kill = fs::read(&noted).unwrap();
    assert!(!output(&other, "").contains("resumed"));
    fs::write(&noted, after_kill).unwrap();
    let text = output(&own, "");
    assert!(text.contains("\nresumed: ") && text.ends_with("proven: a draw, score 0\n"), "{text}");
    assert!(!noted.exists());
}
