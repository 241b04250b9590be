//! Reads moves or a FEN, and tells them from the scores that may follow.

use quatre_board::notation::fen;
use quatre_board::notation::moves::is_separator;
use quatre_board::{Game, Notation, ParseError};
use quatre_platform::message;
use quatre_platform::text::{Message, quoted};

use super::terms::{Clues, Terms};
use crate::reading::settings::Form;

/// The results that can end the moves of a game, as in PGN.
pub const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

/// Returns `text` without the result of a game, such as `1-0`, at its end.
pub fn without_result(text: &str) -> &str {
    let before = |result| text.strip_suffix(result)?.strip_suffix(is_separator);
    RESULTS.into_iter().find_map(before).map_or(text, str::trim_end)
}

/// Splits a line of moves or scores at separators and quotes.
pub fn fields(text: &str) -> Vec<&str> {
    text.split(|c| is_separator(c) || c == '"').filter(|field| !field.is_empty()).collect()
}

fn is_number(field: &str) -> bool {
    field.strip_prefix(['-', '+']).unwrap_or(field).bytes().all(|b| b.is_ascii_digit())
}

/// Tells whether `field` is a score, the dash of a full column, or a pair of bounds such as `-2..5`.
fn is_score(field: &str) -> bool {
    field.split_once("..").map_or(is_number(field), |(low, high)| {
        !high.is_empty() && is_number(low) && is_number(high)
    })
}

