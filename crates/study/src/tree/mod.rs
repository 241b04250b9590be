//! Min-Max with its work kept, for someone who wants to see it.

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

use quatre_board::{Notation, Position};
use quatre_solver::Budget;

use node::{Method, Node};
use quatre_engine::minimax::Evaluation;
use quatre_engine::perft;
use quatre_wording::Wording;
pub use sizes::TreeSizes;
use view::View;

/// The most work that goes into counting a tree, which is enough for any that can be shown.
const COUNT_NODES: u64 = 1 << 25;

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
    /// Its nodes before any cut.
    whole: u64,
    shows_visits: bool,
}

impl Tree {
    /// The nodes of the tree before any cut. If there are too many to count, the error has how many
    /// were.
    pub fn count(position: &Position, depth: usize) -> Result<u64, u64> {
        let budget = Budget::new().with_nodes(COUNT_NODES);
        (0..=depth.min(position.size().cells())).try_fold(0, |sum, ply| {
            perft(position, ply, &budget).map(|nodes| sum + nodes).or(Err(sum))
        })
    }

    /// Searches `depth` plies, and keeps every node: [`count`](Self::count) them first. With
    /// `alpha_beta`, the branches that cannot matter are cut.
    pub fn search(
        position: &Position,
        depth: usize,
        evaluation: Evaluation,
        alpha_beta: bool,
    ) -> Tree {
        Tree::by(position, depth, Method { evaluation, alpha_beta, from_left: false })
    }

    /// The same with the moves from left to right, as on paper, and not from the centre outwards.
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

    /// The board, an indented outline and a summary.
    pub fn to_text(&self, notation: Notation) -> String {
        text::tree(&self.view(notation.into()))
    }

    /// A graph for Graphviz.
    pub fn to_dot(&self, notation: Notation) -> String {
        dot::tree(&self.view(notation.into()))
    }

    /// The summary, around nested objects.
    #[cfg(feature = "serde")]
    pub fn to_json(&self, wording: impl Into<Wording>) -> serde_json::Value {
        json::tree(&self.view(wording.into()))
    }

    /// What each step of the search does and why, one to a line, indented by its depth.
    pub fn to_lesson(&self, wording: impl Into<Wording>) -> String {
        let view = self.view(wording.into());
        let line = |step: lesson::Step<'_>| {
            format!("{}{}\n", "  ".repeat(step.path.len() - 1), step.said(&view))
        };
        lesson::steps(&self.root).into_iter().map(line).collect()
    }

    /// One of those steps, counting from 1, or the last.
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
