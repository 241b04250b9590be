//! `quatre grade`: judges a file of positions, each with the move that a player or a model chose.

use std::collections::HashMap;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use quatre::records::{Items, Reading};
use quatre::study::{Answer, Comparison, Grade, Grades};
use quatre::{BatchEvent, Game, Goal, Label, Notation, Position, Request};
use quatre_board::notation::fen;
use quatre_platform::text::write_csv;
use serde_json::{Value, json};

use super::common::{LimitArgs, SolverArgs, complain};
use super::formats::{Format, Formats};
use super::inputs::{self, InputArgs};
use super::progress::Work;
use super::refusals::Refusals;
use super::signals;

const FORMATS: Formats = &[
    (Format::Text, "The report of `quatre rate`"),
    (Format::Json, "The report as one object"),
    (Format::Csv, "A verdict for each row"),
];

/// Judge a file of positions with a player's or a model's moves
///
/// Each record has a position and one of these: a `move`, an `action` (a column counted from 0), or `probabilities` (a list,
/// or fields such as p1 to p7). Anything that is not a legal move counts as a failed answer.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre grade answers.csv
  quatre grade --format csv --weak answers.jsonl > verdicts.csv
  quatre grade new.jsonl --against old.jsonl")]
pub struct Args {
    #[command(flatten)]
    inputs: InputArgs,
    /// Compare with the answers in this file, on the positions that both have
    #[arg(long, value_name = "FILE")]
    against: Option<PathBuf>,
    /// Judge a move only by whether it keeps the win or draw, which is much quicker
    #[arg(long)]
    weak: bool,
    /// What to print
    #[arg(long, ignore_case = true, default_value = "text", value_parser = Format::parser(FORMATS))]
    format: Format,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

/// The output of `quatre grade --json`: the grades, the positions left unsolved by a limit, and any comparison of two players.
#[derive(serde::Serialize)]
struct Report {
    #[serde(flatten)]
    grades: Value,
    unsolved: u64,
    against: Option<Value>,
}

const HEADS: [&str; 11] = [
    "line",
    "position",
    "move",
    "verdict",
    "mistake",
    "score",
    "best_score",
    "best_moves",
    "best",
    "keeping",
    "fen",
];

/// One record of the input: its line number, its position, and the answer given there.
type Row = (usize, Game, Answer);

/// Reads all rows before any is graded, since a late row may show that the earlier ones were read in the wrong notation.
fn rows(items: Items, reading: &Reading, refusals: &mut Refusals) -> Result<Vec<Row>> {
    let mut rows = Vec::new();
    for (place, item) in items {
        let Some((game, notes)) = refusals.game(&place, item) else { continue };
        // A file from `quatre rate` also holds the moves of its games against the levels, which are not graded.
        if notes.fields.iter().any(|(name, _)| name == "rated_game") {
            continue;
        }
        match (game.position().outcome(), notes.answer(&game.position(), reading.notation)) {
            (Some(outcome), _) => refusals.add(format_args!("{place}the game is over: {outcome}")),
            (_, Ok(answer)) => rows.push((place.line.unwrap_or(0), game, answer)),
            (_, Err(cause)) if rows.is_empty() || cause.contains("--notation") => {
                bail!("{place}{cause}")
            }
            (_, Err(cause)) => refusals.add(format_args!("{place}{cause}")),
        }
    }
    refusals.answered += rows.len() as u64;
    Ok(rows)
}

fn verdict(
    (line, game, _): &Row,
    label: &Label,
    grade: Option<&Grade>,
    notation: Notation,
) -> [String; HEADS.len()] {
    let (spell, column) =
        (|column| notation.spell(&game.position(), column), grade.and_then(|grade| grade.column));
    let word = match column {
        _ if grade.is_none() => "unsolved",
        None => "failed",
        Some(column) if label.is_best(column) => "best",
        Some(column) if label.keeps_result(column) => "keeping",
        Some(_) => "worse",
    };
    let best: Vec<String> =
        game.size().columns().filter(|&column| label.is_best(column)).map(spell).collect();
    let number = |score: Option<i32>| score.map(|score| score.to_string());
    let share = |share: fn(&Grade) -> f64| {
        grade.map(|grade| ((1e4 * share(grade)).round() / 1e4).to_string())
    };
    [
        Some(line.to_string()),
        Some(game.write(notation)),
        column.map(spell),
        Some(word.to_owned()),
        grade.and_then(|grade| Some(grade.mistake?.key().to_owned())),
        number(column.and_then(|column| label.score(Some(column)))),
        number(label.score(None)),
        Some(best.join(" ")),
        share(|grade| grade.best),
        share(|grade| grade.keeping),
        Some(fen::write_whole(&game.position())),
    ]
    .map(Option::unwrap_or_default)
}

impl Args {
    pub fn run(mut self) -> Result<bool> {
        ensure!(
            self.against.is_none() || self.format != Format::Csv,
            "--against adds to the report, and not to --format csv"
        );
        let solver = self.solver.solver(&mut self.inputs.spelling.board)?;
        let mut reading = self.inputs.reading_with(self.against.as_deref())?;
        let (mut refusals, notation) = (Refusals::default(), self.inputs.spelling.notation());
        reading.keep = true;
        let own = rows(self.inputs.items(reading.clone()), &reading, &mut refusals)?;
        let read = |path| rows(inputs::source_items(path, &reading), &reading, &mut refusals);
        let others = self.against.as_deref().map(read);
        // For each position of the other file: its answers there, and the grades of both files' answers.
        let mut shared: HashMap<Position, (Vec<Answer>, [Vec<Grade>; 2])> = HashMap::new();
        for (_, game, answer) in others.transpose()?.into_iter().flatten() {
            shared.entry(game.position()).or_default().0.push(answer);
        }
        ensure!(!own.is_empty(), "there is no answer to grade");
        ensure!(
            self.against.is_none() || own.iter().any(|row| shared.contains_key(&row.1.position())),
            "the two files have no position in common"
        );

        let (mut grades, work) = (Grades::default(), Work::counted(own.len(), "positions"));
        let stop = signals::on_termination()?;
        let budget = self.limits.apply(self.solver.budget().with_stop(&stop));
        let mut out = BufWriter::new(io::stdout().lock());
        let request =
            Request::new(if self.weak { Goal::Result } else { Goal::Exact }).columns(true);
        if self.format == Format::Csv {
            write_csv(HEADS.map(str::to_owned), &mut out)?;
        }
        let items =
            own.iter().take_while(|_| !stop.is_raised()).map(|row| (row, Some(row.1.position())));
        solver.label_each(items, request, &budget, |event| {
            let BatchEvent::Done(row @ (_, game, answer), Some(label)) = event else {
                return Ok(out.flush()?);
            };
            solver.check()?;
            if stop.is_raised() {
                return Ok(());
            }
            let grade = label.is_complete.then(|| grades.add(game, &label, answer));
            if let Some((grade, (answers, [first, second]))) =
                grade.as_ref().zip(shared.get_mut(&game.position()))
            {
                first.push(grade.clone());
                second.extend(
                    answers.drain(..).map(|other| Grades::default().add(game, &label, &other)),
                );
            }
            work.advance();
            if self.format == Format::Csv {
                write_csv(verdict(row, &label, grade.as_ref(), notation), &mut out)?;
            }
            anyhow::Ok(())
        })?;
        let done = work.done();
        drop(work);
        ensure!(done == own.len(), "interrupted after {done} of {} positions", own.len());
        ensure!(grades.positions() > 0, "no answer was judged, since every position met the limit");

        let mut comparison = Comparison::default();
        let mut pairs = shared.values().filter(|(_, [first, _])| !first.is_empty()).peekable();
        ensure!(
            self.against.is_none() || pairs.peek().is_some(),
            "nothing was compared, since every position that both files have met the limit"
        );
        pairs.for_each(|(_, [first, second])| comparison.add(first, second));

        let (comparison, unsolved) =
            (self.against.as_ref().map(|_| comparison), own.len() as u64 - grades.positions());
        match self.format {
            Format::Text => {
                let against =
                    comparison.map_or(String::new(), |both| format!("\n{}", both.to_text()));
                write!(out, "{}{against}", grades.to_text(notation))?;
            }
            Format::Json => {
                let against = comparison.map(|both| both.to_json());
                let report = Report { grades: grades.to_json(notation), unsolved, against };
                writeln!(out, "{:#}", json!(report))?;
            }
            _ => (),
        }
        out.flush()?;
        if unsolved > 0 {
            complain(format!("warning: {unsolved} positions met the limit, and are not counted"));
        }
        let is_clean = refusals.finish();
        ensure!(grades.has_legal_move(), "every answer failed: none is a legal move");
        Ok(is_clean)
    }
}
