//! The score between two engines, with its Elo difference and its SPRT.
//!
//! The two games of a pair share an opening, so the pair is the unit of the statistics: the
//! pentanomial model, with the normal approximation of the likelihood ratio.

/// The imaginary game pairs that are added to each possible score when estimating variance, so a short match cannot look certain.
pub const PRIOR: f64 = 0.25;
/// The number of standard errors in half a 95% confidence interval.
pub const Z: f64 = 1.959_964;

/// The results between two engines, from the side of the first.
#[derive(Clone, Copy, Debug, Default)]
pub struct Duel {
    /// The first engine's losses, draws and wins in all games.
    pub results: [u64; 3],
    /// How many distinct pairs of games (one opening, both colours) gave the first engine 0, 0.5, 1, 1.5 and 2 points.
    pub pairs: [u64; 5],
    /// The first engine's losses, draws and wins in the distinct games that have no return game with the colours swapped.
    pub singles: [u64; 3],
}

/// A sequential probability ratio test (SPRT) of whether the first engine leads by `elo1` rather than by `elo0`.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    /// The Elo difference under the null hypothesis, H0.
    pub elo0: f64,
    /// The Elo difference under the alternative hypothesis, H1.
    pub elo1: f64,
}

impl Sprt {
    /// The log-likelihood ratio at which an SPRT stops. It is ln 19, which gives 5% errors of either kind.
    pub const BOUND: f64 = 2.944_438_979_166_44;
}

/// Returns the share of the points, from 0 to 1, that an engine with a lead of `elo` is expected to score.
pub fn expected(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// Shows the first engine's wins, draws and losses, as in `+3 =1 -2`.
impl std::fmt::Display for Duel {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Duel::spell(self.results))
    }
}

impl Duel {
    pub(super) fn spell([losses, draws, wins]: [u64; 3]) -> String {
        format!("+{wins} ={draws} -{losses}")
    }

    /// Returns the results from the side of the other engine.
    pub(super) fn reversed(mut self) -> Duel {
        self.results.reverse();
        self.pairs.reverse();
        self.singles.reverse();
        self
    }

    /// Returns, for each possible score of a pair of games or of a single game, how often it occurred, its games and its points.
    pub(super) fn samples(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let kinds = [(&self.pairs[..], 2.0), (&self.singles[..], 1.0)].into_iter();
        kinds.flat_map(|(counts, games)| {
            (0..)
                .zip(counts)
                .map(move |(half, &count)| (count as f64, games, f64::from(half) / 2.0))
        })
    }

    /// Returns the number of game pairs and the mean and variance of their scores, with `prior` pairs added to each score.
    fn moments(&self, prior: f64) -> (f64, f64, f64) {
        let counts = self.pairs.map(|count| count as f64 + prior);
        let total: f64 = counts.iter().sum();
        let mean_of = |f: &dyn Fn(f64) -> f64| {
            (0..5).map(|i| counts[i] * f(i as f64 / 4.0)).sum::<f64>() / total
        };
        let mean = mean_of(&|score| score);
        (total, mean, mean_of(&|score| (score - mean).powi(2)))
    }

    /// Returns the Elo difference and the ends of its 95% confidence interval, once a pair is complete. They may be infinite.
    pub fn elo(&self) -> Option<[f64; 3]> {
        let (pairs, mean, variance) = self.moments(0.0);
        let error = Z * (variance.max(self.moments(PRIOR).2) / pairs).sqrt();
        let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
        (pairs > 0.0)
            .then(|| [mean, mean - error, mean + error].map(|score| elo(score.clamp(0.0, 1.0))))
    }

    /// Returns `true` if the SPRT accepts H1, `false` if it accepts H0, and `None` while it is undecided.
    pub fn decision(&self, sprt: Sprt) -> Option<bool> {
        Some(self.llr(sprt)).filter(|ratio| ratio.abs() >= Sprt::BOUND).map(|ratio| ratio > 0.0)
    }

    /// Returns the log-likelihood ratio (LLR) of the SPRT.
    pub fn llr(&self, sprt: Sprt) -> f64 {
        let ((pairs, mean, _), variance) = (self.moments(0.0), self.moments(PRIOR).2);
        let [low, high] = [sprt.elo0, sprt.elo1].map(expected);
        if pairs > 0.0 {
            pairs * (high - low) * (2.0 * mean - low - high) / (2.0 * variance)
        } else {
            0.0
        }
    }
}
