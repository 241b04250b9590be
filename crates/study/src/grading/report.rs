//! Reports a player's grades as text or as JSON.

use std::collections::BTreeMap;

use quatre_board::{Column, Notation};
use quatre_platform::text::{aligned, printable};
use quatre_referee::records::PHASES;
use serde::Serialize;

use super::{Example, Grades, Group, Sums};
use crate::{Mistake, wire};

/// The report on a player's grades, as it is written in JSON. docs/bots.md describes the fields.
#[derive(Serialize)]
pub struct GradesJson {
    phases: BTreeMap<&'static str, SumsJson>,
    random: SumsJson,
    pub failed: f64,
    kinds: Vec<KindJson>,
    mistakes: Vec<ExampleJson>,
}

#[derive(Serialize)]
struct SumsJson {
    positions: u64,
    best: Option<f64>,
    keeping: Option<f64>,
}

#[derive(Serialize)]
struct KindJson {
    kind: &'static str,
    made: f64,
    chances: u64,
    rate: Option<f64>,
    examples: Vec<ExampleJson>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum ExampleJson {
    Played {
        position: String,
        best: Vec<String>,
        best_score: Option<i32>,
        played: String,
        score: Option<i32>,
    },
    Failed {
        position: String,
        best: Vec<String>,
        best_score: Option<i32>,
        failed: String,
    },
}

/// Returns `part` as a percentage of `whole`, rounded down so that only a perfect result shows as 100.
fn percent(part: f64, whole: u64) -> Option<f64> {
    (whole > 0).then(|| (part * 10_000.0 / whole as f64 + 1e-6).floor() / 100.0)
}

/// Rounds a count to one decimal. Answers that are probabilities make counts fractional.
fn tenths(count: f64) -> f64 {
    (10.0 * count).round() / 10.0
}

impl Sums {
    fn to_json(self) -> SumsJson {
        let [best, keeping] = [self.best, self.keeping].map(|sum| percent(sum, self.positions));
        SumsJson { positions: self.positions, best, keeping }
    }

    fn row(self, name: &str) -> Vec<String> {
        let shares = percent(self.best, self.positions).zip(percent(self.keeping, self.positions));
        let shares =
            shares.map_or("-".to_owned(), |(best, keeping)| format!("{best:.1} / {keeping:.1}"));
        vec![name.to_owned(), self.positions.to_string(), shares]
    }
}

impl Example {
    fn spell(&self, column: Column, notation: Notation) -> String {
        notation.spell(&self.game.position(), column)
    }

    fn best(&self, notation: Notation) -> Vec<String> {
        let best = self.game.size().columns().filter(|&column| self.label.is_best(column));
        best.map(|column| self.spell(column, notation)).collect()
    }

    fn to_json(&self, notation: Notation) -> ExampleJson {
        let (position, best) = (self.game.write(notation), self.best(notation));
        let best_score = self.label.score(None);
        match self.played.clone() {
            Ok(column) => {
                let (played, score) =
                    (self.spell(column, notation), self.label.score(Some(column)));
                ExampleJson::Played { position, best, best_score, played, score }
            }
            Err(failed) => ExampleJson::Failed { position, best, best_score, failed },
        }
    }

    fn to_text(&self, notation: Notation) -> String {
        let (position, best) = (self.game.write(notation), self.best(notation).join(" or "));
        match &self.played {
            // An unsolved position may have no move that is proven best.
            Ok(column) if best.is_empty() => {
                format!("  {position}: played {}\n", self.spell(*column, notation))
            }
            Ok(column) => {
                format!("  {position}: played {}, not {best}\n", self.spell(*column, notation))
            }
            Err(cause) => format!("  {position}: {:.200}\n", printable(cause)),
        }
    }
}

impl Grades {
    fn sums(&self) -> impl Iterator<Item = (&'static str, Sums)> {
        PHASES.into_iter().zip(self.tally.phases).chain([("all", self.tally.all())])
    }

    /// Lists each kind of mistake with its JSON name, its description and the answers that made it, the most common first.
    /// [`Mistake::Other`] comes last, since its mistakes have nothing in common.
    fn groups(&self) -> Vec<(&'static str, String, &Group)> {
        let mut groups = vec![("failed", "gave no legal move".to_owned(), &self.failed)];
        let kinds = Mistake::ALL.iter().zip(&self.kinds);
        groups.extend(kinds.map(|(kind, group)| (kind.key(), kind.to_string(), group)));
        let named = groups.len() - 1;
        groups[..named].sort_by(|a, b| b.2.count.total_cmp(&a.2.count));
        groups
    }

    /// Returns the number of positions that have been graded.
    pub fn positions(&self) -> u64 {
        self.tally.random.positions
    }

    /// Returns the report as text, with tables and examples of mistakes.
    pub fn to_text(&self, notation: Notation) -> String {
        let table = |heads: &str, rows: Vec<Vec<String>>| {
            let head = heads.split(',').map(str::to_owned).collect();
            if rows.is_empty() { String::new() } else { aligned([head].into_iter().chain(rows)) }
        };
        let mut phases: Vec<_> = self.sums().map(|(name, sums)| sums.row(name)).collect();
        phases.push(self.tally.random.row("random play"));
        let mut parts = vec![table("phase,positions,% best / keeping", phases)];
        let groups = self.groups();
        let made = || groups.iter().filter(|(.., group)| tenths(group.count) > 0.0);
        let kinds = made().map(|(_, words, Group { count, chances, .. })| {
            let rate = format!("{:.1}", percent(*count, *chances).unwrap_or(0.0));
            vec![words.clone(), tenths(*count).to_string(), chances.to_string(), rate]
        });
        parts.push(table("mistake,made,chances,%", kinds.collect()));
        let mut examples = String::new();
        for (_, words, group) in made().filter(|(.., group)| !group.examples.is_empty()) {
            examples += &format!("{words}:\n");
            examples.extend(group.examples.iter().map(|example| example.to_text(notation)));
        }
        parts.push(examples);
        parts.retain(|part| !part.is_empty());
        parts.join("\n")
    }

    /// Returns the report as a JSON object.
    pub fn to_json(&self, notation: Notation) -> serde_json::Value {
        wire::json(self.report(notation))
    }

    pub(crate) fn report(&self, notation: Notation) -> GradesJson {
        let examples = |all: &[Example]| all.iter().map(|one| one.to_json(notation)).collect();
        let kinds = self.groups().into_iter().map(|(kind, _, group)| KindJson {
            kind,
            made: tenths(group.count),
            chances: group.chances,
            rate: percent(group.count, group.chances),
            examples: examples(&group.examples),
        });
        GradesJson {
            phases: self.sums().map(|(name, sums)| (name, sums.to_json())).collect(),
            random: self.tally.random.to_json(),
            failed: tenths(self.failed.count),
            kinds: kinds.collect(),
            mistakes: examples(&self.worst),
        }
    }
}
