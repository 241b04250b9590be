//! The playing network, which estimates the chances of a position, and the prior and the value of each move.
//!
//! It encodes each column in 64 units, in the way of the solver's ordering network. Their sum and a few facts about the whole
//! board become a summary. The summary gives the chances and, with a column's own units, judges that column's move.

use std::sync::LazyLock;

use quatre_board::{Bits, Geometry, Position, Size, Word};
use quatre_solver::isa::{Cpu, InstructionSet, Row, Task, Vectored};
use quatre_solver::network::columns::{SHIFT, Seeing};
use quatre_solver::network::layers::{Weights, accumulate, activate, outputs};
use quatre_solver::network::planes::{self, Cells};
use quatre_solver::rules::forced::State;
use quatre_solver::rules::node::Node;
use quatre_solver::{Score, rows};

use crate::values::Chances;

/// The rows of weights in the network's final layers. There are two such sets, for an odd and an even number of empty cells.
const HEAD_ROWS: usize = 4 * (1 + 2 + 16) + 2 * (2 * (1 + 16) + 2 * 2 + 1) + 2 * 16;

/// The neural network that estimates positions and moves for the playing search.
pub struct Network(Seeing);

/// The playing network's inputs for a position in which the mover has a choice of moves.
pub struct Sight {
    /// The features of each empty cell, by column.
    pub cells: Cells,
    /// Features of the whole board. The first, the parity of the empty cells, chooses the set of weights.
    pub whole: [u8; 8],
}

/// The playing network's outputs for one position.
pub struct Opinion {
    /// The mover's chance of a win minus their chance of a loss.
    pub value: f32,
    /// The chance of a draw.
    pub draw: f32,
    /// For each column that was asked about, the logarithm of the move's prior probability, and the move's value.
    pub moves: [[f32; 2]; Size::MAX_SIDE],
}

impl Sight {
    /// Computes the network's inputs for `state`, which must have no forced move.
    #[inline(always)]
    pub fn of<G: Geometry<Word: Vectored>>(g: G, state: &State<G::Word>) -> Sight {
        let (cells, size, empty) =
            (planes::cells(g, state), g.size(), state.empty(g).count() as usize);
        let seen = cells[..size.width()].as_flattened().iter().filter(|&&facts| facts != 0).count();
        let whole = [
            empty % 2 * 64,
            empty,
            (empty - seen) * 4,
            size.width() * 7,
            size.height() * 7,
            size.height() % 2 * 64,
            (size.connect() - 4) * 64,
            usize::from(empty > seen) * 64,
        ];
        Sight { cells, whole: whole.map(|fact| fact.min(127) as u8) }
    }
}

impl Network {
    pub const fn new(weights: &'static [Row]) -> Network {
        Network(Seeing::new(weights))
    }

    /// Returns the trained network that is built into the engine.
    pub fn trained() -> &'static Network {
        static TRAINED: LazyLock<Network> = LazyLock::new(|| Network::new(rows!("network.bin")));
        &TRAINED
    }

    /// Returns the network that advises the solver. It began as the playing network, and was trained on the boards that people solve.
    pub fn advising() -> &'static Network {
        static ADVISING: LazyLock<Network> = LazyLock::new(|| Network::new(rows!("adviser.bin")));
        &ADVISING
    }

    /// Estimates the mover's chances. Forced moves are played first, but nothing else is searched.
    pub fn chances(&self, position: &Position) -> Chances {
        if let Some(score) = Score::at_sight(position) {
            return Chances::certain(score.value().signum());
        }
        let (board, cpu) = (position.board(), InstructionSet::fastest());
        let node = Node::root(&board);
        let estimate = || {
            let Opinion { value, draw, .. } = self.opinion(cpu, board.geometry, &node.state, 0);
            Chances::estimated(value, draw)
        };
        let chances = node.bounds(board.geometry).sign().map_or_else(estimate, Chances::certain);
        if node.is_opponents { -chances } else { chances }
    }

    /// Runs the network on `state`, which must have no forced move, and on the cells in the bitboard `moves`.
    pub fn opinion<G: Geometry<Word: Vectored>>(
        &self,
        cpu: InstructionSet,
        g: G,
        state: &State<G::Word>,
        moves: G::Word,
    ) -> Opinion {
        cpu.run(Asking { network: self, g, state, moves })
    }
}

struct Asking<'a, G: Geometry> {
    network: &'a Network,
    g: G,
    state: &'a State<G::Word>,
    moves: G::Word,
}

impl<G: Geometry<Word: Vectored>> Task for Asking<'_, G> {
    type Output = Opinion;

    fn run<C: Cpu>(self, cpu: C) -> Opinion {
        cpu.run(
            #[inline(always)]
            move || self.answer(cpu),
        )
    }
}

impl<G: Geometry<Word: Vectored>> Asking<'_, G> {
    #[inline(always)]
    fn answer<C: Cpu>(self, cpu: C) -> Opinion {
        let Sight { cells, whole } = Sight::of(self.g, self.state);
        let (columns, mut weights) = self.network.0.columns::<C, 4>(cpu, &cells);
        let (mixing, mut live) = (weights.take(1 + 32), columns.live);
        let (mut mixed, mut total) = ([[[0; 4]; 4]; Size::MAX_SIDE], [[0; 16]; 4]);
        while live != 0 {
            let index = live.trailing_zeros() as usize;
            let sums = columns.mixed(cpu, index, mixing);
            for block in 0..4 {
                total[block] = cpu.add_positive(total[block], sums[block], &[1; 16]);
            }
            (mixed[index], live) = (activate(cpu, sums, SHIFT), live & (live - 1));
        }

        let mut weights = Weights(&weights.0[usize::from(whole[0] > 0) * HEAD_ROWS..][..HEAD_ROWS]);
        let whole: [u32; 2] = bytemuck::cast(whole);
        let sums = accumulate(cpu, weights.take::<4>(1)[0], &whole, weights.take(2));
        let sums =
            accumulate(cpu, sums, activate(cpu, total, SHIFT + 2).as_flattened(), weights.take(16));
        let summary = activate(cpu, sums, SHIFT);
        let sums =
            accumulate(cpu, weights.take::<2>(1)[0], summary.as_flattened(), weights.take(16));
        let [win, loss] =
            outputs(cpu, sums, &mut weights).map(|odds| real(odds).clamp(-20.0, 20.0).exp());

        let shared =
            accumulate(cpu, weights.take::<2>(1)[0], summary.as_flattened(), weights.take(16));
        let (own, mut rest, mut moves) = (weights.take(16), self.moves, [[0.0; 2]; Size::MAX_SIDE]);
        while rest != G::Word::ZERO {
            let index = self.g.column_of(rest).index();
            let sums = accumulate(cpu, shared, mixed[index].as_flattened(), own);
            let [prior, value] = outputs(cpu, sums, &mut Weights(weights.0)).map(real);
            (moves[index], rest) =
                ([prior, value / (1.0 + value * value).sqrt()], rest.without_first());
        }
        let draw = 1.0 / (win + 1.0 + loss);
        Opinion { value: (win - loss) * draw, draw, moves }
    }
}

/// Converts a network output from 256ths to a real number.
#[inline(always)]
fn real(output: i32) -> f32 {
    output as f32 / 256.0
}
