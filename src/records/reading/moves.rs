//! Moves or a FEN, and the scores that may follow them.

use quatre_board::Game;
use quatre_board::notation::moves::is_separator;
use quatre_platform::text::quoted;

use super::settings::{Form, Reading};

/// The results that end the score of a game.
pub const RESULTS: [&str; 5] = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];

/// The fields of a line of moves.
pub fn fields(text: &str) -> Vec<&str> {
    text.split(|c| is_separator(c) || c == '"').filter(|field| !field.is_empty()).collect()
}

/// `text` without such a result.
pub fn without_result(text: &str) -> &str {
    let before = |result| text.strip_suffix(result)?.strip_suffix(is_separator);
    RESULTS.into_iter().find_map(before).map_or(text, str::trim_end)
}

fn is_number(field: &str) -> bool {
    field.strip_prefix(['-', '+']).unwrap_or(field).bytes().all(|b| b.is_ascii_digit())
}

/// Whether `field` is a score, a full column's dash, or a pair of bounds.
fn is_score(field: &str) -> bool {
    field.split_once("..").map_or(is_number(field), |(low, high)| {
        !high.is_empty() && is_number(low) && is_number(high)
    })
}

impl Reading {
    /// Moves or a FEN, and nothing else.
    pub(super) fn game(&self, text: &str) -> Result<Game, String> {
        let spelled = if text.contains('/') {
            text.replace([',', ';', '"'], " ")
        } else {
            text.replace('"', " ")
        };
        let spelled = spelled.trim_matches(is_separator);
        let spelled = ["position ", "fen "]
            .iter()
            .fold(spelled, |text, word| text.strip_prefix(word).unwrap_or(text));
        let game =
            Game::parse(spelled, self.size, self.notation).map_err(|error| error.to_string())?;
        match !game.moves().is_empty()
            || text.contains('/')
            || text.to_ascii_lowercase().contains("startpos")
        {
            true => Ok(game),
            false => Err(format!("{} has no move; the empty board is startpos", quoted(text))),
        }
    }

    /// The same, where scores may follow.
    pub(super) fn scored(&self, text: &str) -> Result<Game, String> {
        let after_word = text.to_ascii_lowercase().find("moves ").map(|at| at + "moves ".len());
        let (start, moves) = match after_word {
            Some(at) => text.split_at(at),
            // A FEN ignores the numbers after its mover.
            None if text.contains('/') => {
                let words = text
                    .split_whitespace()
                    .enumerate()
                    .filter(|&(index, word)| index < 2 || !word.contains(".."));
                return self.game(&words.map(|(_, word)| word).collect::<Vec<_>>().join(" "));
            }
            None => ("", text),
        };
        match self.moves_alone(moves, !start.is_empty())? {
            alone if start.is_empty() => self.game(alone),
            alone => self.game(&format!("{start}{alone}")),
        }
    }

    /// The part of `text` that is moves. In a list that the word `moves` has `announced`, single digits
    /// are all moves.
    fn moves_alone<'a>(&self, text: &'a str, announced: bool) -> Result<&'a str, String> {
        // A list in brackets, or what quatre writes on a wide board, is one field.
        let group = match text.chars().next() {
            Some('[') => text.find(']').map(|end| end + 1),
            Some('"') => text[1..].find('"').map(|end| end + 2),
            _ => text.find(char::is_whitespace).filter(|&end| {
                text[..end].trim_end_matches([',', ';']).contains([',', ';'])
                    && !text[..end].ends_with([',', ';'])
            }),
        };
        let all = fields(text);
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
                    && field.len() <= 1 + usize::from(self.notation.is_wide(self.size))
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
                    Err(format!("{} is no score; if it is moves, say --input moves", quoted(score)))
                }
            }
            [_] => Ok(first),
            // A score for each column.
            _ if rest.len() == self.size.width()
                && (!are_single
                    || rest.contains(&"0")
                        && self.notation.read_move("0", &Game::default().start()).is_err())
                && !is_one_length(&all) =>
            {
                Ok(first)
            }
            _ if are_single || is_one_length(&all) || !is_number(first) || announced => Ok(text),
            _ => Err("these numbers may be moves and scores: say --input moves or --input scored"
                .to_owned()),
        }
    }

    /// Whether a line that was read as one move and a score could also be two moves.
    pub(super) fn could_be_two_moves(&self, text: &str, game: &Game) -> bool {
        let is_move = |word: &str| self.notation.read_move(word, &game.position()).is_ok();
        self.form == Form::Auto
            && game.moves().len() == 1
            && matches!(fields(without_result(text))[..], [_, score] if is_move(score))
            && game.start().plies() == 0
            && !text.contains('.')
    }
}

/// Whether the fields are groups of several moves, all of one length.
fn is_one_length(fields: &[&str]) -> bool {
    fields
        .iter()
        .all(|field| field.len() == fields[0].len() && field.len() > 1 && !field.starts_with('-'))
}
