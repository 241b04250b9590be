//! The score between two engines, and what it says of their strength.
//!
//! The two games of a pair share an opening, so the pair is the unit of the statistics: the
//! pentanomial model, with the normal approximation of the likelihood ratio.

/// So many pairs of each kind are imagined, so that a few pairs that ended alike are no certainty.
pub const PRIOR: f64 = 0.25;
/// The standard errors in half a 95% interval.
pub const Z: f64 = 1.959_964;

/// The games between two engines, from the side of one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Duel {
    /// Its losses, draws and wins in all games.
    pub results: [u64; 3],
    /// The distinct pairs by its half points, from 0 to 4.
    pub pairs: [u64; 5],
    /// The distinct games that have no partner, by its half points.
    pub singles: [u64; 3],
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

/// The share of the points that goes with a lead of `elo`.
pub fn expected(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// Its wins, draws and losses, as `+3 =1 -2`.
impl std::fmt::Display for Duel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Duel::spell(self.results))
    }
}

impl Duel {
    pub(super) fn spell([losses, draws, wins]: [u64; 3]) -> String {
        format!("+{wins} ={draws} -{losses}")
    }

    /// The same from the other side.
    pub(super) fn reversed(mut self) -> Duel {
        self.results.reverse();
        self.pairs.reverse();
        self.singles.reverse();
        self
    }

    /// Each kind of independent sample: how many there are, its games and its points.
    pub(super) fn samples(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let kinds = [(&self.pairs[..], 2.0), (&self.singles[..], 1.0)].into_iter();
        kinds.flat_map(|(counts, games)| {
            (0..)
                .zip(counts)
                .map(move |(half, &count)| (count as f64, games, f64::from(half) / 2.0))
        })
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
        let error = Z * (variance.max(self.moments(PRIOR).2) / pairs).sqrt();
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        (pairs > 0.0)
            .then(|| [mean, mean - error, mean + error].map(|score| elo(score.clamp(0.0, 1.0))))
    }

    /// Whether the test accepts its alternative or its null hypothesis, once it does either.
    pub fn decision(&self, sprt: Sprt) -> Option<bool> {
        Some(self.ratio(sprt)).filter(|ratio| ratio.abs() >= Sprt::BOUND).map(|ratio| ratio > 0.0)
    }

    /// The log-likelihood ratio.
    pub fn ratio(&self, sprt: Sprt) -> f64 {
        let ((pairs, mean, _), variance) = (self.moments(0.0), self.moments(PRIOR).2);
        let [low, high] = [sprt.elo0, sprt.elo1].map(expected);
        if pairs > 0.0 {
            pairs * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
        } else {
            0.0
        }
    }
}
