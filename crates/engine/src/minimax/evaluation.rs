//! The choice between the evaluations.

use quatre_board::{Board, Geometry, Player, Position, Runtime};

use super::classic::{self, Run};
use super::points::Points;
use super::threats;
use crate::playing::Network;

/// A way to estimate a position in points, without a search.
///
/// ```
/// use quatre::{Evaluation, Player};
///
/// let position = "4453".parse()?;
/// assert_eq!(Evaluation::Classic.of(&position), 13 - 3);
/// assert_eq!(Evaluation::Classic.terms(&position, Player::Red)[0].points, 13);
/// # Ok::<(), quatre::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Evaluation {
    /// The classic evaluation, which gives points for runs of stones in a line.
    Classic,
    /// An evaluation that gives points for open lines, and for threats according to whether their row is odd or even.
    Threats,
    /// The classic evaluation with other weights.
    Weighted(Points),
    /// A trained network's winning chances as points: each hundred points multiply the odds by e.
    Network,
}

/// One item of a player's evaluation, such as their runs of three stones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Term {
    /// The name of what is counted, such as `run 3`.
    pub name: String,
    /// The number of times that the counted pattern occurs.
    pub count: i32,
    /// The number of the counted runs that can be extended right now, or `None` if the term does not count runs.
    pub extensible: Option<i32>,
    /// The points that all occurrences earn together.
    pub points: i32,
}

impl Evaluation {
    /// The evaluations that a user can choose by name. `auto` lets each search use its own default.
    pub const CHOICES: &[(&str, Option<Evaluation>)] = &[
        ("auto", None),
        ("classic", Some(Evaluation::Classic)),
        ("threats", Some(Evaluation::Threats)),
        ("network", Some(Evaluation::Network)),
    ];

    /// Returns the classic evaluation with `points` as its weights. Any other evaluation is returned unchanged.
    #[must_use]
    pub fn with_points(self, points: Points) -> Evaluation {
        match self.points() {
            Some(_) if points == Points::CLASSIC => Evaluation::Classic,
            Some(_) => Evaluation::Weighted(points),
            None => self,
        }
    }

    fn points(self) -> Option<Points> {
        match self {
            Evaluation::Classic => Some(Points::CLASSIC),
            Evaluation::Weighted(points) => Some(points),
            _ => None,
        }
    }

    /// Lists each run of stones for which `player` gets points. Only the classic evaluation counts runs.
    pub fn runs(self, position: &Position, player: Player) -> Vec<Run> {
        self.points().map_or(Vec::new(), |points| classic::each_run(position, player, &points))
    }

    /// Evaluates `position`, as the mover's points minus the opponent's.
    pub fn of(self, position: &Position) -> i32 {
        self.of_board(&position.board())
    }

    /// Lists the terms that add up to the points of `player`. The network has no terms.
    pub fn terms(self, position: &Position, player: Player) -> Vec<Term> {
        let run = |classic::Runs { length, count, extensible, points }| {
            let more = if length == position.size().connect() { "+" } else { "" };
            Term {
                name: format!("run {length}{more}"),
                count,
                extensible: Some(extensible),
                points,
            }
        };
        let threat = |(name, (count, points)): (&str, _)| Term {
            name: name.to_owned(),
            count,
            extensible: None,
            points,
        };
        match self.points() {
            Some(points) => classic::runs(position, player, &points).map(run).to_vec(),
            None if self == Evaluation::Network => Vec::new(),
            None => threats::TERMS
                .into_iter()
                .zip(threats::detail(position, player))
                .map(threat)
                .collect(),
        }
    }

    #[inline]
    pub(super) fn of_board<G: Geometry>(self, board: &Board<G>) -> i32 {
        match self {
            Evaluation::Classic => classic::evaluate(board, &Points::CLASSIC),
            Evaluation::Weighted(points) => classic::evaluate(board, &points),
            Evaluation::Threats => threats::evaluate(board),
            Evaluation::Network => {
                let position =
                    Position::from_board(board.convert(Runtime::new(board.geometry.size())));
                Network::trained().chances(&position).points()
            }
        }
    }
}
