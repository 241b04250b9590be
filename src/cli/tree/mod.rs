//! `quatre tree`: Min-Max at work.

mod dot;
mod json;
mod text;
mod view;

use std::io::{self, Write};

use anyhow::{Result, bail, ensure};
use quatre::internal::minimax::Evaluation;
use quatre::internal::minimax::tree::{Method, Node};
use quatre::internal::search::{Budget, perft};
use quatre::{Position, Stop};

use super::common::{EvaluationArgs, NotationArgs, between};
use view::View;

/// The most work that goes into counting a tree, which is enough for any that can be shown.
const COUNT_NODES: u64 = 1 << 25;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// An indented outline
    Text,
    /// For Graphviz
    Dot,
    /// Nested objects
    Json,
}

/// Show the tree that Min-Max searches
///
/// Max is the player to move. Every value is from Max's side.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  quatre tree 4453 --depth 2
  quatre tree 4453 --alpha-beta --format dot | dot -Tsvg > tree.svg")]
pub struct Args {
    /// The position: moves or a FEN [default: the empty board]
    position: Vec<String>,
    /// How many plies to look ahead
    #[arg(long, value_name = "PLIES", default_value_t = 2, value_parser = between(1, 128))]
    depth: usize,
    /// Cut the branches that cannot matter
    #[arg(long)]
    alpha_beta: bool,
    /// How to print the tree
    #[arg(long, value_enum, ignore_case = true, default_value_t = Format::Text)]
    format: Format,
    /// Refuse a tree that has more nodes than this before any cut
    #[arg(long, value_name = "N", default_value_t = 3000, value_parser = between(1, 1_000_000))]
    max_nodes: usize,
    #[command(flatten)]
    evaluation: EvaluationArgs,
    #[command(flatten)]
    spelling: NotationArgs,
}

impl Args {
    pub fn run(self) -> Result<()> {
        let position = self.spelling.game(&self.position)?.position();
        if let Some(outcome) = position.outcome() {
            bail!("the game is over: {outcome}");
        }
        let (whole, is_exact) = count(&position, self.depth);
        ensure!(
            is_exact && whole <= self.max_nodes as u64,
            "the tree has {}{whole} nodes, too many to read: lower --depth, or raise --max-nodes from {}",
            if is_exact { "" } else { "more than " },
            self.max_nodes
        );
        let evaluation = self.evaluation.evaluation.unwrap_or(Evaluation::Classic);
        let root =
            Node::search(&position, self.depth, Method { evaluation, alpha_beta: self.alpha_beta });
        let view = View { root: &root, whole, notation: self.spelling.notation };
        let text = match self.format {
            Format::Text => text::tree(&view),
            Format::Dot => dot::tree(&view),
            Format::Json => format!("{:#}\n", json::tree(&view)),
        };
        Ok(io::stdout().write_all(text.as_bytes())?)
    }
}

/// The nodes of the whole tree, and whether all were counted.
fn count(position: &Position, depth: usize) -> (u64, bool) {
    let budget = Budget::new(&Stop::new(), None, Some(COUNT_NODES));
    let plies: Vec<u64> = (0..=depth).map_while(|ply| perft(position, ply, &budget).ok()).collect();
    (plies.iter().sum(), plies.len() > depth)
}
