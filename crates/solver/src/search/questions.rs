use quatre_board::Position;

use crate::ordering::Thresholds;
use crate::terms::{Bounds, Goal, Score};

/// The order in which to ask the yes-or-no questions that narrow down the score of one position.
#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub(super) goal: Goal,
    /// Whether the mover is guessed to lose, so that the search asks about a loss before a win.
    pub looks_lost: bool,
    /// Whether the caller has said who wins, so that the solver does not guess again.
    is_told: bool,
    /// The lowest score that counts as a quick win. Quick wins are cheap to prove or refute, so they are asked about first.
    quick: i32,
}

impl Plan {
    /// Makes the plan for `position`, whose score is guessed to be `guess`, in 256ths of a point.
    pub fn new(position: &Position, goal: Goal, guess: i32, thresholds: &Thresholds) -> Plan {
        let empty = (position.size().cells() - position.plies()) as i32;
        Plan {
            goal,
            looks_lost: guess < 0,
            is_told: false,
            quick: (empty / 2 + 1 - empty * thresholds.quick_win / 200).max(1),
        }
    }

    /// Returns the plan that takes the caller's word for whether the mover loses. That changes only the cost.
    pub fn expecting(self, is_lost: bool) -> Plan {
        Plan { looks_lost: is_lost, is_told: true, ..self }
    }

    /// Tells whether asking for `beta` rests on a guess at the winner, since `bounds` leave a win open to either player.
    pub(super) fn is_guess(&self, bounds: Bounds, beta: Score) -> bool {
        let is_open = bounds.lower < Score::DRAW && Score::DRAW < bounds.upper;
        is_open && !self.is_told && (0..=1).contains(&beta.value())
    }

    /// Returns the next score to test the position against, or `None` if the bounds already meet the goal.
    ///
    /// A quick win is cheap to prove or refute, so that is asked first, for each player. Next comes the guessed result, and then
    /// one step at a time away from the draw. Beginning at the guessed score would cost more, since the guess is worst where the
    /// position is hardest.
    pub fn next_question(&self, Bounds { lower, upper }: Bounds) -> Option<Score> {
        let (lower, upper, quick) = (lower.value(), upper.value(), self.quick);
        let questions = match self.looks_lost {
            false => [quick, 1 - quick, 1, 0, lower + 1],
            true => [1 - quick, quick, 0, 1, lower + 1],
        };
        let questions = match self.goal {
            Goal::Result => &questions[2..4],
            Goal::Exact if upper < 0 && (lower >= 1 - quick || upper < 1 - quick) => &[upper],
            Goal::Exact => &questions[..],
        };
        questions.iter().copied().find(|&beta| lower < beta && beta <= upper).map(Score::new)
    }
}
