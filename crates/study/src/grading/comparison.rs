//! Compares two players' answers to the same positions.

use serde_json::{Value, json};

use super::Grade;

/// The differences between two players' grades on the same positions. Comparing position by position removes the effect of each
/// position's difficulty, which narrows the confidence interval.
#[derive(Clone, Copy, Debug, Default)]
pub struct Comparison {
    positions: u64,
    /// The sum and the sum of squares of the first player's grade minus the second's, for best and for result-keeping moves.
    sums: [[f64; 2]; 2],
}

impl Comparison {
    /// Adds one position, given the grades of each player's answers to it. Neither list may be empty. Several answers count as
    /// their mean, so a position that was asked often weighs no more than another.
    pub fn add(&mut self, first: &[Grade], second: &[Grade]) {
        let mean = |grades: &[Grade], part: fn(&Grade) -> f64| {
            grades.iter().map(part).sum::<f64>() / grades.len() as f64
        };
        let lead = |part: fn(&Grade) -> f64| mean(first, part) - mean(second, part);
        self.positions += 1;
        for ([sum, squares], difference) in
            self.sums.iter_mut().zip([lead(|grade| grade.best), lead(|grade| grade.keeping)])
        {
            (*sum, *squares) = (*sum + difference, *squares + difference * difference);
        }
    }

    /// Returns the first player's lead in percentage points with its 95% confidence interval, for best and for result-keeping
    /// moves. So that a few positions cannot look certain, half a position is added for each case of both, either or neither
    /// player being right (Agresti and Min, 2005).
    fn leads(&self) -> [[f64; 3]; 2] {
        self.sums.map(|[sum, squares]| {
            let count = self.positions as f64 + 2.0;
            let (centre, variance) =
                (sum / count, (squares + 1.0 - sum * sum / count) / (count * count));
            let half = 1.96 * variance.sqrt();
            [sum / (self.positions as f64).max(1.0), centre - half, centre + half]
                .map(|share| (1000.0 * share.clamp(-1.0, 1.0)).round() / 10.0 + 0.0)
        })
    }

    /// Returns the comparison as text.
    pub fn to_text(&self) -> String {
        let line = |(name, [lead, low, high]): (&str, [f64; 3])| {
            let verdict = if low > 0.0 {
                "better"
            } else if high < 0.0 {
                "worse"
            } else {
                "no clear difference"
            };
            format!("  {name:7} {lead:+.1} points, 95% from {low:+.1} to {high:+.1}: {verdict}\n")
        };
        let lines: String = ["best", "keeping"].into_iter().zip(self.leads()).map(line).collect();
        format!("against the other, on the {} positions that both have:\n{lines}", self.positions)
    }

    /// Returns the comparison as a JSON object.
    pub fn to_json(&self) -> Value {
        let [best, keeping] = self
            .leads()
            .map(|[lead, low, high]| json!({ "difference": lead, "low": low, "high": high }));
        json!({ "positions": self.positions, "best": best, "keeping": keeping })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_holds_the_true_difference_19_times_in_20() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut holds = |_: &usize| {
            let mut comparison = Comparison::default();
            for _ in 0..150 {
                let is_easy = rng.bool();
                let [a, b] = [0.7, 0.5].map(|share| Grade {
                    keeping: (is_easy || rng.f64() < share).into(),
                    ..Grade::default()
                });
                comparison.add(&[a], &[b]);
            }
            let [_, low, high] = comparison.leads()[1];
            (low..=high).contains(&10.0)
        };
        assert!((1860..1940).contains(&(0..2000).filter(&mut holds).count()));
    }
}
