//! The choice between the evaluations.

use quatre_board::{Board, Geometry, Player, Position, Runtime};

use super::classic::{self, Run};
use super::points::Points;
use super::threats;
use crate::playing::Network;

/// How a position is worth points.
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
    /// Points for runs of stones.
    Classic,
    /// Points for open lines, and for threats by their parity.
    Threats,
    /// The classic evaluation with other weights.
    Weighted(Points),
    /// A trained network's chances: each hundred points multiply the odds by e.
    Network,
}

/// One kind of thing for which a player gets points.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Term {
    /// What is counted.
    pub name: String,
    /// How many there are.
    pub count: i32,
    /// Of runs: how many can be extended right now.
    pub extensible: Option<i32>,
    /// What they earn together.
    pub points: i32,
}

impl Evaluation {
    /// What a user can choose: one by name, or the one that suits each search.
    pub const CHOICES: &[(&str, Option<Evaluation>)] = &[
        ("auto", None),
        ("classic", Some(Evaluation::Classic)),
        ("threats", Some(Evaluation::Threats)),
        ("network", Some(Evaluation::Network)),
    ];

    /// The same evaluation, with `points` as its weights if it is the classic one.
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

    /// Each run for which `player` gets points. Only the classic evaluation has any.
    pub fn runs(self, position: &Position, player: Player) -> Vec<Run> {
        self.points().map_or(Vec::new(), |points| classic::each_run(position, player, &points))
    }

    /// The mover's points less the opponent's.
    pub fn of(self, position: &Position) -> i32 {
        self.of_board(&position.board())
    }

    /// What makes up the points of `player`. The network has no terms.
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
