use std::fs;
use std::path::Path;

use quatre_board::testing::{BruteForce, all_positions, random_game, size};
use quatre_board::{Position, Size};
use quatre_platform::beside;
use quatre_solver::{ExactSolver, Score};

use super::builder::entries::Entries;
use super::builder::journal::{Journal, Record};
use super::*;
use crate::book::kinds::{BOOK, claim};

fn job(path: &Path, size: Size, index: usize, count: usize) -> Build {
    let shard = format!("{}/{count}", index + 1).parse().unwrap();
    Build { shard, threads: 2, megabytes: 1, ..Build::new(path, size) }
}

fn built(size: Size, depth: usize) -> Book {
    let folder = tempfile::tempdir().unwrap();
    job(&folder.path().join("a"), size, 0, 1).cover(depth, &mut |_, _| ()).unwrap();
    Book::open(folder.path().join("a")).unwrap()
}

#[test]
fn a_built_book_has_the_scores_of_brute_force() {
    let (size, mut brute) = (size(4, 4, 4), BruteForce::default());
    let book = built(size, 11);
    for position in all_positions(size) {
        let is_stored = position.plies() <= 11 && Score::at_sight(&position).is_none();
        assert_eq!(
            book.score(&position).map(Score::value),
            is_stored.then(|| brute.score(&position))
        );
    }
}

#[test]
#[cfg(feature = "embedded-book")]
fn the_embedded_book_is_whole_and_has_the_published_results() {
    let book = Book::embedded();
    book.check().unwrap();
    assert!(book.bytes().len() <= 10_000_000 && book.depth() == 14);
    // A search knows nothing of how the last plies are packed.
    let (solver, mut rng) =
        (ExactSolver::new(Size::STANDARD, 16).unwrap(), fastrand::Rng::with_seed(14));
    for plies in (10..=14).flat_map(|plies| vec![plies; 4 << (plies - 10)]) {
        let position = random_game(Size::STANDARD, plies, true, &mut rng).position();
        assert_eq!(book.score(&position), Some(solver.solve(&position).unwrap().0), "{position}");
    }
    let rows = book.census(8).unwrap();
    // Markus Böck's counts, and the sequence A212693 of the OEIS.
    let results = [1, 4, 8].map(|ply| rows[ply].results.unwrap());
    assert_eq!(results, [[1, 2, 4, 0], [690, 200, 230, 0], [124_624, 14_676, 44_975, 0]]);
    let totals: Vec<u64> = rows.iter().map(|row| row.results.unwrap()[..3].iter().sum()).collect();
    assert_eq!(totals, [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184_275]);
    for (moves, score) in
        [("", 1), ("4455", 18), ("44455554221", -15), ("226744515337", 7), ("475772722323", 4)]
    {
        assert_eq!(book.score(&moves.parse().unwrap()), Some(Score::new(score)), "{moves}");
    }
}

#[test]
fn shards_merge_to_the_plain_build() {
    let (folder, size) = (tempfile::tempdir().unwrap(), size(5, 4, 4));
    let parts = [0, 1, 2].map(|index| folder.path().join(index.to_string()));
    for (index, path) in parts.iter().enumerate() {
        job(path, size, index, 3).cover(7, &mut |_, _| ()).unwrap();
    }
    assert!(Book::open(&parts[0]).unwrap().census(7).unwrap()[7].results.unwrap()[3] > 0);
    merge(&parts, folder.path().join("all")).unwrap();
    assert_eq!(fs::read(folder.path().join("all")).unwrap(), built(size, 7).bytes());
}

#[test]
fn a_journal_cut_at_any_byte_resumes_with_all_its_whole_records() {
    let (folder, size) = (tempfile::tempdir().unwrap(), size(4, 4, 4));
    let (path, book) = (folder.path().join("a"), built(size, 2));
    let leaves: Vec<_> = book.entries().filter(|(position, _)| position.plies() == 2).collect();
    let journal = Journal::open(&path, size).unwrap();
    leaves
        .iter()
        .for_each(|&(position, score)| journal.append(Record::Entry(position, score)).unwrap());
    assert!(
        Journal::open(&path, size).is_err_and(|error| error.to_string().contains("another build"))
    );
    drop(journal);
    let bytes = fs::read(beside(&path, "journal")).unwrap();
    for length in 0..60 {
        fs::write(beside(&path, "journal"), &bytes[..length]).unwrap();
        let left = leaves.len() - length.saturating_sub(13) / 20;
        job(&path, size, 0, 1).cover(2, &mut |_, total| assert_eq!(total, left)).unwrap();
        assert_eq!(fs::read(&path).unwrap(), book.bytes());
        fs::remove_file(&path).unwrap();
    }
}

