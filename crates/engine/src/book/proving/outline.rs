//! The first moves of a proof's strategy, cut into claims that can be certified separately.
//!
//! The outline depends only on the proof's file, so every shard and every run finds the same claims.

use std::collections::{HashMap, HashSet, VecDeque};

use quatre_board::Position;
use quatre_solver::certificate::Claim;
use quatre_solver::{Oracle, Score};

use crate::book::stored::Book;

/// The strategy is expanded until it has about this many leaves.
const LEAVES: usize = 2048;

/// The tree of claims near the root of a proof. Each claim is listed after the claims that it relies on.
#[derive(Debug, Default)]
pub struct Outline {
    /// The claims that were not expanded, each of which needs a proof of its own.
    pub leaves: Vec<Claim>,
    /// The claims that follow from the claims about their children.
    pub inner: Vec<Claim>,
}

impl Outline {
    /// Expands the `claims` about the root of `proof`, breadth first.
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

/// Restates `claim` for `position` after its forced moves. Returns `None` if those moves end the game.
fn settled(claim: &Claim, position: &Position) -> Option<Claim> {
    Some(Claim { position: quatre_solver::settled(position)?.0, ..*claim })
}

/// Returns the claims about children from which `claim` follows, if the proof stores them. Where the opponent is to move and
/// fewer than two children are stored, the position may have been proven by splitting the board, so it is not expanded.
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
