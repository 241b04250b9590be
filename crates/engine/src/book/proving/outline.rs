//! The first moves of a proof's strategy, cut into claims that can be certified separately.
//!
//! The outline depends only on the proof's file, so every shard and every run finds the same claims.

use std::collections::{HashMap, HashSet, VecDeque};

use quatre_board::Position;
use quatre_solver::certificate::Claim;
use quatre_solver::{Oracle, Score};

use crate::book::stored::Book;

/// The top of a proof's game tree is expanded until it has about this many leaves, each of which is then certified separately.
const LEAVES: usize = 2048;

/// The top of a proof's game tree, as claims that a player wins or does not lose a position. Children come before parents.
#[derive(Debug, Default)]
pub struct Outline {
    /// The claimed results of the positions at the tree's leaves, each of which needs a proof of its own.
    pub leaves: Vec<Claim>,
    /// The claimed results of the positions inside the tree, which follow from those of their children.
    pub inner: Vec<Claim>,
}

impl Outline {
    /// Builds the top of the game tree of `proof` breadth first, starting from `claims`, the results claimed for its root.
    pub fn of(proof: &Book, claims: &[Claim]) -> Outline {
        let mut outline = Outline::default();
        for root in claims.iter().filter_map(|claim| settled(claim, &claim.position)) {
            let (mut unfolded, mut seen) = (HashMap::new(), HashSet::from([root.position.key()]));
            let mut queue = VecDeque::from([root]);
            while seen.len() - unfolded.len() < LEAVES
                && let Some(claim) = queue.pop_front()
            {
                if let Some(below) = below(proof, &claim) {
                    queue.extend(below.iter().filter(|next| seen.insert(next.position.key())));
                    unfolded.insert(claim.position.key(), below);
                }
            }
            outline.gather(root, &unfolded, &mut HashSet::new());
        }
        outline
    }

    fn gather(
        &mut self,
        claim: Claim,
        unfolded: &HashMap<u128, Vec<Claim>>,
        seen: &mut HashSet<u128>,
    ) {
        match unfolded.get(&claim.position.key()) {
            _ if !seen.insert(claim.position.key()) => (),
            Some(below) => {
                below.iter().for_each(|&next| self.gather(next, unfolded, seen));
                self.inner.push(claim);
            }
            None => self.leaves.push(claim),
        }
    }
}

/// Returns a claim of the same result for `position` after its forced moves, or `None` if those moves end the game.
fn settled(claim: &Claim, position: &Position) -> Option<Claim> {
    Some(Claim { position: quatre_solver::settled(position)?.0, ..*claim })
}

/// Returns the results of child positions from which the result in `claim` follows, if `proof` stores them. With the prover's
/// opponent to move and under two children stored, the position may have been proven by a split, so it gives `None`.
fn below(proof: &Book, claim: &Claim) -> Option<Vec<Claim>> {
    let is_stored = |Claim { position, prover, must_win }: &Claim| {
        let bounds =
            proof.bounds(position).map(|bounds| bounds.flipped(position.mover() != *prover));
        bounds.is_some_and(|bounds| bounds.lower >= Score::new((*must_win).into()))
    };
    let mut children: Vec<_> = claim.position.children().collect();
    children.sort_by_key(|&(column, _)| column);
    let claims: Vec<Claim> =
        children.iter().filter_map(|(_, child)| settled(claim, child)).collect();
    match claim.position.mover() == claim.prover {
        true => claims.into_iter().find(is_stored).map(|next| vec![next]),
        false => (claims.iter().filter(|next| is_stored(next)).count() >= 2).then_some(claims),
    }
}
