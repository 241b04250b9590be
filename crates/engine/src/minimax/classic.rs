//! The classic evaluation: points for each maximal run of one player's stones.

use quatre_board::{Board, Cell, Geometry, Player, Position, Word, each, lines};

use super::points::Points;

/// A straight run of one player's stones that earns points in the classic evaluation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Run {
    /// The player whose stones form the run.
    pub player: Player,
    /// The cells of the run, from one end to the other.
    pub cells: Vec<Cell>,
    /// Whether a cell just beyond either end of the run can be played now.
    pub is_extensible: bool,
    /// The points that the run earns.
    pub points: i32,
}

/// The totals of one player's runs of one length. The longest length includes all longer runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Runs {
    pub length: usize,
    pub count: i32,
    /// The number of these runs that have a playable cell just beyond an end.
    pub extensible: i32,
    pub points: i32,
}

/// Returns the totals of the runs of `player` for each length that earns points, the shortest first.
pub fn runs(position: &Position, player: Player, weights: &Points) -> [Runs; 3] {
    let board = position.board();
    tally(board.geometry, position.stones(player), board.playable(), weights)
}

/// Lists each run of `player` that earns points.
pub fn each_run(position: &Position, player: Player, weights: &Points) -> Vec<Run> {
    let (g, stones, playable) =
        (position.board().geometry, position.stones(player), position.board().playable());
    let run = |step: u32, head: u128| {
        let cells = std::iter::successors(Some(head), |&cell| {
            Some(cell << step & stones).filter(|&next| next != 0)
        })
        .sum::<u128>();
        let kind = (cells.count() as usize + 2).checked_sub(g.size().connect())?.min(2);
        let is_extensible = (cells << step | cells >> step) & playable != 0;
        Some(Run {
            player,
            cells: Cell::all(g, cells).collect(),
            is_extensible,
            points: weights.of(kind, 1, is_extensible.into()),
        })
    };
    let by_direction = lines::directions(g)
        .map(|step| each(stones & !(stones << step)).filter_map(move |head| run(step, head)));
    by_direction.into_iter().flatten().collect()
}

/// Returns the mover's points minus the opponent's.
#[inline]
pub(super) fn evaluate<G: Geometry>(board: &Board<G>, weights: &Points) -> i32 {
    let points = |stones| {
        tally(board.geometry, stones, board.playable(), weights)
            .iter()
            .map(|runs| runs.points)
            .sum::<i32>()
    };
    points(board.mover) - points(board.follower)
}

#[inline]
fn tally<G: Geometry>(g: G, stones: G::Word, playable: G::Word, weights: &Points) -> [Runs; 3] {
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
        runs.points = weights.of(kind, runs.count, runs.extensible);
    }
    tally
}
