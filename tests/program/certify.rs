//! `quatre certify`, through the checker's library.

use std::fs;
use std::process::Command;

use quatre_check::{Settings, Totals};

use crate::harness::{QUATRE, complaint, output, run};

const IF_TRUE: &str = "if what was taken on trust is true: ";

fn certificate(arguments: &str) -> Vec<u8> {
    let done = Command::new(QUATRE).arg("certify").args(arguments.split(' ')).output().unwrap();
    assert!(done.status.success(), "{arguments}: {}", String::from_utf8_lossy(&done.stderr));
    done.stdout
}

fn check(certificate: &[u8], given: &str) -> (String, Result<Totals, String>) {
    let settings =
        Settings { given: given.lines().map(str::to_owned).collect(), ..Settings::default() };
    let mut claims = String::new();
    let result = quatre_check::check(certificate, &settings, |claim| {
        claims.extend([claim, "\n"]);
        Ok(())
    });
    (claims, result)
}

#[test]
fn the_shipped_proofs_of_small_boards_have_certificates_of_the_published_results() {
    for (proof, claim) in [
        ("books/proofs/7x6.proof", "7x6 connect 4, 7/7/7/7/7/7 r: the first player wins\n"),
        ("books/proofs/6x6.proof", "6x6 connect 4, 6/6/6/6/6/6 r: the second player wins\n"),
        ("books/proofs/5x7.proof", "5x7 connect 4, 5/5/5/5/5/5/5 r: a draw\n"),
        ("tests/stored/v2.book", "6x4 connect 4, 6/6/6/6 r: the second player wins\n"),
    ] {
        let (claims, result) = check(&certificate(proof), "");
        assert!(claims == claim && result.is_ok(), "{claims} {result:?}");
    }
}

#[test]
fn only_a_finished_proof_has_a_certificate() {
    let folder = tempfile::tempdir().unwrap();
    let proof = folder.path().join("proof").display().to_string();
    run(&format!("prove --size 6x5 --connect 5 --nodes 1 --out {proof}"), "");
    assert!(complaint(&format!("certify {proof}"), "").contains("no finished proof"));
    assert!(complaint("certify tests/stored/v1.book", "").contains("no finished proof"));
    output(&format!("prove --out {proof}"), "");
    assert_eq!(check(&certificate(&proof), "").0, "6x5 connect 5, 6/6/6/6/6 r: a draw\n");
}

#[test]
fn shards_resume_and_the_last_step_leaves_no_gap() {
    let folder = tempfile::tempdir().unwrap();
    let [proof, part, other] =
        ["proof", "part", "other"].map(|name| folder.path().join(name).display().to_string());
    for (board, result) in [("6x6", "the second player wins"), ("6x5", "a draw")] {
        [&proof, &part].iter().for_each(|file| _ = fs::remove_file(file));
        output(&format!("prove --size {board} --threshold 200 --threads 1 --out {proof}"), "");
        let shard = format!("{proof} --shard 1/2 --given {part}");
        let whole = certificate(&shard);
        let ((all, _), (before_kill, cut)) =
            (check(&whole, ""), check(&whole[..whole.len() / 2], ""));
        assert!(
            cut.unwrap_err().contains("cut off") && (1..all.len()).contains(&before_kill.len())
        );
        fs::write(&part, before_kill.replace('\n', "\r\n")).unwrap();
        assert_eq!(before_kill + &check(&certificate(&shard), "").0, all);
        fs::write(&part, &all).unwrap();

        // The second shard is missing, so the last step does its work.
        let (claim, alone) = check(&certificate(&format!("{proof} --given {part}")), &all);
        let (trusted, claim) = claim.trim_end().rsplit_once('\n').unwrap();
        assert!(claim.starts_with(IF_TRUE) && claim.ends_with(&format!("r: {result}")));
        let is_given = |line: &str| all.contains(line.strip_prefix("taken on trust: ").unwrap());
        assert!(trusted.lines().all(is_given));
        // A shard that has nothing left to do still ends well.
        let (again, ending) = check(&certificate(&shard), "");
        assert!(ending.unwrap().claims == 1 && all.ends_with(&again));
        let second = check(&certificate(&format!("{proof} --shard 2/2")), "").0;
        fs::write(&other, &second).unwrap();
        let last = certificate(&format!("{proof} --given {part} {other}"));
        let (same, joined) = check(&last, &(all.clone() + &second));
        assert!(same.ends_with(&format!("\n{claim}\n")));
        assert!(joined.unwrap().lemmas * 4 < alone.unwrap().lemmas);
        let (nothing, refusal) = check(&last, &all);
        assert!(nothing.is_empty() && refusal.unwrap_err().contains("no file gives"));
    }
}

