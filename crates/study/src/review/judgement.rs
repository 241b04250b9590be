//! Gives a move its verdict, such as "best" or "blunder", from exact scores.

use std::fmt;

use quatre_board::{Column, Position};
use quatre_solver::Score;
use quatre_wording::{Wording, say};

use crate::Oversight;

/// A move that keeps the result is good if it scores at most this much under the best.
const GOOD_MARGIN: i32 = 2;
/// Losing a drawn game is a blunder if the loss takes at most this many plies, the move included.
const QUICK_LOSS: usize = 8;

/// The quality of a move, as a review of a game reports it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// The move is the only legal one, or every other move loses at once.
    Forced,
    /// No other move has a higher score.
    Best,
    /// The move keeps the result (win, draw or loss), and its score is close to the best.
    Good,
    /// The move keeps the result, but its score is well below the best or it overlooks a simple tactic.
    Inaccuracy,
    /// The move turns a draw into a slow loss.
    Mistake,
    /// The move turns a win into a loss, or a draw into a quick loss.
    Blunder,
    /// The move turns a win into a draw.
    MissedWin,
}

/// One move of a reviewed game, with its verdict and its exact scores. Scores are from the side of the player who moved.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Judgement {
    /// The position before the move.
    pub position: Position,
    /// The column that was played.
    pub column: Column,
    /// The score of the position before the move, which equals the score of the best move.
    pub before: Score,
    /// The score of the move that was played.
    pub after: Score,
    /// The moves with the highest score, from left to right.
    pub best: Vec<Column>,
    /// The quality of the move, such as best or blunder.
    pub verdict: Verdict,
    /// The simple tactic that the player overlooked, if any, such as a win in one move.
    pub oversight: Option<Oversight>,
    /// The score of the worst legal move in the position.
    pub(super) worst: Score,
}

impl Judgement {
    pub(super) fn new(
        position: Position,
        column: Column,
        scores: &[Option<Score>],
    ) -> Option<Judgement> {
        let (before, after) = ((*scores.iter().max()?)?, scores[column.index()]?);
        let best =
            position.size().columns().filter(|c| scores[c.index()] == Some(before)).collect();
        let loses_at_once =
            |score: Score| score < Score::DRAW && score.plies_to_end(&position) == 2;
        let mut others = position.children().filter(|&(other, _)| other != column).peekable();
        let has_point =
            others.peek().is_none() || (!loses_at_once(after) && after.plies_to_end(&position) > 1);
        let is_forced =
            has_point && others.all(|(other, _)| scores[other.index()].is_some_and(loses_at_once));
        let oversight = Oversight::of(&position, column).filter(|_| !is_forced && after < before);
        let results = (before.value().signum(), after.value().signum());
        let is_quick = after.plies_to_end(&position) <= QUICK_LOSS;
        let is_inaccurate = oversight.is_some() || before.value() - after.value() > GOOD_MARGIN;
        let verdict = match () {
            _ if is_forced => Verdict::Forced,
            _ if after == before => Verdict::Best,
            _ => Verdict::of(Some(results), is_quick, is_inaccurate),
        };
        let worst = *scores.iter().flatten().min()?;
        Some(Judgement { position, column, before, after, best, verdict, oversight, worst })
    }

    /// Returns the score after the move, from red's side.
    pub(super) fn for_red(&self) -> i32 {
        self.after.for_red(&self.position)
    }

    /// Tells whether the move worsened its player's result under perfect play.
    pub(crate) fn changes_result(&self) -> bool {
        self.before.outcome(&self.position) != self.after.outcome(&self.position)
    }
}

impl Verdict {
    /// Judges a move by its player's `results` (1, 0 or -1) before and after it, if both are proven. Losing a drawn game is
    /// a blunder if the loss `is_quick`. A move that is not shown to worsen the result is good, unless it `is_inaccurate`.
    pub(super) fn of(results: Option<(i32, i32)>, is_quick: bool, is_inaccurate: bool) -> Verdict {
        match results {
            Some((1, 0)) => Verdict::MissedWin,
            Some((0, -1)) if !is_quick => Verdict::Mistake,
            Some((0 | 1, -1)) => Verdict::Blunder,
            _ if is_inaccurate => Verdict::Inaccuracy,
            _ => Verdict::Good,
        }
    }

    /// Returns the verdict's name in the reader's language, such as "missed win".
    pub fn said(self, w: Wording) -> String {
        match self {
            Verdict::Forced => say!(w, "forced"),
            Verdict::Best => say!(w, "best"),
            Verdict::Good => say!(w, "good"),
            Verdict::Inaccuracy => say!(w, "inaccuracy"),
            Verdict::Mistake => say!(w, "mistake"),
            Verdict::Blunder => say!(w, "blunder"),
            Verdict::MissedWin => say!(w, "missed win"),
        }
    }

    /// Tells whether a move with this verdict worsens its player's result.
    pub(super) fn is_costly(self) -> bool {
        matches!(self, Verdict::Mistake | Verdict::Blunder | Verdict::MissedWin)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.said(Wording::default()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_verdict_has_its_scores() {
        // On the empty board, a score of -21 loses at once, and one of -18 in eight plies.
        let verdict = |played: i32, other: i32| {
            let mut scores = [Some(Score::new(other)); 7];
            scores[0] = Some(Score::new(played));
            Judgement::new(Position::default(), Column::from_index(0), &scores)
                .unwrap()
                .verdict
                .to_string()
        };
        let cases = [
            (-3, -21, "forced"),
            (21, -21, "best"),
            (-21, -21, "best"),
            (0, 0, "best"),
            (3, 5, "good"),
            (-5, -3, "good"),
            (2, 5, "inaccuracy"),
            (-21, -3, "inaccuracy"),
            (-17, 0, "mistake"),
            (-18, 0, "blunder"),
            (-1, 1, "blunder"),
            (0, 1, "missed win"),
        ];
        for (played, other, expected) in cases {
            assert_eq!(verdict(played, other), expected, "{played} beside {other}");
        }
    }
}
