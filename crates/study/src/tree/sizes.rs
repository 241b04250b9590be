//! Compares how many nodes plain Min-Max, alpha-beta and the engine's search visit.

use quatre_board::{Column, Position};
use quatre_engine::minimax::{Deepener, Evaluation, Worth, plain};
use quatre_solver::{Budget, Meter, Stopped};

use super::node::count;

/// The node limit for measuring the size of one search.
const MOST_NODES: u64 = 30_000_000;

/// The node counts of three kinds of search to the same depth. A count is `None` if it would take too long to measure.
///
/// ```
/// use quatre::{Evaluation, TreeSizes};
///
/// let sizes = TreeSizes::by_depth(&"4453".parse()?, Evaluation::Classic).nth(1).unwrap();
/// assert_eq!((sizes.depth, sizes.plain), (2, Some(1 + 7 + 49)));
/// # Ok::<(), quatre::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct TreeSizes {
    /// The number of plies that the three searches look ahead.
    pub depth: usize,
    /// The number of nodes that plain Min-Max visits.
    pub plain: Option<u64>,
    /// The number of nodes that alpha-beta visits when it tries the moves from the centre outwards.
    pub alpha_beta: Option<u64>,
    /// The number of nodes that the engine's own search visits, including its shallower iterations.
    pub engine: Option<u64>,
}

impl TreeSizes {
    /// Measures the searches at each depth from 1, until the board would be full or all three are too large to count.
    pub fn by_depth(
        position: &Position,
        evaluation: Evaluation,
    ) -> impl Iterator<Item = TreeSizes> {
        let moves: Vec<Column> = position.children().map(|(column, _)| column).collect();
        let spent = Budget::new().with_nodes(MOST_NODES);
        let mut search = Deepener::new(position, evaluation, &moves, 1, &spent);
        let mut last = TreeSizes { depth: 0, plain: Some(1), alpha_beta: Some(1), engine: Some(0) };
        let empty = if moves.is_empty() { 0 } else { position.size().cells() - position.plies() };
        (1..=empty).map_while(move |depth| {
            let by_cuts = |_| {
                let budget = Budget::new().with_nodes(MOST_NODES);
                let window = [-Worth::INFINITY, Worth::INFINITY];
                let found =
                    alpha_beta(position, depth, window, evaluation, &mut Meter::new(&budget));
                found.ok().map(|_| budget.nodes())
            };
            last = TreeSizes {
                depth,
                plain: last.plain.and_then(|_| count(position, depth).ok()),
                alpha_beta: last.alpha_beta.and_then(by_cuts),
                engine: (depth == 1 || search.deepen(&spent).is_ok()).then(|| spent.nodes()),
            };
            last.plain.or(last.alpha_beta).or(last.engine).map(|_| last)
        })
    }
}

/// Runs a plain alpha-beta search that keeps no tree, so that `meter` counts its nodes.
fn alpha_beta(
    position: &Position,
    depth: usize,
    [mut alpha, beta]: [Worth; 2],
    evaluation: Evaluation,
    meter: &mut Meter<'_>,
) -> Result<Worth, Stopped> {
    meter.tick()?;
    if let Some(worth) = plain::leaf(position, depth, evaluation) {
        return Ok(worth);
    }
    for (_, child) in position.children() {
        if alpha < beta {
            alpha = alpha.max(-alpha_beta(&child, depth - 1, [-beta, -alpha], evaluation, meter)?);
        }
    }
    Ok(alpha)
}
