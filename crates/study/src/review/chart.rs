//! Draws a bar chart of a game's scores as text.

use quatre_board::Player;
use quatre_wording::{Wording, say};

use super::Judgement;

/// The number of rows in the chart above the line of a draw, and also below it.
const ROWS: i32 = 4;

/// Draws a bar for the score after each move. The bar points up if the first player is winning, and down if the second is.
pub fn chart(moves: &[Judgement], w: Wording) -> String {
    let Some(first) = moves.first().map(|judged| judged.position.plies() + 1) else {
        return String::new();
    };
    let players = moves[0].position.players();
    let sign = if players[0] == Player::Red { 1 } else { -1 };
    let scores: Vec<i32> = moves.iter().map(|judged| sign * judged.for_red()).collect();
    let step = (scores.iter().map(|score| score.abs()).fold(1, i32::max) + ROWS - 1) / ROWS;
    let width = if scores.len() <= 33 { 2 } else { 1 };
    let mut text = String::new();
    for row in (-ROWS..=ROWS).rev() {
        // The lowest score that reaches this row.
        let least = (row.abs() - 1) * step + 1;
        let (name, mark) = match row {
            0 => (say!(w, "draw"), '-'),
            _ => (
                format!("{} {least:2}", w.player(players[usize::from(row < 0)])),
                players[usize::from(row < 0)].symbol(),
            ),
        };
        let reaches = |score: i32| row == 0 || score * row.signum() >= least;
        if scores.iter().any(|&score| reaches(score)) {
            let cells = scores
                .iter()
                .map(|&score| format!("{:width$}", if reaches(score) { mark } else { ' ' }));
            text += format!("{name:>9} |{}", cells.collect::<String>()).trim_end();
            text += "\n";
        }
    }
    let ticks = (first..first + scores.len()).step_by(5).map(|ply| format!("{ply:<0$}", 5 * width));
    text + format!("{:>9}  {}", say!(w, "move"), ticks.collect::<String>()).trim_end() + "\n"
}
