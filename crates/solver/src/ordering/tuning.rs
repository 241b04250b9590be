//! The weights and the constants that training makes. docs/training.md has the commands.

use std::sync::LazyLock;

use quatre_board::Size;

use super::estimate::Estimate;
use super::features::Inputs;
use super::large::LargeNetwork;
use super::small;
use crate::isa::{Cpu, Row};
use crate::network::layers::Aligned;

/// When each way of ordering is worth its time. Costs and log-odds of failing are those of an [`Estimate`].
///
/// Without each, the seeded positions of `training/thresholds.sh` take so many times the nodes: the large network
/// 1.09, and backing out 1.04. Ordering every node would save 2 to 3%, but no time. In the long solves of
/// `training/long-thresholds.sh`, splitting only nodes four times as costly takes 1.19 times the nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Thresholds {
    /// A child whose log-odds of failing is below minus this is expected to decide its parent.
    pub sure_odds: i32,
    /// Below this cost, a node that is expected to search all its children does not order them.
    pub unordered_cost: i32,
    /// From this cost of the first choice, the large network is asked.
    pub large_cost: i32,
    /// It is not, if even the first choice has this much log-odds of failing.
    pub hopeless_odds: i32,
    /// It is asked of the children whose expected cost is within this of the least.
    pub large_margin: i32,
    /// From this cost, a first choice may be given up for the second.
    pub back_out_cost: i32,
    /// The second must have less log-odds of failing than this.
    pub second_odds: i32,
    /// It is given up at a move whose expected cost is this much over the second's.
    pub back_out_margin: i32,
    /// Below this cost, a move is no reason to give up.
    pub always_tried_cost: i32,
    /// The first question is whether either player wins within this percentage of their moves
    /// that are left.
    pub quick_win: i32,
    /// From this cost, a node is split into parts.
    pub split_cost: i32,
    /// So are its children that have less log-odds of failing than this, before any is searched.
    pub split_odds: i32,
    /// The fewest empty cells in the live columns of a part.
    pub part_cells: i32,
    /// From this cost of the first choice, a long solve uses and learns history weights.
    pub history_cost: i32,
    /// The most log-odds of failing that one search adds to a pattern, or takes from it.
    pub history_rate: i32,
    /// The nodes that a node of a long solve may take before the adviser is asked.
    pub allowance: i32,
    /// The adviser visits a node once for so many nodes of its allowance.
    pub visit: i32,
    /// The nodes that a part may take, where there is an adviser.
    pub part_nodes: i32,
}

/// All that decides the order of a search.
pub struct Ordering {
    /// The small network's weights for 7x6, and for all other boards.
    pub standard: &'static [Row],
    pub small: &'static [Row],
    pub large: LargeNetwork,
    pub thresholds: Thresholds,
}

impl Ordering {
    /// The one that ships with the solver.
    pub fn trained() -> &'static Ordering {
        static TRAINED: LazyLock<Ordering> =
            LazyLock::new(|| Ordering::with(include!("weights/thresholds.rs")));
        &TRAINED
    }

    /// Its networks, with any `thresholds`.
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

    /// The small network's estimate for a child.
    #[inline(always)]
    pub fn estimate<C: Cpu>(&self, cpu: C, size: Size, inputs: &Inputs) -> Estimate {
        small::estimate(
            cpu,
            if size == Size::STANDARD { self.standard } else { self.small },
            inputs,
        )
    }
}
