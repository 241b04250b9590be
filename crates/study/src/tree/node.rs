//! The search that keeps every node.

use quatre_board::{Column, Position};

use quatre_engine::minimax::{Evaluation, Worth, plain};

/// What the search found out about a node, from the side of the root's player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// The search ends here, with the evaluation or the end of the game.
    Leaf(Worth),
    /// The value, backed up from the children.
    Exact(Worth),
    /// Alpha-beta stopped once the value was known to be at least this.
    AtLeast(Worth),
    /// Alpha-beta stopped once the value was known to be at most this.
    AtMost(Worth),
    /// Alpha-beta never came here.
    Cut,
}

/// A position in the tree.
#[derive(Clone, Debug)]
pub struct Node {
    /// The position.
    pub position: Position,
    /// The move that leads here, except at the root.
    pub column: Option<Column>,
    /// Whether the root's player is to move.
    pub is_max: bool,
    /// The plies that are searched below it.
    pub depth: usize,
    /// Its value.
    pub finding: Finding,
    /// Its place in the order of the visits, from 1, with alpha and beta as it got them.
    pub visit: Option<(u64, [Worth; 2])>,
    /// Whether it lies on the chosen line.
    pub is_chosen: bool,
    /// Its children in the order of the search, which is the order of ties.
    pub children: Vec<Node>,
}

/// How a tree is searched.
#[derive(Clone, Copy, Debug)]
pub struct Method {
    /// What the leaves are worth.
    pub evaluation: Evaluation,
    /// Whether branches that cannot matter are cut.
    pub alpha_beta: bool,
    /// Whether moves are tried from the left, and not from the centre.
    pub from_left: bool,
}

impl Finding {
    /// The number in it.
    pub fn worth(self) -> Option<Worth> {
        match self {
            Finding::Leaf(worth) | Finding::Exact(worth) => Some(worth),
            Finding::AtLeast(worth) | Finding::AtMost(worth) => Some(worth),
            Finding::Cut => None,
        }
    }
}

impl Node {
    /// The tree of `depth` plies under `position`.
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

    /// Max is sure of `alpha` elsewhere, and Min of `beta`.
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

    /// The number of nodes that were searched, this one included.
    pub fn searched(&self) -> u64 {
        u64::from(self.finding != Finding::Cut)
            + self.children.iter().map(Node::searched).sum::<u64>()
    }

    /// If it was cut, the nodes that this saved.
    pub fn saved(&self) -> Option<u64> {
        (self.finding == Finding::Cut).then(|| {
            let (Ok(nodes) | Err(nodes)) = super::Tree::count(&self.position, self.depth);
            nodes
        })
    }

    /// The chosen moves from here.
    pub fn chosen_line(&self) -> Vec<Column> {
        let path =
            std::iter::successors(Some(self), |node| node.children.iter().find(|c| c.is_chosen));
        path.skip(1).filter_map(|node| node.column).collect()
    }
}
