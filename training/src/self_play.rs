//! Games of the playing search against itself, as the records that `training/player.py` reads.

use std::collections::HashMap;
use std::io::{BufWriter, Write};

use quatre_board::{Column, Size};
use quatre_engine::playing::explorer::Move;
use quatre_engine::playing::network::Sight;
use quatre_engine::playing::node::Assessment;
use quatre_engine::playing::{Explorer, Graph, Network};
use quatre_solver::rules::node::Node;
use quatre_solver::{Budget, ExactSolver, Goal, Score};

/// The width of the widest board that a training record can hold.
const WIDTH: usize = 10;
/// The boards that the playing network learns: each one's width, height and line length, with its percentage of the games. The
/// remaining games are on random boards.
pub const PLAYED: &[[usize; 4]] = &[
    [9, 7, 4, 28],
    [8, 8, 4, 22],
    [7, 6, 4, 14],
    [8, 7, 4, 9],
    [9, 6, 4, 9],
    [10, 8, 4, 5],
    [9, 7, 5, 5],
];
/// The boards that the adviser's network learns, in the same form. They are those on which a solve is long, but within reach.
pub const SOLVED: &[[usize; 4]] = &[
    [8, 7, 4, 11],
    [9, 6, 4, 11],
    [9, 7, 4, 11],
    [8, 8, 4, 11],
    [8, 6, 4, 7],
    [7, 8, 4, 7],
    [10, 4, 4, 5],
    [10, 5, 4, 6],
    [9, 5, 4, 4],
    [10, 6, 4, 6],
    [7, 9, 4, 5],
    [7, 7, 4, 3],
    [6, 10, 4, 3],
    [6, 11, 4, 2],
    [9, 6, 5, 3],
];
/// The number of self-play games on one board size before the next size is picked at random.
const RUN: usize = 8;
/// The share of moves that are made at random.
const SLIPS: f32 = 0.04;
/// The weight that a position's training target gives to the next position's target, rather than to its own search result.
const LAMBDA: f32 = 0.75;
/// With this many empty cells or fewer, the solver searches `SOLVER_NODES` nodes to try for an exact training target.
const SOLVED_CELLS: usize = 28;
const SOLVER_NODES: u64 = 300;

/// One move of a self-play game, with its training data.
struct Turn {
    /// The position as bytes for training, without the target value, or `None` if the search never asks the network about it.
    record: Option<Vec<u8>>,
    /// The training label: the search's value, and its chance of a draw.
    label: [f32; 2],
    /// Whether the training target is blended with the next position's. It is if nothing is proven and the best move was played.
    goes_on: bool,
}

/// Prints about `positions` training records from self-play, in which each move is searched with `playouts` playouts.
pub fn run(
    boards: &[[usize; 4]],
    weights: &str,
    seed: u64,
    positions: usize,
    playouts: u64,
) -> anyhow::Result<()> {
    let network = Network::new(crate::weights::rows(weights)?);
    let (mut rng, mut out) =
        (fastrand::Rng::with_seed(seed), BufWriter::new(std::io::stdout().lock()));
    let (graph, mut solver, mut count) =
        (Graph::new(4 << 20), ExactSolver::new(Size::STANDARD, 1)?, 0);
    while count < positions {
        solver.set_size(board(boards, &mut rng));
        for _ in 0..RUN {
            graph.clear();
            let mut later = [0.0, 1.0];
            for Turn { record, mut label, goes_on } in
                game((&network, &graph, &solver), playouts, &mut rng).into_iter().rev()
            {
                if goes_on {
                    label = [0, 1].map(|part| label[part] + LAMBDA * (later[part] - label[part]));
                }
                if let Some(record) = record {
                    out.write_all(&record)?;
                    out.write_all(&[
                        (label[0] * 127.0).round() as i8 as u8,
                        (label[1] * 255.0).round() as u8,
                    ])?;
                    count += 1;
                }
                later = [-label[0], label[1]];
            }
        }
    }
    Ok(out.flush()?)
}

