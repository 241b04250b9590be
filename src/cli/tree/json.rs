//! A tree as JSON.

use quatre::Value::Points;
use quatre::internal::board::notation::fen;
use quatre::internal::minimax::tree::{Finding, Node};
use serde_json::{Value, json};

use super::view::{View, chooser};

/// The summary, around the root.
pub fn tree(view: &View<'_>) -> Value {
    json!({
        "fen": fen::write(&view.root.position),
        "max": view.root.position.mover().to_string(),
        "line": view.line(),
        "nodes": view.root.searched(),
        "saved": view.whole - view.root.searched(),
        "root": subtree(view, view.root, None),
    })
}

fn subtree(view: &View<'_>, node: &Node, edge: Option<String>) -> Value {
    let value = node.finding.rank().map(|rank| match rank.value(&view.root.position) {
        Points(points) => json!(points),
        _ => json!(view.rank(rank)),
    });
    let kind = match node.finding {
        Finding::Leaf(_) => "leaf",
        Finding::Exact(_) => "exact",
        Finding::AtLeast(_) => "at least",
        Finding::AtMost(_) => "at most",
        Finding::Cut => "cut",
    };
    let children =
        node.children.iter().map(|child| subtree(view, child, Some(view.edge(node, child))));
    json!({
        "move": edge,
        "turn": chooser(node),
        "kind": kind,
        "value": value,
        "chosen": node.is_chosen,
        "children": children.collect::<Vec<_>>(),
    })
}
