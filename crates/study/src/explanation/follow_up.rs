//! The follow-up strategy, which a person can play by hand, and the check that it works.
//!
//! The player who has just moved takes any win in one. Otherwise that player answers each move on top of it, and so *claims*
//! every second cell. Some columns are paired: a move on the next cell of one is answered on the next cell of the other, and
//! after that both columns are treated like the rest.
//!
//! Nothing here is inferred. A strategy is played against every defence before it is stated.

use std::collections::{HashMap, HashSet};

use quatre_board::{Bits, Geometry, Stones, each, lines};

use super::tactics;

/// The most variants of the follow-up strategy, each with different columns answering each other, tried in one position.
const MOST_PLANS: usize = 48;
/// The most positions that may be visited to check one strategy.
const MOST_STATES: usize = 30_000;
/// The most columns with a threat in which the follow-up strategy is tried both ways: taking the odd rows, and the even rows.
const MOST_THREAT_COLUMNS: usize = 3;

type Resistance = ((usize, bool), Option<u128>);

/// A follow-up strategy: each move is answered just above it, except that a move on a cell of `pairs` is answered on the other.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FollowUp {
    /// A bitboard for each pair of playable cells in which, if the opponent takes one cell, the follower takes the other.
    pub pairs: Vec<u128>,
    /// The cells that the strategy takes by playing on top of the opponent's move.
    answers: u128,
}

impl FollowUp {
    /// Finds a strategy that wins for the player who has just moved. Unless `must_win` is set, a draw is enough.
    pub fn find(board: &Stones, must_win: bool) -> Option<FollowUp> {
        let (g, playable) = (board.geometry, board.playable());
        // The game ends at a threat, so the number of cells in its column does not matter.
        let threatened = playable & !lines::columns_without(g, tactics::threats(board));
        let mut choices = vec![playable & g.even()];
        for cell in each(threatened).take(MOST_THREAT_COLUMNS) {
            choices.extend(choices.clone().into_iter().map(|loose| loose ^ cell));
        }
        choices.sort_by_cached_key(|loose| loose.count_ones());
        let mut plans = Vec::new();
        choices
            .into_iter()
            .filter(|loose| loose.count_ones() % 2 == 0)
            .for_each(|loose| pairings(loose, Vec::new(), &mut plans));
        plans
            .into_iter()
            .map(|pairs| FollowUp::new(board, pairs))
            .find(|plan| plan.holds(board, must_win, &mut HashSet::new()))
    }

    fn new(board: &Stones, pairs: Vec<u128>) -> FollowUp {
        let (empty, loose) = (board.empty(), pairs.iter().sum::<u128>());
        let lowest = ((board.playable() ^ loose) | (loose << 1 & empty)) << 1 & empty;
        let every_second =
            std::iter::successors(Some(lowest), |cells| Some((cells << 1 & empty) << 1 & empty));
        FollowUp { pairs, answers: every_second.take_while(|&cells| cells != 0).sum() }
    }

    /// Tells whether the strategy wins (or draws, unless `must_win`) against every defence from `board`, with the opponent to
    /// move.
    fn holds(&self, board: &Stones, must_win: bool, seen: &mut HashSet<u128>) -> bool {
        if board.empty() == 0 || board.winning_cells() != 0 || seen.len() > MOST_STATES {
            return board.empty() == 0 && !must_win;
        }
        !seen.insert(board.key())
            || each(board.playable()).all(|cell| {
                let next = board.with(cell);
                match self.answer(cell) {
                    _ if next.winning_cells() != 0 => true,
                    0 => next.empty() == 0 && !must_win,
                    answer => self.holds(&next.with(answer), must_win, seen),
                }
            })
    }

    /// Returns the cell on which the strategy answers a move on `cell`, or 0 if it has no answer.
    fn answer(&self, cell: u128) -> u128 {
        let partner = self.pairs.iter().find(|&pair| pair & cell != 0).map(|pair| pair ^ cell);
        partner.unwrap_or(cell << 1 & self.answers)
    }

    /// Returns the cells that both sides play in the longest defence against this winning follow-up strategy, until every move
    /// loses at once. A tie goes to a defence that loses to the line of cells that [`line`](Self::line) returns.
    pub fn longest_game(&self, board: &Stones) -> Vec<u128> {
        let (line, mut known) = (self.line(board).unwrap_or(0), HashMap::new());
        let (mut at, mut cells) = (*board, Vec::new());
        while let (_, Some(cell)) = self.resistance(&at, line, &mut known) {
            cells.extend([cell, self.answer(cell)]);
            at = at.with(cell).with(self.answer(cell));
        }
        cells
    }

    /// Returns the length of the longest defence against this follow-up strategy, whether it loses on a cell of `line` (which
    /// breaks ties), and the cell of its first move. `known` caches the results by position.
    fn resistance(
        &self,
        board: &Stones,
        line: u128,
        known: &mut HashMap<u128, Resistance>,
    ) -> Resistance {
        if let Some(&found) = known.get(&board.key()) {
            return found;
        }
        let threats = tactics::threats(board);
        let lasts = |cell: u128| {
            let ((moves, is_on_line), _) =
                self.resistance(&board.with(cell).with(self.answer(cell)), line, known);
            ((moves + 1, is_on_line), Some(cell))
        };
        let longest =
            each(lines::safe_moves(board.geometry, board.playable(), threats)).map(lasts).max();
        let reached = threats & (board.playable() | board.playable() << 1);
        let found = longest.unwrap_or(((0, reached & line != 0), None));
        known.insert(board.key(), found);
        found
    }

    /// Returns the cells that this follow-up strategy will take from `board` on, up to the first winning cell in each column.
    pub fn claimed(&self, board: &Stones) -> u128 {
        let threats = lines::threats(board.geometry, board.follower, self.answers);
        self.answers & !lines::above(board.geometry, threats)
    }

    /// Returns the cells of a line that this follow-up strategy would complete, if any: the one that needs the fewest new stones.
    pub fn line(&self, board: &Stones) -> Option<u128> {
        let (g, claimed) = (board.geometry, self.claimed(board));
        let all = lines::directions(g).map(|step| {
            each(lines::within(g, board.follower | claimed, step))
                .map(move |start| lines::cells_of(g, start, step))
        });
        all.into_iter().flatten().min_by_key(|line| (line & claimed).count_ones())
    }
}

/// Adds to `found` each way to extend `pairs` by pairing up the cells of `loose`. Neighbouring cells are paired first.
fn pairings(loose: u128, pairs: Vec<u128>, found: &mut Vec<Vec<u128>>) {
    if loose == 0 {
        return found.push(pairs);
    }
    for pair in each(loose.without_first()).map(|other| loose.first() | other) {
        if found.len() < MOST_PLANS {
            pairings(loose ^ pair, [&pairs[..], &[pair]].concat(), found);
        }
    }
}
