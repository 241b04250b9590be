//! From a proof to a certificate, which a checker can confirm without trusting the solver.

use std::collections::HashSet;
use std::io::Write;

use quatre_board::{Outcome, Player};
use quatre_solver::Budget;
use quatre_solver::certificate::{Assignment, Claim, Failure, Item};

use super::checkpoint::solver_with_bounds;
use super::outline::Outline;
use crate::book::builder::Shard;
use crate::book::error::BookError;
use crate::book::stored::Book;

/// The default size of each hash table while certifying, in bytes per node that the proof took, up to [`MOST_MEGABYTES`].
const BYTES_PER_NODE: u64 = 6;
const MOST_MEGABYTES: u64 = 3072;

/// The settings for turning a proof into a certificate that `quatre-check` can confirm. See docs/certificates.md.
///
/// ```
/// use quatre::book::{Book, Certify};
///
/// let (proof, mut certificate) = (Book::open("../../books/proofs/6x4.proof")?, Vec::new());
/// Certify::default().run(&proof, &mut certificate, &mut |_bytes, _done, _total| ())?;
/// assert!(certificate.starts_with(b"QUATRECT"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Certify {
    /// If set, the certificate covers only this share of the positions to prove, so that several runs can divide the work.
    pub shard: Option<Shard>,
    /// The lines that `quatre-check` printed for earlier certificates. Each states a position's result, which is not proven
    /// again.
    pub given: HashSet<String>,
    /// The size in megabytes of the solver's table, and of the table of reusable subproofs. By default it follows the proof's
    /// cost.
    pub megabytes: Option<usize>,
}

impl Certify {
    /// Returns the size of each table for `proof`: the one that is set, or else one that suits the proof's cost.
    pub fn megabytes_for(&self, proof: &Book) -> usize {
        let bytes = proof.proof().map_or(0, |info| info.nodes.saturating_mul(BYTES_PER_NODE));
        self.megabytes.unwrap_or((bytes >> 20).clamp(16, MOST_MEGABYTES) as usize)
    }

    /// Writes the certificate to `out`. `progress` receives the bytes written, the claims done, and the total of claims.
    pub fn run(
        &self,
        proof: &Book,
        out: &mut dyn Write,
        progress: &mut dyn FnMut(u64, usize, usize),
    ) -> Result<(), BookError> {
        let info = proof.proof().ok_or(BookError::Unproven)?;
        let (position, megabytes) = (info.root, self.megabytes_for(proof));
        let solver = solver_with_bounds(&position, megabytes, [proof])?;
        let result = Some(solver.known(&position))
            .filter(|bounds| bounds.sign().is_some() && position.outcome().is_none())
            .ok_or(BookError::Unproven)?;
        let (whole, claims) = match result.lower.outcome(&position) {
            Outcome::Win(prover) => {
                let claim = Claim { position, prover, must_win: true };
                (Item::Claim(claim), vec![claim])
            }
            Outcome::Draw => {
                let holds = |prover| Claim { position, prover, must_win: false };
                (Item::Draw(position), vec![holds(Player::Red), holds(Player::Yellow)])
            }
        };
        let Outline { leaves, inner } = Outline::of(proof, &claims);
        let given: HashSet<Claim> = leaves
            .iter()
            .filter(|claim| self.given.contains(&line(claim)))
            .flat_map(|&claim| [claim, Claim { position: claim.position.mirror(), ..claim }])
            .collect();
        let items: Vec<Item> = match self.shard {
            Some(shard) => {
                let own = (0..leaves.len()).filter(|&at| shard.has_in_one_run(at, leaves.len()));
                let open = own.clone().map(|at| leaves[at]).filter(|claim| !given.contains(claim));
                // The checker refuses a certificate with no claim, so a finished shard proves its last one again.
                let again = own.clone().next_back().map(|at| leaves[at]).or(leaves.last().copied());
                match Vec::from_iter(open.map(Item::Claim)) {
                    items if items.is_empty() => vec![again.map_or(whole, Item::Claim)],
                    items => items,
                }
            }
            None if given.is_empty() => vec![whole],
            None => inner.into_iter().map(Item::Lemma).chain([whole]).collect(),
        };
        // A shard's certificate relies on no earlier claim, so that it can be checked alone.
        let given = &if self.shard.is_some() { HashSet::new() } else { given };
        let progress = &mut |totals: quatre_solver::certificate::Totals| {
            progress(totals.bytes, totals.items, items.len())
        };
        match solver
            .certify(Assignment { items: &items, given, megabytes, out, progress }, &Budget::new())
        {
            Ok(_) => Ok(()),
            Err(Failure::Io(error)) => Err(error.into()),
            Err(_) => Err(BookError::Corrupt("one of its bounds is false")),
        }
    }
}

/// Returns the text that `quatre-check` prints once it has confirmed that `prover` wins, or does not lose, in `position`.
fn line(Claim { position, prover, must_win }: &Claim) -> String {
    let (size, fen) = (position.size(), quatre_board::notation::fen::write(position));
    let player = if *prover == Player::Red { "first" } else { "second" };
    let result = if *must_win { "wins" } else { "does not lose" };
    format!(
        "{}x{} connect {}, {fen}: the {player} player {result}",
        size.width(),
        size.height(),
        size.connect()
    )
}
