//! Finds an engine's Elo from games against whichever of quatre's levels is nearest to its strength.

use std::collections::BTreeMap;

use quatre_board::Game;
use quatre_platform::Pool;
use quatre_platform::text::printable;
use serde_json::{Value, json};

use super::answers::Attempt;
use super::examiner::{Examined, Examiner};
use crate::hosting::{Choice, Fault, Swap};
use crate::standings::{Duel, rating_against};

/// The index of the level that an engine meets first.
const FIRST_LEVEL: usize = 3;
/// The level is chosen again each time the number of games has grown by 1/`GROWTH`. The games in between can run at once.
const GROWTH: usize = 4;

/// The opponents of known strength against which an engine is rated.
pub trait Levels: Sync {
    /// Returns the Elo of each level, the weakest first.
    fn elo(&self) -> &[f64];
    /// Returns the player of level `index` for game `number`. It must always choose the same move in the same game.
    fn player(&self, index: usize, number: usize) -> impl FnMut(&Game, Swap) -> Choice;
}

/// An engine's results against each level.
pub struct Ladder {
    levels: Vec<(f64, Duel)>,
    /// For each kind of failed answer, the number of games that it lost and the description of the first.
    failures: BTreeMap<&'static str, (usize, String)>,
}

/// Returns the kind of failure that `detail` describes. A file of answers stores only the description.
fn kind_of_failure(detail: &str) -> &'static str {
    let kinds = [("sent no ", "too late"), ("ended ", "crash"), ("move ", "illegal move")];
    let detail = detail.trim_start_matches("best");
    kinds.iter().find(|(start, _)| detail.starts_with(start)).map_or("other", |(_, kind)| kind)
}

impl Ladder {
    /// Plays a pair of games from each of the `openings`, up to `concurrency` at once. `finished` receives the engine's answers
    /// in each game.
    pub fn climb<'a>(
        (examiner, concurrency): (impl Fn() -> Examiner<'a> + Sync, usize),
        levels: &impl Levels,
        openings: &[Game],
        mut finished: impl FnMut(Vec<(Game, Attempt)>),
    ) -> Result<Ladder, Fault> {
        let mut ladder = Ladder {
            levels: levels.elo().iter().map(|&elo| (elo, Duel::default())).collect(),
            failures: BTreeMap::new(),
        };
        let (idle, mut level, mut done) = (std::sync::Mutex::new(Vec::new()), FIRST_LEVEL, 0);
        let idle = || idle.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        while done < openings.len() {
            let (end, mut points) = (openings.len().min(done + 1 + done / GROWTH), Vec::new());
            let play = |(): &mut (), index: usize| {
                let mut own = { idle().pop() }.unwrap_or_else(&examiner);
                let mut opponent = levels.player(level, index + 1);
                let played = own.game((index + 1, index % 2), &openings[index / 2], &mut opponent);
                idle().push(own);
                played
            };
            let take = |played: Option<Result<Examined, Fault>>| {
                if let Some(Examined { half_points, answers }) = played.transpose()? {
                    if let Some((_, Err(detail))) = answers.last() {
                        let kind = ladder.failures.entry(kind_of_failure(detail));
                        kind.or_insert((0, detail.clone())).0 += 1;
                    }
                    points.push(half_points);
                    finished(answers);
                }
                Ok(())
            };
            Pool::new(concurrency).run(2 * done..2 * end, || (), play, take)?;
            let duel = &mut ladder.levels[level].1;
            points.iter().for_each(|&half_points| duel.results[half_points] += 1);
            points.chunks(2).for_each(|pair| duel.pairs[pair.iter().sum::<usize>()] += 1);
            (level, done) = (ladder.nearest(), end);
        }
        Ok(ladder)
    }

    /// Returns the number of games that the engine lost by a failed answer.
    pub fn forfeits(&self) -> usize {
        self.failures.values().map(|(games, _)| games).sum()
    }

    fn played(&self) -> impl Iterator<Item = (usize, (f64, Duel))> {
        (1..).zip(self.levels.iter().copied()).filter(|(_, (_, duel))| duel.results != [0; 3])
    }

    /// Returns the Elo above level 1 and half the width of its 95% confidence interval, if any game was played.
    fn rating(&self) -> Option<(f64, f64)> {
        let duels: Vec<_> = self.played().map(|(_, level)| level).collect();
        (!duels.is_empty()).then(|| rating_against(&duels))
    }

    /// Returns the index of the level whose Elo is nearest to the engine's.
    fn nearest(&self) -> usize {
        let elo = self.rating().map_or(0.0, |(elo, _)| elo);
        self.levels.windows(2).take_while(|step| (step[0].0 + step[1].0) / 2.0 < elo).count()
    }

    /// Formats the rating of the engine called `name`, and its results against each level.
    pub fn to_text(&self, name: &str) -> String {
        let Some((elo, error)) = self.rating() else { return format!("{name}: no games\n") };
        let mut text = format!(
            "{name}: Elo {elo:.0} +/- {error:.0} over level 1, nearest to level {}\n",
            self.nearest() + 1
        );
        text.extend(self.played().map(|(level, (known, duel))| {
            format!("  against level {level} (Elo {known}): {duel}\n")
        }));
        if self.forfeits() > 0 {
            text += &format!("  it lost {} of them by a failed answer\n", self.forfeits());
        }
        for (kind, (games, first)) in &self.failures {
            text += &format!("    {kind}: {games}; the first: {}\n", printable(first));
        }
        text
    }

    pub fn to_json(&self) -> Value {
        let (elo, error) = self.rating().map(|(elo, error)| (elo.round(), error.round())).unzip();
        let levels = (1..).zip(&self.levels).map(|(level, (_, duel))| {
            let [losses, draws, wins] = duel.results;
            json!({ "level": level, "wins": wins, "draws": draws, "losses": losses })
        });
        let failures = (self.failures.iter())
            .map(|(kind, (games, first))| json!({ "kind": kind, "games": games, "first": first }));
        json!({ "failures": failures.collect::<Value>(), "elo": elo, "elo_error": error, "level": elo.map(|_| self.nearest() + 1), "levels": levels.collect::<Value>() })
    }
}
