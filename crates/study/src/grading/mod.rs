//! How good a player's answers to some positions are. docs/bots.md describes the report.

mod comparison;
mod report;
mod tally;

pub use comparison::Comparison;
pub use tally::{Sums, Tally};

use quatre_board::{Column, Game};
use quatre_referee::records::phase;

use super::mistakes::Mistake;
use quatre_engine::Label;

/// How many examples are kept of each kind, and of the worst.
const EXAMPLES: usize = 3;
const WORST: usize = 5;

/// What a player says to a position.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    /// One move.
    Move(Column),
    /// A probability for each column, from the left.
    Shares(Vec<f64>),
    /// No legal move, and what came instead.
    Failed(String),
}

impl Answer {
    /// The answer that gives each column a probability in proportion to its weight. There is none if a weight is
    /// negative or not finite.
    pub fn of_weights(weights: &[f64]) -> Option<Answer> {
        let answer = match weights.iter().sum::<f64>() {
            0.0 => Answer::Failed("all probabilities are 0".to_owned()),
            sum => Answer::Shares(weights.iter().map(|weight| weight / sum).collect()),
        };
        weights.iter().all(|weight| weight.is_finite() && *weight >= 0.0).then_some(answer)
    }
}

/// What one answer deserves. For probabilities, the shares are what a draw from them is expected to get.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// The move, or the likeliest, if it is legal.
    pub column: Option<Column>,
    /// What is wrong with that.
    pub mistake: Option<Mistake>,
    /// The share that keeps the score.
    pub best: f64,
    /// The share that keeps the result.
    pub keeping: f64,
}

/// One answer, to show.
#[derive(Clone, Debug)]
struct Example {
    game: Game,
    label: Label,
    played: Result<Column, String>,
}

/// The answers of one kind.
#[derive(Clone, Debug, Default)]
struct Group {
    count: f64,
    /// The positions in which some move is of this kind.
    chances: u64,
    examples: Vec<Example>,
}

/// Many grades, in constant memory.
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
    /// How much of the score it gives away.
    fn loss(&self) -> i32 {
        let score = |column| self.label.score(column).unwrap_or(0);
        self.played.as_ref().map_or(0, |&column| score(None) - score(Some(column)))
    }

    /// Adds it to the `most` costly ones in `examples`. Of equals, the earlier stay.
    fn join(self, examples: &mut Vec<Example>, most: usize) {
        examples.insert(examples.partition_point(|other| other.loss() >= self.loss()), self);
        examples.truncate(most);
    }
}

impl Grades {
    /// Whether any answer that was counted is a legal move, or gives one some probability.
    pub fn has_legal_move(&self) -> bool {
        self.has_legal_move
    }

    /// Counts the `answer` to the position after `game`, whose `label` is complete and has the columns.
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
