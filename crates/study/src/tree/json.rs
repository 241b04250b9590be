//! A tree as JSON.

use quatre_engine::Value::Points;
use quatre_engine::minimax::Worth;

use super::node::{Finding, Node};
use super::view::View;
use crate::wire::{self, NodeKind, Turn};

pub fn tree(view: &View<'_>) -> serde_json::Value {
    wire::json(wire::Tree {
        fen: view.root.position.fen(),
        max: view.root.position.mover().into(),
        line: view.line(),
        nodes: view.root.searched(),
        saved: view.whole - view.root.searched(),
        root: subtree(view, view.root, None),
    })
}

fn subtree(view: &View<'_>, node: &Node, edge: Option<String>) -> wire::TreeNode {
    let worth = |worth: Worth| match worth.value(&view.root.position) {
        Points(points) => wire::Worth::Points(points),
        _ => wire::Worth::Words(view.worth(worth)),
    };
    let (visit, window) = node.visit.filter(|_| view.shows_visits).unzip();
    let child = |child| subtree(view, child, Some(view.edge(node, child)));
    wire::TreeNode {
        r#move: edge,
        turn: if node.is_max { Turn::Max } else { Turn::Min },
        kind: match node.finding {
            Finding::Leaf(_) => NodeKind::Leaf,
            Finding::Exact(_) => NodeKind::Exact,
            Finding::AtLeast(_) => NodeKind::AtLeast,
            Finding::AtMost(_) => NodeKind::AtMost,
            Finding::Cut => NodeKind::Cut,
        },
        value: node.finding.worth().map(worth),
        chosen: node.is_chosen,
        visit,
        alpha: window.map(|[alpha, _]| worth(alpha)),
        beta: window.map(|[_, beta]| worth(beta)),
        saved: view.shows_visits.then(|| node.saved()).flatten(),
        children: node.children.iter().map(child).collect(),
    }
}
