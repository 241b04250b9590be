//! An explanation's boards, in characters.

use quatre_board::{Cell, Notation, Player};

use super::marks::{Marks, parity};

/// The board of `now` with its rows' parity, that of `later` beside it, and what the marks mean.
pub fn diagram(now: &Marks, later: Option<&Marks>, notation: Notation) -> String {
    let (size, mut rows) = (now.position.size(), board(now, notation));
    let titles = ["now", "then"].map(|title| format!("{title:^0$}", 3 * size.width()));
    if let Some(later) = later {
        rows.iter_mut()
            .zip(board(later, notation))
            .for_each(|(row, beside)| *row += &format!("    {beside}"));
    }
    let sides =
        (0..size.height()).rev().map(|row| format!("{:2} {:4}", row + 1, ["odd", "even"][row % 2]));
    let sides = sides.chain(std::iter::repeat(String::new()));
    let heading = later.map(|_| (String::new(), titles.join("    ")));
    let lines = heading
        .into_iter()
        .chain(sides.zip(rows))
        .map(|(side, row)| format!("{side:7} {row}").trim_end().to_owned());
    lines.chain(legend(now, later.unwrap_or(now))).map(|line| line + "\n").collect()
}

/// The rows, over the columns as moves and, unless that is the same, as letters.
fn board(marks: &Marks, notation: Notation) -> Vec<String> {
    let size = marks.position.size();
    let symbol = |cell: Cell| {
        let has = |set| marks.cells(set).contains(&cell);
        let mark = match (marks.position.stone(cell.column, cell.row), marks.threats.map(has)) {
            (Some(Player::Red), _) => 'x',
            (Some(Player::Yellow), _) => 'o',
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
    let mut labels = [notation, Notation::Letters]
        .map(|notation| {
            size.columns()
                .map(|column| format!("{:^3}", notation.label(column)))
                .collect::<String>()
        })
        .to_vec();
    labels.dedup();
    rows.chain(labels).collect()
}

fn legend(now: &Marks, later: &Marks) -> Vec<String> {
    let threats = [Player::Red, Player::Yellow].map(|player| {
        let cells = now.cells(now.threats[player as usize]);
        let cells: Vec<String> =
            cells.into_iter().map(|cell| format!("{cell} {}", parity(cell))).collect();
        format!("{player} {}", if cells.is_empty() { "none".to_owned() } else { cells.join(", ") })
    });
    let any = |set: fn(&Marks) -> u128| set(now) | set(later) != 0;
    let keys = [
        (true, "x red  o yellow"),
        (any(|marks| marks.threats[0] | marks.threats[1]), "X O their threats"),
        (any(|marks| marks.threats[0] & marks.threats[1]), "* both"),
        (any(|marks| marks.forbidden), "! stay out"),
        (later.claimed != 0, "+ claimed"),
        (later.decisive != 0, "[ ] wins"),
    ];
    let keys: Vec<&str> = keys.into_iter().filter(|key| key.0).map(|key| key.1).collect();
    vec![keys.join("  "), format!("Threats now: {}.", threats.join("; "))]
}
