//! The score of a match, and what it says of the engines' strength.
//!
//! The two games of a pair share an opening, so the pair is the unit of the statistics: the
//! pentanomial model, with the normal approximation of the likelihood ratio.

use std::collections::{BTreeMap, HashMap};

use super::tournament::Played;
use quatre::Outcome;
use quatre::records::Ending;
use quatre::study::Tally;

/// The games so far, from the first engine's side.
#[derive(Clone, Debug, Default)]
pub struct Standings {
    /// Its losses, draws and wins.
    pub results: [u64; 3],
    /// The pairs by its half points, from 0 to 4.
    pub pairs: [u64; 5],
    /// Each engine's moves.
    pub moves: [Tally; 2],
    /// Each engine's forfeits.
    pub forfeits: [BTreeMap<Ending, u64>; 2],
    /// How often each engine got less than its opening promised.
    pub thrown: [u64; 2],
    unpaired: HashMap<usize, usize>,
}

/// A sequential test of whether the first engine is `elo1` stronger, rather than `elo0`.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    /// The null hypothesis.
    pub elo0: f64,
    /// The alternative.
    pub elo1: f64,
}

impl Sprt {
    /// The log-likelihood ratio that decides it, with 5% errors of either kind: ln 19.
    pub const BOUND: f64 = 2.944_438_979_166_44;
}

impl Standings {
    /// Counts a game.
    pub fn add(&mut self, &Played { first, outcome, ref record }: &Played) {
        let half_points = match outcome {
            Outcome::Draw => 1,
            Outcome::Win(player) => 2 * usize::from(player == first),
        };
        self.results[half_points] += 1;
        match self.unpaired.remove(&record.game.div_ceil(2)) {
            Some(other) => self.pairs[other + half_points] += 1,
            None => drop(self.unpaired.insert(record.game.div_ceil(2), half_points)),
        }
        if record.detail.is_some() {
            *self.forfeits[half_points / 2].entry(record.reason).or_default() += 1;
        }
        let Some(audit) = record.audit else { return };
        self.moves[0] += audit.moves[first as usize];
        self.moves[1] += audit.moves[first.opponent() as usize];
        if let Some(for_red) = audit.opening_for_red {
            let promised = (1 + for_red.signum() * (1 - 2 * first as i32)) as usize;
            self.thrown[0] += u64::from(half_points < promised);
            self.thrown[1] += u64::from(half_points > promised);
        }
    }

    /// The number of pairs, their mean score, and its variance. `prior` is added to each count.
    fn moments(&self, prior: f64) -> (f64, f64, f64) {
        let counts = self.pairs.map(|count| count as f64 + prior);
        let total: f64 = counts.iter().sum();
        let mean_of = |f: &dyn Fn(f64) -> f64| {
            (0..5).map(|i| counts[i] * f(i as f64 / 4.0)).sum::<f64>() / total
        };
        let mean = mean_of(&|score| score);
        (total, mean, mean_of(&|score| (score - mean).powi(2)))
    }

    /// The Elo difference with the ends of its 95% interval, once a pair is complete. Any of them
    /// may be infinite.
    pub fn elo(&self) -> Option<[f64; 3]> {
        let (pairs, mean, variance) = self.moments(0.0);
        // Pairs that all ended alike show no spread, which is no reason to be certain.
        let variance = if variance > 0.0 { variance } else { self.moments(0.25).2 };
        let error = 1.959_964 * (variance / pairs).sqrt();
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        (pairs > 0.0)
            .then(|| [mean, mean - error, mean + error].map(|score| elo(score.clamp(0.0, 1.0))))
    }

    /// Whether the test accepts its alternative or its null hypothesis, once it does either.
    pub fn decision(&self, sprt: Sprt) -> Option<bool> {
        Some(self.ratio(sprt)).filter(|ratio| ratio.abs() >= Sprt::BOUND).map(|ratio| ratio > 0.0)
    }

    /// The log-likelihood ratio. A quarter of a pair of each kind keeps the first few from deciding.
    pub fn ratio(&self, sprt: Sprt) -> f64 {
        let (pairs, mean, variance) = self.moments(0.25);
        let [low, high] = [sprt.elo0, sprt.elo1].map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        pairs * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(pairs: [u64; 5]) -> Standings {
        Standings { pairs, ..Standings::default() }
    }

    #[test]
    fn elo_follows_a_worked_example() {
        // Half the pairs score 1/2 and half 1: mean 3/4, deviation 1/4, standard error 1/40.
        let [elo, low, high] = of([0, 0, 50, 0, 50]).elo().unwrap();
        for (found, expected) in [(elo, 190.85), (low, 148.02), (high, 239.74)] {
            assert!((found - expected).abs() < 0.05, "{found}");
        }
        assert_eq!(of([0; 5]).elo(), None);
        assert!(of([0, 0, 9, 0, 0]).elo().is_some_and(|[elo, low, _]| elo == 0.0 && low < -50.0));
    }

    #[test]
    fn the_ratio_follows_a_worked_example() {
        // Mean 1/2 and variance 1/32; 10 Elo is a score of 0.514387. So -4000 * 0.014387^2 * 16.
        let ratio = of([0, 1000, 2000, 1000, 0]).ratio(Sprt { elo0: 0.0, elo1: 10.0 });
        assert!((ratio + 13.247).abs() < 0.05, "{ratio}");
        assert!(of([0, 0, 0, 0, 1]).ratio(Sprt { elo0: 0.0, elo1: 10.0 }) < Sprt::BOUND);
    }
}
