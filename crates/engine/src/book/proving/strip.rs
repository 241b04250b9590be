//! Stripping a proof down to a small book that is enough to play its result.
//!
//! Stripping follows every game in which the winner, or each side of a draw, keeps to one strategy. Where a short search from an
//! empty table finds a move that keeps the result, nothing is stored, and the game is followed no further.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use quatre_board::{Outcome, Player, Position};
use quatre_platform::{Instant, Pool};
use quatre_solver::{Bounds, Budget, ExactSolver, Goal, Score};

use super::bookmark::Bookmark;
use super::checkpoint::solver_with_bounds;
use crate::book::builder::entries::Entries;
use crate::book::error::BookError;
use crate::book::format::ProofInfo;
use crate::book::kinds::{BOOK, claim};
use crate::book::stored::Book;

/// The table size of the search that tests whether a move is easy enough to leave out of the book. An engine with the default
/// table also begins its searches in this much of it.
const COLD_MEGABYTES: usize = 4;
/// This many positions are searched in one batch. Then their moves are stored, so that later positions can transpose into them.
const RUN: usize = 256;
/// The time between two saves of the book that is being made from a proof, besides the save after each ply.
const SAVE_INTERVAL: Duration = Duration::from_secs(20);

/// The settings for stripping a proof down to a small book that plays its result. A killed run resumes when it is run again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Strip {
    /// The new book's file.
    pub path: PathBuf,
    /// A move is left out of the book if a search finds it within this many nodes.
    pub nodes: u64,
    /// How many positions are searched at once.
    pub threads: usize,
    /// The size in megabytes of the transposition table that holds the whole proof.
    pub megabytes: usize,
}

impl Strip {
    /// The default node limit for finding a move that the book leaves out: about a twentieth of a second.
    pub const DEFAULT_NODES: u64 = 40_000;

    /// Creates the settings for stripping into the file at `path`, on one thread with a table of 64 MB.
    pub fn new(path: impl Into<PathBuf>) -> Strip {
        Strip { path: path.into(), nodes: Self::DEFAULT_NODES, threads: 1, megabytes: 64 }
    }

