//! Decides which engines play, and from which opening, in each game of a tournament.

use quatre_board::Game;
use quatre_platform::Shard;

/// The order of a tournament's games. In each round, every two engines that meet play one opening with both colours.
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    /// The openings, of which there is at least one. They are used again when they run out.
    pub openings: Vec<Game>,
    /// The number of games between each two engines that meet.
    pub games: usize,
    pub is_gauntlet: bool,
    shard: Shard,
}

impl Schedule {
    /// Creates a round robin or, for a gauntlet, a schedule in which the first engine meets each of the others.
    pub fn new(
        engines: usize,
        is_gauntlet: bool,
        games: usize,
        openings: Vec<Game>,
        shard: Shard,
    ) -> Schedule {
        let firsts = 0..if is_gauntlet { 1 } else { engines };
        let pairings = firsts.flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect();
        Schedule { pairings, openings, games, is_gauntlet, shard }
    }

    /// Returns the number of games in this shard, which is the part of the tournament that this run plays.
    pub fn count(&self) -> usize {
        let pairs = |rounds: usize| self.shard.share(rounds * self.pairings.len());
        pairs(self.games / 2) + pairs(self.games.div_ceil(2))
    }

    /// Returns the numbers of this shard's games, from 1. The two games of a pair are always in the same shard.
    pub fn numbers(&self) -> impl Iterator<Item = usize> + Send {
        (1..=2 * self.games.div_ceil(2) * self.pairings.len()).filter(|&number| self.has(number))
    }

    pub fn has(&self, number: usize) -> bool {
        number.checked_sub(1).is_some_and(|index| {
            index / 2 / self.pairings.len() * 2 + index % 2 < self.games
                && self.shard.has(index as u64 / 2)
        })
    }

    /// Returns the indices of the red and the yellow engine in game `number`, and its opening.
    pub fn game(&self, number: usize) -> ([usize; 2], &Game) {
        let (pair, swap) = ((number - 1) / 2, (number - 1) % 2);
        let pairing = self.pairings[pair % self.pairings.len()];
        let opening = &self.openings[pair / self.pairings.len() % self.openings.len()];
        ([pairing[swap], pairing[1 - swap]], opening)
    }

    /// Returns the number of game pairs that are played before the openings repeat.
    pub fn cycle(&self) -> usize {
        self.pairings.len() * self.openings.len()
    }
}
