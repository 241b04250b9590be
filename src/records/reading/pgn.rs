//! A game in PGN.

use quatre_board::Game;

use super::moves::RESULTS;
use super::settings::{Found, Notes, Reading};
use crate::records::about::About;

/// The name and the value of the tag that `line` begins with, and what follows it.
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

/// The words of the main line, and whether a comment or a variation is still open at the end.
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
    (
        words.filter(|word| !word.is_empty()).map(str::to_owned).collect(),
        closer == Some('}') || depth > 0,
    )
}

impl Reading {
    /// The game with these `tags` and this text of moves.
    pub(super) fn pgn(&self, tags: &[(String, String)], text: &str) -> Found {
        let value = |wanted: &str| {
            tags.iter()
                .find(|(name, _)| name.eq_ignore_ascii_case(wanted))
                .map(|(_, value)| value.clone())
        };
        let (mut words, is_open) = main_line(text);
        let result = words
            .pop_if(|word| RESULTS.contains(&word.as_str()))
            .or_else(|| value("Result"))
            .filter(|result| result != "*");
        let mut opening = 0;
        let play = |mut game: Game| {
            opening = game.moves().len();
            self.notation.read(&words.join(" "), &mut game).map_err(|error| error.to_string())?;
            match value("PlyCount").and_then(|count| count.parse().ok()).filter(|&count: &usize| {
                count > game.moves().len() - opening && count != game.position().plies()
            }) {
                _ if is_open => Err("a comment or a variation is never closed".to_owned()),
                Some(count) => Err(format!("the game is cut short: it is to have {count} moves")),
                None => Ok(game),
            }
        };
        let game = self.game(&value("FEN").unwrap_or("startpos".to_owned())).and_then(play);
        let names = [["White", "Black"], ["P1", "P2"], ["Red", "Yellow"]]
            .into_iter()
            .find_map(|[a, b]| value(a).zip(value(b)));
        let is_unfinished = game.as_ref().is_ok_and(|game| game.position().outcome().is_none());
        let forfeit = ["Adjudicated", "Termination"]
            .into_iter()
            .find_map(value)
            .filter(|_| is_unfinished && result.is_some());
        let about = About {
            number: value("Round").and_then(|round| round.parse().ok()),
            names: names.map(Into::into),
            opening,
            result,
            forfeit,
        };
        let fields = tags
            .iter()
            .filter(|_| self.keep)
            .map(|(name, value)| (name.clone(), value.as_str().into()))
            .collect();
        (game, Notes { about: Some(Box::new(about)), fields, doubt: None })
    }
}
