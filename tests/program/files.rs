//! Tests each command that writes a file on an existing file of every kind.

use std::fs;

use crate::harness::{QUATRE, complaint, eventually, output, run, start};

#[test]
fn a_file_is_written_only_over_its_own_kind() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name).display().to_string();
    let play = format!("match {QUATRE} {QUATRE} --games 1 --depth 1 --no-audit");
    let data = "dataset --count 3 --plies 30";
    let writers = [
        ("book", "book build --size 6x4 --depth 2 --out".to_owned()),
        ("book", "prove --size 6x4 --out".to_owned()),
        ("book", "book merge tests/stored/v1.book --out".to_owned()),
        ("book", "book pack tests/stored/v1.book --out".to_owned()),
        ("book", "book strip tests/stored/v2.book --out".to_owned()),
        ("jobs", format!("prove --size 4x4 --out {} --write-jobs", at("proof"))),
        ("data", format!("{data} --test 0.5 --out")),
        ("data", format!("{data} --format jsonl --out")),
        ("data", format!("{data} --format npz --out")),
        ("games", format!("{play} --out")),
        ("answers", format!("rate {QUATRE} --depth 1 --positions 1 --games 0 --out")),
        ("pgn", format!("{play} --pgn")),
        ("log", format!("{play} --log")),
        ("log", format!("check {QUATRE} --log")),
    ];
    let mut files = vec![
        ("journal", fs::read("tests/stored/v1.book.journal").unwrap()),
        ("habits", b"QUATREHB\x01\x00\x00\x00".to_vec()),
        ("positions", b"4453\n".to_vec()),
        ("labels", output("solve --all --keep", "moves,id\n44,1\n").into_bytes()),
    ];
    for (index, (kind, writer)) in writers.iter().enumerate() {
        output(&format!("{writer} {}", at(&index.to_string())), "");
        files.push((kind, fs::read(at(&index.to_string())).unwrap()));
    }
    for (own, writer) in &writers {
        for (kind, bytes) in
            files.iter().filter(|(kind, _)| kind != own || !writer.starts_with("check"))
        {
            fs::write(at("target"), bytes).unwrap();
            let finished = run(&format!("{writer} {}", at("target")), "");
            let is_kept = finished.code == Some(1) && fs::read(at("target")).unwrap() == *bytes;
            assert!(
                if kind == own { finished.code == Some(0) } else { is_kept },
                "{writer} over {kind}: {finished:?}"
            );
        }
    }
}

#[test]
fn nothing_is_printed_or_kept_in_a_file_that_is_read() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    fs::write(path, "4453\n").unwrap();
    for arguments in [
        &["review", path][..],
        &["solve"],
        &["move", path],
        &["standings", path],
        &["certify", path],
        &["certify", "none", "--given", path],
        &["grade", "44", "--against", path],
        &["dataset", "--from", path],
    ] {
        let end = fs::File::options().append(true).open(path).unwrap();
        let mut command = std::process::Command::new(QUATRE);
        if arguments == ["solve"] {
            command.stdin(file.reopen().unwrap());
        }
        let done = command.args(arguments).stdout(end).output();
        assert!(String::from_utf8(done.unwrap().stderr).unwrap().contains("is also read"));
    }
    for (reads, writes) in
        [("coach", "--progress"), ("book strip", "--out"), ("dataset --from", "--out")]
    {
        assert!(complaint(&format!("{reads} {path} {writes} {path}"), "").contains("is also read"));
    }
    assert_eq!(fs::read_to_string(path).unwrap(), "4453\n");
}

#[test]
fn a_data_set_is_replaced_only_by_a_whole_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("set.csv");
    let make = |flags: &str| format!("dataset {flags} --out {}", path.display());
    output(&make("--count 5 --plies 30"), "");
    let old = fs::read(&path).unwrap();
    assert!(complaint(&make("--count 50 --plies 1"), "").contains("old data set is kept"));
    let mut running = start(&make("--count 9999999 --plies 28-34"));
    eventually(|| {
        fs::metadata(folder.path().join(".set.csv.quatre-part")).is_ok_and(|part| part.len() > 0)
    });
    running.child.kill().unwrap();
    running.wait();
    assert_eq!(fs::read(&path).unwrap(), old);
    output(&make("--count 6 --plies 30"), "");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
