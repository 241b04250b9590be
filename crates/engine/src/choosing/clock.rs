//! How much time a move gets.

use std::time::Duration;

use quatre_board::Position;
use quatre_platform::Instant;
use quatre_solver::expected_nodes;

use super::limits::Limits;

/// With about this many empty cells left the solver is quick, so a game's clock need not save much time for those moves.
const SOLVED_CELLS: usize = 20;
/// A cautious estimate of the solver's speed, for deciding whether a proof fits in the time left.
const NODES_PER_SECOND: f64 = 2e6;

/// The times at which a search ends. Each is `None` if there is no time limit.
#[derive(Clone, Copy, Debug)]
pub struct Deadlines {
    /// The usual deadline.
    pub soft: Option<Instant>,
    /// The later deadline that applies while the result is unproven, if a proof is within reach.
    pub hard: Option<Instant>,
    /// The latest deadline, which applies when a book shows that the result can be proven.
    pub utmost: Option<Instant>,
}

impl Deadlines {
    /// Computes the deadlines of a search that begins at `start`. `overhead` is the time lost on each move outside the search.
    pub fn new(
        start: Instant,
        limits: &Limits,
        position: &Position,
        overhead: Duration,
    ) -> Deadlines {
        let fixed = limits.time.map(|time| time.saturating_sub(overhead).max(time / 4));
        let shares =
            limits.clock.map(|clock| shares(clock, limits.moves_to_go, position, overhead));
        let deadline =
            |share: Option<Duration>| start.checked_add(fixed.into_iter().chain(share).min()?);
        let [soft, hard, utmost] = [0, 1, 2].map(|at| deadline(shares.map(|shares| shares[at])));
        Deadlines { soft, hard, utmost }
    }
}

/// Returns three time limits for this move: the usual one, one for when a proof is within reach, and the most allowed.
fn shares(
    (remaining, increment): (Duration, Duration),
    moves_to_go: Option<usize>,
    position: &Position,
    overhead: Duration,
) -> [Duration; 3] {
    let empty = position.size().cells() - position.plies();
    let moves = (4 + empty.saturating_sub(SOLVED_CELLS) / 2).min(moves_to_go.unwrap_or(usize::MAX));
    let usable = remaining.saturating_sub(2 * overhead);
    let most = usable / 3 * 2;
    let soft = (usable / moves.max(1) as u32).saturating_add(increment / 4 * 3).min(most);
    let is_in_reach = expected_nodes(empty) <= NODES_PER_SECOND * most.as_secs_f64();
    [soft, if is_in_reach { most } else { soft }, most]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_share_uses_up_the_clock() {
        let ms = Duration::from_millis;
        for moves in ["", "444444333333", "362754146447652"] {
            let position: Position = moves.parse().unwrap();
            for (remaining, increment, to_go) in
                [(0, 0, None), (8, 5000, None), (1000, 10, Some(1)), (1000, 10, Some(0))]
            {
                let [soft, hard, utmost] =
                    shares((ms(remaining), ms(increment)), to_go, &position, ms(5));
                assert!(
                    soft <= hard
                        && hard <= utmost
                        && utmost <= ms(remaining).saturating_sub(ms(10))
                );
            }
        }
    }

    #[test]
    fn only_a_proof_within_reach_gets_more_time() {
        let clock = (Duration::from_secs(1), Duration::ZERO);
        let [soft, hard, _] = shares(clock, None, &Position::default(), Duration::ZERO);
        assert_eq!(soft, hard);
        let [soft, hard, _] = shares(clock, None, &"444444333333".parse().unwrap(), Duration::ZERO);
        assert!(hard > 3 * soft);
    }
}
