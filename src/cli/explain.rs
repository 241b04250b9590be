//! `quatre explain`: says why a position is won, drawn or lost.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use quatre::Wording;
use quatre::study::{Explanation, explain};
use quatre_platform::message;

use super::common::{LanguageArgs, LimitArgs, SolverArgs};
use super::formats::{Format, Formats};
use super::inputs::PositionArgs;
use super::progress::Work;

/// The width at which sentences are broken.
const WIDTH: usize = 78;

const FORMATS: Formats =
    &[(Format::Text, "A board and a few sentences"), (Format::Json, "One object")];

/// Say why a position is won, drawn or lost, or what a move allows
///
/// It gives up after 20 million nodes, unless --time or --nodes says otherwise.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre explain 4455
  quatre explain 445 --move 5")]
pub struct Args {
    /// Explain what this move does in the position
    #[arg(long = "move", value_name = "MOVE")]
    played: Option<String>,
    /// How to print it
    #[arg(long, ignore_case = true, default_value = "text", value_parser = Format::parser(FORMATS))]
    format: Format,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    input: PositionArgs,
    #[command(flatten)]
    solver: SolverArgs,
}

impl Args {
    pub fn run(mut self) -> Result<()> {
        let (solver, notation) =
            (self.solver.solver(&mut self.input.spelling.board)?, self.input.spelling.notation());
        let position = self.input.position()?;
        let played = self.played.map(|word| notation.read_move(&word, &position)).transpose()?;
        // One thread is the default, so that the explanation always picks the same of two equally good lines.
        let budget = match (self.limits.is_any(), self.solver.power.threads) {
            (true, _) => self.limits.apply(self.solver.budget()),
            (_, Some(_)) => self.solver.budget().with_nodes(Explanation::DEFAULT_NODES),
            (_, None) => quatre::Budget::new().with_nodes(Explanation::DEFAULT_NODES),
        };
        let explanation =
            explain(&solver, &position, played, &Work::begin("solving", budget).budget)?;
        solver.check()?;
        let wording = self.language.wording(&self.input.spelling);
        let text = match self.format == Format::Json {
            true => explanation.to_json(wording).to_string(),
            false => text(&explanation, wording),
        };
        writeln!(io::stdout(), "{text}")?;
        ensure!(
            explanation.is_solved(),
            message!("the position was not solved: raise --time or --nodes")
        );
        Ok(())
    }
}

/// Returns an explanation as text: the board's diagram, followed by the sentences.
pub fn text(explanation: &Explanation, wording: Wording) -> String {
    format!("{}\n{}", explanation.diagram(wording), sentences(explanation, wording))
}

/// Returns the sentences of an explanation as wrapped paragraphs, without the diagram.
pub fn sentences(explanation: &Explanation, wording: Wording) -> String {
    let paragraphs = explanation.paragraphs(wording).map(|text| textwrap::fill(&text, WIDTH));
    paragraphs.join("\n\n").trim_end().to_owned()
}
