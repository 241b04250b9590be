//! An explanation as JSON. docs/play.md describes the fields.

use quatre_board::{Cell, Notation, Outcome, Player, Position};
use serde_json::{Value, json};

use super::Explanation;
use super::marks::{Marks, parity};
use super::reason::Reason;

fn names(cells: Vec<Cell>) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

/// The threats of a position, and the cells to stay out of.
pub fn threats(position: &Position) -> Value {
    let marks = Marks::of(position);
    let threats = [Player::Red, Player::Yellow].into_iter().flat_map(|player| {
        let threat = move |cell: Cell| json!({ "player": player, "cell": cell.to_string(), "parity": parity(cell) });
        marks.cells(marks.threats[player as usize]).into_iter().map(threat)
    });
    json!({ "threats": threats.collect::<Vec<_>>(), "forbidden": names(marks.cells(marks.forbidden)) })
}

/// The stones that the line and the reason's moves add, in order.
fn stones(Explanation { position, line, reason, .. }: &Explanation) -> Vec<Value> {
    let moves = [&line[..], reason.as_ref().map_or(&[], Reason::moves)].concat();
    let cells = (position.plies()..).zip(Notation::Cells.spell_line(position, &moves));
    cells.map(|(ply, cell)| json!({ "player": Player::after(ply), "cell": cell })).collect()
}

/// The whole object.
pub fn explanation(explanation: &Explanation, notation: Notation) -> Value {
    let (Explanation { position, bounds, line, .. }, end) = (explanation, explanation.at_end());
    let reason =
        explanation.reason.as_ref().filter(|&reason| *reason != Reason::Over).map(|reason| {
            let marks = Marks::at_end(&end, reason);
            let pairs = if let Reason::Strategy(_, plan) = reason { &plan.pairs[..] } else { &[] };
            json!({
                "kind": reason.motif().to_string(),
                "player": end.mover().opponent(),
                "moves": notation.spell_line(&explanation.after_line(), reason.moves()),
                "fen": end.fen(),
                "pairs": pairs.iter().map(|&pair| names(marks.cells(pair))).collect::<Vec<_>>(),
                "claimed": names(marks.cells(marks.claimed)),
                "cells": names(marks.cells(marks.decisive)),
            })
        });
    let played = explanation.played.as_ref().map(|played| {
        let spell = |&column| notation.spell(&played.from, column);
        json!({
            "move": spell(&played.column),
            "before": played.before.map(Outcome::word),
            "keeping": played.keeping.iter().map(spell).collect::<Vec<_>>(),
            "keeps": played.keeping.contains(&played.column),
        "note": played.oversight.map(|oversight| oversight.to_string()),
        })
    });
    let marks = threats(position);
    json!({
        "fen": position.fen(),
        "played": played,
        "result": explanation.outcome.map(Outcome::word),
        "score": bounds.exact(),
        "threats": marks["threats"],
        "forbidden": marks["forbidden"],
        "line": notation.spell_line(position, line),
        "reason": reason,
    "stones": stones(explanation),
        "text": explanation.sentences(notation).join(" "),
    })
}
