//! The weights and the constants that training makes. docs/training.md has the commands.

use std::sync::LazyLock;

use quatre_board::Size;

use super::estimate::Estimate;
use super::features::Inputs;
use super::large::LargeNetwork;
use super::small;
use crate::IS_SMALL;
use crate::isa::{Cpu, Row};
use crate::rows;

/// The thresholds that decide when each technique of ordering and splitting is worth its time. Costs and log-odds of failing are
/// in the logarithmic units of an [`Estimate`].
///
/// The seeded positions of `training/thresholds.sh` take 1.09 times the nodes without the large network, and 1.04 times without
/// backing out. Ordering every node would save 2 to 3% of the nodes, but no time. The long solves of
/// `training/long-thresholds.sh` take 1.19 times the nodes if only nodes four times as costly are split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thresholds {
    /// If the log-odds that a node's mover misses `beta` are at least this, the search expects to visit all of its children.
    pub sure_odds: i32,
    /// The estimated cost below which a node that is expected to search all its children does not order them.
    pub unordered_cost: i32,
    /// If a node's best-ranked move has at least this estimated search cost, the slower, larger network ranks the moves again.
    pub large_cost: i32,
    /// If even the best-ranked move has these log-odds of missing `beta`, the search tries no larger network and splits no child.
    pub hopeless_odds: i32,
    /// The larger of the two move-ordering networks re-ranks only the moves whose expected cost is within this of the lowest.
    pub large_margin: i32,
    /// The least estimated cost of a node's best-ranked move at which its search may be interrupted to try the next move.
    pub back_out_cost: i32,
    /// The search of a move is interrupted to try the next one only if that one's log-odds of missing `beta` are below this.
    pub second_odds: i32,
    /// The search of a move is interrupted for the second-best move when it meets a move that looks this much costlier.
    pub back_out_margin: i32,
    /// A move whose estimated search cost is below this is always searched, and never put off in favour of a cheaper one.
    pub always_tried_cost: i32,
    /// A solve for an exact score first tests whether either player wins within this percentage of their remaining moves.
    pub quick_win: i32,
    /// The estimated cost from which the search tries to prove a node by splitting the board into two parts.
    pub split_cost: i32,
    /// Before a costly node searches any child, it tries to split each child whose log-odds of causing no cutoff are below this.
    pub split_odds: i32,
    /// The fewest empty cells that each part of a split board must have, in columns where a line can still be won.
    pub part_cells: i32,
    /// The least estimated search cost of a node's best-ranked move at which a costly question uses and updates its history weights.
    pub history_cost: i32,
    /// The learning rate of the history weights: the most that one searched move changes a weight, in log-odds.
    pub history_rate: i32,
    /// The number of nodes that a question gets as a plain search, before it counts as costly and gets advice and history weights.
    pub first_turn: i32,
    /// The number of nodes that takes the place of `first_turn` on a small board, where advice is of less use, and in a
    /// question about the distance to a win, which gets only history weights.
    pub late_turn: i32,
    /// The number of nodes that takes the place of `first_turn` on the way to an exact score. The questions about the distance
    /// that follow gain more from a plain proof of the result than from an advised one.
    pub exact_turn: i32,
    /// An advised turn is this many times as long as the plain turn after it, which goes on in case the advice is bad.
    pub plain_share: i32,
    /// While either player may win, the likelier winner gets turns that are this many times as long as the other's.
    pub other_share: i32,
    /// The estimated cost from which a node of a costly question may get advice.
    pub advice_cost: i32,
    /// The number of nodes that a costly question may spend below one position before it asks the playing search for advice.
    pub allowance: i32,
    /// The number of solver nodes that earn one playout of the playing search, which advises on the order of moves.
    pub visit: i32,
    /// In a search that takes advice from the playing search, the number of nodes after which a part of a split is given up.
    pub part_nodes: i32,
}

/// The networks and thresholds that decide in which order the search tries moves.
pub struct Ordering {
    /// The weights of the small move-ordering network for 7x6. The field `small` has its weights for all other boards.
    pub standard: &'static [Row],
    pub small: &'static [Row],
    pub large: LargeNetwork,
    pub thresholds: Thresholds,
}

impl Ordering {
    /// Returns the trained networks and thresholds that ship with the solver.
    pub fn trained() -> &'static Ordering {
        static TRAINED: LazyLock<Ordering> =
            LazyLock::new(|| Ordering::with(include!("weights/thresholds.rs")));
        &TRAINED
    }

    /// Returns the trained networks together with other `thresholds`.
    pub fn with(thresholds: Thresholds) -> Ordering {
        Ordering {
            standard: rows!("weights/standard.bin"),
            small: rows!("weights/small.bin"),
            large: LargeNetwork::new(if IS_SMALL { &[] } else { rows!("weights/large.bin") }),
            thresholds,
        }
    }

    /// Returns the networks that stripped books are made and played with. Such a book ends wherever these networks need only a
    /// short search, so they stay as they are when the others are trained. A small build has no room for them.
    pub fn frozen() -> &'static Ordering {
        static FROZEN: LazyLock<Ordering> = LazyLock::new(|| Ordering {
            standard: rows!("weights/frozen/standard.bin"),
            small: rows!("weights/frozen/small.bin"),
            large: LargeNetwork::new(rows!("weights/frozen/large.bin")),
            thresholds: Ordering::trained().thresholds,
        });
        if IS_SMALL { Ordering::trained() } else { &FROZEN }
    }

    #[inline(always)]
    pub fn estimate<C: Cpu>(&self, cpu: C, size: Size, inputs: &Inputs) -> Estimate {
        small::estimate(
            cpu,
            if size == Size::STANDARD { self.standard } else { self.small },
            inputs,
        )
    }
}
