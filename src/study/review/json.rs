//! A review as JSON.

use quatre_board::{Game, Notation, Outcome, Player, Position};
use serde_json::{Value, json};

use super::{Judgement, Review};

/// The object for one game.
pub fn review(game: &Game, review: &Review, notation: Notation) -> Value {
    let judgement = |judged: &Judgement| {
        let spell = |&column| notation.spell(&judged.position, column);
        json!({
            "ply": judged.position.plies() + 1,
            "player": judged.position.mover().to_string(),
            "move": spell(&judged.column),
            "before": judged.before.value(),
            "after": judged.after.value(),
            "best": judged.best.iter().map(spell).collect::<Vec<_>>(),
            "verdict": judged.verdict.to_string(),
            "note": judged.oversight.map(|oversight| oversight.to_string()),
        })
    };
    let estimate = |(position, column, chances): (Position, _, _)| {
        json!({
            "ply": position.plies() + 1,
            "player": position.mover().to_string(),
            "move": notation.spell(&position, column),
            "chances": chances,
        })
    };
    let result = game.position().outcome().map(Outcome::word);
    json!({
        "game": game.write(notation),
        "result": result,
        "opening": review.opening,
        "unsolved": review.unsolved,
        "estimates": review.estimated().map(estimate).collect::<Vec<_>>(),
        "moves": review.moves.iter().map(judgement).collect::<Vec<_>>(),
        "turning_point": review.turning_point().map(|judged| judged.position.plies() + 1),
        "summary": super::text::story(review, notation).replace('\n', " "),
        "accuracy": { "red": review.accuracy(Player::Red), "yellow": review.accuracy(Player::Yellow) },
    })
}