#[test]
fn a_damaged_book_is_refused_with_its_cause() {
    let bytes = built(size(4, 4, 4), 5).bytes().to_vec();
    let cause = |bytes: &[u8]| Book::from_bytes(bytes.to_vec()).unwrap_err().to_string();
    for at in 0..bytes.len() {
        assert!(cause(&bytes[..at]).contains("truncated"), "{at}");
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        assert!(Book::from_bytes(flipped).is_err(), "{at}");
    }
    assert!(cause(&[&bytes[..8], &[4, 0], &bytes[10..]].concat()).contains("newer"));
    assert!(cause(&[&bytes[..], &[0]].concat()).contains("corrupt"));
    assert!(cause(b"moves,score\n").contains("not a quatre book"));
}

#[test]
fn verify_finds_a_wrong_entry_and_merge_refuses_it() {
    let (folder, size) = (tempfile::tempdir().unwrap(), size(4, 4, 4));
    let good = built(size, 4);
    assert!(
        good.verify(&Verify { threads: 2, ..Verify::default() }, &mut |_, _| ())
            .unwrap()
            .faults
            .is_empty()
    );
    // A parent is caught by its children, and a leaf by being solved again.
    for (moves, sample) in [("12", Some(0)), ("1212", None)] {
        let (wrong, mut entries) = (Position::parse(moves, size).unwrap(), Entries::new(size));
        for (position, score) in good.entries() {
            entries
                .insert(
                    &position,
                    if position.key() == wrong.key() {
                        Score::new(score.value() + 1)
                    } else {
                        score
                    },
                )
                .unwrap();
        }
        let path = folder.path().join(moves);
        entries.save(&claim(&path, BOOK).unwrap()).unwrap();
        let findings = Book::open(&path)
            .unwrap()
            .verify(&Verify { sample, threads: 2, ..Verify::default() }, &mut |_, _| ())
            .unwrap();
        assert!(findings.faults.iter().any(|(position, ..)| position.key() == wrong.key()));
        fs::write(folder.path().join("good"), good.bytes()).unwrap();
        assert!(
            merge(&[path], folder.path().join("good"))
                .unwrap_err()
                .to_string()
                .contains("two scores")
        );
    }
}

#[test]
fn deepening_adds_only_what_passes_its_threshold() {
    let (folder, size) = (tempfile::tempdir().unwrap(), size(6, 4, 4));
    let job = job(&folder.path().join("a"), size, 0, 1);
    job.cover(2, &mut |_, _| ()).unwrap();
    job.deepen(20, 300, &mut |_, _| ()).unwrap();
    let book = Book::open(&job.path).unwrap();
    assert_eq!((book.depth(), book.threshold()), (2, 300));
    let deep: Vec<_> = book.entries().filter(|(position, _)| position.plies() > 2).collect();
    assert!(deep.len() >= 20);
    for (position, score) in deep {
        let (solved, nodes) = ExactSolver::new(size, 2)
            .unwrap()
            .solve(&Position::from_key(size, position.key()))
            .unwrap();
        assert!(solved == score && nodes > 300);
    }
}

#[test]
fn an_abandoned_goal_is_neither_claimed_nor_trusted() {
    let (folder, size) = (tempfile::tempdir().unwrap(), size(4, 4, 4));
    let job = job(&folder.path().join("a"), size, 0, 1);
    let goal = |depth, threshold| Record::Goal(format::Header { size, depth, threshold });
    let journal = Journal::open(&job.path, size).unwrap();
    for record in [goal(8, 900), Record::Game(1), goal(8, 500), Record::Game(2)] {
        journal.append(record).unwrap();
    }
    assert_eq!(journal.replay(&mut Entries::new(size)).unwrap(), [2].into());
    drop(journal);
    job.cover(1, &mut |_, _| ()).unwrap();
    assert_eq!(Book::open(&job.path).unwrap().header().depth, 1);
}

