//! Limits on a solve, and `quatre prove`.

use std::fs;

use crate::harness::{complaint, eventually, output, run, start};

#[test]
fn a_position_that_runs_out_gets_bounds_and_the_batch_goes_on() {
    let input = "startpos\n4455\n";
    for limit in ["--nodes 5000", "--time 0.3"] {
        let text = output(&format!("solve --size 9x9 {limit}"), input);
        let (lower, upper) =
            text.lines().next().unwrap()["startpos ".len()..].split_once("..").unwrap();
        assert!(lower.parse::<i32>().unwrap() < 0 && upper.parse::<i32>().unwrap() > 0);
        // Red wins on move 7, with 74 cells left.
        assert!(text.ends_with("4455 38\n"), "{text}");
    }
    let csv = output("solve --size 9x9 --nodes 5000 --format csv", input);
    assert!(csv.starts_with(
        "position,score,outcome,winner,plies_to_end,best_moves,lower,upper,fen\nstartpos,,,,,,-"
    ));
    assert!(csv.ends_with("4455,38,win,red,3,3 6,38,38,9/9/9/9/9/9/9/3yy4/3rr4 r\n"), "{csv}");
    let json = output("solve --size 9x9 --nodes 900000 --format jsonl --all 4455", "");
    assert!(
        json.contains(r#""columns":[null,null,38,null,null,38,null,null,null],"lower":38"#),
        "{json}"
    );

    let text = output(
        "--size 9x9",
        "solve nodes 99\nposition moves 4455\nanalyze nodes 900000\nsolve movetime 9999\nsolve depth 3",
    );
    let lines: Vec<_> = text.lines().filter(|line| !line.starts_with("info nodes")).collect();
    assert!(
        lines[0].starts_with("solve bounds -")
            && lines[1].split(' ').nth(3) == Some("38")
            && lines[1].contains("..")
    );
    assert!(
        lines[2].starts_with("solve score 38 ") && lines[3].contains("takes movetime and nodes"),
        "{text}"
    );
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_the_bounds_so_far() {
    let mut solver = start("solve --size 9x9 --threads 1");
    solver.send("4455\nstartpos");
    solver.until("4455");
    std::thread::sleep(std::time::Duration::from_millis(300));
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", solver.child.id())])
        .status()
        .unwrap();
    let finished = solver.wait();
    assert!(
        finished.code == Some(130)
            && finished.out.starts_with("startpos -")
            && finished.out.contains("..")
    );
}

#[test]
fn a_killed_proof_resumes_and_its_book_sets_the_board() {
    let folder = tempfile::tempdir().unwrap();
    let [proof, book] =
        ["proof", "book"].map(|name| folder.path().join(name).display().to_string());
    let mut running = start(&format!("prove --size 9x7 --threads 1 --out {proof}"));
    eventually(|| fs::metadata(&proof).is_ok_and(|file| file.len() > 200));
    running.child.kill().unwrap();
    running.wait();
    let finished = run(&format!("prove --nodes 1000 --out {proof}"), "");
    assert!(finished.code == Some(1) && finished.out.starts_with("open: "), "{finished:?}");
    assert!(
        complaint(&format!("book strip {proof} --out {book}"), "").contains("no finished proof")
    );
    assert!(complaint(&format!("prove --size 6x4 --out {proof}"), "").contains("for a 9x7 board"));

    fs::remove_file(&proof).unwrap();
    assert_eq!(
        output(&format!("prove --size 6x4 --exact --out {proof}"), ""),
        "proven: yellow wins on move 24, score -1\n"
    );
    assert!(complaint(&format!("book strip {proof} --out {proof}"), "").contains("also read"));
    output(&format!("book strip {proof} --nodes 100 --out {book}"), "");
    assert!(output(&format!("book verify {book}"), "").contains(" 0 wrong\nproven: yellow wins"));
    let text = output(&format!("--book {book}"), "position moves 3\ngo nodes 0");
    assert!(text.contains("score mate 12 lowerbound"), "{text}");
}

#[test]
fn the_files_of_a_proof_of_this_version_open() {
    assert!(
        output("book verify tests/stored/v2.book", "")
            .ends_with(" 0 wrong\nproven: yellow wins on move 24, score -1\n")
    );
    let folder = tempfile::tempdir().unwrap();
    let part = folder.path().join("part").display().to_string();
    output(&format!("prove --jobs tests/stored/v1.jobs --shard 4/4 --out {part}"), "");
    let unfinished = run(&format!("book verify {part}"), "");
    assert!(
        unfinished.out.contains(" 0 wrong\nopen: ") && unfinished.code == Some(1),
        "{unfinished:?}"
    );
}

/// Verifying a shipped proof whole would take too long, so only a sample of its bounds is checked.
fn check_sample(board: &str, result: &str) {
    let path = format!("books/proofs/{board}.proof");
    let parts = fs::metadata(&path).unwrap().len().div_ceil(100);
    let text = output(&format!("book verify {path} --shard {parts}/{parts}"), "");
    let is_sample = parts > 1 && !text.contains("by 1 bounds");
    let state = if is_sample { "if those hold" } else { "proven" };
    assert!(
        text.contains(&format!("\n{state}: {result}")) && text.contains(&format!(" on {board}, ")),
        "{path}: {text}"
    );
    assert_eq!(text.contains("not checked: "), is_sample, "{text}");
}

#[test]
fn samples_of_our_own_proofs_hold() {
    check_sample("13x4", "yellow wins");
    check_sample("10x7", "red wins");
}

#[test]
fn the_shipped_proofs_have_the_published_results() {
    // Christophe Steininger's table: a row for each height and a sign for each width, both from 4.
    let published = ["==2=22222", "====1111", "==21221", "==1=11", "==212", "==1", "==", "="];
    for (height, row) in (4..).zip(published) {
        for (width, sign) in (4..).zip(row.chars()) {
            let result = match sign {
                '1' => "red wins",
                '2' => "yellow wins",
                _ => "a draw",
            };
            check_sample(&format!("{width}x{height}"), result);
        }
    }
}

/// This test is left to `.ci/run`, which installs GNU parallel, since a plain `cargo test` must need nothing but Rust.
#[test]
#[ignore = "needs GNU parallel"]
fn a_proof_is_shared_out_under_gnu_parallel() {
    let folder = tempfile::tempdir().unwrap();
    let script = fs::read_to_string("docs/proofs.md").unwrap();
    let script = script.split("```").find(|block| block.contains("parallel quatre")).unwrap()
        ["sh".len()..]
        .replace("8x6", "8x5");
    let bin = std::path::Path::new(crate::harness::QUATRE).parent().unwrap().display();
    let script = format!("PATH={bin}:$PATH\n{script}\nquatre book verify 8x5.proof");
    let done = std::process::Command::new("bash")
        .args(["-c", &script])
        .current_dir(&folder)
        .output()
        .unwrap();
    let text = String::from_utf8(done.stdout).unwrap();
    assert!(text.starts_with("open: ") && text.contains(" 0 wrong\nproven: red wins"), "{text}");
}

#[test]
fn the_loop_of_jobs_ends_late_in_a_game() {
    let folder = tempfile::tempdir().unwrap();
    let [proof, jobs, part] =
        ["proof", "jobs", "part"].map(|name| folder.path().join(name).display().to_string());
    let split = format!(
        "prove --size 8x7 --connect 5 ahgfghggahhfffgagahhaefha --count 4 --out {proof} --write-jobs {jobs}"
    );
    let ends = |_| {
        let is_done = run(&split, "").code == Some(0);
        output(&format!("prove --jobs {jobs} --book {proof} --out {part}"), "");
        output(&format!("book merge --out {proof} {part}"), "");
        is_done
    };
    assert!((0..60).any(ends));
}

#[test]
fn a_file_that_was_begun_for_the_score_is_not_proven_by_the_result_alone() {
    let folder = tempfile::tempdir().unwrap();
    let proof = folder.path().join("proof").display().to_string();
    run(&format!("prove --size 6x5 3 --exact --nodes 1 --out {proof}"), "");
    let proven = output(&format!("prove --size 6x5 3 --out {proof}"), "");
    assert!(output(&format!("book verify {proof}"), "").ends_with(&proven));
}

#[test]
fn the_flags_of_workers_and_of_the_whole_proof_do_not_mix() {
    for flags in
        ["2 --size 4x4 --shard 2/3", "--shard 2/3", "--jobs j --count 3", "--jobs j --size 4x4"]
    {
        assert_eq!(run(&format!("prove --out nowhere/proof {flags}"), "").code, Some(2), "{flags}");
    }
}
