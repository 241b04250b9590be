use std::path::Path;

use quatre_board::testing::{BruteForce, random_game, size};
use quatre_board::{Outcome, Player, Position};
use quatre_solver::{Bounds, Budget, ExactSolver, Goal, Score};

use super::*;
use crate::book::builder::entries::Entries;
use crate::book::kinds::{BOOK, claim};
use crate::book::{Book, Findings, Shard, Verify, merge};
use crate::choosing::{Engine, Limits};
use crate::values::Value;

fn prove(path: &Path, width: usize, height: usize) -> Prove {
    Prove { threshold: 50, megabytes: 4, ..Prove::new(path, Position::new(size(width, height, 4))) }
}

fn finish(prove: &Prove) -> (Bounds, u64) {
    prove.run(Budget::new(), &mut |_, _| ()).unwrap()
}

fn verify(path: &Path, shard: &str) -> Findings {
    let plan = Verify { shard: shard.parse().unwrap(), megabytes: 4, ..Verify::default() };
    Book::open(path).unwrap().verify(&plan, &mut |_, _| ()).unwrap()
}

#[test]
fn every_stored_bound_is_true() {
    let (folder, mut brute) = (tempfile::tempdir().unwrap(), BruteForce::default());
    let prove = Prove { goal: Goal::Exact, threshold: 5, ..prove(&folder.path().join("a"), 5, 4) };
    assert_eq!(finish(&prove).0.exact(), Some(Score::DRAW));
    let book = Book::open(&prove.path).unwrap();
    assert!(book.proven().count() > 50 && book.version() == 2);
    for (position, bounds) in book.proven() {
        assert!(
            (bounds.lower.value()..=bounds.upper.value()).contains(&brute.score(&position)),
            "\n{position}"
        );
    }
    assert_eq!(finish(&prove).1, 0);
}

#[test]
fn the_expected_winner_changes_the_cost_and_not_the_result() {
    let folder = tempfile::tempdir().unwrap();
    // The published results: the first player wins on 6x7, and 6x5 is a draw.
    for (height, sign) in [(7, 1), (5, 0)] {
        let [red, yellow] = [Player::Red, Player::Yellow].map(|player| {
            let path = folder.path().join(format!("{player}{height}"));
            finish(&Prove { expected: Some(player), ..prove(&path, 6, height) })
        });
        assert_eq!([red.0.sign(), yellow.0.sign()], [Some(sign); 2]);
        assert!(sign == 0 || red.1 < yellow.1);
    }
}

#[test]
fn a_proof_that_is_cut_resumes_and_verifies_in_shards() {
    let folder = tempfile::tempdir().unwrap();
    let [whole, cut] = ["whole", "cut"].map(|name| prove(&folder.path().join(name), 6, 6));
    let (_, nodes) = finish(&whole);
    let run = |_: &usize| {
        cut.run(Budget::new().with_nodes(nodes / 4), &mut |_, _| ()).unwrap().0.meets(Goal::Result)
    };
    assert!((1..12).contains(&(0..20).find(run).unwrap()));
    let parts = ["1/2", "2/2"].map(|shard| verify(&cut.path, shard));
    assert_eq!(parts[0].bounds + parts[1].bounds, Book::open(&cut.path).unwrap().proven().count());
    // The second player wins on 6x6.
    assert!(
        parts.iter().all(|part| part.faults.is_empty() && part.root.unwrap().sign() == Some(-1))
    );
}

#[test]
fn history_outlasts_a_run_but_not_the_proof() {
    let folder = tempfile::tempdir().unwrap();
    let position = Position::parse("226813556477385", size(8, 8, 4)).unwrap();
    let prove = Prove { position, ..prove(&folder.path().join("a"), 8, 8) };
    let path = folder.path().join("a.habits");
    let after = |nodes| {
        prove.run(Budget::new().with_nodes(nodes), &mut |_, _| ()).unwrap();
        std::fs::read(&path).unwrap()
    };
    let [blank, learnt, kept] = [0, 20_000, 0].map(after);
    // The adviser's entries come after the weights.
    let weights = ..1 << 23;
    assert!(learnt[weights] != blank[weights] && learnt.len() > blank.len());
    assert!(kept == learnt);
    finish(&prove);
    assert!(!path.exists());

    std::fs::write(&path, "my notes").unwrap();
    finish(&prove);
    assert_eq!(std::fs::read(&path).unwrap(), b"my notes");
}

