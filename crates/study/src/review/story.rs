//! Says on which move a game was decided, in words that claim no more than is proven.

use quatre_board::{Column, Position};
use quatre_wording::{Wording, say};

use super::Review;

/// Returns the summary of a review, broken into lines for a terminal.
pub fn story(review: &Review, w: Wording) -> Vec<String> {
    let swap = review.swap.map(|swap| swap.said(w));
    swap.into_iter().chain(turn(review, w)).collect()
}

fn turn(review: &Review, w: Wording) -> Vec<String> {
    let facts = |position: &Position, column: Column| {
        (position.plies() + 1, w.player(position.mover()), w.notation.spell(position, column))
    };
    let change = |before, after| {
        say!(w, "and {before} became {after}.", before = w.result(before), after = w.result(after))
    };
    if let Some(judged) = review.turning_point() {
        let (position, (ply, player, played)) =
            (&judged.position, facts(&judged.position, judged.column));
        let best = w.any_of(judged.best.iter().map(|&column| w.notation.spell(position, column)));
        return vec![
            say!(
                w,
                "The game turned on move {ply}: {player} played {played} instead of {best},",
                ply,
                player,
                played,
                best
            ),
            change(judged.before.outcome(position), judged.after.outcome(position)),
        ];
    }
    if let Some(own) = review.earlier_turning_point()
        && let [Some(before), Some(after)] = own.outcomes()
    {
        let (ply, player, played) = facts(&own.position, own.column);
        return vec![
            say!(
                w,
                "The game turned on move {ply}: {player} played {played},",
                ply,
                player,
                played
            ),
            change(before, after),
        ];
    }
    let open = review.appraisals.iter().rposition(|own| !own.is_proven());
    let proven = review.appraisals[open.map_or(0, |index| index + 1)..].first();
    let proven = proven.and_then(|own| Some((own.position, own.outcomes()[0]?)));
    let solved = review.moves.first().map(|own| (own.position, own.before.outcome(&own.position)));
    let known =
        proven.or(solved).map(|(position, outcome)| (position.plies() + 1, w.result(outcome)));
    let Some(open) = open else {
        let never = |(ply, result)| {
            say!(w, "The game never turned: from move {ply} on it was {result}.", ply, result)
        };
        return known.map(never).into_iter().collect();
    };
    let guess = match review.appraisals.iter().rfind(|own| own.verdict().is_costly()) {
        Some(own) => {
            let (ply, player, played) = facts(&own.position, own.column);
            say!(
                w,
                "By estimate, the game turned on move {ply}, when {player} played {played}.",
                ply,
                player,
                played
            )
        }
        None => say!(
            w,
            "Up to move {ply} the result is not proven, and no estimate shows a turn.",
            ply = review.appraisals[open].position.plies() + 1
        ),
    };
    let known =
        known.map(|(ply, result)| say!(w, "From move {ply} on it was {result}.", ply, result));
    [guess].into_iter().chain(known).collect()
}
