//! One line or cell of a file, as a position in any of its forms.

use super::game_record::GameRecord;
use super::kaggle;
use crate::board::notation::grid::{self, Layout};
use crate::board::notation::moves::is_separator;
use crate::board::notation::{self, Notation, ParseError};
use crate::board::{Game, Size};
use crate::text::quoted;

/// What the lines of a file are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Whatever each can only be.
    #[default]
    Auto,
    /// Moves alone.
    Moves,
    /// Moves, and then a score.
    Scored,
    /// FEN.
    Fen,
    /// Cells, row by row from the top.
    Grid,
    /// Rows of the UCI data set.
    DataSet,
    /// ConnectX observations.
    Kaggle,
    /// A table with a header.
    Table,
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// The board, except of a FEN or a game record.
    pub size: Size,
    /// What digits mean.
    pub notation: Notation,
    /// What the lines are.
    pub form: Form,
    /// The name of a table's column of positions.
    pub column: Option<String>,
}

/// The fields of a line of moves.
pub(super) fn fields(text: &str) -> Vec<&str> {
    text.split(|c| is_separator(c) || c == '"').filter(|field| !field.is_empty()).collect()
}

/// `text` without the result that ends the score of a game.
fn without_result(text: &str) -> &str {
    let results = ["1-0", "0-1", "1/2-1/2", "½-½", "*"];
    let before = |result| text.strip_suffix(result)?.strip_suffix(is_separator);
    results.into_iter().find_map(before).map_or(text, str::trim_end)
}

impl Reading {
    /// The one position that `text` is, in any form. A score may follow its moves only if the form
    /// says so.
    ///
    /// ```
    /// let observation = format!(r#"{{"board": {:?}, "mark": 1}}"#, [0; 42]);
    /// let game = quatre::records::Reading::default().parse(&observation)?;
    /// assert_eq!(game.position().plies(), 0);
    /// # Ok::<(), quatre::ParseError>(())
    /// ```
    pub fn parse(&self, text: &str) -> Result<Game, ParseError> {
        self.parse_field(text.trim(), self.form != Form::Scored)
    }

    /// The position on a line or, if `is_cell`, in a table, where no score follows the moves.
    pub(super) fn parse_field(&self, text: &str, is_cell: bool) -> Result<Game, ParseError> {
        let text = without_result(text);
        let cells = |layout| grid::parse(text, self.size, layout).map(Game::new);
        let is_json = text.starts_with('{');
        match self.form {
            Form::Grid => cells(Layout::Rows),
            Form::DataSet => cells(Layout::DataSet),
            Form::Kaggle => kaggle::parse(text, self.size).map(Game::new),
            Form::Fen if !text.contains('/') => {
                Err(ParseError::text("a FEN has rows with / between"))
            }
            Form::Moves | Form::Fen => self.game(text),
            _ if is_json => self.json(text),
            _ if text.contains('/') => self.game(&text.replace([',', ';'], " ")),
            _ if self.is_bare_board(text) => kaggle::parse(text, self.size).map(Game::new),
            _ => match grid::layouts(text, self.size) {
                [] if is_cell => self.game(text),
                [] => self.scored(text),
                &[layout] => cells(layout),
                _ => Err(ParseError::text(
                    "a full board may be listed either way: say --input grid or --input uci",
                )),
            },
        }
    }

    fn game(&self, text: &str) -> Result<Game, ParseError> {
        let spelled = text.replace('"', " ");
        let game = notation::parse(spelled.trim_matches(is_separator), self.size, self.notation)?;
        let has_start = text.contains('/') || text.to_ascii_lowercase().contains("startpos");
        match has_start || !game.moves().is_empty() {
            true => Ok(game),
            false => Err(ParseError::text(format!(
                "{} has no move; the empty board is startpos",
                quoted(text)
            ))),
        }
    }

    /// Whether it is a list with a mark for every cell. No game has that many moves in 3 columns.
    fn is_bare_board(&self, text: &str) -> bool {
        let is_mark = |field: &&str| matches!(*field, "0" | "1" | "2");
        text.starts_with('[')
            && fields(text).iter().filter(|f| is_mark(f)).count() == self.size.cells()
    }

    fn json(&self, text: &str) -> Result<Game, ParseError> {
        let json: serde_json::Value = serde_json::from_str(text)
            .map_err(|cause| ParseError::text(format!("bad JSON: {cause}")))?;
        match json["position"].as_str().or(json["moves"].as_str()) {
            _ if json.get("version").is_some() && json.get("moves").is_some() => {
                GameRecord::read(json)
            }
            Some(position) => self.game(position),
            None => kaggle::parse(text, self.size).map(Game::new),
        }
    }

    /// Moves that a score may follow.
    fn scored(&self, text: &str) -> Result<Game, ParseError> {
        let is_number = |field: &str| {
            field.strip_prefix(['-', '+']).unwrap_or(field).bytes().all(|b| b.is_ascii_digit())
        };
        let fields = fields(text);
        // A list in brackets, or what quatre writes on a wide board, is one field.
        let words: Vec<&str> = text.split_whitespace().collect();
        let is_grouped =
            words.len() == 2 && words[0].trim_end_matches([',', ';']).contains([',', ';']);
        match (&fields[..], &words[..]) {
            _ if text.starts_with('[') && text.ends_with(']') => self.game(text),
            (_, &[moves, score])
                if is_grouped && !moves.ends_with([',', ';']) && is_number(score) =>
            {
                self.game(moves)
            }
            (&[moves, score], _)
                if is_number(score) && !moves.ends_with('.') && moves != "moves" =>
            {
                let most = self.size.cells() as u64 / 2 + 1;
                match score.parse::<i64>().is_ok_and(|score| score.unsigned_abs() <= most) {
                    true => self.game(moves),
                    false => Err(ParseError::text(format!(
                        "{} is no score; if it is moves, say --input moves",
                        quoted(score)
                    ))),
                }
            }
            ([moves @ .., score], _)
                if self.form == Form::Scored && !moves.is_empty() && is_number(score) =>
            {
                self.game(&moves.join(" "))
            }
            _ if fields.iter().all(|field| is_number(field)) && !self.is_one_kind(&fields) => {
                Err(ParseError::text(
                    "these numbers may be moves and scores: say --input moves or --input scored",
                ))
            }
            _ => self.game(text),
        }
    }

    /// Whether the numbers are all single moves, or all groups of one length.
    fn is_one_kind(&self, fields: &[&str]) -> bool {
        let longest = 1 + usize::from(self.notation.is_wide(self.size));
        fields.iter().all(|field| field.len() <= longest)
            || fields.iter().all(|f| f.len() == fields[0].len())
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
