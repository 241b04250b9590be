//! An engine's moves in positions whose scores are known.

use quatre_board::{Column, Game};

use crate::hosting::{Entrant, Fault, Table};
use crate::records::{Tally, phase};

/// After this many forfeits, the engine needs mending more than a rating.
const MAX_FORFEITS: usize = 10;

/// A position, with the exact score of each move.
pub struct Question {
    pub game: Game,
    pub scores: Vec<(Column, i32)>,
}

impl Question {
    /// That of the best move, or of the one that is `played`.
    pub fn score(&self, played: Option<Column>) -> i32 {
        let moves =
            self.scores.iter().filter(|(column, _)| played.is_none_or(|played| played == *column));
        moves.map(|&(_, score)| score).max().expect("the move is legal")
    }
}

#[derive(Default)]
pub struct Quiz {
    pub phases: [Tally; 3],
    /// The moves that worsened the result, from the worst.
    pub mistakes: Vec<(Question, Column)>,
    /// The positions that got no legal move, which count as mistakes.
    pub forfeits: usize,
}

impl Quiz {
    /// Asks `entrant` for its move in each of `questions`.
    pub fn run<'a>(
        table: &mut Table<'a>,
        entrant: &'a Entrant,
        questions: impl Iterator<Item = Question>,
    ) -> Result<Quiz, Fault> {
        let mut quiz = Quiz::default();
        for question in questions {
            let answer = table.call(entrant, 0).and_then(|mut engine| {
                let (played, _) = engine.ask(&question.game, entrant.limits, None)?;
                table.seat(engine);
                Ok(played)
            });
            let tally = &mut quiz.phases[phase(&question.game.position())];
            match answer {
                Ok(played) => {
                    let (score, best) = (question.score(Some(played)), question.score(None));
                    *tally += Tally::of_move(score == best, score.signum() == best.signum());
                    quiz.mistakes
                        .extend((score.signum() != best.signum()).then_some((question, played)));
                }
                Err(Fault::Forfeit(..)) if quiz.forfeits < MAX_FORFEITS => {
                    *tally += Tally::of_move(false, false);
                    quiz.forfeits += 1;
                }
                Err(fault) => return Err(fault),
            }
        }
        quiz.mistakes
            .sort_by_key(|(question, played)| question.score(Some(*played)) - question.score(None));
        Ok(quiz)
    }
}
