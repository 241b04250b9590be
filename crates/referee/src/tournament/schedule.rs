//! Who plays whom, and from where, in each game of a tournament.

use quatre_board::Game;
use quatre_platform::Shard;

/// In each round, every pairing plays one opening with both colours.
pub struct Schedule {
    pairings: Vec<[usize; 2]>,
    /// At least one. They are used again when they run out.
    pub openings: Vec<Game>,
    /// The games of each pairing.
    pub games: usize,
    pub is_gauntlet: bool,
    shard: Shard,
}

impl Schedule {
    /// All against all or, in a gauntlet, the first against the others.
    pub fn new(
        engines: usize,
        is_gauntlet: bool,
        games: usize,
        openings: Vec<Game>,
        shard: Shard,
    ) -> Schedule {
        let firsts = 0..if is_gauntlet { 1 } else { engines };
        Schedule {
            pairings: firsts.flat_map(|a| (a + 1..engines).map(move |b| [a, b])).collect(),
            openings,
            games,
            is_gauntlet,
            shard,
        }
    }

    /// How many games this shard has.
    pub fn count(&self) -> usize {
        let pairs = |rounds: usize| self.shard.share(rounds * self.pairings.len());
        pairs(self.games / 2) + pairs(self.games.div_ceil(2))
    }

    /// Their numbers, from 1. The two of a pair are in one shard.
    pub fn numbers(&self) -> impl Iterator<Item = usize> + Send {
        (1..=2 * self.games.div_ceil(2) * self.pairings.len()).filter(|&number| self.has(number))
    }

    pub fn has(&self, number: usize) -> bool {
        number.checked_sub(1).is_some_and(|index| {
            index / 2 / self.pairings.len() * 2 + index % 2 < self.games
                && self.shard.has(index as u64 / 2)
        })
    }

    /// Red, yellow and the opening of game `number`.
    pub fn game(&self, number: usize) -> ([usize; 2], &Game) {
        let (pair, swap) = ((number - 1) / 2, (number - 1) % 2);
        let pairing = self.pairings[pair % self.pairings.len()];
        (
            [pairing[swap], pairing[1 - swap]],
            &self.openings[pair / self.pairings.len() % self.openings.len()],
        )
    }

    /// The pairs that are played before an opening comes again.
    pub fn cycle(&self) -> usize {
        self.pairings.len() * self.openings.len()
    }
}
