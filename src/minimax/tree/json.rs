//! A tree as JSON.

use serde_json::{Value, json};

use super::node::{Finding, Node};
use super::view::{View, chooser};
use crate::minimax::Worth;
use crate::search::Value::Points;

/// The summary, around the root.
pub fn tree(view: &View<'_>) -> Value {
    json!({
        "fen": view.root.position.fen(),
        "max": view.root.position.mover().to_string(),
        "line": view.line(),
        "nodes": view.root.searched(),
        "saved": view.whole - view.root.searched(),
        "root": subtree(view, view.root, None),
    })
}

fn subtree(view: &View<'_>, node: &Node, edge: Option<String>) -> Value {
    let number = |worth: Worth| match worth.value(&view.root.position) {
        Points(points) => json!(points),
        _ => json!(view.worth(worth)),
    };
    let value = node.finding.worth().map(number);
    let kind = match node.finding {
        Finding::Leaf(_) => "leaf",
        Finding::Exact(_) => "exact",
        Finding::AtLeast(_) => "at least",
        Finding::AtMost(_) => "at most",
        Finding::Cut => "cut",
    };
    let children =
        node.children.iter().map(|child| subtree(view, child, Some(view.edge(node, child))));
    let mut object = json!({ "move": edge,
        "turn": chooser(node),
        "kind": kind,
        "value": value,
        "chosen": node.is_chosen,
        "children": children.collect::<Vec<_>>(), });
    if let Some((visit, window)) = node.visit.filter(|_| view.shows_visits) {
        object["visit"] = visit.into();
        [object["alpha"], object["beta"]] = window.map(number);
    }
    object
}
