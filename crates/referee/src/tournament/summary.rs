//! The text that is printed during and after a match.

use std::collections::HashMap;

use quatre_platform::text::printable;

use crate::hosting::Played;
use crate::records::{Ending, GameRecord};
use crate::standings::{Duel, Ledger, Sprt, Table};

/// How many of an engine's forfeits of one kind, such as crashes, are shown with the last lines of text exchanged with it.
const SHOWN: usize = 2;

/// Returns the line for a finished game, which ends with the score so far between its players.
pub fn game(record: &GameRecord, duel: Duel) -> String {
    let GameRecord { game, red, yellow, result, reason, detail, audit, .. } = record;
    let detail = detail.as_ref().map_or(String::new(), |detail| format!(": {}", printable(detail)));
    let thrown = audit.and_then(|audit| audit.thrown_on);
    let thrown = thrown.map_or(String::new(), |ply| format!(", thrown away on move {ply}"));
    let swap = if record.swapped == Some(true) { "after a swap, " } else { "" };
    format!("game {game}: {red} - {yellow} {result} ({swap}{reason}{detail}{thrown}) {duel}")
}

/// Counts each engine's forfeits by kind, so that only the first few are shown with the engine's last input and output.
#[derive(Default)]
pub struct Evidence(HashMap<(String, Ending), usize>);

impl Evidence {
    /// Returns the loser's last input and output if the game was forfeited, unless enough forfeits of that kind have been shown.
    pub fn lines(&mut self, played: &Played) -> Vec<String> {
        let Some((name, lines)) = &played.evidence else { return Vec::new() };
        let count = self.0.entry((name.clone(), played.record.reason)).or_default();
        *count += 1;
        let head = format!(
            "  the last lines of {name} (> sent to it, < its output, ! its standard error):"
        );
        let indented = lines.iter().map(|line| format!("    {line}"));
        if *count <= SHOWN { [head].into_iter().chain(indented).collect() } else { Vec::new() }
    }
}

/// Formats the Elo difference with its 95% confidence interval.
pub fn elo(duel: Duel) -> String {
    match duel.elo() {
        Some([elo, low, high]) if (high - low).is_finite() => {
            format!("Elo {elo:+.0} +/- {:.0}", (high - low) / 2.0)
        }
        Some([elo, low, high]) => format!("Elo {elo:+.0}, from {low:+.0} to {high:+.0}"),
        None => "Elo unknown".to_owned(),
    }
}

/// Formats the final standings. `test` is the SPRT and its decision, if the match had one.
pub fn table(ledger: &Ledger, test: Option<(Sprt, Option<bool>)>) -> String {
    let ([first, second], duel) = (&ledger.accounts[..], ledger.duel(0, 1)) else {
        return Table::new(ledger).to_text();
    };
    let names = format!("{} - {}", first.name, second.name);
    let mut text = format!("{names}: {duel} in {} games, {}\n", ledger.games, elo(duel));
    let pairs: u64 = duel.pairs.iter().sum();
    text += &format!("distinct games: {}, distinct pairs: {pairs}\n", ledger.distinct_games());
    if let Some((sprt @ Sprt { elo0, elo1 }, decided)) = test {
        let verdict = match decided {
            Some(true) => "H1 accepted",
            Some(false) => "H0 accepted",
            None => "undecided",
        };
        let (llr, bound) = (duel.llr(sprt), Sprt::BOUND);
        text += &format!("SPRT {elo0},{elo1}: LLR {llr:.2}, bounds +/- {bound:.2}, {verdict}\n");
    }
    for account in [first, second] {
        let name = &account.name;
        if let Some([perfect, keeping]) = account.moves.percentages() {
            text += &format!(
                "{name}: of {} moves {perfect:.2}% were perfect and {keeping:.2}% kept the result",
                account.moves.judged
            );
            text += &format!("; games below the opening's result: {}\n", account.thrown);
        }
        text += &format!("{name}: forfeits {}\n", account.forfeits_text());
    }
    text
}
