//! The wording that a Min-Max tree's text, graph and JSON share.

use quatre_engine::Value;
use quatre_engine::minimax::Worth;
use quatre_wording::{Wording, say};

use super::node::{Finding, Node};

/// A searched Min-Max tree, with the settings for writing it.
pub struct View<'a> {
    pub root: &'a Node,
    /// The number of nodes that the tree has without alpha-beta's cuts.
    pub whole: u64,
    pub wording: Wording,
    pub shows_visits: bool,
}

impl View<'_> {
    /// Writes a value as points, such as "12", or as the winner's number of moves from the root, such as "a win for Max in 2".
    pub fn worth(&self, worth: Worth) -> String {
        let won = |player: &str, plies: usize| {
            say!(self.wording, "a win for {player} in {moves}", player, moves = plies.div_ceil(2))
        };
        match worth.value(&self.root.position) {
            _ if worth == Worth::INFINITY => "inf".to_owned(),
            _ if worth == -Worth::INFINITY => "-inf".to_owned(),
            Value::Win(plies) => won("Max", plies),
            Value::Loss(plies) => won("Min", plies),
            Value::Points(points) => points.to_string(),
            _ => unreachable!("Min-Max has no other values"),
        }
    }

    /// Writes what is known of a node's value, such as "12", ">= 12" or "cut".
    pub fn value(&self, node: &Node) -> String {
        match node.finding {
            Finding::Leaf(worth) | Finding::Exact(worth) => self.worth(worth),
            Finding::AtLeast(worth) => format!(">= {}", self.worth(worth)),
            Finding::AtMost(worth) => format!("<= {}", self.worth(worth)),
            Finding::Cut => "cut".to_owned(),
        }
    }

    /// Writes a node's visit number, alpha and beta, such as "#3 [-inf, 12]", if visits are to be shown.
    pub fn visit(&self, node: &Node) -> Option<String> {
        let (number, [alpha, beta]) = node.visit.filter(|_| self.shows_visits)?;
        Some(format!("#{number} [{}, {}]", self.worth(alpha), self.worth(beta)))
    }

    /// Writes the move that leads from `parent` to `child`.
    pub fn edge(&self, parent: &Node, child: &Node) -> String {
        child
            .column
            .map_or(String::new(), |column| self.wording.notation.spell(&parent.position, column))
    }

    /// Writes the moves of best play from the root.
    pub fn line(&self) -> Vec<String> {
        self.wording.notation.spell_line(&self.root.position, &self.root.chosen_line())
    }

    /// Returns two sentences: one with the chosen line, and one with the number of nodes searched.
    pub fn summary(&self) -> [String; 2] {
        let (searched, whole) = (self.root.searched(), self.whole);
        let saved = if searched < whole {
            format!(" of {whole}: alpha-beta saved {}", whole - searched)
        } else {
            String::new()
        };
        let (line, value) = (self.line().join(" "), self.value(self.root));
        [
            format!("Chosen line: {line}, worth {value} to Max."),
            format!("Nodes searched: {searched}{saved}."),
        ]
    }
}

/// Returns the name of the player to move in `node`: "Max" or "Min".
pub fn chooser(node: &Node) -> &'static str {
    if node.is_max { "Max" } else { "Min" }
}
