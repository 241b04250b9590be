//! Narrates a Min-Max search step by step: down to each node, and up again with its value.

use quatre_engine::minimax::Worth;
use quatre_wording::say;

use super::node::{Finding, Node};
use super::view::View;

/// One step of a narrated Min-Max search, which either enters a node or gives a node its value.
pub struct Step<'a> {
    /// The nodes from the root down to the node that this step is about.
    pub path: Vec<&'a Node>,
    /// Whether the step gives its node a value, rather than entering the node.
    pub is_valued: bool,
}

/// Lists the steps of the search of the tree under `root`, in order.
pub fn steps(root: &Node) -> Vec<Step<'_>> {
    fn walk<'a>(path: Vec<&'a Node>, steps: &mut Vec<Step<'a>>) {
        let node = path[path.len() - 1];
        steps.extend(
            (!node.children.is_empty()).then(|| Step { path: path.clone(), is_valued: false }),
        );
        for child in node.children.iter().filter(|child| child.finding != Finding::Cut) {
            walk([&path[..], &[child]].concat(), steps);
        }
        steps.push(Step { path, is_valued: true });
    }
    let mut steps = Vec::new();
    walk(vec![root], &mut steps);
    steps
}

impl Step<'_> {
    pub fn said(&self, view: &View<'_>) -> String {
        let (w, root) = (view.wording, view.root);
        let [.., parent, node] = self.path[..] else {
            let (max, min) =
                (w.player(root.position.mover()), w.player(root.position.mover().opponent()));
            return match view.line().first().filter(|_| self.is_valued) {
                Some(best) => say!(
                    w,
                    "Max has seen every move, and plays {best}, which is worth {value}.",
                    best,
                    value = view.value(root)
                ),
                None => say!(
                    w,
                    "Max is {max}, who is to move and wants the highest value. Min is {min}, and wants the lowest. Every value is from Max's side.",
                    max,
                    min
                ),
            };
        };
        let (played, value) = (view.edge(parent, node), view.value(node));
        let own = match (self.is_valued, node.finding) {
            (false, _) => return entered(view, node, played),
            (_, Finding::Leaf(_)) if node.position.outcome().is_some() => {
                say!(w, "After {played} the game is over, which is worth {value}.", played, value)
            }
            (_, Finding::Leaf(_)) => say!(
                w,
                "After {played} the search goes no deeper, and counts the points: {value}.",
                played,
                value
            ),
            _ => left(view, node),
        };
        format!("{own} {}", compared(view, parent, node))
    }
}

/// Returns the value that the opponent of the node's player can already get elsewhere: beta for Max, and alpha for Min.
fn limit(view: &View<'_>, node: &Node) -> Option<String> {
    let (_, [alpha, beta]) = node.visit?;
    let limit = if node.is_max { beta } else { alpha };
    (limit != Worth::INFINITY && limit != -Worth::INFINITY).then(|| view.worth(limit))
}

fn entered(view: &View<'_>, node: &Node, played: String) -> String {
    let w = view.wording;
    match (node.is_max, limit(view, node)) {
        (true, None) => say!(
            w,
            "After {played} it is Max's turn, who tries each move and keeps the highest value.",
            played
        ),
        (false, None) => say!(
            w,
            "After {played} it is Min's turn, who tries each move and keeps the lowest value.",
            played
        ),
        (true, Some(limit)) => say!(
            w,
            "After {played} it is Max's turn. Min can hold Max to {limit} elsewhere (beta), so a value that high here ends the search.",
            played,
            limit
        ),
        (false, Some(limit)) => say!(
            w,
            "After {played} it is Min's turn. Max is sure of {limit} elsewhere (alpha), so a value that low here ends the search.",
            played,
            limit
        ),
    }
}

fn left(view: &View<'_>, node: &Node) -> String {
    let (w, saved) = (view.wording, node.children.iter().filter_map(Node::saved).sum::<u64>());
    let value = node.finding.worth().map_or(String::new(), |worth| view.worth(worth));
    match (node.is_max, limit(view, node).filter(|_| saved > 0)) {
        (true, None) => {
            say!(w, "Max has seen every move here, and the highest value moves up: {value}.", value)
        }
        (false, None) => {
            say!(w, "Min has seen every move here, and the lowest value moves up: {value}.", value)
        }
        (true, Some(limit)) => say!(
            w,
            "Max can get {value} here, and Min can hold Max to {limit} elsewhere, so Min will never come this way. The other moves are cut. Nodes saved: {saved}.",
            value,
            limit,
            saved
        ),
        (false, Some(limit)) => say!(
            w,
            "Min can get {value} here, and Max is sure of {limit} elsewhere, so Max will never come this way. The other moves are cut. Nodes saved: {saved}.",
            value,
            limit,
            saved
        ),
    }
}

/// Returns a sentence that compares the value of `node` with the best value that `parent` had found before.
fn compared(view: &View<'_>, parent: &Node, node: &Node) -> String {
    let (w, own) = (view.wording, node.finding.worth());
    let earlier = parent.children.iter().take_while(|other| other.column != node.column);
    let earlier = earlier.filter_map(|other| other.finding.worth());
    let known = if parent.is_max { earlier.max() } else { earlier.min() };
    match (parent.is_max, known.map(|best| view.worth(best))) {
        (true, None) => say!(w, "That is the first value that Max has to choose from."),
        (false, None) => say!(w, "That is the first value that Min has to choose from."),
        (true, Some(best)) if own > known => {
            say!(w, "That is higher than {best}, so Max prefers it.", best)
        }
        (false, Some(best)) if own < known => {
            say!(w, "That is lower than {best}, so Min prefers it.", best)
        }
        (true, Some(best)) => {
            say!(w, "That is no higher than {best}, so Max keeps the earlier move.", best)
        }
        (false, Some(best)) => {
            say!(w, "That is no lower than {best}, so Min keeps the earlier move.", best)
        }
    }
}