    /// Writes a book with the moves that the winner needs to win, or each side to draw, and searches for any that `proof` lacks.
    /// `progress` receives the number of positions that are done, and the number found so far.
    pub fn run(
        &self,
        proof: &Book,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<(), BookError> {
        let info = proof.proof().ok_or(BookError::Unproven)?;
        let (root, whole) = (info.root, solver_with_bounds(&info.root, self.megabytes, [proof])?);
        let result = Some(whole.known(&root))
            .filter(|bounds| bounds.meets(Goal::Result))
            .ok_or(BookError::Unproven)?;
        let (players, beta) = match result.lower.outcome(&root) {
            Outcome::Win(winner) => (vec![winner], Score::new(1)),
            Outcome::Draw => (vec![Player::Red, Player::Yellow], Score::DRAW),
        };
        let (file, mut entries) = (claim(&self.path, BOOK)?, Entries::new(root.size()));
        if file.has_content() {
            entries.absorb(&Book::open_for(file.path(), root.size())?)?;
        }
        let (bookmark, bounds_before) = (Bookmark::beside(&self.path)?, entries.proven.len());
        let info = ProofInfo { goal: Goal::Result, filled: 0, ..info };
        let filled = BookError::at(file.path(), || self.resume(&mut entries, info, &bookmark))?;
        // The positions in which the winner, or either side of a draw, is to move, by ply.
        let mut open: BTreeMap<usize, BTreeSet<u128>> = BTreeMap::new();
        let replies = root
            .children()
            .map(|(_, child)| child)
            .filter(|child| players.contains(&child.mover()));
        for start in replies.chain(players.contains(&root.mover()).then_some(root)) {
            open.entry(start.plies()).or_default().insert(start.key());
        }
        let (mut done, mut found, mut saved) = (0, 0, Instant::now());
        while let Some((ply, keys)) = open.pop_first() {
            let keys = Vec::from_iter(keys);
            let tested = if ply < filled { keys.len() } else { bookmark.done(ply, bounds_before) };
            found += keys.len();
            for (at, run) in (0..).step_by(RUN).zip(keys.chunks(RUN)) {
                let task =
                    Task { entries: &entries, whole: &whole, root, beta, is_tested: at < tested };
                for child in self.choose(&task, run)? {
                    keep(&mut entries, &child, -beta.below(), -beta)?;
                }
                done += run.len();
                if at < tested {
                    continue;
                }
                progress(done, found);
                if saved.elapsed() >= SAVE_INTERVAL {
                    entries.save(&file)?;
                    bookmark.set(ply, entries.proven.len(), at + run.len())?;
                    saved = Instant::now();
                }
            }
            // The engine plays any stored move, also one that was stored for another position.
            for position in keys.iter().map(|&key| Position::from_key(root.size(), key)) {
                let replies =
                    stored_children(&entries, &position, beta).flat_map(|child| child.children());
                for (_, reply) in replies.filter(|(_, reply)| Score::at_sight(reply).is_none()) {
                    open.entry(ply + 2).or_default().insert(reply.key());
                }
            }
            entries.join(ProofInfo { filled: ply + 1, ..info })?;
            entries.save(&file)?;
        }
        for player in players {
            let (asked, value) =
                if player == root.mover() { (beta, beta) } else { (-beta.below(), -beta) };
            keep(&mut entries, &root, asked, value)?;
        }
        entries.join(ProofInfo { filled: root.size().cells(), ..info })?;
        entries.save(&file).map(|()| bookmark.close())
    }

    /// Prepares the output file's `entries` for resuming, and returns how many plies need no more work. If the file was made with
    /// a higher node limit for the moves that it leaves out, it keeps its moves, and every ply is tested again.
    fn resume(
        &self,
        entries: &mut Entries,
        info: ProofInfo,
        bookmark: &Bookmark,
    ) -> Result<usize, BookError> {
        let earlier = Some(entries.header.threshold).filter(|&n| n > 0 && entries.proof.is_some());
        entries.join(info)?;
        match earlier {
            Some(found) if found < self.nodes => {
                return Err(BookError::StrippedFurther { found, wanted: self.nodes });
            }
            Some(found) if found > self.nodes => {
                entries.proof = entries.proof.map(|old| ProofInfo { filled: 0, ..old });
                bookmark.set(0, 0, 0)?;
            }
            _ => (),
        }
        entries.header.threshold = self.nodes;
        Ok(entries.proof.map_or(0, |proof| proof.filled))
    }

    /// Chooses a move for each position in `keys` that needs one in the book, and returns the positions after those moves.
    fn choose(&self, task: &Task<'_>, keys: &[u128]) -> Result<Vec<Position>, BookError> {
        let Task { entries, whole, root, beta, is_tested } = *task;
        let choose = |cold: &mut std::io::Result<ExactSolver>, &key: &u128| {
            let position = Position::from_key(root.size(), key);
            // The root, and a position after a forced reply, have entries of their own. Those
            // would end the short search before it had found a move.
            let is_listed = key == root.key() || stored(entries, &position).lower >= beta;
            let cold = cold.as_mut().map_err(|error| std::io::Error::from(error.kind()))?;
            let is_served = stored_children(entries, &position, beta).next().is_some()
                || !is_listed && self.is_found_quickly(cold, &position, beta);
            (!is_served).then(|| proving_child(whole, &position, beta)).transpose()
        };
        let mut chosen = Vec::new();
        if !is_tested {
            Pool::new(self.threads).run(
                keys.iter(),
                || ExactSolver::new(root.size(), COLD_MEGABYTES),
                choose,
                |child| child.transpose().map(|child| chosen.extend(child.flatten())),
            )?;
        }
        Ok(chosen)
    }

    /// Tells whether a search from an empty table proves a score of at least `beta` within the node limit.
    fn is_found_quickly(&self, cold: &mut ExactSolver, position: &Position, beta: Score) -> bool {
        cold.clear();
        cold.test_frozen(position, beta, &Budget::new().with_nodes(self.nodes))
            .is_ok_and(|bounds| bounds.lower >= beta)
    }
}

/// The inputs for choosing the book's moves in one batch of positions.
#[derive(Clone, Copy)]
struct Task<'a> {
    entries: &'a Entries,
    whole: &'a ExactSolver,
    root: Position,
    beta: Score,
    /// Whether an earlier, interrupted run has already done this batch.
    is_tested: bool,
}

/// Returns the bounds that the new book has for `position`.
fn stored(entries: &Entries, position: &Position) -> Bounds {
    quatre_solver::settled(position)
        .and_then(|(at, flip)| Some(entries.proven.get(&at.key())?.flipped(flip)))
        .unwrap_or(Bounds::UNKNOWN)
}

/// Returns the children of `position` by which, according to the new book, the mover scores at least `beta`.
fn stored_children<'a>(
    entries: &'a Entries,
    position: &Position,
    beta: Score,
) -> impl Iterator<Item = Position> + use<'a> {
    position
        .children()
        .map(|(_, child)| child)
        .filter(move |child| stored(entries, child).upper <= -beta)
}

/// Stores a bound on `position`: its score is at least `value` if `value >= beta`, and otherwise at most `value`.
fn keep(
    entries: &mut Entries,
    position: &Position,
    beta: Score,
    value: Score,
) -> Result<(), BookError> {
    let bounds = Bounds::of_answer(beta.value(), value.value());
    quatre_solver::settled(position)
        .map_or(Ok(()), |(settled, flip)| entries.prove(&settled, bounds.flipped(flip)))
}

/// Returns the position after a move that scores at least `beta`. It takes the proof's move if there is one, and else searches.
pub(super) fn proving_child(
    whole: &ExactSolver,
    position: &Position,
    beta: Score,
) -> Result<Position, BookError> {
    let (children, budget) = (|| position.children().map(|(_, child)| child), Budget::new());
    let known = || children().find(|child| whole.known(child).upper <= -beta);
    let searched = || whole.test(position, beta, &budget).ok().and_then(|_| known());
    let each = || children().find(|child| whole.move_reaches(child, beta, &budget) == Ok(true));
    let child = known().or_else(searched).or_else(each);
    whole.check()?;
    child.ok_or(BookError::Corrupt("one of its bounds is false"))
}
