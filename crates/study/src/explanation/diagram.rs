//! Draws an explanation's boards as text.

use quatre_board::{Cell, Notation};
use quatre_wording::{Wording, say};

use super::marks::Marks;

/// Draws the board `now` and any `later` board side by side, with a legend. `mattering` has the stones that the win needs.
pub fn diagram(now: &Marks, later: Option<&Marks>, mattering: u128, w: Wording) -> String {
    let notation = w.notation;
    let (size, mut rows) = (now.position.size(), board(now, notation));
    let titles =
        [say!(w, "now"), say!(w, "then")].map(|title| format!("{title:^0$}", 3 * size.width()));
    if let Some(later) = later {
        rows.iter_mut()
            .zip(board(later, notation))
            .for_each(|(row, beside)| *row += &format!("    {beside}"));
    }
    let margin = 3 + w.parity(0).chars().count().max(w.parity(1).chars().count());
    let sides = (0..size.height()).rev().map(|row| format!("{:2} {}", row + 1, w.parity(row)));
    let sides = sides.chain(std::iter::repeat(String::new()));
    let heading = later.map(|_| (String::new(), titles.join("    ")));
    let lines = heading
        .into_iter()
        .chain(sides.zip(rows))
        .map(|(side, row)| format!("{side:margin$} {row}").trim_end().to_owned());
    let stones = (mattering != 0).then(|| {
        say!(w, "The stones that matter: {cells}.", cells = w.all_of(now.cells(mattering)))
    });
    let legend = legend(now, later.unwrap_or(now), w);
    lines.chain(legend).chain(stones).map(|line| line + "\n").collect()
}

/// Draws a board's rows, then the column labels in `notation`, and then in letters if those differ.
fn board(marks: &Marks, notation: Notation) -> Vec<String> {
    let size = marks.position.size();
    let symbol = |cell: Cell| {
        let has = |set| marks.cells(set).contains(&cell);
        let mark = match (marks.position.stone(cell.column, cell.row), marks.threats.map(has)) {
            (Some(player), _) => player.symbol(),
            (None, [true, true]) => '*',
            (None, [true, false]) => 'X',
            (None, [false, true]) => 'O',
            _ if has(marks.claimed) => '+',
            _ if has(marks.forbidden) => '!',
            _ => '.',
        };
        if has(marks.decisive) { format!("[{mark}]") } else { format!(" {mark} ") }
    };
    let rows = (0..size.height())
        .rev()
        .map(|row| size.columns().map(|column| symbol(Cell { column, row })).collect());
    let labels = |notation: Notation| -> String {
        size.columns().map(|column| format!("{:^3}", notation.label(column))).collect()
    };
    let mut labels = vec![labels(notation), labels(Notation::Letters)];
    labels.dedup();
    rows.chain(labels).collect()
}

fn legend(now: &Marks, later: &Marks, w: Wording) -> Vec<String> {
    let threats = now.position.players().map(|player| {
        let cells = now.cells(now.threats[player as usize]);
        let cells: Vec<String> =
            cells.into_iter().map(|cell| format!("{cell} {}", w.parity(cell.row))).collect();
        let cells = if cells.is_empty() { say!(w, "none") } else { cells.join(", ") };
        format!("{} {cells}", w.player(player))
    });
    let any = |set: fn(&Marks) -> u128| set(now) | set(later) != 0;
    let keys = [
        (true, w.stones(&now.position)),
        (any(|marks| marks.threats[0] | marks.threats[1]), say!(w, "X O their threats")),
        (any(|marks| marks.threats[0] & marks.threats[1]), say!(w, "* both")),
        (any(|marks| marks.forbidden), say!(w, "! stay out")),
        (later.claimed != 0, say!(w, "+ claimed")),
        (later.decisive != 0, say!(w, "[ ] wins")),
    ];
    let keys: Vec<String> = keys.into_iter().filter(|key| key.0).map(|key| key.1).collect();
    vec![keys.join("  "), say!(w, "Threats now: {threats}.", threats = w.clauses(threats))]
}
