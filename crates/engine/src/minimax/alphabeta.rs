//! Min-Max with alpha-beta, in its negamax form: each value is from the mover's side.

use quatre_board::{Bits, Board, Column, Geometry, Size, Word, lines};
use quatre_solver::{Meter, Stopped};

use super::memory::{Memo, Memory};
use super::{Evaluation, Worth};

/// The state of one alpha-beta search to a fixed depth.
pub struct AlphaBeta<'a> {
    pub evaluation: Evaluation,
    pub memory: &'a mut Memory,
    pub meter: Meter<'a>,
}

impl AlphaBeta<'_> {
    /// Returns the Min-Max value of `board` if it lies between `alpha` and `beta`, and otherwise a bound beyond them on the same
    /// side. The last move must not have won.
    pub fn search<G: Geometry>(
        &mut self,
        board: &Board<G>,
        depth: usize,
        mut alpha: Worth,
        beta: Worth,
    ) -> Result<Worth, Stopped> {
        self.meter.tick()?;
        let moves = match self.moves_or_value(board, depth) {
            Ok(moves) => moves,
            Err(worth) => return Ok(worth),
        };
        // Without a win in one, nothing is better than a win in three.
        let (mut lower, mut upper) =
            (-Worth::win_with(board.plies() + 2), Worth::win_with(board.plies() + 3));
        let memo = self.memory.get(board.key().widen());
        if let Some(memo) = memo.filter(|memo| usize::from(memo.depth) == depth) {
            (lower, upper) = (memo.lower, memo.upper);
        }
        if lower >= beta || upper <= alpha {
            return Ok(if lower >= beta { lower } else { upper });
        }

        let (floor, mut best) = (alpha, (-Worth::INFINITY, moves));
        let hint = memo.map_or(G::Word::ZERO, |memo| G::Word::ONE << memo.best.into());
        for (tried, cell) in ordered(board, moves, hint, depth).enumerate() {
            let child = board.with(cell);
            // A later move is first asked only whether it is better.
            let is_scouted = tried > 0 && depth > 1 && alpha < beta.below();
            let child_alpha = if is_scouted { (-alpha).below() } else { -beta };
            let mut worth = -self.search(&child, depth - 1, child_alpha, -alpha)?;
            if is_scouted && alpha < worth && worth < beta {
                worth = -self.search(&child, depth - 1, -beta, -alpha)?;
            }
            if worth > best.0 {
                (best, alpha) = ((worth, cell), alpha.max(worth));
            }
            if alpha >= beta.min(upper) {
                break;
            }
        }
        let (worth, cell) = best;
        self.memory.put(Memo {
            key: board.key().widen(),
            lower: if worth > floor { worth } else { lower },
            upper: if worth < beta { worth } else { upper },
            depth: depth as u8,
            best: cell.first_index() as u8,
        });
        Ok(worth)
    }

    /// Returns the moves worth trying, or as `Err` the position's value if that is known without a search.
    #[inline]
    fn moves_or_value<G: Geometry>(
        &self,
        board: &Board<G>,
        depth: usize,
    ) -> Result<G::Word, Worth> {
        let (playable, zero) = (board.playable(), G::Word::ZERO);
        if playable == zero {
            return Err(Worth::DRAW);
        }
        if depth == 0 {
            return Err(Worth::points(self.evaluation.of_board(board)));
        }
        if board.winning_cells() != zero {
            return Err(Worth::win_with(board.plies() + 1));
        }
        // A move that allows a win in one is as bad as any, if the search is deep enough to see it.
        let threats = lines::threats(board.geometry, board.follower, board.empty());
        let moves = if depth == 1 {
            playable
        } else {
            lines::safe_moves(board.geometry, playable, threats)
        };
        if moves == zero { Err(-Worth::win_with(board.plies() + 2)) } else { Ok(moves) }
    }

    /// Returns the best line from `board`, as far as the transposition table remembers it.
    pub fn line<G: Geometry>(&self, mut board: Board<G>, mut depth: usize) -> Vec<Column> {
        let (g, mut line) = (board.geometry, Vec::new());
        while depth > 0 && !board.is_won() && board.playable() != G::Word::ZERO {
            let is_exact =
                |memo: &Memo| usize::from(memo.depth) == depth && memo.lower == memo.upper;
            let threats = lines::threats(g, board.follower, board.playable());
            let cell = match self.memory.get(board.key().widen()).filter(is_exact) {
                Some(memo) => G::Word::ONE << memo.best.into(),
                None if self.moves_or_value(&board, depth).is_ok() => break,
                None => {
                    let choices = [board.winning_cells(), threats].into_iter();
                    choices
                        .rev()
                        .fold(board.playable(), |rest, cells| cells.some().select(cells, rest))
                        .first()
                }
            };
            line.push(g.column_of(cell));
            (board, depth) = (board.with(cell), depth - 1);
        }
        line
    }
}

/// Orders the moves: the table's `hint` first, then those that make the most threats, then the central ones.
#[inline]
fn ordered<G: Geometry>(
    board: &Board<G>,
    moves: G::Word,
    hint: G::Word,
    depth: usize,
) -> impl Iterator<Item = G::Word> + use<G> {
    let g = board.geometry;
    let (mut list, mut len) = ([(0, G::Word::ZERO); Size::MAX_SIDE], 0);
    let cells = g.size().columns_from_centre().map(|column| moves & g.column(column));
    for cell in cells.filter(|&cell| cell != G::Word::ZERO) {
        let priority = match depth {
            _ if cell == hint => u32::MAX,
            1 => 0,
            _ => lines::threats(g, board.mover | cell, board.empty() ^ cell).count(),
        };
        let mut at = len;
        while at > 0 && list[at - 1].0 < priority {
            (list[at], at) = (list[at - 1], at - 1);
        }
        (list[at], len) = ((priority, cell), len + 1);
    }
    list.into_iter().take(len).map(|(_, cell)| cell)
}
