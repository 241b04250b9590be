//! The trained weights, and which of them judge a child.

use super::features::{FEATURES, Features};
use crate::board::Geometry;
use crate::solver::isa::Cpu;
use crate::solver::isa::layer::{Layer, Row};

/// The number of sets of weights; see [`set`].
pub const SETS: usize = 8;

type Layers = [[Row; FEATURES / 4 + 2]; SETS];

/// Which weights judge a child: by whether the parent plays for a win, whose turn it is in the
/// child, and the parity of its empty cells.
#[inline(always)]
pub fn set(beta: i32, is_opponents: bool, is_odd: bool) -> usize {
    usize::from(beta > 0) << 2 | usize::from(is_opponents) << 1 | usize::from(is_odd)
}

/// The bytes of the layers, on whole cache lines.
#[repr(align(64))]
pub struct Network([u8; size_of::<Layers>()]);

impl Network {
    /// The weights that ship with the solver.
    pub fn trained() -> &'static Network {
        static TRAINED: Network = Network(*include_bytes!("weights.bin"));
        &TRAINED
    }

    /// How early to search a child, for a parent that must reach `beta`.
    #[inline(always)]
    pub fn priority<G: Geometry, C: Cpu>(
        &self,
        cpu: C,
        features: &Features<G>,
        slot: usize,
        is_opponents: bool,
        beta: i32,
    ) -> i32 {
        let layers: &Layers = bytemuck::cast_ref(&self.0);
        let mut inputs = [0; FEATURES / 4];
        for (group, input) in inputs.iter_mut().enumerate() {
            *input = features.group(group, slot);
        }
        cpu.evaluate(&Layer::new(&layers[set(beta, is_opponents, features.is_odd(slot))]), inputs)
    }
}
