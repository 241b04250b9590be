//! The nodes of a Min-Max tree, and the search that builds them.

use quatre_board::{Column, Position};
use quatre_engine::minimax::{Evaluation, Worth, plain};
use quatre_engine::perft;
use quatre_solver::Budget;

/// The node limit for counting a tree's nodes, which is enough for any tree that is small enough to show.
const COUNT_NODES: u64 = 1 << 25;

/// Counts the nodes of the tree of `depth` plies without any cuts. If there are too many, the error holds the count so far.
pub fn count(position: &Position, depth: usize) -> Result<u64, u64> {
    let budget = Budget::new().with_nodes(COUNT_NODES);
    (0..=depth.min(position.size().cells()))
        .try_fold(0, |sum, ply| perft(position, ply, &budget).map(|nodes| sum + nodes).or(Err(sum)))
}

/// What the search found out about a node, from the side of the root's player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The node is a leaf, whose value comes from the evaluation or from the end of the game.
    Leaf(Worth),
    /// The node's exact value, taken from its best child.
    Exact(Worth),
    /// Alpha-beta stopped once the value was known to be at least this.
    AtLeast(Worth),
    /// Alpha-beta stopped once the value was known to be at most this.
    AtMost(Worth),
    /// Alpha-beta cut this node off, and never searched it.
    Cut,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub position: Position,
    /// The move that leads to this node. The root has none.
    pub column: Option<Column>,
    /// Whether Max, the player to move at the root, is to move in this node.
    pub is_max: bool,
    /// The number of plies that are left to search below this node.
    pub depth: usize,
    pub finding: Finding,
    /// The node's number in the order of visits, from 1, and the alpha and beta that it was given. A cut node has none.
    pub visit: Option<(u64, [Worth; 2])>,
    /// Whether the node lies on the line of best play that the search chose.
    pub is_chosen: bool,
    /// The node's children in the order of the search. Among equally good children, the first is chosen.
    pub children: Vec<Node>,
}

/// The settings of a search that builds a Min-Max tree.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    pub evaluation: Evaluation,
    /// Whether alpha-beta cuts the branches that cannot change the result.
    pub alpha_beta: bool,
    /// Whether moves are tried from the left, and not from the centre.
    pub from_left: bool,
}

impl Finding {
    /// Returns the node's value or the bound on it. A node that was cut has neither.
    pub fn worth(self) -> Option<Worth> {
        match self {
            Finding::Leaf(worth) | Finding::Exact(worth) => Some(worth),
            Finding::AtLeast(worth) | Finding::AtMost(worth) => Some(worth),
            Finding::Cut => None,
        }
    }
}

impl Node {
    /// Builds the tree of `depth` plies under `position`, and marks the line of best play.
    pub fn search(position: &Position, depth: usize, method: Method) -> Node {
        let mut root = Node::unsearched(*position, None, true, depth);
        root.expand(method, [-Worth::INFINITY, Worth::INFINITY], &mut 0);
        let mut next = Some(&mut root);
        while let Some(node) = next {
            let worth = node.finding.worth();
            node.is_chosen = true;
            next = node.children.iter_mut().find(|child| child.finding.worth() == worth);
        }
        root
    }

    fn unsearched(position: Position, column: Option<Column>, is_max: bool, depth: usize) -> Node {
        Node {
            position,
            column,
            is_max,
            depth,
            finding: Finding::Cut,
            visit: None,
            is_chosen: false,
            children: Vec::new(),
        }
    }

    /// Searches this node and returns its value. Max can already get `alpha` elsewhere, and Min can already get `beta`.
    fn expand(
        &mut self,
        method: Method,
        [mut alpha, mut beta]: [Worth; 2],
        visits: &mut u64,
    ) -> Worth {
        *visits += 1;
        self.visit = Some((*visits, [alpha, beta]));
        if let Some(for_mover) = plain::leaf(&self.position, self.depth, method.evaluation) {
            let worth = if self.is_max { for_mover } else { -for_mover };
            self.finding = Finding::Leaf(worth);
            return worth;
        }
        let (window, mut is_sure) = ((alpha, beta), true);
        let mut best = if self.is_max { -Worth::INFINITY } else { Worth::INFINITY };
        let mut moves: Vec<_> = self.position.children().collect();
        moves.sort_by_key(|&(column, _)| method.from_left.then_some(column));
        for (column, position) in moves {
            let mut child = Node::unsearched(position, Some(column), !self.is_max, self.depth - 1);
            if alpha < beta {
                let worth = child.expand(method, [alpha, beta], visits);
                best = if self.is_max { best.max(worth) } else { best.min(worth) };
                if method.alpha_beta {
                    (alpha, beta) =
                        if self.is_max { (alpha.max(best), beta) } else { (alpha, beta.min(best)) };
                }
            }
            is_sure &= matches!(child.finding, Finding::Leaf(_) | Finding::Exact(_));
            self.children.push(child);
        }
        self.finding = match best {
            _ if !is_sure && best >= window.1 => Finding::AtLeast(best),
            _ if !is_sure && best <= window.0 => Finding::AtMost(best),
            _ => Finding::Exact(best),
        };
        best
    }

    /// Counts the nodes that were searched in this subtree, including its root.
    pub fn searched(&self) -> u64 {
        u64::from(self.finding != Finding::Cut)
            + self.children.iter().map(Node::searched).sum::<u64>()
    }

    /// Returns the number of nodes that were saved by cutting this node, if it was cut.
    pub fn saved(&self) -> Option<u64> {
        (self.finding == Finding::Cut).then(|| {
            let (Ok(nodes) | Err(nodes)) = count(&self.position, self.depth);
            nodes
        })
    }

    /// Returns the moves of best play from this node on.
    pub fn chosen_line(&self) -> Vec<Column> {
        let path =
            std::iter::successors(Some(self), |node| node.children.iter().find(|c| c.is_chosen));
        path.skip(1).filter_map(|node| node.column).collect()
    }
}
