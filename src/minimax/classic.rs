//! The classic evaluation: points for each maximal run of one player's stones.

use crate::board::{Board, Geometry, Player, Position, Word, lines};

/// The points of a run that is two short of a line, one short, and a line or more.
const POINTS: [i32; 3] = [3, 30, 500];
/// What such a run earns besides when a cell beyond one of its ends is playable now.
const BONUS: [i32; 3] = [10, 100, 500];

/// One player's runs of one length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Runs {
    /// Their length. The longest kind includes all longer runs.
    pub length: usize,
    /// How many there are.
    pub count: i32,
    /// How many of them are extensible.
    pub extensible: i32,
    /// What they earn together.
    pub points: i32,
}

/// The runs of `player`, from the shortest that earns points.
pub fn runs(position: &Position, player: Player) -> [Runs; 3] {
    let board = position.board();
    let stones = if player == position.mover() { board.mover } else { board.follower };
    tally(board.geometry, stones, board.playable())
}

/// The mover's points less the opponent's.
#[inline]
pub(super) fn evaluate<G: Geometry>(board: &Board<G>) -> i32 {
    let points = |stones| {
        tally(board.geometry, stones, board.playable()).iter().map(|runs| runs.points).sum::<i32>()
    };
    points(board.mover) - points(board.follower)
}

#[inline]
fn tally<G: Geometry>(g: G, stones: G::Word, playable: G::Word) -> [Runs; 3] {
    let shortest = g.size().connect() - 2;
    let mut tally = [0, 1, 2].map(|kind| Runs { length: shortest + kind, ..Runs::default() });
    for step in lines::directions(g) {
        // Each run's head starts on its first stone, and walks to its last.
        let mut heads = stones & !(stones << step);
        let mut open_behind = heads & (playable << step);
        for length in 2.. {
            (heads, open_behind) = ((heads << step) & stones, (open_behind << step) & stones);
            if heads == G::Word::ZERO {
                break;
            }
            if length >= shortest {
                let (ended, runs) =
                    (heads & !(stones >> step), &mut tally[(length - shortest).min(2)]);
                runs.count += ended.count() as i32;
                runs.extensible += (ended & (open_behind | (playable >> step))).count() as i32;
            }
        }
    }
    for (kind, runs) in tally.iter_mut().enumerate() {
        runs.points = runs.count * POINTS[kind] + runs.extensible * BONUS[kind];
    }
    tally
}
