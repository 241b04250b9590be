use quatre_board::{Geometry, Word};

use crate::isa::{Cpu, Task, Vectored};
use crate::network::planes;
use crate::ordering::features::Inputs;
use crate::ordering::{Features, Ordering};
use crate::rules::forced::Settled;
use crate::rules::node::Node;
use crate::rules::relevance::Relevance;

/// The task of guessing a position's score with the large network, in 256ths of a point. The score is for the player who was to
/// move before the forced moves that led to `root`.
pub struct Guess<'a, G: Geometry> {
    pub g: G,
    pub root: Node<G::Word>,
    pub ordering: &'a Ordering,
}

impl<G: Geometry<Word: Vectored>> Task for Guess<'_, G> {
    type Output = i32;

    fn run<C: Cpu>(self, cpu: C) -> i32 {
        let (cells, inputs) = self.inputs();
        self.ordering.large.score(cpu, &cells, &inputs)
            * if self.root.is_opponents { -1 } else { 1 }
    }
}

impl<G: Geometry<Word: Vectored>> Guess<'_, G> {
    #[inline(never)]
    pub fn inputs(&self) -> (planes::Cells, Inputs) {
        let (g, state, mut features) = (self.g, self.root.state, Features::new(self.g));
        let settled = Settled { state, moves: state.safe_moves(g), turned: 0 };
        features.measure(g, 0, G::Word::ZERO, 0, &settled, &Relevance::of(g, &state));
        (planes::cells(g, &state), features.of(0, false, 0))
    }
}
