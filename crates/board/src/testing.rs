//! Positions for tests, and their scores by a search that shares nothing with the solver's.

use rustc_hash::{FxHashMap as HashMap, FxHashSet as HashSet};

use super::{Column, Game, Player, Position, Size, lines};

pub fn size(width: usize, height: usize, connect: usize) -> Size {
    Size::new(width, height, connect).unwrap()
}

/// Plays a random game of `plies` moves that nobody has won. In a `quiet` game, no move lets the opponent win at once.
pub fn random_game(size: Size, plies: usize, quiet: bool, rng: &mut fastrand::Rng) -> Game {
    let (mut path, mut dead_ends) = (vec![(Column::from_index(0), Position::new(size))], 0);
    while path.len() <= plies {
        let is_fit = |child: &Position| {
            !child.board().is_won() && (!quiet || child.board().winning_cells() == 0)
        };
        let mut moves: Vec<_> =
            path[path.len() - 1].1.children().filter(|m| is_fit(&m.1)).collect();
        rng.shuffle(&mut moves);
        // A large board fills up only if the players avoid threats, more so after each dead end.
        let threats = |(_, child): &(Column, Position)| {
            let board = child.board();
            lines::threats(board.geometry, board.follower, board.empty()).count_ones()
        };
        match moves.into_iter().take(1 + dead_ends / 8).min_by_key(threats) {
            Some(step) => path.push(step),
            None => {
                dead_ends += 1;
                let back = rng.usize(1..=4 << dead_ends.trailing_zeros().min(8));
                path.truncate(path.len().saturating_sub(back).max(1));
            }
        }
    }
    let mut game = Game::new(path[0].1);
    path[1..].iter().for_each(|&(column, _)| game.play(column).unwrap());
    game
}

/// Returns about `count` seeded endgames on three board sizes, small enough for brute force and with no win in one move.
pub fn endgames(seed: u64, count: usize) -> Vec<Position> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let sizes = [Size::STANDARD, size(6, 5, 4), size(9, 6, 4)].repeat(count / 3).into_iter();
    sizes
        .map(|size| random_game(size, size.cells() - rng.usize(10..17), true, &mut rng).position())
        .collect()
}

pub fn all_positions(size: Size) -> Vec<Position> {
    let (mut all, mut level) = (Vec::new(), HashSet::from_iter([Position::new(size)]));
    while !level.is_empty() {
        all.extend(&level);
        level =
            level.iter().flat_map(|position| position.children().map(|(_, child)| child)).collect();
    }
    all
}

/// Counts the unbroken run of `player`'s stones that begins at the cell `(x, y)` and goes in the direction `(dx, dy)`.
pub fn run_length(
    position: &Position,
    player: Player,
    (x, y): (i32, i32),
    (dx, dy): (i32, i32),
) -> usize {
    let has = |&n: &i32| {
        position.stone(Column::from_index((x + n * dx) as u8), (y + n * dy) as usize)
            == Some(player)
    };
    (0..).take_while(has).count()
}

/// A plain minimax search to the end of the game. It remembers exact scores, and prunes only where a move wins at once.
#[derive(Default)]
pub struct BruteForce(HashMap<Position, i32>);

impl BruteForce {
    /// Returns the exact score for the player to move. The game may be finished.
    pub fn score(&mut self, position: &Position) -> i32 {
        let empty = (position.size().cells() - position.plies()) as i32;
        if position.outcome().is_some() {
            return if position.board().is_won() { -(empty / 2 + 1) } else { 0 };
        }
        if position.children().any(|(_, child)| child.board().is_won()) {
            return (empty - 1) / 2 + 1;
        }
        if let Some(&score) = self.0.get(position) {
            return score;
        }
        let score = position.children().map(|(_, child)| -self.score(&child)).max().unwrap();
        *self.0.entry(*position).or_insert(score)
    }

    pub fn searched(&self) -> usize {
        self.0.len()
    }

    /// Returns the score of every position that was searched. Positions with a win in one move are not among them.
    pub fn into_scores(self) -> HashMap<Position, i32> {
        self.0
    }
}

/// Returns the score of every reachable position, except finished games and positions with a win in one move.
pub fn all_scores(size: Size) -> HashMap<Position, i32> {
    let mut brute = BruteForce::default();
    all_positions(size).iter().for_each(|position| _ = brute.score(position));
    brute.into_scores()
}