#[test]
fn verify_rejects_any_false_bound() {
    let (folder, mut brute) = (tempfile::tempdir().unwrap(), BruteForce::default());
    let (prove, forged) =
        (Prove { threshold: 30, ..prove(&folder.path().join("a"), 5, 4) }, folder.path().join("b"));
    finish(&prove);
    let book = Book::open(&prove.path).unwrap();
    for (index, (position, _)) in book.proven().enumerate() {
        let (mut entries, score) = (Entries::new(book.size()), brute.score(&position));
        entries.absorb(&book).unwrap();
        let lie = if index % 2 == 0 {
            Bounds::between(score + 1, 64)
        } else {
            Bounds::between(-64, score - 1)
        };
        entries.proven.insert(position.key(), lie);
        entries.save(&claim(&forged, BOOK).unwrap()).unwrap();
        assert_eq!(verify(&forged, "1/1").faults, [(position, lie)]);
    }
    assert!(book.proven().count() > 10);
}

#[test]
fn an_impossible_proof_is_refused_though_its_checksum_is_right() {
    let folder = tempfile::tempdir().unwrap();
    let prove = prove(&folder.path().join("a"), 5, 4);
    finish(&prove);
    let whole = std::fs::read(&prove.path).unwrap();
    let opens_with = |at: usize, patch: &[u8]| {
        let mut bytes = whole[..whole.len() - 4].to_vec();
        bytes[at..][..patch.len()].copy_from_slice(patch);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        Book::from_bytes(bytes).is_ok()
    };
    // The last entry's bounds come just before the checksum.
    let opens = |pair: [i8; 2]| opens_with(whole.len() - 6, &pair.map(|score| score as u8));
    // No score of 20 cells is past 10, and 64 stands for no bound.
    assert_eq!([[0, 0], [-64, 64], [10, 64], [-64, -10]].map(opens), [true; 4]);
    assert_eq!([[1, 0], [-65, 0], [0, 65], [11, 64], [-64, -11]].map(opens), [false; 5]);
    let root = Position::new(size(5, 4, 4)).key().to_le_bytes();
    let goal = whole.windows(16).position(|bytes| bytes == root).unwrap() + 16;
    assert_eq!([0, 1, 2].map(|byte| opens_with(goal, &[byte])), [true, true, false]);
}

#[test]
fn a_job_on_another_board_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let read = |job: Position| {
        let root = Position::new(size(5, 4, 4)).fen();
        std::fs::write(&file, format!("quatre jobs 1\nresult {root}\n1 {}\n", job.fen())).unwrap();
        Jobs::read(file.path())
    };
    assert!(read(Position::new(size(5, 4, 4))).is_ok());
    let cause = read(Position::new(size(6, 4, 4))).unwrap_err();
    assert!(cause.to_string().contains("on this board"), "{cause}");
}

#[test]
fn a_strategy_without_a_stored_move_finds_one_that_keeps_the_score() {
    let (mut rng, mut brute, size) =
        (fastrand::Rng::with_seed(3), BruteForce::default(), size(5, 4, 4));
    for plies in (4..16).cycle().take(240) {
        let position = random_game(size, plies, true, &mut rng).position();
        let (solver, score) = (ExactSolver::new(size, 1).unwrap(), brute.score(&position));
        let child = strip::proving_child(&solver, &position, Score::new(score)).unwrap();
        assert_eq!(-brute.score(&child), score, "\n{position}");
    }
}

#[test]
fn jobs_end_a_proof_though_some_are_lost_and_some_repeated() {
    let folder = tempfile::tempdir().unwrap();
    let named = |name: &str| Prove {
        threshold: 500,
        megabytes: 16,
        ..prove(&folder.path().join(name), 6, 8)
    };
    let (main, file) = (named("main"), folder.path().join("jobs"));
    for round in 0.. {
        assert!(round < 20, "the rounds make no progress");
        let (bounds, jobs) = main.jobs(6, &Budget::new()).unwrap();
        if jobs.is_empty() {
            // The second player wins on 6x8.
            assert_eq!(bounds.sign(), Some(-1));
            assert!(round > 1, "no lost job had to be made again");
            break;
        }
        jobs.write(&file).unwrap();
        assert_eq!(Jobs::read(&file).unwrap(), jobs);
        for shard in ["3/3", "3/3", "2/3", "1/3"].into_iter().take(3 + round.min(1)) {
            let part = Prove { known: Book::open(&main.path).ok(), ..named(&shard[..1]) };
            assert!(part.work(&jobs, shard.parse().unwrap(), &Budget::new()).unwrap());
            merge(&[&part.path], &main.path).unwrap();
        }
    }
    assert!(main.jobs(6, &Budget::new()).unwrap().1.write(&main.path).is_err());
}

