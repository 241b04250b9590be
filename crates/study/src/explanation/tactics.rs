//! Finds forced wins, in which each move of the loser is the only one that does not lose at once.

use std::fmt;

use quatre_board::{Column, Geometry, Position, Stones, each, lines};
use quatre_wording::{Wording, say};

/// The most moves by the winner in a forced sequence that an explanation asks a person to follow.
const LONGEST_CHAIN: usize = 8;

/// A situation in which the player to move cannot stop a win in one, with the bitboard of the opponent's winning cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trap {
    /// The opponent wins on either of these cells, which are both playable.
    Double(u128),
    /// The opponent wins on the lower of these cells or, if that is blocked, on the upper.
    Stacked(u128),
    /// Each move is just below one of these cells, on which the opponent wins.
    NoSafeMove(u128),
}

impl Trap {
    pub fn cells(self) -> u128 {
        let (Trap::Double(cells) | Trap::Stacked(cells) | Trap::NoSafeMove(cells)) = self;
        cells
    }
}

/// Returns the empty cells on which the player who has just moved would complete a line.
pub fn threats(board: &Stones) -> u128 {
    lines::threats(board.geometry, board.follower, board.empty())
}

/// Returns the trap that the player to move is in, if every move allows the opponent a win in one.
pub fn trap(board: &Stones) -> Option<Trap> {
    let (threats, playable) = (threats(board), board.playable());
    (playable != 0 && board.winning_cells() == 0 && board.safe_moves() == 0).then(|| {
        match threats & playable {
            0 => Trap::NoSafeMove(playable << 1),
            one if one.count_ones() == 1 => Trap::Stacked(one | one << 1),
            several => Trap::Double(several),
        }
    })
}

/// Tells whether the player to move can make two threats at once.
pub fn makes_double_threat(board: &Stones) -> bool {
    each(board.safe_moves())
        .any(|cell| matches!(trap(&board.with(cell)), Some(Trap::Double(_) | Trap::Stacked(_))))
}

/// Tells whether the player to move can leave the opponent with no move that stops a win in one.
#[cfg(feature = "records")]
pub fn wins_in_two(board: &Stones) -> bool {
    within(board, true, 1).is_some()
}

/// Finds the shortest forced sequence that traps the loser. The winner is the player to move if `mover_wins` is set.
pub fn chain(board: &Stones, mover_wins: bool) -> Option<(Vec<Column>, Trap)> {
    (0..=LONGEST_CHAIN).find_map(|turns| within(board, mover_wins, turns))
}

fn within(board: &Stones, mover_wins: bool, turns: usize) -> Option<(Vec<Column>, Trap)> {
    let safe = board.safe_moves();
    match (mover_wins, safe.count_ones()) {
        _ if board.winning_cells() != 0 => None,
        (false, 0) => trap(board).map(|trap| (Vec::new(), trap)),
        (false, 2..) => None,
        _ => each(if turns == 0 { 0 } else { safe }).find_map(|cell| {
            let (mut moves, trap) =
                within(&board.with(cell), !mover_wins, turns - usize::from(mover_wins))?;
            moves.insert(0, board.geometry.column_of(cell));
            Some((moves, trap))
        }),
    }
}

/// A simple tactic that a player overlooked, although another move would have avoided the harm.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Oversight {
    /// The player could have won at once.
    MissesWinInOne,
    /// The opponent can now win at once.
    AllowsWinInOne,
    /// The opponent can now make two threats at once.
    WalksIntoDoubleThreat,
}

impl Oversight {
    /// Returns what a player overlooks by playing `column` in `position`, if anything.
    pub(crate) fn of(position: &Position, column: Column) -> Option<Oversight> {
        let harm = |child: Position| match child.board() {
            board if board.is_won() => None,
            _ if position.board().winning_cells() != 0 => Some(Oversight::MissesWinInOne),
            board if board.winning_cells() != 0 => Some(Oversight::AllowsWinInOne),
            board => makes_double_threat(&board).then_some(Oversight::WalksIntoDoubleThreat),
        };
        let own = harm(position.play(column).ok()?)?;
        let is_milder = |other: Option<Oversight>| {
            other.is_none_or(|other| own == Oversight::AllowsWinInOne && other != own)
        };
        position.children().any(|(_, child)| is_milder(harm(child))).then_some(own)
    }

    pub(crate) fn said(self, w: Wording) -> String {
        match self {
            Oversight::MissesWinInOne => say!(w, "misses a win in one"),
            Oversight::AllowsWinInOne => say!(w, "allows a win in one"),
            Oversight::WalksIntoDoubleThreat => say!(w, "walks into a double threat"),
        }
    }
}

impl fmt::Display for Oversight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.said(Wording::default()))
    }
}
