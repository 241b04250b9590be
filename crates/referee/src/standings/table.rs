//! Formats the standings as text, JSON or CSV.

use std::io::{self, Write};

use quatre_platform::text::{aligned, printable, write_csv};
use serde_json::{Value, json};

use super::duel::Duel;
use super::ledger::{Account, Ledger};
use super::ratings::{Rating, fit};
use crate::records::{PHASES, Tally};

/// The standings: each engine with its Elo rating and its results, the strongest first.
pub struct Table<'a> {
    ledger: &'a Ledger,
    rows: Vec<(usize, &'a Account, Rating)>,
}

fn milliseconds(account: &Account) -> Option<f64> {
    (account.time.1 > 0).then(|| (account.time.0 / account.time.1 as f64 * 100.0).round() / 100.0)
}

fn parts(account: &Account) -> impl Iterator<Item = (&'static str, Tally)> {
    PHASES.into_iter().zip(account.phases).chain([("all", account.moves)])
}

impl<'a> Table<'a> {
    /// Rates and ranks the engines of `ledger`.
    pub fn new(ledger: &'a Ledger) -> Table<'a> {
        let ratings = fit(ledger.accounts.len(), &ledger.duels());
        let row = |(index, account)| (index, account, ratings[index]);
        let mut rows: Vec<_> = ledger.accounts.iter().enumerate().map(row).collect();
        rows.retain(|(_, account, _)| account.results != [0; 3]);
        rows.sort_by(|(_, _, a), (_, _, b)| a.group.cmp(&b.group).then(b.elo.total_cmp(&a.elo)));
        Table { ledger, rows }
    }

    /// Returns the number, from 1, of the group of engines that `rating` can be compared with.
    fn group(&self, rating: Rating) -> usize {
        self.groups().take_while(|rows| rows[0].2.group <= rating.group).count()
    }

    fn groups(&self) -> impl Iterator<Item = &[(usize, &'a Account, Rating)]> {
        self.rows.chunk_by(|a, b| a.2.group == b.2.group)
    }

    /// Formats a table with a row for each engine: its name, and then its `cells` under the column `heads`.
    fn table(
        &self,
        heads: &[&str],
        cells: &dyn Fn(usize, &Account, Rating) -> Vec<String>,
    ) -> String {
        let head = ["engine"].iter().chain(heads).map(ToString::to_string).collect();
        let rows = (1..).zip(&self.rows).map(|(rank, &(index, account, rating))| {
            [vec![format!("{rank} {}", account.name)], cells(index, account, rating)].concat()
        });
        aligned([head].into_iter().chain(rows))
    }

    /// Returns the standings as text: the ratings, a crosstable, and the quality of the moves.
    pub fn to_text(&self) -> String {
        let mut text =
            format!("{} games, {} distinct\n\n", self.ledger.games, self.ledger.distinct_games());
        text += &self.table(
            &["Elo", "+/-", "score", "ms a game", "forfeits"],
            &|_, account, Rating { elo, error, .. }| {
                let time =
                    milliseconds(account).map_or("-".to_owned(), |time| format!("{time:.1}"));
                vec![
                    format!("{elo:+.0}"),
                    format!("{error:.0}"),
                    Duel::spell(account.results),
                    time,
                    account.forfeits_text(),
                ]
            },
        );
        let groups: Vec<_> = self.groups().map(|rows| rows.len().to_string()).collect();
        if groups.len() > 1 {
            text += &format!(
                "No games link the groups of {} engines, so ratings compare only within each.\n",
                groups.join(" and ")
            );
        }
        text += "\n";
        let ranks: Vec<String> = (1..=self.rows.len()).map(|rank| rank.to_string()).collect();
        text += &self.table(&Vec::from_iter(ranks.iter().map(String::as_str)), &|index, _, _| {
            let results = self.rows.iter().map(|other| self.ledger.duel(index, other.0).results);
            let cell =
                |results| if results == [0; 3] { "-".to_owned() } else { Duel::spell(results) };
            results.map(cell).collect()
        });
        if self.rows.iter().any(|(_, account, _)| account.moves.judged > 0) {
            text += "\nPercent of moves that were perfect / that kept the result:\n";
            text += &self.table(&[&PHASES[..], &["all"]].concat(), &|_, account, _| {
                parts(account).map(|(_, tally)| tally.to_string()).collect()
            });
        }
        text
    }

    /// Returns the named values of one engine that CSV and JSON share.
    fn fields(&self, account: &Account, rating: Rating) -> Vec<(String, Value)> {
        let ([losses, draws, wins], tenths) =
            (account.results, |elo: f64| Value::from((elo * 10.0).round() / 10.0));
        let plain = [
            ("engine", account.name.as_str().into()),
            ("elo", tenths(rating.elo)),
            ("elo_low", tenths(rating.elo - rating.error)),
            ("elo_high", tenths(rating.elo + rating.error)),
            ("group", self.group(rating).into()),
            ("wins", wins.into()),
            ("draws", draws.into()),
            ("losses", losses.into()),
            ("forfeits", account.forfeits.values().sum::<u64>().into()),
            ("ms_per_game", milliseconds(account).into()),
        ];
        let by_phase = parts(account).flat_map(|(phase, tally)| {
            let [perfect, keeping] =
                [0, 1].map(|at| tally.percentages().map(|shares| shares[at]).into());
            [("moves", tally.judged.into()), ("perfect", perfect), ("keeping", keeping)]
                .map(|(name, value)| (format!("{phase}_{name}"), value))
        });
        plain.into_iter().map(|(name, value)| (name.to_owned(), value)).chain(by_phase).collect()
    }

    /// Returns the standings as one JSON object.
    pub fn to_json(&self) -> Value {
        let engine = |&(index, account, rating): &(usize, &Account, Rating)| {
            let against = self.rows.iter().filter(|other| other.0 != index).map(|other| {
                let [losses, draws, wins] = self.ledger.duel(index, other.0).results;
                json!({ "engine": other.1.name, "wins": wins, "draws": draws, "losses": losses })
            });
            let more = [
                ("against".to_owned(), against.collect()),
                ("forfeits_by".to_owned(), json!(account.forfeits)),
            ];
            self.fields(account, rating).into_iter().chain(more).collect::<Value>()
        };
        json!({ "games": self.ledger.games, "distinct": self.ledger.distinct_games(), "engines": self.rows.iter().map(engine).collect::<Value>() })
    }

    /// Writes the standings as CSV, with a row for each engine that ends with its points against each opponent.
    pub fn write_csv(&self, out: &mut impl Write) -> io::Result<()> {
        for (rank, &(index, account, rating)) in self.rows.iter().enumerate() {
            let points = self.rows.iter().map(|other| {
                let results @ [_, draws, wins] = self.ledger.duel(index, other.0).results;
                let points = (results != [0; 3]).then(|| wins as f64 + draws as f64 / 2.0);
                (format!("points_against_{}", other.1.name), points.into())
            });
            let (names, values): (Vec<String>, Vec<Value>) =
                self.fields(account, rating).into_iter().chain(points).unzip();
            if rank == 0 {
                write_csv(names.iter().map(printable), out)?;
            }
            let cell = |value| match value {
                Value::String(text) => printable(text),
                Value::Number(number) => number.to_string(),
                _ => String::new(),
            };
            write_csv(values.into_iter().map(cell), out)?;
        }
        Ok(())
    }
}
