//! Writes a Min-Max tree for Graphviz. No label holds a user's text, so none needs escaping.

use super::node::{Finding, Node};
use super::view::{View, chooser};

pub fn tree(view: &View<'_>) -> String {
    let mut text = "digraph minmax {\n".to_owned();
    text += &format!(
        "  graph [label=\"{}\", ordering=out, nodesep=0.06, fontname=sans];\n",
        view.summary().join(" ")
    );
    text += "  node [fontname=sans, fontsize=11, margin=0.04, width=0.3, height=0.3];\n";
    text += "  edge [fontname=sans, fontsize=10, arrowhead=none];\n";
    subtree(view, view.root, "n", &mut text);
    text + "}\n"
}

fn subtree(view: &View<'_>, node: &Node, id: &str, text: &mut String) {
    let (label, shape) = match node.finding {
        Finding::Cut | Finding::Leaf(_) => (view.value(node), "box"),
        _ => {
            let fill = if node.is_max {
                "box, style=filled, fillcolor=mistyrose"
            } else {
                "ellipse, style=filled, fillcolor=lightblue"
            };
            (format!("{}\\n{}", chooser(node), view.value(node)), fill)
        }
    };
    let label = label + &view.visit(node).map_or(String::new(), |visit| format!("\\n{visit}"));
    *text += &format!("  {id} [label=\"{label}\", shape={shape}{}];\n", style(node));
    for (index, child) in node.children.iter().enumerate() {
        let child_id = format!("{id}_{index}");
        let (edge, style) = (view.edge(node, child), style(child));
        *text += &format!("  {id} -> {child_id} [label=\" {edge}\"{style}];\n");
        subtree(view, child, &child_id, text);
    }
}

fn style(node: &Node) -> &'static str {
    match node.finding {
        Finding::Cut => ", style=dashed, color=gray60, fontcolor=gray50",
        _ if node.is_chosen => ", penwidth=3, color=red3",
        _ => "",
    }
}