#[test]
fn a_stripped_proof_verifies_and_keeps_its_result_against_anything() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(1));
    let cases =
        [(6, 6, Player::Yellow, Outcome::Win(Player::Yellow)), (6, 5, Player::Red, Outcome::Draw)];
    for (width, height, favoured, outcome) in cases {
        let prove = prove(&folder.path().join(height.to_string()), width, height);
        let strip = Strip {
            nodes: 1000,
            threads: 2,
            megabytes: 4,
            ..Strip::new(prove.path.with_extension("play"))
        };
        finish(&prove);
        strip.run(&Book::open(&prove.path).unwrap(), &mut |_, _| ()).unwrap();
        let findings = verify(&strip.path, "1/1");
        assert!(findings.faults.is_empty() && findings.root.unwrap().meets(Goal::Result));
        assert!(findings.bounds < Book::open(&prove.path).unwrap().proven().count());

        let mut engine = Engine::with_table(4).unwrap();
        engine.solver_mut().set_book(Book::open(&strip.path).ok());
        for _ in 0..40 {
            let mut position = prove.position;
            engine.solver_mut().clear();
            while position.outcome().is_none() {
                let limits = if position.mover() == favoured {
                    Limits::new().nodes(8000)
                } else {
                    Limits::new().depth(4)
                };
                let report = engine.search(&position, &limits).unwrap();
                let is_proven =
                    matches!(report.value(), Value::Win(_) | Value::WinWithin(_) | Value::Draw);
                assert!(
                    position.mover() != favoured || is_proven || outcome == Outcome::Draw,
                    "\n{position}"
                );
                let slip = rng
                    .choice(position.children().collect::<Vec<_>>())
                    .filter(|_| position.mover() != favoured && rng.bool());
                position =
                    position.play(slip.map_or(report.best_move(), |(column, _)| column)).unwrap();
            }
            assert!([outcome, Outcome::Win(favoured)].contains(&position.outcome().unwrap()));
        }
    }
}

#[test]
fn a_stripped_proof_has_a_move_wherever_it_says_that_the_mover_wins() {
    let folder = tempfile::tempdir().unwrap();
    let prove = prove(&folder.path().join("proof"), 6, 6);
    let strip = Strip { nodes: 1000, megabytes: 4, ..Strip::new(folder.path().join("book")) };
    finish(&prove);
    strip.run(&Book::open(&prove.path).unwrap(), &mut |_, _| ()).unwrap();
    let book = Book::open(&strip.path).unwrap();
    let wins: Vec<_> = book.proven().filter(|(_, bounds)| bounds.lower > Score::DRAW).collect();
    assert!(!wins.is_empty());
    let mut engine = Engine::with_table(4).unwrap();
    engine.solver_mut().set_book(Some(book));
    for (position, _) in wins {
        let value = engine.search(&position, &Limits::new().nodes(1)).unwrap().value();
        assert!(matches!(value, Value::Win(_) | Value::WinWithin(_)), "\n{position}");
    }
}

/// Each round adds a false bound to a proof, for a stored position and sometimes for its key with one bit flipped.
#[test]
fn an_altered_proof_never_passes_and_never_panics() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(5));
    let (mut prove, mut contradictions) = (prove(&folder.path().join("a"), 6, 5), 0);
    finish(&prove);
    let (book, judge) =
        (Book::open(&prove.path).unwrap(), ExactSolver::new(size(6, 5, 4), 16).unwrap());
    let claims: Vec<_> = book.proven().filter(|(position, _)| position.plies() > 3).collect();
    for round in 0..100 {
        let (mut entries, (position, _)) =
            (Entries::new(book.size()), claims[rng.usize(..claims.len())]);
        entries.absorb(&book).unwrap();
        let score = judge.solve(&position).unwrap().0.value();
        let lie = if rng.bool() {
            Bounds::between(score + 1, 64)
        } else {
            Bounds::between(-64, score - 1)
        };
        entries.proven.insert(position.key(), lie);
        entries.proven.retain(|&key, _| {
            round < 10 || Position::from_key(book.size(), key).plies() >= position.plies()
        });
        if round % 4 == 0 {
            entries.proven.insert(position.key() ^ 1 << rng.u32(..36), lie);
        }
        let Ok(altered) = Book::from_bytes(entries.encode()) else { continue };
        let plan = Verify { megabytes: 4, ..Verify::default() };
        assert!(
            altered.verify(&plan, &mut |_, _| ()).is_ok_and(|findings| !findings.faults.is_empty())
        );
        // A shard takes the lie on trust, and so does a solve that goes on from it.
        let shard =
            altered.verify(&Verify { shard: "1/3".parse().unwrap(), ..plan }, &mut |_, _| ());
        (prove.known, prove.path) = (Some(altered), folder.path().join("a"));
        let resumed = prove.run(Budget::new().with_nodes(1000), &mut |_, _| ());
        contradictions += usize::from(shard.is_err() || resumed.is_err());
    }
    assert!(contradictions > 10, "{contradictions}");
}

