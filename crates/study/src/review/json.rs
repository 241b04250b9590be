//! A review as JSON.

use quatre_board::Player;
use quatre_wording::Wording;

use super::appraisal::Appraisal;
use super::{Judgement, Review, Verdict};
use crate::wire;

fn verdict(verdict: Verdict) -> wire::Verdict {
    match verdict {
        Verdict::Forced => wire::Verdict::Forced,
        Verdict::Best => wire::Verdict::Best,
        Verdict::Good => wire::Verdict::Good,
        Verdict::Inaccuracy => wire::Verdict::Inaccuracy,
        Verdict::Mistake => wire::Verdict::Mistake,
        Verdict::Blunder => wire::Verdict::Blunder,
        Verdict::MissedWin => wire::Verdict::MissedWin,
    }
}

fn review(review: &Review, w: Wording) -> serde_json::Value {
    let (game, notation) = (&review.game, w.notation);
    let judgement = |judged: &Judgement| {
        let spell = |&column| notation.spell(&judged.position, column);
        wire::Judgement {
            ply: judged.position.plies() + 1,
            player: judged.position.mover().into(),
            r#move: spell(&judged.column),
            before: judged.before.value(),
            after: judged.after.value(),
            best: judged.best.iter().map(spell).collect(),
            verdict: verdict(judged.verdict),
            note: judged.oversight.map(|oversight| oversight.said(w)),
        }
    };
    let estimate = |own: &Appraisal| wire::Estimate {
        ply: own.position.plies() + 1,
        player: own.position.mover().into(),
        r#move: notation.spell(&own.position, own.column),
        chances: own.after.into(),
        verdict: verdict(own.verdict()),
        proven: own.is_proven(),
        note: own.oversight().map(|oversight| oversight.said(w)),
    };
    let turned = review.turning_point().map(|judged| judged.position);
    let turned = turned.or(review.earlier_turning_point().map(|own| own.position));
    wire::json(wire::Review {
        game: game.write(notation),
        result: game.position().outcome().map(Into::into),
        opening: review.opening,
        unsolved: review.unsolved,
        estimates: review.appraisals.iter().map(estimate).collect(),
        moves: review.moves.iter().map(judgement).collect(),
        turning_point: turned.map(|position| position.plies() + 1),
        summary: super::story::story(review, w).join(" "),
        accuracy: wire::Accuracy {
            red: review.accuracy(Player::Red),
            yellow: review.accuracy(Player::Yellow),
        },
    })
}

impl Review {
    /// Returns the review as a JSON object.
    pub fn to_json(&self, wording: impl Into<Wording>) -> serde_json::Value {
        review(self, wording.into())
    }
}
