//! `quatre bench`: solves a fixed set of positions. Any change to the search shows as a change in the node count.

use std::time::Instant;

use anyhow::{Result, ensure};
use quatre::{Budget, Goal, Position, Solver};

/// The positions to solve, one a line: random games of 4 to 20 moves that `quatre openings` made.
const POSITIONS: &str = include_str!("bench.txt");

/// Solve a fixed set of positions, and end with `N nodes M nps`
///
/// The benchmark uses one thread and no book. The node count is the same on every run and every CPU.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quatre bench\n  quatre bench --cpu portable")]
pub struct Args {
    /// The instruction set: avx512-popcnt, avx512, avx2, neon or portable [default: the fastest]
    #[arg(long, value_name = "NAME")]
    cpu: Option<String>,
    #[command(flatten)]
    format: super::formats::FormatArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (sets, mut solver) =
            (Solver::instruction_sets(), Solver::with_table(Solver::DEFAULT_MEGABYTES)?);
        let (cpu, names) = (self.cpu.as_deref().unwrap_or(sets[0]), sets.join(", "));
        ensure!(solver.set_instruction_set(cpu), "this machine has only {names}");
        solver.use_books(false);
        let work = super::progress::Work::begin("solving", Budget::new());
        let budget = &work.budget;
        solver.warm(budget);
        let positions = POSITIONS.lines().map(str::parse).collect::<Result<Vec<Position>, _>>()?;
        let start = Instant::now();
        positions.iter().for_each(|position| _ = solver.bounds(position, Goal::Exact, budget));
        let nodes = budget.nodes();
        let (count, rate) =
            (positions.len(), (nodes as f64 / start.elapsed().as_secs_f64()) as u64);
        let json = serde_json::json!({ "positions": count, "cpu": cpu, "cpus": sets, "nodes": nodes, "nps": rate });
        let text = format!("{count} positions on {cpu}, of {names}\n{nodes} nodes {rate} nps");
        Ok(self.format.print(&text, json)?)
    }
}
