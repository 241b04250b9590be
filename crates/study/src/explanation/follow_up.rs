//! A strategy that can be followed by hand, and the check that it works.
//!
//! The player who has just moved takes any win in one. Otherwise they answer each move on top of it,
//! and so *claim* every second cell. Some columns come in pairs: the next cell of either is answered
//! with that of the other, and from there on they are columns like the rest.
//!
//! Nothing here is inferred. A strategy is played against every defence before it is stated.

use std::collections::{HashMap, HashSet};

use quatre_board::{Bits, Geometry, each, lines};

use super::tactics::Stones;

/// The most strategies that are tried in one position.
const MOST_PLANS: usize = 48;
/// The most positions that the check of one may visit.
const MOST_STATES: usize = 30_000;
/// The most columns with a threat whose answers are tried on either row.
const MOST_THREAT_COLUMNS: usize = 3;

type Resistance = ((usize, bool), Option<u128>);

/// One such strategy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FollowUp {
    /// The two playable cells of each pair.
    pub pairs: Vec<u128>,
    /// The cells that are answers on top.
    answers: u128,
}

impl FollowUp {
    /// One with which the player who has just moved wins or, unless they `must_win`, does not lose.
    pub fn find(board: &Stones, must_win: bool) -> Option<FollowUp> {
        let (g, playable) = (board.geometry, board.playable());
        // The game ends at a threat, so the number of cells in its column does not matter.
        let threatened =
            playable & !lines::columns_without(g, lines::threats(g, board.follower, board.empty()));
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

    /// Whether every game from `board`, with the opponent to move, ends well enough.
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

    /// The cell that answers `cell`, or none.
    fn answer(&self, cell: u128) -> u128 {
        let partner = self.pairs.iter().find(|&pair| pair & cell != 0).map(|pair| pair ^ cell);
        partner.unwrap_or(cell << 1 & self.answers)
    }

    /// The cells of the longest defence against a strategy that wins, with its answers, up to where every move loses at once.
    /// Of those that are as long, it is one that ends on the strategy's [line](Self::line), if any does.
    pub fn longest_game(&self, board: &Stones) -> Vec<u128> {
        let (line, mut known) = (self.line(board).unwrap_or(0), HashMap::new());
        let (mut at, mut cells) = (*board, Vec::new());
        while let (_, Some(cell)) = self.resistance(&at, line, &mut known) {
            cells.extend([cell, self.answer(cell)]);
            at = at.with(cell).with(self.answer(cell));
        }
        cells
    }

    /// How long the defence lasts and whether it ends on `line`, and its next move.
    fn resistance(
        &self,
        board: &Stones,
        line: u128,
        known: &mut HashMap<u128, Resistance>,
    ) -> Resistance {
        if let Some(&found) = known.get(&board.key()) {
            return found;
        }
        let threats = lines::threats(board.geometry, board.follower, board.empty());
        let lasts = |cell: u128| {
            let ((moves, is_on_line), _) =
                self.resistance(&board.with(cell).with(self.answer(cell)), line, known);
            ((moves + 1, is_on_line), Some(cell))
        };
        let longest = each(lines::safe_moves(board.playable(), threats)).map(lasts).max();
        let reached = threats & (board.playable() | board.playable() << 1);
        let found = longest.unwrap_or(((0, reached & line != 0), None));
        known.insert(board.key(), found);
        found
    }

    /// The cells that it claims from `board`, up to the first in each column that wins.
    pub fn claimed(&self, board: &Stones) -> u128 {
        let threats = lines::threats(board.geometry, board.follower, self.answers);
        self.answers & !lines::above(board.geometry, threats)
    }

    /// The cells of the line that the fewest claimed cells complete, if they complete any.
    pub fn line(&self, board: &Stones) -> Option<u128> {
        let (g, claimed) = (board.geometry, self.claimed(board));
        let all = lines::directions(g).map(|step| {
            each(lines::within(g, board.follower | claimed, step))
                .map(move |start| lines::cells_of(g, start, step))
        });
        all.into_iter().flatten().min_by_key(|line| (line & claimed).count_ones())
    }
}

/// Adds each way to pair up `loose` to `found`, neighbours first.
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
