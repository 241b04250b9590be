//! What a network says of a child. All its numbers are logarithms.

/// A factor of two.
pub const DOUBLING: i32 = 256;

/// The guess for one child.
#[derive(Clone, Copy, Debug, Default)]
pub struct Estimate {
    /// The nodes that its search will take, whatever it finds.
    pub cost: i32,
    /// The odds that it fails to decide the parent.
    pub fail_odds: i32,
}

impl Estimate {
    /// The same from the other player's side, if `turns`.
    #[inline(always)]
    pub fn turned(self, turns: bool) -> Estimate {
        Estimate { fail_odds: if turns { -self.fail_odds } else { self.fail_odds }, ..self }
    }

    /// The cost over the chance of success, with that chance counted one and a half times. The child
    /// with the least is tried first.
    #[inline(always)]
    pub fn expected_cost(self) -> i32 {
        self.cost + sum_of_costs(0, self.fail_odds) * 3 / 2
    }
}

/// The logarithm of the sum of two costs, to within a tenth of a doubling.
#[inline(always)]
fn sum_of_costs(a: i32, b: i32) -> i32 {
    let nearness = (4 * DOUBLING - (a - b).abs()).max(0);
    a.max(b) + nearness * nearness / (16 * DOUBLING)
}
