//! The built-in strategy as drills, with the positions that games reach most often first.

use std::collections::HashMap;
use std::sync::LazyLock;

use quatre_board::{Column, Game, Position};
use quatre_engine::playing::Network;
use quatre_solver::Budget;

use super::built_in;
use super::draft::Entry;
use super::single::Plan;
use super::turns::turns;
use crate::Drill;

/// A reply is taken to be as likely as the square of the points that it promises, in thousandths, plus this many.
const HOPE: f64 = 100.0;

/// The entries of the built-in strategy, the likeliest first. Each comes after an entry that leads to it.
static LINES: LazyLock<Vec<&'static Game>> = LazyLock::new(|| {
    let mut entries: Vec<_> = built_in::draft().iter().flat_map(|draft| &draft.entries).collect();
    entries.sort_by_key(|(line, _)| line.moves().len());
    let mut shares = HashMap::from([(Position::default().key(), 1.0)]);
    for (line, entry) in &entries {
        let (&Entry::Move(column), position) = (entry, line.position()) else { continue };
        let weight = |(_, next): (Column, Position)| {
            let chances = Network::trained().chances(&next);
            (next.key(), (HOPE + f64::from(chances.loss + chances.draw / 2)).powi(2))
        };
        let replies: Vec<(u128, f64)> =
            position.play(column).iter().flat_map(turns).map(weight).collect();
        let share = shares[&position.key()] / replies.iter().map(|reply| reply.1).sum::<f64>();
        replies
            .into_iter()
            .for_each(|(key, weight)| *shares.entry(key).or_default() += share * weight);
    }
    // Several orders of moves can make a position likelier than any one before it, so each move counts against it a little.
    let rank = |line: &Game| shares[&line.position().key()] / line.moves().len().max(1) as f64;
    let mut lines: Vec<&Game> = entries.into_iter().map(|entry| &entry.0).collect();
    lines.sort_by(|one, other| rank(other).total_cmp(&rank(one)));
    lines
});

/// How far a player has come in learning the built-in strategy, and what to ask next.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Repertoire {
    /// The number of entries that the player answered rightly when they were last asked.
    pub learnt: usize,
    /// The number of entries in the strategy.
    pub entries: usize,
    /// The drill that is due and likeliest, or else the likeliest entry that was never asked.
    pub next: Option<Drill>,
    /// The plan of that entry, unless it is a move to remember.
    pub plan: Option<Plan>,
}

impl Repertoire {
    /// Takes stock of a player's `drills` at the time `now`, in seconds since 1970. Drills of other positions are passed over.
    pub fn of(drills: &[Drill], now: u64) -> Repertoire {
        let known: HashMap<_, _> =
            drills.iter().map(|drill| (drill.game.position().key(), drill)).collect();
        let all = || LINES.iter().map(|line| (*line, known.get(&line.position().key()).copied()));
        let next = all()
            .find(|(_, drill)| drill.is_some_and(|drill| drill.due <= now))
            .or(all().find(|(_, drill)| drill.is_none()));
        let posed = next.and_then(|(line, earlier)| {
            let (column, plan) = match built_in::draft()?.entry(&line.position())? {
                (Entry::Move(column), _) => (column, None),
                (_, diagram) => Plan::checked(line, true, diagram?, &Budget::new())
                    .and_then(|plan| Some((plan.choice()?, Some(plan))))?,
            };
            Some((Drill::of_repertoire(line.clone(), column, earlier), plan))
        });
        let (next, plan) = posed.unzip();
        let learnt = all().filter(|(_, drill)| drill.is_some_and(Drill::is_learnt)).count();
        Repertoire { learnt, entries: LINES.len(), next, plan: plan.flatten() }
    }
}