impl Terms<'_> {
    /// Parses text that holds moves or a FEN, and nothing else.
    pub fn game(self, text: &str) -> Result<Game, Message> {
        let spelled =
            text.replace(if text.contains('/') { &[',', ';', '"'][..] } else { &['"'] }, " ");
        let spelled = spelled.trim_matches(is_separator);
        let spelled = ["position ", "fen "]
            .iter()
            .fold(spelled, |text, word| text.strip_prefix(word).unwrap_or(text));
        let game = Game::parse_from(spelled, self.start(), self.notation.unwrap_or_default())
            .map_err(|error| self.explain(error))?;
        match !game.moves().is_empty()
            || text.contains('/')
            || game.start().plies() > 0
            || text.to_ascii_lowercase().contains("startpos")
        {
            true => Ok(game),
            false => Err(message!(
                "{text} has no move; the empty board is startpos",
                text = quoted(text)
            )),
        }
    }

    /// Returns the message of `error`, with a hint about `--notation` if the moves seem to count from 0.
    pub fn explain(self, error: ParseError) -> Message {
        match Message::from(error) {
            cause if cause.contains("no column 0:") => {
                message!("{cause}; if they count from 0, say --notation 0-6", cause)
            }
            cause => cause,
        }
    }

    /// Tells whether a line can be read as moves, with or without scores after them.
    pub fn may_be_moves(self, text: &str) -> bool {
        let alone =
            self.moves_alone(text, false, &mut Clues { has_scores: true, ..Clues::default() });
        self.game(text).is_ok() || alone.is_ok_and(|moves| self.game(moves).is_ok())
    }

    /// Parses moves or a FEN, and ignores any scores that follow unless `is_alone` is set.
    pub(super) fn spelled(
        self,
        text: &str,
        is_alone: bool,
        clues: &mut Clues,
    ) -> Result<Game, Message> {
        let mut game = Game::new(self.start());
        if !text.is_empty() && self.notation.unwrap_or_default().read_packed(text, &mut game) {
            clues.digits[1] |= self.has_last_column(&game);
            return Ok(game);
        }
        let text = fen::without_operations(text);
        let word = text.to_ascii_lowercase().find("moves ");
        let moves = match word.map(|at| text.split_at(at + "moves ".len())) {
            _ if is_alone => text.to_owned(),
            Some((start, moves)) => format!("{start}{}", self.moves_alone(moves, true, clues)?),
            // A FEN ignores the numbers after its mover.
            None if text.contains('/') => {
                let words = text
                    .split_whitespace()
                    .enumerate()
                    .filter(|&(index, word)| index < 2 || !word.contains(".."));
                words.map(|(_, word)| word).collect::<Vec<_>>().join(" ")
            }
            None => self.moves_alone(text, false, clues)?.to_owned(),
        };
        if moves.trim_start_matches('"').starts_with('[') {
            return self.list(moves.trim_matches('"'), clues);
        }
        let from_zero =
            || Terms { notation: Some(Notation::FromZero), ..self }.game(&moves).is_ok();
        let game = self.game(&moves).inspect_err(|_| clues.digits[0] |= from_zero())?;
        clues.digits[1] |= self.has_last_column(&game) && !from_zero();
        Ok(game)
    }

    fn has_last_column(self, game: &Game) -> bool {
        game.moves().iter().any(|column| column.index() + 1 == self.size.width())
    }

    /// Parses moves in brackets, such as `[3, 3, 4]`. Programs count from 0 and people from 1, so without a stated notation the
    /// file must show which it does, by a 0 or by the number of the last column.
    fn list(self, text: &str, clues: &mut Clues) -> Result<Game, Message> {
        let items = fields(text);
        if let Some(item) = items.iter().find(|item| item.contains('_')) {
            return Err(message!(
                "{text} is not a move: a list of moves has only columns, such as 4 or d",
                text = quoted(item)
            ));
        } else if self.notation.is_some()
            || text.contains(['"', '\''])
            || !items.iter().all(|item| is_number(item))
        {
            return self.game(&text.replace('\'', " "));
        }
        for (shown, mark) in clues.lists.iter_mut().zip([0, self.size.width()]) {
            *shown |= items.contains(&mark.to_string().as_str());
        }
        match clues.lists {
            [true, false] => Terms { notation: Some(Notation::FromZero), ..self }.game(text),
            [false, true] => self.game(text),
            _ => Err(message!(
                "{text} may count from 0 or from 1: say --notation 0-6 or --notation 1-7",
                text = quoted(text)
            )),
        }
    }

    /// Returns the part of `text` that is moves, without the scores. `announced` means that the word `moves` came before the
    /// text, and then a list of single digits is all moves.
    fn moves_alone<'t>(
        self,
        text: &'t str,
        announced: bool,
        clues: &mut Clues,
    ) -> Result<&'t str, Message> {
        // A list in brackets or quotes is one field, and so are moves joined by commas, as quatre writes them on wide boards.
        let group = match text.chars().next() {
            Some('[') => text.find(']').map(|end| end + 1),
            Some('"') => text[1..].find('"').map(|end| end + 2),
            _ => text.find(char::is_whitespace).filter(|&end| {
                text[..end].trim_end_matches([',', ';']).contains([',', ';'])
                    && !text[..end].ends_with([',', ';'])
            }),
        };
        let (all, notation) = (fields(text), self.notation.unwrap_or_default());
        let (first, rest) = match (group, &all[..]) {
            (Some(end), _) => (&text[..end], fields(&text[end..])),
            (None, [first, rest @ ..]) => (*first, rest.to_vec()),
            (None, []) => return Ok(text),
        };
        let before = |field: &str| &text[..field.as_ptr().addr() - text.as_ptr().addr()];
        let are_scores = rest.iter().all(|field| is_score(field));
        let are_single = group.is_none()
            && all.iter().all(|field| {
                !field.starts_with('-')
                    && field.len() <= 1 + usize::from(notation.is_wide(self.size))
            });
        match rest[..] {
            [] => Ok(text),
            [.., last] if self.form == Form::Scored && first.ends_with('.') => {
                Ok(if is_score(last) { before(last) } else { text })
            }
            _ if self.form == Form::Scored && (group.is_some() || is_number(first)) => Ok(first),
            _ if self.form == Form::Scored => {
                Ok(rest.into_iter().find(|field| is_score(field)).map_or(text, before))
            }
            _ if !are_scores || first.ends_with('.') || (announced && are_single) => Ok(text),
            [score]
                if group.is_none()
                    && score.parse::<i64>().map_or(is_number(score), |n| {
                        n.unsigned_abs() > self.size.cells() as u64 / 2 + 1
                    }) =>
            {
                if announced {
                    Ok(text)
                } else {
                    Err(message!(
                        "{text} is no score; if it is moves, say --input moves",
                        text = quoted(score)
                    ))
                }
            }
            [score] => {
                let is_two_moves = !announced
                    && self
                        .game(&format!("{first} {score}"))
                        .is_ok_and(|game| game.moves().len() == 2);
                clues.has_scores |= !is_two_moves;
                match is_two_moves && (clues.has_spaced_moves || !clues.has_scores) {
                    true => Err(message!(
                        "{text} may be two moves, or a move and a score: say --input moves or --input scored",
                        text = quoted(text)
                    )),
                    false => Ok(first),
                }
            }
            // The moves are followed by a score for each column.
            _ if rest.len() == self.size.width()
                && (!are_single || rest.contains(&"0") && notation != Notation::FromZero)
                && !is_one_length(&all) =>
            {
                Ok(first)
            }
            _ if are_single || is_one_length(&all) || !is_number(first) || announced => {
                clues.has_spaced_moves = true;
                Ok(text)
            }
            _ => Err(message!(
                "these numbers may be moves and scores: say --input moves or --input scored"
            )),
        }
    }
}

/// Tells whether the fields all have the same length above 1 and none is negative, as when moves are written in groups.
fn is_one_length(fields: &[&str]) -> bool {
    fields
        .iter()
        .all(|field| field.len() == fields[0].len() && field.len() > 1 && !field.starts_with('-'))
}
