//! Plays the games of a match or a tournament, several at once, and stores and counts each game as it ends.

mod archive;
mod schedule;
pub mod summary;

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use archive::Archive;
use quatre_board::Game;
use quatre_platform::Pool;
pub use schedule::Schedule;

use crate::hosting::{Conditions, EnginePool, Entrant, Fault, Fingerprint, Played, RunningEngine};
use crate::records::{Audit, GameRecord};
use crate::standings::{Ledger, Sprt};

/// A match with no limit on games gives up once this many game pairs in a row, and one per opening, only repeat earlier games.
const MAX_REPEATS: usize = 50;

/// A function that judges a game's moves. Its second argument is the number of opening moves to skip.
pub type Judge<'a> = &'a (dyn Fn(&Game, usize) -> Audit + Sync);

pub struct Tournament<'a> {
    pub entrants: Vec<Entrant>,
    pub conditions: Conditions,
    pub schedule: Schedule,
    /// How many games are played at once.
    pub concurrency: usize,
    pub judge: Option<Judge<'a>>,
    /// The sequential probability ratio test that may end the match early.
    pub sprt: Option<Sprt>,
    /// Whether the number of games is unlimited, so that only the SPRT ends the match.
    pub is_endless: bool,
}

/// The results of a match so far, and the files that its games are written to.
pub struct MatchState {
    pub ledger: Ledger,
    /// Whether the sequential test (SPRT) accepted the larger (`true`) or the smaller Elo difference, once it has decided.
    pub decided: Option<bool>,
    /// The numbers of the games that were played in earlier runs.
    pub resumed: HashSet<usize>,
    archive: Archive,
    settings: String,
}

impl Tournament<'_> {
    /// Opens the files for the games. With `resume`, the games already in `records` are counted. Each engine is started once
    /// first, so that a mistyped command or option is an error rather than a lost match.
    pub fn begin(
        &self,
        records: &Option<PathBuf>,
        pgn: &Option<PathBuf>,
        resume: bool,
    ) -> Result<MatchState> {
        let (mut ledger, mut decided, mut resumed) = (Ledger::default(), None, HashSet::new());
        for entrant in &self.entrants {
            let begin = if entrant.options.is_empty() {
                RunningEngine::spawn
            } else {
                RunningEngine::start
            };
            if let Err(Fault::Referee(cause)) = begin(entrant, &self.conditions, 0) {
                bail!(cause);
            }
            ledger.engine(&entrant.name)?;
        }
        let test = self.sprt.map_or(String::new(), |Sprt { elo0, elo1 }| format!("{elo0},{elo1}"));
        let test = test + if self.conditions.has_swap { " swap" } else { "" };
        let plan = format!("{} {} {test}", self.schedule.games, self.schedule.is_gauntlet);
        let settings =
            Fingerprint::new(&self.entrants, &self.conditions, &plan, &self.schedule.openings)
                .context("cannot read an engine's file")?;
        let mut archive = Archive::open(records, pgn)?;
        if let Some(path) = records.as_ref().filter(|_| resume) {
            archive.resume(path, &settings, |record| {
                match self.schedule.has(record.game) && resumed.insert(record.game) {
                    true => self.count(record, &mut ledger, &mut decided).map(|()| true),
                    false => Ok(false),
                }
            })?;
        }
        Ok(MatchState { ledger, decided, resumed, archive, settings: settings.text })
    }

    fn count(
        &self,
        record: &GameRecord,
        ledger: &mut Ledger,
        decided: &mut Option<bool>,
    ) -> Result<()> {
        ledger.add(record)?;
        *decided = decided.or(self.sprt.and_then(|sprt| ledger.duel(0, 1).decision(sprt)));
        Ok(())
    }

    /// Tells whether the engines only repeat their games, so that the SPRT can never end.
    pub fn is_futile(&self, ledger: &Ledger) -> bool {
        self.is_endless && ledger.repeats_in_a_row >= self.schedule.cycle().max(MAX_REPEATS) as u64
    }

    /// Plays the remaining games, and passes each to `finished` as it ends. The stop signal, an error or the SPRT's decision
    /// abandons the games in progress.
    pub fn run(
        &self,
        state: &mut MatchState,
        mut finished: impl FnMut(&Played, &Ledger) -> Result<()>,
    ) -> Result<()> {
        let (MatchState { ledger, decided, resumed, archive, settings }, stop) =
            (state, &self.conditions.stop);
        let unplayed = self.schedule.numbers().filter(|number| !resumed.contains(number));
        let numbers = unplayed.take_while(|_| !stop.is_raised());
        let mut take = |played| {
            match played {
                Some(Ok(mut played @ Played { .. })) => {
                    played.record.settings = Some(settings.clone());
                    archive.add(&played.record)?;
                    self.count(&played.record, ledger, decided)?;
                    finished(&played, ledger)?;
                }
                Some(Err(Fault::Referee(cause))) => {
                    bail!("the referee failed, which no engine loses by: {cause}")
                }
                _ => {
                    if let Some(cause) = self.conditions.log.as_ref().and_then(|log| log.failure())
                    {
                        bail!(cause);
                    }
                }
            }
            if decided.is_some() || self.is_futile(ledger) {
                stop.raise();
            }
            Ok(())
        };
        take(None)?;
        let pool = Pool::new(self.concurrency.min(self.schedule.count())).unordered();
        pool.run(
            numbers,
            || EnginePool::new(&self.conditions),
            |engines, number| self.game(engines, number),
            |played| take(played).inspect_err(|_| stop.raise()),
        )
    }

    fn game<'a>(&'a self, pool: &mut EnginePool<'a>, number: usize) -> Result<Played, Fault> {
        let (engines, opening) = self.schedule.game(number);
        let mut played =
            pool.play(number, engines.map(|engine| &self.entrants[engine]), opening)?;
        // This pool's engines are idle while the game is judged, so judging costs them no time.
        // Under the swap rule, the best first move is not the one that scores most.
        let skipped = opening.moves().len().max(self.conditions.has_swap.into());
        played.record.audit = self.judge.map(|judge| judge(&played.game, skipped));
        Ok(played)
    }
}
