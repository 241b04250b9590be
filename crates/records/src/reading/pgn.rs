//! Reads a game in PGN (Portable Game Notation).

use quatre_board::Game;
use quatre_platform::message;
use quatre_platform::text::Message;
use quatre_referee::records::About;

use super::read::{RESULTS, Terms};

/// The most bytes that the text of one game may have.
pub const MAX_GAME: usize = 64 << 10;

/// Parses the PGN tag at the start of `line`, such as `[Round "1"]`, into its name, its value and the rest of the line.
pub fn tag(line: &str) -> Option<(&str, String, &str)> {
    let (name, rest) = line.trim().strip_prefix('[')?.split_once(' ')?;
    let rest = rest.trim_start().strip_prefix('"')?;
    let end = rest
        .match_indices("\"]")
        .map(|(at, _)| at)
        .find(|&at| (at - rest[..at].trim_end_matches('\\').len()).is_multiple_of(2))?;
    let is_name = name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name
        .then(|| (name, rest[..end].replace("\\\"", "\"").replace("\\\\", "\\"), &rest[end + 2..]))
}

/// Returns the moves and the result in PGN text, without comments, variations and move numbers, and whether a comment or a
/// variation is still open at the end.
pub fn main_line(text: &str) -> (Vec<String>, bool) {
    let (mut kept, mut closer, mut depth) = (String::new(), None, 0_usize);
    for c in text.chars() {
        match (closer, c) {
            (Some(end), _) => closer = closer.filter(|_| c != end),
            (None, '{') => closer = Some('}'),
            (None, ';') => closer = Some('\n'),
            (None, '(') => depth += 1,
            (None, ')') => depth = depth.saturating_sub(1),
            (None, _) if depth == 0 => {
                kept.push(c);
                continue;
            }
            _ => (),
        }
        kept.push(' ');
    }
    let words = kept.split_whitespace().filter(|word| !word.starts_with('$'));
    // Turns are numbered from the FEN or from the start, so their numbers are not checked.
    let words = words
        .map(|word| word.rsplit('.').next().unwrap_or(word).trim_end_matches(['!', '?', '+', '#']));
    let is_open = closer == Some('}') || depth > 0;
    (words.filter(|word| !word.is_empty()).map(str::to_owned).collect(), is_open)
}

/// A PGN game that is being collected line by line: its tags, and the text of its moves.
#[derive(Default)]
pub struct Tagged {
    pub tags: Vec<(String, String)>,
    text: String,
    pub bytes: usize,
}

impl Tagged {
    /// Adds a line to the game and returns true, or returns false if the line begins the next game.
    pub fn add(&mut self, mut line: &str) -> bool {
        let (words, is_open) = main_line(&self.text);
        let is_next = |(name, ..): (&str, _, _)| {
            !words.is_empty() || self.tags.iter().any(|tag| tag.0 == name)
        };
        if !is_open && tag(line).is_some_and(is_next) {
            return false;
        }
        self.bytes += line.len() + 1;
        while let Some((name, value, after)) = tag(line).filter(|_| self.text.trim().is_empty()) {
            self.tags.push((name.to_owned(), value));
            line = after;
        }
        self.text.extend([line, "\n"]);
        true
    }

    /// Tells whether the game's moves have ended with a result, such as `1-0`.
    pub fn is_whole(&self) -> bool {
        let (words, is_open) = main_line(&self.text);
        !is_open && words.last().is_some_and(|word| RESULTS.contains(&word.as_str()))
    }

    /// Parses the game's moves, and the players, round and result in its tags.
    pub fn read(&self, terms: Terms<'_>) -> Result<(Game, About), Message> {
        let value = |wanted: &str| {
            let (_, value) =
                self.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted))?;
            Some(value.clone())
        };
        let (mut words, is_open) = main_line(&self.text);
        let result = words
            .pop_if(|word| RESULTS.contains(&word.as_str()))
            .or_else(|| value("Result"))
            .filter(|result| result != "*");
        let mut game = terms.game(&value("FEN").unwrap_or("startpos".to_owned()))?;
        let opening = game.moves().len();
        let notation = terms.notation.unwrap_or_default();
        notation.read(&words.join(" "), &mut game).map_err(|error| terms.explain(error))?;
        let is_short = |&count: &usize| {
            count > game.moves().len() - opening && count != game.position().plies()
        };
        match value("PlyCount").and_then(|count| count.parse().ok()).filter(is_short) {
            _ if is_open => return Err(message!("a comment or a variation is never closed")),
            Some(count) => {
                return Err(message!("the game is cut short: it is to have {count} moves", count));
            }
            None => (),
        }
        let names = [["White", "Black"], ["P1", "P2"], ["Red", "Yellow"]]
            .into_iter()
            .find_map(|[a, b]| value(a).zip(value(b)));
        let forfeit = ["Adjudicated", "Termination"]
            .into_iter()
            .find_map(value)
            .filter(|_| game.position().outcome().is_none() && result.is_some());
        let number = value("Round").and_then(|round| round.parse().ok());
        let swapped = value("Swapped").and_then(|text| text.to_lowercase().parse().ok());
        let names = names.map(Into::into);
        Ok((game, About { number, names, opening, swapped, result, forfeit }))
    }
}
