//! Training data: at nodes of real proofs, what each child would have cost from an empty table.

use std::io;

use super::features::{FEATURES, Features};
use super::network;
use crate::board::{Geometry, Position, with_geometry};
use crate::search::{Budget, Meter, Score, Stop};
use crate::solver::children::{Children, slots};
use crate::solver::cpu::{Cpu, CpuPath, Vectored, with_cpu};
use crate::solver::negamax::Searcher;
use crate::solver::node::Node;
use crate::solver::table::Table;

/// One child of a node.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The set of weights that judges it.
    pub set: u8,
    /// The network's inputs.
    pub inputs: [u8; FEATURES],
    /// Whether it decides the node.
    pub cuts: bool,
    /// The nodes that its search took.
    pub cost: u32,
}

/// The children of a node that at least one of them decides.
pub type Sample = Vec<Choice>;

/// Walks down proofs, and collects samples on the way.
pub struct Sampler {
    table: Table,
    rng: fastrand::Rng,
    /// What has been collected.
    pub samples: Vec<Sample>,
}

impl Sampler {
    /// How many children the walk follows, on average, where the proof needs all of them.
    const BRANCHING: f64 = 1.6;

    /// A sampler with a seeded walk.
    pub fn new(seed: u64) -> io::Result<Sampler> {
        Ok(Sampler {
            table: Table::new(1)?,
            rng: fastrand::Rng::with_seed(seed),
            samples: Vec::new(),
        })
    }

    /// Samples a proof about `position`, which has this `score` and no win in one: mostly one of
    /// the two that fix the score, and now and then another.
    pub fn sample(&mut self, position: &Position, score: Score) {
        let beta = match self.rng.u32(..6) {
            0 | 1 => score.value(),
            2..=4 => score.value() + 1,
            _ => self.rng.i32(-6..8),
        };
        with_geometry!(position.size(), g => {
            let root = Node::root(&position.board().convert(g));
            with_cpu!(CpuPath::fastest(), cpu => self.descend(g, cpu, &root, beta));
        });
    }

    fn descend<G: Geometry<Word: Vectored>, C: Cpu>(
        &mut self,
        g: G,
        cpu: C,
        node: &Node<G::Word>,
        beta: i32,
    ) {
        let beta = if node.is_opponents { 1 - beta } else { beta };
        if node.bounds.0 >= beta || node.bounds.1 < beta {
            return;
        }
        self.table.clear();
        let (mut children, mut features) = (Children::<G>::new(), Features::new(g));
        if children.make(g, self.table.on(cpu), node, beta, &mut features).is_break() {
            return;
        }
        let open: Vec<usize> = slots(children.open).collect();
        let sample: Sample = (open.iter())
            .map(|&slot| {
                self.table.clear();
                let budget = Budget::until(&Stop::new());
                let value =
                    Searcher::new(g, cpu, self.table.on(cpu), Meter::new(&budget), None, None)
                        .value(children.node(slot), beta);
                let inputs = std::array::from_fn(|feature| features.get(feature, slot));
                let set = network::set(beta, children.is_opponents(slot), features.is_odd(slot));
                let cuts = value.is_ok_and(|value| value >= beta);
                Choice { set: set as u8, inputs, cuts, cost: budget.nodes() as u32 }
            })
            .collect();

        let total: f64 = sample.iter().map(|choice| f64::from(choice.cost)).sum();
        let priority = |slot| {
            super::Network::trained().priority(
                cpu,
                &features,
                slot,
                children.is_opponents(slot),
                beta,
            )
        };
        let cut = open.iter().zip(&sample).filter(|(_, choice)| choice.cuts);
        if let Some((&slot, _)) = cut.max_by_key(|&(&slot, choice)| (priority(slot), !choice.cost))
        {
            if sample.len() > 1 {
                self.samples.push(sample);
            }
            return self.descend(g, cpu, &children.node(slot), beta);
        }
        for (&slot, choice) in open.iter().zip(&sample) {
            if choice.cost > 4 && self.rng.f64() * total < Self::BRANCHING * f64::from(choice.cost)
            {
                self.descend(g, cpu, &children.node(slot), beta);
            }
        }
    }
}
