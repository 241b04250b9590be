//! The route that reads whatever a user has pasted or dropped.

use quatre_platform::message;
use quatre_referee::records::GameLog;
use quatre_solver::Budget;
use quatre_study::logbook_in;
use quatre_study::wire;
use quatre_wording::say;

use super::fields::Fields;
use super::request::{Refusal, bad, without_flags};
use super::response::Response;
use crate::records::{Item, Reader};
use crate::standings::{Ledger, Table};

/// The most games that an answer lists.
const MOST_GAMES: usize = 1000;
const MOST_PROBLEMS: usize = 20;

/// Answers the route `read` with the games in the text, its problems, and the standings if it holds a match's records. If the
/// text is a player's saved progress, the answer holds that instead.
pub fn read(fields: &Fields, budget: &Budget) -> Result<Response, Refusal> {
    let (mut games, mut problems, mut count) = (Vec::new(), Vec::new(), 0);
    let text = fields.text.as_deref().unwrap_or_default();
    if let Some(progress) = logbook_in(text).transpose().map_err(bad)? {
        let progress = Some(progress);
        return Ok(Response::new(
            wire::Reading { count, games, problems, standings: None, progress },
            true,
        ));
    }
    for (line, item) in Reader::new(text.as_bytes(), fields.reading()?) {
        if budget.grant().is_err() {
            return Ok(Response::late(&say!(fields.wording(), "the text was not read in time")));
        }
        match item {
            Item::Game(game, notes) => {
                let about = notes.about.unwrap_or_default();
                count += 1;
                games.extend((count <= MOST_GAMES).then(|| {
                    let result = about.outcome(&game).map(Into::into);
                    wire::Found {
                        place: (&game).into(),
                        line,
                        result,
                        players: about.names,
                        forfeit: about.forfeit,
                        opening: about.opening,
                    }
                }));
            }
            Item::Error(cause, _) | Item::Warning(cause) => {
                problems.extend((problems.len() < MOST_PROBLEMS).then(|| {
                    without_flags(fields.wording().said(message!(
                        "line {line}: {cause}",
                        line,
                        cause
                    )))
                }))
            }
        }
    }
    Ok(Response::new(
        wire::Reading { count, games, problems, standings: standings(text), progress: None },
        true,
    ))
}

fn standings(text: &str) -> Option<wire::Standings> {
    let mut ledger = Ledger::default();
    let mut records =
        GameLog::read(text.as_bytes()).flatten().filter_map(|(_, record)| record.ok());
    records.try_for_each(|record| ledger.add(&record)).ok()?;
    (ledger.games > 0).then(|| serde_json::from_value(Table::new(&ledger).to_json()).ok())?
}
