//! Grades a player's answers to a set of positions. docs/bots.md describes the report.

mod comparison;
mod report;
mod tally;

pub use comparison::Comparison;
use quatre_board::{Column, Game};
use quatre_engine::Label;
use quatre_referee::records::phase;
#[cfg(feature = "rating")]
pub use report::GradesJson;
pub use tally::{Sums, Tally};

use super::mistakes::Mistake;

/// The number of examples that the report keeps for each kind of mistake. It also keeps the `WORST` costliest of any kind.
const EXAMPLES: usize = 3;
const WORST: usize = 5;

/// A player's answer when it is asked for a move in a position.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// The player chose this move.
    Move(Column),
    /// The player gave a probability for each column, from left to right.
    Shares(Vec<f64>),
    /// The player gave no legal move. The text says what happened instead.
    Failed(String),
}

impl Answer {
    /// Creates an answer that gives each column a probability in proportion to its weight. Returns `None` if a weight is negative
    /// or not finite.
    pub fn of_weights(weights: &[f64]) -> Option<Answer> {
        let answer = match weights.iter().sum::<f64>() {
            0.0 => Answer::Failed("all probabilities are 0".to_owned()),
            sum => Answer::Shares(weights.iter().map(|weight| weight / sum).collect()),
        };
        weights.iter().all(|weight| weight.is_finite() && *weight >= 0.0).then_some(answer)
    }
}

/// The grade of a player's answer to one position.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The move that was played, or the most probable one if the answer is probabilities. An illegal move gives `None`.
    pub column: Option<Column>,
    /// The kind of mistake that the move in `column` is, if it is one.
    pub mistake: Option<Mistake>,
    /// The probability that the answer plays a move with the best score. It is 0 or 1 if the answer is one move.
    pub best: f64,
    /// The probability that the answer plays a move that keeps the result. It is 0 or 1 if the answer is one move.
    pub keeping: f64,
}

/// A wrong or failed answer that the report shows as an example.
#[derive(Clone, Debug)]
struct Example {
    game: Game,
    label: Label,
    played: Result<Column, String>,
}

/// The count and the examples of the answers that made one kind of mistake, or that gave no legal move.
#[derive(Clone, Debug, Default)]
struct Group {
    count: f64,
    /// The number of positions in which this kind of mistake was possible.
    chances: u64,
    examples: Vec<Example>,
}

/// A running summary of the grades of a player's answers, which takes constant memory.
///
/// ```
/// use quatre::study::{Answer, Grades, Mistake};
/// use quatre::{Budget, Column, Game, Request, Solver};
///
/// let game: Game = "445".parse()?;
/// let label = Solver::new().label(&game.position(), Request::default().columns(true), &Budget::new());
/// let grade = Grades::default().add(&game, &label, &Answer::Move(Column::from_index(4)));
/// assert_eq!((grade.keeping, grade.mistake), (0.0, Some(Mistake::WalkedIntoDoubleThreat)));
/// # Ok::<(), quatre::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Grades {
    tally: Tally,
    has_legal_move: bool,
    kinds: [Group; Mistake::ALL.len()],
    failed: Group,
    worst: Vec<Example>,
}

impl Example {
    /// Returns how much lower the played move's score is than the best score.
    fn loss(&self) -> i32 {
        let score = |column| self.label.score(column).unwrap_or(0);
        self.played.as_ref().map_or(0, |&column| score(None) - score(Some(column)))
    }

    /// Inserts this example into `examples`, and keeps only the `most` costliest. Among equals, the earlier examples stay.
    fn join(self, examples: &mut Vec<Example>, most: usize) {
        examples.insert(examples.partition_point(|other| other.loss() >= self.loss()), self);
        examples.truncate(most);
    }
}

impl Grades {
    /// Tells whether any answer so far was a legal move, or gave a legal move some probability.
    pub fn has_legal_move(&self) -> bool {
        self.has_legal_move
    }

    /// Counts the move `played` only as a chance to miss or allow a win in one, which needs no complete `label`. Returns whether
    /// the last position of `game` had such a chance. The shares of best and keeping moves do not change.
    #[cfg(feature = "rating")]
    pub(crate) fn add_at_sight(&mut self, game: &Game, label: &Label, played: Column) -> bool {
        let (position, mut had_chance) = (game.position(), false);
        for kind in [Mistake::MissedWinInOne, Mistake::AllowedWinInOne] {
            let is_made = |column| Mistake::of(&position, column, true) == Some(kind);
            let group = &mut self.kinds[kind as usize];
            if position.children().any(|(column, _)| is_made(column)) {
                (group.chances, had_chance) = (group.chances + 1, true);
            }
            if is_made(played) {
                group.count += 1.0;
                Example { game: game.clone(), label: label.clone(), played: Ok(played) }
                    .join(&mut group.examples, EXAMPLES);
            }
        }
        had_chance
    }

    /// Grades and counts the `answer` to the last position of `game`. The `label` must be complete and have the columns' scores.
    pub fn add(&mut self, game: &Game, label: &Label, answer: &Answer) -> Grade {
        let (position, mut grade) = (game.position(), Grade::default());
        let share = |column: Column| match answer {
            Answer::Move(played) => f64::from(*played == column),
            Answer::Shares(shares) => shares.get(column.index()).copied().unwrap_or(0.0),
            Answer::Failed(_) => 0.0,
        };
        let moves: Vec<_> = position
            .children()
            .map(|(column, _)| (column, Mistake::of(&position, column, label.keeps_result(column))))
            .collect();
        let marks = moves
            .iter()
            .map(|&(column, _)| (share(column), label.is_best(column), label.keeps_result(column)));
        let sums = self.tally.add(phase(&position), &marks.collect::<Vec<_>>());
        (grade.best, grade.keeping) = (sums.best, sums.keeping);
        let mut legal = 0.0;
        for &(column, mistake) in &moves {
            legal += share(column);
            mistake
                .into_iter()
                .for_each(|mistake| self.kinds[mistake as usize].count += share(column));
        }
        for (group, kind) in self.kinds.iter_mut().zip(Mistake::ALL) {
            group.chances += u64::from(moves.iter().any(|&(_, mistake)| mistake == Some(kind)));
        }
        self.has_legal_move |= legal > 0.0;
        (self.failed.count, self.failed.chances) =
            (self.failed.count + (1.0 - legal).max(0.0), self.failed.chances + 1);

        let most = position.size().columns().map(share).fold(0.0, f64::max);
        let example = |played| Example { game: game.clone(), label: label.clone(), played };
        match (moves.into_iter().find(|&(column, _)| most > 0.0 && share(column) == most), answer) {
            (Some((column, mistake)), _) => {
                (grade.column, grade.mistake) = (Some(column), mistake);
                if let Some(mistake) = mistake {
                    example(Ok(column)).join(&mut self.kinds[mistake as usize].examples, EXAMPLES);
                }
                (!label.keeps_result(column))
                    .then(|| example(Ok(column)).join(&mut self.worst, WORST));
            }
            (None, Answer::Failed(cause)) => {
                example(Err(cause.clone())).join(&mut self.failed.examples, EXAMPLES)
            }
            (None, _) => {
                example(Err("a full column".to_owned())).join(&mut self.failed.examples, EXAMPLES)
            }
        }
        grade
    }
}
