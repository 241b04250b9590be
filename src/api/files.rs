//! The route that reads whatever a user has pasted or dropped.

use quatre_board::Outcome;
use quatre_solver::Budget;
use serde_json::{Value, json};

use super::Answer;
use super::boards::{joined, name};
use super::request::{Fields, Refusal};
use crate::records::{GameLog, Item, Reader};
use crate::standings::{Ledger, Table};

/// The most games that are listed, and the most problems.
const MOST_GAMES: usize = 1000;
const MOST_PROBLEMS: usize = 20;

/// The games of the text, what was wrong with it, and its standings if it has a match's records.
pub fn read(fields: &Fields, budget: &Budget) -> Result<Answer, Refusal> {
    let (mut games, mut problems, mut count) = (Vec::new(), Vec::new(), 0);
    for (line, item) in Reader::new(fields.text.as_bytes(), fields.reading()?) {
        if budget.grant().is_err() {
            return Ok(Answer::new(json!({ "error": "the text was not read in time" }), false));
        }
        match item {
            Item::Game(game, notes) => {
                let about = notes.about.unwrap_or_default();
                count += 1;
                games.extend((count <= MOST_GAMES).then(|| {
                    let facts = json!({ "line": line, "players": about.names, "result": about.outcome(&game).map(Outcome::word), "forfeit": about.forfeit });
                    joined([name(&game), facts])
                }));
            }
            Item::Error(cause, _) | Item::Warning(cause) => problems
                .extend((problems.len() < MOST_PROBLEMS).then(|| format!("line {line}: {cause}"))),
        }
    }
    Ok(Answer::new(
        json!({ "count": count, "games": games, "problems": problems, "standings": standings(&fields.text) }),
        true,
    ))
}

fn standings(text: &str) -> Option<Value> {
    let mut ledger = Ledger::default();
    let mut records =
        GameLog::read(text.as_bytes()).flatten().filter_map(|(_, record)| record.ok());
    records.try_for_each(|record| ledger.add(&record)).ok()?;
    (ledger.games > 0).then(|| Table::new(&ledger).to_json())
}
