//! The network that plays: the chances of a position, and the promise and the value of each move.
//!
//! It sees the columns as the solver's guide does, with 64 units each. Their sum, and a few facts of the
//! whole board, become a summary. That gives the chances and, with a column's own units, judges its move.

use quatre_board::{Geometry, Position, Runtime, Size, Word};
use quatre_solver::Score;
use quatre_solver::isa::{Cpu, InstructionSet, Row, Task};
use quatre_solver::network::columns::{SHIFT, Seeing};
use quatre_solver::network::layers::{Aligned, Weights, accumulate, activate, outputs};
use quatre_solver::network::planes::{self, Cells};
use quatre_solver::rules::forced::State;
use quatre_solver::rules::node::Node;

use crate::values::Chances;

/// The rows of the layers after the sum. There is a set for a mover who gets the top row, and one for the other.
const HEAD_ROWS: usize = 4 * (1 + 2 + 16) + 2 * (2 * (1 + 16) + 2 * 2 + 1) + 2 * 16;

/// The network's weights.
pub struct Network(Seeing);

/// What it sees of a position in which the mover has a choice.
pub struct Sight {
    /// The facts of the empty cells.
    pub cells: Cells,
    /// Facts of the whole board. The first chooses the set of weights.
    pub whole: [u8; 8],
}

/// What it makes of that.
pub struct Opinion {
    /// The chance of a win less that of a loss.
    pub value: f32,
    /// The chance of a draw.
    pub draw: f32,
    /// For each column asked about: the logarithm of its promise, and its value.
    pub moves: [[f32; 2]; Size::MAX_SIDE],
}

impl Sight {
    /// What is seen of a settled `state`.
    #[inline(always)]
    pub fn of(g: Runtime<u128>, state: &State<u128>) -> Sight {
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
    /// The network with these weights.
    pub const fn new(weights: &'static [Row]) -> Network {
        Network(Seeing::new(weights))
    }

    /// The one that ships with the engine.
    pub fn trained() -> &'static Network {
        static BYTES: &Aligned<[u8]> = &Aligned(*include_bytes!("network.bin"));
        static TRAINED: std::sync::LazyLock<Network> =
            std::sync::LazyLock::new(|| Network::new(bytemuck::cast_slice(&BYTES.0)));
        &TRAINED
    }

    /// The mover's chances, with no search but of forced moves.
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

    /// Its opinion of a settled `state`, and of the `moves` there.
    pub fn opinion(
        &self,
        cpu: InstructionSet,
        g: Runtime<u128>,
        state: &State<u128>,
        moves: u128,
    ) -> Opinion {
        cpu.run(Asking { network: self, g, state, moves })
    }
}

struct Asking<'a> {
    network: &'a Network,
    g: Runtime<u128>,
    state: &'a State<u128>,
    moves: u128,
}

impl Task for Asking<'_> {
    type Output = Opinion;

    fn run<C: Cpu>(self, cpu: C) -> Opinion {
        cpu.run(
            #[inline(always)]
            move || self.answer(cpu),
        )
    }
}

impl Asking<'_> {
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
        while rest != 0 {
            let index = self.g.column_of(rest).index();
            let sums = accumulate(cpu, shared, mixed[index].as_flattened(), own);
            let [promise, value] = outputs(cpu, sums, &mut Weights(weights.0)).map(real);
            (moves[index], rest) =
                ([promise, value / (1.0 + value * value).sqrt()], rest & (rest - 1));
        }
        let draw = 1.0 / (win + 1.0 + loss);
        Opinion { value: (win - loss) * draw, draw, moves }
    }
}

/// An output, which is in 256ths.
#[inline(always)]
fn real(output: i32) -> f32 {
    output as f32 / 256.0
}
