//! `quatre bench`: a fixed piece of work, whose node count signs the search.

use std::io::{self, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use quatre::internal::solver::{CpuPath, Solver};
use quatre::{Position, Size};

use super::common::DEFAULT_MEGABYTES;

/// Seeded random games of 4 to 20 plies, from `quatre openings`.
const POSITIONS: &str = include_str!("bench.txt");

/// Solve a fixed set of positions, and end with `N nodes M nps`
///
/// It uses one thread and no book. The count is the same on every run and every CPU.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quatre bench\n  quatre bench --cpu portable")]
pub struct Args {
    /// The instruction set: avx512-popcnt, avx512, avx2 or portable [default: the fastest]
    #[arg(long, value_name = "NAME")]
    cpu: Option<String>,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let paths = CpuPath::available();
        let names = paths.iter().map(|path| path.name()).collect::<Vec<_>>().join(", ");
        let cpu =
            paths.into_iter().find(|path| self.cpu.as_ref().is_none_or(|name| name == path.name()));
        let cpu = cpu.with_context(|| format!("this machine has only {names}"))?;
        let mut solver = Solver::new(Size::STANDARD, DEFAULT_MEGABYTES)?;
        solver.set_cpu(cpu);
        solver.warm();
        let positions = POSITIONS.lines().map(str::parse).collect::<Result<Vec<Position>, _>>()?;
        let mut out = io::stdout().lock();
        writeln!(out, "{} positions on {}, of {names}", positions.len(), cpu.name())?;
        let start = Instant::now();
        let nodes: u64 = positions.iter().map(|position| solver.exact(position).1).sum();
        Ok(writeln!(out, "{nodes} nodes {:.0} nps", nodes as f64 / start.elapsed().as_secs_f64())?)
    }
}
