//! Solves the positions on standard input with no book, and prints their scores, the nodes and the time.
//!
//! `timed SIZE MEGABYTES THREADS [INSTRUCTION_SET]`. `scripts/benchmark.py` builds it against any commit.

use std::error::Error;
use std::time::Instant;

use quatre::{Budget, Goal, Position, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [size, megabytes, threads, set @ ..] = &arguments[..] else {
        return Err("usage: timed SIZE MEGABYTES THREADS [INSTRUCTION_SET]".into());
    };
    let (size, budget) = (size.parse()?, Budget::new().with_threads(threads.parse()?));
    let mut solver = Solver::with_table(megabytes.parse()?)?;
    solver.use_books(false);
    if set.first().is_some_and(|set| !solver.set_instruction_set(set)) {
        return Err(format!("this machine has only {:?}", Solver::instruction_sets()).into());
    }
    // The table is made for this board, and its memory touched, before the clock starts.
    solver.bounds(&Position::new(size), Goal::Exact, &Budget::new().with_nodes(0));
    solver.warm(&budget);
    let (start, mut count) = (Instant::now(), 0);
    for line in std::io::stdin().lines() {
        let line = line?;
        let bounds = solver.bounds(&Position::parse(&line, size)?, Goal::Exact, &budget);
        println!("{line} {}", bounds.lower.value());
        count += 1;
    }
    let seconds = start.elapsed().as_secs_f64();
    eprintln!("positions {count} nodes {} seconds {seconds:.6}", budget.nodes());
    Ok(())
}