#[test]
fn nothing_goes_into_a_book_that_would_keep_it_from_opening() {
    let (folder, size) = (tempfile::tempdir().unwrap(), size(4, 4, 4));
    // A full board, a won game, a win in one, and a score that the board cannot give.
    for (moves, score) in [("1212212134344343", 0), ("1212121", -5), ("121212", 5), ("12", 9)] {
        let (position, score) = (Position::parse(moves, size).unwrap(), Score::new(score));
        assert!(Entries::new(size).insert(&position, score).is_err(), "{moves}");
        let path = folder.path().join(moves);
        Journal::open(&path, size).unwrap().append(Record::Entry(position, score)).unwrap();
        merge(&[beside(&path, "journal")], &path).unwrap();
        assert_eq!(Book::open(&path).unwrap().entries().count(), 0, "{moves}");
    }
}

#[test]
fn a_flipped_bit_in_a_journal_costs_one_record_and_the_finished_games() {
    let (folder, size) = (tempfile::tempdir().unwrap(), size(4, 4, 4));
    let (path, book) = (folder.path().join("a"), built(size, 2));
    let journal = Journal::open(&path, size).unwrap();
    let records = book.entries().map(|(position, score)| Record::Entry(position, score));
    records.chain([Record::Game(1)]).for_each(|record| journal.append(record).unwrap());
    drop(journal);
    let (bytes, all) = (fs::read(beside(&path, "journal")).unwrap(), book.entries().count());
    for bit in 8 * 13..8 * 53 {
        let mut flipped = bytes.clone();
        flipped[bit / 8] ^= 1 << (bit % 8);
        fs::write(beside(&path, "journal"), flipped).unwrap();
        let mut entries = Entries::new(size);
        assert!(Journal::open(&path, size).unwrap().replay(&mut entries).unwrap().is_empty());
        let kept =
            book.entries().filter(|&(position, score)| entries.score(&position) == Some(score));
        assert_eq!(kept.count(), all - 1);
    }
}

#[test]
fn a_refused_write_changes_nothing() {
    let (folder, small, other) = (tempfile::tempdir().unwrap(), size(4, 4, 4), size(5, 4, 4));
    let [book, notes] = ["book", "notes"].map(|name| folder.path().join(name));
    fs::write(&book, built(small, 2).bytes()).unwrap();
    fs::write(&notes, "my notes").unwrap();
    let cause = |result: Result<(), BookError>| result.unwrap_err().to_string();
    assert!(cause(job(&book, other, 0, 1).cover(2, &mut |_, _| ())).contains("not 5x4"));
    assert!(cause(job(&notes, small, 0, 1).cover(2, &mut |_, _| ())).contains("not a quatre book"));
    assert!(cause(merge(&[&book], &notes)).contains("not a quatre book"));
    let held = claim(&book, BOOK).unwrap();
    assert!(cause(merge(&[&book], &book)).contains("another build or merge"));
    drop(held);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(&notes).unwrap(), "my notes");
    // An empty journal for the wrong board, which earlier releases could leave, is no obstacle.
    drop(Journal::open(&book, other).unwrap());
    job(&book, small, 0, 1).cover(3, &mut |_, _| ()).unwrap();
}

/// The expected results come from Christophe Steininger's table, except that of 13x4, which quatre proved.
#[test]
#[cfg(feature = "embedded-book")]
fn every_built_in_book_is_whole_and_has_the_published_result() {
    let published = [
        (1, "7x6 8x7 7x8 9x7 10x5 6x9 9x5 8x5 6x7"),
        (0, "7x7 5x10 5x9 7x5 5x8"),
        (-1, "8x6 9x6 12x4 11x4 10x4 6x8 9x4 8x8 13x4"),
    ];
    let boards =
        published.iter().flat_map(|(sign, names)| names.split(' ').map(move |name| (name, *sign)));
    assert_eq!(boards.clone().count(), quatre_books::BOOKS.len());
    for (name, sign) in boards {
        let size: Size = name.parse().unwrap();
        let (book, mut solver) =
            (Book::built_in(size).unwrap(), ExactSolver::new(size, 1).unwrap());
        book.check().unwrap();
        solver.set_book(Some(std::sync::Arc::new(book)));
        assert_eq!(solver.known(&Position::new(size)).sign(), Some(sign), "{name}");
    }
}