#[test]
fn a_proof_stays_about_its_own_position() {
    let folder = tempfile::tempdir().unwrap();
    let [a, b] = ["a", "b"].map(|name| prove(&folder.path().join(name), 5, 4));
    let b = Prove { position: Position::parse("33", size(5, 4, 4)).unwrap(), ..b };
    let (_, _, (_, jobs)) = (finish(&a), finish(&b), b.jobs(1, &Budget::new()).unwrap());
    let (before, other) = (std::fs::read(&a.path).unwrap(), Book::open(&b.path).unwrap());
    let refusals = [
        Prove::new(&a.path, b.position).run(Budget::new(), &mut |_, _| ()).map(drop),
        a.work(&jobs, Shard::WHOLE, &Budget::new()).map(drop),
        merge(&[&b.path], &a.path),
        merge(&[&a.path, &b.path], folder.path().join("c")),
        Strip::new(&a.path).run(&other, &mut |_, _| ()),
    ];
    for cause in refusals.map(|refusal| refusal.unwrap_err().to_string()) {
        assert!(cause.contains(&a.position.fen()) && cause.contains(&b.position.fen()), "{cause}");
    }
    assert_eq!(std::fs::read(&a.path).unwrap(), before);
}

#[test]
fn a_late_bound_is_found_in_both_mirror_images() {
    let folder = tempfile::tempdir().unwrap();
    for (moves, size) in
        [("6441156116263261223", size(6, 5, 4)), ("cccbebedbeecbdeddcbbgf", size(7, 9, 4))]
    {
        let position = Position::parse(moves, size).unwrap();
        let prove = |position| Prove::new(folder.path().join(moves), position);
        assert!(finish(&prove(position)).1 > 0);
        assert_eq!([position, position.mirror()].map(|image| finish(&prove(image)).1), [0, 0]);
        assert!(verify(&prove(position).path, "1/1").root.unwrap().meets(Goal::Result));
    }
}

#[test]
fn the_likely_winner_is_found_without_being_told() {
    let folder = tempfile::tempdir().unwrap();
    // Published: the second player wins on 6x8, and the first on 6x7.
    for (height, winner) in [(8, Player::Yellow), (7, Player::Red)] {
        let [untold, misled] = [None, Some(winner.opponent())].map(|expected| {
            let path = folder.path().join(format!("{expected:?}{height}"));
            finish(&Prove { expected, threshold: 5000, megabytes: 32, ..prove(&path, 6, height) }).1
        });
        assert!(untold < misled, "{untold} {misled}");
    }
}

#[test]
fn a_strip_goes_on_from_its_bookmark() {
    let folder = tempfile::tempdir().unwrap();
    let prove = prove(&folder.path().join("proof"), 6, 6);
    finish(&prove);
    let stripped = |name: &str, bookmark: Option<Vec<u8>>| {
        let strip = Strip { nodes: 1000, megabytes: 4, ..Strip::new(folder.path().join(name)) };
        let path = strip.path.with_extension("bookmark");
        bookmark.inspect(|bytes| std::fs::write(&path, bytes).unwrap());
        let mut reports = 0;
        strip.run(&Book::open(&prove.path).unwrap(), &mut |_, _| reports += 1).unwrap();
        assert!(!path.exists());
        (Book::open(&strip.path).unwrap().proven().count(), reports)
    };
    // The stored bookmark says that the three positions of ply 1 are done, and needed no move. Then only the root is left.
    assert_eq!(stripped("resumed", std::fs::read("../../tests/stored/v1.bookmark").ok()), (1, 0));
    let whole = stripped("whole", None);
    assert!(whole.0 > 10 && whole.1 > 0);
    assert_eq!(stripped("stale", Some(b"quatre bookmark 1: 1 7 3\n".to_vec())), whole);
}