fn board(boards: &[[usize; 4]], rng: &mut fastrand::Rng) -> Size {
    let mut listed = boards.iter().flat_map(|&board| std::iter::repeat_n(board, board[3]));
    let any = [rng.usize(5..=WIDTH), rng.usize(4..=10), 4 + rng.usize(..4) / 3, 0];
    let [width, height, connect, _] = listed.nth(rng.usize(..100)).unwrap_or(any);
    Size::new(width, height, connect).unwrap_or(Size::STANDARD)
}

fn game(
    parts: (&Network, &Graph, &ExactSolver),
    playouts: u64,
    rng: &mut fastrand::Rng,
) -> Vec<Turn> {
    let (solver, mut turns) = (parts.2, Vec::new());
    let plies = rng.usize(2..=10);
    let opening = crate::games::game(solver.size(), plies, [1.0; 2], rng);
    let (mut position, mut proven) = (opening[opening.len() - 1], 0);
    // A few positions past the first proof show the network what won and lost games look like.
    while Score::at_sight(&position).is_none() && proven < 6 {
        let (board, columns): (_, Vec<Column>) =
            (position.board(), position.children().map(|(column, _)| column).collect());
        let explorer = Explorer::new(&position, &columns, 1, parts);
        let node = Node::root(&board);
        let has_choice = node.state.mover == board.mover && node.state.follower == board.follower;
        explorer.explore(if has_choice { playouts } else { 1 }, &columns, &Budget::new());
        let moves = explorer.moves();
        let mut best = moves[0].found;
        if position.size().cells() - position.plies() <= SOLVED_CELLS {
            let bounds =
                solver.narrow(&position, Goal::Result, &Budget::new().with_nodes(SOLVER_NODES));
            best = Assessment::new(best.value, best.draw, best.visits, bounds);
        }
        let is_proven = best.bounds.sign().is_some_and(|sign| {
            sign != 0 || moves.iter().all(|m| m.found.bounds.upper <= Score::DRAW)
        });

        let safe: HashMap<usize, _> = moves
            .iter()
            .filter(|Move { column, .. }| {
                board.landing(*column).is_some_and(|cell| cell & node.moves != 0)
            })
            .map(|&Move { column, visits, found }| (column.index(), (visits, found.value)))
            .collect();
        let record = (has_choice && node.bounds(board.geometry).sign().is_none())
            .then(|| record(&Sight::of(board.geometry, &node.state), &safe));

        let quiet = moves.iter().filter(|m| {
            position.play(m.column).is_ok_and(|child| Score::at_sight(&child).is_none())
        });
        let slip = rng
            .choice(quiet.collect::<Vec<_>>())
            .filter(|_| rng.f32() < if is_proven { 0.3 } else { SLIPS });
        let &Move { column, found: played, .. } = slip.unwrap_or(&moves[0]);
        turns.push(Turn {
            record,
            label: [best.value, best.draw],
            goes_on: !is_proven && played.value >= moves[0].found.value,
        });
        proven += usize::from(is_proven);
        position = position.play(column).expect("the move is legal");
    }
    turns.last_mut().into_iter().for_each(|last| last.goes_on = false);
    turns
}

/// Encodes a position: the network's inputs, then each column's visits plus one (0 if it is no move), then each column's value.
fn record(sight: &Sight, moves: &HashMap<usize, (u32, f32)>) -> Vec<u8> {
    let mut bytes = [bytemuck::cast_slice(&sight.cells[..WIDTH]), &sight.whole[..]].concat();
    for index in 0..WIDTH {
        bytes.extend(
            moves.get(&index).map_or(0, |m| (m.0 + 1).min(u16::MAX.into()) as u16).to_le_bytes(),
        );
    }
    bytes.extend(
        (0..WIDTH).map(|index| moves.get(&index).map_or(0, |m| (m.1 * 127.0).round() as i8 as u8)),
    );
    bytes
}
