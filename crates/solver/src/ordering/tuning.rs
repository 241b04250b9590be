//! The weights and the constants that training makes. docs/training.md has the commands.

use std::sync::LazyLock;

use quatre_board::Size;

use super::estimate::Estimate;
use super::features::Inputs;
use super::large::LargeNetwork;
use super::small;
use crate::isa::{Cpu, Row};
use crate::network::layers::Aligned;

/// The thresholds that decide when each technique of ordering and splitting is worth its time. Costs and log-odds of failing are
/// in the logarithmic units of an [`Estimate`].
///
/// The seeded positions of `training/thresholds.sh` take 1.09 times the nodes without the large network, and 1.04 times without
/// backing out. Ordering every node would save 2 to 3% of the nodes, but no time. The long solves of
/// `training/long-thresholds.sh` take 1.19 times the nodes if only nodes four times as costly are split.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thresholds {
    /// A node whose mover has at least these log-odds of failing is expected to need a search of all its children.
    pub sure_odds: i32,
    /// The estimated cost below which a node that is expected to search all its children does not order them.
    pub unordered_cost: i32,
    /// The estimated cost of a node's first choice from which the large network is asked for a better order.
    pub large_cost: i32,
    /// If even a node's first choice has these log-odds of failing, neither the large network nor splitting a child is tried.
    pub hopeless_odds: i32,
    /// The large network judges only the children whose expected cost is within this margin of the lowest.
    pub large_margin: i32,
    /// The estimated cost from which the search of a node's first choice may be abandoned to try the second choice.
    pub back_out_cost: i32,
    /// A first choice is abandoned only if the second choice has log-odds of failing below this value.
    pub second_odds: i32,
    /// A first choice is abandoned when it needs a move whose expected cost exceeds the second choice's by this margin.
    pub back_out_margin: i32,
    /// A move whose estimated cost is below this value is always searched, and never makes the search abandon a line.
    pub always_tried_cost: i32,
    /// The root first asks whether either player wins within this percentage of their remaining moves.
    pub quick_win: i32,
    /// The estimated cost from which the search tries to prove a node by splitting the board into two parts.
    pub split_cost: i32,
    /// Before a costly node searches any child, it tries to split each child whose log-odds of failing are below this value.
    pub split_odds: i32,
    /// The fewest empty cells that each part of a split board must have, in columns that still matter.
    pub part_cells: i32,
    /// The estimated cost of a node's first choice from which a long solve uses and updates its learnt history weights.
    pub history_cost: i32,
    /// The learning rate of the history weights: the most that one search changes a pattern's log-odds of failing.
    pub history_rate: i32,
    /// The number of nodes that a long solve may spend below one position before it asks the playing search for advice.
    pub allowance: i32,
    /// The number of solver nodes that earn one playout of the playing search, which advises on the order of moves.
    pub visit: i32,
    /// The number of nodes after which the search of one part of a split board is given up, if the solver has an adviser.
    pub part_nodes: i32,
}

/// The networks and thresholds that decide in which order the search tries moves.
pub struct Ordering {
    /// The small network's weights for 7x6. The field `small` has its weights for all other boards.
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
        static SMALL: &Aligned<[u8]> = &Aligned(*include_bytes!("weights/small.bin"));
        static STANDARD: &Aligned<[u8]> = &Aligned(*include_bytes!("weights/standard.bin"));
        static LARGE: &Aligned<[u8]> = &Aligned(*include_bytes!("weights/large.bin"));
        Ordering {
            standard: bytemuck::cast_slice(&STANDARD.0),
            small: bytemuck::cast_slice(&SMALL.0),
            large: LargeNetwork::new(if cfg!(feature = "compact") {
                &[]
            } else {
                bytemuck::cast_slice(&LARGE.0)
            }),
            thresholds,
        }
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
