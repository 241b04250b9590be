//! A Min-Max search that keeps its whole tree, so that a learner can look at it.

mod dot;
#[cfg(feature = "serde")]
mod json;
mod lesson;
mod node;
mod sizes;
#[cfg(test)]
mod tests;
mod text;
mod view;

use node::{Method, Node};
use quatre_board::{Notation, Position};
use quatre_engine::minimax::Evaluation;
use quatre_wording::Wording;
pub use sizes::TreeSizes;
use view::View;

/// The tree that Min-Max searches. Max is the player to move, and every value is from Max's side.
///
/// ```
/// use quatre::{Evaluation, Notation, Tree};
///
/// let position = "4453".parse()?;
/// assert_eq!(Tree::count(&position, 2), Ok(1 + 7 + 49));
/// let tree = Tree::search(&position, 2, Evaluation::Classic, true);
/// assert!(tree.to_text(Notation::FromOne).contains("Chosen line: 6 7"));
/// # Ok::<(), quatre::ParseError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    root: Node,
    /// The number of nodes that the tree has without alpha-beta's cuts.
    whole: u64,
    shows_visits: bool,
}

impl Tree {
    /// Counts the nodes of the tree of `depth` plies without any cuts. If there are too many, the error holds the count so far.
    pub fn count(position: &Position, depth: usize) -> Result<u64, u64> {
        node::count(position, depth)
    }

    /// Searches `depth` plies and keeps every node in memory, so [`count`](Self::count) the nodes first. With `alpha_beta`, the
    /// branches that cannot change the result are cut.
    pub fn search(
        position: &Position,
        depth: usize,
        evaluation: Evaluation,
        alpha_beta: bool,
    ) -> Tree {
        Tree::by(position, depth, Method { evaluation, alpha_beta, from_left: false })
    }

    /// Searches like [`search`](Self::search), but tries the moves from left to right instead of from the centre outwards.
    pub fn search_from_left(
        position: &Position,
        depth: usize,
        evaluation: Evaluation,
        alpha_beta: bool,
    ) -> Tree {
        Tree::by(position, depth, Method { evaluation, alpha_beta, from_left: true })
    }

    fn by(position: &Position, depth: usize, method: Method) -> Tree {
        let (Ok(whole) | Err(whole)) = Tree::count(position, depth);
        Tree { root: Node::search(position, depth, method), whole, shows_visits: false }
    }

    /// Sets whether each node shows its place in the order of the visits, and its alpha and beta.
    #[must_use]
    pub fn with_visits(self, shows_visits: bool) -> Tree {
        Tree { shows_visits, ..self }
    }

    /// Returns the board, the tree as an indented outline, and a summary.
    pub fn to_text(&self, notation: Notation) -> String {
        text::tree(&self.view(notation.into()))
    }

    /// Returns the tree as a graph in Graphviz's DOT language.
    pub fn to_dot(&self, notation: Notation) -> String {
        dot::tree(&self.view(notation.into()))
    }

    /// Returns the tree as a JSON object, with a summary and the nested nodes.
    #[cfg(feature = "serde")]
    pub fn to_json(&self, wording: impl Into<Wording>) -> serde_json::Value {
        json::tree(&self.view(wording.into()))
    }

    /// Returns a narration of the search, with one line for each step, indented by the step's depth.
    pub fn to_lesson(&self, wording: impl Into<Wording>) -> String {
        let view = self.view(wording.into());
        let line = |step: lesson::Step<'_>| {
            format!("{}{}\n", "  ".repeat(step.path.len() - 1), step.said(&view))
        };
        lesson::steps(&self.root).into_iter().map(line).collect()
    }

    /// Returns the step of the narrated search with this `number`, counting from 1. A number past the end gives the last step.
    #[cfg(feature = "records")]
    #[doc(hidden)]
    pub fn step(&self, number: usize, wording: Wording) -> crate::wire::Lesson {
        let (view, steps) = (self.view(wording), lesson::steps(&self.root));
        let step = &steps[number.clamp(1, steps.len()) - 1];
        let node = step.path[step.path.len() - 1];
        crate::wire::Lesson {
            steps: steps.len(),
            text: step.said(&view),
            path: step.path.windows(2).map(|pair| view.edge(pair[0], pair[1])).collect(),
            visits: node.visit.map_or(0, |visit| visit.0)
                + if step.is_valued { node.searched() - 1 } else { 0 },
            valued: step.is_valued,
        }
    }

    fn view(&self, wording: Wording) -> View<'_> {
        View { root: &self.root, whole: self.whole, wording, shows_visits: self.shows_visits }
    }
}
