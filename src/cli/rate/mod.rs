//! `quatre rate`: how good an engine is.

mod ladder;
mod quiz;

use std::io::{self, Write};

use anyhow::{Result, anyhow};
use quatre::study::{PHASES, Tally};
use quatre::{Notation, Size};
use quatre_platform::text::aligned;
use serde_json::{Value, json};

use super::common::{between, complain};
use super::entrants::{EntrantArgs, HouseArgs};
use super::progress;
use super::referee::{Fault, Table};
use ladder::Ladder;
use quiz::{Mistake, Quiz};

/// How many mistakes are shown.
const WORST: usize = 5;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Text,
    Json,
}

/// Measure an engine on 7x6: the quality of its moves, its worst mistakes, and a rating against the levels
///
/// It is asked for a move in 50 ms unless it is given a limit, and loses nothing by taking longer.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  quatre rate 'python3 bot.py'\n  quatre rate quatre --option Level=6 --format json"
)]
pub struct Args {
    /// The command that starts the engine
    engine: String,
    #[command(flatten)]
    entrant: EntrantArgs,
    /// How many positions it is asked about
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = between(1, 1_000_000))]
    positions: usize,
    /// How many games it plays against the levels
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = between(2, 1000))]
    games: usize,
    /// The seed of the positions and openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// What to print
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,
    #[command(flatten)]
    house: HouseArgs,
}

fn error(fault: Fault) -> anyhow::Error {
    match fault {
        Fault::Forfeit(_, detail, lines) => {
            lines.iter().for_each(|line| complain(format_args!("    {line}")));
            anyhow!("the engine keeps failing: {detail}; `quatre check` says what to change")
        }
        Fault::Referee(cause) => anyhow!(cause),
        Fault::Stopped => anyhow!("the rating was interrupted"),
    }
}

impl Args {
    pub fn run(self) -> Result<()> {
        let (entrant, levels, house) = (
            self.entrant.alone(&self.engine)?,
            ladder::levels()?,
            self.house.house(Size::STANDARD, None)?,
        );
        let (mut table, bar, pairs) =
            (Table::new(&house), progress::counter("positions and games"), self.games.div_ceil(2));
        bar.set_length((self.positions + 2 * pairs) as u64);
        let quiz = quiz::run(&mut table, &entrant, self.positions, self.seed, || bar.inc(1))
            .map_err(error)?;
        let ladder = Ladder::climb(&mut table, &entrant, &levels, pairs, self.seed, || bar.inc(1))
            .map_err(error)?;
        bar.finish_and_clear();
        let text = match self.format {
            Format::Text => text(&entrant.name, &quiz, &ladder, entrant.notation),
            Format::Json => {
                format!("{:#}\n", json(&entrant.name, &quiz, &ladder, entrant.notation))
            }
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

fn phases(quiz: &Quiz) -> impl Iterator<Item = (&'static str, Tally)> {
    let mut all = Tally::default();
    quiz.phases.iter().for_each(|&tally| all += tally);
    PHASES.into_iter().zip(quiz.phases).chain([("all", all)])
}

/// The position, the move and the best ones, as they are spelled.
fn spelled(
    Mistake { sample, played, .. }: &Mistake,
    notation: Notation,
) -> (String, String, Vec<String>) {
    let spell = |&column| notation.spell(&sample.game.position(), column);
    (
        sample.game.write(notation),
        spell(played),
        sample.label.best_moves.iter().map(spell).collect(),
    )
}

fn text(name: &str, quiz: &Quiz, ladder: &Ladder, notation: Notation) -> String {
    let (elo, error) = ladder.rating();
    let mut text = format!(
        "{name}: Elo {elo:.0} +/- {error:.0} over level 1, nearest to level {}\n",
        ladder::nearest(elo) + 1
    );
    for ((level, duel), known) in
        (1..).zip(ladder.duels).zip(ladder::ELO).filter(|((_, duel), _)| duel.results != [0; 3])
    {
        text += &format!("  against level {level} (Elo {known}): {}\n", duel);
    }
    if quiz.forfeits + ladder.forfeits > 0 {
        text += &format!(
            "  it forfeited {} games and {} positions; `quatre check` says why\n",
            ladder.forfeits, quiz.forfeits
        );
    }
    let rows = phases(quiz)
        .map(|(phase, tally)| vec![phase.to_owned(), tally.judged.to_string(), tally.to_string()]);
    text += &format!(
        "\n{}",
        aligned(
            [["phase", "positions", "% best / keeping"].map(str::to_owned).to_vec()]
                .into_iter()
                .chain(rows)
        )
    );
    if !quiz.mistakes.is_empty() {
        let rows = quiz.mistakes.iter().take(WORST).map(|mistake| {
            let (position, played, best) = spelled(mistake, notation);
            vec![
                position,
                played,
                mistake.score.lower.to_string(),
                best.join(" "),
                mistake.sample.label.bounds.lower.to_string(),
            ]
        });
        text += &format!(
            "\n{}",
            aligned(
                [["worst mistakes", "played", "score", "best", "score"]
                    .map(str::to_owned)
                    .to_vec()]
                .into_iter()
                .chain(rows)
            )
        );
    }
    text
}

fn json(name: &str, quiz: &Quiz, ladder: &Ladder, notation: Notation) -> Value {
    let (elo, error) = ladder.rating();
    let phases = phases(quiz).map(|(phase, tally)| {
        let [best, keeping] = [0, 1].map(|at| tally.percentages().map(|shares| shares[at]));
        (phase, json!({ "positions": tally.judged, "best": best, "keeping": keeping }))
    });
    let mistakes = quiz.mistakes.iter().take(WORST).map(|mistake| {
        let (position, played, best) = spelled(mistake, notation);
        json!({ "position": position, "played": played, "score": mistake.score.lower.value(), "best": best, "best_score": mistake.sample.label.bounds.lower.value() })
    });
    let levels = (1..).zip(ladder.duels).map(|(level, duel)| {
        let [losses, draws, wins] = duel.results;
        json!({ "level": level, "wins": wins, "draws": draws, "losses": losses })
    });
    json!({
        "engine": name,
        "elo": elo.round(),
        "elo_error": error.round(),
        "level": ladder::nearest(elo) + 1,
        "forfeits": quiz.forfeits + ladder.forfeits,
        "levels": levels.collect::<Value>(),
        "phases": phases.collect::<Value>(),
        "mistakes": mistakes.collect::<Value>(),
    })
}
