//! An explanation as JSON. docs/play.md describes the fields.

use quatre_board::{Cell, Notation, Position};
use quatre_wording::Wording;

use super::Explanation;
use super::marks::Marks;
use super::reason::Reason;
use super::tactics::Trap;
use crate::wire::{self, Parity};

fn names(cells: Vec<Cell>) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

/// Lists both players' threats in `position`, and the empty cells just below the threats.
pub fn threats(position: &Position) -> wire::Threats {
    let marks = Marks::of(position);
    let threats = position.players().into_iter().flat_map(|player| {
        marks.cells(marks.threats[player as usize]).into_iter().map(move |cell| wire::Threat {
            player: player.into(),
            cell: cell.to_string(),
            parity: if cell.row % 2 == 0 { Parity::Odd } else { Parity::Even },
        })
    });
    wire::Threats { threats: threats.collect(), forbidden: names(marks.cells(marks.forbidden)) }
}

/// Lists, in order, the stones that the explanation plays out: its best line, and then any moves that force the result.
fn stones(Explanation { position, line, reason, .. }: &Explanation) -> Vec<wire::Stone> {
    let moves = [&line[..], reason.as_ref().map_or(&[], Reason::moves)].concat();
    let cells = (position.plies()..).zip(Notation::Cells.spell_line(position, &moves));
    cells
        .map(|(ply, cell)| wire::Stone { player: position.first().after(ply).into(), cell })
        .collect()
}

fn explanation(explanation: &Explanation, w: Wording) -> serde_json::Value {
    let (notation, [text, details]) = (w.notation, explanation.paragraphs(w));
    let (Explanation { position, bounds, line, .. }, end) = (explanation, explanation.at_end());
    let reason =
        explanation.reason.as_ref().filter(|&reason| *reason != Reason::Over).map(|reason| {
            let marks = explanation.marks(reason);
            let pairs = if let Reason::Strategy(_, plan) = reason { &plan.pairs[..] } else { &[] };
            wire::Reason {
                kind: reason.motif().to_string(),
                player: end.mover().opponent().into(),
                moves: notation.spell_line(&explanation.after_line(), reason.moves()),
                fen: end.fen(),
                pairs: pairs.iter().map(|&pair| names(marks.cells(pair))).collect(),
                claimed: names(marks.cells(marks.claimed)),
                cells: names(marks.cells(marks.decisive)),
            }
        });
    let played = explanation.played.as_ref().map(|played| {
        let spell = |&column| notation.spell(&played.from, column);
        wire::Played {
            r#move: spell(&played.column),
            before: played.before.map(Into::into),
            keeping: played.keeping.iter().map(spell).collect(),
            keeps: played.keeping.contains(&played.column),
            note: played.oversight.map(|oversight| oversight.said(w)),
        }
    });
    let cells = |set| names(Cell::all(position.board().geometry, set).collect());
    let cause = explanation.cause.as_ref().map(|cause| wire::Cause {
        kind: match cause.trap {
            Trap::NoSafeMove(_) => "give-way",
            Trap::Stacked(_) => "stacked-threats",
            Trap::Double(_) => "double-threat",
        }
        .to_owned(),
        moves: notation.spell_line(&end, &cause.moves),
        cells: cells(cause.trap.cells()),
        lines: cause.lines.iter().copied().map(cells).collect(),
    });
    wire::json(wire::Explanation {
        fen: position.fen(),
        played,
        result: explanation.outcome.map(Into::into),
        score: bounds.exact().map(|score| score.value()),
        threats: threats(position),
        line: notation.spell_line(position, line),
        reason,
        plan: explanation.plan.as_ref().map(|plan| plan.to_wire(w)),
        stones: stones(explanation),
        cause,
        only: explanation.only.map(|only| notation.spell(position, only)),
        mattering: cells(explanation.mattering),
        text,
        details,
    })
}

impl Explanation {
    /// Returns the explanation as a JSON object.
    pub fn to_json(&self, wording: impl Into<Wording>) -> serde_json::Value {
        explanation(self, wording.into())
    }
}
