//! Writes a Min-Max tree as an indented outline.

use super::node::{Finding, Node};
use super::view::{View, chooser};

pub fn tree(view: &View<'_>) -> String {
    let position = view.root.position;
    let mut text = position.diagram(view.wording.notation);
    text += &format!(
        "\nMax is {}. Values are from Max's side, and * marks the chosen line.\n",
        position.mover()
    );
    if view.shows_visits {
        text += "#N is the order of the visits, and [alpha, beta] is what a node is given.\n";
    }
    text += &format!("\n{}\n", label(view, view.root));
    branches(view, view.root, "", &mut text);
    format!("{text}\n{}\n", view.summary().join("\n"))
}

fn label(view: &View<'_>, node: &Node) -> String {
    let kind = match node.finding {
        Finding::Cut => return view.value(node),
        Finding::Leaf(_) if node.position.outcome().is_some() => "end",
        Finding::Leaf(_) => "eval",
        _ => chooser(node),
    };
    let visit = view.visit(node).map_or(String::new(), |visit| format!("  {visit}"));
    let value = view.value(node);
    let comma = if value.starts_with(char::is_alphabetic) { "," } else { "" };
    format!("{kind}{comma} {value}{}{visit}", if node.is_chosen { " *" } else { "" })
}

fn branches(view: &View<'_>, node: &Node, indent: &str, text: &mut String) {
    for (index, child) in node.children.iter().enumerate() {
        let (fork, below) =
            if index + 1 == node.children.len() { ("└─", "   ") } else { ("├─", "│  ") };
        *text += &format!("{indent}{fork} {}: {}\n", view.edge(node, child), label(view, child));
        branches(view, child, &format!("{indent}{below}"), text);
    }
}
