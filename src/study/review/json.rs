//! A review as JSON.

use quatre_board::{Game, Notation, Player, Position};

use super::{Judgement, Review, Verdict};
use crate::search::Chances;
use crate::wire;

/// The object for one game.
pub fn review(game: &Game, review: &Review, notation: Notation) -> serde_json::Value {
    let judgement = |judged: &Judgement| {
        let spell = |&column| notation.spell(&judged.position, column);
        wire::Judgement {
            ply: judged.position.plies() + 1,
            player: judged.position.mover().into(),
            r#move: spell(&judged.column),
            before: judged.before.value(),
            after: judged.after.value(),
            best: judged.best.iter().map(spell).collect(),
            verdict: match judged.verdict {
                Verdict::Forced => wire::Verdict::Forced,
                Verdict::Best => wire::Verdict::Best,
                Verdict::Good => wire::Verdict::Good,
                Verdict::Inaccuracy => wire::Verdict::Inaccuracy,
                Verdict::Mistake => wire::Verdict::Mistake,
                Verdict::Blunder => wire::Verdict::Blunder,
                Verdict::MissedWin => wire::Verdict::MissedWin,
            },
            note: judged.oversight.map(|oversight| oversight.to_string()),
        }
    };
    let estimate = |(position, column, chances): (Position, _, Chances)| wire::Estimate {
        ply: position.plies() + 1,
        player: position.mover().into(),
        r#move: notation.spell(&position, column),
        chances: chances.into(),
    };
    wire::json(wire::Review {
        game: game.write(notation),
        result: game.position().outcome().map(Into::into),
        opening: review.opening,
        unsolved: review.unsolved,
        estimates: review.estimated().map(estimate).collect(),
        moves: review.moves.iter().map(judgement).collect(),
        turning_point: review.turning_point().map(|judged| judged.position.plies() + 1),
        summary: super::text::story(review, notation).replace('\n', " "),
        accuracy: wire::Accuracy {
            red: review.accuracy(Player::Red),
            yellow: review.accuracy(Player::Yellow),
        },
    })
}
