//! Samples of the first plies of 7x6, whose proofs are too expensive to measure but whose scores are known.

use std::collections::HashSet;
use std::io::{self, BufWriter, Write};

use quatre::book::Book;
use quatre_board::{Position, Standard};
use quatre_solver::Score;
use quatre_solver::rules::node::Node;

use crate::games::game;
use crate::sample::{Outcome, Sample};

/// Prints `count` training samples from the opening book at `path`. Each is a position with the scores of all its safe moves.
pub fn run(path: &str, count: usize) -> anyhow::Result<()> {
    let (book, mut rng, mut seen) =
        (Book::open(path)?, fastrand::Rng::with_seed(1), HashSet::new());
    let mut out = BufWriter::new(io::stdout().lock());
    while seen.len() < count {
        let opening = game(book.size(), rng.usize(..8), [1.0, 0.5], &mut rng);
        let mut at: Position = opening[opening.len() - 1];
        let Some(score) = book.score(&at) else { continue };
        let mut beta = [score.value(), score.value() + 1, 1, 0][rng.usize(..4)];
        // As in a proof, one player makes a best move, and the other any that resists.
        loop {
            let node = Node::root(&at.board().convert(Standard));
            (at, beta) = (node.position(Standard), if node.is_opponents { 1 - beta } else { beta });
            let mut moves: Vec<_> =
                at.children().filter(|(_, child)| Score::at_sight(child).is_none()).collect();
            moves.sort_by_key(|&(column, _)| column);
            let scores = moves.iter().map(|(_, child)| Some(-book.score(child)?.value()));
            let Some(scores) =
                scores.collect::<Option<Vec<i32>>>().filter(|scores| scores.len() > 1)
            else {
                break;
            };
            let best = scores.iter().copied().max().unwrap_or_default();
            if (best >= beta || rng.u32(..4) == 0) && seen.insert((at.key(), beta)) {
                let children = scores.iter().map(|&score| (Outcome::Scores, score)).collect();
                writeln!(out, "{}", Sample { position: at, beta, children })?;
            }
            let slack = if best >= beta { 0 } else { rng.i32(0..6) };
            let fit: Vec<_> =
                moves.iter().zip(&scores).filter(|&(_, &score)| score >= best - slack).collect();
            (at, beta) = (fit[rng.usize(..fit.len())].0.1, 1 - beta);
        }
    }
    Ok(out.flush()?)
}
