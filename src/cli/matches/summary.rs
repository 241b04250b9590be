//! A match in words and figures.

use quatre::records::GameRecord;
use quatre::text::printable;

use crate::cli::referee::{Played, Sprt, Standings};

/// The line for a finished game, which ends with the first engine's score so far.
pub fn game(played: &Played, standings: &Standings) -> String {
    let GameRecord { game, red, yellow, result, reason, detail, audit, .. } = &played.record;
    let detail = detail.as_ref().map_or(String::new(), |detail| format!(": {}", printable(detail)));
    let thrown = audit.and_then(|audit| audit.thrown_on);
    let thrown = thrown.map_or(String::new(), |ply| format!(", thrown away on move {ply}"));
    format!(
        "game {game}: {red} - {yellow} {result} ({reason}{detail}{thrown}) {}",
        score(standings)
    )
}

fn score(standings: &Standings) -> String {
    let [losses, draws, wins] = standings.results;
    format!("+{wins} ={draws} -{losses}")
}

/// The Elo difference with its 95% interval.
pub fn elo(standings: &Standings) -> String {
    match standings.elo() {
        Some([elo, low, high]) if (high - low).is_finite() => {
            format!("Elo {elo:+.0} +/- {:.0}", (high - low) / 2.0)
        }
        Some([elo, low, high]) => format!("Elo {elo:+.0}, from {low:+.0} to {high:+.0}"),
        None => "Elo unknown".to_owned(),
    }
}

/// The final standings.
pub fn table(
    names: [&str; 2],
    standings: &Standings,
    test: Option<(Sprt, Option<bool>)>,
) -> String {
    let games: u64 = standings.results.iter().sum();
    let mut text = format!(
        "{} - {}: {} in {games} games, {}\n",
        names[0],
        names[1],
        score(standings),
        elo(standings)
    );
    if let Some((sprt @ Sprt { elo0, elo1 }, decided)) = test {
        let verdict =
            decided.map_or(
                "undecided",
                |is_stronger| if is_stronger { "H1 accepted" } else { "H0 accepted" },
            );
        text += &format!(
            "SPRT {elo0},{elo1}: LLR {:.2}, bounds +/- {:.2}, {verdict}\n",
            standings.ratio(sprt),
            Sprt::BOUND
        );
    }
    for (engine, name) in names.into_iter().enumerate() {
        let (moves, forfeits) = (standings.moves[engine], &standings.forfeits[engine]);
        // Rounded down, so that 100% means every move.
        let share = |count: u64| (count * 10_000 / moves.judged) as f64 / 100.0;
        if moves.judged > 0 {
            let (perfect, keeping, thrown) =
                (share(moves.perfect), share(moves.keeping), standings.thrown[engine]);
            text += &format!(
                "{name}: of {} moves {perfect:.2}% were perfect and {keeping:.2}% kept the result",
                moves.judged
            );
            text += &format!("; games below the opening's result: {thrown}\n");
        }
        let causes: Vec<String> =
            forfeits.iter().map(|(ending, count)| format!("{count} by {ending}")).collect();
        text += &format!(
            "{name}: forfeits {}\n",
            if causes.is_empty() { "0".to_owned() } else { causes.join(", ") }
        );
    }
    text
}
