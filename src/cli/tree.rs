//! `quatre tree`: shows the tree that Min-Max searches.

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};
use quatre::{Budget, Evaluation, Tree, TreeSizes};
use quatre_platform::message;

use super::common::{EvaluationArgs, LanguageArgs, between, complain};
use super::formats::{Format, Formats};
use super::inputs::PositionArgs;
use super::progress::Work;

const FORMATS: Formats = &[
    (Format::Text, "An indented outline"),
    (Format::Dot, "For Graphviz"),
    (Format::Json, "Nested objects"),
    (Format::Lesson, "What each step does, in words"),
];

/// Show the tree that Min-Max searches
///
/// Max is the player to move. Every value is from Max's side.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre tree 4453 --depth 2 --alpha-beta --visits
  quatre tree 4453 --count --depth 8
  quatre tree 4453 --alpha-beta --from-left --format lesson
  quatre tree 4453 --alpha-beta --format dot | dot -Tsvg > tree.svg")]
pub struct Args {
    /// How many plies to look ahead [default: 2, or 8 with --count]
    #[arg(long, value_name = "PLIES", value_parser = between(1, 128))]
    depth: Option<usize>,
    /// Cut the branches that cannot matter
    #[arg(long)]
    alpha_beta: bool,
    /// Show the order of the visits, and alpha and beta at each node
    #[arg(long, visible_alias = "bounds")]
    visits: bool,
    /// Try the moves from left to right, as on paper, and not from the centre outwards
    #[arg(long, conflicts_with = "count")]
    from_left: bool,
    /// Print only how many nodes plain Min-Max, alpha-beta and `go depth` visit at each depth
    #[arg(long, conflicts_with_all = ["visits", "max_nodes"])]
    count: bool,
    /// How to print the tree
    #[arg(long, ignore_case = true, default_value = "text", value_parser = Format::parser(FORMATS))]
    format: Format,
    /// Refuse a tree that has more nodes than this before pruning
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = between(1, 1_000_000))]
    max_nodes: usize,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    #[command(flatten)]
    input: PositionArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let position = self.input.position()?;
        if let Some(outcome) = position.outcome() {
            bail!(message!("the game is over: {ending}", ending = outcome));
        }
        let evaluation = self.evaluation.chosen()?.unwrap_or(Evaluation::Classic);
        let evaluation = evaluation.with_points(self.evaluation.points);
        let wording = self.language.wording(&self.input.spelling);
        let has_words = !self.count && matches!(self.format, Format::Lesson | Format::Json);
        ensure!(
            has_words || wording.language == Default::default(),
            message!("--lang needs --format lesson or json: the other formats are only in English")
        );
        let _work = Work::begin("searching", Budget::new());
        if self.count {
            let depth = self.depth.unwrap_or(8).min(position.size().cells() - position.plies());
            let mut reached = 0;
            let sizes = TreeSizes::by_depth(&position, evaluation).take(depth);
            self.print_sizes(sizes.inspect(|sizes| reached = sizes.depth))?;
            if reached < depth {
                complain(format_args!(
                    "warning: past depth {reached}, there are too many nodes to count"
                ));
            }
            return Ok(());
        }
        let depth = self.depth.unwrap_or(2);
        let count = Tree::count(&position, depth);
        let (is_exact, Ok(whole) | Err(whole)) = (count.is_ok(), count);
        ensure!(
            is_exact && whole <= self.max_nodes as u64,
            message!(
                "the tree has {nodes} nodes, too many to read: lower --depth, or raise --max-nodes from {most}",
                nodes = if is_exact { whole.into() } else { message!("more than {whole}", whole) },
                most = self.max_nodes
            )
        );
        let search = if self.from_left { Tree::search_from_left } else { Tree::search };
        let tree = search(&position, depth, evaluation, self.alpha_beta).with_visits(self.visits);
        let text = match self.format {
            Format::Dot => tree.to_dot(self.input.spelling.notation()),
            Format::Lesson => tree.to_lesson(wording),
            Format::Json => format!("{:#}\n", tree.to_json(wording)),
            _ => tree.to_text(self.input.spelling.notation()),
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }

    fn print_sizes(&self, sizes: impl Iterator<Item = TreeSizes>) -> Result<()> {
        let mut out = io::stdout().lock();
        match self.format {
            Format::Text => writeln!(out, "depth     Min-Max  alpha-beta    go depth")?,
            Format::Json => {
                let json = serde_json::to_string(&sizes.collect::<Vec<_>>())?;
                return Ok(writeln!(out, "{json}")?);
            }
            _ => bail!("--count prints text or json"),
        }
        for TreeSizes { depth, plain, alpha_beta, engine, .. } in sizes {
            let counts = [plain, alpha_beta, engine].map(|count| {
                format!("{:>12}", count.map_or("too many".to_owned(), |count| count.to_string()))
            });
            writeln!(out, "{depth:5}{}", counts.concat())?;
        }
        Ok(())
    }
}