/// This test needs GNU parallel, which `.ci/run` installs, and the checker, which a plain `cargo test` builds.
#[test]
#[ignore = "needs GNU parallel"]
fn a_certificate_is_shared_out_under_gnu_parallel() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy("books/proofs/7x5.proof", folder.path().join("8x6.proof")).unwrap();
    let page = fs::read_to_string("docs/certificates.md").unwrap();
    let script =
        &page.split("```").find(|block| block.contains("parallel '")).unwrap()["sh".len()..];
    let bin = std::path::Path::new(QUATRE).parent().unwrap().display();
    let script = format!("PATH={bin}:$PATH\n{script}");
    let done = Command::new("bash").args(["-c", &script]).current_dir(&folder).output().unwrap();
    let last = format!("\n{IF_TRUE}7x5 connect 4, 7/7/7/7/7 r: a draw\n");
    assert!(String::from_utf8(done.stdout).unwrap().ends_with(&last));
}

#[test]
#[ignore = "needs the checker, which a plain `cargo test` builds"]
fn a_check_on_several_threads_resumes_from_its_claims() {
    let (folder, checker) =
        (tempfile::tempdir().unwrap(), std::path::Path::new(QUATRE).with_file_name("quatre-check"));
    let [proof, claims] = ["proof", "claims"].map(|name| folder.path().join(name));
    output(&format!("prove --size 6x6 --threshold 200 --out {}", proof.display()), "");
    let [proof_name, claims_name, checker] = [&proof, &claims, &checker].map(|path| path.display());
    let command = format!("certify {proof_name} --check {claims_name} --checker {checker}");
    let last = format!("\n{IF_TRUE}6x6 connect 4, 6/6/6/6/6/6 r: the second player wins\n");
    let first = run(&format!("{command} --threads 3"), "");
    // Each thread's checker prints its totals, and so does the last one.
    assert!(first.out.ends_with(&last) && first.err.matches(" lemmas ").count() == 4);

    // The claims of a killed run are kept, and are not proven again.
    let all = fs::read_to_string(&claims).unwrap();
    let half: String = all.split_inclusive('\n').step_by(2).collect();
    fs::write(&claims, &half).unwrap();
    assert!(run(&format!("{command} --threads 1"), "").out.ends_with(&last));
    let again = fs::read_to_string(&claims).unwrap();
    assert!(again.starts_with(&half) && again.lines().count() == all.lines().count());

    let before = fs::read(&proof).unwrap();
    let wrong = format!("certify {proof_name} --check {proof_name} --checker {checker}");
    assert!(complaint(&wrong, "").contains("no file of claims"));
    assert_eq!(fs::read(&proof).unwrap(), before);
    assert!(complaint(&format!("{command}-missing"), "").contains("cannot be started"));
}

#[test]
fn an_answer_says_where_it_comes_from() {
    let stats = |arguments: &str| run(&format!("solve --stats {arguments}"), "").err;
    assert!(
        stats("4453 444444333333222221 44").starts_with("scores from the book: 2\npositions 3 ")
    );
    assert!(
        stats("--size 13x4 --weak startpos")
            .starts_with("results from a stored proof: 1\npositions 1 ")
    );
    assert!(stats("--no-book 4455").starts_with("positions 1 "));
    assert!(
        output("--size 13x4", "solve nodes 9")
            .starts_with("info string from a stored proof\nsolve bounds ")
    );
    assert!(
        output("--size 8x7", "go nodes 9").contains("\ninfo string from a stored proof\nbestmove ")
    );
    assert!(!output("--size 8x7 --no-book", "go nodes 9").contains("from"));
}
