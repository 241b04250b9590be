//! Reports the coach's findings as text and as JSON.

use std::cmp::Reverse;

use quatre_wording::{Wording, say, sentence};

use super::{Coach, OpeningPosition, Tally};
use crate::{Mistake, wire};

/// The most opening positions that the coach's report lists.
const OPENINGS: usize = 5;

fn advice(kind: Mistake, w: Wording) -> String {
    match kind {
        Mistake::MissedWinInOne => say!(w, "First look for a line that you can complete."),
        Mistake::AllowedWinInOne => {
            say!(w, "Look at your opponent's threats, and at the cell above your move.")
        }
        Mistake::WalkedIntoDoubleThreat => {
            say!(w, "Ask whether one stone could give your opponent two threats.")
        }
        Mistake::GaveUpThreat => {
            say!(w, "Leave the cell under your own threat for your opponent to fill.")
        }
        Mistake::MissedDoubleThreat => say!(w, "Look for a stone that makes two threats at once."),
        Mistake::Other => {
            say!(w, "Count who will have to play under which threat when the board fills up.")
        }
    }
}

impl Coach {
    fn habit(&self, kind: Mistake, w: Wording) -> wire::Habit {
        let Tally { made, chances, directions } = self.kinds[kind as usize];
        let mut text = sentence(say!(
            w,
            "{kind}: {made} of {chances} times that you could have",
            kind = kind.said(w),
            made,
            chances
        ));
        let mostly = directions.iter().position(|&count| count >= 3 && 3 * count >= 2 * made);
        let mostly = mostly.map(|index| match index {
            0 => say!(w, "Most of those lines were in a row."),
            1 => say!(w, "Most of those lines were diagonal."),
            _ => say!(w, "Most of those lines were in a column."),
        });
        mostly.into_iter().for_each(|more| text += &format!(" {more}"));
        wire::Habit { kind: kind.key().to_owned(), made, chances, text, advice: advice(kind, w) }
    }

    /// Lists the opening positions in which the player went wrong more than once, the most frequent first.
    fn slips(&self, w: Wording) -> Vec<wire::Slip> {
        let mut all: Vec<_> = self.openings.iter().filter(|(_, own)| own.slips.len() > 1).collect();
        all.sort_by_key(|(key, own)| {
            (Reverse(own.slips.len()), own.game.position().plies(), key.1)
        });
        let slip = |OpeningPosition { game, reached, keeping, slips }: &OpeningPosition| {
            let (mut played, made) = (slips.clone(), slips.len() as u64);
            played.sort();
            played.dedup();
            let spell = |moves: &[_]| -> Vec<_> {
                moves.iter().map(|&own| w.notation.spell(&game.position(), own)).collect()
            };
            let place = match game.position().plies() {
                0 => say!(w, "on the empty board"),
                _ => say!(w, "after {moves}", moves = game.write(w.notation)),
            };
            let text = say!(
                w,
                "{place}, you went wrong in {made} of {reached} games: you played {played}",
                place,
                made,
                reached,
                played = w.any_of(spell(&played))
            );
            wire::Slip {
                place: game.into(),
                made,
                reached: *reached,
                keeping: spell(keeping),
                text: sentence(text),
            }
        };
        all.into_iter().take(OPENINGS).map(|(_, own)| slip(own)).collect()
    }

    #[doc(hidden)]
    pub fn findings(&self, w: Wording) -> wire::Coaching {
        let (games, mistakes) =
            (self.games, self.kinds.iter().map(|tally| tally.made).sum::<u64>());
        let mut summary = say!(w, "Games: {games}. Mistakes: {mistakes}.", games, mistakes);
        if self.unsolved > 0 {
            summary += " ";
            summary += &say!(
                w,
                "Moves that were too hard to solve, where only wins in one or two are looked for: {count}.",
                count = self.unsolved
            );
        }
        wire::Coaching {
            games,
            summary,
            habits: self.habits().into_iter().map(|kind| self.habit(kind, w)).collect(),
            openings: self.slips(w),
            drills: self.drills.iter().map(wire::Drill::from).collect(),
        }
    }

    /// Returns the player's recurring mistakes and troublesome openings as text.
    pub fn to_text(&self, wording: impl Into<Wording>) -> String {
        let wire::Coaching { summary, habits, openings, .. } = self.findings(wording.into());
        let habits = habits.iter().map(|habit| format!("{}\n  {}\n", habit.text, habit.advice));
        let openings = openings.iter().map(|slip| format!("{}\n", slip.text));
        let parts = [summary + "\n", habits.collect(), openings.collect()];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
    }

    /// Returns the player's recurring mistakes, troublesome openings and drills as a JSON object.
    pub fn to_json(&self, wording: impl Into<Wording>) -> serde_json::Value {
        wire::json(self.findings(wording.into()))
    }
}
