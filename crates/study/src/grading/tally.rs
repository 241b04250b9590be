//! Counts the answers that are best and that keep the result. The program and the Python package both use this code.

/// The totals of a player's grades over some positions.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Sums {
    /// The number of positions that were graded.
    pub positions: u64,
    /// The expected number of answers that have the best score.
    pub best: f64,
    /// The expected number of answers that keep the result.
    pub keeping: f64,
}

impl Sums {
    fn add(&mut self, other: Sums) {
        self.positions += other.positions;
        self.best += other.best;
        self.keeping += other.keeping;
    }

    /// Grades one position, given each move's probability, whether the move is best, and whether it keeps the result.
    fn of(moves: impl Iterator<Item = (f64, bool, bool)>) -> Sums {
        let mut sums = Sums { positions: 1, ..Sums::default() };
        for (share, best, keeping) in moves {
            sums.best += share * f64::from(best);
            sums.keeping += share * f64::from(keeping);
        }
        sums
    }
}

/// The totals of a player's grades in each third of the game, and the totals that random play would get.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Tally {
    /// The totals for the opening, the middle game and the endgame.
    pub phases: [Sums; 3],
    /// The totals that random legal moves would be expected to get on the same positions.
    pub random: Sums,
}

impl Tally {
    /// Counts one position of `phase` (0 to 2), and returns its grade. Each of its legal `moves` comes with the probability that
    /// the player gave it, whether it is best, and whether it keeps the result.
    pub fn add(&mut self, phase: usize, moves: &[(f64, bool, bool)]) -> Sums {
        let (own, even) = (Sums::of(moves.iter().copied()), 1.0 / moves.len() as f64);
        self.phases[phase].add(own);
        self.random.add(Sums::of(moves.iter().map(|&(_, best, keeping)| (even, best, keeping))));
        own
    }

    /// Returns the totals of all three phases of the game together.
    pub fn all(&self) -> Sums {
        let mut all = Sums::default();
        self.phases.iter().for_each(|&sums| all.add(sums));
        all
    }
}
