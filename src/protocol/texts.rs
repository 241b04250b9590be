//! The texts that are meant for a person at the keyboard.

use quatre_board::{Cell, Notation, Player, Position};
use quatre_engine::minimax::{Evaluation, Term};

/// The answer to `help`.
pub(super) const HELP: &str = "\
position moves 4453       set the position; also startpos [moves ...] and fen FEN [moves ...]
moves 4 5                 play on from the position
undo [N]                  take back one move, or N
d                         show the board
go                        find the best move; limits are depth, nodes, movetime, wtime, btime,
                          winc, binc, movestogo, mate, infinite, ponder and searchmoves
stop                      end the search
ponderhit                 start the limits of go ponder
eval [detail [cells]]     the evaluation in points, its terms, and the cells of each run
explain [MOVE] [json]     why the position has its result, or what a move allows
plan [json]               a way to win, or to hold the draw, against every defence
review [nodes N] [json]   a verdict on each move of the game
solve                     the exact score, the winner, and a best line
analyze                   the exact score of every column; both take movetime and nodes
perft 5                   count move sequences
query gameover            also p1turn, result, legal, fen, moves and line
uci, ugi                  the handshake, which lists the options
setoption name X value Y  set an option
isready                   answers readyok
ucinewgame, uginewgame    go back to the empty board
quit                      leave";

/// Returns the answer to `d`: the board, its FEN, and whose turn it is.
pub(super) fn show(position: &Position, notation: Notation) -> String {
    let status = match (position.outcome(), position.mover()) {
        (Some(outcome), _) => format!("game over: {outcome}"),
        (None, mover) => format!("{mover} ({}) to move", mover.symbol()),
    };
    format!("{}fen {}\n{status}", position.diagram(notation), position.fen())
}

/// Returns one player's part of the answer to `eval detail`: a line for each pattern that earns points, and their total.
pub(super) fn evaluation(
    position: &Position,
    player: Player,
    evaluation: Evaluation,
    has_cells: bool,
) -> String {
    let terms = evaluation.terms(position, player);
    let lines = terms.iter().map(|Term { name, count, extensible, points, .. }| {
        let extensible = extensible.map_or(String::new(), |count| format!(" extensible {count}"));
        format!("{player} {name} count {count}{extensible} points {points}\n")
    });
    let runs = evaluation.runs(position, player).into_iter().filter(|_| has_cells).map(|run| {
        let cells: Vec<String> = run.cells.iter().map(Cell::to_string).collect();
        format!(
            "{player} cells {}{} points {}\n",
            cells.join(" "),
            if run.is_extensible { " extensible" } else { "" },
            run.points
        )
    });
    let total: i32 = terms.iter().map(|term| term.points).sum();
    format!("{}{player} total {total}", lines.chain(runs).collect::<String>())
}