#[test]
fn no_book_with_an_altered_score_passes() {
    let (good, mut rng) = (built(size(5, 4, 4), 6), fastrand::Rng::with_seed(4));
    let all: Vec<_> = good.entries().collect();
    assert!(all.len() > 1000);
    for _ in 0..100 {
        let (mut entries, altered) = (Entries::new(good.size()), rng.usize(..all.len()));
        for (index, (position, score)) in all.iter().enumerate() {
            let change = if index != altered {
                0
            } else if score.value() > 0 {
                -1
            } else {
                1
            };
            entries.insert(position, Score::new(score.value() + change)).unwrap();
        }
        let plan = Verify { megabytes: 1, ..Verify::default() };
        let findings =
            Book::from_bytes(entries.encode()).unwrap().verify(&plan, &mut |_, _| ()).unwrap();
        assert!(findings.faults.iter().any(|(position, _)| position.key() == all[altered].0.key()));
    }
}

#[test]
fn a_packed_book_has_the_same_scores_and_no_others() {
    for (size, depth) in
        [(size(4, 4, 4), 15), (size(5, 4, 4), 10), (size(5, 4, 5), 7), (size(4, 5, 4), 1)]
    {
        let plain = built(size, depth);
        let packed = plain.packed().unwrap();
        let sorted = |book: &Book| {
            book.entries().map(|(at, score)| (at.key(), score)).collect::<format::Scores>()
        };
        assert!(packed.version() == 3 && sorted(&packed) == sorted(&plain), "{size}");
        assert_eq!(packed.census(depth).unwrap(), plain.census(depth).unwrap());
        // The solver also asks about parents that no game reaches, and about either mirror image.
        for (position, _) in plain.entries().step_by(7) {
            for other in position.mirror().parents() {
                assert_eq!(packed.score(&other), plain.score(&other), "{other}");
            }
        }
        assert!(depth != 10 || packed.bytes().len() < plain.bytes().len());
    }
}

#[test]
fn a_book_with_a_gap_or_a_contradiction_is_not_packed() {
    let (good, wrong) = (built(size(4, 4, 4), 4), Position::parse("123", size(4, 4, 4)).unwrap());
    for (change, cause) in [(None, "lacks positions"), (Some(3), "two scores")] {
        let mut entries = Entries::new(good.size());
        entries.header = good.header();
        for (position, score) in good.entries() {
            let score =
                if position.key() == wrong.key() { change.map(Score::new) } else { Some(score) };
            score.into_iter().for_each(|score| entries.insert(&position, score).unwrap());
        }
        let error = Book::from_bytes(entries.encode()).unwrap().packed().unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

/// The checksum is mended after each change, as it would be in a file that was made wrong on purpose.
#[test]
fn an_altered_packed_book_is_refused_or_found_wrong_or_still_right() {
    let plain = built(size(4, 4, 4), 6);
    let (bytes, mut caught) = (plain.packed().unwrap().bytes().to_vec(), 0);
    for at in (13..bytes.len() - 4).filter(|at| *at < 100 || at % 23 == 0) {
        let mut altered = bytes[..bytes.len() - 4].to_vec();
        altered[at] ^= 1 << (at % 8);
        altered.extend(crc32fast::hash(&altered).to_le_bytes());
        let Ok(book) = Book::from_bytes(altered) else { continue };
        if book.entries().any(|(position, score)| plain.score(&position) != Some(score)) {
            let plan = Verify { megabytes: 1, ..Verify::default() };
            assert!(!book.verify(&plan, &mut |_, _| ()).unwrap().faults.is_empty(), "{at}");
            caught += 1;
        }
    }
    assert!(caught >= 5);
}
