//! A schedule's games, on several tables at once.

use std::collections::HashSet;

use anyhow::{Result, bail};
use quatre::study::audit;
use quatre::{Budget, Solver};
use quatre_platform::Pool;

use super::schedule::Schedule;
use crate::cli::referee::{Contestant, Entrant, Fault, House, Played, Table};

/// The most nodes that the solver spends to judge one position.
const AUDIT_NODES: u64 = 3_000_000;

pub struct Tournament<'a> {
    pub entrants: Vec<Entrant>,
    pub house: House,
    pub schedule: Schedule,
    /// How many games at once.
    pub concurrency: usize,
    /// The solver that judges the moves.
    pub judge: Option<&'a Solver>,
}

impl Tournament<'_> {
    /// Starts each engine once, so that a mistyped command or option is an error rather than a lost match.
    pub fn check(&self) -> Result<()> {
        for entrant in &self.entrants {
            let begin =
                if entrant.options.is_empty() { Contestant::spawn } else { Contestant::start };
            if let Err(Fault::Referee(cause)) = begin(entrant, &self.house, 0) {
                bail!(cause);
            }
        }
        Ok(())
    }

    /// Plays the games that are not `done`, and hands each to `finished` as it ends. The stop signal
    /// abandons the others, and so does an error.
    pub fn run(
        &self,
        done: &HashSet<usize>,
        mut finished: impl FnMut(Played) -> Result<()>,
    ) -> Result<()> {
        let stop = &self.house.stop;
        let numbers = self
            .schedule
            .numbers()
            .filter(|number| !done.contains(number))
            .take_while(|_| !stop.is_raised());
        let sink = |played| {
            let result = match played {
                Some(Ok(played)) => finished(played),
                Some(Err(Fault::Referee(cause))) => {
                    Err(anyhow::anyhow!("the referee failed, which no engine loses by: {cause}"))
                }
                _ => self
                    .house
                    .log
                    .as_ref()
                    .and_then(|log| log.failure())
                    .map_or(Ok(()), |cause| bail!(cause)),
            };
            result.inspect_err(|_| stop.raise())
        };
        Pool::new(self.concurrency.min(self.schedule.count())).unordered().run(
            numbers,
            || Table::new(&self.house),
            |table, number| self.game(table, number),
            sink,
        )
    }

    fn game<'a>(&'a self, table: &mut Table<'a>, number: usize) -> Result<Played, Fault> {
        let (engines, opening) = self.schedule.game(number);
        let mut played =
            table.play(number, engines.map(|engine| &self.entrants[engine]), opening)?;
        // This table's engines are idle meanwhile, so no clock suffers.
        let budget = Budget::new().with_stop(&self.house.stop);
        played.record.audit = self
            .judge
            .map(|solver| audit(solver, &played.game, opening.moves().len(), AUDIT_NODES, &budget));
        Ok(played)
    }
}
