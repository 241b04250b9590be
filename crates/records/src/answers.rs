//! Reads a player's answer to a position from the other fields of the position's record.

use quatre_board::{Notation, Position};
use quatre_platform::text::quoted;
use quatre_study::Answer;
use serde_json::Value;

use super::reading::Notes;

/// The names of the fields that can hold a move. An `action` counts from 0, as in reinforcement learning libraries.
const MOVES: [&str; 4] = ["move", "played", "answer", ACTION];
const ACTION: &str = "action";
/// The names of the fields that can hold a list of probabilities. With a number added, as in `p1`, a field holds one probability.
const SHARES: [&str; 6] = ["probabilities", "probability", "probs", "prob", "policy", "p"];

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.trim().to_owned(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

impl Notes {
    fn field(&self, names: &[&str]) -> Option<&(String, Value)> {
        names.iter().find_map(|name| {
            self.fields.iter().find(|(own, _)| own.trim().eq_ignore_ascii_case(name))
        })
    }

    /// Returns the values of the fields that hold one probability each, such as `p1` to `p7`, in the order of their numbers.
    fn numbered_shares(&self) -> Vec<String> {
        let number = |name: &str| {
            let name = name.trim().to_lowercase();
            SHARES.iter().find_map(|start| {
                name.strip_prefix(start)?.trim_start_matches(['_', ' ']).parse::<u8>().ok()
            })
        };
        let numbered = |(name, value): &(String, Value)| Some((number(name)?, text(value)));
        let mut found: Vec<_> = self.fields.iter().filter_map(numbered).collect();
        found.sort_by_key(|&(number, _)| number);
        found.into_iter().map(|(_, text)| text).collect()
    }

    /// Tells whether the record's kept fields hold a player's answer: a move, or probabilities for the columns.
    pub fn has_answer(&self) -> bool {
        self.about.is_none()
            && (self.field(&MOVES).or(self.field(&SHARES[..5])).is_some()
                || self.numbered_shares().len() > 2)
    }

    /// Reads the player's answer to `position` from the record's kept fields. Moves count from 1 unless `notation` says
    /// otherwise. An illegal move or a `failed` field gives [`Answer::Failed`], and an error means that the record itself cannot
    /// be read.
    pub fn answer(
        &self,
        position: &Position,
        notation: Option<Notation>,
    ) -> Result<Answer, String> {
        let Some((name, value)) = self.field(&MOVES) else {
            return match self.field(&["failed"]).map(|(_, cause)| text(cause)) {
                Some(cause) if !cause.is_empty() => Ok(Answer::Failed(cause)),
                _ => self.shares(position.size().width()),
            };
        };
        let is_action = name.trim().eq_ignore_ascii_case(ACTION);
        // pandas writes a column of integers with missing values as decimals, such as 4.0.
        let word = text(value);
        let word = word.strip_suffix(".0").unwrap_or(&word);
        if word == "0" && !is_action && notation.is_none() {
            return Err("a move is 0: say --notation 0-6 or 1-7, or call the field action if it alone counts from 0".to_owned());
        }
        let notation = if is_action { Notation::FromZero } else { notation.unwrap_or_default() };
        Ok(match notation.read_move(word, position) {
            Ok(column) => Answer::Move(column),
            Err(_) if word.is_empty() => Answer::Failed("no answer".to_owned()),
            Err(cause) => Answer::Failed(format!("{}: {cause}", quoted(word))),
        })
    }

    fn shares(&self, width: usize) -> Result<Answer, String> {
        let words = match self.field(&SHARES) {
            Some((_, list)) => {
                let list = text(list);
                list.split([',', ';', ' ', '\n', '[', ']'])
                    .filter(|word| !word.is_empty())
                    .map(str::to_owned)
                    .collect()
            }
            None => self.numbered_shares(),
        };
        if words.is_empty() {
            return Err(
                "it has no field move, action or probabilities, nor one for each column such as p1"
                    .to_owned(),
            );
        } else if words.len() != width {
            return Err(format!("it has {} probabilities for {width} columns", words.len()));
        }
        let weights: Option<Vec<f64>> =
            words.iter().map(|word| word.replace(',', ".").parse().ok()).collect();
        let answer = weights.and_then(|weights| Answer::of_weights(&weights));
        answer.ok_or_else(|| {
            format!("{} holds something that is no probability", quoted(&words.join(" ")))
        })
    }
}
