//! Fits Elo ratings to the results of all engines at once, by the Bradley-Terry model with a draw as half a win.
//!
//! The intervals come from the spread of the pairs around the fit (the sandwich estimate), so they
//! hold however many draws and one-sided openings there are.

use std::collections::BTreeMap;
use std::f64::consts::LN_10;

use super::duel::{Duel, PRIOR, Z, expected};

/// The fraction of a drawn game that is added between each two engines, so that winning every game gives a finite rating.
const DRAWN: f64 = 0.25;
/// The Elo points in one unit of log-odds.
const ELO: f64 = 400.0 / LN_10;

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// Half the width of the rating's 95% confidence interval.
    pub error: f64,
    /// The set of engines that games link this one to. Ratings compare only within such a group, whose mean is 0.
    pub group: usize,
}

type Matrix = Vec<Vec<f64>>;

/// Returns how many more points the first engine of `duel` scored than a lead of `elo` predicts, how fast that surplus falls as
/// the lead grows (per unit of log-odds), and the surplus's variance.
fn surplus(duel: &Duel, elo: f64) -> [f64; 3] {
    let share = expected(elo);
    let prior = (0..5).map(|half| {
        PRIOR * (f64::from(half) / 2.0 - 2.0 * share).powi(2) * 4.0 * share * (1.0 - share)
    });
    let start = [DRAWN * (0.5 - share), DRAWN * share * (1.0 - share), prior.sum()];
    duel.samples().fold(start, |[sum, slope, variance], (count, games, points)| {
        let excess = points - games * share;
        [
            sum + count * excess,
            slope + count * games * share * (1.0 - share),
            variance + count * excess * excess,
        ]
    })
}

/// Returns the rating of each engine. The value at `[a, b]` in `duels` holds the results of engine `a` against `b`.
pub fn fit(engines: usize, duels: &BTreeMap<[usize; 2], Duel>) -> Vec<Rating> {
    let mut groups: Vec<usize> = (0..engines).collect();
    for pair in duels.keys() {
        let [a, b] = pair.map(|engine| groups[engine]);
        groups.iter_mut().filter(|group| **group == a.max(b)).for_each(|group| *group = a.min(b));
    }
    let (mut elos, mut inverse) = (vec![0.0; engines], Matrix::new());
    // Newton's method. Adding 1 to the matrix for each two engines of a group holds the group's mean at 0.
    for _ in 0..100 {
        let mut slopes: Matrix =
            groups.iter().map(|a| groups.iter().map(|b| f64::from(a == b)).collect()).collect();
        let mut sums = vec![0.0; engines];
        for (&[a, b], duel) in duels {
            let [sum, slope, _] = surplus(duel, elos[a] - elos[b]);
            (sums[a], sums[b]) = (sums[a] + sum, sums[b] - sum);
            [(a, a, slope), (b, b, slope), (a, b, -slope), (b, a, -slope)]
                .into_iter()
                .for_each(|(i, j, x)| slopes[i][j] += x);
        }
        inverse = invert(slopes);
        let steps: Vec<f64> =
            inverse.iter().map(|row| row.iter().zip(&sums).map(|(a, b)| a * b).sum()).collect();
        let longest = steps.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        elos.iter_mut().zip(steps).for_each(|(elo, step)| *elo += ELO * step / longest.max(1.0));
        if longest < 1e-7 {
            break;
        }
    }
    let variances: Vec<_> =
        duels.iter().map(|(&[a, b], duel)| (a, b, surplus(duel, elos[a] - elos[b])[2])).collect();
    let rating = |(engine, row): (usize, &Vec<f64>)| {
        let variance: f64 =
            variances.iter().map(|&(a, b, variance)| variance * (row[a] - row[b]).powi(2)).sum();
        Rating { elo: elos[engine], error: Z * ELO * variance.sqrt(), group: groups[engine] }
    };
    inverse.iter().enumerate().map(rating).collect()
}

/// Returns one engine's Elo and half the width of its 95% confidence interval, from results against opponents of known Elo.
pub fn rating_against(duels: &[(f64, Duel)]) -> (f64, f64) {
    let total = |elo: f64, part: usize| {
        duels.iter().map(|(known, duel)| surplus(duel, elo - known)[part]).sum::<f64>()
    };
    let elo = (0..30).fold(0.0, |elo, halvings| {
        elo + 4000.0 * total(elo, 0).signum() / f64::from(1 << halvings)
    });
    (elo, Z * ELO * total(elo, 2).sqrt() / total(elo, 1))
}

/// Inverts a positive definite matrix by Gauss-Jordan elimination, which then needs no pivoting.
fn invert(mut matrix: Matrix) -> Matrix {
    for k in 0..matrix.len() {
        let pivot = std::mem::replace(&mut matrix[k][k], 1.0);
        matrix[k].iter_mut().for_each(|x| *x /= pivot);
        let unit = matrix[k].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|(i, _)| *i != k) {
            let factor = std::mem::take(&mut row[k]);
            row.iter_mut().zip(&unit).for_each(|(x, y)| *x -= factor * y);
        }
    }
    matrix
}
