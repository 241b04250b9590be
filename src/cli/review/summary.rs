//! The text around reviews: a heading for each game, and a summary of all games.

use std::collections::BTreeMap;

use quatre::records::About;
use quatre::study::{Review, Verdict};
use quatre::{Outcome, Player, Wording};
use quatre_platform::text::printable;
use quatre_wording::say;
use serde_json::{Value, json};

/// Returns the lines above a review, which name the game and its players and mention any forfeit. They may be empty.
pub fn heading(about: &About, w: Wording) -> String {
    let number =
        about.number.map_or(String::new(), |number| say!(w, "Number {number}:", number) + " ");
    let result = about.result.as_ref().map_or(String::new(), |result| format!(", {result}"));
    let [first, second] = [Player::Red, Player::Yellow].map(|player| w.player(player));
    let players = about.names.as_ref();
    let players = players
        .map(|[red, yellow]| format!("{number}{red} ({first}) - {yellow} ({second}){result}."));
    let forfeit = about.forfeit.as_ref().map(|cause| say!(w, "Lost by forfeit: {cause}.", cause));
    players.into_iter().chain(forfeit).map(|line| printable(line) + "\n").collect()
}

/// The results and verdicts of all games reviewed so far, by player's name.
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
    /// The number of games whose turning point was a move by this player.
    turning_points: u64,
    #[serde(serialize_with = "by_name")]
    verdicts: BTreeMap<Verdict, u64>,
}

fn by_name<S: serde::Serializer>(
    counts: &BTreeMap<Verdict, u64>,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_map(counts.iter().map(|(verdict, count)| (verdict.to_string(), count)))
}

impl Summary {
    pub fn add(&mut self, review: &Review, about: &About) {
        self.games += 1;
        for player in [Player::Red, Player::Yellow] {
            let name = about.names.as_ref().map(|names| names[player as usize].clone());
            let record = self.players.entry(name.unwrap_or(player.to_string())).or_default();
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
                *record.verdicts.entry(judged.verdict).or_default() += 1;
            }
        }
    }

    pub fn to_json(&self) -> Value {
        json!({ "games": self.games, "players": self.players })
    }

    pub fn to_text(&self, w: Wording) -> String {
        let line = |(name, record): (&String, &Record)| {
            let Record { wins, draws, losses, forfeits, turning_points, verdicts } = record;
            let mut verdicts: Vec<String> = verdicts
                .iter()
                .map(|(verdict, count)| format!(", {} {count}", verdict.said(w)))
                .collect();
            verdicts.sort();
            let counts = say!(
                w,
                "forfeits {forfeits}, turning points {turning_points}",
                forfeits,
                turning_points
            );
            let colour =
                [Player::Red, Player::Yellow].into_iter().find(|own| own.to_string() == *name);
            let name = colour.map_or_else(|| printable(name), |colour| w.player(colour));
            format!("{name}: +{wins} ={draws} -{losses}, {counts}{}\n", verdicts.concat())
        };
        let lines: String = self.players.iter().map(line).collect();
        format!("{}\n{lines}", say!(w, "Games: {games}.", games = self.games))
    }
}
