//! A review as text.

use quatre_board::{Column, Position};
use quatre_engine::Chances;
use quatre_wording::{Wording, say};

use super::appraisal::Appraisal;
use super::chart::chart;
use super::story::story;
use super::{Judgement, Review, Verdict};
use crate::Oversight;

fn review(review: &Review, w: Wording) -> String {
    let Review { game, opening, unsolved, moves, appraisals, .. } = review;
    let ending =
        game.position().outcome().map_or(say!(w, "not finished"), |outcome| w.ending(outcome));
    let mut lines = vec![say!(w, "Game {game}: {ending}.", game = game.write(w.notation), ending)];
    let ply = game.start().plies() + opening;
    if *opening > 0 && review.swap.is_none() {
        lines.push(say!(w, "Up to move {ply}, the players were given the moves.", ply));
    }
    if *unsolved > 0 {
        lines.push(say!(
            w,
            "Up to move {ply}, it is too hard to solve. Chances below 100% are only estimates.",
            ply = ply + unsolved
        ));
        lines.extend([String::new(), say!(w, "move  player  played   win  draw  loss")]);
        lines.extend(appraisals.iter().map(|own| appraised(own, w)));
    }
    if !moves.is_empty() {
        lines.extend([
            String::new(),
            say!(w, "move  player  played  before  after  verdict     best"),
        ]);
        lines.extend(moves.iter().map(|own| judged(own, w)));
        lines.extend([String::new(), chart(moves, w).trim_end().to_owned()]);
    }
    let summary = story(review, w);
    if !summary.is_empty() {
        lines.extend([String::new()].into_iter().chain(summary).chain([accuracy(review, w)]));
    }
    lines.join("\n") + "\n"
}

fn start(position: &Position, column: Column, w: Wording) -> String {
    let (player, played) = (w.player(position.mover()), w.notation.spell(position, column));
    format!("{:4}  {player:6}  {played:>6}", position.plies() + 1)
}

fn note(oversight: Option<Oversight>, w: Wording) -> String {
    oversight.map_or(String::new(), |oversight| format!("  ({})", oversight.said(w)))
}

fn appraised(own: &Appraisal, w: Wording) -> String {
    let Chances { win, draw, loss } = own.after;
    let percent = |share: u16| if share < 1000 { ((share + 5) / 10).min(99) } else { 100 };
    let [win, draw, loss] = [win, draw, loss].map(percent);
    let verdict = match own.verdict() {
        Verdict::Good => String::new(),
        verdict if own.is_proven() => format!("  {}", verdict.said(w)),
        verdict => format!("  {}", say!(w, "{verdict}, by estimate", verdict = verdict.said(w))),
    };
    let (start, note) = (start(&own.position, own.column, w), note(own.oversight(), w));
    format!("{start}  {win:3}%  {draw:3}%  {loss:3}%{verdict}{note}")
}

fn judged(own: &Judgement, w: Wording) -> String {
    let Judgement { position, before, after, .. } = own;
    let best: Vec<String> =
        own.best.iter().map(|&column| w.notation.spell(position, column)).collect();
    let (start, verdict) = (start(position, own.column, w), own.verdict.said(w));
    let (best, note) = (best.join(" "), note(own.oversight, w));
    format!("{start}  {before:6}  {after:5}  {verdict:11} {best}{note}")
}

fn accuracy(review: &Review, w: Wording) -> String {
    let shares = review.game.start().players().map(|player| {
        let share = review.accuracy(player).map(|share| format!("{:.0}%", 100.0 * share));
        format!("{} {}", w.player(player), share.as_deref().unwrap_or("-"))
    });
    match review.unsolved {
        0 => say!(w, "Accuracy: {shares}.", shares = shares.join(", ")),
        _ => say!(w, "Estimated accuracy: {shares}.", shares = shares.join(", ")),
    }
}

impl Review {
    /// Returns the review as text: a table of the moves, a chart of the score and a summary.
    pub fn to_text(&self, wording: impl Into<Wording>) -> String {
        review(self, wording.into())
    }
}
