//! The shares of answers that are best and that keep the result. The program and Python both count them here.

/// The sums of the grades of some positions.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sums {
    /// The number of positions.
    pub positions: u64,
    /// How many of the answers are expected to keep the score.
    pub best: f64,
    /// How many of the answers are expected to keep the result.
    pub keeping: f64,
}

impl Sums {
    fn add(&mut self, other: Sums) {
        self.positions += other.positions;
        self.best += other.best;
        self.keeping += other.keeping;
    }

    /// The grade of one position, from each move's probability, and whether it is best and keeping.
    fn of(moves: impl Iterator<Item = (f64, bool, bool)>) -> Sums {
        let mut sums = Sums { positions: 1, ..Sums::default() };
        for (share, best, keeping) in moves {
            sums.best += share * f64::from(best);
            sums.keeping += share * f64::from(keeping);
        }
        sums
    }
}

/// The sums for each third of the game, beside those of random play.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// The sums for the opening, the middle game and the end.
    pub phases: [Sums; 3],
    /// The sums that a legal move at random would get.
    pub random: Sums,
}

impl Tally {
    /// Counts one position of `phase`, and returns its grade. Each of its legal `moves` comes with the
    /// probability that the player gave it, whether it is best, and whether it keeps the result.
    pub fn add(&mut self, phase: usize, moves: &[(f64, bool, bool)]) -> Sums {
        let (own, even) = (Sums::of(moves.iter().copied()), 1.0 / moves.len() as f64);
        self.phases[phase].add(own);
        self.random.add(Sums::of(moves.iter().map(|&(_, best, keeping)| (even, best, keeping))));
        own
    }

    /// The sums of all three phases together.
    pub fn all(&self) -> Sums {
        let mut all = Sums::default();
        self.phases.iter().for_each(|&sums| all.add(sums));
        all
    }
}
