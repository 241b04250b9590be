//! Fits the weights of the threats evaluation to exact results, and prints them as Rust.

use quatre_board::{Column, Position, Size};
use quatre_engine::minimax::threats::{TERMS, terms};
use quatre_engine::minimax::{Deepener, Evaluation};
use quatre_solver::{Budget, ExactSolver, Goal};

/// The widths and heights of the boards on which games are played to fit the weights of Min-Max's threat evaluation.
const BOARDS: [(usize, usize); 4] = [(7, 6), (9, 7), (8, 7), (9, 6)];
/// A game's positions are solved from its end, until one takes more nodes than this.
const NODES: u64 = 30_000;
const INPUTS: usize = 2 * TERMS.len();

/// One training position: counts of the mover's threats and other features, the opponent's negated, and a result from 0 to 1.
type Sample = ([f64; INPUTS], f64);

pub fn run(games: usize) -> anyhow::Result<()> {
    let (mut rng, mut solver) =
        (fastrand::Rng::with_seed(1), ExactSolver::new(Size::STANDARD, 16)?);
    let mut samples: [Vec<Sample>; 2] = Default::default();
    for (width, height) in BOARDS {
        for _ in 0..games / BOARDS.len() {
            for position in game(Size::new(width, height, 4)?, &mut rng).iter().rev() {
                solver.set_size(position.size());
                let bounds =
                    solver.narrow(position, Goal::Result, &Budget::new().with_nodes(NODES));
                let Some(sign) = bounds.sign() else { break };
                let (set, [ours, theirs]) = terms(position);
                let inputs = [ours, theirs.map(|count| -count)];
                samples[set].push((
                    std::array::from_fn(|i| inputs.as_flattened()[i].into()),
                    f64::from(sign + 1) / 2.0,
                ));
            }
        }
    }
    for samples in samples {
        let points = fit(&samples).map(|weight| (100.0 * weight).round() as i32);
        println!("{:?}, // {} positions", points.as_chunks::<{ TERMS.len() }>().0, samples.len());
    }
    Ok(())
}

/// Plays a game of four-ply Min-Max with a quarter of random moves, and returns its unfinished positions. The game does not
/// depend on the weights being fitted, so a fit can be repeated.
fn game(size: Size, rng: &mut fastrand::Rng) -> Vec<Position> {
    let next = |position: &Position| {
        let mut moves: Vec<_> = position.children().map(|(column, _)| column).collect();
        rng.shuffle(&mut moves);
        let is_safe = |&column: &_| {
            position.play(column).is_ok_and(|p| p.children().all(|(_, q)| q.outcome().is_none()))
        };
        let random =
            moves.into_iter().find(is_safe).filter(|_| position.plies() < 4 || rng.u32(..4) == 0);
        let column = random.or_else(|| textbook_move(position))?;
        position.play(column).ok().filter(|child| child.outcome().is_none())
    };
    std::iter::successors(Some(Position::new(size)), next).collect()
}

fn textbook_move(position: &Position) -> Option<Column> {
    let (moves, budget): (Vec<_>, _) =
        (position.children().map(|(column, _)| column).collect(), Budget::new());
    let mut search = Deepener::new(position, Evaluation::Classic, &moves, 1, &budget);
    (1..4).try_for_each(|_| search.deepen(&budget)).ok()?;
    search.order().next()
}

/// Fits the weights by logistic regression with a little decay, taking Newton's steps on one weight at a time.
fn fit(samples: &[Sample]) -> [f64; INPUTS] {
    const DECAY: f64 = 2.0;
    let (mut weights, mut sums) = ([0.0; INPUTS], vec![0.0_f64; samples.len()]);
    for input in (0..INPUTS).cycle().take(300 * INPUTS) {
        let (mut slope, mut curvature) = (-DECAY * weights[input], DECAY);
        for ((inputs, result), sum) in samples.iter().zip(&sums) {
            let chance = 1.0 / (1.0 + (-sum).exp());
            slope += (result - chance) * inputs[input];
            curvature += chance * (1.0 - chance) * inputs[input].powi(2);
        }
        let step = (slope / curvature).clamp(-0.5, 0.5);
        weights[input] += step;
        samples.iter().zip(&mut sums).for_each(|((inputs, _), sum)| *sum += step * inputs[input]);
    }
    weights
}
