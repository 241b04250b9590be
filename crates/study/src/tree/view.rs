//! The words that all three forms of a tree use.

use super::node::{Finding, Node};
use quatre_engine::Value;
use quatre_engine::minimax::Worth;
use quatre_wording::Wording;
use quatre_wording::say;

/// A searched tree, ready to be written.
pub struct View<'a> {
    pub root: &'a Node,
    /// Its nodes before any cut.
    pub whole: u64,
    pub wording: Wording,
    pub shows_visits: bool,
}

impl View<'_> {
    /// Points, or the winner's moves from the root to a win or a loss.
    pub fn worth(&self, worth: Worth) -> String {
        match worth.value(&self.root.position) {
            _ if worth == Worth::INFINITY => "inf".to_owned(),
            _ if worth == -Worth::INFINITY => "-inf".to_owned(),
            Value::Win(plies) => say!(self.wording, "win in {moves}", moves = plies.div_ceil(2)),
            Value::Loss(plies) => say!(self.wording, "loss in {moves}", moves = plies.div_ceil(2)),
            Value::Points(points) => points.to_string(),
            _ => unreachable!("Min-Max has no other values"),
        }
    }

    /// What is known of a node's value.
    pub fn value(&self, node: &Node) -> String {
        match node.finding {
            Finding::Leaf(worth) | Finding::Exact(worth) => self.worth(worth),
            Finding::AtLeast(worth) => format!(">= {}", self.worth(worth)),
            Finding::AtMost(worth) => format!("<= {}", self.worth(worth)),
            Finding::Cut => "cut".to_owned(),
        }
    }

    /// When a node was visited and with which alpha and beta, if that is to be shown.
    pub fn visit(&self, node: &Node) -> Option<String> {
        let (number, [alpha, beta]) = node.visit.filter(|_| self.shows_visits)?;
        Some(format!("#{number} [{}, {}]", self.worth(alpha), self.worth(beta)))
    }

    /// The move from `parent` to `child`.
    pub fn edge(&self, parent: &Node, child: &Node) -> String {
        child
            .column
            .map_or(String::new(), |column| self.wording.notation.spell(&parent.position, column))
    }

    /// The chosen moves.
    pub fn line(&self) -> Vec<String> {
        self.wording.notation.spell_line(&self.root.position, &self.root.chosen_line())
    }

    /// The chosen line, and the work that it took.
    pub fn summary(&self) -> [String; 2] {
        let (searched, whole) = (self.root.searched(), self.whole);
        let saved = if searched < whole {
            format!(" of {whole}: alpha-beta saved {}", whole - searched)
        } else {
            String::new()
        };
        [
            format!(
                "Chosen line: {}, worth {} to Max.",
                self.line().join(" "),
                self.value(self.root)
            ),
            format!("Nodes searched: {searched}{saved}."),
        ]
    }
}

/// Who chooses at a node.
pub fn chooser(node: &Node) -> &'static str {
    if node.is_max { "Max" } else { "Min" }
}
