//! The third step of reading: turns a field into a game. A field that can be read in two ways is refused, unless the file's other
//! records rule one way out.

mod board;
mod moves;
mod terms;

pub use board::{MAX_EXTRAS, Rectangle};
pub use moves::{RESULTS, fields, without_result};
use quatre_board::notation::fen;
use quatre_board::{Game, Notation, Size};
use quatre_platform::text::quoted;
pub use terms::{Clues, Terms};

use super::cells::symbol;
use super::settings::{Form, Reading};

/// The part of a record that describes its position, before it is interpreted.
pub enum Content {
    /// Text with moves, a FEN or a board, and whether the position is alone in the text. If it is not, scores may follow.
    Text(String, bool),
    Board(Rectangle),
    Game(Game),
    /// Several descriptions of one position, each with the name of its field. They must agree.
    Either(Vec<(String, Content)>),
}

/// The part of a record that describes its position, with the board's size and the players that the record states.
pub struct Field {
    pub content: Result<Content, String>,
    pub size: Size,
    /// The symbol of the player to move, and whether that is certain. A field named `turn`, for example, may mean something else.
    pub mover: Option<(String, bool)>,
    /// The symbol of the player who began.
    pub first: Option<String>,
    /// Whether the position stands among other fields, none of which is a score.
    pub is_unscored_row: bool,
}

impl Field {
    pub fn new(content: Result<Content, String>, size: Size) -> Field {
        Field { content, size, mover: None, first: None, is_unscored_row: false }
    }

    /// Reads the field's game, using the `clues` from the file's other records and adding to them.
    pub fn read(&self, reading: &Reading, clues: &mut Clues) -> Result<Game, String> {
        let first = reading.first.as_deref().or(self.first.as_deref());
        let content = self.content.as_ref()?;
        let game =
            self.game(content, Terms { size: self.size, first, ..Terms::new(reading) }, clues)?;
        // A FEN's letters are fixed, so a flag that says otherwise cannot be obeyed.
        let players = [(&reading.first, 0), (&reading.mover, game.start().plies() % 2)];
        let is_denied = |(said, player): (&Option<String>, usize)| {
            said.as_ref()
                .is_some_and(|said| symbol(said).starts_with([['y', 'o'], ['r', 'x']][player]))
        };
        match content {
            Content::Text(text, _)
                if players.into_iter().any(is_denied)
                    && fen::parse(text, self.size.connect()).is_ok() =>
            {
                Err("--first or --mover contradicts this FEN, in which r or x began".to_owned())
            }
            _ => Ok(game),
        }
    }

    fn game(&self, content: &Content, terms: Terms<'_>, clues: &mut Clues) -> Result<Game, String> {
        match content {
            Content::Game(game) => Ok(game.clone()),
            Content::Board(board) => board.read(terms, self.mover.as_ref(), clues).map(Game::new),
            Content::Text(text, is_alone) => {
                terms.read(text, *is_alone, self.mover.as_ref(), clues)
            }
            Content::Either(all) => {
                // A spreadsheet that takes moves for a number rounds them to 15 digits, and drops leading zeros.
                let may_be_changed = |(_, content): &(String, Content)| {
                    matches!(content, Content::Text(text, _) if text.replace(',', ".").parse::<f64>().is_ok()
                        && (text.len() >= 15 || text.contains(',') || terms.notation == Some(Notation::FromZero)))
                };
                let mut games: Vec<_> = all
                    .iter()
                    .map(|(key, content)| (key, self.game(content, terms, clues)))
                    .collect();
                // Prefer moves to a board, since moves also give the order of play.
                games.sort_by_key(|(_, game)| {
                    game.as_ref().map_or(2, |game| usize::from(game.moves().is_empty()))
                });
                let mut games = games.into_iter();
                let (key, game) = games.next().ok_or("no key has a position")?;
                let game = game?;
                match games.find(|(_, other)| {
                    other.as_ref().is_ok_and(|other| other.position() != game.position())
                }) {
                    Some((other, fen)) if other == "fen" && all.iter().any(may_be_changed) => fen,
                    Some((other, _)) => Err(format!(
                        "the position may be under {} or {}: name one with --column",
                        quoted(key),
                        quoted(other)
                    )),
                    None => Ok(game),
                }
            }
        }
    }
}

impl Terms<'_> {
    /// Reads the game in `text`, whether it is moves, a FEN or a board. Scores may follow the moves unless `is_alone` is set.
    pub fn text(self, text: &str, is_alone: bool, clues: &mut Clues) -> Result<Game, String> {
        self.read(text, is_alone, None, clues)
    }

    fn read(
        self,
        text: &str,
        is_alone: bool,
        mover: Option<&(String, bool)>,
        clues: &mut Clues,
    ) -> Result<Game, String> {
        let (size, text) = (self.size, without_result(text));
        let is_packed = text.bytes().all(|byte| byte.is_ascii_digit())
            && text.len() < size.cells() - 2
            && (text.len() <= 3 * size.height() || text.contains(['3', '4']));
        let is_spelled = is_packed || matches!(self.form, Form::Moves | Form::Pons | Form::Fen);
        if self.form == Form::Fen && !text.contains('/') {
            return Err("a FEN has rows with / between".to_owned());
        } else if is_spelled {
            return self.spelled(text, is_alone || is_packed || self.form != Form::Fen, clues);
        }
        // Try a board before moves, so that a board's first cell is never taken for a move.
        let is_fen =
            || text.contains('/') && self.spelled(text, is_alone, &mut Clues::default()).is_ok();
        match (text.len() > 3 * size.height() && !is_fen())
            .then(|| Rectangle::of_text(text, size))
            .flatten()
        {
            Some(board) => board.read(self, mover, clues).map(Game::new),
            None if matches!(self.form, Form::Auto | Form::Scored | Form::Table) => {
                self.spelled(text, is_alone, clues)
            }
            None => Err(format!("this is no board of {} cells in three symbols", size.cells())),
        }
    }
}
