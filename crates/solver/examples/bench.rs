//! Prints the nodes, the time and the cost of a node on one board. `scripts/solver_bench.sh` builds it quickly.
//!
//! `bench SIZE MEGABYTES PLIES COUNT` solves seeded positions. With a FILE of `MOVES SCORE` in place
//! of PLIES, it solves the first COUNT of those, and checks them.

use std::error::Error;
use std::time::Instant;

use quatre_board::testing::random_game;
use quatre_board::{Position, Size};
use quatre_solver::{Budget, ExactSolver};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [size, megabytes, source, count] = &arguments[..] else {
        return Err("usage: bench SIZE MEGABYTES PLIES|FILE COUNT".into());
    };
    let (size, count, mut rng): (Size, usize, _) =
        (size.parse()?, count.parse()?, fastrand::Rng::with_seed(1));
    let mut cases: Vec<(Position, Option<i32>)> = Vec::new();
    match source.parse() {
        Ok(plies) => {
            cases.resize_with(count, || (random_game(size, plies, true, &mut rng).position(), None))
        }
        Err(_) => {
            for (moves, score) in std::fs::read_to_string(source)?
                .lines()
                .filter_map(|line| line.split_once(' '))
                .take(count)
            {
                cases.push((Position::parse(moves, size)?, Some(score.parse()?)));
            }
        }
    }
    let solver = ExactSolver::new(size, megabytes.parse()?)?;
    let set = solver.cpu().name();
    solver.warm(&Budget::new())?;
    let (start, mut nodes) = (Instant::now(), 0);
    for (position, expected) in &cases {
        let (score, spent) = solver.solve(position).unwrap();
        assert!(
            expected.is_none_or(|expected| expected == score.value()),
            "{score} for\n{position}"
        );
        nodes += spent;
    }
    let seconds = start.elapsed().as_secs_f64();
    println!(
        "{size} {set}: {nodes} nodes, {seconds:.3} s, {:.0} ns a node",
        seconds * 1e9 / nodes as f64
    );
    Ok(())
}
