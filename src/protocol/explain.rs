//! The texts that are meant for a person at the keyboard.

use crate::board::notation::{Notation, fen};
use crate::board::{Player, Position};
use crate::minimax::{Evaluation, classic, threats};
use crate::search::Score;

/// The answer to `help`.
pub(super) const HELP: &str = "\
position moves 4453       set the position; also startpos [moves ...] and fen FEN [moves ...]
moves 4 5                 play on from the position
d                         show the board
go                        find the best move; limits are depth, nodes, movetime, wtime, btime,
                          winc, binc, movestogo, infinite and searchmoves
stop                      end the search
eval [detail]             the evaluation in points
solve                     the exact score, the winner, and a best line
analyze                   the exact score of every column
perft 5                   count move sequences
query gameover            also p1turn and result
uci, ugi                  the handshake, which lists the options
setoption name X value Y  set an option
isready                   answers readyok
ucinewgame, uginewgame    go back to the empty board
quit                      leave";

/// The board over its column labels.
pub fn board(position: &Position, notation: Notation) -> String {
    let size = position.size();
    let labels: Vec<String> = size.columns().map(|column| notation.label(column)).collect();
    let width = labels.iter().map(String::len).max().unwrap_or(1);
    let row = |cells: &str| {
        cells.split(' ').map(|cell| format!("{cell:>width$}")).collect::<Vec<_>>().join(" ") + "\n"
    };
    position.to_string().lines().chain([labels.join(" ").as_str()]).map(row).collect()
}

/// The scores of the columns with spaces between, and `-` for one that cannot be played.
pub fn scores(scores: &[Option<Score>]) -> String {
    let words = scores.iter().map(|score| score.map_or("-".to_owned(), |score| score.to_string()));
    words.collect::<Vec<_>>().join(" ")
}

/// The answer to `d`.
pub(super) fn show(position: &Position, notation: Notation) -> String {
    let status = match (position.outcome(), position.mover()) {
        (Some(outcome), _) => format!("game over: {outcome}"),
        (None, Player::Red) => "red (x) to move".to_owned(),
        (None, Player::Yellow) => "yellow (o) to move".to_owned(),
    };
    format!("{}fen {}\n{status}", board(position, notation), fen::write(position))
}

/// What `eval detail` says of one player.
pub(super) fn evaluation(position: &Position, player: Player, evaluation: Evaluation) -> String {
    let terms: Vec<(String, i32)> = match evaluation {
        Evaluation::Classic => {
            let term = |runs: classic::Runs| {
                let more = if runs.length == position.size().connect() { "+" } else { "" };
                let counts = format!("count {} extensible {}", runs.count, runs.extensible);
                (format!("run {}{more} {counts}", runs.length), runs.points)
            };
            classic::runs(position, player).map(term).to_vec()
        }
        Evaluation::Threats => {
            let terms = threats::TERMS.into_iter().zip(threats::detail(position, player));
            terms.map(|(name, (count, points))| (format!("{name} count {count}"), points)).collect()
        }
    };
    let lines = terms.iter().map(|(term, points)| format!("{player} {term} points {points}\n"));
    let total: i32 = terms.iter().map(|(_, points)| points).sum();
    format!("{}{player} total {total}", lines.collect::<String>())
}
