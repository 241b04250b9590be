//! Many reviews in a few lines.

use std::collections::BTreeMap;

use quatre::records::About;
use quatre::study::{Review, Verdict};
use quatre::{Outcome, Player};
use quatre_platform::text::printable;
use serde_json::{Value, json};

/// The games so far, by player.
#[derive(Default)]
pub struct Summary {
    pub games: u64,
    players: BTreeMap<String, Record>,
}

#[derive(Default, serde::Serialize)]
struct Record {
    wins: u64,
    draws: u64,
    losses: u64,
    forfeits: u64,
    /// The games that turned on a move of this player's.
    turning_points: u64,
    verdicts: BTreeMap<String, u64>,
}

impl Summary {
    pub fn add(&mut self, review: &Review, about: &About) {
        self.games += 1;
        for player in [Player::Red, Player::Yellow] {
            let name = about
                .names
                .as_ref()
                .map_or(player.to_string(), |names| names[player as usize].clone());
            let record = self.players.entry(name).or_default();
            match about.outcome(&review.game) {
                Some(Outcome::Draw) => record.draws += 1,
                Some(Outcome::Win(winner)) if winner == player => record.wins += 1,
                Some(_) => {
                    record.losses += 1;
                    record.forfeits += u64::from(about.forfeit.is_some());
                }
                None => (),
            }
            record.turning_points += u64::from(
                review.turning_point().is_some_and(|judged| judged.position.mover() == player),
            );
            for judged in review.moves.iter().filter(|judged| {
                judged.position.mover() == player && judged.verdict != Verdict::Forced
            }) {
                *record.verdicts.entry(judged.verdict.to_string()).or_default() += 1;
            }
        }
    }

    pub fn to_json(&self) -> Value {
        json!({ "games": self.games, "players": self.players })
    }

    pub fn to_text(&self) -> String {
        let line = |(name, record): (&String, &Record)| {
            let Record { wins, draws, losses, forfeits, turning_points, verdicts } = record;
            let verdicts: String =
                verdicts.iter().map(|(verdict, count)| format!(", {verdict} {count}")).collect();
            format!(
                "{}: +{wins} ={draws} -{losses}, forfeits {forfeits}, turning points {turning_points}{verdicts}\n",
                printable(name)
            )
        };
        format!("Games: {}.\n{}", self.games, self.players.iter().map(line).collect::<String>())
    }
}
