//! From a proof to the book that plays it.
//!
//! It follows every game in which the favoured side keeps to one strategy. Where a short search from
//! an empty table finds a move that keeps the result, nothing is stored, and the game is left there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use quatre_board::{Outcome, Player, Position};
use quatre_platform::Pool;
use quatre_solver::{Budget, Contradiction, Goal, Prover, Recorder, Score};

use super::workbench::knowing;
use crate::book::builder::entries::Entries;
use crate::book::error::BookError;
use crate::book::format::ProofInfo;
use crate::book::kinds::{BOOK, claim};
use crate::book::stored::Book;

/// The table of the short search, which an engine with the usual table begins in too.
const COLD_MEGABYTES: usize = 4;

/// How a proof is stripped. After a kill, the same call resumes at the ply that it was in.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Strip {
    /// The new book's file.
    pub path: PathBuf,
    /// The most nodes of the short search.
    pub nodes: u64,
    /// How many positions are searched at once.
    pub threads: usize,
    /// The size of the table that holds the whole proof.
    pub megabytes: usize,
}

impl Strip {
    /// The nodes unless a number is chosen: under half a second in an opening.
    pub const DEFAULT_NODES: u64 = 200_000;

    /// Into the file at `path`, on one thread with 64 MB.
    pub fn new(path: impl Into<PathBuf>) -> Strip {
        Strip { path: path.into(), nodes: Self::DEFAULT_NODES, threads: 1, megabytes: 64 }
    }

    /// Keeps of `proof` what the winner needs to win, or each side to draw, and fills that out.
    /// `progress` is told how many positions are done, and how many have been found.
    pub fn run(
        &self,
        proof: &Book,
        progress: &mut dyn FnMut(usize, usize),
    ) -> Result<(), BookError> {
        Contradiction::catch(|| self.fill(proof, progress))?
    }

    fn fill(&self, proof: &Book, progress: &mut dyn FnMut(usize, usize)) -> Result<(), BookError> {
        let info = proof.proof().ok_or(BookError::Unproven)?;
        let (root, whole) = (info.root, knowing(&info.root, self.megabytes, [proof])?);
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
        let done_before = entries.proof.map_or(0, |old| old.filled);
        let info = ProofInfo { goal: Goal::Result, filled: 0, ..info };
        BookError::at(file.path(), || entries.join(info))?;
        // The positions in which a favoured player is to move, by ply.
        let mut open: BTreeMap<usize, BTreeSet<u128>> = BTreeMap::new();
        for player in players.iter().copied() {
            let starts = if player == root.mover() {
                vec![root]
            } else {
                root.children().map(|(_, child)| child).collect()
            };
            starts
                .iter()
                .for_each(|start| _ = open.entry(start.plies()).or_default().insert(start.key()));
        }
        let (mut done, mut found) = (0, 0);
        while let Some((ply, keys)) = open.pop_first() {
            found += keys.len();
            let choose = |cold: &mut std::io::Result<Prover>, key: u128| {
                let position = Position::from_key(root.size(), key);
                let bounds = |position: &Position| {
                    Prover::settled(position)
                        .and_then(|(at, flip)| Some(entries.proven.get(&at.key())?.flipped(flip)))
                        .unwrap_or(Recorder::UNKNOWN)
                };
                let mut children = position.children().map(|(_, child)| child);
                let stored = children.find(|child| bounds(child).upper <= -beta);
                // The root, and a position after a forced reply, have entries of their own. Those
                // would end the short search before it had found a move.
                let is_listed = key == root.key() || bounds(&position).lower >= beta;
                let cold = cold.as_mut().map_err(|error| std::io::Error::from(error.kind()))?;
                let mut is_near = || !is_listed && self.is_near(cold, &position, beta);
                match stored.is_some() || ply < done_before || is_near() {
                    true => Ok(stored),
                    false => proving_child(&whole, &position, beta).map(Some),
                }
            };
            let mut chosen = Vec::new();
            Pool::new(self.threads).run(
                keys.into_iter(),
                || Prover::new(root.size(), COLD_MEGABYTES),
                choose,
                |child| {
                    if let Some(child) = child.transpose()? {
                        chosen.extend(child);
                        done += 1;
                        progress(done, found);
                    }
                    Ok::<_, BookError>(())
                },
            )?;
            for child in chosen {
                keep(&mut entries, &child, -beta.below(), -beta)?;
                let replies =
                    child.children().filter(|(_, reply)| Score::at_sight(reply).is_none());
                replies.for_each(|(_, reply)| {
                    _ = open.entry(ply + 2).or_default().insert(reply.key())
                });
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
        entries.save(&file)
    }

    /// Whether the short search shows that the mover reaches `beta`.
    fn is_near(&self, cold: &mut Prover, position: &Position, beta: Score) -> bool {
        cold.clear();
        cold.narrow(position, Goal::Result, &Budget::new().with_nodes(self.nodes)).lower >= beta
    }
}

/// Stores that the question of `beta` in `position` has the answer `value`.
fn keep(
    entries: &mut Entries,
    position: &Position,
    beta: Score,
    value: Score,
) -> Result<(), BookError> {
    let bounds = Recorder::UNKNOWN.after(beta.value(), value.value());
    Prover::settled(position)
        .map_or(Ok(()), |(settled, flip)| entries.prove(&settled, bounds.flipped(flip)))
}

/// The position after a move that reaches `beta`: one that the proof has, or else that a search finds.
pub(super) fn proving_child(
    whole: &Prover,
    position: &Position,
    beta: Score,
) -> Result<Position, BookError> {
    let (children, budget) = (|| position.children().map(|(_, child)| child), Budget::new());
    let known = || children().find(|child| whole.known(child).upper <= -beta);
    let searched = || whole.test(position, beta, &budget).ok().and_then(|_| known());
    let each = || children().find(|child| whole.move_reaches(child, beta, &budget) == Ok(true));
    known().or_else(searched).or_else(each).ok_or(BookError::Corrupt("one of its bounds is false"))
}
