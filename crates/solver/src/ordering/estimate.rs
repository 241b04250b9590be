//! A network's estimate for a child position. All numbers are base-2 logarithms, scaled so that 256 is a factor of two.

/// The amount by which a logarithmic cost or log-odds grows when the quantity doubles.
pub const DOUBLING: i32 = 256;

/// A network's guess at how costly a child position is to search, and how likely it is to cause a cutoff in its parent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// The logarithm of the number of nodes that the child's search will take, whatever its result. 256 is a factor of two.
    pub cost: i32,
    /// The log-odds that the child fails to cause a cutoff in its parent. 256 is a factor of two.
    pub fail_odds: i32,
}

impl Estimate {
    /// Returns the estimate from the other player's side if `turns` is true, by inverting its odds.
    #[inline(always)]
    pub fn turned(self, turns: bool) -> Estimate {
        Estimate { fail_odds: if turns { -self.fail_odds } else { self.fail_odds }, ..self }
    }

    /// Returns the key by which moves are ordered, lowest first. It is `log(nodes / p^1.5)`, where `p` is the chance of a cutoff.
    #[inline(always)]
    pub fn expected_cost(self) -> i32 {
        self.cost + sum_of_costs(0, self.fail_odds) * 3 / 2
    }
}

/// Returns the logarithm of the sum of two costs that are given as logarithms, to within a tenth of a doubling.
#[inline(always)]
fn sum_of_costs(a: i32, b: i32) -> i32 {
    let nearness = (4 * DOUBLING - (a - b).abs()).max(0);
    a.max(b) + nearness * nearness / (16 * DOUBLING)
}
