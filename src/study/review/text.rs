//! A review for a person to read.

use quatre_board::{Game, Notation, Outcome, Player};
use quatre_solver::Score;

use super::chart::chart;
use super::{Judgement, Review};
use crate::search::Chances;

/// The table, the chart and the summary.
pub fn review(game: &Game, review: &Review, notation: Notation) -> String {
    let ending =
        game.position().outcome().map_or("not finished".to_owned(), |outcome| outcome.to_string());
    let mut text = format!("Game {}: {ending}.\n", game.write(notation));
    if review.opening > 0 {
        text += &format!(
            "Up to move {}, the players were given the moves.\n",
            game.start().plies() + review.opening
        );
    }
    if review.unsolved > 0 {
        text += &format!(
            "Up to move {}, it is too hard to solve. The chances after those moves are only estimates.\n",
            game.start().plies() + review.opening + review.unsolved
        );
        text += "\nmove  player  played   win  draw  loss\n";
        for (position, column, Chances { win, draw, loss }) in review.estimated() {
            let (ply, player, played) =
                (position.plies() + 1, position.mover(), notation.spell(&position, column));
            let [win, draw, loss] = [win, draw, loss].map(|share| (share + 5) / 10);
            text += &format!("{ply:4}  {player:6}  {played:>6}  {win:3}%  {draw:3}%  {loss:3}%\n");
        }
    }
    if review.moves.is_empty() {
        return text;
    }
    text += "\nmove  player  played  before  after  verdict     best\n";
    for judged @ Judgement { position, column, before, after, verdict, .. } in &review.moves {
        let (ply, player, played) =
            (position.plies() + 1, position.mover(), notation.spell(position, *column));
        let note = judged.oversight.map_or(String::new(), |oversight| format!("  ({oversight})"));
        let best = best_moves(judged, notation).join(" ") + &note;
        text += &format!(
            "{ply:4}  {player:6}  {played:>6}  {before:6}  {after:5}  {verdict:10}  {best}\n"
        );
    }
    let accuracy = |player| {
        review.accuracy(player).map_or("-".to_owned(), |share| format!("{:.0}%", 100.0 * share))
    };
    let (red, yellow) = (accuracy(Player::Red), accuracy(Player::Yellow));
    text + &format!(
        "\n{}\n{}\nAccuracy: red {red}, yellow {yellow}.\n",
        chart(&review.moves),
        story(review, notation)
    )
}

fn best_moves(judged: &Judgement, notation: Notation) -> Vec<String> {
    judged.best.iter().map(|&column| notation.spell(&judged.position, column)).collect()
}

/// Where the game turned, in words.
pub fn story(review: &Review, notation: Notation) -> String {
    let result = |judged: &Judgement, score: Score| match score.outcome(&judged.position) {
        Outcome::Win(player) => format!("a win for {player}"),
        Outcome::Draw => "a draw".to_owned(),
    };
    match (review.turning_point(), review.moves.first()) {
        (Some(judged @ Judgement { position, .. }), _) => format!(
            "The game turned on move {}: {} played {} instead of {},\nand {} became {}.",
            position.plies() + 1,
            position.mover(),
            notation.spell(position, judged.column),
            best_moves(judged, notation).join(" or "),
            result(judged, judged.before),
            result(judged, judged.after),
        ),
        (None, Some(first)) => {
            format!(
                "The game never turned: from move {} on it was {}.",
                first.position.plies() + 1,
                result(first, first.before)
            )
        }
        (None, None) => String::new(),
    }
}