#[test]
fn a_finished_book_is_stripped_again_for_a_shorter_search() {
    let folder = tempfile::tempdir().unwrap();
    let prove = prove(&folder.path().join("proof"), 6, 6);
    finish(&prove);
    let strip = |name: &str, nodes| {
        let strip = Strip { nodes, megabytes: 4, ..Strip::new(folder.path().join(name)) };
        strip.run(&Book::open(&prove.path)?, &mut |_, _| ())?;
        Book::open(&strip.path)
    };
    let [long, again, fresh] =
        [("a", 20_000), ("a", 1000), ("b", 1000)].map(|(name, nodes)| strip(name, nodes).unwrap());
    assert!(again.threshold() == 1000 && again.proof().unwrap().filled == 36);
    assert!(long.proven().count() * 2 < fresh.proven().count().min(again.proven().count()));
    let cause = strip("a", 20_000).unwrap_err().to_string();
    assert!(cause.contains("stripped with --nodes 1000"), "{cause}");
    assert_eq!(Book::open(folder.path().join("a")).unwrap().bytes(), again.bytes());
}

/// Proves `position`, and requires `verify` and the independent checker to find the same result in the file.
fn prove_verify_and_check(folder: &Path, position: Position, goal: Goal) {
    let prove = Prove { goal, megabytes: 1, ..Prove::new(folder.join("proof"), position) };
    let bounds = finish(&prove).0;
    let (findings, book) = (verify(&prove.path, "1/1"), Book::open(&prove.path).unwrap());
    let root = findings.root.unwrap();
    assert!(bounds.meets(goal) && findings.faults.is_empty(), "\n{position}");
    assert!(root.meets(goal) && root.sign() == bounds.sign(), "\n{position}");
    assert!(goal == Goal::Result || root == bounds, "\n{position}");

    let (mut certificate, mut printed) = (Vec::new(), String::new());
    let certify = Certify { megabytes: Some(1), ..Certify::default() };
    certify.run(&book, &mut certificate, &mut |_, _, _| ()).unwrap();
    let print = |line: &str| {
        printed += line;
        Ok(())
    };
    quatre_check::check(&certificate[..], &Default::default(), print).unwrap();
    let result = match bounds.lower.outcome(&position) {
        Outcome::Win(Player::Red) => "the first player wins",
        Outcome::Win(Player::Yellow) => "the second player wins",
        Outcome::Draw => "a draw",
    };
    assert!(printed.ends_with(result), "{printed}\n{position}");
    std::fs::remove_file(&prove.path).unwrap();
}

fn prove_seeded_positions(count: usize) {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), fastrand::Rng::with_seed(count as u64));
    let sides = [(7, 6), (7, 6), (4, 4), (6, 5), (5, 9), (8, 7), (9, 6), (8, 8), (13, 4), (10, 7)];
    for _ in 0..count {
        let (width, height) = sides[rng.usize(..sides.len())];
        let size = size(width, height, if width > 4 && rng.u8(..6) == 0 { 5 } else { 4 });
        let plies = size.cells().saturating_sub(rng.usize(1..26));
        let position = random_game(size, plies, rng.u8(..8) > 0, &mut rng).position();
        let goal = if rng.u8(..4) == 0 { Goal::Exact } else { Goal::Result };
        prove_verify_and_check(folder.path(), position, goal);
    }
}

#[test]
fn what_is_called_proven_passes_verify_and_the_checker() {
    // A static rule settles this position, and not its mirror image.
    let position: Position = "426563546651252247662".parse().unwrap();
    for image in [position, position.mirror()] {
        prove_verify_and_check(tempfile::tempdir().unwrap().path(), image, Goal::Result);
    }
    prove_seeded_positions(60);
}

#[test]
#[ignore = "takes minutes"]
fn ten_thousand_proofs_pass_verify_and_the_checker() {
    prove_seeded_positions(10_000);
}

#[test]
fn a_proof_holds_its_result_even_if_another_file_supplied_it() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["a", "b"].map(|name| prove(&folder.path().join(name), 6, 4));
    finish(&first);
    assert_eq!(finish(&Prove { known: Book::open(&first.path).ok(), ..second }).1, 0);
    // The second player wins on 6x4.
    assert_eq!(verify(&folder.path().join("b"), "1/1").root.unwrap().sign(), Some(-1));
}
