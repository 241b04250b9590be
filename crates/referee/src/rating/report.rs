//! A rating in words, or as JSON.

use quatre_platform::text::aligned;
use serde_json::{Value, json};

use super::ladder::{ELO, Ladder, nearest};
use super::quiz::Quiz;
use crate::hosting::Entrant;
use crate::records::{PHASES, Tally};

/// How many mistakes are shown.
const WORST: usize = 5;

pub struct Report<'a> {
    pub entrant: &'a Entrant,
    pub quiz: Quiz,
    pub ladder: Ladder,
}

impl Report<'_> {
    fn phases(&self) -> impl Iterator<Item = (&'static str, Tally)> {
        let mut all = Tally::default();
        self.quiz.phases.iter().for_each(|&tally| all += tally);
        PHASES.into_iter().zip(self.quiz.phases).chain([("all", all)])
    }

    /// For each of the worst: the position, the move and its score, and the best moves and theirs.
    fn mistakes(&self) -> impl Iterator<Item = (String, String, i32, Vec<String>, i32)> {
        self.quiz.mistakes.iter().take(WORST).map(|(question, played)| {
            let (notation, best) = (self.entrant.notation, question.score(None));
            let spell = |column| notation.spell(&question.game.position(), column);
            let best_moves =
                question.scores.iter().filter(|found| found.1 == best).map(|found| spell(found.0));
            (
                question.game.write(notation),
                spell(*played),
                question.score(Some(*played)),
                best_moves.collect(),
                best,
            )
        })
    }

    pub fn to_text(&self) -> String {
        let (Report { entrant, quiz, ladder }, (elo, error)) = (self, self.ladder.rating());
        let mut text = format!(
            "{}: Elo {elo:.0} +/- {error:.0} over level 1, nearest to level {}\n",
            entrant.name,
            nearest(elo) + 1
        );
        for ((level, duel), known) in
            (1..).zip(ladder.duels).zip(ELO).filter(|((_, duel), _)| duel.results != [0; 3])
        {
            text += &format!("  against level {level} (Elo {known}): {duel}\n");
        }
        if quiz.forfeits + ladder.forfeits > 0 {
            text += &format!(
                "  it forfeited {} games and {} positions; `quatre check` says why\n",
                ladder.forfeits, quiz.forfeits
            );
        }
        let mut add = |heads: &str, rows: Vec<Vec<String>>| {
            let head = heads.split(',').map(str::to_owned).collect();
            text.extend(
                (!rows.is_empty())
                    .then(|| format!("\n{}", aligned([head].into_iter().chain(rows)))),
            );
        };
        let phases = self.phases().map(|(phase, tally)| {
            vec![phase.to_owned(), tally.judged.to_string(), tally.to_string()]
        });
        add("phase,positions,% best / keeping", phases.collect());
        let mistakes = self.mistakes().map(|(at, played, score, best, most)| {
            vec![at, played, score.to_string(), best.join(" "), most.to_string()]
        });
        add("worst mistakes,played,score,best,score", mistakes.collect());
        text
    }

    pub fn to_json(&self) -> Value {
        let (elo, error) = self.ladder.rating();
        let phases = self.phases().map(|(phase, tally)| {
            let [best, keeping] = [0, 1].map(|at| tally.percentages().map(|shares| shares[at]));
            (phase, json!({ "positions": tally.judged, "best": best, "keeping": keeping }))
        });
        let mistakes = self.mistakes().map(|(position, played, score, best, most)| {
            json!({ "position": position, "played": played, "score": score, "best": best, "best_score": most })
        });
        let levels = (1..).zip(self.ladder.duels).map(|(level, duel)| {
            let [losses, draws, wins] = duel.results;
            json!({ "level": level, "wins": wins, "draws": draws, "losses": losses })
        });
        json!({
            "engine": self.entrant.name,
            "elo": elo.round(),
            "elo_error": error.round(),
            "level": nearest(elo) + 1,
            "forfeits": self.quiz.forfeits + self.ladder.forfeits,
            "levels": levels.collect::<Value>(),
            "phases": phases.collect::<Value>(),
            "mistakes": mistakes.collect::<Value>(),
        })
    }
}
